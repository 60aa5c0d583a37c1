//! The last seconds of an online match, kept as the tableaux that its host confirmed.

use std::collections::VecDeque;
use std::sync::Arc;

use soccar_sim::Tableau;
use soccar_sim::facts::{AFTER_GOAL_S, GOAL_REPLAY_S, TICKS_PER_S};

const KEPT_STEPS: usize = ((GOAL_REPLAY_S + AFTER_GOAL_S) * TICKS_PER_S) as usize;

#[derive(Clone, Default)]
pub(super) struct TableauLog(VecDeque<Arc<Tableau>>);

impl TableauLog {
    pub fn add(&mut self, tableau: Tableau) {
        self.0.push_back(Tableau { tick: tableau.step, ..tableau }.into());
        self.0.drain(..self.0.len().saturating_sub(KEPT_STEPS));
    }

    /// The match after this many steps, or as near to that as the log reaches. The log must not be empty.
    pub fn seek(&self, step: u64) -> &Tableau {
        let index = self.0.partition_point(|tableau| tableau.step < step);
        &self.0[index.min(self.0.len() - 1)]
    }

    /// `None` at the log's end.
    pub fn after(&self, step: u64) -> Option<&Tableau> {
        self.0.get(self.0.partition_point(|tableau| tableau.step <= step)).map(Arc::as_ref)
    }
}
