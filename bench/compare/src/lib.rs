//! Reads pictures, sounds and traces from bytes, and says how two of a kind differ.
//! It knows nothing of the game, of files or of checkers.

pub mod picture;
pub mod sound;
pub mod trace;

use std::fmt;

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

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Picture,
    Sound,
    Trace,
}

impl Kind {
    /// Goes by the first bytes, never the name.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let riff = |form: &[u8]| bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(form);
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match bytes {
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Some(Self::Picture),
            _ if riff(b"WEBP") => Some(Self::Picture),
            [b'f', b'L', b'a', b'C', ..] | [b'O', b'g', b'g', b'S', ..] => Some(Self::Sound),
            [b'I', b'D', b'3', ..] | [0xff, 0xfb | 0xfa | 0xf3 | 0xf2 | 0xe3, ..] => {
                Some(Self::Sound)
            }
            _ if riff(b"WAVE") => Some(Self::Sound),
            _ if text.trim_ascii_start().starts_with(b"{") => Some(Self::Trace),
            _ => None,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Picture => "picture",
            Self::Sound => "sound",
            Self::Trace => "trace",
        })
    }
}
