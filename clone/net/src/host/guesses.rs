//! Slows guesses at a private match's password.

use std::collections::BTreeMap;
use std::net::IpAddr;

use soccar_psynet::limits::{Allowance, GUESSES};

#[derive(Clone, Default)]
pub(super) struct Guesses {
    by_network: BTreeMap<IpAddr, Allowance>,
    from_anywhere: Allowance,
}

impl Guesses {
    /// Only a wrong one counts, but a right one must wait too: otherwise the answer would tell them apart.
    /// The error is the seconds to wait.
    pub fn count(&mut self, network: IpAddr, is_right: bool, now_ms: i64) -> Result<(), i64> {
        self.by_network.retain(|_, allowance| !allowance.is_full(now_ms));
        let mut own = self.by_network.get(&network).copied().unwrap_or_default();
        let mut all = self.from_anywhere;
        own.spend(GUESSES[0], now_ms)
            .and_then(|()| all.spend(GUESSES[1], now_ms))
            .map_err(|wait_ms| (wait_ms + 999) / 1000)?;
        if !is_right {
            self.by_network.insert(network, own);
            self.from_anywhere = all;
        }
        Ok(())
    }
}
