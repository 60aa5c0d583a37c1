//! Cuts a recording down to the part that matches a shorter sound, and brings it to that sound's level.

use rustfft::FftPlanner;

use super::Sound;
use super::analysis::{RATE, correlate, decibels, power};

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
        let envelope = |samples: &[f32]| {
            let levels: Vec<_> = samples.chunks(STEP).map(|step| power(step).sqrt()).collect();
            let mean = levels.iter().sum::<f32>() / levels.len().max(1) as f32;
            levels.into_iter().map(|level| level - mean).collect::<Vec<_>>()
        };
        from = best_place(&envelope(&short), &envelope(&long)).0 * STEP as isize;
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
