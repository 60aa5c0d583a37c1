//! The cars: each hitbox's bodywork, stretched from a blueprint to fill it, and the wheel and the flame.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3};
use soccar_content::{Blend, Mesh, Pack, linear};
use soccar_sim::Hitbox;

use crate::baking::{DepthMap, directions, openness};
use crate::modelling::Model;
use crate::{add_program, add_recipe, blueprint, ids, textures};

/// A blueprint, the hitbox that it was drawn round, and those that wear it.
const BODIES: [(&str, Hitbox, &[Hitbox]); 1] =
    [(include_str!("../models/buggy.toml"), Hitbox::Octane, &Hitbox::ALL)];
const FIRE: &str = "car/fire";

pub(crate) fn add(pack: &mut Pack) {
    add_materials(pack);
    for (text, drawn_for, wearers) in BODIES {
        let (body, drawn_for) = (shaded(&blueprint::build(text), 90.0), drawn_for.shape());
        for hitbox in wearers {
            let (shape, mut fitted) = (hitbox.shape(), body.clone());
            let stretch = shape.size / drawn_for.size;
            fitted
                .positions
                .iter_mut()
                .for_each(|point| *point = (*point - drawn_for.centre) * stretch + shape.centre);
            fitted.normals.iter_mut().for_each(|normal| *normal = (*normal / stretch).normalize());
            pack.meshes.insert(ids::car_body(*hitbox).into(), Arc::new(fitted));
        }
    }
    let wheel = shaded(&blueprint::build(include_str!("../models/wheel.toml")), 1.2);
    pack.meshes.insert(ids::WHEEL.into(), Arc::new(wheel));

    let (mut upright, mut flame) = (Model::default(), Model::default());
    upright.lathe(
        FIRE,
        &[[0.0, 0.0], [0.04, 0.01], [0.075, 0.14], [0.08, 0.4], [0.05, 0.75], [0.0, 1.0]],
        12,
    );
    flame.place(&upright, Affine3A::from_rotation_y(-FRAC_PI_2));
    flame.add_to(pack, ids::FLAME);
}

fn add_materials(pack: &mut Pack) {
    add_program(pack, "car/paint", Blend::Opaque, include_str!("shaders/paint.wgsl"));
    add_recipe(pack, "car/accent", |recipe| {
        (recipe.colour, recipe.roughness, recipe.clear_coat) = (linear(0xb8b8b8), 0.4, 1.0)
    });
    add_recipe(pack, "car/glass", |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0x56606a), 1.0, 0.04)
    });
    add_recipe(pack, "car/trim", |recipe| {
        (recipe.colour, recipe.roughness) = (linear(0x222326), 0.6)
    });
    add_recipe(pack, "car/chrome", |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0xc8cbd0), 0.65, 0.25)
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
fn shaded(model: &Model, reach_uu: f32) -> Mesh {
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
