//! One sound being played.

use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use glam::Vec2;
use soccar_content::Sound;

use crate::facts::{FULL_LEVEL_WITHIN_UU, RATE_HZ};
use crate::{Cue, Listener, amplitude};

/// A source to one side is still heard faintly by the far ear.
const WIDEST_PAN: f32 = 0.8;

#[derive(Clone)]
pub(crate) struct Voice {
    pub cue: Cue,
    sound: Arc<Sound>,
    looped: bool,
    /// In the sound's samples; negative during a delay.
    cursor: f64,
    /// Left and right, as the last block ended.
    gains: Vec2,
}

impl Voice {
    /// A shot starts at its level, to keep its attack. A loop fades in over its first block.
    pub fn new(cue: Cue, sound: Arc<Sound>, looped: bool, listener: Listener) -> Self {
        let gains = if looped { Vec2::ZERO } else { gains(&cue, listener) };
        let cursor = -f64::from(cue.delay_s * cue.pitch) * f64::from(sound.rate_hz);
        Self { cue, sound, looped, cursor, gains }
    }

    pub fn finished(&self) -> bool {
        !self.looped && self.cursor >= self.sound.samples.len() as f64
    }

    /// Adds a block to `out`. Gains glide across it so that a change makes no click.
    /// With no listener it fades out.
    pub fn play(&mut self, listener: Option<Listener>, out: &mut [[f32; 2]]) {
        let target = listener.map_or(Vec2::ZERO, |listener| gains(&self.cue, listener));
        let glide = (target - self.gains) / out.len() as f32;
        let speed = f64::from(self.cue.pitch.max(0.01)) * f64::from(self.sound.rate_hz)
            / f64::from(RATE_HZ);
        for frame in out {
            self.gains += glide;
            *frame = (Vec2::from(*frame) + self.gains * self.sample()).into();
            self.cursor += speed;
        }
        self.gains = target;
        if self.looped {
            self.cursor %= self.sound.samples.len() as f64;
        }
    }

    /// Catmull-Rom through the four samples round the cursor.
    fn sample(&self) -> f32 {
        let samples = &self.sound.samples;
        let whole = self.cursor.floor();
        let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| {
            let index = whole as i64 + offset;
            let index = if self.looped && whole >= 0.0 {
                index.rem_euclid(samples.len() as i64)
            } else {
                index
            };
            usize::try_from(index).ok().and_then(|index| samples.get(index)).map_or(0.0, |s| *s)
        });
        let t = (self.cursor - whole) as f32;
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}

/// Constant-power panning, and level by distance.
fn gains(cue: &Cue, listener: Listener) -> Vec2 {
    let offset = cue.position.map(|position| position - listener.position).unwrap_or_default();
    let distance = offset.length().max(FULL_LEVEL_WITHIN_UU);
    let pan = offset.dot(listener.right) / distance * WIDEST_PAN;
    Vec2::from_angle((1.0 + pan) * FRAC_PI_4) * amplitude(cue.gain_db) * FULL_LEVEL_WITHIN_UU
        / distance
}
