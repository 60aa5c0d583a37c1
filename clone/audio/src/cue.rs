//! What the game asks to be heard.

use std::borrow::Cow;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Curve;

/// What is to be heard during one tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cues {
    pub listener: Listener,
    pub volumes: Volumes,
    /// Sounds that start now and play to their end.
    pub shots: Vec<Cue>,
    /// Sounds that repeat while they are listed, each under a key that it keeps from tick to tick.
    pub loops: Vec<(u32, Cue)>,
    /// Whatever is still ringing on [`Bus::Moment`] fades out.
    pub ends_moments: bool,
}

impl Cues {
    /// The ids of the sounds that start or go on.
    pub fn sounds(&self) -> impl Iterator<Item = &str> {
        self.shots.iter().chain(self.loops.iter().map(|(_, cue)| cue)).map(|cue| &*cue.sound)
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Listener {
    pub position: Vec3,
    /// Towards the right ear.
    pub right: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    Gameplay,
    /// Gameplay's loud moments, which duck the other buses.
    Moment,
    Crowd,
    Music,
    Interface,
}

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Volumes {
    pub master: f32,
    pub gameplay: f32,
    pub crowd: f32,
    pub music: f32,
    pub interface: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, gameplay: 1.0, crowd: 1.0, music: 1.0, interface: 1.0 }
    }
}

impl Volumes {
    /// Squared, so that a slider's travel sounds even.
    pub(crate) fn amplitude(self, bus: Bus) -> f32 {
        let level = self.master
            * match bus {
                Bus::Gameplay | Bus::Moment => self.gameplay,
                Bus::Crowd => self.crowd,
                Bus::Music => self.music,
                Bus::Interface => self.interface,
            };
        level * level
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// The id of a sound in the pack. An unknown one is silent.
    pub sound: Cow<'static, str>,
    pub bus: Bus,
    pub gain_db: f32,
    /// A multiple of the sound's own speed.
    pub pitch: f32,
    /// It chooses among the sound's layers, in the sound's own unit. For an engine it is the throttle, from 0 to 1.
    pub intensity: f32,
    /// It chooses each layer's variant. Successive numbers never choose the same one twice running.
    pub variant: u32,
    /// `None` is heard at full level, wherever `pan` says.
    pub position: Option<Vec3>,
    /// Its gain in dB by its distance.
    pub falloff: Curve,
    pub velocity: Vec3,
    /// How much sharper it is when it moves straight at the listener.
    pub doppler_cents: f32,
    /// From -1 on the left to 1.
    pub pan: f32,
    /// Silence before it starts.
    pub delay_s: f32,
    /// For a loop: how long it takes to fade once it is no longer listed.
    pub release_s: f32,
    /// For a loop: it plays only once, and the listing just lets it be cut short.
    pub plays_once: bool,
}

impl Cue {
    pub fn new(sound: impl Into<Cow<'static, str>>, gain_db: f32) -> Self {
        Self {
            sound: sound.into(),
            bus: Bus::Gameplay,
            gain_db,
            pitch: 1.0,
            intensity: 0.0,
            variant: 0,
            position: None,
            falloff: Curve(&[[0.0, 0.0]]),
            velocity: Vec3::ZERO,
            doppler_cents: 0.0,
            pan: 0.0,
            delay_s: 0.0,
            release_s: 0.03,
            plays_once: false,
        }
    }

    pub fn at(self, position: Vec3, falloff: Curve) -> Self {
        Self { position: Some(position), falloff, ..self }
    }

    pub fn moving(self, velocity: Vec3, doppler_cents: f32) -> Self {
        Self { velocity, doppler_cents, ..self }
    }

    pub fn pitched(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sharper by so many hundredths of a semitone.
    pub fn detuned(self, cents: f32) -> Self {
        Self { pitch: self.pitch * libm::exp2f(cents / 1200.0), ..self }
    }

    pub fn louder(self, by_db: f32) -> Self {
        Self { gain_db: self.gain_db + by_db, ..self }
    }

    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    pub fn released_over(self, release_s: f32) -> Self {
        Self { release_s, ..self }
    }

    pub fn on(self, bus: Bus) -> Self {
        Self { bus, ..self }
    }
}
