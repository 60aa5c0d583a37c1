//! The standard arena, generated from its dimensions: as one closed surface to draw, and in pieces to collide with.

mod court;
pub mod facts;
mod goal;
mod pieces;
mod walls;

use glam::{Vec2, Vec3};

pub use court::Court;
use facts::{FILLET_FACETS, FILLET_HANDLE};
#[doc(hidden)]
pub(crate) use pieces::collision_pieces;

/// What a facet belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Part {
    Floor,
    Ramp,
    Wall,
    CeilingCurve,
    Ceiling,
    /// The chamfer on posts and crossbar.
    GoalFrame,
    GoalFloor,
    GoalNet,
}

/// A triangle of the arena.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    pub corners: [Vec3; 3],
    pub part: Part,
}

impl Facet {
    /// The unit normal, which faces the players.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).normalize_or_zero()
    }
}

/// The whole inside of the arena, closed and with nothing overlapping.
pub fn surface() -> Vec<Facet> {
    let quarter = [walls::closed_quarter(), goal::quarter()].concat();
    mirrored(&quarter).concat()
}

fn mirrored(quarter: &[Facet]) -> [Vec<Facet>; 4] {
    [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| {
        let mirror = |facet: &Facet| {
            let [a, b, c] = facet.corners.map(|corner| corner * Vec3::new(x, y, 1.0));
            Facet { corners: if x == y { [a, b, c] } else { [a, c, b] }, part: facet.part }
        };
        quarter.iter().map(mirror).collect()
    })
}

/// A quarter-round of radius 1, from (1, 0) to (0, 1) about the origin.
fn quarter_round() -> impl DoubleEndedIterator<Item = Vec2> + Clone {
    let rise = |t: f32| 3.0 * (1.0 - t) * t * ((1.0 - t) * FILLET_HANDLE + t) + t * t * t;
    (0..=FILLET_FACETS).map(move |step| {
        let t = step as f32 / FILLET_FACETS as f32;
        Vec2::new(rise(1.0 - t), rise(t))
    })
}

/// Facets under construction.
#[derive(Default)]
struct Facets(Vec<Facet>);

impl Facets {
    fn triangle(&mut self, corners: [Vec3; 3], part: Part) {
        let [a, b, c] = corners;
        // Rounds that close on a point leave slivers with no area.
        if (b - a).cross(c - a).length() > 0.01 {
            self.0.push(Facet { corners, part });
        }
    }

    /// Joins two rows of points. The facets face along (`from` to `to`) x (the rows' direction).
    fn band(&mut self, from: &[Vec3], to: &[Vec3], part: Part) {
        for (from, to) in from.windows(2).zip(to.windows(2)) {
            self.triangle([from[0], to[1], from[1]], part);
            self.triangle([from[0], to[0], to[1]], part);
        }
    }

    /// Joins each row to the next.
    fn sweep(&mut self, rows: impl IntoIterator<Item = Vec<Vec3>>, part: Part) {
        let rows: Vec<_> = rows.into_iter().collect();
        for pair in rows.windows(2) {
            self.band(&pair[0], &pair[1], part);
        }
    }

    fn fan(&mut self, hub: Vec3, rim: &[Vec3], part: Part) {
        for pair in rim.windows(2) {
            self.triangle([hub, pair[0], pair[1]], part);
        }
    }
}
