//! Places each cue for the listener's ears.

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use glam::Vec2;
use soccar_content::Pack;

use crate::facts::{FULL_LEVEL_WITHIN_UU, RATE_HZ, SOUND_SPEED_UU_S};
use crate::{Bus, Cue, Cues, amplitude};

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
    pub(crate) load: f32,
    /// A low-pass pole's share, from 0 to 1 for none.
    pub(crate) brightness: f32,
}

impl Command {
    /// The last of each tick's commands.
    pub(crate) const END_OF_TICK: u32 = 0;
    pub(crate) const SHOT: u32 = 1;
    pub(crate) const LOOP: u32 = 2;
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
        let loops = cues.loops.iter().map(|(key, cue)| (Command::LOOP, *key, cue));
        let command = |(kind, key, cue): (u32, u32, &Cue)| {
            let sound = self.0.binary_search_by(|id| id.as_str().cmp(&cue.sound)).ok()? as u32;
            Some(Command { kind, key, sound, ..placed(cue, cues) })
                .filter(|command| command.gains != Vec2::ZERO)
        };
        shots.chain(loops).filter_map(command).chain([Command::default()])
    }
}

/// Constant-power panning, level and brightness by distance, and the Doppler shift.
fn placed(cue: &Cue, Cues { listener, volumes, .. }: &Cues) -> Command {
    let offset = cue.position.map(|position| position - listener.position).unwrap_or_default();
    let (distance, away) = (offset.length().max(FULL_LEVEL_WITHIN_UU), offset.normalize_or_zero());
    let pan = (cue.pan + offset.dot(listener.right) / distance).clamp(-1.0, 1.0) * WIDEST_PAN;
    let [ear, source] = [listener.velocity, cue.velocity]
        .map(|velocity| (SOUND_SPEED_UU_S + velocity.dot(away)).max(SOUND_SPEED_UU_S / 2.0));
    let level =
        amplitude(cue.gain_db) * volumes.amplitude(cue.bus) * FULL_LEVEL_WITHIN_UU / distance;
    Command {
        ducks_others: u32::from(cue.bus == Bus::Moment),
        delay_frames: (cue.delay_s * RATE_HZ as f32) as u32,
        gains: Vec2::from_angle((1.0 + pan) * FRAC_PI_4) * level,
        pitch: (cue.pitch * ear / source).clamp(0.05, 16.0),
        load: cue.load,
        brightness: 1.0 / (1.0 + (distance - FULL_LEVEL_WITHIN_UU) / MUFFLED_AT_UU),
        ..Command::default()
    }
}
