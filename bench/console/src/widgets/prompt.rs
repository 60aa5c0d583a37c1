//! One line of typing, with history and completion.

use std::path::PathBuf;

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::plain;

/// What Ctrl-U arrives as.
pub const CLEAR_LINE: KeyCode = KeyCode::Null;

/// A path as a terminal pastes it: in quotes, with its spaces escaped, or as a `file:` address.
pub fn pasted_path(text: &str) -> PathBuf {
    let text = text.trim();
    let bare = text.trim_matches(['\'', '"']);
    let address = url::Url::parse(bare).ok().and_then(|address| address.to_file_path().ok());
    let at_home = bare.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let readings = [PathBuf::from(text), bare.into(), bare.replace('\\', "").into()];
    readings.into_iter().find(|path| path.exists()).or(address).or(at_home).unwrap_or(bare.into())
}

pub enum PromptEvent {
    Entered(String),
    Cancelled,
    /// Tab found several ways to go on.
    Choices(Vec<String>),
    Editing,
}

#[derive(Default)]
pub struct Prompt {
    pub is_open: bool,
    before: String,
    after: String,
    history: Vec<String>,
    recalled: usize,
}

impl Prompt {
    pub fn open(&mut self, text: &str) {
        self.is_open = true;
        self.before = text.into();
        self.after = String::new();
        self.recalled = self.history.len();
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub fn key(&mut self, key: KeyCode, vocabulary: &[String]) -> PromptEvent {
        match key {
            KeyCode::Char(letter) => self.before.push(letter),
            CLEAR_LINE => self.before.clear(),
            KeyCode::Backspace => drop(self.before.pop()),
            KeyCode::Delete => self.after = self.after.chars().skip(1).collect(),
            KeyCode::Left => {
                self.after = self.before.pop().into_iter().chain(self.after.chars()).collect()
            }
            KeyCode::Right if !self.after.is_empty() => self.before.push(self.after.remove(0)),
            KeyCode::Home => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            KeyCode::End => self.before += &std::mem::take(&mut self.after),
            KeyCode::Up => self.recall(self.recalled.saturating_sub(1)),
            KeyCode::Down => self.recall((self.recalled + 1).min(self.history.len())),
            KeyCode::Tab => return self.complete(vocabulary),
            KeyCode::Esc => {
                self.is_open = false;
                return PromptEvent::Cancelled;
            }
            KeyCode::Enter => {
                self.is_open = false;
                let line = self.text().trim().to_owned();
                if !line.is_empty() && self.history.last() != Some(&line) {
                    self.history.push(line.clone());
                }
                return PromptEvent::Entered(line);
            }
            _ => {}
        }
        PromptEvent::Editing
    }

    fn recall(&mut self, index: usize) {
        self.before = self.history.get(index).cloned().unwrap_or_default();
        self.after = String::new();
        self.recalled = index;
    }

    /// Extends the word before the cursor as far as all its completions agree.
    fn complete(&mut self, vocabulary: &[String]) -> PromptEvent {
        let stem = self
            .before
            .rsplit(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter))
            .next()
            .unwrap_or_default();
        let choices: Vec<_> =
            vocabulary.iter().filter(|word| word.starts_with(stem)).cloned().collect();
        let Some(first) = choices.first() else { return PromptEvent::Editing };
        let agreed = (stem.len()..=first.len())
            .rfind(|length| choices.iter().all(|word| word.get(..*length) == first.get(..*length)));
        self.before += &first[stem.len()..agreed.unwrap_or(stem.len())];
        // In the short form, words are separated by spaces alone.
        if choices.len() == 1 && !self.before.contains('=') {
            self.before.push(' ');
        }
        if choices.len() > 1 { PromptEvent::Choices(choices) } else { PromptEvent::Editing }
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, label: &str) {
        let room = usize::from(area.width).saturating_sub(label.len() + 2);
        let before: String =
            self.before.chars().skip(self.before.chars().count().saturating_sub(room)).collect();
        let mut after = self.after.chars();
        let under = after.next().unwrap_or(' ').to_string();
        frame.render_widget(Clear, area);
        frame.render_widget(
            Line::from(vec![
                plain(label).bold(),
                plain(&before),
                plain(&under).reversed(),
                plain(after.as_str()),
            ]),
            area,
        );
    }
}
