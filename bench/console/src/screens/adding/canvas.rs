//! A part of a picture at the size that a pane shows it, with marks drawn on it that stay visible however small that is.

use glam::{DVec2, UVec2};
use image::imageops::{self, FilterType};
use pitwall_compare::picture::{Picture, Rect};
use ratatui::layout::Position;

pub(super) type Ink = [u8; 3];

/// A pane, and the part of the real frame that it shows.
#[derive(Clone, Copy, Default)]
pub(super) struct Pane {
    pub cells: ratatui::layout::Rect,
    pub corner: DVec2,
    pub span: DVec2,
}

impl Pane {
    fn cell_size(&self) -> DVec2 {
        self.span / DVec2::new(self.cells.width.into(), self.cells.height.into())
    }

    /// The place that a cell shows, and how far from it a click there may have been meant.
    pub fn place_of(&self, column: u16, row: u16) -> Option<(DVec2, f64)> {
        self.cells.contains(Position::new(column, row)).then(|| {
            let cell = DVec2::new((column - self.cells.x).into(), (row - self.cells.y).into());
            (self.corner + (cell + 0.5) * self.cell_size(), self.cell_size().y * 0.75)
        })
    }
}

pub(super) struct Canvas {
    pub picture: Picture,
    pane: Pane,
}

impl Canvas {
    /// `whole` has the shape of the real frame, whose size is `real`. `size` is the pane's, in pixels.
    pub fn new(whole: &Picture, real: [u32; 2], pane: Pane, size: [u32; 2]) -> Self {
        let scale = UVec2::from(whole.dimensions()).as_dvec2() / UVec2::from(real).as_dvec2();
        let [corner, span] = [pane.corner, pane.span].map(|own| (own * scale).round().as_uvec2());
        let part =
            imageops::crop_imm(whole, corner.x, corner.y, span.x.max(1), span.y.max(1)).to_image();
        let [width, height] = size.map(|side| side.max(1));
        let picture = if width >= part.width() || height >= part.height() {
            imageops::resize(&part, width, height, FilterType::Nearest)
        } else {
            imageops::thumbnail(&part, width, height)
        };
        Self { picture, pane }
    }

    fn pixel_of(&self, place: DVec2) -> DVec2 {
        (place - self.pane.corner) / self.pane.span
            * UVec2::from(self.picture.dimensions()).as_dvec2()
    }

    fn plot(&mut self, pixel: DVec2, [red, green, blue]: Ink) {
        if pixel.min_element() >= 0.0
            && let Some(own) = self.picture.get_pixel_mut_checked(pixel.x as u32, pixel.y as u32)
        {
            *own = [red, green, blue, u8::MAX].into();
        }
    }

    fn stroke(&mut self, from: DVec2, to: DVec2, ink: Ink) {
        let steps = (from.distance(to).ceil() as u32).clamp(1, 8000);
        for step in 0..=steps {
            self.plot(from.lerp(to, f64::from(step) / f64::from(steps)), ink);
        }
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, ink: Ink) {
        self.stroke(self.pixel_of(from), self.pixel_of(to), ink);
    }

    /// A cross with an open middle, or a dot where there are too few pixels for that.
    pub fn mark(&mut self, place: DVec2, ink: Ink) {
        let middle = self.pixel_of(place);
        let arm = f64::from(self.picture.width() / 70).min(8.0);
        if arm < 2.0 {
            return self.plot(middle, ink);
        }
        for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            self.stroke(middle + way * (arm / 3.0).ceil(), middle + way * arm, ink);
        }
    }

    /// Lines from the edges towards a place, which stop short of it.
    pub fn sight(&mut self, place: DVec2, ink: Ink) {
        let middle = self.pixel_of(place);
        let gap = f64::from(self.picture.height() / 10).max(2.0);
        for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            self.stroke(middle + way * gap, middle + way * gap * 1.5, ink);
        }
    }

    pub fn outline(&mut self, rect: Rect, ink: Ink) {
        let min = DVec2::new(rect.x.into(), rect.y.into());
        let max = min + DVec2::new(rect.width.into(), rect.height.into()) - 0.01;
        for corner in [DVec2::new(min.x, max.y), DVec2::new(max.x, min.y)] {
            self.line(min, corner, ink);
            self.line(corner, max, ink);
        }
    }
}
