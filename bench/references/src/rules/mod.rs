//! Holds our rules of play to real replays. Each rule is measured in the replays, and in a [`Play`] of ours that is put in
//! the same position. A replay's times are the game's own, so slow motion does not stretch them.

pub mod awards;
mod blast;
mod figures;
mod kickoffs;
mod rally;
mod replay_length;
mod scripted;
mod slow_motion;
pub mod timings;

use serde::Deserialize;
use soccar::sim::Play;
use soccar_replay::Replay;

use crate::fidelity::percentile;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    #[default]
    Timings,
    Blast,
    SlowMotion,
    KickoffOrder,
    ReplayLength,
    Figures,
}

impl Rule {
    /// `empty` is Free Play with no cars.
    pub fn compare(self, empty: &Play, replays: &[Replay]) -> Vec<Gap> {
        match self {
            Self::Timings => timings::compare(empty, replays),
            Self::Blast => blast::compare(empty, replays),
            Self::SlowMotion => slow_motion::compare(empty, replays),
            Self::KickoffOrder => kickoffs::compare(empty, replays),
            Self::ReplayLength => replay_length::compare(empty, replays),
            Self::Figures => figures::compare(empty, replays),
        }
    }
}

/// How far one figure of ours is from the game's.
#[derive(Clone, Debug)]
pub struct Gap {
    pub what: &'static str,
    pub summary: String,
    /// It is NaN if the replays have nothing to measure it on.
    pub apart: f64,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug)]
pub enum Unit {
    Seconds,
    Uu,
    UuPerSecond,
    Percent,
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Seconds => "s",
            Self::Uu => "uu",
            Self::UuPerSecond => "uu/s",
            Self::Percent => "%",
        }
    }
}

impl Gap {
    /// Between our figure and the median of the real ones.
    fn to_median(what: &'static str, ours: f32, real: &[f32], unit: Unit) -> Self {
        let theirs = median(real);
        let symbol = unit.symbol();
        let summary = format!(
            "ours is {ours:.3} {symbol}; the median of {} real ones is {theirs:.3} {symbol}",
            real.len()
        );
        Self { what, summary, apart: (f64::from(ours) - theirs).abs(), unit }
    }
}

/// It is NaN if there are no values.
fn quantile(values: &[f32], share: f64) -> f64 {
    let mut sorted: Vec<_> = values.iter().copied().map(f64::from).collect();
    sorted.sort_by(f64::total_cmp);
    if sorted.is_empty() { f64::NAN } else { percentile(&sorted, share) }
}

fn median(values: &[f32]) -> f64 {
    quantile(values, 0.5)
}
