//! The cars: each hitbox's bodywork, and the wheel and the flame.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3};
use soccar_content::{Blend, Mesh, Pack, linear};
use soccar_sim::Hitbox;

use crate::baking::{DepthMap, directions, openness};
use crate::blueprint::Blueprint;
use crate::items::{merged, read};
use crate::modelling::Model;
use crate::{add_program, add_recipe, ids, textures};

/// Each is drawn round its hitbox and its wheels.
const BODIES: [(Hitbox, &str); Hitbox::ALL.len()] = [
    (Hitbox::Octane, include_str!("../models/buggy.toml")),
    (Hitbox::Dominus, include_str!("../models/muscle.toml")),
    (Hitbox::Plank, include_str!("../models/racer.toml")),
    (Hitbox::Breakout, include_str!("../models/wedge.toml")),
    (Hitbox::Hybrid, include_str!("../models/hatch.toml")),
    (Hitbox::Merc, include_str!("../models/van.toml")),
];
const FIRE: &str = "car/fire";

pub(crate) fn add(pack: &mut Pack) {
    add_materials(pack);
    for (hitbox, text) in BODIES {
        pack.meshes.insert(
            ids::car_body(hitbox).into(),
            Arc::new(merged(shaded(&read::<Blueprint>(text).build(), 90.0))),
        );
    }
    pack.meshes.insert(
        ids::WHEEL.into(),
        Arc::new(merged(wheel(read(include_str!("../models/wheel.toml"))))),
    );

    let (mut upright, mut flame) = (Model::default(), Model::default());
    upright.lathe(
        FIRE,
        &[[0.0, 0.0], [0.04, 0.01], [0.075, 0.14], [0.08, 0.4], [0.05, 0.75], [0.0, 1.0]],
        12,
    );
    flame.place(&upright, Affine3A::from_rotation_y(-FRAC_PI_2));
    flame.add_to(pack, ids::FLAME);
}

/// A rim in the tyre that they all share.
pub(crate) fn wheel(rim: Blueprint) -> Mesh {
    shaded(&read::<Blueprint>(include_str!("../models/tyre.toml")).followed_by(rim).build(), 1.2)
}

fn add_materials(pack: &mut Pack) {
    add_program(pack, "car/accent", Blend::Opaque, include_str!("shaders/accent.wgsl"));
    add_recipe(pack, "car/glass", |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0x56606a), 1.0, 0.04)
    });
    add_recipe(pack, "car/tyre", |recipe| {
        (recipe.colour, recipe.roughness, recipe.normal_map) =
            (linear(0x2a2a2c), 0.65, Some(textures::TREAD.into()));
    });
    add_recipe(pack, "car/head-light", |recipe| recipe.emissive = Vec3::new(1.6, 1.7, 1.8));
    add_recipe(pack, "car/tail-light", |recipe| {
        (recipe.colour, recipe.emissive) = (Vec3::ZERO, Vec3::new(3.6, 0.05, 0.03))
    });
    add_program(pack, FIRE, Blend::Additive, include_str!("shaders/flame.wgsl"));
}

/// With its own creases darkened, whichever way up it is.
pub(crate) fn shaded(model: &Model, reach_uu: f32) -> Mesh {
    let (mut mesh, triangles) = (model.mesh(), model.triangles().collect::<Vec<_>>());
    let maps: Vec<_> =
        directions(48).map(|each| DepthMap::new(&triangles, each, reach_uu, 256)).collect();
    let light = |(point, normal): (&Vec3, &Vec3)| {
        let open = openness(&maps, *point, *normal);
        Vec3::splat(0.25.lerp(1.1, open)).extend((0.5 + open).min(1.0))
    };
    mesh.baked_light = mesh.positions.iter().zip(&mesh.normals).map(light).collect();
    mesh
}
