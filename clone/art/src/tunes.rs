//! Music as notes, from `items/tunes.toml`: a few short sounds, and when to play each at what pitch.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub struct Tune {
    ticks: u32,
    #[serde(flatten)]
    voices: BTreeMap<String, String>,
}

impl Tune {
    /// `menu`, or an anthem's content id.
    pub fn named(id: &str) -> Option<&'static Self> {
        static ALL: LazyLock<BTreeMap<String, Tune>> =
            LazyLock::new(|| crate::items::read(include_str!("../items/tunes.toml")));
        ALL.get(id)
    }

    pub fn length_ticks(&self) -> u32 {
        self.voices.values().map(|steps| steps.split_whitespace().count() as u32).max().unwrap_or(1)
            * self.ticks
    }

    /// The sounds that start this many ticks in, each with a multiple of its own pitch.
    pub fn notes(&self, tick: u32) -> impl Iterator<Item = (&str, f32)> {
        self.voices.iter().filter(move |_| tick.is_multiple_of(self.ticks)).filter_map(
            move |(sound, steps)| {
                let semitones: f32 = steps
                    .split_whitespace()
                    .cycle()
                    .nth((tick / self.ticks) as usize)?
                    .parse()
                    .ok()?;
                Some((sound.as_str(), libm::exp2f(semitones / 12.0)))
            },
        )
    }
}
