//! The textures that the built-in materials share.

use std::sync::Arc;

use glam::{FloatExt, UVec3, Vec2, Vec3, Vec4};
use soccar_content::{Pack, Texture, random};
use swash::FontRef;
use swash::scale::{Render, ScaleContext, Source};

/// Tiling noise: red is a cloud of many scales, green and blue are white noise, and alpha is tufts.
pub(crate) const NOISE: &str = "noise";
/// Our own name, in white on black, for boards and banners.
pub(crate) const LETTERING: &str = "lettering";

/// A normal map of round dimples in a hexagonal lattice, two rows high. Alpha marks the dimples.
pub(crate) const DIMPLES: &str = "dimples";
/// A normal map of a tyre's lugs.
pub(crate) const TREAD: &str = "tread";

const NOISE_SIDE: u32 = 256;

pub(crate) fn add(pack: &mut Pack) {
    let dimple = |at: Vec2| {
        let from_centre =
            |shift: f32| (((at + shift).fract_gl() - 0.5) * Vec2::new(1.0, 1.732)).length();
        ((0.42 - from_centre(0.0).min(from_centre(0.5))) / 0.14).clamp(0.0, 1.0)
    };
    let groove = |at: Vec2| {
        let along = at.x * 3.0 + ((at.y * 2.0).fract_gl() - 0.5).abs();
        ((0.2 - (along.fract_gl() - 0.5).abs()) / 0.1).clamp(0.0, 1.0)
    };
    let textures = [
        (NOISE, noise()),
        (LETTERING, lettering("SOCCAR")),
        (DIMPLES, normal_map(dimple, 0.1)),
        (TREAD, normal_map(groove, 0.05)),
    ];
    pack.textures.extend(textures.map(|(id, texture)| (id.into(), Arc::new(texture))));
}

/// Of a tile that is sunk by `depth` of its side where `sunk` is 1. Alpha is `sunk`.
fn normal_map(sunk: impl Fn(Vec2) -> f32, depth: f32) -> Texture {
    const SIDE: u32 = 64;
    let texel = |index: u32| {
        let at = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
        let slope = Vec2::AXES.map(|axis| {
            (sunk(at + axis / SIDE as f32) - sunk(at - axis / SIDE as f32)) * depth * SIDE as f32
                / 2.0
        });
        bytes((Vec2::from(slope).extend(1.0).normalize() / 2.0 + 0.5).extend(sunk(at)))
    };
    Texture { width: SIDE, height: SIDE, rgba: (0..SIDE * SIDE).flat_map(texel).collect() }
}

/// The table that gives each screen colour what `grade` does.
pub(crate) fn colour_table(grade: impl Fn(Vec3) -> Vec3) -> Texture {
    let texel = |index: u32| {
        bytes(
            grade(UVec3::new(index % 16, index / 256, index / 16 % 16).as_vec3() / 15.0)
                .extend(1.0),
        )
    };
    Texture { width: 256, height: 16, rgba: (0..256 * 16).flat_map(texel).collect() }
}

pub(crate) fn bytes(texel: Vec4) -> [u8; 4] {
    (texel * 255.0).round().to_array().map(|channel| channel as u8)
}

/// Smooth noise that has `cells` values across the texture.
fn smooth(x: u32, y: u32, cells: u32) -> f32 {
    let at = Vec2::new(x as f32, y as f32) * cells as f32 / NOISE_SIDE as f32;
    let (corner, ease) = (at.as_uvec2(), at.fract() * at.fract() * (3.0 - 2.0 * at.fract()));
    let value = |right: u32, down: u32| {
        random((corner.x + right) % cells + cells * 1000, (corner.y + down) % cells)
    };
    value(0, 0).lerp(value(1, 0), ease.x).lerp(value(0, 1).lerp(value(1, 1), ease.x), ease.y)
}

fn noise() -> Texture {
    let texel = |index: u32| {
        let (x, y) = (index % NOISE_SIDE, index / NOISE_SIDE);
        let cloud = [(4, 0.46), (8, 0.26), (16, 0.14), (32, 0.09), (64, 0.05)]
            .iter()
            .map(|(cells, weight)| smooth(x, y, *cells) * weight)
            .sum();
        [cloud, random(index, 1), random(index, 2), smooth(x, y, 96)]
            .map(|value| (value * 255.0) as u8)
    };
    Texture {
        width: NOISE_SIDE,
        height: NOISE_SIDE,
        rgba: (0..NOISE_SIDE * NOISE_SIDE).flat_map(texel).collect(),
    }
}

fn lettering(word: &str) -> Texture {
    const SIZE: [i32; 2] = [256, 64];
    const EM: f32 = 56.0;
    const BASELINE: i32 = 52;
    let face = FontRef::from_index(crate::fonts::TYPEFACE, 0).expect("the typeface is built in");
    let glyphs: Vec<_> = word.chars().map(|letter| face.charmap().map(letter)).collect();
    let advance = |glyph: &u16| face.glyph_metrics(&[]).scale(EM).advance_width(*glyph) as i32 + 3;
    let mut pen = (SIZE[0] - glyphs.iter().map(advance).sum::<i32>()) / 2;
    let (mut context, mut rgba) = (ScaleContext::new(), vec![0; (SIZE[0] * SIZE[1] * 4) as usize]);
    let mut scaler = context.builder(face).size(EM).build();
    for glyph in &glyphs {
        let mask = Render::new(&[Source::Outline])
            .embolden(1.0)
            .render(&mut scaler, *glyph)
            .expect("the typeface has these letters");
        for (index, coverage) in (0..).zip(mask.data) {
            let width = mask.placement.width as i32;
            let at = ((BASELINE - mask.placement.top + index / width) * SIZE[0]
                + pen
                + mask.placement.left
                + index % width) as usize
                * 4;
            rgba[at..at + 4].iter_mut().for_each(|channel| *channel = coverage.max(*channel));
        }
        pen += advance(glyph);
    }
    Texture { width: SIZE[0] as u32, height: SIZE[1] as u32, rgba }
}
