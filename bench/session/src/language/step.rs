//! One `[[step]]`. It places things, then holds controls for a while, then captures and tests what came of it.

use std::collections::BTreeMap;
use std::fmt;

use pitwall_compare::{picture, sound};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};
use soccar::sim::{Body, Controls, Event};
use soccar::{Action, Axis, Button, Presentation};
use soccar_io::{paths, text};
use toml::Spanned;

use super::network::validate_call_name;
use super::placement::{CameraPlacement, Placement};
use super::{AdminForm, Expectation, Probe, Test, Ticks};

/// How long `until` waits, unless `within` says.
const DEFAULT_WAIT: Ticks = Ticks(20 * Ticks::SECOND.0);
/// A tap is down for one tick and up for the next.
const TAP: Ticks = Ticks(2);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub about: String,
    /// The car that `car` and the actions apply to, counting from 1.
    pub(crate) driver: Option<usize>,
    /// The client whose game the step acts on and looks at, from 1. `link`, `blackout` and `cut` apply to its link.
    pub(crate) client: Option<usize>,
    pub link: Option<soccar::net::Conditions>,
    pub blackout: Option<Ticks>,
    pub cut: bool,
    /// Moves the backend's clock on.
    pub skip_s: Option<u32>,
    pub kill_host: bool,
    pub admin: Vec<AdminForm>,
    /// Calls and pushes that must happen during the step, with any client or the host.
    pub calls: Vec<String>,
    pub ball: Option<Placement>,
    pub car: Option<Placement>,
    pub boost: Option<f32>,
    pub camera: Option<CameraPlacement>,

    pub watch: Option<soccar::Watch>,
    pub press: ActionAmounts,
    pub release: Vec<Action>,
    pub hold: ActionAmounts,
    pub tap: Vec<Action>,
    pub keys: Vec<Button>,
    pub sticks: BTreeMap<Axis, f32>,
    /// The controls of outside bots' cars, by names such as `car2`.
    pub(crate) drive: BTreeMap<String, Controls>,
    #[serde(rename = "type")]
    pub typed: String,
    pub point: Option<[i16; 2]>,
    pub mouse: Option<[i16; 2]>,
    pub drop_replay: bool,
    /// Controls of a menu, each by its id or its text.
    pub click: Vec<String>,
    pub focus: Option<String>,
    #[serde(rename = "for")]
    pub(crate) length: Option<Ticks>,
    pub until: Option<String>,
    pub(crate) within: Option<Ticks>,

    pub frame: Option<String>,
    pub sound: Option<String>,
    pub values: Option<String>,
    pub ui: Option<String>,
    pub fields: Vec<Probe>,
    pub every: Option<Ticks>,
    pub(crate) baseline: Option<bool>,
    pub frame_rules: picture::Rules,
    pub sound_limits: sound::Limits,
    pub values_tolerance: f64,
    pub expect: Vec<Spanned<Expectation>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CaptureKind {
    Frame,
    Sound,
    Values,
    Ui,
}

impl fmt::Display for CaptureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&text::name_of(self))
    }
}

impl CaptureKind {
    /// The extension of its baseline.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Frame => "png",
            Self::Sound => "flac",
            Self::Values => "jsonl",
            Self::Ui => "txt",
        }
    }
}

/// Pins some of the player's actions for a stretch, whatever the steps ask for.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// The ticks played before it starts.
    pub at: Ticks,
    #[serde(rename = "for")]
    pub length: Ticks,
    pub set: ActionAmounts,
}

impl Step {
    /// The index of its client, from 0.
    pub fn client(&self) -> usize {
        self.client.map_or(0, |number| number.saturating_sub(1))
    }

    /// `clients` is zero in a session without a host.
    pub(super) fn validate_network(&self, clients: usize) -> Result<(), String> {
        let has_any =
            self.client.is_some() || self.link.is_some() || self.blackout.is_some() || self.cut;
        if has_any && clients == 0 {
            let cause =
                "`client`, `link`, `blackout` and `cut` need a [network], or `online` in [start]";
            return Err(cause.into());
        }
        if self.client.is_some_and(|number| !(1..=clients).contains(&number)) {
            let clients = text::counted(clients, "client");
            return Err(format!("`client` counts from 1, and the session has {clients}"));
        }
        if clients > 0 && self.driver() > 0 && self.car.is_none() && self.boost.is_none() {
            return Err("online, each car is driven by its own `client`".into());
        }
        self.link.map_or(Ok(()), |link| link.validate())
    }

    pub(super) fn validate_backend(&self, has_backend: bool) -> Result<(), String> {
        let mut names =
            self.calls.iter().chain(self.until.iter().filter(|name| name.contains('/'))).peekable();
        if !has_backend
            && (names.peek().is_some()
                || self.skip_s.is_some()
                || self.kill_host
                || !self.admin.is_empty())
        {
            return Err("`calls`, `skip_s`, `kill_host`, `admin` and waiting for a call need a `backend` in [network]".into());
        }
        names.try_for_each(|name| validate_call_name(name))
    }

    /// Holds `actions` for `length`, and does nothing else.
    pub fn holding(actions: impl IntoIterator<Item = Action>, length: Ticks) -> Self {
        let hold = ActionAmounts(actions.into_iter().map(|action| (action, 1.0)).collect());
        Self { hold, length: Some(length), ..Self::default() }
    }

    /// The index of the car that it drives.
    pub fn driver(&self) -> usize {
        self.driver.map_or(0, |number| number.saturating_sub(1))
    }

    /// The entries of `drive`, each with its car's index. An entry is `None` if its key names no car.
    pub fn drives(&self) -> impl Iterator<Item = Option<(usize, Controls)>> {
        self.drive.iter().map(|(name, controls)| {
            let number =
                if name == "car" { 1 } else { name.strip_prefix("car")?.parse::<usize>().ok()? };
            Some((number.checked_sub(1)?, *controls))
        })
    }

    /// The ticks that `click` and `focus` take. They come before the step's own length.
    pub fn operating(&self) -> Ticks {
        Ticks(3 * self.click.len() as u64 + u64::from(self.focus.is_some()))
    }

    /// Its length, or with `until` the most that it waits.
    pub fn longest(&self) -> Ticks {
        match self.length {
            Some(length) => length,
            None if self.until.is_some() => self.within.unwrap_or(DEFAULT_WAIT),
            None if !self.tap.is_empty() => TAP,
            None => Ticks(0),
        }
    }

    /// How much must be presented for all that the step reads. A new kind of test gets everything until it is listed here.
    pub fn presentation(&self) -> Presentation {
        if self.captures().any(|(kind, _)| kind != CaptureKind::Values) {
            return Presentation::Everything;
        }
        let of_tests = self.expect.iter().map(|each| match &each.get_ref().test {
            Test::Value { probe, .. } | Test::Steady { probe, .. } => probe.presentation(),
            Test::Event { .. } | Test::Hash(_) => Presentation::Nothing,
            _ => Presentation::Everything,
        });
        let of_fields = self.fields.iter().map(Probe::presentation);
        of_tests.chain(of_fields).max().unwrap_or(Presentation::Nothing)
    }

    pub fn captures(&self) -> impl Iterator<Item = (CaptureKind, &str)> {
        let names = [
            (CaptureKind::Frame, &self.frame),
            (CaptureKind::Sound, &self.sound),
            (CaptureKind::Values, &self.values),
            (CaptureKind::Ui, &self.ui),
        ];
        names.into_iter().filter_map(|(kind, name)| Some((kind, name.as_deref()?)))
    }

    /// Whether a check compares its captures with baselines.
    pub fn has_baselines(&self) -> bool {
        self.baseline.unwrap_or(true)
    }

    pub fn validate(&self, cars: usize) -> Result<(), String> {
        let holds = !self.hold.0.is_empty()
            || !self.keys.is_empty()
            || !self.sticks.is_empty()
            || !self.drive.is_empty();
        let takes_time = self.longest().0 > 0;
        let bodies = [&self.ball, &self.car]
            .into_iter()
            .flatten()
            .map(|placement| placement.over(Body::default()));
        let mistakes = [
            (
                self.length.is_some() && self.until.is_some(),
                "`for` and `until` both set the length: to limit the wait, use `within`",
            ),
            (
                self.within.is_some() && self.until.is_none(),
                "`within` limits a wait, so it needs `until`",
            ),
            (
                holds && !takes_time,
                "`hold`, `keys`, `sticks` and `drive` last as long as their step, so it needs `for` or `until`",
            ),
            (
                self.sound.is_some() && !takes_time && self.click.is_empty(),
                "`sound` records its own step, so it needs `for` or `until`",
            ),
            (
                (!self.fields.is_empty() || self.every.is_some()) && self.values.is_none(),
                "`fields` and `every` need `values`",
            ),
            (
                self.boost.is_some_and(|boost| !(0.0..=100.0).contains(&boost)),
                "`boost` runs from 0 to 100",
            ),
            (
                self.hold
                    .0
                    .values()
                    .chain(self.press.0.values())
                    .any(|amount| !(0.0..=1.0).contains(amount)),
                "an action's amount runs from 0 to 1",
            ),
            (
                self.sticks.values().any(|position| position.abs() > 1.0),
                "a stick runs from -1 to 1",
            ),
            (self.ball.is_some_and(|ball| ball.flip_used), "`flip_used` is for a car"),
            (
                bodies.into_iter().any(|body| !body.is_sane()),
                "a position, velocity or spin must lie within ±50000",
            ),
            (self.every == Some(Ticks(0)), "`every` must be at least one tick"),
            (self.values_tolerance < 0.0, "`values_tolerance` cannot be negative"),
            (
                self.sound.as_deref().is_some_and(|name| name.eq_ignore_ascii_case("audio")),
                "`audio` is the whole session's sound: choose another name",
            ),
            (
                self.values.as_deref().is_some_and(|name| name.eq_ignore_ascii_case("trace")),
                "`trace` is the whole session's trace: choose another name",
            ),
        ];
        if let Some((_, cause)) = mistakes.into_iter().find(|(is_wrong, _)| *is_wrong) {
            return Err(cause.into());
        }
        if self.driver.is_some_and(|number| !(1..=cars).contains(&number)) {
            return Err(format!(
                "`driver` counts from 1, and [start] has {}",
                text::counted(cars, "car")
            ));
        }
        if let Some(watch) = &self.watch {
            watch.validate()?;
        }
        if let Some(name) = &self.until
            && !name.contains('/')
        {
            validate_event(name)?;
        }
        for probe in &self.fields {
            probe.validate(cars)?;
        }
        for (_, name) in self.captures() {
            validate_name(name)?;
        }
        Ok(())
    }
}

pub(super) fn validate_event(name: &str) -> Result<(), String> {
    if Event::NAMES.contains(&name) {
        Ok(())
    } else {
        Err(text::unknown("event", name, Event::NAMES))
    }
}

fn validate_name(name: &str) -> Result<(), String> {
    let allowed = |character: char| character.is_alphanumeric() || " ._-".contains(character);
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(allowed) || name.len() > 80 {
        return Err(format!(
            "`{name}` cannot name a file: start with a letter or digit, and use up to 80 of those, spaces, `.`, `_` and `-`"
        ));
    }
    // An extension follows the name, so the name itself may end in a dot.
    match paths::unfit_for_windows(&format!("{name}.png")) {
        Some(why) => Err(format!("`{name}` cannot name a file: {why}")),
        None => Ok(()),
    }
}

/// Actions and how far each is held: a list for all the way, or a table of amounts.
#[derive(Clone, Debug, Default)]
pub struct ActionAmounts(pub BTreeMap<Action, f32>);

impl<'de> Deserialize<'de> for ActionAmounts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = BTreeMap<Action, f32>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of actions, or a table of actions and amounts")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                Ok(Vec::deserialize(SeqAccessDeserializer::new(list))?
                    .into_iter()
                    .map(|action| (action, 1.0))
                    .collect())
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                BTreeMap::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_any(Visitor).map(Self)
    }
}
