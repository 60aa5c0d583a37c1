//! One line of text that is being typed, with its caret and its selection.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
    /// After so many characters.
    To(usize),
}

/// A change to a field, other than typing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    Move(Motion),
    /// Moves the caret, and selects what it passes.
    Select(Motion),
    /// Removes the selection, or else the character after the caret.
    Delete,
}

#[derive(Clone, Debug)]
pub struct Field {
    text: String,
    longest: usize,
    /// Both are offsets in bytes. The selection lies between them.
    pub(super) caret: usize,
    anchor: usize,
}

impl Field {
    /// Typing this removes the selection, or else the character before the caret, with its accents or the rest of
    /// its emoji.
    pub const ERASE: char = '\u{8}';
    /// Typing this selects everything. It is Ctrl-A, wherever a keyboard has its A.
    pub const SELECT_ALL: char = '\u{1}';

    /// It takes up to `longest` characters.
    pub fn new(longest: usize) -> Self {
        Self { text: String::new(), longest, caret: 0, anchor: 0 }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn selected(&self) -> &str {
        &self.text[self.selection()]
    }

    /// With a dot for each character.
    pub(super) fn masked(&self) -> Self {
        let dots = |end: usize| "•".repeat(self.text[..end].chars().count());
        let caret = dots(self.caret).len();
        let anchor = dots(self.anchor).len();
        Self { text: dots(self.text.len()), longest: self.longest, caret, anchor }
    }

    /// Every place where the caret can be, from the first.
    pub(super) fn stops(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.text.grapheme_indices(true).map(|(start, _)| start).chain([self.text.len()])
    }

    fn place(&self, motion: Motion) -> usize {
        let caret = self.caret;
        let end = self.text.len();
        let mut words = self.text.unicode_word_indices();
        match motion {
            Motion::Left => self.stops().rfind(|stop| *stop < caret).unwrap_or(0),
            Motion::Right => self.stops().find(|stop| *stop > caret).unwrap_or(end),
            Motion::WordLeft => {
                words.rfind(|(start, _)| *start < caret).map_or(0, |(start, _)| start)
            }
            Motion::WordRight => words
                .map(|(start, word)| start + word.len())
                .find(|stop| *stop > caret)
                .unwrap_or(end),
            Motion::Start => 0,
            Motion::End => end,
            Motion::To(count) => {
                let wanted = self.text.char_indices().nth(count).map_or(end, |(start, _)| start);
                self.stops().find(|stop| *stop >= wanted).unwrap_or(end)
            }
        }
    }

    /// Removes the selection, or else as far as `motion` goes.
    fn remove(&mut self, motion: Motion) {
        if self.caret == self.anchor {
            self.caret = self.place(motion);
        }
        self.replace_selection("");
    }

    fn replace_selection(&mut self, text: &str) {
        let selection = self.selection();
        self.caret = selection.start + text.len();
        self.anchor = self.caret;
        self.text.replace_range(selection, text);
    }

    pub fn type_in(&mut self, character: char) {
        let kept = self.text.chars().count() - self.selected().chars().count();
        match character {
            Self::ERASE => self.remove(Motion::Left),
            Self::SELECT_ALL => (self.anchor, self.caret) = (0, self.text.len()),
            _ if character.is_control() || kept >= self.longest => {}
            _ => self.replace_selection(character.encode_utf8(&mut [0; 4])),
        }
    }

    pub fn edit(&mut self, edit: Edit) {
        let selection = self.selection();
        match edit {
            Edit::Delete => self.remove(Motion::Right),
            Edit::Select(motion) => self.caret = self.place(motion),
            Edit::Move(motion) => {
                self.caret = match motion {
                    Motion::Left if !selection.is_empty() => selection.start,
                    Motion::Right if !selection.is_empty() => selection.end,
                    _ => self.place(motion),
                };
                self.anchor = self.caret;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(field: &mut Field, text: &str) -> String {
        for character in text.chars() {
            field.type_in(character);
        }
        field.text().into()
    }

    #[test]
    fn it_keeps_one_line_of_limited_length_and_erases_whole_characters() {
        assert_eq!(typed(&mut Field::new(4), "\u{8}a\n\u{1b}ü🇫🇷\u{8}bcd"), "aübc");
    }

    #[test]
    fn typing_goes_in_at_the_caret_and_takes_the_selections_place() {
        let mut field = Field::new(12);
        typed(&mut field, "one 🇫🇷 three");
        field.edit(Edit::Select(Motion::WordLeft));
        assert_eq!(field.selected(), "three");
        assert_eq!(typed(&mut field, "two"), "one 🇫🇷 two");
        field.edit(Edit::Move(Motion::To(5)));
        field.edit(Edit::Move(Motion::Left));
        field.edit(Edit::Delete);
        assert_eq!(typed(&mut field, "&"), "one & two");
        field.edit(Edit::Select(Motion::End));
        assert_eq!((field.masked().text(), field.masked().selected()), ("•••••••••", "••••"));
        field.edit(Edit::Move(Motion::Left));
        assert_eq!(typed(&mut field, "\u{8}or"), "one or two");
        assert_eq!(typed(&mut field, "\u{1}x"), "x");
    }
}
