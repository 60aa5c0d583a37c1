//! Slow motion. A tick is always 1/120 s of real time, and a step of the world is always 1/120 s of the game's. The game
//! runs slowly when a step lasts for several ticks.

use std::sync::LazyLock;

use glam::FloatExt;
use serde::{Deserialize, Serialize};

use super::{Phase, Play};
use crate::TICK_S;
use crate::facts::*;
use crate::skew::Flaw;

/// Which of a step's ticks a tick is. The world moves in the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepPart {
    pub index: u8,
    pub of: u8,
}

impl StepPart {
    /// At full speed.
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    pub fn is_first(self) -> bool {
        self.index == 0
    }

    /// How far through its step a frame is that is `blend` of the way through this tick.
    pub fn step_blend(self, blend: f32) -> f32 {
        (f32::from(self.index) + blend) / f32::from(self.of)
    }
}

const AFTER_GOAL_STEPS: u32 = AFTER_GOAL_S * TICKS_PER_S;

/// One for each tick after a goal.
static AFTER_GOAL: LazyLock<Vec<StepPart>> = LazyLock::new(|| parts(0.0));
/// For a seeded fault: the least speed, and the ticks that it gives.
const SHALLOW_SPEED: f32 = 0.25;
static SHALLOW: LazyLock<Vec<StepPart>> = LazyLock::new(|| parts(SHALLOW_SPEED));

impl Play {
    /// The game's speed, this long after a goal in its own time.
    #[doc(hidden)]
    pub fn speed_after_goal(&self, time_s: f32) -> f32 {
        speed(time_s, if self.flawed.is(Flaw::SlowMotionShallow) { SHALLOW_SPEED } else { 0.0 })
    }

    /// The part of a step that the next tick will be.
    pub fn next_part(&self) -> StepPart {
        let Phase::AfterGoal { ticks_left } = self.phase else { return StepPart::WHOLE };
        let mut parts = self.parts_after_goal().iter();
        parts.nth_back(ticks_left.max(1) as usize - 1).copied().unwrap_or(StepPart::WHOLE)
    }

    pub(super) fn parts_after_goal(&self) -> &'static [StepPart] {
        if self.flawed.is(Flaw::SlowMotionShallow) { &SHALLOW } else { &AFTER_GOAL }
    }
}

fn speed(time_s: f32, least: f32) -> f32 {
    let along = |pair: &[[f32; 2]]| {
        let share = f32::inverse_lerp(pair[0][0], pair[1][0], time_s);
        (0.0..=1.0)
            .contains(&share)
            .then(|| pair[0][1].max(least).lerp(pair[1][1].max(least), share))
    };
    GOAL_SLOW_MOTION.windows(2).find_map(along).unwrap_or(1.0)
}

/// Each step ends on the tick that is nearest to its true end.
fn parts(least_speed: f32) -> Vec<StepPart> {
    let mut parts = Vec::new();
    let mut end = 0.0;
    for step in 0..AFTER_GOAL_STEPS {
        end += 1.0 / speed(step as f32 * TICK_S, least_speed);
        let of = (end.round() as usize - parts.len()) as u8;
        parts.extend((0..of).map(|index| StepPart { index, of }));
    }
    parts
}

/// What a goal's replay shows. Its times are in steps before the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayCut {
    pub start: u32,
    /// The scoring touch, if there was one.
    pub touch: Option<u32>,
    /// A defender was near the ball as it went in.
    pub was_defended: bool,
}

impl ReplayCut {
    /// It starts no earlier than the `kickoff`'s countdown did.
    pub fn new(touch: Option<u32>, kickoff: u32, was_defended: bool) -> Self {
        let [least, most] = REPLAY_BEFORE_GOAL_S.map(|time_s| time_s * TICKS_PER_S);
        let wanted = touch.map_or(most, |touch| touch + REPLAY_BEFORE_TOUCH_S * TICKS_PER_S);
        Self { start: wanted.clamp(least, most).min(kickoff), touch, was_defended }
    }

    /// How many ticks a step lasts that starts so many steps before the goal.
    pub fn ticks_for(self, to_goal: u64) -> u8 {
        let ([before_s, after_s], slowness) = REPLAY_SLOW_MOTION;
        let steps = |time_s: f32| u64::from(ticks_in(time_s));
        let is_at_touch = self.touch.map(u64::from).is_some_and(|touch| {
            to_goal <= touch + steps(before_s) && to_goal + steps(after_s) > touch
        });
        let is_at_line = self.was_defended && to_goal <= steps(REPLAY_NEAR_SAVE[0]);
        if to_goal > 0 && (is_at_touch || is_at_line) { slowness } else { 1 }
    }

    /// Its length in real time.
    pub(super) fn ticks(self) -> u32 {
        let to_goal = (1..=self.start).map(|to_goal| u32::from(self.ticks_for(to_goal.into())));
        to_goal.sum::<u32>() + AFTER_GOAL_STEPS
    }
}
