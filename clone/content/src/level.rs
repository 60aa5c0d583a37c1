//! An arena's scenery: placements, lights, fog and the post chain.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use crate::{LightEnvironment, Mover, Pack, Probes};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Level {
    pub placements: Vec<Placement>,
    /// The first casts shadows.
    pub lights: Vec<Light>,
    /// Takes the second light's place on cars and the ball.
    pub car_light: Option<Light>,
    pub sky: Sky,
    pub fog: Fog,
    pub post: Post,
    /// The light on moving objects. Without them, those are lit as the scenery is.
    pub probes: Option<Probes>,
    /// Where the scenery is seen from in reflections. Without it, they show the sky alone.
    pub reflections_from: Option<Vec3>,
    pub movers: Vec<Mover>,
    pub crowd: Crowd,
    pub ambience: Vec<Ambience>,
    /// The codes of the maps whose replays are shown here.
    pub maps: Vec<String>,
    /// A texture that stands for it in the menus. Without one, it is drawn for them.
    pub thumbnail: Option<String>,
    /// It has only its air and its sounds so far. The rest is made, or fetched, when it is first drawn.
    pub is_deferred: bool,
    /// The meshes, materials and textures that come and go with it. Its ids are looked for here first.
    #[serde(skip)]
    pub own: Pack,
}

/// A sound that loops for as long as the level is played in.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ambience {
    pub sound: String,
    pub gain_db: f32,
}

/// How its crowd differs from a full stadium's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Crowd {
    pub gain_db: f32,
    pub pitch: f32,
}

impl Default for Crowd {
    fn default() -> Self {
        Self { gain_db: 0.0, pitch: 1.0 }
    }
}

impl Level {
    pub const MAX_LIGHTS: usize = 2;
    pub const MAX_AMBIENCE: usize = 4;

    /// The first light and the sky, where nothing is in their way.
    pub fn open_light(&self) -> LightEnvironment {
        let (direction, key) =
            self.lights.first().map_or((Vec3::Z, Vec3::ZERO), |sun| (sun.direction, sun.colour));
        let upper = self.sky.horizon.midpoint(self.sky.zenith);
        LightEnvironment {
            direction: direction.normalize_or(Vec3::Z),
            key,
            upper,
            lower: self.sky.ground,
        }
    }
}

/// A mesh that stands still.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    /// What the id buffer calls its pixels.
    pub name: String,
    pub mesh: String,
    /// World from mesh: the three axes, then the position.
    pub transform: Affine3A,
    /// A texture of baked light. Its colour multiplies the sky's light, and its alpha the first light's.
    pub lightmap: Option<String>,
    pub casts_shadow: bool,
}

/// A directional light.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    /// Towards the light.
    pub direction: Vec3,
    pub colour: Vec3,
}

/// The backdrop, which also lights everything from above and below.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub ground: Vec3,
}

/// Exponential height fog.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fog {
    pub colour: Vec3,
    /// At the floor.
    pub density_per_uu: f32,
    pub falloff_per_uu: f32,
}

/// From the HDR image to the screen, in the order of the fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Post {
    /// The share of the light above 1 that spreads over its surroundings.
    pub bloom: f32,
    /// With these, it is instead a share of all the light, which fades in from the first brightness to the second.
    pub bloom_between: Option<[f32; 2]>,
    pub exposure: f32,
    pub tone_mapper: ToneMapper,
    /// A 256 x 16 texture: sixteen squares of red across and green down, by rising blue.
    pub colour_table: Option<String>,
    pub desaturation: f32,
    pub tint: Vec3,
    /// Smooths jagged edges.
    pub anti_aliasing: bool,
}

impl Default for Post {
    fn default() -> Self {
        Self {
            bloom: 0.0,
            bloom_between: None,
            exposure: 1.0,
            tone_mapper: ToneMapper::Gamma,
            colour_table: None,
            desaturation: 0.0,
            tint: Vec3::ONE,
            anti_aliasing: true,
        }
    }
}

/// The game's three tone mappers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum ToneMapper {
    /// `c ^ (1 / 2.2)`, clamped.
    Gamma,
    /// `b c / abs(c + a)`.
    Curve { a: f32, b: f32 },
    /// The gamma of `scale c` below `threshold` and the curve above, mixed towards the curve by `toe`.
    Blended { a: f32, b: f32, scale: f32, threshold: f32, toe: f32 },
}
