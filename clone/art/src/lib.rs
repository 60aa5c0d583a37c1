//! The built-in pack. All of it is our own work, generated here to the game's dimensions; the one
//! exception is the Exo 2 typeface, under the licence in `fonts/`.

mod ball;
mod car;
pub mod ids;
mod modelling;
mod pads;
mod sounds;
mod stadium;

use std::borrow::Cow;
use std::sync::Arc;

use soccar_content::{Blend, Expression, Font, Material, Pack, Program, Recipe, Shading};

/// Generates the pack.
pub fn pack() -> Pack {
    let mut pack = Pack::default();
    let font = Cow::Borrowed(&include_bytes!("../fonts/Exo2_600SemiBold.ttf")[..]);
    pack.fonts.insert(ids::FONT.into(), Arc::new(Font(font)));
    for add in [stadium::add, pads::add, ball::add, car::add, sounds::add] {
        add(&mut pack);
    }
    pack
}

/// Adds a material whose recipe is the default after `edit`.
fn add_recipe(pack: &mut Pack, id: &str, edit: impl FnOnce(&mut Recipe)) {
    let mut recipe = Recipe::default();
    edit(&mut recipe);
    let mut material = Material::default();
    material.shading = Shading::Recipe(recipe);
    pack.materials.insert(id.into(), Arc::new(material));
}

/// Adds a shader program. Its first two slots are the teams' colours and its third the time.
fn add_program(pack: &mut Pack, id: &str, blend: Blend, source: &str) {
    let mut program = Program::default();
    program.source = [source, include_str!("shaders/patterns.wgsl")].join("\n");
    program.constants = vec![Expression::BlueColour, Expression::OrangeColour, Expression::Time];
    let mut material = Material::default();
    (material.blend, material.two_sided) = (blend, blend != Blend::Opaque);
    material.shading = Shading::Program(program);
    pack.materials.insert(id.into(), Arc::new(material));
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_pack_is_whole() {
        super::pack().validate().unwrap();
    }
}
