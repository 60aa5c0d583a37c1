//! The HUD's wide, thin figures: our own, drawn as strokes so that they can be tilted and made to glow.

use glam::Vec2;
use soccar_ui::Outline;

/// Points on a grid from 0 to 4 each way. A third number above zero rounds the corner.
type Stroke = &'static [[u8; 3]];

#[rustfmt::skip]
const DIGITS: [&[Stroke]; 10] = [
    &[&[[2, 0, 0], [4, 0, 1], [4, 4, 1], [0, 4, 1], [0, 0, 1], [2, 0, 0]]],
    &[&[[0, 0, 0], [4, 0, 0], [4, 4, 0]]],
    &[&[[0, 0, 0], [4, 0, 1], [4, 2, 1], [0, 2, 1], [0, 4, 0], [4, 4, 0]]],
    &[&[[0, 0, 0], [4, 0, 1], [4, 2, 1], [1, 2, 0]], &[[0, 4, 0], [4, 4, 1], [4, 2, 1], [2, 2, 0]]],
    &[&[[0, 0, 0], [0, 2, 1], [4, 2, 0]], &[[4, 0, 0], [4, 4, 0]]],
    &[&[[4, 0, 0], [0, 0, 0], [0, 2, 0], [4, 2, 1], [4, 4, 1], [0, 4, 0]]],
    &[&[[4, 0, 0], [0, 0, 1], [0, 4, 1], [4, 4, 1], [4, 2, 1], [0, 2, 0]]],
    &[&[[0, 0, 0], [4, 0, 0], [4, 1, 0], [1, 4, 0]]],
    &[&[[2, 0, 0], [4, 0, 1], [4, 2, 1], [0, 2, 1], [0, 0, 1], [2, 0, 0]], &[[2, 2, 0], [4, 2, 1], [4, 4, 1], [0, 4, 1], [0, 2, 1], [2, 2, 0]]],
    &[&[[0, 4, 0], [4, 4, 1], [4, 0, 1], [0, 0, 1], [0, 2, 1], [4, 2, 0]]],
];
const COLON: &[Stroke] = &[&[[0, 1, 0], [4, 1, 0]], &[[0, 3, 0], [4, 3, 0]]];

/// Digits and colons of `size`, centred on the origin, in lines of `weight`.
pub(super) fn outlines(text: &str, size: Vec2, weight: f32) -> Vec<Outline> {
    let gap = size.y * 0.08 + 3.0;
    let glyph = |letter: char| match letter.to_digit(10) {
        Some(1) => (DIGITS[1], size.x * 0.25),
        Some(digit) => (DIGITS[digit as usize], size.x),
        None => (COLON, size.x * 0.12),
    };
    let mut pen =
        Vec2::new(gap - text.chars().map(|letter| glyph(letter).1 + gap).sum::<f32>(), -size.y)
            / 2.0;
    let mut outlines = Vec::new();
    for (strokes, width) in text.chars().map(glyph) {
        let place =
            |[x, y, _]: [u8; 3]| pen + Vec2::new(f32::from(x) * width, f32::from(y) * size.y) / 4.0;
        outlines.extend(
            strokes
                .iter()
                .map(|stroke| Outline::stroke(&path(stroke, place, size.y * 0.22), weight)),
        );
        pen.x += width + gap;
    }
    outlines
}

fn path(stroke: Stroke, place: impl Fn([u8; 3]) -> Vec2, radius: f32) -> Vec<Vec2> {
    let corner = |index: usize| {
        let at = place(stroke[index]);
        if stroke[index][2] == 0 {
            return vec![at];
        }
        let [from, to] =
            [index - 1, index + 1].map(|other| at.move_towards(place(stroke[other]), radius));
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| from.lerp(at, t).lerp(at.lerp(to, t), t)).to_vec()
    };
    (0..stroke.len()).flat_map(corner).collect()
}
