//! Tools for making sounds: sources, filters, envelopes and a room.

use std::f32::consts::{PI, TAU};

use libm::{expf, sinf, tanf, tanhf};

use crate::textures::random;

/// It holds all that these sounds have, in two thirds of the mixer's samples.
pub(super) const RATE_HZ: u32 = 32_000;
pub(super) const RATE: f32 = RATE_HZ as f32;

#[derive(Clone, Default)]
pub(super) struct Signal(pub Vec<f32>);

#[derive(Clone, Copy)]
pub(super) enum Pass {
    Low,
    Band,
    High,
}

/// Falls from 1 with this time constant.
pub(super) fn decay(time_s: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| expf(-at_s / time_s)
}

/// Rises with the first time constant and falls with the second.
pub(super) fn swell(rise_s: f32, fall_s: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| (1.0 - expf(-at_s / rise_s)) * expf(-at_s / fall_s)
}

/// Moves from one value towards another with this time constant.
pub(super) fn slide(from: f32, to: f32, time_s: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| to + (from - to) * expf(-at_s / time_s)
}

/// Wanders between 0 and 1, changing its mind `hz` times a second.
pub(super) fn wander(seed: u32, hz: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| {
        let (step, t) = ((at_s * hz) as u32, (at_s * hz).fract());
        random(seed, step) + (random(seed, step + 1) - random(seed, step)) * t * t * (3.0 - 2.0 * t)
    }
}

impl Signal {
    pub fn of(length_s: f32, sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..(length_s * RATE) as u32).map(|index| index as f32 / RATE).map(sample).collect())
    }

    pub fn noise(seed: u32, length_s: f32) -> Self {
        Self((0..(length_s * RATE) as u32).map(|index| random(index, seed) * 2.0 - 1.0).collect())
    }

    /// Clicks of random size, `per_s` of them a second.
    pub fn crackle(seed: u32, length_s: f32, per_s: impl Fn(f32) -> f32) -> Self {
        let click = |index: u32| {
            f32::from(random(seed, index) < per_s(index as f32 / RATE) / RATE)
                * (random(index, seed) * 2.0 - 1.0)
        };
        Self((0..(length_s * RATE) as u32).map(click).collect())
    }

    /// The first `partials` of a sawtooth, so with one it is a sine.
    pub fn tone(length_s: f32, partials: u8, hz: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.0_f32;
        Self::of(length_s, |at_s| {
            phase = (phase + hz(at_s) / RATE).fract();
            // Each partial's sine follows from the two before it.
            let doubled = 2.0 * libm::cosf(TAU * phase);
            let sines = std::iter::successors(Some([0.0, sinf(TAU * phase)]), |[last, this]| {
                Some([*this, doubled * this - last])
            });
            (1..=partials).zip(sines).map(|(order, [_, sine])| sine / f32::from(order)).sum()
        })
    }

    /// A struck body's modes, each as frequency, weight and decay time. They start sharp by `bend`, and settle.
    pub fn ring(length_s: f32, bend: f32, modes: &[[f32; 3]]) -> Self {
        let mode = |sum: Self, [hz, weight, decay_s]: &[f32; 3]| {
            sum.with(
                *weight,
                Self::tone(length_s, 1, slide(hz * (1.0 + bend), *hz, 0.02))
                    .shaped(decay(*decay_s)),
            )
        };
        modes.iter().fold(Self::default(), mode)
    }

    pub fn shaped(mut self, envelope: impl Fn(f32) -> f32) -> Self {
        self.0
            .iter_mut()
            .enumerate()
            .for_each(|(index, sample)| *sample *= envelope(index as f32 / RATE));
        self
    }

    /// Through Simper's state-variable filter, whose cutoff may move.
    pub fn filtered(mut self, pass: Pass, q: f32, hz: impl Fn(f32) -> f32) -> Self {
        let mut held = [0.0; 2];
        for (index, sample) in self.0.iter_mut().enumerate() {
            let g = tanf(PI * hz(index as f32 / RATE).min(RATE * 0.45) / RATE);
            let band = (held[0] + g * (*sample - held[1])) / (1.0 + g * (g + 1.0 / q));
            let low = held[1] + g * band;
            held = [2.0 * band - held[0], 2.0 * low - held[1]];
            *sample = [low, band / q, *sample - band / q - low][pass as usize];
        }
        self
    }

    pub fn low(self, hz: f32) -> Self {
        self.filtered(Pass::Low, 0.7, |_| hz)
    }

    pub fn band(self, hz: f32, q: f32) -> Self {
        self.filtered(Pass::Band, q, |_| hz)
    }

    pub fn high(self, hz: f32) -> Self {
        self.filtered(Pass::High, 0.7, |_| hz)
    }

    /// Through resonances side by side, each as frequency, sharpness and weight.
    pub fn resonating(&self, peaks: &[[f32; 3]]) -> Self {
        peaks.iter().fold(Self::default(), |sum, [hz, q, weight]| {
            sum.with(*weight, self.clone().band(*hz, *q))
        })
    }

    pub fn with(self, weight: f32, layer: Self) -> Self {
        self.with_at(0.0, weight, layer)
    }

    pub fn with_at(mut self, at_s: f32, weight: f32, layer: Self) -> Self {
        let first = (at_s * RATE) as usize;
        self.0.resize(self.0.len().max(first + layer.0.len()), 0.0);
        self.0[first..].iter_mut().zip(layer.0).for_each(|(sum, sample)| *sum += sample * weight);
        self
    }

    pub fn driven(self, drive: f32) -> Self {
        Self(self.0.into_iter().map(|sample| tanhf(sample * drive)).collect())
    }

    /// With the stadium's echo: damped combs, side by side.
    pub fn echoing(self, wet: f32) -> Self {
        let comb = |delay_s: f32| {
            let (delay, mut out, mut damped) =
                ((delay_s * RATE) as usize, vec![0.0; self.0.len()], 0.0);
            for index in delay..out.len() {
                damped += (self.0[index - delay] + out[index - delay] * 0.7 - damped) * 0.35;
                out[index] = damped;
            }
            Self(out).high(160.0)
        };
        let tails = [0.0371, 0.0533, 0.0719, 0.0893, 0.1097].map(comb);
        tails.into_iter().fold(self, |sum, tail| sum.with(wet, tail))
    }

    /// With no click at either end.
    pub fn shot(self) -> Self {
        let length_s = self.0.len() as f32 / RATE;
        self.high(25.0).shaped(|at_s| {
            (at_s / 0.0004).min(1.0) * ((length_s - at_s) / (length_s * 0.3)).min(1.0)
        })
    }

    /// Shortened by fading its end into its start.
    pub fn looped(mut self) -> Self {
        let tail = self.0.split_off(self.0.len() - RATE_HZ as usize / 5);
        for (index, (head, late)) in self.0.iter_mut().zip(&tail).enumerate() {
            let share = index as f32 / tail.len() as f32;
            *head = *head * share.sqrt() + late * (1.0 - share).sqrt();
        }
        self
    }
}
