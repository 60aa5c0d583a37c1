//! The limit on how often a player chats.

use soccar_sim::TICK_S;

use crate::facts::SPAM_LIMIT;

/// How much one player has lately said.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpamLevel {
    level: f32,
    at_tick: u64,
}

impl SpamLevel {
    /// Counts a message, or returns false if it is one too many. The limit is raised by `grace`.
    pub fn admits(&mut self, tick: u64, grace: f32) -> bool {
        let [factor, step, limit] = SPAM_LIMIT;
        let level = (self.level - tick.saturating_sub(self.at_tick) as f32 * TICK_S).max(0.0);
        let admits = level <= limit + grace;
        if admits {
            *self = Self { level: level * factor + step, at_tick: tick };
        }
        admits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_messages_go_at_once_and_the_fourth_waits_for_the_level_to_drain() {
        let mut level = SpamLevel::default();
        assert_eq!([0; 4].map(|tick| level.admits(tick, 0.0)), [true, true, true, false]);
        // The level is then 6.975.
        assert_eq!([356, 358].map(|tick| level.admits(tick, 0.0)), [false, true]);
    }
}
