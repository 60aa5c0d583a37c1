//! The pictures of a player's banners and avatar borders.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use soccar_content::{Pack, Texture};

use crate::catalogue::Slot;
use crate::textures::bytes;
use soccar_content::random;

/// A colour for each point, in texels from the top left.
type Design = fn(Vec2) -> Vec4;

const BANNER: [u32; 2] = [240, 48];
/// A border is stretched by its middle third.
const BORDER: [u32; 2] = [48, 48];

fn rgb(hex: u32) -> Vec4 {
    (Vec3::from_slice(&hex.to_be_bytes().map(f32::from)[1..]) / 255.0).extend(1.0)
}

fn either(is_second: bool, colours: [u32; 2]) -> Vec4 {
    rgb(colours[usize::from(is_second)])
}

fn is_odd(place: f32) -> bool {
    place.rem_euclid(2.0) >= 1.0
}

/// In the catalogue's order. Each is quiet at the left, where the name goes.
const BANNERS: [Design; 6] = [
    |at| either(is_odd((at.x + at.y) / 6.0) && at.x + at.y > 156.0, [0x1c2026, 0x323944]),
    |at| {
        let is_line =
            (at.distance(Vec2::new(205.0, 24.0)) - 17.0).abs().min((at.x - 205.0).abs()) < 1.0;
        if is_line {
            rgb(0xd8ecd0)
        } else {
            either(is_odd((at.x + at.y / 2.0) / 24.0), [0x1c5424, 0x276a2e])
        }
    },
    |at| {
        let cell = Vec2::new(at.x + at.y / 3.0, at.y) / 8.0;
        let is_light = is_odd(cell.x) != is_odd(cell.y) && cell.x > 18.0;
        rgb(0x14161c)
            .lerp(rgb(0xf0f0f0), f32::from(is_light) * ((cell.x.floor() - 17.0) / 12.0).min(1.0))
    },
    |at| {
        let is_sun =
            at.distance(Vec2::new(198.0, 36.0)) < 26.0 && (at.y < 22.0 || !is_odd(at.y / 3.0));
        if is_sun {
            rgb(0xffe070).lerp(rgb(0xff5a60), at.y.floor() / 48.0)
        } else {
            rgb(0x241050).lerp(rgb(0x8c2058), at.y.floor() / 48.0)
        }
    },
    |at| {
        let (lane, run) = (
            ((at.y + (at.x - 170.0).clamp(0.0, 16.0)) / 8.0).floor(),
            at.y + (at.x - 170.0).clamp(0.0, 16.0),
        );
        either(
            run.rem_euclid(8.0) < 1.5 && at.x > 120.0 + 70.0 * random(lane as u32, 3),
            [0x05262c, 0x2ee6c8],
        )
    },
    |at| {
        let (cell, from_planet) = ((at / 8.0).floor(), at - Vec2::new(206.0, 26.0));
        let draw = |which: u32| random(cell.x as u32 * 8 + cell.y as u32, which);
        let is_star = draw(0) < cell.x / 60.0
            && at.distance((cell + Vec2::new(draw(1), draw(2))) * 8.0) < 0.8;
        match from_planet.length() < 15.0 {
            true => either(from_planet.distance(Vec2::splat(-5.0)) < 15.0, [0x28308c, 0x7a8cff]),
            false => either(is_star, [0x0a0c28, 0xffffff]),
        }
    },
];

/// How far inside the border's outer edge a point is, and how far from the middle of its side.
fn rim(at: Vec2) -> [f32; 2] {
    let folded = (at - 24.0).abs();
    [(24.0 - folded.max_element()).min((45.0 - folded.element_sum()) * 0.707), folded.min_element()]
}

const BORDERS: [Design; 4] = [
    |at| {
        either(rim(at)[0] < 2.0, [0x56626e, 0xc4d0dc]) * f32::from((0.0..4.0).contains(&rim(at)[0]))
    },
    |at| {
        rgb(0xffffff)
            * f32::from((0.0..if rim(at)[1] > 11.0 { 4.0 } else { 1.0 }).contains(&rim(at)[0]))
    },
    |at| {
        either(at.x + at.y > 48.0, [0x20f0ff, 0xff40d0])
            * f32::from((0.0..5.0).contains(&rim(at)[0]) && !(2.0..3.0).contains(&rim(at)[0]))
    },
    |at| {
        let [depth, along] = rim(at);
        either(is_odd(depth / 1.5), [0xffe08a, 0xb87818])
            * f32::from((0.0..4.5 + (along - 13.0).clamp(0.0, 3.0)).contains(&depth))
    },
];

pub(crate) fn add(pack: &mut Pack) {
    for (slot, designs, [width, height]) in
        [(Slot::Banner, &BANNERS[..], BANNER), (Slot::Border, &BORDERS[..], BORDER)]
    {
        for (item, design) in slot.items().iter().zip(designs) {
            let texel = |index: u32| {
                let corner = Vec2::new((index % width) as f32, (index / width) as f32);
                let samples = [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)];
                let mean =
                    samples.map(|at| design(corner + Vec2::from(at))).iter().sum::<Vec4>() / 4.0;
                bytes((mean / mean.w.max(1e-3)).with_w(mean.w))
            };
            let rgba = (0..width * height).flat_map(texel).collect();
            pack.textures.insert(slot.content_id(item), Arc::new(Texture { width, height, rgba }));
        }
    }
}
