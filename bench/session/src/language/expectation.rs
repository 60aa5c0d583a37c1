//! What a step's `expect` can test. `expectation_keys.rs` has how each test is written in a file.

use serde::Deserialize;
use soccar_io::text::figure;

use super::expectation_keys::ExpectationKeys;
use super::{Probe, Reading, Step};

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "ExpectationKeys")]
pub struct Expectation {
    pub test: Test,
    pub known_gap: Option<KnownGap>,
    /// Overrides the session's `fitted`.
    pub fitted: Option<bool>,
}

#[derive(Clone, Debug)]
pub enum Test {
    /// The value is within bounds at the step's end, or with `throughout` after each of its ticks.
    Value {
        probe: Probe,
        bounds: Bounds,
        throughout: bool,
    },
    /// The value never strays further than this from what it was as the step began.
    Steady {
        probe: Probe,
        within: f64,
    },
    /// The value changes as the real game's did.
    Curve {
        curve: String,
        within: f64,
    },
    Event {
        name: String,
        count: Option<usize>,
    },
    /// The frame matches what was measured in a real frame.
    RealFrame {
        aspect: Aspect,
        reference: String,
        within: f64,
    },
    /// The sound matches a real one that `sources.toml` lists, within the step's limits.
    RealSound {
        source: String,
    },
    /// The sound is like the real game's, as another take of it would be.
    Like {
        reference: String,
        within: Option<f64>,
    },
    /// The sound is as much louder than an earlier capture as the first real sound is than the second.
    LouderAsIn {
        sound: String,
        references: [String; 2],
        within: f64,
    },
    /// A sound starts this many times, or with no count is heard at all.
    Plays {
        sound: String,
        count: Option<usize>,
    },
    /// No sample of the step's sound is above this, in dB of full scale.
    PeakBelow(f64),
    Hash(String),
    /// Some text of the interface has these words in it.
    Says(String),
    /// The menu that is open, or `none`.
    Screen(String),
    /// A control is set to this.
    Control {
        name: String,
        value: String,
    },
    /// No text overlaps or leaves the frame, at any of four shapes.
    Tidy,
    /// Whether an owner, or anything below it, has pixels in the frame.
    Visible {
        owner: String,
        wanted: bool,
    },
    /// An owner's pixels are at least this far from the pitch round them, in mean CIEDE2000.
    StandsOut {
        owner: String,
        least: f64,
    },
    /// Less than this percentage of the frame is clipped to white.
    WhiteBelow(f64),
    LouderThan {
        sound: String,
        bounds: Bounds,
    },
}

/// What a step must have for a test to be judged.
enum Needs {
    Nothing,
    Ticks,
    Frame,
    Sound,
}

impl Test {
    fn needs(&self) -> Needs {
        match self {
            Self::Value { throughout: false, .. }
            | Self::Hash(_)
            | Self::Says(_)
            | Self::Screen(_)
            | Self::Control { .. }
            | Self::Tidy => Needs::Nothing,
            Self::Value { throughout: true, .. }
            | Self::Steady { .. }
            | Self::Curve { .. }
            | Self::Event { .. }
            | Self::Plays { .. } => Needs::Ticks,
            Self::RealFrame { .. }
            | Self::Visible { .. }
            | Self::StandsOut { .. }
            | Self::WhiteBelow(_) => Needs::Frame,
            Self::LouderThan { .. }
            | Self::LouderAsIn { .. }
            | Self::Like { .. }
            | Self::PeakBelow(_)
            | Self::RealSound { .. } => Needs::Sound,
        }
    }

    pub fn is_against_the_game(&self) -> bool {
        matches!(self, Self::Curve { .. } | Self::RealFrame { .. } | Self::RealSound { .. })
            || !self.real_sounds().is_empty()
    }

    /// The names of the entries of `sounds.toml` that it needs.
    pub fn real_sounds(&self) -> &[String] {
        match self {
            Self::Like { reference, .. } => std::slice::from_ref(reference),
            Self::LouderAsIn { references, .. } => references,
            _ => &[],
        }
    }

    /// The name of the earlier capture that it compares with.
    pub fn earlier_sound(&self) -> Option<&str> {
        match self {
            Self::LouderThan { sound, .. } | Self::LouderAsIn { sound, .. } => Some(sound),
            _ => None,
        }
    }

    /// Why the test would hold whatever the game did, if it would.
    pub fn why_it_cannot_fail(&self) -> Option<&'static str> {
        match self {
            Self::Says(words) if words.trim().is_empty() => Some("`says` has no words"),
            Self::Visible { owner, wanted: false }
                if owner.trim().is_empty()
                    || owner.ends_with('/')
                    || is_a_car_that_no_match_has(owner) =>
            {
                Some("`hides` names no owner")
            }
            Self::StandsOut { least, .. } if *least <= 0.0 => {
                Some("no distance is below its `min`")
            }
            Self::WhiteBelow(percent) if *percent > 100.0 => Some("no share is over 100%"),
            Self::PeakBelow(limit_db) if *limit_db > 0.0 => Some("no sample is above 0 dB"),
            _ => None,
        }
    }
}

/// What can be compared with a real frame, whose art is not ours.
#[derive(Clone, Copy, Debug)]
pub enum Aspect {
    /// The root mean square distance, in the real frame's pixels.
    Landmarks,
    /// The furthest that an edge is off, in percent of the frame's height.
    Boxes,
    /// The largest CIEDE2000 distance between a region's mean colours.
    Colours,
    /// The distance between the looks of a region, or with none of the whole frames.
    Looks(Option<pitwall_vision::Region>),
    /// The share of the real menu's panels where we have no interface, in percent.
    Panels,
}

/// A failure that is understood. It pins today's figure, and fails once that moves or passes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownGap {
    pub why: String,
    pub measured: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Bounds {
    Near { target: Reading, within: f64 },
    Between { min: Option<f64>, max: Option<f64> },
}

impl Bounds {
    /// How far outside the bounds a reading is: zero or less when inside.
    pub fn excess(self, reading: Reading) -> f64 {
        match self {
            Self::Near { target, within } => reading.distance(target) - within,
            Self::Between { min, max } => {
                let value = reading.magnitude();
                if value.is_nan() {
                    value
                } else {
                    min.map_or(f64::MIN, |min| min - value)
                        .max(max.map_or(f64::MIN, |max| value - max))
                }
            }
        }
    }

    pub fn words(self) -> String {
        // Rounding would show a very fine limit as zero.
        let figure = |limit: f64| match figure(limit) {
            shown if shown == "0" && limit != 0.0 => format!("{limit:e}"),
            shown => shown,
        };
        match self {
            Self::Near { target, within: 0.0 } => target.to_string(),
            Self::Near { target, within } => format!("{target} ± {}", figure(within)),
            Self::Between { min, max } => {
                let ends = [("at least", min), ("at most", max)];
                ends.iter()
                    .filter_map(|(words, end)| Some(format!("{words} {}", figure((*end)?))))
                    .collect::<Vec<_>>()
                    .join(" and ")
            }
        }
    }
}

fn is_a_car_that_no_match_has(owner: &str) -> bool {
    let number = owner.split('/').next().and_then(|name| name.strip_prefix("car")?.parse().ok());
    number.is_some_and(|number| !(1..=soccar::sim::MAX_CARS).contains(&number))
}

impl Expectation {
    pub(super) fn validate(&self, step: &Step, cars: usize) -> Result<(), String> {
        match self.test.needs() {
            Needs::Ticks if step.longest().0 + step.operating().0 == 0 => {
                return Err(
                    "this watches its step's ticks, so the step needs `for` or `until`".into()
                );
            }
            Needs::Frame if step.frame.is_none() => {
                return Err("this looks at a frame, so its step needs `frame`".into());
            }
            Needs::Sound if step.sound.is_none() => {
                return Err("this listens, so its step needs `sound`".into());
            }
            Needs::Nothing | Needs::Ticks | Needs::Frame | Needs::Sound => {}
        }
        if let Test::Value { probe, .. } | Test::Steady { probe, .. } = &self.test {
            probe.validate(cars)?;
        }
        Ok(())
    }
}
