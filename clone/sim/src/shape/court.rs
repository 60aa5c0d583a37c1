//! The three courts that a replay can be played on, as smooth hollows. It is close enough to tell what a body is
//! touching and to draw a plan; the standard arena's facets are what bodies collide with.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::facts::*;
use crate::Pad;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Court {
    #[default]
    Standard,
    Hoops,
    Dropshot,
}

const CORNER_STEPS: u8 = 6;

/// The round between two walls, each of which is its outward heading in degrees and its distance from the middle.
fn corner(walls: [[f32; 2]; 2], radius: f32) -> impl Iterator<Item = Vec2> {
    let [from, to] = walls.map(|[heading, _]| Vec2::from_angle(heading.to_radians()));
    let inset = Vec2::new(walls[0][1], walls[1][1]) - radius;
    let centre = glam::Mat2::from_cols(from, to).transpose().inverse() * inset;
    (0..=CORNER_STEPS).map(move |step| {
        centre + from.lerp(to, f32::from(step) / f32::from(CORNER_STEPS)).normalize() * radius
    })
}

impl Court {
    /// The walls' plan where x and y are positive, from the middle of the end to the halfway line.
    pub fn quarter(self) -> &'static [Vec2] {
        static QUARTERS: LazyLock<[Vec<Vec2>; 3]> = LazyLock::new(|| {
            let standard = CORNER_STATIONS
                .map(|[x, y, _]| Vec2::new(x.min(SIDE_WALL_UU), y.min(BACK_WALL_UU)));
            let [side, back, _] = HOOPS_SIZE_UU;
            let [diagonal, radius] = HOOPS_CORNER_UU;
            let diagonal = [45.0, diagonal * std::f32::consts::FRAC_1_SQRT_2];
            let hoops = corner([[90.0, back], diagonal], radius)
                .chain(corner([diagonal, [0.0, side]], radius));
            let wall = |heading| [heading, DROPSHOT_SIZE_UU[1]];
            let tip = corner([wall(30.0), wall(-30.0)], DROPSHOT_CORNER_UU)
                .take(usize::from(CORNER_STEPS / 2));
            let dropshot = corner([wall(90.0), wall(30.0)], DROPSHOT_CORNER_UU).chain(tip);
            let closed = |court: Court, middle: Vec<Vec2>| {
                [vec![Vec2::Y * court.size().y], middle, vec![Vec2::X * court.size().x]].concat()
            };
            [
                closed(Court::Standard, standard.into()),
                closed(Court::Hoops, hoops.collect()),
                closed(Court::Dropshot, dropshot.collect()),
            ]
        });
        &QUARTERS[self as usize]
    }

    /// The whole plan, clockwise from above, ending where it starts.
    pub fn outline(self) -> Vec<Vec2> {
        let quarter = self.quarter().iter();
        let half: Vec<_> = quarter
            .clone()
            .copied()
            .chain(quarter.rev().skip(1).map(|at| at.with_y(-at.y)))
            .collect();
        half.iter().copied().chain(half.iter().skip(1).map(|at| -*at)).collect()
    }

    /// The furthest x and y of its walls, and the height of its ceiling.
    pub fn size(self) -> Vec3 {
        [[SIDE_WALL_UU, BACK_WALL_UU, CEILING_UU], HOOPS_SIZE_UU, DROPSHOT_SIZE_UU][self as usize]
            .into()
    }

    /// The radii between its walls and the floor, and the ceiling.
    pub fn fillets_uu(self) -> [f32; 2] {
        if self == Self::Hoops { [HOOPS_FILLET_UU; 2] } else { [SIDE_FILLET_UU, CEILING_FILLET_UU] }
    }

    /// How far inside the nearest wall a place is, and the way in from that wall.
    pub fn nearest_wall(self, place: Vec2) -> (f32, Vec2) {
        let walls = self.quarter().windows(2).map(|ends| {
            let inward = (ends[0] - ends[1]).perp().normalize();
            (inward.dot(place.abs() - ends[0]), inward * place.signum())
        });
        walls.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// How far a point is from the nearest surface, and that one's normal. Of a goal, only the floor counts.
    pub fn nearest_surface(self, point: Vec3) -> (f32, Vec3) {
        let is_at_goal = point.x.abs() < GOAL_HALF_WIDTH_UU && point.z < GOAL_HEIGHT_UU;
        if self == Self::Standard && is_at_goal {
            return (point.z, Vec3::Z);
        }
        let (from_wall, inward) = self.nearest_wall(point.truncate());
        let [floor, ceiling] = self.fillets_uu();
        let (from_flat, away, radius) = match self.size().z - point.z {
            below if below < point.z => (below, Vec3::NEG_Z, ceiling),
            _ if self == Self::Standard && inward.y.abs() > 0.99 => {
                (point.z, Vec3::Z, CORNER_STATIONS[0][2])
            }
            _ => (point.z, Vec3::Z, floor),
        };
        let depth = (radius - Vec2::new(from_wall, from_flat)).max(Vec2::ZERO);
        match depth.try_normalize() {
            Some(lean) => (radius - depth.length(), inward.extend(0.0) * lean.x + away * lean.y),
            None if from_wall < from_flat => (from_wall, inward.extend(0.0)),
            None => (from_flat, away),
        }
    }

    /// The middles of Dropshot's tiles.
    pub fn tiles(self) -> impl Iterator<Item = Vec2> {
        let [width, first_y] = DROPSHOT_TILES_UU;
        let row = move |row: u8| {
            (0..13 - row).map(move |column| {
                let x = f32::from(column) - f32::from(12 - row) / 2.0;
                Vec2::new(x * width, first_y + f32::from(row) * width * 0.75_f32.sqrt())
            })
        };
        (0..7).filter(move |_| self == Self::Dropshot).flat_map(row).flat_map(|at| [at, -at])
    }

    /// Its boost pads, in the order in which a world numbers them.
    pub fn pads(self) -> Vec<Pad> {
        use soccar_physics::{GameMode, consts::boost_pads::get_locations};
        let mode = match self {
            Self::Standard => GameMode::Soccar,
            Self::Hoops => GameMode::Hoops,
            Self::Dropshot => return Vec::new(),
        };
        let of_size =
            |large| get_locations(mode, large).iter().map(move |at| Pad::new((*at).into(), large));
        let mut pads: Vec<_> = of_size(true).chain(of_size(false)).collect();
        let order = |pad: &Pad| (pad.position.y as i32, pad.position.x as i32);
        pads.sort_by_key(order);
        pads
    }
}
