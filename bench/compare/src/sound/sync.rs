//! Finds how far one sound is behind another that has the same events, such as a recording of a match and our own
//! playing of its replay. The two need not share a waveform, so it compares only when each band gets louder.

use std::sync::Arc;

use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use super::{RATE_HZ, Stream};
use crate::Refusal;

/// How many times a second the bands are read.
const SLICES_PER_S: usize = 100;
const HOP: usize = RATE_HZ as usize / SLICES_PER_S;
const WINDOW: usize = 1024;
const BAND_EDGES_HZ: [usize; BANDS + 1] = [90, 280, 600, 1200, 2400, 4800, 9600];
const BANDS: usize = 6;
/// Another offset counts as a rival only if it is this far from the best.
const RIVAL_FROM_S: f64 = 0.15;
/// An offset is believed if it matches this many times as well as its best rival.
const CLEAR_LEAD: f32 = 1.25;
/// The slices of one event.
const EVENT: usize = 20;

/// The levels of a sound's bands over time. An hour takes 9 MB.
pub struct Rhythm {
    fft: Arc<dyn Fft<f32>>,
    pending: Vec<f32>,
    powers: Vec<[f32; BANDS]>,
}

impl Default for Rhythm {
    fn default() -> Self {
        Self {
            fft: FftPlanner::new().plan_fft_forward(WINDOW),
            pending: Vec::new(),
            powers: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Offset {
    /// The time in the recording, less the time in the other sound.
    pub seconds: f64,
    /// The correlation of the two at that offset.
    pub likeness: f32,
    /// Whether no other offset comes near it, even without the one event that agrees best.
    pub is_clear: bool,
}

impl Rhythm {
    pub fn of(mut stream: Stream) -> Result<Self, Refusal> {
        let mut rhythm = Self::default();
        loop {
            let second = stream.take(RATE_HZ as usize)?;
            if second.frames() == 0 {
                return Ok(rhythm);
            }
            rhythm.hear(second.mono());
        }
    }

    pub fn hear(&mut self, samples: impl IntoIterator<Item = f32>) {
        for sample in samples {
            self.pending.push(sample);
            if self.pending.len() == WINDOW {
                let taper = |index: usize| 1.0 - (2.0 * index as f32 / WINDOW as f32 - 1.0).powi(2);
                let mut bins: Vec<_> = self
                    .pending
                    .iter()
                    .enumerate()
                    .map(|(index, sample)| Complex32::from(sample * taper(index)))
                    .collect();
                self.fft.process(&mut bins);
                let edges = BAND_EDGES_HZ.map(|hz| hz * WINDOW / RATE_HZ as usize);
                self.powers.push(std::array::from_fn(|band| {
                    bins[edges[band]..edges[band + 1]].iter().map(Complex32::norm_sqr).sum()
                }));
                self.pending.drain(..HOP);
            }
        }
    }

    pub fn seconds(&self) -> f64 {
        self.powers.len() as f64 / SLICES_PER_S as f64
    }

    /// Where the stretch of `ours` between two times lies in this recording. `None` if either has no events.
    pub fn find(&self, ours: &Self, [from_s, to_s]: [f64; 2]) -> Option<Offset> {
        let [from, to] = [from_s, to_s]
            .map(|time_s| ((time_s * SLICES_PER_S as f64) as usize).min(ours.powers.len()));
        let own = &ours.powers[from..to];
        let length = (self.powers.len() + own.len()).next_power_of_two();
        let mut planner = FftPlanner::new();
        let spectrum = |rises: &[f32], planner: &mut FftPlanner<f32>| {
            let mut bins: Vec<_> = rises.iter().map(Complex32::from).collect();
            bins.resize(length, Complex32::ZERO);
            planner.plan_fft_forward(length).process(&mut bins);
            bins
        };
        let mut products = vec![Complex32::ZERO; length];
        let mut energies = [vec![0.0; self.powers.len()], vec![0.0; own.len()]];
        let bands = (0..BANDS).map(|band| [rises(&self.powers, band), rises(own, band)]);
        let bands: Vec<_> = bands.collect();
        for both in &bands {
            for (energy, rise) in energies
                .iter_mut()
                .zip(both)
                .flat_map(|(energies, rises)| energies.iter_mut().zip(rises))
            {
                *energy += rise * rise;
            }
            let [theirs, own] = both.each_ref().map(|rises| spectrum(rises, &mut planner));
            for (product, (theirs, own)) in products.iter_mut().zip(theirs.iter().zip(own)) {
                *product += theirs * own.conj();
            }
        }
        planner.plan_fft_inverse(length).process(&mut products);

        let lags = 1 - own.len() as i64..self.powers.len() as i64;
        let score = |lag: &i64| products[lag.rem_euclid(length as i64) as usize].re / length as f32;
        let best = lags.clone().max_by(|a, b| score(a).total_cmp(&score(b)))?;
        let rivals =
            lags.filter(|lag| (lag - best).abs() as f64 > RIVAL_FROM_S * SLICES_PER_S as f64);
        let rival = rivals.map(|lag| score(&lag)).fold(0.0, f32::max);
        // Any two sounds have some offset at which one loud event meets another.
        let agreement = |at: usize| -> Option<f32> {
            let there = at.checked_add_signed(best as isize)?;
            bands.iter().map(|[theirs, own]| Some(theirs.get(there)? * own[at])).sum()
        };
        let agreements: Vec<_> = (0..own.len()).filter_map(agreement).collect();
        let events = agreements.windows(EVENT.min(agreements.len()).max(1));
        let best_event = events.map(|event| event.iter().sum()).fold(0.0, f32::max);
        let overlap = |energies: &[f32], start: i64, other: usize| -> f32 {
            energies
                .iter()
                .take((start + other as i64).max(0) as usize)
                .skip(start.max(0) as usize)
                .sum()
        };
        let energy = overlap(&energies[0], best, own.len())
            * overlap(&energies[1], -best, self.powers.len());
        (energy > 1e-3).then(|| Offset {
            seconds: (best - from as i64) as f64 / SLICES_PER_S as f64,
            likeness: score(&best) / energy.sqrt(),
            is_clear: score(&best) - best_event > rival * CLEAR_LEAD,
        })
    }
}

/// How much louder a band is in each slice than just before, less the mean of that. The volume makes no difference.
fn rises(powers: &[[f32; BANDS]], band: usize) -> Vec<f32> {
    const BEFORE: usize = 6;
    /// A steady noise rises by about this much by chance, in nepers.
    const CHANCE: f32 = 0.35;
    let floor =
        powers.iter().map(|own| own[band]).sum::<f32>() / powers.len().max(1) as f32 * 0.1 + 1e-12;
    let mean = |slices: &[[f32; BANDS]]| {
        slices.iter().map(|own| own[band]).sum::<f32>() / slices.len() as f32 + floor
    };
    let rise = |at: usize| {
        if at < BEFORE || at + 2 > powers.len() {
            return 0.0;
        }
        ((mean(&powers[at..at + 2]) / mean(&powers[at - BEFORE..at])).ln() - CHANCE).max(0.0)
    };
    let rises: Vec<_> = (0..powers.len()).map(rise).collect();
    let mean = rises.iter().sum::<f32>() / rises.len().max(1) as f32;
    rises.into_iter().map(|rise| rise - mean).collect()
}
