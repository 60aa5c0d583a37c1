//! Glyphs as coverage masks, rasterised at the size and slant that they have on screen.

use glam::{Affine2, IVec2, Vec2};
use swash::scale::{Render, ScaleContext, Source};
use swash::zeno::{Transform, Vector};
use xxhash_rust::xxh3::xxh3_128;

use crate::Atlas;
use crate::atlas::{AtlasFull, Picture, Stamp};
use crate::typeset::{Face, Setting};

/// Pen positions within a pixel that get a mask of their own, on each axis.
const SUBPIXELS: f32 = 4.0;

/// Each of a line's glyphs, at its place on the screen.
pub(crate) fn stamps(
    line: &Setting,
    screen_from_node: Affine2,
    scaler: &mut ScaleContext,
    atlas: &mut Atlas,
) -> Result<Vec<Stamp>, AtlasFull> {
    let (mut stamps, pixels_from_em) =
        (Vec::new(), (screen_from_node.matrix2 * line.size).to_cols_array());
    for &(face, glyph, pen) in &line.glyphs {
        let pen = (screen_from_node.transform_point2(pen) * SUBPIXELS).round() / SUBPIXELS;
        let (pixel, subpixel) = (pen.floor().as_ivec2(), pen - pen.floor());
        let key = [pixels_from_em, [face.0 as f32, glyph.into(), subpixel.x, subpixel.y]];
        let stamp = atlas.stamp(xxh3_128(bytemuck::bytes_of(&key)), |_| {
            rasterise(scaler, face, glyph, pixels_from_em, subpixel)
        })?;
        stamps
            .extend(stamp.map(|stamp| Stamp { pixel: stamp.pixel.saturating_add(pixel), ..stamp }));
    }
    Ok(stamps)
}

fn rasterise(
    scaler: &mut ScaleContext,
    (index, font): Face,
    glyph: u16,
    [xx, xy, yx, yy]: [f32; 4],
    subpixel: Vec2,
) -> Option<Picture> {
    let em =
        Some(Vec2::new(yx, yy).length()).filter(|em| (0.5..Atlas::SIDE as f32).contains(em))?;
    let mut scaler = scaler.builder_with_id(font, [index as u64, 0]).size(em).build();
    // Outlines run upwards and the screen downwards.
    let slant = Transform::new(xx / em, -xy / em, -yx / em, yy / em, 0.0, 0.0);
    let mask = Render::new(&[Source::Outline])
        .transform(Some(slant))
        .offset(Vector::new(subpixel.x, -subpixel.y))
        .render(&mut scaler, glyph)?;
    Some(Picture {
        corner: IVec2::new(mask.placement.left, -mask.placement.top),
        size: IVec2::new(mask.placement.width as i32, mask.placement.height as i32),
        texels: mask.data.iter().map(|coverage| [*coverage; 4]).collect(),
    })
}
