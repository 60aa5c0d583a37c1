//! One line of text that is being typed.

use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Debug)]
pub struct Field {
    text: String,
    longest: usize,
}

impl Field {
    /// Typing this takes back the last character, with its accents or the rest of its emoji.
    pub const ERASE: char = '\u{8}';

    /// It takes up to `longest` characters.
    pub fn new(longest: usize) -> Self {
        Self { text: String::new(), longest }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn type_in(&mut self, character: char) {
        if character == Self::ERASE {
            let last = self.text.grapheme_indices(true).next_back();
            self.text.truncate(last.map_or(0, |(start, _)| start));
        } else if !character.is_control() && self.text.chars().count() < self.longest {
            self.text.push(character);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_one_line_of_limited_length_and_erases_whole_characters() {
        let mut field = Field::new(4);
        "\u{8}a\n\u{1b}ü🇫🇷\u{8}bcd".chars().for_each(|character| field.type_in(character));
        assert_eq!(field.text(), "aübc");
    }
}
