//! What levels by band cannot tell: whether a sound is pitched or noisy, and whether it crackles.

use std::f32::consts::{FRAC_PI_2, SQRT_2};
use std::ops::Range;

use super::bands::Transform;
use crate::sound::Spectrogram;
use crate::sound::analysis::{RATE, decibels};

/// The bass, the middle and the treble.
pub(super) const REGIONS: [Region; 3] =
    [Region([125.0, 500.0]), Region([500.0, 2000.0]), Region([2000.0, 11_300.0])];
const WINDOW: usize = 4096;
/// What white noise scores before this is taken off: Euler's constant, in dB.
const NOISE_PEAKINESS_DB: f32 = 2.5;
/// No purer tone sounds purer.
const PUREST_DB: f32 = 15.0;

/// The frequencies between two edges. It fades over an octave about each, so that a note which moves a little changes
/// its figures a little.
#[derive(Clone, Copy)]
pub(super) struct Region([f32; 2]);

impl Region {
    fn reach_hz(self) -> [f32; 2] {
        [self.0[0] / SQRT_2, self.0[1] * SQRT_2]
    }

    fn amplitude(self, hz: f32) -> f32 {
        let [low_hz, high_hz] = self.reach_hz();
        ((hz / low_hz).min(high_hz / hz).log2().clamp(0.0, 1.0) * FRAC_PI_2).sin()
    }

    fn bins(self, spectrogram: &Spectrogram) -> Range<usize> {
        let [first, end] = self.reach_hz().map(|hz| (hz / spectrogram.bin_hz) as usize);
        first..end
    }

    /// How much of each bin's power is in it.
    fn weights(self, spectrogram: &Spectrogram) -> Vec<f32> {
        (0..WINDOW / 2).map(|bin| self.amplitude(bin as f32 * spectrogram.bin_hz).powi(2)).collect()
    }
}

fn weighted_sum(powers: &[f32], weights: &[f32]) -> f32 {
    powers.iter().zip(weights).map(|(power, weight)| power * weight).sum()
}

/// A mean in which each value counts by its loudness, which goes as this root of its power.
#[derive(Default)]
struct LoudnessMean {
    sum: f32,
    weight: f32,
}

impl LoudnessMean {
    fn add(&mut self, value: f32, power: f32) {
        let weight = power.powf(0.4);
        self.sum += value * weight;
        self.weight += weight;
    }

    fn get(&self) -> f32 {
        if self.weight > 0.0 { self.sum / self.weight } else { 0.0 }
    }
}

pub(super) fn spectrogram(samples: &[f32]) -> Spectrogram {
    Spectrogram::new(samples, WINDOW, WINDOW / 2)
}

/// Each region's share of the loudness.
pub(super) fn shares(spectrogram: &Spectrogram) -> [f32; 3] {
    let loudness = REGIONS.map(|region| {
        let weights = region.weights(spectrogram);
        let powers = spectrogram.columns.iter().map(|column| weighted_sum(column, &weights));
        powers.sum::<f32>().max(f32::MIN_POSITIVE).powf(0.4)
    });
    loudness.map(|own| own / loudness.iter().sum::<f32>())
}

/// How far the spectrum's peaks stand above its valleys: 0 for noise, and more for notes and ringing.
pub(super) fn tonality_db(spectrogram: &Spectrogram, region: Region) -> f32 {
    let Range { start: first, end } = region.bins(spectrogram);
    let weights = region.weights(spectrogram);
    let mut mean = LoudnessMean::default();
    // In stretches of a third of an octave, so that the spectrum's slope does not count.
    let mut from = first;
    while from < end {
        let to = (from + 16).max(from * 5 / 4).min(end.max(from + 16));
        for column in &spectrogram.columns {
            let bins = &column[from..to];
            let power: f32 = bins.iter().sum();
            let mean_db = bins.iter().copied().map(decibels).sum::<f32>() / bins.len() as f32;
            let peakiness_db = decibels(power / bins.len() as f32) - mean_db;
            let own_power = weighted_sum(bins, &weights[from..to]);
            mean.add((peakiness_db - NOISE_PEAKINESS_DB).min(PUREST_DB), own_power);
        }
        from = to;
    }
    mean.get().max(0.0)
}

/// How much the power jumps about from one millisecond to the next: 0 for a smooth sound, and more for clicks.
pub(super) fn crackle_db(transform: &mut Transform, region: Region, length_s: f32) -> f32 {
    const AROUND_MS: usize = 20;
    let envelope = transform.envelope(region.reach_hz(), |hz| region.amplitude(hz));
    let power = |ms: usize| envelope.mean(ms as f32 / 1000.0, (ms + 1) as f32 / 1000.0);
    let powers: Vec<_> = (0..(length_s * 1000.0) as usize).map(power).collect();
    let mut mean = LoudnessMean::default();
    for run in powers.chunks_exact(AROUND_MS) {
        let usual = run.iter().sum::<f32>() / AROUND_MS as f32;
        if usual > 0.0 {
            let squares: f32 = run.iter().map(|power| (power / usual).powi(2)).sum();
            mean.add(decibels(squares / AROUND_MS as f32), usual);
        }
    }
    mean.get()
}

/// The frequency of the strongest partial, if one stands well clear of the spectrum round it.
pub(super) fn pitch_hz(spectrogram: &Spectrogram) -> Option<f32> {
    const CLEAR_DB: f32 = 9.0;
    const QUIETEST_DB: f32 = -15.0;
    let mut powers = vec![0.0; WINDOW / 2];
    for column in &spectrogram.columns {
        for (sum, power) in powers.iter_mut().zip(column) {
            *sum += power;
        }
    }
    let loudest_db = decibels(powers.iter().copied().fold(0.0, f32::max));
    let is_partial = |bin: &usize| {
        let level_db = decibels(powers[*bin]);
        let is_clear_of = |side: &[f32]| {
            level_db - decibels(side.iter().copied().fold(f32::MAX, f32::min)) > CLEAR_DB
        };
        level_db - loudest_db > QUIETEST_DB
            && powers[*bin] >= powers[bin - 1].max(powers[bin + 1])
            && is_clear_of(&powers[bin - 4..*bin])
            && is_clear_of(&powers[*bin..bin + 5])
    };
    let partials = (4..WINDOW / 3).filter(is_partial);
    let bin = partials.max_by(|a, b| powers[*a].total_cmp(&powers[*b]))?;
    let [below, at, above] = [bin - 1, bin, bin + 1].map(|bin| decibels(powers[bin]));
    let offset = 0.5 * (below - above) / (below - 2.0 * at + above).min(-1e-6);
    Some((bin as f32 + offset) * RATE / WINDOW as f32)
}
