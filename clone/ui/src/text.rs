//! One line of text, as a node holds it.

use std::borrow::Cow;

use glam::Vec4;
use soccar_content::Pack;
use unicode_segmentation::UnicodeSegmentation;

use crate::typeset::{Faces, typeset};

/// The node's origin lies halfway up its capitals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text {
    pub text: String,
    /// The id of a font in the pack. What it lacks is taken from the others.
    pub font: Cow<'static, str>,
    /// The height of an em.
    pub size: f32,
    pub colour: Vec4,
    pub align: Align,
    /// Added between letters.
    pub tracking: f32,
    /// A wider line is set smaller, and cut short if that is not enough.
    pub widest: f32,
    /// It keeps its size and is cut at its start instead, as a line that is being typed is.
    pub keeps_its_end: bool,
}

/// Which part of the line lies at the node's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Text {
    /// White and centred.
    pub fn new(text: impl Into<String>, font: impl Into<Cow<'static, str>>, size: f32) -> Self {
        Self {
            text: text.into(),
            font: font.into(),
            size,
            colour: Vec4::ONE,
            align: Align::Centre,
            tracking: 0.0,
            widest: f32::INFINITY,
            keeps_its_end: false,
        }
    }

    /// Before kerning and joining. It is zero if `pack` lacks the font.
    pub fn width(&self, pack: &Pack) -> f32 {
        let natural = Faces::of(pack, &self.font).map_or(0.0, |faces| {
            self.text.chars().map(|letter| faces.advance(letter, self.size) + self.tracking).sum()
        });
        natural.min(self.widest)
    }

    /// As it is drawn, which takes longer to find.
    pub(crate) fn shaped_width(&self, pack: &Pack) -> f32 {
        typeset(self, pack, &mut Default::default()).bounds.size().x
    }

    /// As rows of at most `width`, broken at spaces where it can be. The first starts `indent` in.
    pub fn wrapped(&self, width: f32, mut indent: f32, pack: &Pack) -> Vec<Self> {
        let mut rows = vec![Self { text: String::new(), ..self.clone() }];
        for part in self.text.graphemes(true) {
            let Some(row) = rows.last_mut() else { break };
            row.text += part;
            if indent + row.width(pack) > width {
                let text = row.text.split_off(
                    row.text.rfind(' ').map_or(row.text.len() - part.len(), |space| space + 1),
                );
                rows.push(Self { text, ..self.clone() });
                indent = 0.0;
            }
        }
        rows
    }

    pub fn coloured(self, colour: Vec4) -> Self {
        Self { colour, ..self }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn tracked(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    pub fn within(self, widest: f32) -> Self {
        Self { widest, ..self }
    }
}
