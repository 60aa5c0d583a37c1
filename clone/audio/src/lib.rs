//! Sound. Each tick's [`Cues`] are turned by a [`Conductor`] into [`Command`]s, which are plain numbers
//! that can cross to an audio thread, where a [`Mixer`] plays them. No clock or device is involved, so
//! the same cues always give the same samples.

mod bank;
mod conductor;
mod cue;
mod curve;
mod dynamics;
mod engine;
mod mixer;
mod stream;
mod voice;

pub use bank::Bank;
pub use conductor::{Command, Conductor};
pub use cue::{Bus, Cue, Cues, Listener, Volumes};
pub use curve::Curve;
pub use mixer::Mixer;
pub use stream::Stream;

pub mod facts {
    //! Facts of mixing.

    const ARTICLE: &str = "the article \"Cloning Rocket League\"";

    soccar_facts::ledger! {
        area "sound";
        /// The rate at which the game mixes.
        RATE_HZ: u32 = 48_000, Likely, ARTICLE;
        /// The frames that it mixes at a time.
        BUFFER_FRAMES: usize = 512, Likely, ARTICLE;
        /// A sound within this distance is spread towards both ears.
        SPREAD_WITHIN_UU: f32 = 600.0, StandIn, "not recovered";
        /// How far a loud moment ducks everything else.
        DUCK_DB: f32 = 9.0, StandIn, "the game has a dynamic mix, whose figures are not recovered";
    }
}

/// Stereo frames in one of the game's ticks.
pub const TICK_FRAMES: usize = facts::RATE_HZ as usize / 120;

/// Added to what would otherwise decay into denormal numbers, which are very slow.
const TINY: f32 = 1e-12;

/// The multiplier for a gain.
pub fn amplitude(gain_db: f32) -> f32 {
    libm::powf(10.0, gain_db / 20.0)
}

/// The share of the way that a value with this time constant moves in a frame.
const fn glide(time_s: f32) -> f32 {
    1.0 / (time_s * facts::RATE_HZ as f32)
}
