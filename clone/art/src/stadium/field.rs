//! The playing area: the collision shape dressed, with boards round it and frames on the goals.

use glam::{Vec2, Vec3};
use soccar_sim::shape::facts::*;
use soccar_sim::shape::{self, Part};

use super::{BANNER, BOARDS, CAGE, PITCH, RAMP, STEEL, TEAM_LIGHT};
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
    let mut frames = of(STEEL, &[Part::GoalFrame]);
    frames.add(&goal_frame().mirrored(Vec3::X).mirrored(Vec3::Y));
    vec![
        ("pitch", of(PITCH, &[Part::Floor])),
        ("ramps", of(RAMP, &[Part::Ramp, Part::GoalFloor])),
        ("boards", boards().mirrored(Vec3::X).mirrored(Vec3::Y)),
        ("banners", banners().mirrored(Vec3::X).mirrored(Vec3::Y)),
        ("goal-frames", frames),
        ("goal-nets", of(CAGE, &[Part::GoalNet])),
        ("walls", of(CAGE, &[Part::Wall, Part::CeilingCurve, Part::Ceiling])),
    ]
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
    model.loft(STEEL, &[row(8.0, 90.0), row(8.0, BOARDS_Z[0])]);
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

/// Flags outside the corner, and a lattice tower with a banner beside the halfway line.
fn banners() -> Model {
    let mut model = Model::default();
    let mut cloth = |foot: Vec3, across: Vec3, height: f32| {
        model.loft(
            BANNER,
            &[0.0, height].map(|z| vec![foot + Vec3::Z * z, foot + across + Vec3::Z * z]),
        )
    };
    for [x, y] in
        [[2300.0, 5560.0], [2950.0, 5500.0], [3550.0, 5050.0], [4150.0, 4450.0], [4520.0, 3700.0]]
    {
        cloth(
            Vec3::new(x, y, 450.0),
            Vec3::new(y - 2500.0, 2000.0 - x, 0.0).normalize() * 150.0,
            420.0,
        );
    }
    cloth(Vec3::new(4390.0, 1030.0, 470.0), Vec3::NEG_Y * 280.0, 380.0);
    let leg = |corner: usize, z: f32| {
        Vec3::new(
            [4400.0, 4400.0, 4700.0, 4700.0][corner % 4],
            [740.0, 1040.0, 1040.0, 740.0][corner % 4],
            z,
        )
    };
    for corner in 0..4 {
        model.tube(STEEL, &[leg(corner, 0.0), leg(corner, 1250.0)], 16.0, Vec3::X);
        for [from, to] in [[880.0, 1230.0], [1230.0, 880.0], [1230.0, 1230.0], [880.0, 880.0]] {
            model.tube(STEEL, &[leg(corner, from), leg(corner + 1, to)], 9.0, Vec3::ONE);
        }
    }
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
    model.tube(STEEL, &arch(48.0, 46.0), 46.0, Vec3::Y);
    model.tube(TEAM_LIGHT, &arch(14.0, 10.0), 11.0, Vec3::Y);
    model.tube(TEAM_LIGHT, &arch(88.0, 18.0), 8.0, Vec3::Y);
    let rib =
        |x: f32| GOAL_SECTION[1..].iter().map(|[y, z]| Vec3::new(x, *y, *z)).collect::<Vec<_>>();
    model.tube(STEEL, &rib(GOAL_HALF_WIDTH_UU + 20.0), 44.0, Vec3::X);
    model.tube(TEAM_LIGHT, &rib(GOAL_HALF_WIDTH_UU - 30.0), 10.0, Vec3::X);
    model.tube(STEEL, &rib(300.0), 10.0, Vec3::X);
    model.cuboid(
        TEAM_LIGHT,
        Vec3::new(780.0, BACK_WALL_UU + 50.0, 765.0),
        Vec3::new(70.0, 70.0, 60.0),
    );
    model
}
