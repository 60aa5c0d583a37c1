//! The last seconds of an online match, kept as the tableaux that its host confirmed.

use std::collections::VecDeque;
use std::sync::Arc;

use soccar_sim::Tableau;

use super::clips::KEPT_STEPS;

#[derive(Clone, Default)]
pub(super) struct TableauLog(VecDeque<Arc<Tableau>>);

impl TableauLog {
    pub fn add(&mut self, tableau: Tableau) {
        self.forget_before(tableau.step.saturating_sub(KEPT_STEPS));
        self.0.push_back(Tableau { tick: tableau.step, ..tableau }.into());
    }

    pub fn forget_before(&mut self, step: u64) {
        self.0.drain(..self.0.partition_point(|tableau| tableau.step < step));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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
