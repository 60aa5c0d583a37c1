//! One layer of a sound being played.

use glam::{Vec2, Vec4, Vec4Swizzles};
use soccar_content::Sound;

use crate::engine::Engine;
use crate::facts::RATE_HZ;
use crate::{Command, TINY, glide};

/// A loop that has faded to this is dropped.
const INAUDIBLE: f32 = 1e-5;

#[derive(Clone, Copy)]
pub(crate) struct Voice {
    /// What it glides towards, so that a change makes no click.
    pub wanted: Command,
    layer: usize,
    variant: usize,
    /// This tick's commands have named it.
    is_renewed: bool,
    /// It is fading out, as a loop does once it is no longer named.
    has_ended: bool,
    /// The two ears' gains, the pitch and the intensity, together so that they glide in one instruction.
    now: Vec4,
    muffled: f32,
    cursor: Cursor,
    engine: Engine,
}

impl Voice {
    /// A shot starts at its level, to keep its attack. A loop fades in, from a place that its key picks, so that two
    /// cars' are not in step. `None` if the layer has no samples.
    pub fn new(wanted: Command, sound: &Sound, layer: usize) -> Option<Self> {
        let variants = &sound.layers[layer].variants;
        let variant = (wanted.variant as usize).checked_rem(variants.len())?;
        let start =
            (wanted.key.wrapping_mul(7919) as usize).checked_rem(variants[variant].len())?;
        let repeats = wanted.kind == Command::LOOP;
        let gains = if repeats { Vec2::ZERO } else { wanted.gains };
        Some(Self {
            wanted,
            layer,
            variant,
            is_renewed: true,
            has_ended: false,
            now: gains.extend(wanted.pitch).extend(wanted.intensity),
            muffled: 0.0,
            cursor: Cursor::at(if repeats { start as u32 } else { 0 }),
            engine: Engine::new(wanted.key),
        })
    }

    /// Whether the command is for this voice, and not for a new one. A loop that is fading swells again.
    pub fn continues(&self, command: &Command, layer: usize) -> bool {
        let is_same = (self.wanted.kind, self.wanted.key, self.wanted.sound, self.layer)
            == (command.kind, command.key, command.sound, layer);
        is_same
            && (command.kind == Command::LOOP
                || (command.kind == Command::HELD_SHOT && !self.has_ended))
    }

    pub fn renew(&mut self, wanted: Command) {
        self.wanted = wanted;
        self.is_renewed = true;
        self.has_ended = false;
    }

    /// Call it as each tick ends.
    pub fn end_unless_renewed(&mut self) {
        if self.wanted.kind != Command::SHOT && !std::mem::take(&mut self.is_renewed) {
            self.end();
        }
    }

    pub fn end(&mut self) {
        self.wanted.gains = Vec2::ZERO;
        self.has_ended = true;
    }

    pub fn loudness(&self) -> f32 {
        self.now.xy().max(self.wanted.gains).max_element()
    }

    /// Adds itself to `out`. Returns whether it has more to play.
    pub fn play(&mut self, sound: &Sound, out: &mut [Vec2]) -> bool {
        let samples = &sound.layers[self.layer].variants[self.variant][..];
        let length = Cursor::at(samples.len() as u32);
        let repeats = self.wanted.kind == Command::LOOP;
        if self.cursor >= length && !repeats {
            // A held shot waits, so that it is not started again.
            return self.wanted.kind == Command::HELD_SHOT && !self.has_ended;
        }
        let silent = (self.wanted.delay_frames as usize).min(out.len());
        self.wanted.delay_frames -= silent as u32;
        let Command { gains, pitch, intensity, brightness, release, .. } = self.wanted;
        let rate = sound.rate_hz as f32 / RATE_HZ as f32;
        let gain_glide = if self.has_ended { release } else { glide(0.006) };
        let glides = Vec4::new(gain_glide, gain_glide, glide(0.015), glide(0.05));
        let wanted = gains.extend(pitch).extend(intensity) + TINY;
        let is_granular = repeats && sound.grains.len() > 1;
        // Copies, which stay in registers.
        let Self { mut now, mut muffled, mut cursor, .. } = *self;
        for frame in &mut out[silent..] {
            now += (wanted - now) * glides;
            let sample = if is_granular {
                self.engine.next(samples, &sound.grains, rate, now.z, now.w)
            } else {
                let sample = sample_at(samples, cursor, repeats);
                cursor.advance(rate * now.z);
                if cursor >= length && repeats {
                    cursor.0 %= length.0;
                }
                sample
            };
            muffled += (sample + TINY - muffled) * brightness;
            *frame += (now * muffled).xy();
        }
        self.now = now;
        self.muffled = muffled;
        self.cursor = cursor;
        !self.has_ended || self.loudness() > INAUDIBLE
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
