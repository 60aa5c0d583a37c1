//! Beyond the stands: the ground, trees, a city, and the sky.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};

use super::{CONCRETE, FOLIAGE, SKY, TOWER};
use crate::modelling::Model;
use crate::textures::random;

const SKY_RADIUS_UU: f32 = 90_000.0;

pub(super) fn parts() -> Vec<(&'static str, Model)> {
    let (mut ground, mut sky) = (Model::default(), Model::default());
    ground.lathe(CONCRETE, &[[SKY_RADIUS_UU, -30.0], [3000.0, -30.0]], 24);
    // Listed from the top down, so that it faces inwards.
    let dome = [90.0_f32, 60.0, 30.0, 0.0, -10.0]
        .map(|degrees| (Vec2::from_angle(degrees.to_radians()) * SKY_RADIUS_UU).into());
    sky.lathe(SKY, &dome, 16);
    vec![("trees", trees()), ("skyline", skyline()), ("the-ground", ground), ("sky", sky)]
}

fn trees() -> Model {
    let (mut fir, mut model) = (Model::default(), Model::default());
    fir.lathe(
        FOLIAGE,
        &[
            [0.0, 0.0],
            [0.3, 0.1],
            [0.16, 0.36],
            [0.24, 0.36],
            [0.1, 0.64],
            [0.15, 0.64],
            [0.0, 1.0],
        ],
        7,
    );
    for index in 0..44 {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let place = Vec3::new(
            side * (12_000.0 + 2500.0 * random(index, 1)),
            7000.0 * (random(index, 2) - 0.5),
            0.0,
        );
        let height = Vec3::splat(1100.0 + 1100.0 * random(index, 3));
        model.place(&fir, Affine3A::from_translation(place) * Affine3A::from_scale(height));
    }
    model
}

fn skyline() -> Model {
    const TOWERS: u32 = 40;
    let mut model = Model::default();
    for index in 0..TOWERS {
        let round = Vec2::from_angle((index as f32 + random(index, 4)) * TAU / TOWERS as f32);
        let size = Vec3::new(
            2600.0 + 2600.0 * random(index, 5),
            2600.0 + 2200.0 * random(index, 6),
            7000.0 + 25_000.0 * random(index, 7).powi(2),
        );
        let mut tower = Model::default();
        tower.cuboid(TOWER, Vec3::Z * size.z * 0.4, size * Vec3::new(1.0, 1.0, 0.8));
        tower.cuboid(TOWER, size * Vec3::new(0.12, 0.0, 0.5), size * Vec3::new(0.7, 0.8, 1.0));
        let place = (round * (30_000.0 + 16_000.0 * random(index, 8))).extend(0.0);
        model.place(
            &tower,
            Affine3A::from_translation(place) * Affine3A::from_rotation_z(random(index, 9) * TAU),
        );
    }
    model
}
