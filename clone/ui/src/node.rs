//! The nodes of a display list.

use std::borrow::Cow;

use glam::{Affine2, Vec2, Vec4};

use crate::Outline;

/// A colour from `0xRRGGBB` and an opacity.
pub fn rgba(rgb: u32, alpha: f32) -> Vec4 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    Vec4::new(red, green, blue, alpha)
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Node {
    /// Joined to its ancestors' by `/`, this is what the id buffer calls its pixels. May be empty.
    pub name: Cow<'static, str>,
    /// Parent from node.
    pub matrix: Affine2,
    pub colour: ColourTransform,
    pub content: Content,
    /// Drawn in order, over the content.
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Content {
    #[default]
    Nothing,
    Shape(Outline, Fill),
    Text(Text),
}

/// `colour x multiply + add`, for a node and all below it.
#[derive(Clone, Copy, Debug)]
pub struct ColourTransform {
    pub multiply: Vec4,
    pub add: Vec4,
}

impl Default for ColourTransform {
    fn default() -> Self {
        Self { multiply: Vec4::ONE, add: Vec4::ZERO }
    }
}

impl ColourTransform {
    pub(crate) fn apply(self, colour: Vec4) -> Vec4 {
        (colour * self.multiply + self.add).clamp(Vec4::ZERO, Vec4::ONE)
    }

    pub(crate) fn after(self, inner: Self) -> Self {
        Self { multiply: self.multiply * inner.multiply, add: self.multiply * inner.add + self.add }
    }
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Fill {
    Solid(Vec4),
    Linear { from: Vec2, to: Vec2, colours: [Vec4; 2] },
    Radial { centre: Vec2, radius: f32, colours: [Vec4; 2] },
}

/// One line of text. The node's origin lies halfway up its capitals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text {
    pub text: String,
    /// The id of a font in the pack.
    pub font: Cow<'static, str>,
    /// The height of an em.
    pub size: f32,
    pub colour: Vec4,
    pub align: Align,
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
        Self { text: text.into(), font: font.into(), size, colour: Vec4::ONE, align: Align::Centre }
    }

    /// Before kerning. It is zero if `pack` lacks the font.
    pub fn width(&self, pack: &soccar_content::Pack) -> f32 {
        let face =
            pack.fonts.get(&*self.font).and_then(|font| swash::FontRef::from_index(&font.0, 0));
        face.map_or(0.0, |face| {
            let metrics = face.glyph_metrics(&[]).scale(self.size);
            self.text.chars().map(|letter| metrics.advance_width(face.charmap().map(letter))).sum()
        })
    }

    pub fn coloured(self, colour: Vec4) -> Self {
        Self { colour, ..self }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

impl Node {
    pub fn group(
        name: impl Into<Cow<'static, str>>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        Self { name: name.into(), children: children.into_iter().collect(), ..Self::default() }
    }

    pub fn shape(name: impl Into<Cow<'static, str>>, outline: Outline, fill: Fill) -> Self {
        Self { name: name.into(), content: Content::Shape(outline, fill), ..Self::default() }
    }

    pub fn text(name: impl Into<Cow<'static, str>>, text: Text) -> Self {
        Self { name: name.into(), content: Content::Text(text), ..Self::default() }
    }

    /// Applies `matrix` after the node's own.
    pub fn transformed(self, matrix: Affine2) -> Self {
        Self { matrix: matrix * self.matrix, ..self }
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        self.transformed(Affine2::from_translation(Vec2::new(x, y)))
    }

    pub fn faded(mut self, alpha: f32) -> Self {
        self.colour.multiply.w *= alpha;
        self
    }
}
