//! The Checks screen: the tree of checks, beside the selected one's findings and frame.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crossterm::event::{KeyCode, MouseEvent};
use pitwall_checks::results::Evidence;
use pitwall_compare::picture::{self, Picture};
use pitwall_session::language::CaptureKind;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use soccar_io::{Error, files};

use super::{Keys, Request, Screen, Tab};
use crate::model::Model;
use crate::widgets::{self, Cursor, Fit, Prompt, PromptEvent, plain};
use crate::workers::LatestJob;

struct Row {
    path: String,
    /// The checks at or below it that the filter lets through.
    ids: Vec<String>,
    is_group: bool,
}

#[derive(Default)]
pub struct Checks {
    cursor: Cursor,
    rows: Vec<Row>,
    folded: BTreeSet<String>,
    filter: Prompt,
    /// A row to move to when the tree is next built.
    wanted: Option<String>,
    preview: LatestJob<PathBuf, Picture>,
}

impl Checks {
    pub fn reveal(&mut self, id: String) {
        self.folded.retain(|group| !id.starts_with(group));
        if !id.to_lowercase().contains(&self.filter.text().to_lowercase()) {
            self.filter = Prompt::default();
        }
        self.wanted = Some(id);
    }

    fn build(&mut self, model: &Model) {
        let filter = self.filter.text().to_lowercase();
        let ids: Vec<_> =
            model.ids().into_iter().filter(|id| id.to_lowercase().contains(&filter)).collect();
        let mut paths: Vec<_> = ids
            .iter()
            .flat_map(|id| {
                id.match_indices('/').map(|(at, _)| (&id[..at], true)).chain([(*id, false)])
            })
            .collect();
        paths.sort_by_key(|(path, is_group)| (path.split('/').collect::<Vec<_>>(), *is_group));
        paths.dedup();
        let is_below = |path: &str, group: &str| {
            path.strip_prefix(group).is_some_and(|rest| rest.starts_with('/'))
        };
        paths.retain(|(path, _)| {
            !filter.is_empty() || !self.folded.iter().any(|group| is_below(path, group))
        });
        let row = |(path, is_group): (&str, bool)| {
            let own =
                ids.iter().filter(|id| if is_group { is_below(id, path) } else { **id == path });
            Row { path: path.into(), ids: own.map(|id| (*id).to_owned()).collect(), is_group }
        };
        self.rows = paths.into_iter().map(row).collect();
        let wanted = self
            .wanted
            .take()
            .and_then(|wanted| self.rows.iter().position(|row| row.path == wanted));
        self.cursor.index =
            wanted.unwrap_or(self.cursor.index).min(self.rows.len().saturating_sub(1));
    }

    fn line(&self, row: &Row, model: &Model) -> Line<'static> {
        let statuses: Vec<_> =
            row.ids.iter().filter_map(|id| Some(model.outcomes.get(id)?.result.status)).collect();
        let mark = match statuses.iter().max() {
            _ if row.ids.iter().any(|id| model.running.contains(id)) => "… ".yellow(),
            Some(worst) if statuses.len() == row.ids.len() || worst.is_failure() => {
                widgets::marked(*worst)
            }
            _ => "· ".dim(),
        };
        let name = plain(row.path.rsplit('/').next().unwrap_or_default());
        let indent = "  ".repeat(row.path.matches('/').count()).into();
        let suffix = match model.outcomes.get(&row.path) {
            _ if row.is_group => format!(
                "/ {}",
                if self.folded.contains(&row.path) {
                    format!("+{}", row.ids.len())
                } else {
                    String::new()
                }
            ),
            Some(outcome) if outcome.result.evidence > Evidence::Baseline => {
                format!(" {}", outcome.result.evidence)
            }
            _ => String::new(),
        };
        Line::from(vec![indent, mark, if row.is_group { name.bold() } else { name }, suffix.dim()])
    }

    fn draw_detail(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        let inside = widgets::framed(frame, area, model.selected.as_deref().unwrap_or("no check"));
        let about = model
            .outcome()
            .map(|outcome| &outcome.result.about)
            .or(model.script().map(|script| &script.session.about));
        let mut lines: Vec<_> = widgets::wrapped(about.map_or("", String::as_str), inside.width)
            .into_iter()
            .map(|line| Line::from(line).italic())
            .collect();
        let Some(outcome) = model.outcome() else {
            lines.push(Line::from("Not run yet: r runs it, and R runs everything.").dim());
            return frame.render_widget(Paragraph::new(lines), inside);
        };
        let mut findings: Vec<_> = outcome.result.findings.iter().collect();
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.status));
        lines.extend(
            findings.iter().flat_map(|finding| widgets::finding_lines(finding, inside.width)),
        );
        let captured = findings
            .iter()
            .filter_map(|finding| finding.capture.as_ref())
            .find(|capture| capture.kind == CaptureKind::Frame);
        let path =
            captured.and_then(|capture| files::inside(&outcome.folder, &capture.actual).ok());

        let text_rows = if path.is_some() {
            (lines.len() as u16).min(inside.height / 2)
        } else {
            inside.height
        };
        let [words, below] =
            Layout::vertical([Constraint::Length(text_rows), Constraint::Fill(1)]).areas(inside);
        frame.render_widget(Paragraph::new(lines), words);
        let Some(path) = path else { return };
        self.preview.request(
            path.clone(),
            &model.workers,
            |app| &mut app.checks.preview,
            || {
                let path = path.clone();
                move || {
                    picture::decode(&files::read(&path)?)
                        .map_err(|refusal| Error::in_file(&path, refusal))
                }
            },
        );
        match self.preview.get(&path) {
            Some(Ok(picture)) => {
                _ = model.viewer.draw(
                    frame.buffer_mut(),
                    below,
                    Fit::Shaped(picture.width(), picture.height()),
                    &path,
                    || picture.clone(),
                )
            }
            Some(Err(error)) => widgets::note(frame, below, &error.to_string()),
            None => {}
        }
    }

    fn activate(&mut self) -> Option<Request> {
        let row = self.rows.get(self.cursor.index)?;
        if row.is_group && !self.folded.remove(&row.path) {
            self.folded.insert(row.path.clone());
        }
        (!row.is_group).then_some(Request::Show(Tab::Review))
    }

    fn fold(&mut self) {
        let Some(row) = self.rows.get(self.cursor.index) else { return };
        let parent = row.path.rsplit_once('/').map(|(parent, _)| parent.to_owned());
        let group = if row.is_group && !self.folded.contains(&row.path) {
            Some(row.path.clone())
        } else {
            parent
        };
        self.folded.extend(group.clone());
        self.wanted = group;
    }

    /// Selects the check under the cursor. For a group, that is its worst check.
    fn select(&self, model: &mut Model) {
        let status = |id: &&String| {
            std::cmp::Reverse(model.outcomes.get(*id).map(|outcome| outcome.result.status))
        };
        model.selected = self
            .rows
            .get(self.cursor.index)
            .and_then(|row| row.ids.iter().min_by_key(status))
            .cloned();
    }
}

impl Screen for Checks {
    fn keys(&self) -> Keys {
        &[
            ("r", "run: the selected check or group"),
            ("R", "run all"),
            ("f", "rerun failed"),
            ("n", "next failure"),
            ("enter", "review, or fold a group"),
            ("t", "timeline, at the first tick that failed"),
            ("/", "filter: esc clears it"),
            ("w", "watch: rerun what changed checkers, references and packs touch"),
            ("↑ ↓ j k", "move"),
            ("← →", "fold and unfold"),
        ]
    }

    fn is_typing(&self) -> bool {
        self.filter.is_open
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        self.build(model);
        self.select(model);
        let [tree, detail] = Layout::horizontal([
            Constraint::Length((area.width * 2 / 5).min(44)),
            Constraint::Fill(1),
        ])
        .areas(area);
        let filter = self.filter.text();
        let inside = widgets::framed(
            frame,
            tree,
            &if filter.is_empty() { "checks".into() } else { format!("checks with `{filter}`") },
        );
        let [list, prompt] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(self.filter.is_open.into())])
                .areas(inside);
        let lines = self.rows.iter().map(|row| self.line(row, model)).collect();
        self.cursor.draw(frame, list, lines);
        self.filter.draw(frame, prompt, "/");
        if self.rows.is_empty() {
            return widgets::note(frame, list, "Nothing matches.");
        }
        self.draw_detail(frame, detail, model);
    }

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request> {
        if self.filter.is_open {
            if matches!(self.filter.key(key, &[]), PromptEvent::Cancelled) {
                self.filter = Prompt::default();
            }
            return None;
        }
        let row = self.rows.get(self.cursor.index);
        match key {
            KeyCode::Char('r') if self.filter.text().is_empty() => {
                model.run(vec![row?.path.clone()])
            }
            KeyCode::Char('r') => model.run(row?.ids.clone()),
            KeyCode::Char('R') => model.run(vec![String::new()]),
            KeyCode::Char('f' | 'n') if model.failed().is_empty() => {
                model.show_message("nothing has failed")
            }
            KeyCode::Char('f') => model.run(model.failed()),
            KeyCode::Char('n') => {
                let failed = model.failed();
                let here = &row?.path;
                self.reveal(failed.iter().find(|id| *id > here).unwrap_or(&failed[0]).clone());
            }
            KeyCode::Char('t') => return Some(Request::Scrub(None)),
            KeyCode::Char('w') => return Some(Request::ToggleWatch),
            KeyCode::Char('/') => self.filter.open(&self.filter.text()),
            KeyCode::Esc => {
                self.wanted = row.map(|row| row.path.clone());
                self.filter = Prompt::default();
            }
            KeyCode::Enter => return self.activate(),
            KeyCode::Left | KeyCode::Char('h') => self.fold(),
            KeyCode::Right | KeyCode::Char('l') => _ = self.folded.remove(&row?.path),
            other => self.cursor.key(other),
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Model) -> Option<Request> {
        if self.cursor.mouse(mouse) { self.activate() } else { None }
    }
}
