//! One car design, stretched to fill each hitbox.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Vec2, Vec3};
use soccar_content::{Blend, Pack, linear};
use soccar_sim::Hitbox;

use crate::modelling::Model;
use crate::{add_program, add_recipe, ids};

const PAINT: &str = "car/paint";
const GLASS: &str = "car/glass";
const TRIM: &str = "car/trim";
const CHROME: &str = "car/chrome";
const TAIL_LIGHT: &str = "car/tail-light";
const FIRE: &str = "car/fire";

pub(crate) fn add(pack: &mut Pack) {
    add_recipe(pack, PAINT, |recipe| {
        (recipe.colour, recipe.tinted, recipe.roughness) = (Vec3::splat(0.6), 1.0, 0.3)
    });
    add_recipe(pack, GLASS, |recipe| (recipe.colour, recipe.roughness) = (linear(0x0b1016), 0.1));
    add_recipe(pack, TRIM, |recipe| (recipe.colour, recipe.roughness) = (linear(0x222326), 0.8));
    add_recipe(pack, CHROME, |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0xc8ccd2), 0.8, 0.35)
    });
    add_recipe(pack, TAIL_LIGHT, |recipe| {
        (recipe.colour, recipe.emissive) = (Vec3::ZERO, Vec3::new(2.0, 0.02, 0.02))
    });
    add_program(pack, FIRE, Blend::Additive, include_str!("shaders/flame.wgsl"));

    for hitbox in Hitbox::ALL {
        let shape = hitbox.shape();
        let mut fitted = Model::default();
        fitted.place(
            &body(),
            Affine3A::from_translation(shape.centre) * Affine3A::from_scale(shape.size / 2.0),
        );
        fitted.add_to(pack, ids::car_body(hitbox));
    }
    wheel().add_to(pack, ids::WHEEL);
    flame().add_to(pack, ids::FLAME);
}

/// Rounded cross-sections from the tail forwards, each as x, half width, bottom and top.
fn hull(model: &mut Model, material: &'static str, sections: &[[f32; 4]]) {
    let ring = |[x, half_width, bottom, top]: [f32; 4], spread: f32| {
        let point = |step: u8| {
            let round = Vec2::from_angle(f32::from(step % 24) * TAU / 24.0);
            let at = round.signum() * round.abs().powf(0.5) * spread;
            Vec3::new(x, at.x * half_width, bottom.midpoint(top) + at.y * (top - bottom) / 2.0)
        };
        (0..=24).map(point).collect::<Vec<_>>()
    };
    let mut rings: Vec<_> = sections.iter().map(|section| ring(*section, 1.0)).collect();
    rings.insert(0, ring(sections[0], 0.0));
    rings.push(ring(sections[sections.len() - 1], 0.0));
    model.loft(material, &rings);
}

/// In a box from -1 to 1 on each axis.
fn body() -> Model {
    let mut model = Model::default();
    let shell = [
        [-0.98, 0.46, -0.9, 0.05],
        [-0.8, 0.6, -1.2, 0.2],
        [-0.3, 0.62, -1.35, 0.2],
        [0.3, 0.6, -1.35, 0.05],
        [0.8, 0.52, -1.3, -0.3],
        [0.98, 0.36, -1.15, -0.7],
    ];
    hull(&mut model, PAINT, &shell);
    let cabin = [
        [-0.72, 0.36, -0.1, 0.2],
        [-0.45, 0.44, -0.1, 0.9],
        [-0.05, 0.44, -0.1, 0.9],
        [0.4, 0.4, -0.3, 0.0],
    ];
    hull(&mut model, GLASS, &cabin);

    let mut half = Model::default();
    half.cuboid(PAINT, Vec3::new(-0.92, 0.4, 0.8), Vec3::new(0.22, 0.8, 0.1));
    half.cuboid(TRIM, Vec3::new(-0.88, 0.34, 0.42), Vec3::new(0.08, 0.05, 0.7));
    half.cuboid(TAIL_LIGHT, Vec3::new(-0.98, 0.28, -0.18), Vec3::new(0.04, 0.22, 0.16));
    half.cuboid(CHROME, Vec3::new(-1.0, 0.07, -0.62), Vec3::new(0.08, 0.14, 0.3));
    model.place(&half, Affine3A::IDENTITY);
    model.place(&half, Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)));
    model
}

fn wheel() -> Model {
    let mut upright = Model::default();
    let tyre = [[0.0, -0.3], [0.62, -0.3], [0.66, -0.45], [0.9, -0.45], [1.0, -0.3]];
    let mirrored = tyre.iter().rev().map(|[radius, z]| [*radius, -z]);
    upright.lathe(TRIM, &tyre.into_iter().chain(mirrored).collect::<Vec<_>>(), 24);
    let mut spoke = Model::default();
    spoke.cuboid(CHROME, Vec3::X * 0.31, Vec3::new(0.62, 0.16, 0.76));
    (0..5_u8).for_each(|index| {
        upright.place(&spoke, Affine3A::from_rotation_z(f32::from(index) * TAU / 5.0))
    });
    let mut model = Model::default();
    model.place(&upright, Affine3A::from_rotation_x(FRAC_PI_2));
    model
}

fn flame() -> Model {
    let mut upright = Model::default();
    upright.lathe(
        FIRE,
        &[[0.0, 0.0], [0.07, 0.02], [0.12, 0.15], [0.11, 0.4], [0.06, 0.75], [0.0, 1.0]],
        16,
    );
    let mut model = Model::default();
    model.place(&upright, Affine3A::from_rotation_y(-FRAC_PI_2));
    model
}
