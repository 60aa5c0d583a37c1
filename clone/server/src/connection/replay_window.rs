//! Which request ids have been seen.

/// Tracks the newest id and the 127 before it. Any older id counts as seen, so none is ever accepted twice.
#[derive(Default)]
pub(super) struct ReplayWindow {
    newest: u64,
    seen: u128,
}

impl ReplayWindow {
    pub fn admit(&mut self, number: u64) -> bool {
        let shifted = |bits: u128, by: u64| {
            u32::try_from(by).ok().and_then(|by| bits.checked_shl(by)).unwrap_or(0)
        };
        if number > self.newest {
            self.seen = shifted(self.seen, number - self.newest);
            self.newest = number;
        }
        let bit = shifted(1, self.newest - number);
        let is_new = bit & !self.seen != 0;
        self.seen |= bit;
        is_new
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::tests::seeded())]
        #[test]
        fn no_id_is_accepted_twice_and_a_recent_one_is_accepted_once(
            numbers in prop::collection::vec(prop_oneof![20 => 0..300_u64, 1 => any::<u64>()], 0..200)
        ) {
            let mut window = super::ReplayWindow::default();
            let mut seen = std::collections::BTreeSet::<u64>::new();
            for number in numbers {
                let is_recent = seen.last().is_none_or(|newest| newest.saturating_sub(number) < 128);
                prop_assert_eq!(window.admit(number), seen.insert(number) && is_recent);
            }
        }
    }
}
