//! The keys that an expectation can have in a file, and how they become an [`Expectation`].

use pitwall_vision::{Region, look};
use serde::Deserialize;

use super::step::validate_event;
use super::{Aspect, Bounds, Expectation, KnownGap, Probe, Reading, Test};
use soccar_io::text;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ExpectationKeys {
    value: Option<Probe>,
    curve: Option<String>,
    event: Option<String>,
    landmarks: Option<String>,
    boxes: Option<String>,
    colours: Option<String>,
    looks: Option<String>,
    region: Option<Region>,
    panels: Option<String>,
    sounds_like: Option<String>,
    like: Option<String>,
    as_in: Option<[String; 2]>,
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

impl ExpectationKeys {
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
        } else if let Some(reference) = self.looks.take() {
            let within = self.within.take().unwrap_or(look::LIMIT);
            Test::RealFrame { aspect: Aspect::Looks(self.region.take()), reference, within }
        } else if let Some(reference) = self.panels.take() {
            Test::RealFrame { aspect: Aspect::Panels, reference, within: self.limit()? }
        } else if let Some(source) = self.sounds_like.take() {
            Test::RealSound { source }
        } else if let Some(reference) = self.like.take() {
            Test::Like { reference, within: self.within.take() }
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
                return Err(text::unknown("screen", &screen, &known));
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
            match self.as_in.take() {
                Some(references) => Test::LouderAsIn { sound, references, within: self.limit()? },
                None => Test::LouderThan { sound, bounds: self.bounds(Reading::Number(0.0))? },
            }
        } else {
            return Err("an expectation needs one of `value`, `event`, `hash`, `says`, `screen`, `control`, `tidy`, `shows`, `hides`, `stands_out`, `white_below`, `plays`, `louder_than`, `peak_below`, `curve`, `landmarks`, `boxes`, `colours`, `looks`, `panels`, `like` and `sounds_like`".into());
        })
    }
}

/// Accepts `car1` for the first car, whose owner name is `car`, as a value's name does.
fn owner_name(name: String) -> String {
    match name.strip_prefix("car1") {
        Some(part) if part.is_empty() || part.starts_with('/') => format!("car{part}"),
        _ => name,
    }
}

impl TryFrom<ExpectationKeys> for Expectation {
    type Error = String;

    fn try_from(mut keys: ExpectationKeys) -> Result<Self, String> {
        if keys.within.or(keys.stays_within).is_some_and(|limit| limit < 0.0) {
            return Err("a limit cannot be negative".into());
        }
        let test = keys.take_test()?;
        // No `..` here, so that a new key cannot be left out of the list below.
        let ExpectationKeys {
            value: _,
            curve,
            event,
            landmarks,
            boxes,
            colours,
            looks,
            region,
            panels,
            sounds_like,
            like,
            as_in,
            hash,
            says,
            screen,
            control,
            reads,
            tidy,
            shows,
            hides,
            stands_out,
            white_below,
            louder_than,
            plays,
            peak_below,
            is,
            within,
            min,
            max,
            stays_within,
            throughout,
            count,
            known_gap,
            fitted,
        } = keys;
        let left_over = [
            ("curve", curve.is_some()),
            ("event", event.is_some()),
            ("landmarks", landmarks.is_some()),
            ("boxes", boxes.is_some()),
            ("colours", colours.is_some()),
            ("looks", looks.is_some()),
            ("region", region.is_some()),
            ("panels", panels.is_some()),
            ("sounds_like", sounds_like.is_some()),
            ("like", like.is_some()),
            ("as_in", as_in.is_some()),
            ("hash", hash.is_some()),
            ("says", says.is_some()),
            ("screen", screen.is_some()),
            ("control", control.is_some()),
            ("reads", reads.is_some()),
            ("tidy", tidy.is_some()),
            ("shows", shows.is_some()),
            ("hides", hides.is_some()),
            ("stands_out", stands_out.is_some()),
            ("white_below", white_below.is_some()),
            ("louder_than", louder_than.is_some()),
            ("plays", plays.is_some()),
            ("peak_below", peak_below.is_some()),
            ("is", is.is_some()),
            ("within", within.is_some()),
            ("min", min.is_some()),
            ("max", max.is_some()),
            ("stays_within", stays_within.is_some()),
            ("throughout", throughout.is_some()),
            ("count", count.is_some()),
            ("fitted", fitted.is_some() && !test.is_against_the_game()),
        ];
        match left_over.into_iter().find(|(_, given)| *given) {
            Some((key, _)) => Err(format!(
                "`{key}` would have no effect here: remove it, or give it an expectation of its own"
            )),
            None => Ok(Self { test, known_gap, fitted }),
        }
    }
}
