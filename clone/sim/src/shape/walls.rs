//! Ramps, walls and the curve to the ceiling: one profile swept along the plan, from the middle of
//! the goal round to the halfway line.

use glam::{Vec2, Vec3};

use super::facts::*;
use super::{Facet, Facets, Part, goal, quarter_round};

const WALL_TOP_UU: f32 = CEILING_UU - CEILING_FILLET_UU;
/// The post's straight part ends here, and its facets must weld to the wall's.
const POST_TOP_UU: f32 = GOAL_HEIGHT_UU - GOAL_FILLET_UU;
/// How far a piece's last facet runs on behind the solver's plane. It only hides the edge.
const RUN_ON_UU: f32 = 100.0;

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

    fn wall(self) -> Vec<Vec3> {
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

    /// The ramp with one more facet, which carries its first on under the floor.
    fn sunken_ramp(self) -> Vec<Vec3> {
        let ramp = self.ramp();
        let under = ramp[0] + (ramp[0] - ramp[1]).normalize() * self.floor_radius / 2.0;
        [under].into_iter().chain(ramp).collect()
    }

    /// From the wall up to the ceiling.
    fn crown(self) -> Vec<Vec3> {
        let point = |arc: Vec2| {
            let inset = self.inward.normalize() * CEILING_FILLET_UU * (1.0 - arc.x);
            (self.wall + inset).extend(WALL_TOP_UU + CEILING_FILLET_UU * arc.y)
        };
        quarter_round().map(point).collect()
    }
}

fn on_back_wall([x, floor_radius]: [f32; 2]) -> Station {
    Station { wall: Vec2::new(x, BACK_WALL_UU), inward: Vec2::NEG_Y, floor_radius }
}

fn on_side_wall(y: f32) -> Station {
    Station { wall: Vec2::new(SIDE_WALL_UU, y), inward: Vec2::NEG_X, floor_radius: SIDE_FILLET_UU }
}

fn corner_stations() -> Vec<Station> {
    let plan = CORNER_STATIONS.map(|[x, y, _]| Vec2::new(x, y));
    let facing = |from: usize| -(plan[from + 1] - plan[from]).normalize().perp();
    let is_flat = |from: usize| (facing(from).x - facing(from).y).abs() < 1e-3;
    let last = plan.len() - 1;
    let station = |index: usize| {
        let floor_radius = CORNER_STATIONS[index][2];
        let inward = match index {
            0 => Vec2::NEG_Y,
            _ if index == last => (Vec2::from(CORNER_LAST_FOOT) - plan[last]) / floor_radius,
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

/// Corner, back wall, side ceiling and side ramp.
pub(super) fn overlapping_quarter() -> [Vec<Facet>; 4] {
    let mut pieces: [Facets; 4] = Default::default();
    let [corner, back, side_ceiling, side_ramp] = &mut pieces;
    let back_stations = BACK_WALL_STATIONS.map(on_back_wall);
    let lintel = over_goal(back);
    let crown = |station: &Station| run_on(station.crown(), false, true);
    back.sweep(lintel.iter().map(crown), Part::CeilingCurve);
    back.sweep(back_stations.map(Station::sunken_ramp), Part::Ramp);
    back.sweep(back_stations.map(Station::wall), Part::Wall);
    back.sweep(back_stations.iter().map(crown), Part::CeilingCurve);

    // The solver averages a ball's contacts with every triangle in reach, so seams and diagonals
    // change a bounce even on a flat wall.
    for (pair, splits) in corner_stations().windows(2).zip(CORNER_SPLITS) {
        let profile = |station: &Station| {
            [&station.sunken_ramp()[..], &station.wall()[1..], &crown(station)[1..]].concat()
        };
        corner.band_split(&profile(&pair[0]), &profile(&pair[1]), Part::Wall, splits);
    }
    for (pair, splits) in SIDE_STATIONS.map(on_side_wall).windows(2).zip(SIDE_SPLITS) {
        let [from, to] =
            [pair[0], pair[1]].map(|station| run_on(station.sunken_ramp(), false, true));
        side_ramp.band_split(&from, &to, Part::Ramp, splits);
    }
    let side = [SIDE_STATIONS[0], 0.0].map(on_side_wall);
    side_ceiling.sweep(side.map(|station| run_on(station.crown(), true, true)), Part::CeilingCurve);
    pieces.map(|piece| piece.0)
}

/// Lengthens a profile's first and last facets in their own planes.
fn run_on(mut profile: Vec<Vec3>, start: bool, end: bool) -> Vec<Vec3> {
    let last = profile.len() - 1;
    for (wanted, tip, next) in [(start, 0, 1), (end, last, last - 1)] {
        if wanted {
            let along = (profile[tip] - profile[next]).normalize();
            profile[tip] += along * RUN_ON_UU;
        }
    }
    profile
}

/// The pieces cut where they cross, with the floor, ceiling and side wall between them.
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
