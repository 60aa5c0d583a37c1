//! Measurements of one sound.

use std::f32::consts::TAU;

use rustfft::FftPlanner;
use rustfft::num_complex::Complex;

use super::{RATE_HZ, Sound};

pub(super) const RATE: f32 = RATE_HZ as f32;

pub(super) fn decibels(power: f32) -> f32 {
    10.0 * power.max(1e-12).log10()
}

pub(super) fn power(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| f64::from(sample * sample)).sum::<f64>()
        / samples.len().max(1) as f64) as f32
}

/// Integrated loudness by EBU R128. A sound under 0.4 s, or under -70 LUFS, has none.
pub fn loudness_lufs(sound: &Sound) -> Option<f64> {
    let mut meter =
        ebur128::EbuR128::new(sound.channels.len() as u32, RATE_HZ, ebur128::Mode::I).ok()?;
    meter
        .add_frames_planar_f32(&sound.channels.iter().map(Vec::as_slice).collect::<Vec<_>>())
        .ok()?;
    meter.loudness_global().ok().filter(|lufs| lufs.is_finite())
}

/// The RMS level of the loudest tenth of a second, in dB below full scale.
pub fn loudest_db(sound: &Sound) -> f32 {
    let window = (RATE_HZ as usize / 10).min(sound.frames());
    let level = |start: usize| {
        sound.channels.iter().map(|channel| power(&channel[start..start + window])).sum::<f32>()
    };
    let loudest =
        (0..=sound.frames() - window).step_by(window / 20 + 1).map(level).fold(0.0, f32::max);
    decibels(loudest / sound.channels.len() as f32)
}

/// Power by frequency over time. A column's bins add up to the mean square of its window.
pub struct Spectrogram {
    pub columns: Vec<Vec<f32>>,
    pub bin_hz: f32,
}

impl Spectrogram {
    /// Hann windows centred on every `hop`th sample.
    pub fn new(samples: &[f32], window: usize, hop: usize) -> Self {
        let mut columns = Vec::new();
        Self::each_column(samples, window, hop, |column| columns.push(column.to_vec()));
        Self { columns, bin_hz: RATE / window as f32 }
    }

    pub(super) fn each_column(
        samples: &[f32],
        window: usize,
        hop: usize,
        mut visit: impl FnMut(&[f32]),
    ) {
        let fft = FftPlanner::new().plan_fft_forward(window);
        let hann: Vec<_> =
            (0..window).map(|at| 0.5 - 0.5 * (TAU * at as f32 / window as f32).cos()).collect();
        let scale = 2.0 / (window as f32 * hann.iter().map(|weight| weight * weight).sum::<f32>());
        for centre in (0..samples.len()).step_by(hop) {
            let sample = |at: usize| {
                (centre + at).checked_sub(window / 2).and_then(|index| samples.get(index))
            };
            let mut bins: Vec<_> = (0..window)
                .map(|at| Complex::from(sample(at).unwrap_or(&0.0) * hann[at]))
                .collect();
            fft.process(&mut bins);
            visit(&bins[..window / 2].iter().map(|bin| bin.norm_sqr() * scale).collect::<Vec<_>>());
        }
    }
}

/// The sum of `a[i] b[i + lag]`, indexed by lag, with negative lags wrapped round from the end.
pub(super) fn correlate(planner: &mut FftPlanner<f32>, a: &[f32], b: &[f32]) -> Vec<f32> {
    let size = (a.len() + b.len()).next_power_of_two();
    let [a, mut b] = [a, b].map(|samples| {
        let mut bins: Vec<_> = samples.iter().map(Complex::from).collect();
        bins.resize(size, Complex::ZERO);
        planner.plan_fft_forward(size).process(&mut bins);
        bins
    });
    b.iter_mut().zip(a).for_each(|(b, a)| *b *= a.conj());
    planner.plan_fft_inverse(size).process(&mut b);
    b.into_iter().map(|value| value.re / size as f32).collect()
}

pub(super) const ONSET_STEP: usize = RATE_HZ as usize / 200;

/// For each 5 ms, how far the level stands above the loudest of the 50 ms before, in dB.
pub(super) fn rises_db(samples: &[f32], floor_db: f32) -> Vec<f32> {
    let levels: Vec<_> =
        samples.chunks(ONSET_STEP).map(|part| decibels(power(part)).max(floor_db)).collect();
    // The step just before is left out, since an attack may straddle two.
    let before = |at: usize| {
        levels[at.saturating_sub(11)..at.saturating_sub(1)].iter().copied().fold(floor_db, f32::max)
    };
    (0..levels.len()).map(|at| levels[at] - before(at)).collect()
}

pub(super) const PITCH_WINDOW: usize = 4096;

/// The fundamental of each window that has a clear one, by McLeod's normalised autocorrelation.
pub(super) fn pitches_hz(samples: &[f32]) -> Vec<Option<f32>> {
    const CLEAR: f32 = 0.8;
    let mut planner = FftPlanner::new();
    let mut pitch = |window: &[f32]| {
        let correlation = correlate(&mut planner, window, window);
        let mut energy = 2.0 * correlation[0];
        let clarity: Vec<_> = (0..PITCH_WINDOW / 2)
            .map(|lag| {
                let value = 2.0 * correlation[lag] / energy;
                energy -= window[lag].powi(2) + window[PITCH_WINDOW - 1 - lag].powi(2);
                value
            })
            .collect();
        let first_dip = clarity.iter().position(|value| *value < 0.0)?.max(1);
        let is_peak =
            |lag: &usize| clarity[*lag] > clarity[lag - 1] && clarity[*lag] >= clarity[lag + 1];
        let mut peaks = (first_dip..clarity.len() - 1).filter(is_peak);
        let highest = peaks.clone().map(|lag| clarity[lag]).fold(0.0, f32::max);
        let lag = peaks.find(|lag| highest > CLEAR && clarity[*lag] > 0.85 * highest)?;
        let [before, at, after] = [clarity[lag - 1], clarity[lag], clarity[lag + 1]];
        Some(RATE / (lag as f32 + 0.5 * (before - after) / (before - 2.0 * at + after)))
    };
    samples
        .chunks_exact(PITCH_WINDOW)
        .map(|window| pitch(window).filter(|_| decibels(power(window)) > -70.0))
        .collect()
}
