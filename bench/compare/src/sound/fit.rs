//! Cuts a recording down to the part that matches a shorter sound, and brings it to that sound's level.

use rustfft::FftPlanner;

use super::Sound;
use super::analysis::{RATE, Spectrogram, correlate, decibels, power};

/// Levels are compared over steps of 5 ms.
const STEP: usize = 240;
/// How far into a recording the sound may start.
pub const SEARCHED_FRAMES: usize = 20 * RATE as usize;
/// From this likeness, the waveforms themselves say where.
const SAME_WAVEFORM: f32 = 0.3;

pub struct Fit {
    /// As long as the sound that it was fitted to, with silence where the recording has nothing.
    pub sound: Sound,
    pub from_s: f32,
    pub gain_db: f32,
    /// The correlation of the two waveforms there, from 0 to 1.
    pub likeness: f32,
}

pub fn fit(recording: &Sound, to: &Sound) -> Fit {
    let mut long = recording.mono();
    let short = to.mono();
    long.truncate(SEARCHED_FRAMES + short.len());
    let (mut from, mut likeness) = best_place(&short, &long);
    if likeness < SAME_WAVEFORM {
        from = best_place_by_bands(&short[..short.len().min(SEARCHED_FRAMES)], &long);
        likeness = likeness.max(0.0);
    }
    let gain_db = (decibels(power(&short)) - decibels(power(&cut(&long, from, short.len()))))
        .clamp(-60.0, 60.0);
    let gain = 10.0_f32.powf(gain_db / 20.0);
    let channel = |samples: &Vec<f32>| {
        cut(samples, from, short.len()).into_iter().map(|sample| sample * gain).collect()
    };
    Fit {
        sound: Sound { channels: recording.channels.iter().map(channel).collect() },
        from_s: from as f32 / RATE,
        gain_db,
        likeness,
    }
}

fn cut(samples: &[f32], from: isize, length: usize) -> Vec<f32> {
    (from..).take(length).map(|index| samples.get(index as usize).copied().unwrap_or(0.0)).collect()
}

/// Where in `long` `short` starts, and how alike they are there.
fn best_place(short: &[f32], long: &[f32]) -> (isize, f32) {
    let correlation = correlate(&mut FftPlanner::new(), short, long);
    let at = |lag: isize| correlation[lag.rem_euclid(correlation.len() as isize) as usize].abs();
    let best = (-(short.len() as isize) / 2..long.len() as isize)
        .max_by(|a, b| at(*a).total_cmp(&at(*b)))
        .unwrap_or(0);
    let perfect = (power(short) * power(&cut(long, best, short.len()))).sqrt() * short.len() as f32;
    (best, if perfect > 0.0 { at(best) / perfect } else { 0.0 })
}

/// The same for another take, by the levels of narrow bands. An engine may hold its level while its pitch rises.
fn best_place_by_bands(short: &[f32], long: &[f32]) -> isize {
    const WINDOW: usize = 1024;
    let long = &long[..long.len().min(SEARCHED_FRAMES + short.len())];
    let [short, long] =
        [short, long].map(|samples| Spectrogram::new(samples, WINDOW, STEP).columns);
    let mut planner = FftPlanner::new();
    let mut sums = Vec::new();
    let mut first = 1;
    while first < WINDOW / 3 {
        let end = (first + 1).max(first * 5 / 4);
        let swings = |columns: &[Vec<f32>]| {
            let loudness = |column: &Vec<f32>| column[first..end].iter().sum::<f32>().powf(0.25);
            let mean = columns.iter().map(loudness).sum::<f32>() / columns.len().max(1) as f32;
            Vec::from_iter(columns.iter().map(|column| loudness(column) - mean))
        };
        let correlation = correlate(&mut planner, &swings(&short), &swings(&long));
        sums.resize(correlation.len(), 0.0);
        for (sum, part) in sums.iter_mut().zip(correlation) {
            *sum += part;
        }
        first = end;
    }
    let at = |lag: isize| sums[lag.rem_euclid(sums.len() as isize) as usize];
    let lags = -(short.len() as isize) / 2..long.len() as isize;
    lags.max_by(|a, b| at(*a).total_cmp(&at(*b))).unwrap_or(0) * STEP as isize
}
