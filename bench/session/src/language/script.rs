//! Parses a file into one session for each of its variants, and validates what spans several keys or steps.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use soccar::Entrant;
use soccar_io::document::{self, Document};
use soccar_io::{Result, text};
use toml::de::DeTable;

use super::{CaptureKind, Override, SIDES, Session, Step, Ticks, preprocess};

/// A session for one combination of its `for_each` values, with the file that it came from.
#[derive(Clone, Debug)]
pub struct Script {
    /// The values, joined by `/`. Empty without `for_each`.
    pub variant: String,
    pub session: Session,
    pub document: Arc<Document>,
}

/// What a session starts with, which decides what its steps may name.
struct Participants {
    cars: Vec<Entrant>,
    /// `usize::MAX` where the cars are known only later, as in a replay or online.
    car_count: usize,
    /// Zero in a session without a host.
    clients: usize,
    has_backend: bool,
}

impl Script {
    /// Every variant of the session in `document`. There is at least one.
    pub fn parse(document: Document) -> Result<Vec<Self>> {
        let parsed = Self::parse_with(document, &[], |script, _| script.require_steps())?;
        Ok(parsed.into_iter().map(|(script, ())| script).collect())
    }

    /// As [`Self::parse`], for a file that may also have `extra_keys` at its top, and need not have steps.
    /// `read_extra` is given each variant with those of the keys that it has.
    pub fn parse_with<T>(
        document: Document,
        extra_keys: &[&str],
        read_extra: impl Fn(&Self, DeTable) -> Result<T>,
    ) -> Result<Vec<(Self, T)>> {
        let document = Arc::new(document);
        let own_keys = document::keys_of::<Session>();
        let mut parsed = Vec::new();
        for (variant, mut table) in preprocess::variants(&document)? {
            let mut extra = DeTable::new();
            for (key, value) in std::mem::take(table.get_mut()) {
                let name: &str = key.get_ref();
                if own_keys.contains(&name) {
                    table.get_mut().insert(key, value);
                } else if extra_keys.contains(&name) {
                    extra.insert(key, value);
                } else {
                    let cause = text::unknown("key", name, &[own_keys, extra_keys].concat());
                    return Err(document.error(key.span(), &cause));
                }
            }
            let script =
                Self { variant, session: document.interpret(table)?, document: document.clone() };
            script.validate_size()?;
            let extra = read_extra(&script, extra)?;
            let participants = script.validate_start()?;
            let length = script.validate_steps(&participants)?;
            script.validate_overrides(length)?;
            parsed.push((script, extra));
        }
        Ok(parsed)
    }

    /// Refuses a session that has no step.
    pub fn require_steps(&self) -> Result<()> {
        if self.session.steps.is_empty() {
            return self.refuse(0..0, "there is nothing to do: add a [[step]]");
        }
        Ok(())
    }

    fn refuse<T>(&self, span: Range<usize>, cause: &str) -> Result<T> {
        Err(self.document.error(span, cause))
    }

    fn validate_size(&self) -> Result<()> {
        if !self.session.size().iter().all(|side| SIDES.contains(side)) {
            let cause = format!("each side must be {} to {} pixels", SIDES.start(), SIDES.end());
            return self.refuse(self.session.size.span(), &cause);
        }
        Ok(())
    }

    /// Validates `[start]` and `[network]`.
    fn validate_start(&self) -> Result<Participants> {
        let session = &self.session;
        let start = session.start.get_ref();
        start.validate().or_else(|cause| self.refuse(self.place_in_start(&cause), &cause))?;
        let setup = start.setup();
        if let Some(network) = &session.network {
            network
                .get_ref()
                .validate(&setup)
                .or_else(|cause| self.refuse(network.span(), &cause))?;
        }
        let network = session.network();
        if network.is_some() && session.browser.is_some() {
            return self
                .refuse(0..0, "a session with a host is played natively: leave out `browser`");
        }
        let has_backend = network.as_ref().is_some_and(|network| network.backend.is_some());
        let clients = network.map_or(0, |network| 1 + network.other_clients(&setup).len());
        let opens_a_replay =
            setup.config.viewing().is_some() || start.screen == Some(soccar::Opening::Replays);
        let car_count =
            if opens_a_replay || clients > 0 { usize::MAX } else { setup.config.cars.len() };
        Ok(Participants { cars: setup.config.cars, car_count, clients, has_backend })
    }

    /// Where the first key that `cause` quotes is set, or else where `[start]` is.
    fn place_in_start(&self, cause: &str) -> Range<usize> {
        let start = self.session.start.span();
        let text = &self.document.text;
        let is_set = |(at, key): &(usize, &str)| {
            *at >= start.start
                && text[at + key.len()..].trim_start().starts_with('=')
                && !text[..*at].ends_with('_')
        };
        let found = cause.split('`').nth(1).and_then(|key| text.match_indices(key).find(is_set));
        found.map_or(start, |(at, key)| at..at + key.len())
    }

    /// Returns the most ticks that the steps can take.
    fn validate_steps(&self, participants: &Participants) -> Result<Ticks> {
        let mut captured = BTreeSet::new();
        let mut length = 0;
        for spanned in &self.session.steps {
            let step = spanned.get_ref();
            self.validate_step(step, participants)
                .or_else(|cause| self.refuse(spanned.span(), &cause))?;
            for spanned in &step.expect {
                let expectation = spanned.get_ref();
                if let Some(sound) = expectation.test.earlier_sound()
                    && !captured.contains(&(CaptureKind::Sound, sound.to_lowercase()))
                {
                    let cause = format!("no earlier step captures a sound called `{sound}`");
                    return self.refuse(spanned.span(), &cause);
                }
                expectation
                    .validate(step, participants.car_count)
                    .or_else(|cause| self.refuse(spanned.span(), &cause))?;
            }
            for (kind, name) in step.captures() {
                // Some file systems ignore case, and each capture is a file.
                if !captured.insert((kind, name.to_lowercase())) {
                    let cause = format!("an earlier step already captures `{name}`");
                    return self.refuse(spanned.span(), &cause);
                }
            }
            length += step.operating().0 + step.longest().0;
            if length > Ticks::MAX.0 {
                let cause = format!("this step takes the session past its limit of {}", Ticks::MAX);
                return self.refuse(spanned.span(), &cause);
            }
        }
        Ok(Ticks(length))
    }

    fn validate_step(
        &self,
        step: &Step,
        participants: &Participants,
    ) -> std::result::Result<(), String> {
        step.validate(participants.car_count)?;
        step.validate_network(participants.clients)?;
        step.validate_backend(participants.has_backend)?;
        let cars = &participants.cars;
        for drive in step.drives() {
            if !drive.and_then(|(car, _)| cars.get(car)).is_some_and(Entrant::is_outside) {
                return Err(
                    "`drive` is for a car that has `bot = \"outside\"`, named as in `drive.car2`"
                        .into(),
                );
            }
        }
        let steers = !step.hold.0.is_empty() || !step.press.0.is_empty() || !step.tap.is_empty();
        if steers && step.driver() > 0 && cars.get(step.driver()).is_some_and(Entrant::is_bot) {
            return Err("a bot drives this car, so its actions would have no effect".into());
        }
        let [width, height] = self.session.size();
        step.frame_rules.validate(width, height).map_err(|refusal| refusal.0)
    }

    fn validate_overrides(&self, length: Ticks) -> Result<()> {
        for spanned in &self.session.overrides {
            let Override { at, set, .. } = spanned.get_ref();
            if *at >= length {
                let cause = format!("it starts at {at}, and the session is over by then");
                return self.refuse(spanned.span(), &cause);
            }
            if set.0.values().any(|amount| !(0.0..=1.0).contains(amount)) {
                return self.refuse(spanned.span(), "an action's amount runs from 0 to 1");
            }
        }
        Ok(())
    }
}
