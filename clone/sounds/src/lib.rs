//! The built-in sounds. None is a recording: a recipe makes each from noise, notes, ringing and crackle. Where the
//! real game's sound has been measured, an [`Equaliser`] then brings each half octave to that sound's level.
//!
//! The same bits come out on every platform, so a page makes the sounds itself and does not download them.

mod equaliser;
pub mod ids;
mod recipe;
mod recipes;
mod signal;

use soccar_content::Sound;

pub use equaliser::{BANDS, Equaliser};
pub use recipe::LayerRecipe;
pub use signal::RATE_HZ;

/// The ids of all the sounds that have a recipe.
pub fn all_ids() -> impl Iterator<Item = &'static str> {
    recipes::all().map(|recipe| recipe.id)
}

/// The sound of one of those ids.
pub fn synthesise(id: &str) -> Option<Sound> {
    let mut sound = recipes::all().find(|recipe| recipe.id == id)?.synthesise();
    sound.recipe = Some(id.into());
    Some(sound)
}

/// The real game has one sound for every touch, so these have no recipe, and are the same as [`ids::BALL_HIT`]. A pack
/// may tell the three apart.
pub const OTHER_TOUCHES: [&str; 2] = [ids::BALL_TAP, ids::BALL_SMASH];

/// The loops that an arena can have round it, each with its name.
pub fn ambience() -> impl Iterator<Item = (&'static str, Sound)> {
    recipes::ambience::all().into_iter().map(|(name, signal)| (name, recipe::thinned(signal, 3)))
}

/// Every layer that has an equaliser, for the program that sets them.
pub fn tuned_layers() -> impl Iterator<Item = &'static LayerRecipe> {
    recipes::all().flat_map(|recipe| recipe.layers()).filter(|layer| layer.tuned_to.is_some())
}
