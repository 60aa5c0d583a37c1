//! Boost pads: a base that stays, and a charge that shows while it can be taken.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};
use soccar_content::{Blend, Pack, linear};

use crate::modelling::Model;
use crate::{add_program, add_recipe, ids};

const METAL: &str = "pad/metal";
const WELL: &str = "pad/well";
const CHARGE: &str = "pad/charge";
const HAZE: &str = "pad/haze";

pub(crate) fn add(pack: &mut Pack) {
    add_recipe(pack, METAL, |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0xa9adb3), 0.5, 0.4)
    });
    add_recipe(pack, WELL, |recipe| (recipe.colour, recipe.roughness) = (linear(0x24201c), 0.5));
    add_program(pack, CHARGE, Blend::Opaque, include_str!("shaders/charge.wgsl")).unlit = true;
    add_program(pack, HAZE, Blend::Additive, include_str!("shaders/haze.wgsl"));

    base(44.0).add_to(pack, ids::SMALL_PAD);
    base(78.0).add_to(pack, ids::LARGE_PAD);
    let (mut disc, mut orb) = (Model::default(), Model::default());
    disc.lathe(CHARGE, &[[23.0, 3.0], [21.0, 6.0], [0.0, 7.0]], 20);
    disc.lathe(HAZE, &[[26.0, 6.0], [24.0, 30.0]], 20);
    disc.add_to(pack, ids::SMALL_PAD_CHARGE);
    orb.sphere(CHARGE, 18.5, 20);
    orb.lathe(HAZE, &[[40.0, -66.0], [26.0, 66.0]], 20);
    orb.add_to(pack, ids::LARGE_PAD_CHARGE);
}

/// A ring round a dark well, held by three clamps.
fn base(radius: f32) -> Model {
    let (mut model, mut clamp) = (Model::default(), Model::default());
    model.lathe(WELL, &[[radius * 1.08, 0.0], [radius, 2.5], [0.0, 2.5]], 24);
    model.lathe(
        METAL,
        &[[radius * 0.86, 2.0], [radius * 0.78, 6.0], [radius * 0.64, 6.0], [radius * 0.58, 2.0]],
        24,
    );
    clamp.bevelled(
        METAL,
        Vec3::new(radius * 0.88, 0.0, 3.5),
        Vec3::new(radius * 0.3, radius * 0.46, 7.0),
        2.0,
    );
    (0..3_u8).for_each(|third| {
        model.place(&clamp, Affine3A::from_rotation_z((f32::from(third) + 0.75) * TAU / 3.0))
    });
    model
}
