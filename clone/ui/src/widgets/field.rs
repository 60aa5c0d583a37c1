//! One line of text that is being typed.

use glam::{Vec2, Vec4};
use soccar_content::Pack;

use crate::{Align, Fill, Node, Outline, Text, rgba};

#[derive(Clone, Debug)]
pub struct Field {
    text: String,
    longest: usize,
}

impl Field {
    /// Typing this takes back the last character.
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
            self.text.pop();
        } else if !character.is_control() && self.text.chars().count() < self.longest {
            self.text.push(character);
        }
    }

    /// From the middle of its left edge, in `style`'s font. Of a long line, the end is shown.
    pub fn node(&self, style: &Text, width: f32, shows_caret: bool, pack: &Pack) -> Node {
        const INSET: f32 = 7.0;
        let from = |start: usize| Text {
            text: self.text[start..].into(),
            align: Align::Left,
            ..style.clone()
        };
        let starts = self.text.char_indices().map(|(start, _)| start);
        let shown = starts
            .map(from)
            .find(|text| text.width(pack) <= width - 2.0 * INSET)
            .unwrap_or(from(self.text.len()));
        let plate = |inset: f32, colour| {
            let corner = Vec2::new(inset, inset - style.size * 0.8);
            Node::shape(
                "",
                Outline::rounded(corner, Vec2::X * width - corner, [3.0; 4]),
                Fill::Solid(colour),
            )
        };
        let caret = Outline::rounded(
            Vec2::Y * -style.size / 2.0,
            Vec2::new(1.5, style.size / 2.0),
            [0.0; 4],
        );
        let caret = Node::shape("", caret, Fill::Solid(Vec4::ONE.with_w(shows_caret.into())))
            .moved(INSET + shown.width(pack) + 1.0, 0.0);
        Node::group(
            "field",
            [
                plate(0.0, rgba(0x5ab4ff, 0.9)),
                plate(1.2, rgba(0x06101e, 1.0)),
                Node::text("", shown).moved(INSET, 0.0),
                caret,
            ],
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_one_line_of_limited_length_and_erases_whole_characters() {
        let mut field = Field::new(4);
        "\u{8}a\n\u{1b}ü漢\u{8}bcd".chars().for_each(|character| field.type_in(character));
        assert_eq!(field.text(), "aübc");
    }
}
