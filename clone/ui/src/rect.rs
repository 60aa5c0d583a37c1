//! Upright rectangles.

use glam::{Affine2, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub(crate) const EVERYWHERE: Self = Self::new(-1e6, -1e6, 2e6, 2e6);

    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        let dots = points.into_iter().map(|at| Self { min: at, max: at });
        dots.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        Self { min: self.min + Vec2::new(x, y), max: self.max + Vec2::new(x, y) }
    }

    /// Smaller by this on every side.
    pub fn inset(self, by: f32) -> Self {
        Self { min: self.min + by, max: self.max - by }
    }

    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.shared(other).size().min_element() > 0.0
    }

    /// Inside out if they do not overlap.
    pub fn shared(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    /// The upright box round its image.
    pub fn transformed(self, matrix: Affine2) -> Self {
        Self::around(self.corners().map(|at| matrix.transform_point2(at))).unwrap_or(self)
    }
}
