//! One sound being played.

use glam::{Vec2, Vec4, Vec4Swizzles};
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
    /// The two ears' gains, the pitch and the load, together so that they glide in one instruction.
    now: Vec4,
    muffled: f32,
    cursor: Cursor,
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
            now: if is_loop { Vec2::ZERO } else { wanted.gains }
                .extend(wanted.pitch)
                .extend(wanted.load),
            muffled: 0.0,
            cursor: Cursor::at(start as u32),
            engine: Engine::new(wanted.key),
        }
    }

    pub fn is_loop(&self) -> bool {
        self.wanted.kind == Command::LOOP
    }

    pub fn loudness(&self) -> f32 {
        self.now.xy().max(self.wanted.gains).max_element()
    }

    /// Adds itself to `out`. Returns whether it has more to play.
    pub fn play(&mut self, sound: &Sound, out: &mut [Vec2]) -> bool {
        let (rate, is_loop) = (sound.rate_hz as f32 / RATE_HZ as f32, self.is_loop());
        let silent = (self.wanted.delay_frames as usize).min(out.len());
        self.wanted.delay_frames -= silent as u32;
        let length = Cursor::at(sound.samples.len() as u32);
        const GLIDES: Vec4 = Vec4::new(glide(0.006), glide(0.006), glide(0.015), glide(0.05));
        let (samples, Command { gains, pitch, load, brightness, .. }) =
            (&sound.samples[..], self.wanted);
        let (wanted, mut now, mut muffled, mut cursor) =
            (gains.extend(pitch).extend(load) + TINY, self.now, self.muffled, self.cursor);
        let is_granular = is_loop && sound.grains.len() > 1;
        for frame in &mut out[silent..] {
            now += (wanted - now) * GLIDES;
            let sample = if is_granular {
                self.engine.next(samples, &sound.grains, rate, now.z, now.w)
            } else {
                let sample = sample_at(samples, cursor, is_loop);
                cursor.advance(rate * now.z);
                if cursor >= length && is_loop {
                    cursor.0 %= length.0.max(1);
                }
                sample
            };
            muffled += (sample + TINY - muffled) * brightness;
            *frame += (now * muffled).xy();
        }
        (self.now, self.muffled, self.cursor) = (now, muffled, cursor);
        if is_loop { self.loudness() > 1e-6 } else { self.cursor < length }
    }
}

/// A place in a sound's samples, in fixed point: taking a float apart for every sample is slow.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Cursor(pub u64);

impl Cursor {
    const FRACTION_BITS: u32 = 24;
    const ONE: f32 = (1 << Self::FRACTION_BITS) as f32;

    pub fn at(sample: u32) -> Self {
        Self(u64::from(sample) << Self::FRACTION_BITS)
    }

    pub fn advance(&mut self, samples: f32) {
        self.0 += u64::from((samples * Self::ONE) as i32 as u32);
    }
}

/// Catmull-Rom through the four samples round `cursor`.
#[inline(always)]
pub(crate) fn sample_at(samples: &[f32], cursor: Cursor, wraps: bool) -> f32 {
    let (whole, fraction) =
        ((cursor.0 >> Cursor::FRACTION_BITS) as usize, cursor.0 as i32 & (Cursor::ONE as i32 - 1));
    let near = samples.get(whole.wrapping_sub(1)..).and_then(|rest| rest.first_chunk().copied());
    between(near.unwrap_or_else(|| at_an_end(samples, whole, wraps)), fraction as f32 / Cursor::ONE)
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
#[inline(always)]
pub(crate) fn between(samples: [f32; 4], t: f32) -> f32 {
    let weights = ((Vec4::new(-0.5, 1.5, -1.5, 0.5) * t + Vec4::new(1.0, -2.5, 2.0, -0.5)) * t
        + Vec4::new(-0.5, 0.0, 0.5, 0.0))
        * t
        + Vec4::Y;
    // Summed in a stated order, so that every platform gives the same bits.
    let terms = weights * Vec4::from_array(samples);
    let pairs = terms + terms.zwzw();
    pairs.x + pairs.y
}
