//! Checks: a suite's checker files go in, and findings, a run's folder and its reports come out.
//!
//! [`runner::Runner`] runs each [`checker::Checker`]. The kinds of check are listed in `kinds/mod.rs`.

pub mod accept;
pub mod baselines;
pub mod checker;
pub mod coverage;
pub mod fidelity;
pub mod judge;
mod kinds;
pub mod known_gaps;
pub mod preview;
pub mod renew;
pub mod report;
pub mod results;
mod revision;
pub mod runner;
pub mod schedule;
pub mod shrink;
pub mod sound_pair;

/// Its example is run with the documentation's tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
