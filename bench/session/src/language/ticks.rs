//! Lengths of time as people write them: `1.5s`, `1500 ms`, `180t`, `2min`.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer};
use soccar::sim::facts::TICKS_PER_S;

const FORMS: &str = "a time with its unit, such as \"1.5s\", \"1500ms\" or \"180t\"";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u64);

impl Ticks {
    pub const SECOND: Self = Self(TICKS_PER_S as u64);
    /// The longest session.
    pub const MAX: Self = Self(pitwall_compare::sound::MAX_SECONDS as u64 * Self::SECOND.0);

    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::SECOND.0 as f64
    }
}

impl FromStr for Ticks {
    type Err = String;

    /// Rounds to the nearest tick.
    fn from_str(text: &str) -> Result<Self, String> {
        let misshapen = || format!("`{text}` is not {FORMS}");
        let lower = text.trim().to_lowercase();
        let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).ok_or_else(misshapen)?);
        let each = match unit {
            "t" | "tick" | "ticks" => 1.0,
            "ms" => f64::from(TICKS_PER_S) / 1000.0,
            "s" | "sec" | "second" | "seconds" => f64::from(TICKS_PER_S),
            "m" | "min" | "minute" | "minutes" => f64::from(TICKS_PER_S) * 60.0,
            _ => return Err(misshapen()),
        };
        let ticks = number.trim().parse::<f64>().map_err(|_| misshapen())? * each;
        match ticks.round() {
            whole if each == 1.0 && whole != ticks => {
                Err(format!("`{text}` is not a whole number of ticks"))
            }
            whole if whole < 1.0 && ticks != 0.0 => {
                Err(format!("`{text}` is shorter than one tick, 1/{TICKS_PER_S} s"))
            }
            whole if whole > Self::MAX.0 as f64 => {
                Err(format!("`{text}` is over a session's limit of {}", Self::MAX))
            }
            whole => Ok(Self(whole as u64)),
        }
    }
}

impl fmt::Display for Ticks {
    /// In seconds where that is exact and short.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_multiple_of(Self::SECOND.0 / 20) {
            write!(f, "{}s", self.seconds())
        } else {
            write!(f, "{}t", self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Ticks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Ticks;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(FORMS)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Ticks, E> {
                text.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Visitor)
    }
}
