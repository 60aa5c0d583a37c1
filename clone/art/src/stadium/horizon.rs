//! Beyond the stands: the ground, trees, a city, and the sky.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};

use super::{CONCRETE, FOLIAGE, SKY, TOWER};
use crate::modelling::Model;
use soccar_content::random;

const SKY_RADIUS_UU: f32 = 90_000.0;

pub(super) fn parts() -> Vec<(&'static str, Model)> {
    let mut ground = Model::default();
    ground.lathe(CONCRETE, &[[SKY_RADIUS_UU, -30.0], [3700.0, -30.0]], 24);
    vec![("trees", trees()), ("skyline", skyline()), ("ground", ground)]
}

pub(super) fn sky() -> Model {
    let mut sky = Model::default();
    // Listed from the top down, so that it faces inwards.
    let dome = [90.0_f32, 60.0, 30.0, 0.0, -10.0]
        .map(|degrees| (Vec2::from_angle(degrees.to_radians()) * SKY_RADIUS_UU).into());
    sky.lathe(SKY, &dome, 16);
    sky
}

/// Of height 1, with ragged boughs.
pub(super) fn fir() -> Model {
    const SIDES: u32 = 9;
    const RINGS: u32 = 14;
    let point = |ring: u32, side: u32| {
        let (height, chance) = (ring as f32 / RINGS as f32, random(ring, side % SIDES));
        let reach =
            (1.0 - height) * if ring.is_multiple_of(2) { 0.16 + 0.18 * chance } else { 0.11 };
        (Vec2::from_angle((side % SIDES) as f32 * TAU / SIDES as f32) * reach)
            .extend(height - reach * 0.3)
    };
    let mut model = Model::default();
    model.loft(
        FOLIAGE,
        &(0..=RINGS)
            .map(|ring| (0..=SIDES).map(|side| point(ring, side)).collect())
            .collect::<Vec<_>>(),
    );
    model
}

fn trees() -> Model {
    let (fir, mut model) = (fir(), Model::default());
    for index in 0..24 {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let place = Vec3::new(
            side * (12_600.0 + 2500.0 * random(index, 1)),
            5000.0 * (random(index, 2) - 0.5),
            0.0,
        );
        let height = Vec3::splat(1200.0 + 1100.0 * random(index, 3));
        model.place(
            &fir,
            Affine3A::from_translation(place)
                * Affine3A::from_rotation_z(index as f32)
                * Affine3A::from_scale(height),
        );
    }
    model
}

/// Towers of glass, each a cluster of shafts with slanted tops. They are tallest behind the goals.
fn skyline() -> Model {
    const TOWERS: u32 = 26;
    let mut model = Model::default();
    for index in 0..TOWERS {
        let round = Vec2::from_angle((index as f32 + 0.7 * random(index, 4)) * TAU / TOWERS as f32);
        let width = 4200.0 + 3000.0 * random(index, 5);
        let height = 6000.0 + (12_000.0 + 20_000.0 * round.y.abs()) * random(index, 7);
        let mut tower = Model::default();
        for (offset, breadth, share) in [(0.0, 0.5, 1.0), (0.4, 0.42, 0.86), (-0.35, 0.46, 0.62)] {
            let ring = |z: f32, spread: f32, slant: f32| {
                let corner = |step: u8| {
                    Vec2::from_angle(f32::from(step % 6) * TAU / 6.0) * width * breadth * spread
                };
                (0..=6)
                    .map(corner)
                    .map(|at| (at + Vec2::splat(offset * width)).extend(z + at.x * slant))
                    .collect()
            };
            let top = height * share;
            tower.loft(
                TOWER,
                &[
                    ring(0.0, 1.0, 0.0),
                    ring(top * 0.6, 1.0, 0.0),
                    ring(top, 0.86, 0.4),
                    ring(top, 0.0, 0.0),
                ],
            );
        }
        let place = (round * (34_000.0 + 12_000.0 * random(index, 8))).extend(0.0);
        model.place(
            &tower,
            Affine3A::from_translation(place) * Affine3A::from_rotation_z(random(index, 9) * TAU),
        );
    }
    model
}
