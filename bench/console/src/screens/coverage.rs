//! Every subject that the game registers, against its best evidence.

use crossterm::event::{KeyCode, MouseEvent};
use pitwall_harness::check::coverage::{self, Covered};
use pitwall_harness::check::{Evidence, Status};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{Keys, Request, Screen};
use crate::desk::Desk;
use crate::widgets::{self, Cursor, plain};
use crate::work::Latest;

#[derive(Default)]
pub struct Coverage {
    cursor: Cursor,
    subjects: Latest<u64, Vec<Covered>>,
}

impl Coverage {
    fn open(&self) -> Option<Request> {
        let subject = self.subjects.newest()?.1.as_ref().ok()?.get(self.cursor.index)?;
        subject.checks.first().cloned().map(Request::Select)
    }
}

impl Screen for Coverage {
    fn keys(&self) -> Keys {
        &[("enter", "go to its first check"), ("↑ ↓ j k", "move")]
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, desk: &mut Desk) {
        self.subjects.want(
            desk.revision,
            &desk.work,
            |app| &mut app.coverage.subjects,
            || {
                let bench = desk.bench.clone();
                move || coverage::survey(&bench)
            },
        );
        let inside =
            widgets::framed(frame, area, "subjects: a baseline shows only that nothing changed");
        let line = |subject: &Covered| {
            let evidence = format!("{:10}", subject.evidence);
            Line::from(vec![
                widgets::marked(if subject.checks.is_empty() {
                    Status::Fail
                } else {
                    Status::Pass
                }),
                format!("{:7}", subject.kind_name()).dim(),
                plain(&format!("{:16} ", subject.id)).bold(),
                if subject.evidence > Evidence::Baseline {
                    evidence.green()
                } else {
                    evidence.into()
                },
                plain(&subject.checks.join(" ")).dim(),
            ])
        };
        match self.subjects.newest() {
            Some((_, Ok(subjects))) => {
                self.cursor.draw(frame, inside, subjects.iter().map(line).collect())
            }
            Some((_, Err(error))) => widgets::note(frame, inside, &error.to_string()),
            None => widgets::note(frame, inside, "Playing the sessions…"),
        }
    }

    fn key(&mut self, key: KeyCode, _: &mut Desk) -> Option<Request> {
        self.cursor.key(key);
        (key == KeyCode::Enter).then(|| self.open()).flatten()
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Desk) -> Option<Request> {
        self.cursor.mouse(mouse).then(|| self.open()).flatten()
    }
}
