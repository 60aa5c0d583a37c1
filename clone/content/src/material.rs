//! How a surface is drawn: by a recipe, or by a shader program with constant slots.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::Scene;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Material {
    pub blend: Blend,
    pub two_sided: bool,
    /// Shows its emission alone, with no light, shadow or fog.
    pub unlit: bool,
    /// Takes baked shadows only, which is quicker where nothing comes near.
    pub unshadowed: bool,
    /// Dissolves within [`Scene::clear_within_uu`] of the eye.
    pub gives_way: bool,
    /// Its program may call `gap_behind`. It cannot be opaque.
    pub reads_depth: bool,
    pub shading: Shading,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Blend {
    #[default]
    Opaque,
    Translucent,
    Additive,
    /// Added, but only where a moving object hides it.
    ThroughObjects,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shading {
    Recipe(Recipe),
    Program(Program),
}

impl Default for Shading {
    fn default() -> Self {
        Self::Recipe(Recipe::default())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recipe {
    pub colour: Vec3,
    pub opacity: f32,
    pub roughness: f32,
    pub metallic: f32,
    /// How much of a smooth varnish lies over it, from 0 to 1.
    pub clear_coat: f32,
    pub emissive: Vec3,
    /// The team colour rule: how far the object's tint multiplies colour and emission, from 0 to 1.
    pub tinted: f32,
    /// A texture that multiplies colour and opacity.
    pub diffuse_map: Option<String>,
    /// A texture that multiplies emission.
    pub emissive_map: Option<String>,
    /// A texture of normals, whose red runs along u and green along v.
    pub normal_map: Option<String>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            colour: Vec3::ONE,
            opacity: 1.0,
            roughness: 0.6,
            metallic: 0.0,
            emissive: Vec3::ZERO,
            tinted: 0.0,
            diffuse_map: None,
            emissive_map: None,
            normal_map: None,
            clear_coat: 0.0,
        }
    }
}

/// WGSL that defines `fn surface(at: Fragment) -> Surface`, as `docs/packs.md` describes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Program {
    pub source: String,
    pub constants: Vec<Expression>,
    pub textures: Vec<String>,
    /// It defines `vertex_stage`, `pixel_stage` and `owner_stage` instead, and lights itself, as a translated pair does.
    pub has_stages: bool,
}

impl Program {
    pub const MAX_CONSTANTS: usize = 64;
    pub const MAX_TEXTURES: usize = 8;
}

/// What fills a constant slot.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Expression {
    Vector(Vec4),
    Scalar(f32),
    Time,
    BallPosition,
    BlueColour,
    OrangeColour,
    Sine(Box<Self>),
    Fraction(Box<Self>),
    Product(Box<[Self; 2]>),
    Dot(Box<[Self; 2]>),
}

impl Expression {
    pub fn evaluate(&self, scene: &Scene) -> Vec4 {
        match self {
            Self::Vector(vector) => *vector,
            Self::Scalar(scalar) => Vec4::splat(*scalar),
            Self::Time => Vec4::splat(scene.time_s),
            Self::BallPosition => scene.ball_position.extend(1.0),
            Self::BlueColour => scene.team_colours[0].extend(1.0),
            Self::OrangeColour => scene.team_colours[1].extend(1.0),
            Self::Sine(of) => of.evaluate(scene).sin(),
            Self::Fraction(of) => of.evaluate(scene).fract_gl(),
            Self::Product(pair) => pair[0].evaluate(scene) * pair[1].evaluate(scene),
            Self::Dot(pair) => Vec4::splat(pair[0].evaluate(scene).dot(pair[1].evaluate(scene))),
        }
    }
}

impl Material {
    /// The textures that it samples, by slot.
    pub fn textures(&self) -> Vec<Option<&str>> {
        match &self.shading {
            Shading::Recipe(recipe) => {
                [&recipe.diffuse_map, &recipe.emissive_map, &recipe.normal_map]
                    .map(Option::as_deref)
                    .into()
            }
            Shading::Program(program) => program.textures.iter().map(|id| Some(&**id)).collect(),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        if self.reads_depth && !matches!(self.blend, Blend::Translucent | Blend::Additive) {
            return Err("only what is translucent or additive can read the scene's depth".into());
        }
        let Shading::Program(program) = &self.shading else { return Ok(()) };
        if !self.reads_depth && program.source.contains("gap_behind(") {
            return Err("it calls `gap_behind`, so it needs `reads_depth = true`".into());
        }
        let (constants, textures) = (Program::MAX_CONSTANTS, Program::MAX_TEXTURES);
        if program.constants.len() > constants || program.textures.len() > textures {
            return Err(format!(
                "a program takes at most {constants} constants and {textures} textures"
            ));
        }
        Ok(())
    }
}
