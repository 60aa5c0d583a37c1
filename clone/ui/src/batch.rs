//! What a display list comes to: triangles, and the scenes that some of them show.

use std::collections::BTreeSet;

use glam::UVec2;

use crate::Portrait;

#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub pixel: [f32; 2],
    /// In the [`crate::Atlas`], or for a portrait in the sheet of tiles.
    pub texel: [f32; 2],
    /// `z` is one of the four kinds below. A gradient's colours are mixed by `x`, or by the length of `xy`.
    pub gradient: [f32; 3],
    /// For a picture, the first multiplies it and the second is added.
    pub colours: [[f32; 4]; 2],
    /// Falls to zero across the pixel that an edge passes through.
    pub coverage: f32,
    /// Indexes [`Batch::owners`], unless it is [`Vertex::NOBODY`].
    pub owner: u32,
    /// The least and greatest corners of the pixels that it may touch.
    pub clip: [f32; 4],
    /// Where `z` is 1, its alpha is multiplied by the atlas's, `xy` away from the pixel.
    pub mask: [f32; 3],
}

impl Vertex {
    pub const LINEAR: f32 = 0.0;
    pub const RADIAL: f32 = 1.0;
    pub const BITMAP: f32 = 2.0;
    pub const PORTRAIT: f32 = 3.0;
    /// Owns glows and shadows, so that a node's pixels are those of its shape.
    pub const NOBODY: u32 = u32::MAX;
}

/// A square of the sheet, and the scene that must be drawn into it.
#[derive(Clone, Debug)]
pub struct Tile {
    pub corner: UVec2,
    pub side: u32,
    pub portrait: Portrait,
}

impl Tile {
    pub const SHEET_SIDE: u32 = 2048;
    pub const SIDES: [u32; 3] = [64, 128, 256];
}

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The path of each node that drew something.
    pub owners: Vec<String>,
    /// Those that no earlier batch has asked for.
    pub tiles: Vec<Tile>,
    /// The characters that no font has.
    pub missing: BTreeSet<char>,
    /// The bitmaps that the pack lacks.
    pub missing_textures: Vec<String>,
}

impl Batch {
    pub(crate) fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        self.vertices.extend(corners);
    }
}
