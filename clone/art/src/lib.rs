//! The built-in pack. All of it is our own work, generated here to the game's dimensions; the one
//! exception is the typefaces, under the licence in `fonts/`.

pub mod arena;
mod baking;
mod ball;
mod blueprint;
pub mod cache;
mod car;
pub mod catalogue;
mod effects;
mod emblems;
pub mod fonts;
pub mod ids;
mod items;
mod modelling;
mod pads;
mod shop;
mod showroom;
mod sounds;
mod stadium;
mod textures;
pub mod tunes;

use std::sync::Arc;

use soccar_content::{Blend, Expression, Material, Mesh, Pack, Program, Recipe, Shading};

/// Generates the pack.
pub fn pack() -> Pack {
    let mut pack = Pack::default();
    for add in [
        fonts::add,
        emblems::add,
        showroom::add,
        shop::add,
        textures::add,
        arena::add,
        pads::add,
        ball::add,
        car::add,
        effects::add,
        items::add,
        sounds::add,
    ] {
        add(&mut pack);
    }
    pack.meshes.values_mut().for_each(|mesh| coarsen(Arc::make_mut(mesh)));
    pack
}

/// Drops the digits that no eye could see, which are most of what a page would download.
fn coarsen(mesh: &mut Mesh) {
    const STEPS: f32 = 256.0;
    for vector in mesh.normals.iter_mut().chain(&mut mesh.colours) {
        *vector = (*vector * STEPS).round() / STEPS;
    }
    mesh.baked_light.iter_mut().for_each(|light| *light = (*light * STEPS).round() / STEPS);
}

/// Adds a material whose recipe is the default after `edit`.
fn add_recipe<'a>(
    pack: &'a mut Pack,
    id: &str,
    edit: impl FnOnce(&mut Recipe),
) -> &'a mut Material {
    let mut recipe = Recipe::default();
    edit(&mut recipe);
    let mut material = Material::default();
    material.shading = Shading::Recipe(recipe);
    Arc::make_mut(pack.materials.entry(id.into()).or_insert(Arc::new(material)))
}

/// Its slots are the two teams' colours, the time and the ball's position, and its textures the
/// noise, the lettering and the dimples.
fn program(source: &str) -> Program {
    let mut program = Program::default();
    program.source = [source, include_str!("shaders/patterns.wgsl")].join("\n");
    program.constants = vec![
        Expression::BlueColour,
        Expression::OrangeColour,
        Expression::Time,
        Expression::BallPosition,
    ];
    program.textures =
        vec![textures::NOISE.into(), textures::LETTERING.into(), textures::DIMPLES.into()];
    program
}

fn add_program<'a>(pack: &'a mut Pack, id: &str, blend: Blend, source: &str) -> &'a mut Material {
    let mut material = Material::default();
    (material.blend, material.two_sided) = (blend, blend != Blend::Opaque);
    material.shading = Shading::Program(program(source));
    Arc::make_mut(pack.materials.entry(id.into()).or_insert(Arc::new(material)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_pack_is_whole() {
        super::pack().validate().unwrap();
    }
}
