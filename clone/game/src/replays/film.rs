//! The last seconds of an online match, as its host confirmed them.

use std::collections::VecDeque;
use std::sync::Arc;

use soccar_sim::facts::{AFTER_GOAL_S, GOAL_REPLAY_S, TICKS_PER_S};
use soccar_sim::{Goal, Play, Tableau};

const KEPT_FRAMES: usize = ((GOAL_REPLAY_S + AFTER_GOAL_S) * TICKS_PER_S) as usize;

#[derive(Clone)]
pub(super) struct Film {
    /// What the frames are posed in.
    set: Arc<Play>,
    frames: VecDeque<Arc<Tableau>>,
    goal: Option<Goal>,
}

impl Film {
    pub fn new(play: &Play) -> Self {
        Self { set: play.clone().into(), frames: VecDeque::new(), goal: None }
    }

    pub fn add(&mut self, frame: Tableau) {
        self.frames.push_back(frame.into());
        self.frames.drain(..self.frames.len().saturating_sub(KEPT_FRAMES));
    }

    /// The frames were taken before the host said who had scored.
    pub fn of(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    fn pose(&self, play: &mut Play, frame: &Tableau) {
        play.pose(Tableau { goal: self.goal, ..frame.clone() });
    }

    /// The match after this many steps, or as near to that as the film reaches. It must not be empty.
    pub fn seek(&self, steps: u64) -> Play {
        let (mut play, index) =
            (Play::clone(&self.set), self.frames.partition_point(|frame| frame.step < steps));
        self.pose(&mut play, &self.frames[index.min(self.frames.len() - 1)]);
        play
    }

    /// False at the film's end.
    pub fn step(&self, play: &mut Play) -> bool {
        let next = self.frames.get(self.frames.partition_point(|frame| frame.step <= play.steps()));
        next.inspect(|frame| self.pose(play, frame)).is_some()
    }
}
