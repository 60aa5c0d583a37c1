//! What holds levels in: the engine's compressor, the ducker, and the limiter.

use glam::Vec2;

use crate::facts::DUCK_DB;
use crate::{TINY, amplitude, glide};

/// Two to one above its threshold.
#[derive(Clone, Copy, Default)]
pub(crate) struct Compressor {
    power: f32,
    gain: f32,
    frames: u8,
}

impl Compressor {
    pub fn process(&mut self, sample: f32) -> f32 {
        const THRESHOLD_POWER: f32 = 0.04;
        self.power += (sample * sample - self.power) * glide(0.03);
        // The power moves slowly, and the roots are dear.
        if self.frames.is_multiple_of(16) {
            self.gain = (THRESHOLD_POWER / self.power.max(THRESHOLD_POWER)).sqrt().sqrt();
        }
        self.frames = self.frames.wrapping_add(1);
        sample * self.gain
    }
}

#[derive(Clone)]
pub(crate) struct Ducker {
    level: f32,
    deepest: f32,
}

impl Ducker {
    pub fn new() -> Self {
        Self { level: 0.0, deepest: amplitude(-DUCK_DB) }
    }

    /// The gain for everything else, while `moment` plays.
    pub fn gain(&mut self, moment: Vec2) -> f32 {
        const FULLY_AT: f32 = 0.15;
        let level = moment.abs().max_element() + TINY;
        self.level +=
            (level - self.level) * if level > self.level { glide(0.01) } else { glide(0.4) };
        1.0 - (1.0 - self.deepest) * (self.level / FULLY_AT).min(1.0)
    }
}

/// Looks this many frames ahead, so that the gain is down before a peak arrives.
const AHEAD: usize = 64;
/// A decibel below full scale, which leaves room for a device's resampling.
pub(crate) const CEILING: f32 = 0.89;

#[derive(Clone)]
pub(crate) struct Limiter {
    waiting: [Vec2; AHEAD],
    next: usize,
    gain: f32,
    /// The gain that the waiting frames need, the step towards it, and the frames that it holds for.
    needed: f32,
    fall: f32,
    held: usize,
}

impl Limiter {
    pub fn new() -> Self {
        Self { waiting: [Vec2::ZERO; AHEAD], next: 0, gain: 1.0, needed: 1.0, fall: 0.0, held: 0 }
    }

    pub fn process(&mut self, frame: Vec2) -> Vec2 {
        let allowed = CEILING / frame.abs().max_element().max(CEILING);
        if allowed < 1.0 {
            self.held = AHEAD + 1;
            self.needed = self.needed.min(allowed);
            self.fall = self.fall.max((self.gain - allowed) / AHEAD as f32);
        }
        if self.held > 0 {
            self.held -= 1;
            self.gain = (self.gain - self.fall).max(self.needed.min(self.gain));
        } else {
            (self.needed, self.fall) = (1.0, 0.0);
            self.gain += (1.0 - self.gain) * glide(0.08);
        }
        self.next = (self.next + 1) % AHEAD;
        std::mem::replace(&mut self.waiting[self.next], frame) * self.gain
    }
}
