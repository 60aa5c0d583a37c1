//! A list that narrows as the user types.

use crossterm::event::{KeyCode, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{Cursor, Prompt, PromptEvent};

#[derive(Default)]
pub struct Chooser {
    prompt: Prompt,
    cursor: Cursor,
}

pub enum Choice {
    /// An index into the rows that were last drawn. There may have been none.
    Made(usize),
    Cancelled,
    Open,
}

impl Chooser {
    pub fn typed(&self) -> String {
        self.prompt.text()
    }

    pub fn set(&mut self, text: &str) {
        self.prompt.open(text);
        self.cursor.index = 0;
    }

    /// Whether `row` has each word that is typed.
    pub fn admits(&self, row: &str) -> bool {
        self.typed().to_lowercase().split_whitespace().all(|word| row.to_lowercase().contains(word))
    }

    pub fn key(&mut self, key: KeyCode) -> Choice {
        if matches!(key, KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown) {
            self.cursor.key(key);
            return Choice::Open;
        }
        match self.prompt.key(key, &[]) {
            PromptEvent::Entered(_) => Choice::Made(self.cursor.index),
            PromptEvent::Cancelled => Choice::Cancelled,
            PromptEvent::Choices(_) | PromptEvent::Editing => {
                self.cursor.index = 0;
                Choice::Open
            }
        }
    }

    pub fn mouse(&mut self, mouse: MouseEvent) -> Choice {
        if self.cursor.mouse(mouse) { Choice::Made(self.cursor.index) } else { Choice::Open }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, label: &str, rows: Vec<Line>) {
        let [line, list] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        self.prompt.draw(frame, line, label);
        self.cursor.draw(frame, list, rows);
    }
}
