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
mod sound;
mod typed;
mod view;

pub use effect::{Effect, Emitter, Facing};
pub use level::{Ambience, Crowd, Fog, Level, Light, Placement, Post, Sky, ToneMapper};
pub use load::{FORMAT, MANIFEST, all_finite};
pub use material::{Blend, Expression, Material, Program, Recipe, Shading};
pub use mesh::{Mesh, Section};
pub use motion::{Motion, Mover};
pub use pack::{Font, Pack, PackError, Source, Texture};
pub use probes::{Harmonics, LightEnvironment, Probes};
pub use scene::{Coat, Object, Scene};
pub use sound::{Layer, Sound};
#[doc(hidden)]
pub use typed::{parse_toml, stray_character};
pub use view::{LEDGER, View};

/// The linear colour of an sRGB `0xRRGGBB`, by the 2.2 gamma that the game's tone mappers undo.
pub fn linear(rgb: u32) -> glam::Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(f32::from);
    (glam::Vec3::new(red, green, blue) / 255.0).powf(2.2)
}

/// From 0 to 1, and always the same for the same numbers.
pub fn random(a: u32, b: u32) -> f32 {
    let mixed =
        (a.wrapping_mul(0x9e37_79b1) ^ b.wrapping_mul(0x85eb_ca77)).wrapping_add(0x1234_5677);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ mixed >> 12).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as f32 / (1 << 24) as f32
}
