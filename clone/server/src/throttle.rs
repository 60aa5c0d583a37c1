//! Rate limits.

use std::collections::BTreeMap;

use soccar_psynet::ErrorType;
use soccar_psynet::limits::{Allowance, Rate};

use crate::error::{Result, duration_text, refuse};

pub(crate) fn spend(allowance: &mut Allowance, rate: Rate, now_ms: i64) -> Result<()> {
    allowance.spend(rate, now_ms).or_else(|wait_ms| {
        let wait = duration_text((wait_ms + 999) / 1000);
        refuse(ErrorType::CallLimitReached, format!("Too many tries. Wait {wait}."))
    })
}

/// Rate allowances that outlast a socket, by what they limit and for whom.
#[derive(Default)]
pub(crate) struct Throttle(BTreeMap<(&'static str, String), Allowance>);

impl Throttle {
    pub fn spend(&mut self, what: &'static str, who: &str, rate: Rate, now_ms: i64) -> Result<()> {
        spend(self.0.entry((what, who.into())).or_default(), rate, now_ms)
    }

    /// A limit on failures is spent before each try and refunded on success, so that concurrent tries are limited too.
    pub fn refund(&mut self, what: &'static str, who: &str, rate: Rate) {
        self.0.entry((what, who.into())).and_modify(|allowance| allowance.refund(rate));
    }

    pub fn forget_full(&mut self, now_ms: i64) {
        self.0.retain(|_, allowance| !allowance.is_full(now_ms));
    }
}
