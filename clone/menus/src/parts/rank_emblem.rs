//! Our own emblems of rank: a shape and a colour for each rank, and a chevron for each tier of it.

use glam::{Affine2, Vec2};
use soccar_psynet::tiers::{Rank, TOP_TIER};
use soccar_ui::widgets::skin::line;
use soccar_ui::{Fill, Outline};
use soccar_view::style::star;

use crate::prelude::*;

/// From unranked up: its points, how far in it comes between them, and its colours at the top and the foot.
const RANKS: [(u8, f32, [u32; 2]); 9] = [
    (12, 0.966, [0x5c6c7c, 0x2a343e]),
    (12, 0.966, [0xe0a060, 0x7a4418]),
    (4, 0.707, [0xf0f4f8, 0x78848f]),
    (5, 0.809, [0xffe070, 0xb07808]),
    (6, 0.866, [0xb0f8f4, 0x2898a8]),
    (4, 0.56, [0x78b8ff, 0x1840c8]),
    (6, 0.68, [0xd8a0ff, 0x6420b8]),
    (8, 0.68, [0xff8070, 0xa80c28]),
    (12, 0.7, [0xffffff, 0xc0a0f0]),
];

/// About its middle.
pub fn rank_emblem(tier: u8, radius: f32) -> Node {
    let (points, inner, colours) = RANKS[usize::from(Rank { tier, division: 0 }.level())];
    let plate = |size: f32, colours: [u32; 2]| {
        let fill = Fill::Linear {
            from: Vec2::Y * -size,
            to: Vec2::Y * size,
            colours: colours.map(|rgb| rgba(rgb, 1.0)),
        };
        Node::shape("", star(points, [size, size * inner]), fill)
    };
    let mut parts = vec![plate(50.0, colours), plate(40.0, [0x0c1c30, 0x040a14])];
    let ink = rgba(colours[0], 1.0);
    match tier {
        0 => parts.push(line(&[[-12.0, 0.0], [12.0, 0.0]], 6.0, ink)),
        TOP_TIER.. => parts.push(Node::shape("", star(5, [22.0, 9.0]), Fill::Solid(ink))),
        _ => {
            let count = (tier - 1) % 3 + 1;
            let chevron = Outline::polygon([
                (0.0, -7.0),
                (13.0, 1.0),
                (13.0, 7.0),
                (0.0, -1.0),
                (-13.0, 7.0),
                (-13.0, 1.0),
            ]);
            let placed = |index: u8| {
                Node::shape("", chevron.clone(), Fill::Solid(ink))
                    .moved(0.0, 9.5 * f32::from(index) - 4.75 * f32::from(count - 1) - 1.0)
            };
            parts.extend((0..count).map(placed));
        }
    }
    Node::group("emblem", parts).transformed(Affine2::from_scale(Vec2::splat(radius / 50.0)))
}
