//! The edges of filled shapes.

use std::f32::consts::TAU;

use glam::Vec2;

/// Fine enough that a circle as tall as a 1080p screen is within half a pixel.
const ARC_STEP_RAD: f32 = TAU / 72.0;

/// Closed contours. The first is the outside; a hole winds the other way.
#[derive(Clone, Debug)]
pub struct Outline(pub(crate) Vec<Vec<Vec2>>);

impl Outline {
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self(vec![points.into_iter().map(Into::into).collect()])
    }

    /// A rectangle whose corners have these radii, clockwise from the top left.
    pub fn rounded(min: Vec2, max: Vec2, radii: [f32; 4]) -> Self {
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        Self::polygon((0..4).flat_map(|index| {
            let (corner, radius) = (corners[index], radii[index]);
            let centre = corner + (min.midpoint(max) - corner).signum() * radius;
            let start = (index + 2) as f32 * TAU / 4.0;
            arc(radius, start, start + TAU / 4.0).map(move |point| centre + point)
        }))
    }

    /// About the origin.
    pub fn circle(radius: f32) -> Self {
        Self::polygon(arc(radius, 0.0, TAU).skip(1))
    }

    /// A line of even width along `path`, with flat ends. Its corners should be rounded.
    pub fn stroke(path: &[Vec2], width: f32) -> Self {
        let closed = path.len() > 2 && path.first() == path.last();
        let path = &path[..path.len() - usize::from(closed)];
        let neighbour = |index: usize, step: isize| match index
            .checked_add_signed(step)
            .filter(|next| *next < path.len())
        {
            Some(next) => path[next],
            None if closed => path[(index + path.len()).wrapping_add_signed(step) % path.len()],
            None => path[index],
        };
        let side = |sign: f32| {
            (0..path.len()).map(move |index| {
                let [before, after] =
                    [path[index] - neighbour(index, -1), neighbour(index, 1) - path[index]]
                        .map(Vec2::normalize_or_zero);
                let mitre = (before + after).perp() / (1.0 + before.dot(after)).max(0.25);
                path[index] + mitre * width / 2.0 * sign
            })
        };
        let mut sides: [Vec<_>; 2] = [side(1.0).collect(), side(-1.0).rev().collect()];
        if !closed {
            return Self(vec![sides.concat()]);
        }
        let reach =
            |contour: &Vec<Vec2>| contour.iter().map(|point| point.x).fold(f32::MIN, f32::max);
        sides.sort_by(|a, b| reach(b).total_cmp(&reach(a)));
        Self(sides.into())
    }

    /// With every point moved, as by a perspective that a matrix cannot give.
    pub fn warped(mut self, warp: impl Fn(Vec2) -> Vec2) -> Self {
        self.0.iter_mut().flatten().for_each(|point| *point = warp(*point));
        self
    }

    /// Part of a ring about the origin. Angles run clockwise from the right.
    pub fn sector(inner: f32, outer: f32, from_deg: f32, to_deg: f32) -> Self {
        let (from, to) = (from_deg.to_radians(), to_deg.to_radians());
        Self::polygon(arc(outer, from, to).chain(arc(inner, to, from)))
    }
}

fn arc(radius: f32, from: f32, to: f32) -> impl Iterator<Item = Vec2> {
    let steps = ((to - from).abs() / ARC_STEP_RAD).ceil().max(1.0);
    (0..=steps as u32)
        .map(move |step| Vec2::from_angle(from + (to - from) * step as f32 / steps) * radius)
}
