//! The mixer. Each tick's [`Cues`] go in and that tick's stereo samples come out, with no clock or
//! device involved, so the same cues always give the same samples.

mod mixer;
mod voice;

use std::borrow::Cow;

use glam::Vec3;

pub use mixer::Mixer;

pub mod facts {
    //! Facts of mixing.

    const ARTICLE: &str = "the article \"Cloning Rocket League\"";

    soccar_facts::ledger! {
        area "sound";
        /// The rate at which the game mixes.
        RATE_HZ: u32 = 48_000, Likely, ARTICLE;
        /// A sound is at full level within this distance, and falls as 1 / distance beyond.
        FULL_LEVEL_WITHIN_UU: f32 = 600.0, StandIn, "no recording of the game's sound is public";
    }
}

/// What is to be heard during one tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cues {
    pub listener: Listener,
    /// Sounds that start now and play to their end.
    pub shots: Vec<Cue>,
    /// Sounds that repeat while they are listed, each under a key that it keeps from tick to tick.
    pub loops: Vec<(u32, Cue)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Listener {
    pub position: Vec3,
    /// Towards the right ear.
    pub right: Vec3,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// The id of a sound in the pack. An unknown one is silent.
    pub sound: Cow<'static, str>,
    pub gain_db: f32,
    /// A multiple of the sound's own speed.
    pub pitch: f32,
    /// `None` is heard in the middle, at full level.
    pub position: Option<Vec3>,
    /// Silence before it starts.
    pub delay_s: f32,
}

impl Cue {
    pub fn new(sound: impl Into<Cow<'static, str>>, gain_db: f32) -> Self {
        Self { sound: sound.into(), gain_db, pitch: 1.0, position: None, delay_s: 0.0 }
    }

    pub fn at(self, position: Vec3) -> Self {
        Self { position: Some(position), ..self }
    }

    pub fn pitched(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }
}

/// The multiplier for a gain.
pub fn amplitude(gain_db: f32) -> f32 {
    libm::powf(10.0, gain_db / 20.0)
}
