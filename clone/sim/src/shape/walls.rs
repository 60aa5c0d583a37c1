//! Ramps, walls and the curve to the ceiling: one profile swept along the plan, from the middle of
//! the goal round to the halfway line.

use glam::{Vec2, Vec3};

use super::facts::*;
use super::{Facet, Facets, Part, goal, quarter_round};

pub(super) const WALL_TOP_UU: f32 = CEILING_UU - CEILING_FILLET_UU;
/// The post's straight part ends here, and its facets must weld to the wall's.
const POST_TOP_UU: f32 = GOAL_HEIGHT_UU - GOAL_FILLET_UU;

/// A place on the plan where the profile stands.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub wall: Vec2,
    /// Towards the pitch; a radius times this is the step from the wall to the end of its fillet.
    pub inward: Vec2,
    pub floor_radius: f32,
}

impl Station {
    /// From the floor up to the wall.
    pub fn ramp(self) -> Vec<Vec3> {
        let radius = self.floor_radius;
        let point = |arc: Vec2| {
            (self.wall + self.inward * radius * (1.0 - arc.y)).extend(radius * (1.0 - arc.x))
        };
        quarter_round().map(point).collect()
    }

    pub fn wall(self) -> Vec<Vec3> {
        let mut seams = WALL_SEAMS;
        if self.wall.x == GOAL_HALF_WIDTH_UU + GOAL_CHAMFER_UU {
            seams[0] = POST_TOP_UU;
        }
        [self.floor_radius]
            .into_iter()
            .chain(seams)
            .chain([WALL_TOP_UU])
            .map(|z| self.wall.extend(z))
            .collect()
    }

    /// From the wall up to the ceiling.
    pub fn crown(self) -> Vec<Vec3> {
        let point = |arc: Vec2| {
            let inset = self.inward * CEILING_FILLET_UU * (1.0 - arc.x);
            (self.wall + inset).extend(WALL_TOP_UU + CEILING_FILLET_UU * arc.y)
        };
        quarter_round().map(point).collect()
    }
}

pub(super) fn on_back_wall([x, floor_radius]: [f32; 2]) -> Station {
    Station { wall: Vec2::new(x, BACK_WALL_UU), inward: Vec2::NEG_Y, floor_radius }
}

pub(super) fn on_side_wall(y: f32) -> Station {
    Station { wall: Vec2::new(SIDE_WALL_UU, y), inward: Vec2::NEG_X, floor_radius: SIDE_FILLET_UU }
}

pub(super) fn corner_stations() -> Vec<Station> {
    let plan = CORNER_STATIONS.map(|[x, y, _]| Vec2::new(x, y));
    let facing = |from: usize| -(plan[from + 1] - plan[from]).normalize().perp();
    let is_flat = |from: usize| (facing(from).x - facing(from).y).abs() < 1e-3;
    let last = plan.len() - 1;
    let station = |index: usize| {
        let floor_radius = CORNER_STATIONS[index][2];
        let inward = match index {
            0 => Vec2::NEG_Y,
            _ if index == last => CORNER_END_LEANS[1].into(),
            _ if is_flat(index) => facing(index),
            _ if is_flat(index - 1) => facing(index - 1),
            _ => (facing(index - 1) + facing(index)).normalize(),
        };
        Station { wall: plan[index], inward, floor_radius }
    };
    let mut stations: Vec<_> = (0..=last).map(station).collect();
    if let Some(flat) = (0..last).find(|index| is_flat(*index)) {
        let across =
            |panel: usize| plan[flat].lerp(plan[flat + 1], panel as f32 / CORNER_PANELS as f32);
        let seams: Vec<_> = (1..CORNER_PANELS)
            .map(|panel| Station { wall: across(panel), ..stations[flat] })
            .collect();
        stations.splice(flat + 1..flat + 1, seams);
    }
    stations
}

/// The part of the back wall that stands on the goal's mouth.
fn over_goal(facets: &mut Facets) -> Vec<Station> {
    let lintel = goal::lintel();
    let above = |point: &Vec3| {
        [point.z]
            .into_iter()
            .chain(WALL_SEAMS[1..].iter().copied())
            .chain([WALL_TOP_UU])
            .map(|z| point.with_z(z))
            .collect()
    };
    facets.sweep(lintel.iter().map(above), Part::Wall);
    lintel.iter().map(|point| on_back_wall([point.x, 0.0])).collect()
}

/// The walls, cut where the corner crosses its neighbours, with the floor and the ceiling.
pub(super) fn closed_quarter() -> Vec<Facet> {
    let mut corner = corner_stations();
    let last = corner.len() - 1;
    let crossing =
        |a: Vec2, b: Vec2, axis: usize, at: f32| a.lerp(b, (at - a[axis]) / (b[axis] - a[axis]));
    let back_end = crossing(corner[0].wall, corner[1].wall, 1, BACK_WALL_UU);
    let side_end = crossing(corner[last - 1].wall, corner[last].wall, 0, SIDE_WALL_UU);
    corner[0] = on_back_wall([back_end.x, corner[0].floor_radius]);
    corner[last] = on_side_wall(side_end.y);

    let back =
        BACK_WALL_STATIONS.iter().filter(|[x, _]| *x < back_end.x).copied().map(on_back_wall);
    let stations: Vec<_> = back.chain(corner).chain([on_side_wall(0.0)]).collect();
    let mut facets = Facets::default();
    let lintel = over_goal(&mut facets);
    let crowns: Vec<_> = lintel.iter().chain(&stations).map(|station| station.crown()).collect();
    facets.sweep(stations.iter().map(|station| station.ramp()), Part::Ramp);
    facets.sweep(stations.iter().map(|station| station.wall()), Part::Wall);
    facets.sweep(crowns.iter().cloned(), Part::CeilingCurve);

    let ceiling_rim: Vec<_> = crowns.iter().map(|crown| crown[FILLET_FACETS]).collect();
    facets.fan(Vec3::Z * CEILING_UU, &ceiling_rim, Part::Ceiling);
    let feet = goal::post_stations().into_iter().chain(stations).map(|station| station.ramp()[0]);
    let goal_line = Vec3::Y * (BACK_WALL_UU + GOAL_CHAMFER_UU);
    let floor_rim: Vec<_> = [goal_line].into_iter().chain(feet).rev().collect();
    facets.fan(Vec3::ZERO, &floor_rim, Part::Floor);
    facets.0
}
