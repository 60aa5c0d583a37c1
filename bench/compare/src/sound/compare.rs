//! Aligns two sounds, then compares what an ear would: loudness, level by band over time, onsets
//! and pitch. Samples are not compared one by one, so another rate or depth is still the same sound.

use std::borrow::Cow;

use rustfft::FftPlanner;
use serde::{Deserialize, Serialize};

use super::analysis::*;
use super::{RATE_HZ, Sound};
use crate::Verdict;

const SEARCH: usize = RATE_HZ as usize / 2;
/// Alignment looks at this much of each sound's start.
const ALIGN_ON: usize = RATE_HZ as usize * 20;
const WINDOW: usize = 1024;
const HOP: usize = 256;
/// The top band stops short of where 44.1 kHz files roll off.
const BAND_EDGES_HZ: [f32; 9] =
    [0.0, 180.0, 355.0, 710.0, 1400.0, 2800.0, 5600.0, 11_200.0, 16_000.0];
/// A band counts as silent this far below the loudest band of that moment, or below the next figure.
const MASKED_BELOW_DB: f32 = 40.0;
const SILENT_BELOW_DB: f32 = -75.0;
/// An onset is a rise of the first figure. One of the second is enough to match it.
const ONSET_RISES_DB: [f32; 2] = [10.0, 5.0];

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// How far the whole sound, its end, or one onset may move.
    pub timing_ms: f32,
    pub loudness_db: f32,
    /// For any band at any moment.
    pub band_db: f32,
    pub pitch_cents: f32,
    /// Bands are averaged over this long. Two takes of one noise differ from moment to moment.
    pub smoothing_ms: f32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timing_ms: 5.0,
            loudness_db: 0.5,
            band_db: 3.0,
            pitch_cents: 10.0,
            smoothing_ms: 0.0,
        }
    }
}

/// Each figure is the second sound's less the first's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub verdict: Verdict,
    /// Each limit that was exceeded, in words.
    pub exceeded: Vec<String>,
    pub offset_ms: f32,
    /// Of each sound, by EBU R128.
    pub loudness_lufs: [Option<f64>; 2],
    /// By R128, or by RMS level where a sound is too short or quiet for it.
    pub loudness_db: f32,
    /// The largest difference of any band at any moment.
    pub band_db: f32,
    pub pitch_cents: Option<f32>,
    /// When a band first differs by more than its limit, or else when the shorter sound ends.
    pub first_difference_s: Option<f32>,
}

pub fn compare(reference: &Sound, actual: &Sound, limits: &Limits) -> Comparison {
    let identical = reference == actual;
    let [reference, actual] = [reference, actual].map(without_idle_surrounds);
    let (reference, actual) = (&*reference, &*actual);
    let [mono_a, mono_b] = [reference, actual].map(Sound::mono);
    let offset = offset(&mono_a, &mono_b);
    let mixed_down;
    let (a, b) = if reference.channels.len() == actual.channels.len() {
        (reference, actual)
    } else {
        mixed_down = [&mono_a, &mono_b].map(|mono| Sound { channels: vec![mono.clone()] });
        (&mixed_down[0], &mixed_down[1])
    };
    let starts = [(-offset).max(0) as usize, offset.max(0) as usize];
    let shared = (a.frames() - starts[0]).min(b.frames() - starts[1]);
    let [in_a, in_b] = starts.map(|start| start..start + shared);
    let seconds = |frame: usize| (starts[0] + frame) as f32 / RATE;

    let mut exceeded = Vec::new();
    let (offset_ms, limit_ms) = (offset as f32 / RATE * 1000.0, limits.timing_ms);
    if offset_ms.abs() > limit_ms {
        let way = if offset > 0 { "late" } else { "early" };
        exceeded.push(format!("it is {:.1} ms {way} (limit {limit_ms})", offset_ms.abs()));
    }
    if a.frames().abs_diff(b.frames()) as f32 / RATE * 1000.0 > limit_ms {
        let [was, now] = [a, b].map(|sound| sound.frames() as f32 / RATE);
        exceeded.push(format!("the length changed from {was:.3} s to {now:.3} s"));
    }

    let loudness_lufs = [a, b].map(loudness_lufs);
    let level = |sound: &Sound| {
        decibels(sound.channels.iter().map(|channel| power(channel)).sum()).max(SILENT_BELOW_DB)
    };
    let loudness_db = match loudness_lufs {
        [Some(was), Some(now)] => (now - was) as f32,
        _ => level(b) - level(a),
    };
    if loudness_db.abs() > limits.loudness_db {
        exceeded.push(format!(
            "the loudness changed by {loudness_db:+.2} dB (limit {})",
            limits.loudness_db
        ));
    }

    let channels = a.channels.iter().zip(&b.channels).enumerate();
    let cells: Vec<_> = channels
        .flat_map(|(index, (a, b))| {
            band_differences(index, &a[in_a.clone()], &b[in_b.clone()], limits.smoothing_ms)
        })
        .collect();
    let first =
        cells.iter().filter(|cell| cell.db.abs() > limits.band_db).map(|cell| cell.frame).min();
    let worst = cells.iter().max_by(|a, b| a.db.abs().total_cmp(&b.db.abs()));
    if let Some((cell, first)) = worst.zip(first) {
        let (low, high) = (BAND_EDGES_HZ[cell.band], BAND_EDGES_HZ[cell.band + 1]);
        exceeded.push(format!(
            "{low}-{high} Hz changed by {:+.1} dB at {:.3} s in channel {} (limit {}); bands first differ at {:.3} s",
            cell.db, seconds(cell.frame), cell.channel + 1, limits.band_db, seconds(first),
        ));
    }

    let (mono_a, mono_b) = (&mono_a[in_a], &mono_b[in_b]);
    let passage_limit = 2.0 * limits.loudness_db;
    if let Some((frame, db)) =
        changed_passage(mono_a, mono_b, passage_limit).filter(|_| exceeded.is_empty())
    {
        exceeded.push(format!(
            "the level changed by {db:+.2} dB in the 0.4 s from {:.2} s (limit {passage_limit})",
            seconds(frame)
        ));
    }
    let [rises_a, rises_b] = [mono_a, mono_b].map(|mono| rises_db(mono, SILENT_BELOW_DB + 15.0));
    for (from, to, fate) in [(&rises_a, &rises_b, "is gone"), (&rises_b, &rises_a, "is new")] {
        if let Some(step) = unmatched_onset(from, to, limit_ms) {
            exceeded.push(format!("an onset at {:.3} s {fate}", seconds(step * ONSET_STEP)));
        }
    }
    let pitch_cents = pitch_shift_cents(mono_a, mono_b);
    if let Some(cents) = pitch_cents.filter(|cents| cents.abs() > limits.pitch_cents) {
        exceeded
            .push(format!("the pitch changed by {cents:+.0} cents (limit {})", limits.pitch_cents));
    }

    Comparison {
        verdict: Verdict::of(identical, &exceeded),
        exceeded,
        offset_ms,
        loudness_lufs,
        loudness_db,
        band_db: worst.map_or(0.0, |cell| cell.db),
        pitch_cents,
        first_difference_s: first.or((a.frames() != b.frames()).then_some(shared)).map(seconds),
    }
}

/// A stereo sound in a surround file is still that stereo sound.
fn without_idle_surrounds(sound: &Sound) -> Cow<'_, Sound> {
    let is_idle = |channel: &Vec<f32>| channel.iter().all(|sample| *sample == 0.0);
    let live = || sound.channels.iter().filter(|channel| !is_idle(channel));
    match sound.channels.len() > 2 && (1..=2).contains(&live().count()) {
        true => Cow::Owned(Sound { channels: live().cloned().collect() }),
        false => Cow::Borrowed(sound),
    }
}

/// The first stretch whose level moved: too brief to show in the loudness, and too slight for a band.
fn changed_passage(a: &[f32], b: &[f32], limit_db: f32) -> Option<(usize, f32)> {
    const LENGTH: usize = RATE_HZ as usize * 2 / 5;
    let level = |samples: &[f32]| decibels(power(samples)).max(SILENT_BELOW_DB + 15.0);
    let changes =
        a.chunks_exact(LENGTH).zip(b.chunks_exact(LENGTH)).map(|(a, b)| level(b) - level(a));
    (0..).step_by(LENGTH).zip(changes).find(|(_, db)| db.abs() > limit_db)
}

/// How many frames `b` runs behind `a`.
fn offset(a: &[f32], b: &[f32]) -> isize {
    let [a, b] = [a, b].map(|samples| &samples[..samples.len().min(ALIGN_ON)]);
    let correlation = correlate(&mut FftPlanner::new(), a, b);
    let at = |lag: isize| correlation[lag.rem_euclid(correlation.len() as isize) as usize];
    let reach = SEARCH.min(a.len().min(b.len()) / 2) as isize;
    let best = (-reach..=reach).max_by(|x, y| at(*x).total_cmp(&at(*y))).unwrap_or(0);
    let perfect = (power(a) * a.len() as f32).sqrt() * (power(b) * b.len() as f32).sqrt();
    // A steady tone matches itself every period and unlike sounds match nowhere: neither is a shift.
    if at(best) > 0.5 * perfect && at(0) < 0.98 * at(best) { best } else { 0 }
}

struct Cell {
    channel: usize,
    frame: usize,
    band: usize,
    db: f32,
}

/// The band that differs most, for each moment.
fn band_differences(channel: usize, a: &[f32], b: &[f32], smoothing_ms: f32) -> Vec<Cell> {
    let [a, b] = [a, b].map(|samples| {
        let bin = |edge: usize| (BAND_EDGES_HZ[edge] / RATE * WINDOW as f32).round() as usize;
        let mut powers: Vec<[f32; 8]> = Vec::new();
        Spectrogram::each_column(samples, WINDOW, HOP, |column| {
            powers.push(std::array::from_fn(|band| column[bin(band)..bin(band + 1)].iter().sum()));
        });
        let columns =
            ((smoothing_ms / 1000.0 * RATE / HOP as f32) as usize).min(powers.len()).max(1);
        let mean = |run: &[[f32; 8]]| {
            std::array::from_fn(|band| {
                decibels(run.iter().map(|bands| bands[band]).sum::<f32>() / columns as f32)
            })
        };
        powers.windows(columns).map(mean).collect::<Vec<[f32; 8]>>()
    });
    let worst_band = |(column, (a, b)): (usize, (&[f32; 8], &[f32; 8]))| {
        let floor =
            a.iter().chain(b).map(|level| level - MASKED_BELOW_DB).fold(SILENT_BELOW_DB, f32::max);
        let cell = |band: usize| Cell {
            channel,
            frame: column * HOP,
            band,
            db: b[band].max(floor) - a[band].max(floor),
        };
        (0..a.len()).map(cell).max_by(|x, y| x.db.abs().total_cmp(&y.db.abs()))
    };
    a.iter().zip(&b).enumerate().filter_map(worst_band).collect()
}

fn unmatched_onset(from: &[f32], to: &[f32], limit_ms: f32) -> Option<usize> {
    let reach = (limit_ms / 1000.0 * RATE / ONSET_STEP as f32).ceil() as usize;
    let near = |step: usize| {
        to.iter().skip(step.saturating_sub(reach)).take(reach.saturating_mul(2).saturating_add(1))
    };
    (0..from.len()).find(|step| {
        from[*step] > ONSET_RISES_DB[0] && near(*step).all(|rise| *rise < ONSET_RISES_DB[1])
    })
}

/// The median shift over the moments at which both sounds have a pitch.
fn pitch_shift_cents(a: &[f32], b: &[f32]) -> Option<f32> {
    let shift = |(a, b): (Option<f32>, Option<f32>)| Some(1200.0 * (b? / a?).log2());
    let mut shifts: Vec<_> =
        pitches_hz(a).into_iter().zip(pitches_hz(b)).filter_map(shift).collect();
    shifts.sort_by(f32::total_cmp);
    shifts.get(shifts.len() / 2).copied().filter(|_| shifts.len() >= 3)
}
