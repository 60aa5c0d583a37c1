//! Rate limits.

use std::collections::BTreeMap;

use soccar_psynet::ErrorType;
use soccar_psynet::limits::Rate;

use crate::error::{Result, refuse, span};

/// The time at which it will be full again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance(i64);

impl Allowance {
    pub fn spend(&mut self, (burst, every_ms): Rate, now_ms: i64) -> Result<()> {
        let full_at = self.0.max(now_ms) + every_ms;
        let wait_ms = full_at - now_ms - i64::from(burst) * every_ms;
        if wait_ms > 0 {
            let wait = span((wait_ms + 999) / 1000);
            return refuse(ErrorType::CallLimitReached, format!("Too many tries. Wait {wait}."));
        }
        self.0 = full_at;
        Ok(())
    }
}

/// Allowances that outlast a socket, each under what it limits and whom.
#[derive(Default)]
pub(crate) struct Throttle(BTreeMap<(&'static str, String), Allowance>);

impl Throttle {
    pub fn spend(&mut self, what: &'static str, who: &str, rate: Rate, now_ms: i64) -> Result<()> {
        self.0.entry((what, who.into())).or_default().spend(rate, now_ms)
    }

    /// What counts only if it fails is spent first, so that tries made at once are limited too.
    pub fn refund(&mut self, what: &'static str, who: &str, rate: Rate) {
        self.0.entry((what, who.into())).and_modify(|allowance| allowance.0 -= rate.1);
    }

    pub fn forget_full(&mut self, now_ms: i64) {
        self.0.retain(|_, allowance| allowance.0 > now_ms);
    }
}
