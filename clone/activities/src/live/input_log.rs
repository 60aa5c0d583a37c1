//! The last seconds of a match, kept as snapshots and the controls that followed each, so that they can be
//! simulated again exactly.

use std::collections::VecDeque;
use std::sync::Arc;

use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Controls, Play};

use super::clips::KEPT_STEPS;

const SEGMENT_STEPS: usize = 2 * TICKS_PER_S as usize;

#[derive(Clone)]
struct Segment {
    start: Arc<Play>,
    /// Every car's for the first step, then every car's for the next, and so on.
    controls: Arc<Vec<Controls>>,
}

#[derive(Clone, Default)]
pub(super) struct InputLog {
    segments: VecDeque<Segment>,
    needs_snapshot: bool,
}

impl InputLog {
    pub fn splice(&mut self) {
        self.needs_snapshot = true;
    }

    /// Call it before each tick.
    pub fn record(&mut self, play: &Play) {
        if !play.next_part().is_first() {
            return;
        }
        let cars = play.world().car_count();
        if std::mem::take(&mut self.needs_snapshot)
            || self.segments.back().is_none_or(|last| last.controls.len() >= SEGMENT_STEPS * cars)
        {
            self.segments.push_back(Segment {
                start: play.clone().into(),
                controls: Vec::with_capacity(SEGMENT_STEPS * cars).into(),
            });
        }
        self.forget_before(play.steps().saturating_sub(KEPT_STEPS));
        if let Some(last) = self.segments.back_mut() {
            Arc::make_mut(&mut last.controls).extend((0..cars).map(|car| play.next_controls(car)));
        }
    }

    pub fn forget_before(&mut self, step: u64) {
        while self.segments.get(1).is_some_and(|second| second.start.steps() <= step) {
            self.segments.pop_front();
        }
    }

    /// The segment that has this step, or else the nearest. The log must not be empty.
    fn segment(&self, step: u64) -> &Segment {
        &self.segments[self
            .segments
            .partition_point(|segment| segment.start.steps() <= step)
            .saturating_sub(1)]
    }

    /// The match after this many steps, or as near to that as the log reaches.
    pub fn seek(&self, steps: u64) -> Play {
        let mut play = Play::clone(&self.segment(steps).start);
        while play.steps() < steps && self.step(&mut play) {}
        play
    }

    /// False at the log's end.
    pub fn step(&self, play: &mut Play) -> bool {
        let Segment { start, controls } = self.segment(play.steps());
        let played = (play.steps() - start.steps()) as usize;
        let cars = play.world().car_count();
        let Some(controls) = controls.chunks(cars).nth(played) else { return false };
        if played == 0 {
            *play = Play::clone(start);
        }
        for (car, controls) in controls.iter().enumerate() {
            play.world_mut().set_controls(car, *controls);
        }
        // What is shown again has its own pace, so the ticks of the goal's slow motion are passed over.
        while !play.next_part().is_first() {
            play.step();
        }
        play.step();
        true
    }
}
