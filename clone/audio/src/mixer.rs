//! Sums the voices. Once it is made, it neither allocates nor locks.

use glam::Vec2;

use crate::dynamics::{Ducker, Limiter};
use crate::facts::{BUFFER_FRAMES, RATE_HZ};
use crate::voice::Voice;
use crate::{Bank, Command, TICK_FRAMES, glide};

/// Beyond this many, the quietest gives way.
const VOICES: usize = 96;
/// With no tick for this long the game has paused, and its loops fade.
const PAUSED_AFTER_FRAMES: usize = RATE_HZ as usize * 6 / 10;

/// A clone continues exactly as the original would.
#[derive(Clone)]
pub struct Mixer {
    bank: Bank,
    voices: Box<[Option<Voice>; VOICES]>,
    frames_since_tick: usize,
    ducker: Ducker,
    limiter: Limiter,
}

impl Mixer {
    pub fn new(bank: Bank) -> Self {
        Self {
            bank,
            voices: Box::new([None; VOICES]),
            frames_since_tick: 0,
            ducker: Ducker::new(),
            limiter: Limiter::new(),
        }
    }

    pub fn apply(&mut self, command: Command) {
        if command.kind == Command::END_OF_TICK {
            self.frames_since_tick = 0;
            return self.end_loops_not_renewed();
        }
        if command.kind == Command::END_MOMENTS {
            for voice in
                self.voices.iter_mut().flatten().filter(|voice| voice.wanted.ducks_others != 0)
            {
                voice.wanted.release = glide(0.15);
                voice.end();
            }
            return;
        }
        let Some(sound) = self.bank.0.get(command.sound as usize) else { return };
        for (index, layer) in sound.layers.iter().enumerate() {
            let gain = layer.gain_at(command.intensity);
            if gain == 0.0 {
                continue;
            }
            let wanted = Command { gains: command.gains * gain, ..command };
            if let Some(voice) =
                self.voices.iter_mut().flatten().find(|voice| voice.continues(&wanted, index))
            {
                voice.renew(wanted);
                continue;
            }
            let loudness = |slot: &Option<Voice>| slot.as_ref().map_or(-1.0, Voice::loudness);
            if let Some(slot) =
                self.voices.iter_mut().min_by(|a, b| loudness(a).total_cmp(&loudness(b)))
            {
                *slot = Voice::new(wanted, sound, index);
            }
        }
    }

    /// Takes the sounds that were empty in its own bank, from another of the same ids.
    pub fn fill_in(&mut self, more: Bank) {
        for (own, sound) in self.bank.0.iter_mut().zip(more.0) {
            if own.layers.is_empty() {
                *own = sound;
            }
        }
    }

    fn end_loops_not_renewed(&mut self) {
        for voice in self.voices.iter_mut().flatten() {
            voice.end_unless_renewed();
        }
    }

    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        for out in out.chunks_mut(BUFFER_FRAMES) {
            let mut buses = [[Vec2::ZERO; BUFFER_FRAMES]; 2];
            for slot in self.voices.iter_mut() {
                slot.take_if(|voice| {
                    let bus = &mut buses[usize::from(voice.wanted.ducks_others != 0)][..out.len()];
                    !voice.play(&self.bank.0[voice.wanted.sound as usize], bus)
                });
            }
            for (frame, (rest, moment)) in out.iter_mut().zip(buses[0].iter().zip(&buses[1])) {
                *frame = self.limiter.process(moment + rest * self.ducker.gain(*moment)).into();
            }
            self.frames_since_tick = self.frames_since_tick.saturating_add(out.len());
            if self.frames_since_tick > PAUSED_AFTER_FRAMES {
                self.end_loops_not_renewed();
            }
        }
    }

    /// Takes commands up to the end of a tick, and plays for as long as a tick lasts.
    pub fn play_tick(
        &mut self,
        commands: &mut impl Iterator<Item = Command>,
    ) -> [[f32; 2]; TICK_FRAMES] {
        for command in commands {
            self.apply(command);
            if command.kind == Command::END_OF_TICK {
                break;
            }
        }
        let mut out = [[0.0; 2]; TICK_FRAMES];
        self.render(&mut out);
        out
    }
}
