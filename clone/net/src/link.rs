//! One direction of a bad connection, from a seed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar_sim::Dice;

/// A reordered packet is held back for this long.
const OVERTAKEN_S: f64 = 0.04;
/// TCP sends a lost segment again after a round trip, and no sooner than this.
const RESENT_AFTER_S: f64 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    pub round_trip_ms: f32,
    /// Each packet, each way, is early or late by up to this.
    pub jitter_ms: f32,
    /// This and the other shares are in percent, each way.
    pub loss: f32,
    /// Losses come in runs of this mean length. Without it, each is alone in its luck.
    pub burst: Option<f32>,
    pub duplication: f32,
    pub reordering: f32,
    /// No datagram gets through, so the WebSocket must serve.
    pub blocks_udp: bool,
}

impl Conditions {
    pub fn validate(&self) -> Result<(), String> {
        let ranges = [
            ("round_trip_ms", self.round_trip_ms, [0.0, 1500.0]),
            ("jitter_ms", self.jitter_ms, [0.0, 500.0]),
            ("loss", self.loss, [0.0, 90.0]),
            ("burst", self.burst.unwrap_or(1.0), [1.0, 100.0]),
            ("duplication", self.duplication, [0.0, 100.0]),
            ("reordering", self.reordering, [0.0, 100.0]),
        ];
        match ranges.into_iter().find(|(_, value, [min, max])| !(min..=max).contains(&value)) {
            Some((name, value, [min, max])) => {
                Err(format!("`{name}` is {value}; its range is {min} to {max}"))
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Link<T> {
    pub conditions: Conditions,
    /// Nothing gets through before this time.
    pub dark_until_s: f64,
    dice: Dice,
    is_losing: bool,
    /// By the microsecond at which each is due, and then by the order of sending.
    travelling: BTreeMap<(u64, u64), T>,
    count: u64,
    last_due_s: f64,
}

impl<T: Clone> Link<T> {
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self {
            conditions,
            dark_until_s: 0.0,
            dice: Dice(seed),
            is_losing: false,
            travelling: BTreeMap::new(),
            count: 0,
            last_due_s: 0.0,
        }
    }

    fn happens(&mut self, percent: f32) -> bool {
        self.dice.share() * 100.0 < percent
    }

    fn loses(&mut self) -> bool {
        let Conditions { loss, burst, .. } = self.conditions;
        let chance = match burst {
            None => loss,
            Some(length) if self.is_losing => 100.0 - 100.0 / length,
            Some(length) => 100.0 * loss / (100.0 - loss) / length,
        };
        self.is_losing = self.happens(chance);
        self.is_losing
    }

    fn delay_s(&mut self) -> f64 {
        let Conditions { round_trip_ms, jitter_ms, .. } = self.conditions;
        let jitter_ms = jitter_ms * (2.0 * self.dice.share() - 1.0);
        f64::from((round_trip_ms / 2.0 + jitter_ms).max(0.0)) / 1000.0
    }

    fn carry(&mut self, due_s: f64, packet: T) {
        self.count += 1;
        self.travelling.insert(((due_s * 1e6) as u64, self.count), packet);
    }

    /// As a datagram.
    pub fn send(&mut self, now_s: f64, packet: T) {
        if now_s < self.dark_until_s || self.conditions.blocks_udp || self.loses() {
            return;
        }
        for _ in 0..=u8::from(self.happens(self.conditions.duplication)) {
            let held_s = OVERTAKEN_S * f64::from(self.happens(self.conditions.reordering));
            let due_s = now_s + self.delay_s() + held_s;
            self.carry(due_s, packet.clone());
        }
    }

    /// As a part of a TCP stream: it is never lost, but all that follow wait for it.
    pub fn stream(&mut self, now_s: f64, packet: T) {
        let resend_s = RESENT_AFTER_S.max(f64::from(self.conditions.round_trip_ms) / 1000.0);
        let due_s =
            now_s.max(self.dark_until_s) + self.delay_s() + resend_s * f64::from(self.loses());
        self.last_due_s = self.last_due_s.max(due_s);
        self.carry(self.last_due_s, packet);
    }

    /// The next that has come by now.
    pub fn take(&mut self, now_s: f64) -> Option<T> {
        let first =
            self.travelling.first_entry().filter(|first| first.key().0 <= (now_s * 1e6) as u64);
        first.map(|first| first.remove())
    }
}
