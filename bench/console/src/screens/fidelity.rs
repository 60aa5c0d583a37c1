//! The Fidelity screen: how far each subject is from the real game, worst first.

use crossterm::event::{KeyCode, MouseEvent};
use pitwall_checks::fidelity::{Board, CheckFinding, Counts, Row, sparkline};
use pitwall_checks::results::Evidence;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use soccar_io::text::counted;

use super::{Keys, Request, Screen, Tab};
use crate::model::Model;
use crate::widgets::{self, Cursor, Prompt, PromptEvent, plain};

const NAME_WIDTH: usize = 24;
const FIGURE_WIDTH: usize = 17;
const RUNS_SHOWN: usize = 6;

#[derive(Default)]
pub struct Fidelity {
    cursor: Cursor,
    /// An index into the board's kinds. With none, all are shown.
    kind: Option<usize>,
    filter: Prompt,
    lists_no_evidence: bool,
    /// Which of the subject's findings is selected.
    finding: usize,
    /// The cursor goes to this check's subject, once the board has it.
    wanted: Option<String>,
}

impl Fidelity {
    pub fn reveal(&mut self, check: String) {
        *self = Self { wanted: Some(check), ..Self::default() };
    }

    fn rows<'a>(&self, board: &'a Board) -> Vec<&'a Row> {
        let kind = self.kind.and_then(|index| board.totals.kinds.get(index));
        let filter = self.filter.text().to_lowercase();
        let is_shown = |row: &&Row| {
            kind.is_none_or(|kind| kind.kind == row.kind)
                && row.name().to_lowercase().contains(&filter)
                && (!self.lists_no_evidence || row.findings.is_empty())
        };
        board.subjects.iter().filter(is_shown).collect()
    }

    fn row<'a>(&self, board: &'a Board) -> Option<&'a Row> {
        self.rows(board).get(self.cursor.index).copied()
    }

    /// Shows ours beside the game's. The check is run first if no run here has the figure that is on show.
    fn open(&self, model: &mut Model) -> Option<Request> {
        let Some(CheckFinding { check, found }) =
            self.row(&model.board)?.findings.get(self.finding).cloned()
        else {
            return Some(Request::Show(Tab::Adding));
        };
        model.selected = Some(check.clone());
        let findings = model.outcome().map(|outcome| &outcome.result.findings);
        if !findings.is_some_and(|all| {
            all.iter().any(|own| own.what == found.what && own.distance == found.distance)
        }) {
            model.run(vec![check]);
        }
        Some(Request::Review(found.what))
    }

    fn measure(model: &mut Model, checks: Vec<String>) {
        if checks.is_empty() {
            return model
                .show_message("there is no check against the game to run; a adds a capture");
        }
        model.show_message(format!("measuring {}", counted(checks.len(), "check")));
        model.run(checks);
    }

    fn totals(&self, board: &Board, width: u16) -> Vec<Line<'static>> {
        let mut lines = vec![Line::default()];
        let kinds = board
            .totals
            .kinds
            .iter()
            .enumerate()
            .map(|(index, kind)| (Some(index), kind.kind.as_str(), kind.counts));
        for (index, name, counts) in [(None, "all", board.totals.all)].into_iter().chain(kinds) {
            let name = if index == self.kind { plain(name).reversed() } else { plain(name).bold() };
            let gaps = counts.beyond().saturating_sub(counts.failing);
            let figures = [
                (counts.within() > 0).then(|| format!(" ✓{}", counts.within()).green()),
                (counts.failing > 0).then(|| format!(" ✗{}", counts.failing).red()),
                (gaps > 0).then(|| format!(" ~{gaps}").yellow()),
                (counts.no_evidence > 0).then(|| format!(" ○{}", counts.no_evidence).dim()),
                Some("  ".into()),
            ];
            let cell: Vec<_> = [name].into_iter().chain(figures.into_iter().flatten()).collect();
            if lines[lines.len() - 1].width() + cell.iter().map(Span::width).sum::<usize>()
                > usize::from(width) + 2
            {
                lines.push(Line::default());
            }
            let last = lines.len() - 1;
            lines[last].extend(cell);
        }
        lines
    }

    fn details(&self, row: &Row, width: u16) -> Vec<Line<'static>> {
        let Some(CheckFinding { check, found }) = row.findings.get(self.finding) else {
            let words = format!(
                "{} has no evidence. It needs {}",
                row.name(),
                row.needs.as_deref().unwrap_or_default()
            );
            return widgets::wrapped(&words, width).into_iter().map(Line::from).collect();
        };
        let place = format!("  {} of {}, {check}", self.finding + 1, row.findings.len());
        let heading = Line::from(vec![
            widgets::marked(found.status),
            plain(&found.what).bold(),
            plain(&place).dim(),
        ]);
        let details = found
            .details
            .iter()
            .flat_map(|detail| widgets::wrapped(detail, width.saturating_sub(2)));
        [heading].into_iter().chain(details.map(|line| Line::from(format!("  {line}")))).collect()
    }
}

fn line(row: &Row, name_width: usize) -> Line<'static> {
    let name = plain(&format!("{:name_width$.name_width$} ", row.name()));
    let (Some(status), Some(worst)) = (row.status, row.findings.first()) else {
        return Line::from(vec!["○ ".dim(), name, "no evidence".dim()]);
    };
    let figure = |worst: Option<&CheckFinding>| {
        let words = plain(&format!(
            "{:FIGURE_WIDTH$.FIGURE_WIDTH$} ",
            worst.map_or("-".into(), |own| own.found.in_words())
        ));
        worst.map_or(words.clone().dim(), |own| words.fg(widgets::mark(own.found.status).1))
    };
    let trend = if row.trend.len() > 1 {
        sparkline(&row.trend[row.trend.len().saturating_sub(RUNS_SHOWN)..])
    } else {
        String::new()
    };
    let change = match row.change() {
        Some(0.005..) => "↑".red(),
        Some(..=-0.005) => "↓".green(),
        _ => " ".into(),
    };
    Line::from(vec![
        widgets::marked(status),
        name.bold(),
        format!("{:>5} ", row.ratio().map(|ratio| format!("{ratio:.1}x")).unwrap_or_default())
            .into(),
        figure(row.worst(false)),
        figure(row.worst(true)),
        format!("{trend:>RUNS_SHOWN$}").into(),
        change,
        plain(&format!("  {}", worst.found.what)).dim(),
    ])
}

fn title(model: &Model) -> String {
    let Counts { held_out, fitted, .. } = model.board.totals.all;
    let [held_out, fitted] = [held_out, fitted].map(|tally| {
        Some(tally.in_words()).filter(|words| !words.is_empty()).unwrap_or("none".into())
    });
    let runs: Vec<_> = model.board.runs.iter().map(|run| run.within as f64).collect();
    let trend = if runs.len() > 1 {
        format!(" {}", sparkline(&runs[runs.len().saturating_sub(RUNS_SHOWN)..]))
    } else {
        String::new()
    };
    format!("within their limits: {held_out} held out, {fitted} fitted{trend}")
}

fn freshness(model: &Model) -> String {
    match (&model.board.measured, model.unmeasured.len()) {
        (_, count @ 1..) => format!("{} not measured: m runs them", counted(count, "check")),
        (Some([oldest, _]), _) => format!("figures since {oldest:.10}: M renews them"),
        (None, _) => "nothing is held to the game yet: a adds a capture".into(),
    }
}

impl Screen for Fidelity {
    fn keys(&self) -> Keys {
        &[
            ("enter", "ours beside the game's"),
            ("a", "add a capture: or paste its path"),
            ("← →", "kind"),
            ("[ ]", "finding: the subject's previous and next"),
            ("e", "no evidence: list only the subjects that have none"),
            ("/", "filter"),
            ("r", "measure this subject again"),
            ("m M", "measure what has changed, and measure everything"),
            ("↑ ↓ j k", "move"),
            ("R f n w", "as in Checks: run all, rerun failed, next failure, watch"),
            ("✓ ~ ✗ ○", "within its limit, a known gap, failing, no evidence"),
        ]
    }

    fn is_typing(&self) -> bool {
        self.filter.is_open
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        let block = widgets::pane(&title(model))
            .title_bottom(Line::from(format!(" {} ", freshness(model))).right_aligned());
        let inside = block.inner(area);
        frame.render_widget(block, area);
        let rows = self.rows(&model.board);
        let place = |check: &String| {
            rows.iter().enumerate().find_map(|(index, row)| {
                Some((index, row.findings.iter().position(|own| own.check == *check)?))
            })
        };
        if let Some(place) = self.wanted.as_ref().and_then(place) {
            (self.cursor.index, self.finding) = place;
            self.wanted = None;
        }

        let totals = self.totals(&model.board, inside.width);
        let [top, heading, list, rule, details] = Layout::vertical([
            Constraint::Length(totals.len() as u16),
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length((inside.height / 4).clamp(3, 7)),
        ])
        .areas(inside);
        frame.render_widget(Paragraph::new(totals), top);
        let name_width = if inside.width >= 110 { NAME_WIDTH + 10 } else { NAME_WIDTH };
        let columns = format!(
            "  {:name_width$} limit {:FIGURE_WIDTH$} {:FIGURE_WIDTH$} {:>RUNS_SHOWN$}   the worst",
            "subject", "held out", "fitted", "trend"
        );
        frame.render_widget(Line::from(columns).dim(), heading);
        if self.filter.is_open || !self.filter.text().is_empty() {
            self.filter.draw(frame, heading, "/");
        }
        self.cursor.draw(frame, list, rows.iter().map(|row| line(row, name_width)).collect());
        frame.render_widget(Line::from("─".repeat(rule.width.into())).dim(), rule);
        if let Some(row) = rows.get(self.cursor.index) {
            self.finding = self.finding.min(row.findings.len().saturating_sub(1));
            frame.render_widget(Paragraph::new(self.details(row, details.width)), details);
        }
    }

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request> {
        if self.filter.is_open {
            if let PromptEvent::Cancelled = self.filter.key(key, &[]) {
                self.filter = Prompt::default();
            }
            return None;
        }
        let subject = self.row(&model.board).map(Row::name);
        let kinds = model.board.totals.kinds.len();
        match key {
            KeyCode::Enter => return self.open(model),
            KeyCode::Char('a') => return Some(Request::Show(Tab::Adding)),
            KeyCode::Char('R' | 'f' | 'n' | 'w') => return Some(Request::InChecks(key)),
            KeyCode::Right | KeyCode::Char('l') => {
                self.kind =
                    Some(self.kind.map_or(0, |index| index + 1)).filter(|index| *index < kinds)
            }
            KeyCode::Left | KeyCode::Char('h') => {
                self.kind = self.kind.unwrap_or(kinds).checked_sub(1)
            }
            KeyCode::Char(']') => self.finding += 1,
            KeyCode::Char('[') => self.finding = self.finding.saturating_sub(1),
            KeyCode::Char('e') => self.lists_no_evidence ^= true,
            KeyCode::Char('/') => self.filter.open(""),
            KeyCode::Esc => *self = Self::default(),
            KeyCode::Char('r') => {
                let checks: Vec<_> =
                    self.row(&model.board)?.findings.iter().map(|own| own.check.clone()).collect();
                Self::measure(model, Vec::from_iter(std::collections::BTreeSet::from_iter(checks)));
            }
            KeyCode::Char('m') if model.unmeasured.is_empty() => {
                model.show_message("no checker has changed; M measures everything again")
            }
            KeyCode::Char('m') => Self::measure(model, model.unmeasured.clone()),
            KeyCode::Char('M') => {
                let checkers = model
                    .runner
                    .checkers
                    .iter()
                    .filter(|checker| checker.best_evidence() == Evidence::Game);
                let checks = checkers.map(|checker| checker.id.clone()).collect();
                Self::measure(model, checks);
            }
            other => self.cursor.key(other),
        }
        if self.row(&model.board).map(Row::name) != subject {
            self.finding = 0;
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, model: &mut Model) -> Option<Request> {
        let before = self.cursor.index;
        if self.cursor.mouse(mouse) {
            return self.open(model);
        }
        if self.cursor.index != before {
            self.finding = 0;
        }
        None
    }
}
