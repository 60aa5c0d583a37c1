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
#[rustfmt::skip]
const G: &[Stroke] = &[&[[4, 1, 0], [4, 0, 1], [0, 0, 1], [0, 4, 1], [4, 4, 1], [4, 2, 0], [2, 2, 0]]];
const PLUS: &[Stroke] = &[&[[0, 2, 0], [4, 2, 0]], &[[2, 0, 0], [2, 4, 0]]];
const EXCLAMATION: &[Stroke] = &[&[[2, 0, 0], [2, 3, 0]], &[[0, 4, 0], [4, 4, 0]]];

/// A character's strokes, and its width as a share of a digit's.
fn glyph(letter: char) -> (&'static [Stroke], f32) {
    match letter {
        '1' => (DIGITS[1], 0.25),
        '0'..='9' => (DIGITS[usize::from(letter as u8 - b'0')], 1.0),
        'G' => (G, 1.0),
        '+' => (PLUS, 0.6),
        'O' => (DIGITS[0], 1.0),
        '!' => (EXCLAMATION, 0.12),
        _ => (COLON, 0.12),
    }
}

/// Tall figures stand further apart.
fn gap(size: Vec2) -> f32 {
    size.y * 0.08 + if size.y > size.x && size.y > 36.0 { 7.5 } else { 3.0 }
}

pub(super) fn width(text: &str, size: Vec2) -> f32 {
    text.chars().map(|letter| glyph(letter).1 * size.x + gap(size)).sum::<f32>() - gap(size)
}

/// Digits, colons, `+` and `GO!` of `size`, centred on the origin, in lines of `weight`.
pub(super) fn outlines(text: &str, size: Vec2, weight: f32) -> Vec<Outline> {
    let mut pen = Vec2::new(width(text, size), size.y) / -2.0;
    let mut outlines = Vec::new();
    for (strokes, share) in text.chars().map(glyph) {
        let width = share * size.x;
        let place =
            |[x, y, _]: [u8; 3]| pen + Vec2::new(f32::from(x) * width, f32::from(y) * size.y) / 4.0;
        outlines.extend(
            strokes
                .iter()
                .map(|stroke| Outline::stroke(&path(stroke, place, size.y * 0.22), weight)),
        );
        pen.x += width + gap(size);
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
