//! A sound's level by half octave, over slices of time that grow longer.

use std::f32::consts::FRAC_PI_2;

use rustfft::FftPlanner;
use rustfft::num_complex::Complex;

use crate::sound::analysis::{RATE, decibels};

/// Half octaves from 31 Hz up.
pub const BANDS: usize = 19;
/// Times from the onset. No slice is shorter than 20 ms.
pub const SLICE_EDGES_S: [f32; 20] = [
    0.0, 0.02, 0.04, 0.08, 0.12, 0.18, 0.26, 0.36, 0.5, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0, 5.6, 8.0,
    11.0, 15.0, 20.0,
];
/// Silence after the sound, so that the lowest band's ringing does not wrap round to the start.
const PADDING_S: f32 = 0.25;

pub fn band_edge_hz(edge: usize) -> f32 {
    31.25 * 2.0_f32.powf(edge as f32 / 2.0)
}

/// The Fourier transform of a whole sound, from which any band's envelope can be taken.
pub(super) struct Transform {
    bins: Vec<Complex<f32>>,
    planner: FftPlanner<f32>,
}

/// A band's power over time.
pub(super) struct Envelope {
    powers: Vec<f32>,
    step_s: f32,
}

impl Envelope {
    pub fn mean(&self, from_s: f32, to_s: f32) -> f32 {
        let [from, to] = [from_s, to_s].map(|at_s| (at_s / self.step_s).round() as usize);
        let within = self.powers.iter().take(to).skip(from);
        within.sum::<f32>() / (to - from).max(1) as f32
    }
}

impl Transform {
    pub fn new(samples: &[f32]) -> Self {
        let mut bins: Vec<_> = samples.iter().map(Complex::from).collect();
        let size = (samples.len() + (PADDING_S * RATE) as usize).next_power_of_two();
        bins.resize(size, Complex::ZERO);
        let mut planner = FftPlanner::new();
        planner.plan_fft_forward(size).process(&mut bins);
        Self { bins, planner }
    }

    /// Of the frequencies between two, each scaled by `weight`. Only their own bins are transformed back.
    pub fn envelope(
        &mut self,
        [low_hz, high_hz]: [f32; 2],
        weight: impl Fn(f32) -> f32,
    ) -> Envelope {
        let size = self.bins.len();
        let bin_hz = RATE / size as f32;
        let bins = (low_hz / bin_hz).ceil() as usize..((high_hz / bin_hz) as usize).min(size / 2);
        let mut band: Vec<_> =
            bins.map(|bin| self.bins[bin] * weight(bin as f32 * bin_hz)).collect();
        // At least one value for each millisecond.
        band.resize(band.len().next_power_of_two().max(size / 32), Complex::ZERO);
        self.planner.plan_fft_inverse(band.len()).process(&mut band);
        let power = |value: &Complex<f32>| 2.0 * (value / size as f32).norm_sqr();
        Envelope {
            powers: band.iter().map(power).collect(),
            step_s: 1.0 / (bin_hz * band.len() as f32),
        }
    }

    /// A row for each slice between two `edges_s`. Neighbouring bands overlap, so that a note which moves a little
    /// changes their levels a little.
    pub fn levels_db(&mut self, edges_s: &[f32]) -> Vec<[f32; BANDS]> {
        let envelopes: [_; BANDS] = std::array::from_fn(|band| {
            let centre_hz = (band_edge_hz(band) * band_edge_hz(band + 1)).sqrt();
            let reach = [centre_hz / 2.0_f32.sqrt(), centre_hz * 2.0_f32.sqrt()];
            self.envelope(reach, |hz| (2.0 * (hz / centre_hz).log2() * FRAC_PI_2).cos())
        });
        let row = |slice: &[f32]| {
            envelopes.each_ref().map(|band| decibels(band.mean(slice[0], slice[1])))
        };
        edges_s.windows(2).map(row).collect()
    }
}

/// The level of each band in dB of full scale, with a row for each slice between two `edges_s`.
pub fn levels_db(samples: &[f32], edges_s: &[f32]) -> Vec<[f32; BANDS]> {
    Transform::new(samples).levels_db(edges_s)
}
