//! Edges and lines, as the samples that they cover.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;
use soccar_content::movie::{Cap, Edge, Join};

use crate::Rect;

/// The points of an edge after its first, close enough to pass for a curve.
pub(super) fn flattened([from, control, to]: Edge) -> impl Iterator<Item = Vec2> {
    let steps = if control == to {
        1
    } else {
        ((from - 2.0 * control + to).length() * 2.5).sqrt().clamp(1.0, 64.0) as u8
    };
    (1..steps)
        .map(move |step| f32::from(step) / f32::from(steps))
        .map(move |t| from.lerp(control, t).lerp(control.lerp(to, t), t))
        .chain([to])
}

/// Calls `run` with each row, and the columns in it whose middles are inside.
pub(super) fn scan(
    sides: &[[Vec2; 2]],
    within: Rect,
    is_even_odd: bool,
    mut run: impl FnMut(i32, Range<i32>),
) {
    let step = |place: f32, axis: usize| {
        (place - 0.5).ceil().max(within.min[axis]).min(within.max[axis]) as i32
    };
    let mut crossings = Vec::new();
    for [from, to] in sides {
        for row in step(from.y.min(to.y), 1)..step(from.y.max(to.y), 1) {
            let x = from.x + (to.x - from.x) * (row as f32 + 0.5 - from.y) / (to.y - from.y);
            crossings.push((row, step(x, 0), if to.y > from.y { 1 } else { -1 }));
        }
    }
    crossings.sort_unstable();
    for row in crossings.chunk_by(|a, b| a.0 == b.0) {
        let mut winding = 0_i32;
        for pair in row.windows(2) {
            winding += pair[0].2;
            if (if is_even_odd { winding & 1 } else { winding }) != 0 {
                run(pair[0].0, pair[0].1..pair[1].1);
            }
        }
    }
}

/// Adds a line as convex pieces that all wind one way, so that what is not zero is their union.
pub(super) fn stroke(
    points: &[Vec2],
    radius: f32,
    cap: Cap,
    join: Join,
    sides: &mut Vec<[Vec2; 2]>,
) {
    let mut add = |corners: &[Vec2]| {
        let ring = || corners.iter().zip(corners.iter().cycle().skip(1));
        let is_backwards =
            ring().map(|(a, b)| (a - corners[0]).perp_dot(b - corners[0])).sum::<f32>() < 0.0;
        sides.extend(ring().map(|(a, b)| if is_backwards { [*b, *a] } else { [*a, *b] }));
    };
    let count = (radius.sqrt() * 7.0).clamp(6.0, 64.0) as u8;
    let disc = |centre: Vec2| {
        (0..count)
            .map(|step| {
                centre + Vec2::from_angle(f32::from(step) * TAU / f32::from(count)) * radius
            })
            .collect::<Vec<_>>()
    };
    let along = |index: usize| (points[index + 1] - points[index]).normalize_or(Vec2::X) * radius;
    let Some(last) = points.len().checked_sub(2) else { return };
    let is_closed = last > 0 && points[0] == points[last + 1];
    for index in 0..=last {
        let (from, to, ahead) = (points[index], points[index + 1], along(index));
        add(&[from + ahead.perp(), to + ahead.perp(), to - ahead.perp(), from - ahead.perp()]);
        if index == last && !is_closed {
            break;
        }
        let next = along((index + 1) % (last + 1));
        let [a, b] = [ahead, next].map(|each| each.perp() * -ahead.perp_dot(next).signum());
        let tip = (a + b) / (1.0 + a.dot(b) / (radius * radius)).max(1e-6);
        match join {
            Join::Round if tip.length() > radius + 0.05 || a.dot(b) < 0.0 => add(&disc(to)),
            Join::Mitre(limit) if tip.length() <= limit * radius => {
                add(&[to, to + a, to + tip, to + b])
            }
            _ => add(&[to, to + a, to + b]),
        }
    }
    for (end, out) in
        [(points[0], -along(0)), (points[last + 1], along(last))].into_iter().filter(|_| !is_closed)
    {
        match cap {
            Cap::Round => add(&disc(end)),
            Cap::Square => add(&[
                end + out.perp(),
                end + out.perp() + out,
                end - out.perp() + out,
                end - out.perp(),
            ]),
            Cap::Flat => {}
        }
    }
}
