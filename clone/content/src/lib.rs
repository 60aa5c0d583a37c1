//! Everything that is drawn or heard comes from a [`Pack`], by id. A [`Scene`] says what to draw.
//!
//! Colours are linear RGB and lengths are uu, in the game's left-handed, z-up axes.

mod effect;
mod level;
mod load;
mod material;
mod mesh;
mod motion;
pub mod movie;
mod pack;
mod probes;
mod scene;
mod typed;
mod view;

pub use effect::{Effect, Emitter, Facing};
pub use level::{Ambience, Crowd, Fog, Level, Light, Placement, Post, Sky, ToneMapper};
pub use load::{FORMAT, MANIFEST, all_finite};
pub use material::{Blend, Expression, Material, Program, Recipe, Shading};
pub use mesh::{Mesh, Section};
pub use motion::{Motion, Mover};
pub use pack::{Font, Pack, PackError, Sound, Source, Texture};
pub use probes::{Harmonics, LightEnvironment, Probes};
pub use scene::{Coat, Object, Scene};
#[doc(hidden)]
pub use typed::{parse_toml, stray_character};
pub use view::{LEDGER, View};

/// The linear colour of an sRGB `0xRRGGBB`, by the 2.2 gamma that the game's tone mappers undo.
pub fn linear(rgb: u32) -> glam::Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(f32::from);
    (glam::Vec3::new(red, green, blue) / 255.0).powf(2.2)
}
