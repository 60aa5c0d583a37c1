//! A picture in CIELAB, scaled to a fixed height so that figures do not depend on its size.

use glam::{UVec2, Vec3};
use image::imageops::{self, FilterType};
use pitwall_compare::picture::Picture;

pub(crate) struct LabPicture {
    pub width: u32,
    pub height: u32,
    pixels: Vec<Vec3>,
}

/// The size of a picture of this shape, at this height.
pub fn size_at_height(size: [u32; 2], height: u32) -> [u32; 2] {
    let size = UVec2::from(size).as_dvec2();
    [((size.x / size.y * f64::from(height)).round() as u32).max(1), height]
}

impl LabPicture {
    pub fn new(picture: &Picture, height: u32) -> Self {
        let [width, height] = size_at_height(picture.dimensions().into(), height);
        let scaled = imageops::resize(picture, width, height, FilterType::CatmullRom);
        let rgb: Vec<_> = scaled.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        let pixels =
            ::lab::rgbs_to_labs(&rgb).into_iter().map(|own| Vec3::new(own.l, own.a, own.b));
        Self { width, height, pixels: pixels.collect() }
    }

    /// Lightness, then green to red, then blue to yellow. Past an edge, the edge's.
    pub fn at(&self, x: u32, y: u32) -> Vec3 {
        self.pixels[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize]
    }
}
