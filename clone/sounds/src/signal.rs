//! Tools for making sounds: sources, filters, envelopes and a room.

use std::f32::consts::{PI, TAU};

use libm::{expf, sinf, tanf};
use soccar_content::random;

pub const RATE_HZ: u32 = 48_000;
pub(crate) const RATE: f32 = RATE_HZ as f32;
/// Envelopes, pitches and cutoffs are worked out once for this many samples.
pub(crate) const STEP: usize = 16;
/// The samples in one cycle of a wave.
const CYCLE: usize = 1024;

pub(crate) fn amplitude(gain_db: f32) -> f32 {
    libm::exp10f(gain_db / 20.0)
}

/// The amplitude of a sine that stands `above_db` over [`Signal::noise`] in its own half octave. An equaliser moves
/// the two together, so this is what decides how pitched a tuned sound is.
pub(crate) fn over_noise(hz: f32, above_db: f32) -> f32 {
    (0.467 * hz / RATE).sqrt() * amplitude(above_db)
}

#[derive(Clone, Default)]
pub(crate) struct Signal(pub Vec<f32>);

#[derive(Clone, Copy)]
pub(crate) enum Pass {
    Low,
    Band,
    High,
}

/// Falls from 1 with this time constant.
pub(crate) fn decay(time_s: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| expf(-at_s / time_s)
}

/// Rises with the first time constant and falls with the second.
pub(crate) fn swell(rise_s: f32, fall_s: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| (1.0 - expf(-at_s / rise_s)) * expf(-at_s / fall_s)
}

/// Moves from one value towards another with this time constant.
pub(crate) fn slide(from: f32, to: f32, time_s: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| to + (from - to) * expf(-at_s / time_s)
}

/// Wanders between 0 and 1, changing its mind `hz` times a second.
pub(crate) fn wander(seed: u32, hz: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| {
        let (step, t) = ((at_s * hz) as u32, (at_s * hz).fract());
        random(seed, step) + (random(seed, step + 1) - random(seed, step)) * t * t * (3.0 - 2.0 * t)
    }
}

/// Wanders between 1 and `depth` less.
pub(crate) fn flutter(seed: u32, hz: f32, depth: f32) -> impl Fn(f32) -> f32 + Copy {
    move |at_s| 1.0 - depth * wander(seed, hz)(at_s)
}

/// The time of each step's first sample.
fn steps_s() -> impl Iterator<Item = f32> {
    (0..).map(|step: usize| (step * STEP) as f32 / RATE)
}

impl Signal {
    pub fn silence(length_s: f32) -> Self {
        Self(vec![0.0; (length_s * RATE) as usize])
    }

    pub fn noise(seed: u32, length_s: f32) -> Self {
        Self((0..(length_s * RATE) as u32).map(|index| random(index, seed) * 2.0 - 1.0).collect())
    }

    /// Clicks of random size, `per_s` of them a second.
    pub fn crackle(seed: u32, length_s: f32, per_s: impl Fn(f32) -> f32) -> Self {
        let mut signal = Self::silence(length_s);
        for ((index, step), at_s) in (0..).zip(signal.0.chunks_mut(STEP)).zip(steps_s()) {
            if random(seed, index) < per_s(at_s) * STEP as f32 / RATE {
                let place = (random(seed + 1, index) * step.len() as f32) as usize;
                step[place] = random(index, seed) * 2.0 - 1.0;
            }
        }
        signal
    }

    /// The first `partials` of a sawtooth, so with one it is a sine.
    pub fn tone(length_s: f32, partials: u8, hz: impl Fn(f32) -> f32) -> Self {
        Self::wave(length_s, partials, |order| [1.0 / f32::from(order), 0.0], hz)
    }

    /// Harmonics of `hz`. `partial` gives the amplitude of each, and its phase in turns.
    pub fn wave(
        length_s: f32,
        partials: u8,
        partial: impl Fn(u8) -> [f32; 2],
        hz: impl Fn(f32) -> f32,
    ) -> Self {
        let sine: [f32; CYCLE] = std::array::from_fn(|at| sinf(TAU * at as f32 / CYCLE as f32));
        let mut cycle = [0.0; CYCLE];
        for order in 1..=partials {
            let [weight, phase] = partial(order);
            for (at, sum) in cycle.iter_mut().enumerate() {
                *sum += weight
                    * sine[(at * usize::from(order) + (phase * CYCLE as f32) as usize) % CYCLE];
            }
        }
        // In fixed point, in which it wraps round by itself.
        const FRACTION_BITS: u32 = u32::BITS - CYCLE.ilog2();
        let mut phase = 0_u32;
        let mut signal = Self::silence(length_s);
        for (step, at_s) in signal.0.chunks_mut(STEP).zip(steps_s()) {
            let stride = (hz(at_s) / RATE * u32::MAX as f32) as u32;
            for sample in step {
                phase = phase.wrapping_add(stride);
                let at = (phase >> FRACTION_BITS) as usize;
                let fraction = (phase % (1 << FRACTION_BITS)) as f32 / (1 << FRACTION_BITS) as f32;
                *sample = cycle[at] + (cycle[(at + 1) % CYCLE] - cycle[at]) * fraction;
            }
        }
        signal
    }

    /// A struck body's modes, each as frequency, weight and decay time. They start sharp by `bend`, and settle.
    pub fn ring(length_s: f32, bend: f32, modes: &[[f32; 3]]) -> Self {
        let mut sum = Self::silence(length_s);
        for [hz, weight, decay_s] in modes {
            let mode =
                Self::tone(length_s.min(decay_s * 12.0), 1, slide(hz * (1.0 + bend), *hz, 0.02));
            sum = sum.with(*weight, mode.shaped(decay(*decay_s)));
        }
        sum
    }

    pub fn shaped(mut self, envelope: impl Fn(f32) -> f32) -> Self {
        let mut gain = envelope(0.0);
        for (step, end_s) in self.0.chunks_mut(STEP).zip(steps_s().skip(1)) {
            let from = std::mem::replace(&mut gain, envelope(end_s));
            for (index, sample) in (0_u8..).zip(step) {
                *sample *= from + (gain - from) * f32::from(index) / STEP as f32;
            }
        }
        self
    }

    /// Through Simper's state-variable filter, whose cutoff may move.
    pub fn filtered(mut self, pass: Pass, q: f32, hz: impl Fn(f32) -> f32) -> Self {
        let mut held = [0.0; 2];
        for (step, at_s) in self.0.chunks_mut(STEP).zip(steps_s()) {
            let g = tanf(PI * hz(at_s).min(RATE * 0.45) / RATE);
            let scale = 1.0 / (1.0 + g * (g + 1.0 / q));
            for sample in step {
                let band = (held[0] + g * (*sample - held[1])) * scale;
                let low = held[1] + g * band;
                // The offset keeps silence from decaying into denormal numbers, which are very slow.
                held = [2.0 * band - held[0] + 1e-15, 2.0 * low - held[1]];
                *sample = [low, band / q, *sample - band / q - low][pass as usize];
            }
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
        for (sum, sample) in self.0[first..].iter_mut().zip(layer.0) {
            *sum += sample * weight;
        }
        self
    }

    pub fn driven(self, drive: f32) -> Self {
        Self(self.0.into_iter().map(|sample| libm::tanhf(sample * drive)).collect())
    }

    /// With the stadium's echo: damped combs, side by side.
    pub fn echoing(self, wet: f32) -> Self {
        let comb = |delay_s: f32| {
            let delay = (delay_s * RATE) as usize;
            let mut out = vec![0.0; self.0.len()];
            let mut damped = 0.0;
            for index in delay..out.len() {
                damped += (self.0[index - delay] + out[index - delay] * 0.7 - damped) * 0.25;
                out[index] = damped;
            }
            Self(out).high(160.0)
        };
        let tails = [0.0371, 0.0533, 0.0719, 0.0893, 0.1097].map(comb);
        tails.into_iter().fold(self, |sum, tail| sum.with(wet, tail))
    }

    /// What brings its loudest tenth of a second to this RMS level.
    pub fn gain_to(&self, level_db: f32) -> f32 {
        const PARTS: usize = 10;
        let window = RATE_HZ as usize / 10;
        let energy = |part: &[f32]| part.iter().map(|sample| sample * sample).sum::<f32>();
        let energies: Vec<_> = self.0.chunks(window / PARTS).map(energy).collect();
        let loudest = (0..energies.len())
            .map(|first| energies[first..].iter().take(PARTS).sum())
            .fold(0.0, f32::max);
        amplitude(level_db) / (loudest / window as f32).sqrt()
    }

    pub fn at_level(self, level_db: f32) -> Self {
        Self::default().with(self.gain_to(level_db), self)
    }

    /// With no click at either end.
    pub fn shot(self) -> Self {
        let length_s = self.0.len() as f32 / RATE;
        self.high(20.0).shaped(|at_s| {
            (at_s / 0.0004).min(1.0) * ((length_s - at_s) / (length_s * 0.15)).min(1.0)
        })
    }

    /// Shortened by fading its end into its start.
    pub fn looped(mut self) -> Self {
        let tail = self.0.split_off(self.0.len() - RATE_HZ as usize / 5);
        for (index, (head, late)) in self.0.iter_mut().zip(&tail).enumerate() {
            let (rising, falling) = libm::sincosf(PI / 2.0 * index as f32 / tail.len() as f32);
            *head = *head * rising + late * falling;
        }
        self
    }
}
