//! How far off one window ended.

use pitwall_windows::{Class, Errors};

use super::Motion;

#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub motion: Motion,
    pub ticks: u32,
    /// In the unit of its motion's measure.
    pub error: f32,
    /// When the window starts, by the capture's clock.
    pub time_s: f32,
    pub of_replay: Option<ReplayScore>,
}

/// What more is known of cars in a replay. Each pair is fitted, and then unfitted.
#[derive(Clone, Copy, Debug)]
pub struct ReplayScore {
    pub errors: [Errors; 2],
    pub demolishes: [bool; 2],
    /// Two opponents met, and the game demolished neither.
    pub is_survived: bool,
}

impl Score {
    /// Windows of replays differ in length, and are grouped all the same.
    pub(super) fn group(&self) -> (Motion, u32) {
        (self.motion, if self.of_replay.is_some() { 0 } else { self.ticks })
    }

    /// Whether we demolished a car that the game did not, or the other way round.
    pub fn errs_in_demolition(&self) -> bool {
        let was_demolished = self.motion == Motion::Replay(Class::Demolition);
        self.of_replay.is_some_and(|own| own.demolishes[0] != was_demolished)
    }

    pub(super) fn worst_first(&self, other: &Self) -> std::cmp::Ordering {
        other
            .errs_in_demolition()
            .cmp(&self.errs_in_demolition())
            .then(other.error.total_cmp(&self.error))
    }
}
