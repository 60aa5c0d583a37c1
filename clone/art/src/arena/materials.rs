//! A design's materials: a plain recipe, or one of the kit's shaders with three colours and three numbers.

use glam::{Vec3, Vec4};
use serde::Deserialize;
use soccar_content::{Blend, Expression, Material, Pack, Recipe, Shading};

use super::colour::Colour;
use super::unknown;

/// The shader whose functions every other can call.
const COMMON: &str = "common";

/// Each from 0 to 1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Climate {
    wet: f32,
    snow: f32,
    /// How far windows and lamps are lit.
    lamps: f32,
}

impl Climate {
    pub fn check(self) -> Result<(), &'static str> {
        let is_sound =
            [self.wet, self.snow, self.lamps].iter().all(|share| (0.0..=1.0).contains(share));
        is_sound.then_some(()).ok_or("the climate's `wet`, `snow` and `lamps` run from 0 to 1")
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Finish {
    shader: Option<String>,
    colours: Vec<Colour>,
    numbers: Vec<f32>,
    /// One of the pack's: a shader's `texture_3`, or a recipe's diffuse map.
    texture: Option<String>,
    colour: Option<Colour>,
    emissive: Colour,
    roughness: Option<f32>,
    metallic: f32,
    blend: Blend,
    two_sided: bool,
    unlit: bool,
    /// Takes the shadows of cars and the ball.
    shadowed: bool,
    gives_way: bool,
    reads_depth: bool,
}

impl Finish {
    pub fn make(&self, pack: &Pack, climate: Climate) -> Result<Material, String> {
        let mut material = Material::default();
        (material.blend, material.unlit, material.unshadowed) =
            (self.blend, self.unlit, !self.shadowed);
        material.two_sided = self.two_sided || self.blend != Blend::Opaque;
        (material.gives_way, material.reads_depth) = (self.gives_way, self.reads_depth);
        material.shading = match &self.shader {
            Some(shader) => Shading::Program(self.program(pack, shader, climate)?),
            None => {
                let mut recipe = Recipe::default();
                recipe.colour = self.colour.map_or(Vec3::ONE, |colour| colour.0);
                (recipe.emissive, recipe.metallic) = (self.emissive.0, self.metallic);
                recipe.roughness = self.roughness.unwrap_or(recipe.roughness);
                recipe.diffuse_map = self.texture.clone();
                Shading::Recipe(recipe)
            }
        };
        Ok(material)
    }

    fn program(
        &self,
        pack: &Pack,
        shader: &str,
        Climate { wet, snow, lamps }: Climate,
    ) -> Result<soccar_content::Program, String> {
        if self.colours.len().max(self.numbers.len()) > 3 {
            return Err("a shader takes at most three colours and three numbers".into());
        }

        let text = |name: &str| {
            let found = pack.shaders.get(name).map(|source| source.text.as_str());
            found.ok_or_else(|| unknown("shader", name, pack.shaders.keys()))
        };
        // As constants, so that weather which an arena lacks costs nothing.
        let weather = format!("const IS_WET = {}; const IS_SNOWY = {};", wet > 0.0, snow > 0.0);
        let mut program = crate::program(&[text(shader)?, text(COMMON)?, &weather].join("\n"));
        let slot = |index: usize| {
            let colour = self.colours.get(index).map_or(Vec3::ONE, |colour| colour.0);
            colour.extend(self.numbers.get(index).copied().unwrap_or(0.0))
        };
        let slots = [Vec4::new(wet, snow, lamps, 0.0), slot(0), slot(1), slot(2)];
        program.constants.extend(slots.map(Expression::Vector));
        program.textures.extend(self.texture.clone());
        Ok(program)
    }
}
