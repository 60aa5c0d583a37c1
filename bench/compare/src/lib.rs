//! Reads pictures, sounds and traces from bytes, and says how two of a kind differ.
//! It knows nothing of the game, of paths or of checkers.

mod format;
pub mod picture;
pub mod sound;
pub mod trace;

use std::fmt;

pub use format::{Format, Kind};
use serde::{Deserialize, Serialize};

/// Why some bytes cannot be read or compared. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Same,
    /// Not identical, but inside every limit.
    Within,
    Different,
}

impl Verdict {
    fn of(identical: bool, exceeded: &[String]) -> Self {
        match (identical, exceeded) {
            (_, [_, ..]) => Self::Different,
            (true, []) => Self::Same,
            (false, []) => Self::Within,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Same => "same",
            Self::Within => "within",
            Self::Different => "different",
        })
    }
}

/// Which of two things that are compared cannot be read, and why.
#[derive(Debug)]
pub enum Unreadable {
    Reference(Refusal),
    Actual(Refusal),
}
