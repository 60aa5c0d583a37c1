//! The Facts screen: the ledger of numbers that claim to be the game's, by grade.

use crossterm::event::{KeyCode, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use soccar::facts::{Fact, Grade};

use super::{Keys, Request, Screen};
use crate::model::Model;
use crate::widgets::{self, Cursor};

#[derive(Default)]
pub struct Facts {
    cursor: Cursor,
    /// Indexes [`Grade::ALL`]. With none, all are shown.
    only: Option<usize>,
}

impl Screen for Facts {
    fn keys(&self) -> Keys {
        &[("← →", "choose a grade"), ("↑ ↓ j k", "move")]
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &mut Model) {
        let mut facts = pitwall_references::ledger();
        facts.sort_by_key(|fact| fact.grade);
        let shown = |grade: Grade| self.only.is_none_or(|only| Grade::ALL[only] == grade);
        let counts = Grade::ALL.into_iter().filter(|grade| shown(*grade)).map(|grade| {
            format!("{} {grade}", facts.iter().filter(|fact| fact.grade == grade).count())
        });
        let title = counts.collect::<Vec<_>>().join(", ");
        facts.retain(|fact| shown(fact.grade));

        let [list, detail] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(7)]).areas(area);
        let line = |fact: &&Fact| {
            let colour = [Color::Green, Color::Cyan, Color::Yellow][fact.grade as usize];
            Line::from(vec![
                format!("{:10}", fact.grade).fg(colour),
                format!("{:34} ", fact.id()).into(),
                fact.value().dim(),
            ])
        };
        let inside = widgets::framed(frame, list, &title);
        self.cursor.draw(frame, inside, facts.iter().map(line).collect());
        if let Some(fact) = facts.get(self.cursor.index) {
            let lines = vec![
                fact.about().into(),
                Line::from(format!("source: {}", fact.source)).dim(),
                fact.value().into(),
            ];
            frame.render_widget(
                Paragraph::new(lines).wrap(Wrap { trim: true }).block(widgets::pane(&fact.id())),
                detail,
            );
        }
    }

    fn key(&mut self, key: KeyCode, _: &mut Model) -> Option<Request> {
        match key {
            KeyCode::Right => {
                self.only = Some(self.only.map_or(0, |only| only + 1))
                    .filter(|only| *only < Grade::ALL.len())
            }
            KeyCode::Left => self.only = self.only.unwrap_or(Grade::ALL.len()).checked_sub(1),
            other => self.cursor.key(other),
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Model) -> Option<Request> {
        self.cursor.mouse(mouse);
        None
    }
}
