//! Places each cue for the listener's ears.

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use glam::Vec2;
use soccar_content::Pack;

use crate::facts::{RATE_HZ, SPREAD_WITHIN_UU};
use crate::{Bus, Cue, Cues, amplitude, glide};

/// A source to one side is still heard faintly by the far ear.
const WIDEST_PAN: f32 = 0.8;
/// The air takes the top off a sound: by half at this distance.
const MUFFLED_AT_UU: f32 = 3500.0;

/// One instruction to a mixer.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Command {
    pub(crate) kind: u32,
    pub(crate) key: u32,
    /// An index into the bank.
    pub(crate) sound: u32,
    pub(crate) ducks_others: u32,
    pub(crate) delay_frames: u32,
    pub(crate) gains: Vec2,
    pub(crate) pitch: f32,
    pub(crate) intensity: f32,
    pub(crate) variant: u32,
    /// The share of its gain that a loop loses in a frame, once it has ended.
    pub(crate) release: f32,
    /// A low-pass pole's share, from 0 to 1 for none.
    pub(crate) brightness: f32,
}

impl Command {
    /// The last of each tick's commands.
    pub(crate) const END_OF_TICK: u32 = 0;
    pub(crate) const SHOT: u32 = 1;
    pub(crate) const LOOP: u32 = 2;
    /// It lasts while it is listed, like a loop, but does not repeat.
    pub(crate) const HELD_SHOT: u32 = 3;
    pub(crate) const END_MOMENTS: u32 = 4;
}

/// It needs only the ids of a pack's sounds, in the order that a [`crate::Bank`] keeps them.
#[derive(Clone)]
pub struct Conductor(Arc<[String]>);

impl Conductor {
    pub fn new(pack: &Pack) -> Self {
        Self(pack.sounds.keys().cloned().collect())
    }

    /// One tick's commands.
    pub fn conduct<'a>(&'a self, cues: &'a Cues) -> impl Iterator<Item = Command> + 'a {
        let shots = cues.shots.iter().map(|cue| (Command::SHOT, 0, cue));
        let kind = |cue: &Cue| if cue.plays_once { Command::HELD_SHOT } else { Command::LOOP };
        let loops = cues.loops.iter().map(move |(key, cue)| (kind(cue), *key, cue));
        let command = |(kind, key, cue): (u32, u32, &Cue)| {
            let sound = self.0.binary_search_by(|id| id.as_str().cmp(&cue.sound)).ok()? as u32;
            Some(Command { kind, key, sound, ..placed(cue, cues) })
                .filter(|command| command.gains != Vec2::ZERO)
        };
        let ending = cues
            .ends_moments
            .then_some(Command { kind: Command::END_MOMENTS, ..Command::default() });
        ending.into_iter().chain(shots.chain(loops).filter_map(command)).chain([Command::default()])
    }
}

/// Constant-power panning, level and brightness by distance, and the Doppler shift.
fn placed(cue: &Cue, Cues { listener, volumes, .. }: &Cues) -> Command {
    let offset = cue.position.map(|position| position - listener.position).unwrap_or_default();
    let distance = offset.length();
    let beyond_spread = distance.max(SPREAD_WITHIN_UU);
    let pan = (cue.pan + offset.dot(listener.right) / beyond_spread).clamp(-1.0, 1.0) * WIDEST_PAN;
    let approach = -cue.velocity.normalize_or_zero().dot(offset.normalize_or_zero());
    let level =
        amplitude(cue.gain_db) * volumes.amplitude(cue.bus) * cue.falloff.amplitude_at(distance);
    Command {
        ducks_others: u32::from(cue.bus == Bus::Moment),
        delay_frames: (cue.delay_s * RATE_HZ as f32) as u32,
        gains: Vec2::from_angle((1.0 + pan) * FRAC_PI_4) * level,
        pitch: (cue.pitch * libm::exp2f(approach * cue.doppler_cents / 1200.0)).clamp(0.05, 16.0),
        intensity: cue.intensity,
        variant: cue.variant,
        // Five time constants take it 43 dB down.
        release: glide(cue.release_s / 5.0).min(1.0),
        brightness: 1.0 / (1.0 + (beyond_spread - SPREAD_WITHIN_UU) / MUFFLED_AT_UU),
        ..Command::default()
    }
}
