//! The slow motion at a goal. A replay's frames are stamped with the game's time, and each is written on a frame of the
//! recorder's, which come evenly in real time. So the true curve of speed puts a whole number of those between any two
//! stamps, and a wrong one leaves fractions: a quarter of a frame, on average, by chance.

use std::ops::RangeInclusive;

use soccar::sim::Play;
use soccar_replay::{Frame, GameState, Replay};

use super::{Gap, Unit, median, quantile};

/// The rates that a recorder may have. A faster one's frames are too short to count.
const RECORDER_HZ: RangeInclusive<u8> = 50..=75;
/// At full speed, its stamps must miss that rate by less than this share of a frame.
const STEADY_WITHIN: f64 = 0.06;
/// A replay is written at most 30 times a second, so only a slow recorder often leaves a span this long.
const LONG_SPAN_S: f64 = 0.045;
/// The frames before a goal that give the rate, and those after it that are counted.
const FRAMES: [usize; 2] = [60, 30];
/// The slowing may start so long before the goal's own frame.
const EARLY_MS: RangeInclusive<i8> = -10..=60;
/// The stamps that are counted, from its start.
const SLOW_S: RangeInclusive<f32> = 0.1..=0.65;

fn spans(frames: &[Frame]) -> impl Iterator<Item = [f32; 2]> {
    frames.windows(2).map(|pair| [pair[0].time_s, pair[1].time_s])
}

/// The time between the recorder's frames, from those at full speed. `None` if they are too quick or uneven.
fn period_s(before_goals: &[&[Frame]]) -> Option<f32> {
    let all = before_goals.iter().flat_map(|frames| spans(frames));
    let spans_s: Vec<_> = all.map(|[from_s, to_s]| to_s - from_s).collect();
    if quantile(&spans_s, 0.8) < LONG_SPAN_S {
        return None;
    }
    let miss = |hz: &u8| {
        let counts = spans_s.iter().map(|span_s| span_s * f32::from(*hz));
        median(&counts.map(|count| (count - count.round()).abs()).collect::<Vec<_>>())
    };
    RECORDER_HZ
        .min_by(|a, b| miss(a).total_cmp(&miss(b)))
        .filter(|hz| miss(hz) < STEADY_WITHIN)
        .map(|hz| 1.0 / f32::from(hz))
}

/// How far `to_s` is from the nearest of the recorder's frames after `from_s`, as a share of one.
fn fraction(ours: &Play, period_s: f32, [from_s, to_s]: [f32; 2]) -> f32 {
    let mut time_s = from_s;
    loop {
        let frame_s = period_s * ours.speed_after_goal(time_s);
        if time_s + frame_s / 2.0 > to_s {
            return (to_s - time_s).abs() / frame_s;
        }
        time_s += frame_s;
    }
}

/// For each goal, the mean fraction at the start that fits it best.
fn misses(ours: &Play, replay: &Replay) -> Vec<f32> {
    let frames = &replay.frames;
    let is_goal = |at: &usize| {
        frames[*at].state == GameState::AfterGoal && frames[at - 1].state == GameState::Active
    };
    let goals: Vec<_> =
        (FRAMES[0]..frames.len().saturating_sub(FRAMES[1])).filter(is_goal).collect();
    let before_goals: Vec<_> = goals.iter().map(|at| &frames[at - FRAMES[0]..=*at]).collect();
    let Some(period_s) = period_s(&before_goals) else { return Vec::new() };
    let miss = |at: usize, early_ms: i8| {
        let start_s = frames[at].time_s - f32::from(early_ms) / 1000.0;
        let slow =
            spans(&frames[at..=at + FRAMES[1]]).map(|span| span.map(|time_s| time_s - start_s));
        let slow = slow.filter(|span| span.iter().all(|time_s| SLOW_S.contains(time_s)));
        let fractions: Vec<_> = slow.map(|span| fraction(ours, period_s, span)).collect();
        fractions.iter().sum::<f32>() / fractions.len() as f32
    };
    let best =
        |at: usize| EARLY_MS.step_by(2).map(|early_ms| miss(at, early_ms)).fold(f32::NAN, f32::min);
    goals.into_iter().map(best).filter(|miss| miss.is_finite()).collect()
}

pub(super) fn compare(empty: &Play, replays: &[Replay]) -> Vec<Gap> {
    let misses: Vec<_> = replays.iter().flat_map(|replay| misses(empty, replay)).collect();
    let apart = 100.0 * median(&misses);
    let summary = format!(
        "by our curve of speed, the stamps of {} goals miss the recorder's frames by {apart:.1}% of one in the median",
        misses.len()
    );
    vec![Gap { what: "the curve of speed", summary, apart, unit: Unit::Percent }]
}
