//! One car design, a buggy with an open engine, stretched to fill each hitbox.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Vec2, Vec3};
use soccar_content::{Blend, Pack, linear};
use soccar_sim::Hitbox;

use crate::modelling::Model;
use crate::{add_program, add_recipe, ids};

const PAINT: &str = "car/paint";
const ACCENT: &str = "car/accent";
const GLASS: &str = "car/glass";
const TRIM: &str = "car/trim";
const CHROME: &str = "car/chrome";
const HEAD_LIGHT: &str = "car/head-light";
const TAIL_LIGHT: &str = "car/tail-light";
const FIRE: &str = "car/fire";

pub(crate) fn add(pack: &mut Pack) {
    add_recipe(pack, PAINT, |recipe| {
        (recipe.colour, recipe.tinted, recipe.roughness) = (Vec3::splat(0.62), 1.0, 0.2)
    });
    add_recipe(pack, ACCENT, |recipe| (recipe.colour, recipe.roughness) = (linear(0xdcdcdc), 0.3));
    add_recipe(pack, GLASS, |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0x2c3640), 0.8, 0.08)
    });
    add_recipe(pack, TRIM, |recipe| (recipe.colour, recipe.roughness) = (linear(0x202124), 0.7));
    add_recipe(pack, CHROME, |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0xb4b8be), 0.6, 0.35)
    });
    add_recipe(pack, HEAD_LIGHT, |recipe| recipe.emissive = Vec3::new(1.6, 1.7, 1.8));
    add_recipe(pack, TAIL_LIGHT, |recipe| {
        (recipe.colour, recipe.emissive) = (Vec3::ZERO, Vec3::new(2.6, 0.03, 0.02))
    });
    add_program(pack, FIRE, Blend::Additive, include_str!("shaders/flame.wgsl"));

    let (body, drawn_for) = (body(), Hitbox::Octane.shape());
    for hitbox in Hitbox::ALL {
        let (shape, mut fitted) = (hitbox.shape(), Model::default());
        let stretch = Affine3A::from_scale(shape.size / drawn_for.size)
            * Affine3A::from_translation(-drawn_for.centre);
        fitted.place(&body, Affine3A::from_translation(shape.centre) * stretch);
        fitted.add_to(pack, ids::car_body(hitbox));
    }
    wheel().add_to(pack, ids::WHEEL);
    flame().add_to(pack, ids::FLAME);
}

/// A closed shell through rounded cross-sections from the tail forwards, each as x, half width, bottom
/// and top, centred on `y`. Its top narrows by `taper`.
fn hull(model: &mut Model, material: &'static str, y: f32, taper: f32, sections: &[[f32; 4]]) {
    let ring = |[x, half_width, bottom, top]: [f32; 4], spread: f32| {
        let point = |step: u8| {
            let round = Vec2::from_angle(f32::from(step % 20) * TAU / 20.0);
            let at = round.signum() * round.abs().powf(0.42) * spread;
            let width = half_width * (1.0 - taper * (at.y + 1.0) / 2.0);
            Vec3::new(x, y + at.x * width, bottom.midpoint(top) + at.y * (top - bottom) / 2.0)
        };
        (0..=20).map(point).collect::<Vec<_>>()
    };
    let mut rings: Vec<_> = sections.iter().map(|section| ring(*section, 1.0)).collect();
    rings.insert(0, ring(sections[0], 0.0));
    rings.push(ring(sections[sections.len() - 1], 0.0));
    model.loft(material, &rings);
}

/// A lathed part whose axis runs backwards from `mouth`.
fn pipe(model: &mut Model, material: &'static str, mouth: Vec3, profile: &[[f32; 2]]) {
    let mut upright = Model::default();
    upright.lathe(material, profile, 12);
    model
        .place(&upright, Affine3A::from_translation(mouth) * Affine3A::from_rotation_y(-FRAC_PI_2));
}

/// In uu, about an Octane's origin.
fn body() -> Model {
    let mut model = Model::default();
    hull(
        &mut model,
        TRIM,
        0.0,
        0.0,
        &[
            [-42.0, 15.0, -3.0, 12.0],
            [-20.0, 22.0, -8.0, 10.0],
            [35.0, 21.0, -8.0, 6.0],
            [70.0, 15.0, -6.0, 2.0],
        ],
    );
    let tub = [
        [-24.0, 22.0, 2.0, 20.0],
        [-12.0, 27.0, -3.0, 22.0],
        [14.0, 27.0, -4.0, 21.0],
        [32.0, 22.0, -3.0, 19.5],
        [52.0, 18.0, -1.0, 15.0],
        [68.0, 16.0, 0.0, 9.5],
        [73.0, 12.0, 1.0, 6.0],
    ];
    hull(&mut model, PAINT, 0.0, 0.12, &tub);
    hull(
        &mut model,
        GLASS,
        0.0,
        0.3,
        &[
            [-17.0, 19.0, 16.0, 28.0],
            [-10.0, 21.5, 16.0, 35.0],
            [9.0, 21.5, 16.0, 35.0],
            [22.0, 20.0, 15.0, 27.0],
            [33.0, 17.0, 14.0, 19.5],
        ],
    );
    hull(
        &mut model,
        PAINT,
        0.0,
        0.1,
        &[
            [-19.0, 14.0, 27.0, 30.0],
            [-11.0, 16.5, 32.5, 37.0],
            [6.0, 16.5, 33.0, 37.2],
            [12.0, 15.0, 32.5, 35.0],
        ],
    );
    hull(
        &mut model,
        ACCENT,
        0.0,
        0.0,
        &[[33.0, 5.0, 17.0, 20.0], [52.0, 4.5, 13.0, 15.6], [68.0, 4.0, 7.0, 10.0]],
    );
    hull(&mut model, TRIM, 0.0, 0.2, &[[-16.0, 5.0, 34.0, 37.0], [-2.0, 6.5, 35.0, 41.0]]);
    hull(
        &mut model,
        CHROME,
        0.0,
        0.25,
        &[[-42.0, 9.0, 11.0, 21.0], [-38.0, 12.0, 10.0, 25.0], [-20.0, 12.0, 10.0, 26.0]],
    );
    hull(
        &mut model,
        ACCENT,
        0.0,
        0.0,
        &[[-51.0, 33.0, 37.5, 39.0], [-45.0, 33.0, 35.5, 38.0], [-37.0, 32.0, 35.0, 36.0]],
    );
    model.add(&side().mirrored(Vec3::Y));
    model
}

/// What the right-hand side has of its own.
fn side() -> Model {
    let mut model = Model::default();
    hull(
        &mut model,
        PAINT,
        27.0,
        0.25,
        &[
            [33.0, 6.0, 2.0, 8.0],
            [41.0, 9.0, 9.5, 15.0],
            [52.0, 9.5, 11.5, 16.5],
            [63.0, 9.0, 8.5, 13.5],
            [70.0, 6.5, 3.0, 8.0],
        ],
    );
    hull(
        &mut model,
        PAINT,
        29.0,
        0.25,
        &[
            [-47.0, 8.0, 13.0, 18.0],
            [-36.0, 10.0, 16.5, 22.0],
            [-24.0, 10.0, 13.5, 20.5],
            [-13.0, 7.0, 1.0, 14.0],
            [-4.0, 3.0, -2.0, 8.0],
        ],
    );
    hull(&mut model, PAINT, 33.0, 0.0, &[[-53.0, 1.0, 34.0, 43.0], [-36.0, 1.0, 33.0, 37.5]]);
    model.tube(TRIM, &[Vec3::new(-34.0, 13.0, 20.0), Vec3::new(-43.0, 15.0, 36.0)], 1.5, Vec3::Y);
    model.tube(
        PAINT,
        &[Vec3::new(31.0, 17.0, 19.0), Vec3::new(21.0, 16.5, 27.5), Vec3::new(10.0, 15.0, 34.5)],
        1.6,
        Vec3::Y,
    );
    model.tube(
        CHROME,
        &[Vec3::new(-15.0, 15.0, 31.0), Vec3::new(-32.0, 17.0, 23.0), Vec3::new(-44.0, 16.0, 12.0)],
        1.5,
        Vec3::Y,
    );
    model.tube(TRIM, &[Vec3::new(-8.0, 27.0, -5.0), Vec3::new(30.0, 25.0, -5.0)], 2.4, Vec3::Y);
    model.tube(
        CHROME,
        &[Vec3::new(75.0, 0.0, -1.5), Vec3::new(74.0, 13.0, -1.5), Vec3::new(67.0, 19.0, -1.5)],
        1.8,
        Vec3::Z,
    );
    for x in [-37.0, -32.0, -27.0, -22.0] {
        model.tube(TRIM, &[Vec3::new(x, 6.0, 22.0), Vec3::new(x, 10.0, 29.0)], 1.9, Vec3::X);
    }
    let exhaust = ids::exhausts(Hitbox::Octane)[1] + Vec3::X * 10.0;
    pipe(&mut model, CHROME, exhaust, &[[3.5, 0.0], [4.0, 5.0], [6.0, 11.0], [5.0, 11.0]]);
    pipe(&mut model, TRIM, exhaust, &[[5.0, 11.0], [3.0, 7.0], [0.0, 7.0]]);
    for y in [25.0, 32.0] {
        pipe(
            &mut model,
            TAIL_LIGHT,
            Vec3::new(-46.5, y, 15.5),
            &[[2.5, 0.0], [2.2, 1.4], [0.0, 2.0]],
        );
    }
    pipe(&mut model, HEAD_LIGHT, Vec3::new(72.0, 26.5, 6.0), &[[0.0, 0.0], [2.6, 0.8], [3.0, 3.0]]);
    model
}

fn wheel() -> Model {
    let mut upright = Model::default();
    let tyre = [
        [0.0, -0.25],
        [0.62, -0.25],
        [0.66, -0.46],
        [0.88, -0.5],
        [0.98, -0.4],
        [1.0, -0.2],
        [0.95, -0.17],
        [1.0, -0.12],
    ];
    let mirrored = tyre.iter().rev().map(|[radius, z]| [*radius, -z]);
    upright.lathe(TRIM, &tyre.into_iter().chain(mirrored).collect::<Vec<_>>(), 24);
    let (mut face, mut spoke) = (Model::default(), Model::default());
    face.lathe(CHROME, &[[0.69, 0.44], [0.66, 0.5], [0.6, 0.48], [0.58, 0.25]], 24);
    face.lathe(CHROME, &[[0.2, 0.25], [0.16, 0.47], [0.0, 0.5]], 12);
    spoke.cuboid(CHROME, Vec3::new(0.36, 0.0, 0.36), Vec3::new(0.5, 0.12, 0.14));
    (0..6_u8).for_each(|index| {
        face.place(&spoke, Affine3A::from_rotation_z(f32::from(index) * TAU / 6.0))
    });
    upright.add(&face.mirrored(Vec3::Z));
    let mut model = Model::default();
    model.place(&upright, Affine3A::from_rotation_x(FRAC_PI_2));
    model
}

fn flame() -> Model {
    let mut model = Model::default();
    pipe(
        &mut model,
        FIRE,
        Vec3::ZERO,
        &[[0.0, 0.0], [0.04, 0.01], [0.075, 0.14], [0.08, 0.4], [0.05, 0.75], [0.0, 1.0]],
    );
    model
}
