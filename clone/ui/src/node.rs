//! The nodes of a display list.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};

use soccar_content::Scene;

use crate::{Outline, Rect, Text};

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
    /// The part of its own shape or bitmap that its matrix stretches. What lies round that keeps its size.
    pub scale_9: Option<Rect>,
    /// Over the node and all below it.
    pub mask: Option<Mask>,
    pub filters: Vec<Filter>,
    /// What its shapes spell, if they are figures. A movie that replaces it can show that.
    pub spells: Option<String>,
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
    /// A texture of the pack, by its id.
    Bitmap(Cow<'static, str>, Rect),
    Portrait(Portrait, Rect),
    /// Part of a pack's movie.
    Cel(Box<crate::Cel>),
}

/// A scene as a still picture. It is built and drawn once, so equal keys must mean equal scenes.
#[derive(Clone)]
pub struct Portrait {
    pub key: String,
    pub scene: Arc<dyn Fn() -> Scene + Send + Sync>,
}

impl std::fmt::Debug for Portrait {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.key)
    }
}

/// In the masked node's own space.
#[derive(Clone, Debug)]
pub enum Mask {
    /// It stays upright on the screen, and costs nothing.
    Rect(Rect),
    /// Its alpha multiplies what it masks.
    Shape(Box<Node>),
}

/// Each is made from the node and all below it, portraits apart. `sigma` is the Gaussian's, in the node's units.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Filter {
    /// Takes the node's place. The others lie behind it.
    Blur {
        sigma: f32,
    },
    Glow {
        sigma: f32,
        colour: Vec4,
        strength: f32,
    },
    Shadow {
        sigma: f32,
        colour: Vec4,
        offset: Vec2,
    },
}

/// A node's content, cut by its scale-9 grid.
#[derive(Clone, Copy)]
pub(crate) struct Slices {
    pub bounds: Rect,
    /// Where the grid is, and where it must go for the node's matrix to leave the rim as it was.
    grid: Option<[Rect; 2]>,
}

impl Slices {
    pub fn new(node: &Node, bounds: Rect) -> Self {
        let grid = node.scale_9.map(|grid| {
            let (grid, axes) = (grid.shared(bounds), node.matrix.matrix2);
            let (before, after) = (grid.min - bounds.min, bounds.max - grid.max);
            // Where there is no room for the rim, it shrinks.
            let scale = Vec2::new(axes.x_axis.length(), axes.y_axis.length())
                .max((before + after) / bounds.size());
            [grid, Rect { min: bounds.min + before / scale, max: bounds.max - after / scale }]
        });
        Self { bounds, grid }
    }

    fn lines(&self, grid: Rect) -> [Vec2; 4] {
        [self.bounds.min, grid.min, grid.max, self.bounds.max]
    }

    /// It warps back.
    pub fn inverse(self) -> Self {
        Self { grid: self.grid.map(|[from, to]| [to, from]), ..self }
    }

    pub fn warp(&self, point: Vec2) -> Vec2 {
        let Some([from, to]) = self.grid.map(|grids| grids.map(|grid| self.lines(grid))) else {
            return point;
        };
        Vec2::from([0, 1].map(|axis| {
            let cell = from[1..3].iter().filter(|line| point[axis] >= line[axis]).count();
            let share = (point[axis] - from[cell][axis])
                / (from[cell + 1][axis] - from[cell][axis]).max(1e-6);
            to[cell][axis] + (to[cell + 1][axis] - to[cell][axis]) * share
        }))
    }

    pub fn cells(self) -> impl Iterator<Item = Rect> {
        let lines = self.lines(self.grid.map_or(self.bounds, |[grid, _]| grid));
        let cell = move |index: usize| {
            let corner =
                |step: usize| Vec2::new(lines[index % 3 + step].x, lines[index / 3 + step].y);
            Rect { min: corner(0), max: corner(1) }
        };
        (0..9).map(cell).filter(|cell| cell.size().min_element() > 0.0)
    }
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

    pub fn bitmap(
        name: impl Into<Cow<'static, str>>,
        id: impl Into<Cow<'static, str>>,
        rect: Rect,
    ) -> Self {
        Self { name: name.into(), content: Content::Bitmap(id.into(), rect), ..Self::default() }
    }

    pub fn portrait(name: impl Into<Cow<'static, str>>, portrait: Portrait, rect: Rect) -> Self {
        Self { name: name.into(), content: Content::Portrait(portrait, rect), ..Self::default() }
    }

    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn sliced(self, grid: Rect) -> Self {
        Self { scale_9: Some(grid), ..self }
    }

    pub fn masked(self, mask: Mask) -> Self {
        Self { mask: Some(mask), ..self }
    }

    pub fn filtered(mut self, filter: Filter) -> Self {
        self.filters.push(filter);
        self
    }

    pub(crate) fn path_below(&self, above: &str) -> String {
        let separator = if above.is_empty() || self.name.is_empty() { "" } else { "/" };
        [above, separator, &self.name].concat()
    }

    pub fn spelling(self, words: impl Into<String>) -> Self {
        Self { spells: Some(words.into()), ..self }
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
