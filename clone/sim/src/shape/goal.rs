//! The goal: its frame, the ramp that wraps round the post, and the net behind.

use glam::{Vec2, Vec3};

use super::facts::*;
use super::walls::Station;
use super::{Facet, Facets, Part, quarter_round};

/// The x at which the net's rounded edges begin.
pub(super) const FLAT_HALF_WIDTH_UU: f32 = GOAL_HALF_WIDTH_UU - GOAL_FILLET_UU;
pub(super) const MOUTH_Y_UU: f32 = BACK_WALL_UU + GOAL_CHAMFER_UU;

pub(super) fn quarter() -> Vec<Facet> {
    let mut facets = Facets::default();
    frame(&mut facets);
    net(&mut facets);
    facets.0
}

/// The mouth's outline from the middle of the crossbar to the top of the post, grown by `margin`.
pub(super) fn arch(margin: f32, y: f32) -> Vec<Vec3> {
    let centre = Vec2::new(FLAT_HALF_WIDTH_UU, GOAL_HEIGHT_UU - GOAL_FILLET_UU);
    let round = quarter_round().rev().map(|arc| centre + arc * (GOAL_FILLET_UU + margin));
    let points = [Vec2::new(0.0, GOAL_HEIGHT_UU + margin)].into_iter().chain(round);
    points.map(|point| Vec3::new(point.x, y, point.y)).collect()
}

/// Where the back wall meets the frame, over the goal.
pub(super) fn lintel() -> Vec<Vec3> {
    arch(GOAL_CHAMFER_UU, BACK_WALL_UU)
}

/// The ramp's turn round the foot of the post, from inside the goal to the back wall.
pub(super) fn post_stations() -> Vec<Station> {
    let pivot = Vec2::new(GOAL_HALF_WIDTH_UU + GOAL_CHAMFER_UU, MOUTH_Y_UU);
    let station = |arc: Vec2| Station {
        wall: pivot - arc * GOAL_CHAMFER_UU,
        inward: -arc,
        floor_radius: GOAL_FILLET_UU,
    };
    quarter_round().map(station).collect()
}

fn frame(facets: &mut Facets) {
    let [inner, outer] = [arch(0.0, MOUTH_Y_UU), lintel()].map(|mut edge| {
        edge.push(edge[edge.len() - 1].with_z(GOAL_FILLET_UU));
        edge
    });
    facets.band(&outer, &inner, Part::GoalFrame);

    // The post is one flat chamfer, so the ramp's top row gathers on its two ends.
    let post_feet = [&inner, &outer].map(|edge| edge[edge.len() - 1]);
    let ramps = post_stations().into_iter().enumerate().map(|(index, station)| {
        let mut ramp = station.ramp();
        ramp[FILLET_FACETS] = post_feet[usize::from(index > FILLET_FACETS / 2)];
        ramp
    });
    facets.sweep(ramps, Part::Ramp);
}

fn net(facets: &mut Facets) {
    let section = GOAL_SECTION.map(Vec2::from);
    let last = section.len() - 1;
    let facing = |from: usize| (section[from + 1] - section[from]).normalize().perp();
    let rib = |index: usize| -> Vec<Vec3> {
        let before = facing(index.saturating_sub(1));
        let after = facing(index.min(last - 1));
        let mitre = (before + after) / (1.0 + before.dot(after));
        let point = |x: f32, inset: f32| {
            let on_section = section[index] + mitre * inset;
            Vec3::new(x, on_section.x, on_section.y)
        };
        let edge = quarter_round().map(|arc| {
            point(FLAT_HALF_WIDTH_UU + GOAL_FILLET_UU * arc.y, GOAL_FILLET_UU * (1.0 - arc.x))
        });
        [point(0.0, 0.0)].into_iter().chain(edge).collect()
    };
    let ribs: Vec<_> = (0..=last).map(rib).collect();
    for (index, pair) in ribs.windows(2).enumerate() {
        let part = if index < 2 { Part::GoalFloor } else { Part::GoalNet };
        let middle = if index == 0 { Part::Floor } else { part };
        facets.band(&pair[1][..2], &pair[0][..2], middle);
        facets.band(&pair[1][1..], &pair[0][1..], part);
    }
    let mut side: Vec<_> = ribs.iter().rev().map(|rib| rib[rib.len() - 1]).collect();
    side.push(side[0]);
    let hub = Vec3::new(GOAL_HALF_WIDTH_UU, section[1].x, GOAL_HEIGHT_UU / 2.0);
    facets.fan(hub, &side, Part::GoalNet);
}
