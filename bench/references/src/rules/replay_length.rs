//! The length of a goal's replay, which depends on how long before the goal its touch was.

use soccar::sim::facts::{AFTER_GOAL_S, ticks_in};
use soccar::sim::{Play, TICK_S};
use soccar_replay::{GameState, Replay};

use super::rally::{Rally, rallies};
use super::scripted::Scripted;
use super::{Gap, Unit, median, quantile};

/// A goal whose touch is earlier than this has a longer replay than most.
const EARLY_TOUCH_S: f32 = 4.2;

/// After a shorter pause, the players had skipped the replay.
const UNSKIPPED_S: f32 = 11.5;

/// Its times are in seconds.
struct Goal {
    since_touch: f32,
    /// From the goal to the next countdown.
    ours: f32,
    real: f32,
}

/// The same goal in a match of ours: as long after the kickoff, and as long after its touch.
fn our_pause_s(at_go: &Play, since_go_s: f32, since_touch_s: f32) -> f32 {
    let mut ours = Scripted(at_go.clone());
    let wait = |ours: &mut Scripted, time_s: f32| (0..ticks_in(time_s)).for_each(|_| ours.0.step());
    // No replay reaches further back.
    wait(&mut ours, (since_go_s - since_touch_s).min(10.0));
    ours.touch();
    ours.drive_north(0, [3000.0, -3000.0], 0.0);
    ours.0.world_mut().centre_ball();
    wait(&mut ours, since_touch_s.min(20.0));
    ours.score();
    let Some(goal) = ours.0.goals().last().copied() else { return f32::NAN };
    ours.until_event("replay") + goal.replay.start as f32 * TICK_S + AFTER_GOAL_S as f32
}

fn goals(at_go: &Play, empty: &Play, replay: &Replay) -> Vec<Goal> {
    let tracks: Vec<_> = replay.tracks().into_values().collect();
    let goal = |rally: Rally| {
        let team = rally.scorer?;
        let goal_s = rally.steps.last()?.time_s;
        let touch =
            rally.steps.iter().rfind(|step| step.touches.iter().any(|touch| touch.team == team))?;
        let after = &replay.frames[rally.frames.end..];
        let countdown = after.iter().find(|frame| frame.state == GameState::Countdown)?;
        let since_touch = goal_s - touch.time_s;
        let ours =
            our_pause_s(at_go, goal_s - replay.frames[rally.frames.start].time_s, since_touch);
        Some(Goal { since_touch, ours, real: countdown.time_s - after[0].time_s })
    };
    rallies(replay, &tracks, empty.world())
        .into_iter()
        .filter_map(goal)
        .filter(|goal| goal.real > UNSKIPPED_S)
        .collect()
}

pub(super) fn compare(empty: &Play, replays: &[Replay]) -> Vec<Gap> {
    let at_go = Scripted::new(empty, 1).0;
    let goals: Vec<_> = replays.iter().flat_map(|replay| goals(&at_go, empty, replay)).collect();
    let gap = |what, is_early: bool| {
        let own = goals.iter().filter(|goal| (goal.since_touch > EARLY_TOUCH_S) == is_early);
        let (errors, real): (Vec<_>, Vec<_>) =
            own.map(|goal| ((goal.ours - goal.real).abs(), goal.real)).unzip();
        let apart = quantile(&errors, 1.0);
        let summary = format!(
            "{} goals led to the next countdown after {:.2} to {:.2} s; ours are {:.3} s out in the median, and {apart:.3} s at worst",
            real.len(),
            quantile(&real, 0.0),
            quantile(&real, 1.0),
            median(&errors)
        );
        Gap { what, summary, apart, unit: Unit::Seconds }
    };
    vec![gap("a goal soon after its touch", false), gap("a goal long after its touch", true)]
}
