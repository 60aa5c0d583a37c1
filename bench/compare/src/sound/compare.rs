//! Aligns two sounds, then compares what an ear would: loudness, level by band over time, onsets
//! and pitch. Samples are not compared one by one, so another rate or depth is still the same sound.

use rustfft::FftPlanner;
use serde::{Deserialize, Serialize};

use super::analysis::*;
use super::features::{BAND_EDGES_HZ, BLOCK, Bands, Features, HOP, PASSAGE};
use super::speakers::Mix;
use super::{RATE_HZ, Sound, Source, Stream};
use crate::{Refusal, Unreadable, Verdict};

const SEARCH: usize = RATE_HZ as usize / 2;
/// Alignment looks at this much of each sound's start.
const ALIGN_ON: usize = RATE_HZ as usize * 20;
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
    /// The loudness of each sound, by EBU R128.
    pub loudness_lufs: [Option<f64>; 2],
    /// The change in loudness: by R128, or by RMS level if a sound is too short or quiet for that.
    pub loudness_db: f32,
    /// The largest difference of any band at any moment.
    pub band_db: f32,
    pub pitch_cents: Option<f32>,
    /// When a band first differs by more than its limit, or else when the shorter sound ends.
    pub first_difference_s: Option<f32>,
    /// How the files were read, where that bears on the verdict.
    #[serde(default)]
    pub notes: Vec<String>,
}

pub fn compare(reference: &Sound, actual: &Sound, limits: &Limits) -> Comparison {
    compare_sources(reference, actual, limits).expect("both are in memory")
}

/// Like [`compare`], holding only a few seconds of each sound at a time. Both are read to their ends.
pub fn compare_sources(
    reference: &dyn Source,
    actual: &dyn Source,
    limits: &Limits,
) -> Result<Comparison, Unreadable> {
    let [mut a, mut b] = on_both([reference, actual], |source| source.open())?;
    let heads = on_both([&mut a, &mut b], |stream| stream.peek(ALIGN_ON))?;
    let [mix_a, mix_b] = &Mix::of_pair([&a.speakers, &b.speakers], &heads);
    let [head_a, head_b] = heads.map(|head| head.mono());
    let offset = offset(&head_a, &head_b);
    drop((head_a, head_b));

    let mut identical = offset == 0 && a.channels() == b.channels();
    let mut measures =
        [mix_a, mix_b].map(|mix| (Meter::new(mix.channels), Features::new(mix.channels)));
    let starts = [(-offset).max(0) as usize, offset.max(0) as usize];
    let read =
        |(stream, mix, frames): (&mut Stream, &Mix, usize)| Ok(mix.apply(stream.take(frames)?));
    let leads = on_both([(&mut a, mix_a, starts[0]), (&mut b, mix_b, starts[1])], read)?;
    for ((meter, _), lead) in measures.iter_mut().zip(&leads) {
        meter.add(lead);
    }
    loop {
        let blocks = on_both([(&mut a, mix_a, BLOCK), (&mut b, mix_b, BLOCK)], read)?;
        if blocks.iter().all(|block| block.frames() == 0) {
            break;
        }
        identical &= blocks[0] == blocks[1];
        let shared = blocks[0].frames().min(blocks[1].frames());
        let measure = |(meter, features): &mut (Meter, Features), block: &Sound| {
            meter.add(block);
            features.add(block, shared);
        };
        let [of_a, of_b] = &mut measures;
        rayon::join(|| measure(of_a, &blocks[0]), || measure(of_b, &blocks[1]));
    }
    let notes = [("the reference", a), ("the actual sound", b)]
        .into_iter()
        .filter_map(|(role, stream)| Some(format!("{role} {}", stream.note()?)));
    let [(meter_a, a), (meter_b, b)] = measures;
    let found = judge([&meter_a, &meter_b], [&a.finish(), &b.finish()], offset, limits);
    let verdict = Verdict::of(identical, &found.exceeded);
    Ok(Comparison { verdict, notes: notes.collect(), ..found })
}

fn on_both<Given: Send, Made: Send>(
    [reference, actual]: [Given; 2],
    work: impl Fn(Given) -> Result<Made, Refusal> + Sync,
) -> Result<[Made; 2], Unreadable> {
    let (reference, actual) = rayon::join(|| work(reference), || work(actual));
    Ok([reference.map_err(Unreadable::Reference)?, actual.map_err(Unreadable::Actual)?])
}

/// The meters have heard all of each sound, and the features only what the two share once aligned.
fn judge(
    meters: [&Meter; 2],
    [a, b]: [&Features; 2],
    offset: isize,
    limits: &Limits,
) -> Comparison {
    let lengths = meters.map(|meter| meter.frames);
    let seconds = |frame: usize| ((-offset).max(0) as usize + frame) as f32 / RATE;

    let mut exceeded = Vec::new();
    let offset_ms = offset as f32 / RATE * 1000.0;
    let limit_ms = limits.timing_ms;
    if offset_ms.abs() > limit_ms {
        let way = if offset > 0 { "late" } else { "early" };
        exceeded.push(format!("it is {:.1} ms {way} (limit {limit_ms})", offset_ms.abs()));
    }
    if lengths[0].abs_diff(lengths[1]) as f32 / RATE * 1000.0 > limit_ms {
        let [was, now] = lengths.map(|frames| frames as f32 / RATE);
        exceeded.push(format!("the length changed from {was:.3} s to {now:.3} s"));
    }

    let loudness_lufs = meters.map(Meter::lufs);
    let level = |meter: &Meter| meter.rms_db().max(SILENT_BELOW_DB);
    let loudness_db = match loudness_lufs {
        [Some(was), Some(now)] => (now - was) as f32,
        _ => level(meters[1]) - level(meters[0]),
    };
    if loudness_db.abs() > limits.loudness_db {
        exceeded.push(format!(
            "the loudness changed by {loudness_db:+.2} dB (limit {})",
            limits.loudness_db
        ));
    }

    let mut first: Option<usize> = None;
    let mut worst: Option<Cell> = None;
    for (channel, (a, b)) in a.bands.iter().zip(&b.bands).enumerate() {
        for cell in band_differences(channel, a, b, limits.smoothing_ms) {
            if cell.db.abs() > limits.band_db && first.is_none_or(|first| cell.frame < first) {
                first = Some(cell.frame);
            }
            if worst.is_none_or(|worst| cell.db.abs() >= worst.db.abs()) {
                worst = Some(cell);
            }
        }
    }
    if let Some((cell, first)) = worst.zip(first) {
        let low = BAND_EDGES_HZ[cell.band];
        let high = BAND_EDGES_HZ[cell.band + 1];
        exceeded.push(format!(
            "{low}-{high} Hz changed by {:+.1} dB at {:.3} s in channel {} (limit {}); bands first differ at {:.3} s",
            cell.db, seconds(cell.frame), cell.channel + 1, limits.band_db, seconds(first),
        ));
    }

    let passage_limit = 2.0 * limits.loudness_db;
    if exceeded.is_empty()
        && let Some((frame, db)) = changed_passage(&a.passages_db, &b.passages_db, passage_limit)
    {
        exceeded.push(format!(
            "the level changed by {db:+.2} dB in the 0.4 s from {:.2} s (limit {passage_limit})",
            seconds(frame)
        ));
    }
    let [rises_a, rises_b] = [a, b].map(|own| rises_db(&own.steps_db, SILENT_BELOW_DB + 15.0));
    for (from, to, fate) in [(&rises_a, &rises_b, "is gone"), (&rises_b, &rises_a, "is new")] {
        if let Some(step) = unmatched_onset(from, to, limit_ms) {
            exceeded.push(format!("an onset at {:.3} s {fate}", seconds(step * ONSET_STEP)));
        }
    }
    let pitch_cents = pitch_shift_cents(&a.pitches_hz, &b.pitches_hz);
    if let Some(cents) = pitch_cents.filter(|cents| cents.abs() > limits.pitch_cents) {
        exceeded
            .push(format!("the pitch changed by {cents:+.0} cents (limit {})", limits.pitch_cents));
    }

    Comparison {
        verdict: Verdict::of(false, &exceeded),
        exceeded,
        offset_ms,
        loudness_lufs,
        loudness_db,
        band_db: worst.map_or(0.0, |cell| cell.db),
        pitch_cents,
        first_difference_s: first.or((lengths[0] != lengths[1]).then_some(a.frames)).map(seconds),
        notes: Vec::new(),
    }
}

/// The first stretch whose level moved: too brief to show in the loudness, and too slight for a band.
fn changed_passage(a: &[f32], b: &[f32], limit_db: f32) -> Option<(usize, f32)> {
    let level = |db: &f32| db.max(SILENT_BELOW_DB + 15.0);
    let changes = a.iter().zip(b).map(|(a, b)| level(b) - level(a));
    (0..).step_by(PASSAGE).zip(changes).find(|(_, db)| db.abs() > limit_db)
}

/// How many frames `b` runs behind `a`.
fn offset(a: &[f32], b: &[f32]) -> isize {
    let correlation = correlate(&mut FftPlanner::new(), a, b);
    let at = |lag: isize| correlation[lag.rem_euclid(correlation.len() as isize) as usize];
    let reach = SEARCH.min(a.len().min(b.len()) / 2) as isize;
    let best = (-reach..=reach).max_by(|x, y| at(*x).total_cmp(&at(*y))).unwrap_or(0);
    let perfect = (power(a) * a.len() as f32).sqrt() * (power(b) * b.len() as f32).sqrt();
    // A steady tone matches itself every period and unlike sounds match nowhere: neither is a shift.
    if at(best) > 0.5 * perfect && at(0) < 0.98 * at(best) { best } else { 0 }
}

#[derive(Clone, Copy)]
struct Cell {
    channel: usize,
    frame: usize,
    band: usize,
    db: f32,
}

/// The band that differs most, for each moment.
fn band_differences<'a>(
    channel: usize,
    a: &'a [Bands],
    b: &'a [Bands],
    smoothing_ms: f32,
) -> impl Iterator<Item = Cell> + 'a {
    let columns = ((smoothing_ms / 1000.0 * RATE / HOP as f32) as usize).min(a.len()).max(1);
    let worst_band = move |(column, (a, b)): (usize, (Bands, Bands))| {
        let floor =
            a.iter().chain(&b).map(|level| level - MASKED_BELOW_DB).fold(SILENT_BELOW_DB, f32::max);
        let cell = |band: usize| Cell {
            channel,
            frame: column * HOP,
            band,
            db: b[band].max(floor) - a[band].max(floor),
        };
        (0..a.len()).map(cell).max_by(|x, y| x.db.abs().total_cmp(&y.db.abs()))
    };
    smoothed_db(a, columns).zip(smoothed_db(b, columns)).enumerate().filter_map(worst_band)
}

/// The mean level of each run of `columns`.
fn smoothed_db(powers: &[Bands], columns: usize) -> impl Iterator<Item = Bands> {
    let mut sums = [0.0_f64; 8];
    let advance = move |(index, entering): (usize, &Bands)| {
        let leaving = index.checked_sub(columns).map_or([0.0; 8], |index| powers[index]);
        for (band, sum) in sums.iter_mut().enumerate() {
            *sum += f64::from(entering[band]) - f64::from(leaving[band]);
        }
        (index + 1 >= columns).then(|| sums.map(|sum| decibels((sum / columns as f64) as f32)))
    };
    powers.iter().enumerate().filter_map(advance)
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
fn pitch_shift_cents(a: &[Option<f32>], b: &[Option<f32>]) -> Option<f32> {
    let shift = |(a, b): (&Option<f32>, &Option<f32>)| Some(1200.0 * ((*b)? / (*a)?).log2());
    let mut shifts: Vec<_> = a.iter().zip(b).filter_map(shift).collect();
    shifts.sort_by(f32::total_cmp);
    if shifts.len() >= 3 { Some(shifts[shifts.len() / 2]) } else { None }
}
