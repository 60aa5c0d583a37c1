//! The playing area: the collision shape dressed, with boards round it and frames on the goals.

use glam::{Vec2, Vec3};
use soccar_sim::shape::facts::*;
use soccar_sim::shape::{self, Part};

use super::{BOARDS, CAGE, NET, PITCH, RAMP, STEEL, TEAM_LIGHT, TEAM_PAINT};
use crate::modelling::Model;

const BOARDS_Z: [f32; 2] = [SIDE_FILLET_UU, 400.0];
/// The boards start this far from the middle of a goal.
const BOARDS_FROM_UU: f32 = 1344.0;

pub(super) fn parts() -> Vec<(&'static str, Model)> {
    let facets = shape::surface();
    let of = |material, parts: &[Part]| {
        let mut model = Model::default();
        facets
            .iter()
            .filter(|facet| parts.contains(&facet.part))
            .for_each(|facet| model.triangle(material, facet.corners));
        model
    };
    vec![
        ("pitch", of(PITCH, &[Part::Floor])),
        ("ramps", of(RAMP, &[Part::Ramp, Part::GoalFloor])),
        ("goal-frames", of(STEEL, &[Part::GoalFrame])),
        ("goal-nets", of(NET, &[Part::GoalNet])),
        ("walls", of(CAGE, &[Part::Wall, Part::CeilingCurve, Part::Ceiling])),
    ]
}

/// Of the end with positive y.
pub(super) fn end_parts() -> Vec<(&'static str, Model)> {
    vec![("boards", boards().mirrored(Vec3::X)), ("goal-posts", goal_frame().mirrored(Vec3::X))]
}

/// A quarter of the wall in plan, from beside the goal to the halfway line, `outside` it.
fn outline(outside: f32) -> Vec<Vec2> {
    let corner =
        CORNER_STATIONS.map(|[x, y, _]| Vec2::new(x.min(SIDE_WALL_UU), y.min(BACK_WALL_UU)));
    let points = [Vec2::new(BOARDS_FROM_UU, BACK_WALL_UU)]
        .into_iter()
        .chain(corner)
        .chain([Vec2::X * SIDE_WALL_UU]);
    points.map(|point| point * (1.0 + outside / Vec2::new(SIDE_WALL_UU, BACK_WALL_UU))).collect()
}

fn boards() -> Model {
    let row = |outside: f32, z: f32| {
        outline(outside).into_iter().map(|point| point.extend(z)).collect::<Vec<_>>()
    };
    let mut model = Model::default();
    model.loft(BOARDS, &BOARDS_Z.map(|z| row(6.0, z)));
    model.loft(STEEL, &[row(8.0, 90.0), row(8.0, BOARDS_Z[0] + 20.0)]);
    // The rail climbs to meet the goal's frame.
    let rise = [
        Vec3::new(GOAL_HALF_WIDTH_UU + 60.0, BACK_WALL_UU + 14.0, 600.0),
        Vec3::new(1180.0, BACK_WALL_UU + 14.0, 440.0),
    ];
    model.tube(
        TEAM_LIGHT,
        &[rise.to_vec(), row(14.0, BOARDS_Z[1] + 8.0)].concat(),
        9.0,
        Vec3::new(0.0, 0.1, 1.0),
    );
    model.tube(STEEL, &row(12.0, BOARDS_Z[0] - 4.0), 9.0, Vec3::Z);
    model
}

/// Half of one goal: a heavy arch round the mouth with a light in it, and ribs over the net.
fn goal_frame() -> Model {
    let arch = |margin: f32, y: f32| {
        let centre = Vec2::new(GOAL_HALF_WIDTH_UU, GOAL_HEIGHT_UU) - GOAL_FILLET_UU;
        let round = |step: u8| {
            centre + Vec2::from_angle(f32::from(step * 15).to_radians()) * (GOAL_FILLET_UU + margin)
        };
        let points = [round(0).with_y(0.0)]
            .into_iter()
            .chain((0..=6).map(round))
            .chain([round(6).with_x(0.0)]);
        points.map(|point| Vec3::new(point.x, BACK_WALL_UU + y, point.y)).collect::<Vec<_>>()
    };
    let mut model = Model::default();
    model.tube(TEAM_PAINT, &arch(48.0, 46.0), 46.0, Vec3::Y);
    model.tube(STEEL, &arch(104.0, 70.0), 26.0, Vec3::Y);
    model.tube(TEAM_LIGHT, &arch(14.0, 10.0), 9.0, Vec3::Y);
    model.tube(TEAM_LIGHT, &arch(84.0, 14.0), 6.0, Vec3::Y);

    // A hoop stands outside each side of the net: the goal's section, drawn in towards its middle.
    let hoop = |x: f32, share: f32| {
        let (middle, post) =
            (Vec2::new(5600.0, 290.0), [[5250.0, 560.0], [5230.0, 320.0], [5250.0, 70.0]]);
        let section = GOAL_SECTION[1..18].iter().chain(&post).chain(&GOAL_SECTION[1..3]);
        section
            .map(|point| middle.lerp((*point).into(), share))
            .map(|point| Vec3::new(x, point.x, point.y))
            .collect::<Vec<_>>()
    };
    model.tube(STEEL, &hoop(GOAL_HALF_WIDTH_UU + 30.0, 0.94), 58.0, Vec3::X);
    model.tube(TEAM_PAINT, &hoop(GOAL_HALF_WIDTH_UU + 20.0, 0.7), 26.0, Vec3::X);
    model.tube(TEAM_LIGHT, &hoop(GOAL_HALF_WIDTH_UU - 28.0, 0.94), 8.0, Vec3::X);
    model.tube(STEEL, &hoop(300.0, 1.02)[1..17], 7.0, Vec3::X);
    for [y, z] in [GOAL_SECTION[11], GOAL_SECTION[17]] {
        model.tube(
            STEEL,
            &[0.0, GOAL_HALF_WIDTH_UU].map(|x| Vec3::new(x, y + 20.0, z + 20.0)),
            22.0,
            Vec3::Z,
        );
    }
    model.bevelled(
        TEAM_LIGHT,
        Vec3::new(780.0, BACK_WALL_UU + 60.0, 790.0),
        Vec3::new(80.0, 80.0, 56.0),
        14.0,
    );
    model
}
