//! Measures how long the phases of a match take, both in a real replay and in a scripted match of ours.

use std::collections::BTreeMap;

use soccar::sim::{Phase, Play};
use soccar_replay::{BodyKind, GameState, Replay};

use super::scripted::Scripted;
use super::{Gap, Unit};

/// Each stretch of frames with one game state, and the time at which it begins.
fn states(replay: &Replay) -> Vec<(GameState, f32)> {
    replay
        .frames
        .chunk_by(|a, b| a.state == b.state)
        .map(|stretch| (stretch[0].state, stretch[0].time_s))
        .collect()
}

/// The length, in seconds, of each stretch in `state`.
pub fn durations(replay: &Replay, state: GameState) -> Vec<f32> {
    states(replay)
        .windows(2)
        .filter(|pair| pair[0].0 == state)
        .map(|pair| pair[1].1 - pair[0].1)
        .collect()
}

/// The seconds from each goal to its replay, during which nothing is recorded.
fn celebrations(replay: &Replay) -> Vec<f32> {
    let length_s = |frames: &[soccar_replay::Frame]| {
        let last = frames.windows(2).find(|pair| pair[1].time_s - pair[0].time_s > 1.0);
        last.map_or(frames[frames.len() - 1].time_s, |pair| pair[0].time_s) - frames[0].time_s
    };
    let stretches = replay.frames.chunk_by(|a, b| a.state == b.state);
    stretches.filter(|frames| frames[0].state == GameState::AfterGoal).map(length_s).collect()
}

/// The seconds from the match's first touch to the clock's first change.
fn clock_starts(replay: &Replay) -> Vec<f32> {
    let is_moving = |frame: &soccar_replay::Frame| {
        frame.samples.iter().any(|sample| {
            sample.kind == BodyKind::StandardBall && sample.body.velocity.truncate().length() > 1.0
        })
    };
    let touched = replay.frames.iter().position(is_moving).unwrap_or(replay.frames.len());
    let after = &replay.frames[touched..];
    let clock_s = after.first().and_then(|frame| frame.clock_s);
    if clock_s.is_none_or(|shown| shown % 60 != 0) {
        return Vec::new();
    }
    let change = after.iter().find(|frame| frame.clock_s != clock_s);
    change.map(|frame| frame.time_s - after[0].time_s).into_iter().collect()
}

/// The seconds from each demolition to that player's next car, unless a goal came between.
fn respawns(replay: &Replay) -> Vec<f32> {
    let mut drivers = BTreeMap::new();
    let mut wrecked = BTreeMap::new();
    let mut found = Vec::new();
    for frame in &replay.frames {
        if frame.state != GameState::Active {
            wrecked.clear();
        }
        for sample in &frame.samples {
            if let BodyKind::Car { player: Some(player) } = sample.kind
                && drivers.insert(sample.id, player).is_none()
            {
                found.extend(wrecked.remove(&player).map(|then_s| frame.time_s - then_s));
            }
        }
        for player in frame.demolished.iter().filter_map(|car| drivers.get(car)) {
            wrecked.entry(*player).or_insert(frame.time_s);
        }
    }
    found
}

pub(super) fn compare(empty: &Play, replays: &[Replay]) -> Vec<Gap> {
    let mut ours = Scripted::new(empty, 1);
    ours.touch();
    let clock_start_s = ours.until(|play| play.clock_s() % 60 != 0);
    ours.drive_north(0, [3000.0, 0.0], 2300.0);
    ours.drive_north(1, [3000.0, 250.0], 0.0);
    ours.until_event("demolition");
    let respawn_s = ours.until_event("respawn");
    ours.score();
    let celebration_s = ours.until(|play| matches!(play.phase(), Phase::Replay { .. }));
    ours.until_event("kickoff");
    let countdown_s = ours.until_event("go");

    let gap = |what, ours_s, measure: fn(&Replay) -> Vec<f32>| {
        let real: Vec<_> = replays.iter().flat_map(measure).collect();
        Gap::to_median(what, ours_s, &real, Unit::Seconds)
    };
    vec![
        gap("countdown", countdown_s, |replay| durations(replay, GameState::Countdown)),
        gap("first touch to the clock's first change", clock_start_s, clock_starts),
        gap("demolition to respawn", respawn_s, respawns),
        gap("goal to its replay", celebration_s, celebrations),
    ]
}
