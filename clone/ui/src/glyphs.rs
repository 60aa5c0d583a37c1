//! Text as coverage masks, rasterised at the size and slant that they have on screen.

use std::collections::BTreeMap;

use etagere::{BucketedAtlasAllocator, size2};
use glam::{Affine2, IVec2, Vec2};
use soccar_content::Font;
use swash::FontRef;
use swash::scale::{Render, ScaleContext, Source};
use swash::shape::ShapeContext;
use swash::zeno::{Transform, Vector};

use crate::{Align, Text};

/// Pen positions within a pixel that get a mask of their own, on each axis.
const SUBPIXELS: f32 = 4.0;

/// Every glyph in use, as one byte of coverage a texel. The texel at the origin is solid.
pub struct Atlas {
    pub coverage: Vec<u8>,
    /// Changes whenever `coverage` does.
    pub revision: u64,
}

impl Atlas {
    pub const SIDE: u32 = 2048;
}

/// A mask's place in the atlas and, once laid out, on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub texel: IVec2,
    pub pixel: IVec2,
    pub size: IVec2,
}

pub(crate) struct AtlasFull;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    font: usize,
    glyph: u16,
    pixels_from_em: [u32; 4],
    subpixel: [i32; 2],
}

pub(crate) struct Glyphs {
    pub atlas: Atlas,
    space: BucketedAtlasAllocator,
    stamps: BTreeMap<Key, Option<Stamp>>,
    scaler: ScaleContext,
    shaper: ShapeContext,
}

impl Glyphs {
    pub fn new(revision: u64) -> Self {
        let side = Atlas::SIDE as i32;
        // The first row is kept for the solid texel.
        let space = BucketedAtlasAllocator::new(size2(side, side - 1));
        let mut coverage = vec![0; (side * side) as usize];

        coverage[0] = u8::MAX;
        Self {
            atlas: Atlas { coverage, revision },
            space,
            stamps: BTreeMap::new(),
            scaler: ScaleContext::new(),
            shaper: ShapeContext::new(),
        }
    }

    /// `font` is the face with its index in the pack. One that cannot be parsed draws nothing.
    pub fn lay_out(
        &mut self,
        text: &Text,
        (font_index, font): (usize, &Font),
        screen_from_node: Affine2,
    ) -> Result<Vec<Stamp>, AtlasFull> {
        let Some(face) = FontRef::from_index(&font.0, 0) else { return Ok(Vec::new()) };
        let id = [font_index as u64, 0];
        // Figures of equal width keep a running clock from jittering.
        let mut shaper =
            self.shaper.builder_with_id(face, id).size(text.size).features([("tnum", 1)]).build();
        let baseline = shaper.metrics().cap_height / 2.0;
        let (mut pens, mut width) = (Vec::new(), 0.0);
        shaper.add_str(&text.text);
        shaper.shape_with(|cluster| {
            for glyph in cluster.glyphs {
                pens.push((glyph.id, Vec2::new(width + glyph.x, baseline - glyph.y)));
                width += glyph.advance;
            }
        });
        let start = match text.align {
            Align::Left => 0.0,
            Align::Centre => -width / 2.0,
            Align::Right => -width,
        };

        let mut stamps = Vec::new();
        for (glyph, pen) in pens {
            let pen =
                (screen_from_node.transform_point2(pen + Vec2::X * start) * SUBPIXELS).round();
            let pixel = (pen / SUBPIXELS).floor();
            let key = Key {
                font: font_index,
                glyph,
                pixels_from_em: (screen_from_node.matrix2 * text.size)
                    .to_cols_array()
                    .map(f32::to_bits),
                subpixel: (pen - pixel * SUBPIXELS).as_ivec2().to_array(),
            };
            let stamp = match self.stamps.get(&key) {
                Some(stamp) => *stamp,
                None => {
                    let stamp = self.rasterise(face, &key)?;
                    *self.stamps.entry(key).or_insert(stamp)
                }
            };
            stamps.extend(
                stamp.map(|stamp| Stamp { pixel: stamp.pixel + pixel.as_ivec2(), ..stamp }),
            );
        }
        Ok(stamps)
    }

    fn rasterise(&mut self, face: FontRef, key: &Key) -> Result<Option<Stamp>, AtlasFull> {
        let [xx, xy, yx, yy] = key.pixels_from_em.map(f32::from_bits);
        let em = Vec2::new(yx, yy).length();
        if !(0.5..Atlas::SIDE as f32).contains(&em) {
            return Ok(None);
        }
        let mut scaler = self.scaler.builder_with_id(face, [key.font as u64, 0]).size(em).build();
        // Outlines run upwards and the screen downwards.
        let slant = Transform::new(xx / em, -xy / em, -yx / em, yy / em, 0.0, 0.0);
        let offset = Vector::new(key.subpixel[0] as f32, -key.subpixel[1] as f32) / SUBPIXELS;
        let mask = Render::new(&[Source::Outline])
            .transform(Some(slant))
            .offset(offset)
            .render(&mut scaler, key.glyph);
        let Some(mask) = mask.filter(|mask| !mask.data.is_empty()) else { return Ok(None) };

        let size = IVec2::new(mask.placement.width as i32, mask.placement.height as i32);
        let corner =
            self.space.allocate(size2(size.x + 1, size.y + 1)).ok_or(AtlasFull)?.rectangle.min
                + size2(0, 1);
        for (row, texels) in mask.data.chunks(size.x as usize).enumerate() {
            let start = (corner.y as usize + row) * Atlas::SIDE as usize + corner.x as usize;
            self.atlas.coverage[start..start + texels.len()].copy_from_slice(texels);
        }
        self.atlas.revision += 1;
        let pixel = IVec2::new(mask.placement.left, -mask.placement.top);
        Ok(Some(Stamp { texel: IVec2::new(corner.x, corner.y), pixel, size }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_glyph_lands_on_the_solid_texel() {
        let (font, mut glyphs) =
            (Font(include_bytes!("../../art/fonts/Exo2_600SemiBold.ttf").into()), Glyphs::new(1));
        for size in 2..60_u8 {
            let stamps = glyphs
                .lay_out(&Text::new("-.,:_Wg", "", size.into()), (0, &font), Affine2::IDENTITY)
                .ok()
                .unwrap();
            assert!(!stamps.is_empty() && stamps.iter().all(|stamp| stamp.texel.y > 0));
        }
        assert_eq!(glyphs.atlas.coverage[0], u8::MAX);
    }
}
