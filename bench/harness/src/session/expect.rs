//! One `[[step.expect]]`, as written and as meant.

use serde::Deserialize;

use super::step::validate_event;
use super::{Probe, Reading, Step};
use crate::text::figure;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub struct Expectation {
    pub test: Test,
    pub known_gap: Option<KnownGap>,
    /// In place of the session's.
    pub fitted: Option<bool>,
}

#[derive(Clone, Debug)]
pub enum Test {
    /// At the step's end, or after each of its ticks.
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
    /// Against what was measured in a real frame.
    RealFrame {
        aspect: Aspect,
        reference: String,
        within: f64,
    },
    /// Against a real sound that `sources.toml` lists, under the step's limits.
    RealSound {
        source: String,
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

impl Test {
    pub fn is_against_the_game(&self) -> bool {
        matches!(self, Self::Curve { .. } | Self::RealFrame { .. } | Self::RealSound { .. })
    }

    /// For one that holds whatever the game does.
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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    value: Option<Probe>,
    curve: Option<String>,
    event: Option<String>,
    landmarks: Option<String>,
    boxes: Option<String>,
    colours: Option<String>,
    sounds_like: Option<String>,
    hash: Option<String>,
    says: Option<String>,
    screen: Option<String>,
    control: Option<String>,
    reads: Option<String>,
    tidy: Option<bool>,
    shows: Option<String>,
    hides: Option<String>,
    stands_out: Option<String>,
    white_below: Option<f64>,
    louder_than: Option<String>,
    plays: Option<String>,
    peak_below: Option<f64>,
    is: Option<Reading>,
    within: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
    stays_within: Option<f64>,
    throughout: Option<bool>,
    count: Option<usize>,
    known_gap: Option<KnownGap>,
    fitted: Option<bool>,
}

/// The first car is `car1` too, as it is in a value's name.
fn owner_name(written: String) -> String {
    match written.strip_prefix("car1") {
        Some(part) if part.is_empty() || part.starts_with('/') => format!("car{part}"),
        _ => written,
    }
}

fn is_a_car_that_no_match_has(owner: &str) -> bool {
    let number = owner.split('/').next().and_then(|name| name.strip_prefix("car")?.parse().ok());
    number.is_some_and(|number| !(1..=soccar::sim::MAX_CARS).contains(&number))
}

impl Written {
    fn bounds(&mut self, like: Reading) -> Result<Bounds, String> {
        let bounds = match self.is.take() {
            Some(target) if target.kind() != like.kind() => {
                return Err(format!("`is` must be {}", like.kind()));
            }
            Some(target) => Bounds::Near { target, within: self.within.take().unwrap_or(0.0) },
            None if self.min.or(self.max).is_none() => {
                return Err("say what to expect, with `is`, `min` or `max`".into());
            }
            None if !matches!(like, Reading::Number(_)) => {
                return Err(format!(
                    "`min` and `max` need a number, and this value is {}",
                    like.kind()
                ));
            }
            None => Bounds::Between { min: self.min.take(), max: self.max.take() },
        };
        Ok(bounds)
    }

    fn limit(&mut self) -> Result<f64, String> {
        self.within.take().ok_or_else(|| "`within` must say how far off it may be".into())
    }

    /// Takes the keys that it uses, so that any left over can be refused.
    fn take_test(&mut self) -> Result<Test, String> {
        Ok(if let Some(probe) = self.value.take() {
            match self.stays_within.take() {
                Some(within) => Test::Steady { probe, within },
                None => Test::Value {
                    bounds: self.bounds(probe.example())?,
                    probe,
                    throughout: self.throughout.take().unwrap_or(false),
                },
            }
        } else if let Some(curve) = self.curve.take() {
            Test::Curve { curve, within: self.limit()? }
        } else if let Some(name) = self.event.take() {
            validate_event(&name)?;
            Test::Event { name, count: self.count.take() }
        } else if let Some(reference) = self.landmarks.take() {
            Test::RealFrame { aspect: Aspect::Landmarks, reference, within: self.limit()? }
        } else if let Some(reference) = self.boxes.take() {
            Test::RealFrame { aspect: Aspect::Boxes, reference, within: self.limit()? }
        } else if let Some(reference) = self.colours.take() {
            Test::RealFrame { aspect: Aspect::Colours, reference, within: self.limit()? }
        } else if let Some(source) = self.sounds_like.take() {
            Test::RealSound { source }
        } else if let Some(sound) = self.plays.take() {
            Test::Plays { sound, count: self.count.take() }
        } else if let Some(limit_db) = self.peak_below.take() {
            Test::PeakBelow(limit_db)
        } else if let Some(hash) = self.hash.take() {
            Test::Hash(hash.to_lowercase())
        } else if let Some(words) = self.says.take() {
            Test::Says(words)
        } else if let Some(screen) = self.screen.take() {
            let known: Vec<_> = soccar::screens().chain(["none".into()]).collect();
            if !known.contains(&screen) {
                return Err(crate::text::unknown("screen", &screen, &known));
            }
            Test::Screen(screen)
        } else if let Some(name) = self.control.take() {
            Test::Control {
                name,
                value: self.reads.take().ok_or("`reads` must say what the control is set to")?,
            }
        } else if self.tidy.take_if(|tidy| *tidy).is_some() {
            Test::Tidy
        } else if let Some(owner) = self.shows.take().map(owner_name) {
            Test::Visible { owner, wanted: true }
        } else if let Some(owner) = self.hides.take().map(owner_name) {
            Test::Visible { owner, wanted: false }
        } else if let Some(owner) = self.stands_out.take().map(owner_name) {
            Test::StandsOut { owner, least: self.min.take().ok_or("`min` must say by how much")? }
        } else if let Some(percent) = self.white_below.take() {
            Test::WhiteBelow(percent)
        } else if let Some(sound) = self.louder_than.take() {
            Test::LouderThan { sound, bounds: self.bounds(Reading::Number(0.0))? }
        } else {
            return Err("an expectation needs one of `value`, `event`, `hash`, `says`, `screen`, `control`, `tidy`, `shows`, `hides`, `stands_out`, `white_below`, `plays`, `louder_than`, `peak_below`, `curve`, `landmarks`, `boxes`, `colours` and `sounds_like`".into());
        })
    }
}

impl TryFrom<Written> for Expectation {
    type Error = String;

    fn try_from(mut written: Written) -> Result<Self, String> {
        if written.within.or(written.stays_within).is_some_and(|limit| limit < 0.0) {
            return Err("a limit cannot be negative".into());
        }
        let test = written.take_test()?;
        let left_over = [
            ("curve", written.curve.is_some()),
            ("event", written.event.is_some()),
            ("landmarks", written.landmarks.is_some()),
            ("boxes", written.boxes.is_some()),
            ("colours", written.colours.is_some()),
            ("sounds_like", written.sounds_like.is_some()),
            ("hash", written.hash.is_some()),
            ("says", written.says.is_some()),
            ("screen", written.screen.is_some()),
            ("control", written.control.is_some()),
            ("reads", written.reads.is_some()),
            ("tidy", written.tidy.is_some()),
            ("shows", written.shows.is_some()),
            ("hides", written.hides.is_some()),
            ("stands_out", written.stands_out.is_some()),
            ("white_below", written.white_below.is_some()),
            ("louder_than", written.louder_than.is_some()),
            ("plays", written.plays.is_some()),
            ("peak_below", written.peak_below.is_some()),
            ("is", written.is.is_some()),
            ("within", written.within.is_some()),
            ("min", written.min.is_some()),
            ("max", written.max.is_some()),
            ("stays_within", written.stays_within.is_some()),
            ("throughout", written.throughout.is_some()),
            ("count", written.count.is_some()),
            ("fitted", written.fitted.is_some() && !test.is_against_the_game()),
        ];
        match left_over.into_iter().find(|(_, given)| *given) {
            Some((key, _)) => Err(format!(
                "`{key}` would have no effect here: remove it, or give it an expectation of its own"
            )),
            None => Ok(Self { test, known_gap: written.known_gap, fitted: written.fitted }),
        }
    }
}

impl Expectation {
    pub(super) fn validate(&self, step: &Step, cars: usize) -> Result<(), String> {
        match &self.test {
            Test::Value { throughout: true, .. }
            | Test::Steady { .. }
            | Test::Curve { .. }
            | Test::Event { .. }
            | Test::Plays { .. }
                if step.longest().0 + step.operating().0 == 0 =>
            {
                Err("this watches its step's ticks, so the step needs `for` or `until`".into())
            }
            Test::Value { probe, .. } | Test::Steady { probe, .. } => probe.validate(cars),
            Test::RealFrame { .. }
            | Test::Visible { .. }
            | Test::StandsOut { .. }
            | Test::WhiteBelow(_)
                if step.frame.is_none() =>
            {
                Err("this looks at a frame, so its step needs `frame`".into())
            }
            Test::LouderThan { .. } | Test::PeakBelow(_) | Test::RealSound { .. }
                if step.sound.is_none() =>
            {
                Err("this listens, so its step needs `sound`".into())
            }
            _ => Ok(()),
        }
    }
}
