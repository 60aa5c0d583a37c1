//! Measurements of one sound.

use std::f32::consts::TAU;
use std::sync::Arc;

use rustfft::num_complex::Complex;
use rustfft::{Fft, FftPlanner};

use super::{RATE_HZ, Sound};

pub(super) const RATE: f32 = RATE_HZ as f32;

pub(super) fn decibels(power: f32) -> f32 {
    10.0 * power.max(1e-12).log10()
}

pub(super) fn power(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| f64::from(sample * sample)).sum::<f64>()
        / samples.len().max(1) as f64) as f32
}

/// Measures a whole sound's level, a block at a time.
pub(super) struct Meter {
    loudness: ebur128::EbuR128,
    /// Summed over the channels.
    energy: f64,
    pub frames: usize,
}

impl Meter {
    pub fn new(channels: usize) -> Self {
        let loudness = ebur128::EbuR128::new(channels as u32, RATE_HZ, ebur128::Mode::I);
        Self {
            loudness: loudness.expect("two sounds have 1 to 16 speakers"),
            energy: 0.0,
            frames: 0,
        }
    }

    pub fn add(&mut self, block: &Sound) {
        let channels: Vec<_> = block.channels.iter().map(Vec::as_slice).collect();
        self.loudness.add_frames_planar_f32(&channels).expect("the channels are equally long");
        let total_power: f32 = channels.iter().map(|channel| power(channel)).sum();
        self.energy += f64::from(total_power) * block.frames() as f64;
        self.frames += block.frames();
    }

    pub fn lufs(&self) -> Option<f64> {
        self.loudness.loudness_global().ok().filter(|lufs| lufs.is_finite())
    }

    pub fn rms_db(&self) -> f32 {
        decibels((self.energy / self.frames.max(1) as f64) as f32)
    }
}

/// Integrated loudness by EBU R128. A sound under 0.4 s, or under -70 LUFS, has none.
pub fn loudness_lufs(sound: &Sound) -> Option<f64> {
    let mut meter = Meter::new(sound.channels.len());
    meter.add(sound);
    meter.lufs()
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
        let mut spectrum = Spectrum::new(window);
        let column = |centre: usize| {
            let sample = |at: usize| {
                let index = (centre + at).checked_sub(window / 2);
                index.and_then(|index| samples.get(index)).copied().unwrap_or(0.0)
            };
            spectrum.of((0..window).map(sample)).to_vec()
        };
        let columns = (0..samples.len()).step_by(hop).map(column).collect();
        Self { columns, bin_hz: RATE / window as f32 }
    }
}

/// Finds the power by frequency of one Hann window after another.
pub(super) struct Spectrum {
    fft: Arc<dyn Fft<f32>>,
    hann: Vec<f32>,
    scale: f32,
    bins: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
    powers: Vec<f32>,
}

impl Spectrum {
    pub fn new(window: usize) -> Self {
        let fft = FftPlanner::new().plan_fft_forward(window);
        let hann: Vec<_> =
            (0..window).map(|at| 0.5 - 0.5 * (TAU * at as f32 / window as f32).cos()).collect();
        Self {
            scale: 2.0 / (window as f32 * hann.iter().map(|weight| weight * weight).sum::<f32>()),
            bins: Vec::new(),
            scratch: vec![Complex::ZERO; fft.get_inplace_scratch_len()],
            powers: Vec::new(),
            fft,
            hann,
        }
    }

    pub fn of(&mut self, window: impl Iterator<Item = f32>) -> &[f32] {
        self.bins.clear();
        self.bins.extend(window.zip(&self.hann).map(|(sample, by)| Complex::from(sample * by)));
        self.fft.process_with_scratch(&mut self.bins, &mut self.scratch);
        self.powers.clear();
        let lower_half = &self.bins[..self.bins.len() / 2];
        self.powers.extend(lower_half.iter().map(|bin| bin.norm_sqr() * self.scale));
        &self.powers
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
    for (b, a) in b.iter_mut().zip(a) {
        *b *= a.conj();
    }
    planner.plan_fft_inverse(size).process(&mut b);
    b.into_iter().map(|value| value.re / size as f32).collect()
}

pub(super) const ONSET_STEP: usize = RATE_HZ as usize / 200;

/// For each 5 ms, how far the level stands above the loudest of the 50 ms before, in dB.
pub(super) fn rises_db(steps_db: &[f32], floor_db: f32) -> Vec<f32> {
    let levels: Vec<_> = steps_db.iter().map(|level| level.max(floor_db)).collect();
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
        .map(|window| if decibels(power(window)) > -70.0 { pitch(window) } else { None })
        .collect()
}
