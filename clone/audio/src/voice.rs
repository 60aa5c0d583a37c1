//! One sound being played.

use glam::Vec2;
use soccar_content::Sound;

use crate::engine::Engine;
use crate::facts::RATE_HZ;
use crate::{Command, TINY, glide};

#[derive(Clone, Copy)]
pub(crate) struct Voice {
    /// What it glides towards, so that a change makes no click.
    pub wanted: Command,
    /// A loop that this tick's commands have named.
    pub renewed: bool,
    gains: Vec2,
    pitch: f32,
    load: f32,
    muffled: f32,
    /// In the sound's samples.
    cursor: f64,
    engine: Engine,
}

impl Voice {
    /// A shot starts at its level, to keep its attack. A loop fades in, from a place that its key
    /// picks, so that two cars' are not in step.
    pub fn new(wanted: Command, sound: &Sound) -> Self {
        let is_loop = wanted.kind == Command::LOOP;
        let start = if is_loop {
            wanted.key.wrapping_mul(7919) as usize % sound.samples.len().max(1)
        } else {
            0
        };
        Self {
            wanted,
            renewed: true,
            gains: if is_loop { Vec2::ZERO } else { wanted.gains },
            pitch: wanted.pitch,
            load: wanted.load,
            muffled: 0.0,
            cursor: start as f64,
            engine: Engine::new(wanted.key),
        }
    }

    pub fn is_loop(&self) -> bool {
        self.wanted.kind == Command::LOOP
    }

    pub fn loudness(&self) -> f32 {
        self.gains.max(self.wanted.gains).max_element()
    }

    /// Adds itself to `out`. Returns whether it has more to play.
    pub fn play(&mut self, sound: &Sound, out: &mut [Vec2]) -> bool {
        let (rate, is_loop) = (sound.rate_hz as f32 / RATE_HZ as f32, self.is_loop());
        let silent = (self.wanted.delay_frames as usize).min(out.len());
        self.wanted.delay_frames -= silent as u32;
        let length = sound.samples.len() as f64;
        for frame in &mut out[silent..] {
            self.gains += (self.wanted.gains - self.gains) * glide(0.006);
            self.pitch += (self.wanted.pitch - self.pitch) * glide(0.015);
            let sample = if is_loop && sound.grains.len() > 1 {
                self.load += (self.wanted.load + TINY - self.load) * glide(0.05);
                self.engine.next(&sound.samples, &sound.grains, rate, self.pitch, self.load)
            } else {
                let sample = sample_at(&sound.samples, self.cursor, is_loop);
                self.cursor += f64::from(rate * self.pitch);
                if is_loop && self.cursor >= length {
                    self.cursor %= length.max(1.0);
                }
                sample
            };
            self.muffled += (sample + TINY - self.muffled) * self.wanted.brightness;
            *frame += self.gains * self.muffled;
        }
        if is_loop { self.loudness() > 1e-6 } else { self.cursor < length }
    }
}

/// Catmull-Rom through the four samples round `cursor`.
#[inline(always)]
pub(crate) fn sample_at(samples: &[f32], cursor: f64, wraps: bool) -> f32 {
    let whole = cursor as u32;
    let near = samples
        .get((whole as usize).wrapping_sub(1)..)
        .and_then(|rest| rest.first_chunk().copied());
    between(
        near.unwrap_or_else(|| at_an_end(samples, whole as usize, wraps)),
        (cursor - f64::from(whole)) as f32,
    )
}

#[cold]
fn at_an_end(samples: &[f32], whole: usize, wraps: bool) -> [f32; 4] {
    let index = |offset: usize| match wraps {
        true => (whole + offset + samples.len()).wrapping_sub(1) % samples.len().max(1),
        false => (whole + offset).wrapping_sub(1),
    };
    [0, 1, 2, 3].map(|offset| samples.get(index(offset)).copied().unwrap_or(0.0))
}

/// The curve `t` of the way from the second of four samples to the third.
pub(crate) fn between([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
