//! The Coverage screen: every subject that the game registers, with its best evidence.

use crossterm::event::{KeyCode, MouseEvent};
use pitwall_checks::coverage::{CoverageIndex, SubjectCoverage};
use pitwall_checks::results::{Evidence, Status};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{Keys, Request, Screen};
use crate::model::Model;
use crate::widgets::{self, Cursor, plain};
use crate::workers::LatestJob;

#[derive(Default)]
pub struct Coverage {
    cursor: Cursor,
    coverage_index: LatestJob<u64, CoverageIndex>,
    /// The subjects as they were last drawn.
    subjects: Vec<SubjectCoverage>,
}

impl Coverage {
    fn open(&self) -> Option<Request> {
        let subject = self.subjects.get(self.cursor.index)?;
        subject.failing.first().or(subject.checks.first()).cloned().map(Request::Select)
    }
}

impl Screen for Coverage {
    fn keys(&self) -> Keys {
        &[("enter", "go to its first check"), ("↑ ↓ j k", "move")]
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        self.coverage_index.request(
            model.revision,
            &model.workers,
            |app| &mut app.coverage.coverage_index,
            || {
                let runner = model.runner.clone();
                move || runner.coverage_index()
            },
        );
        let inside =
            widgets::framed(frame, area, "subjects: a baseline shows only that nothing changed");
        let line = |subject: &SubjectCoverage| {
            let (status, evidence) = match (subject.evidence, subject.fitted) {
                (Evidence::None, _) if subject.failing.is_empty() && !subject.checks.is_empty() => {
                    (Status::NotRun, "not run".into())
                }
                (Evidence::None, _) => (Status::Fail, "none".into()),
                (_, Some(true)) => (Status::Pass, "game, fitted".into()),
                (_, Some(false)) => (Status::Pass, "game, held out".into()),
                (evidence, None) => (Status::Pass, evidence.to_string()),
            };
            let evidence = format!("{evidence:15}");
            let failing: String = subject.failing.iter().map(|id| format!("{id} ")).collect();
            Line::from(vec![
                widgets::marked(status),
                format!("{:7}", subject.kind_name()).dim(),
                plain(&format!("{:16} ", subject.id)).bold(),
                if subject.evidence > Evidence::Baseline {
                    evidence.green()
                } else {
                    evidence.into()
                },
                plain(&failing).red(),
                plain(&subject.checks.join(" ")).dim(),
            ])
        };
        match self.coverage_index.newest() {
            Some((_, Ok(coverage_index))) => {
                let statuses =
                    model.outcomes.iter().map(|(id, own)| (id.clone(), own.result.status));
                self.subjects = coverage_index.graded(&statuses.collect());
                self.cursor.draw(frame, inside, self.subjects.iter().map(line).collect())
            }
            Some((_, Err(error))) => widgets::note(frame, inside, &error.to_string()),
            None => widgets::note(frame, inside, "Playing the sessions…"),
        }
    }

    fn key(&mut self, key: KeyCode, _: &mut Model) -> Option<Request> {
        self.cursor.key(key);
        if key == KeyCode::Enter { self.open() } else { None }
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Model) -> Option<Request> {
        if self.cursor.mouse(mouse) { self.open() } else { None }
    }
}
