//! The saved profile: its format, and the care that is taken with it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar::audio::Volumes;
use soccar::{Action, Button, ControlSettings, Opening, Preferences, Profile, Setup};

use crate::Start;
use crate::salvage::{self, Salvage};
use crate::start::Sliders;

const FORMAT: i64 = 1;
const MOST_NAMED: usize = 4;

/// Where one text is kept, such as a profile: a file, or a browser's storage. Errors are in words for the player.
pub trait TextStore {
    /// `None` if there is none yet. Bytes that are not text read as U+FFFD.
    fn read(&self) -> Result<Option<String>, String>;
    /// All of it is written, or none.
    fn write(&mut self, text: &str) -> Result<(), String>;
    /// Copies it to a name that is free and has `label` in it, and returns that.
    fn set_aside(&mut self, label: &str) -> Result<String, String>;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    format: i64,
    name: Option<String>,
    #[serde(default)]
    camera: Sliders,
    #[serde(default)]
    controls: ControlSettings,
    #[serde(default)]
    volumes: Volumes,
    #[serde(default)]
    preferences: Preferences,
    #[serde(default)]
    bindings: BTreeMap<Action, Vec<Button>>,
    #[serde(default)]
    profile: Profile,
}

enum Refusal {
    Damaged(String),
    Newer(i64),
}

impl Saved {
    fn of(setup: &Setup) -> Self {
        let Start { name, camera, controls, volumes, mut bindings, .. } =
            Start::default().playing(setup);
        bindings.retain(|action, buttons| {
            *action < Action::MenuUp || buttons != soccar::Bindings::default().buttons(*action)
        });
        Self {
            format: FORMAT,
            name,
            camera,
            controls,
            volumes,
            preferences: setup.settings.preferences.clone(),
            bindings,
            profile: setup.player().kept_profile(),
        }
    }

    fn parse(text: &str) -> Result<Start, Refusal> {
        let damaged = |error: toml::de::Error| {
            let line = error
                .span()
                .and_then(|span| text.get(..span.start))
                .map(|before| format!("line {}: ", before.matches('\n').count() + 1));
            Refusal::Damaged(line.unwrap_or_default() + error.message())
        };
        // The version is read first, since a later one may have keys that this one would refuse.
        match toml::from_str::<toml::Table>(text)
            .map_err(damaged)?
            .get("format")
            .and_then(toml::Value::as_integer)
        {
            Some(FORMAT) => {}
            Some(newer @ FORMAT..) => return Err(Refusal::Newer(newer)),
            _ => return Err(Refusal::Damaged("it has no `format`".into())),
        }
        let start = toml::from_str::<Self>(text).map_err(damaged)?.start();
        start.validate().map(|()| start).map_err(Refusal::Damaged)
    }

    /// What can be kept of a damaged one, and what was lost of it in words. `None` if nothing can.
    fn salvage(text: &str) -> Option<(Start, String)> {
        let (mut found, mut lost) = salvage::readable(text);
        let format = found.remove("format");
        if format.as_ref().and_then(toml::Value::as_integer) != Some(FORMAT) {
            lost.push("format".into());
        }
        let base = toml::Table::from_iter([("format".into(), FORMAT.into())]);
        let defaults = toml::from_str(&Self::of(&Setup::default()).text()).ok()?;
        let read = |kept: &toml::Value| Self::parse(&toml::to_string(kept).ok()?).ok();
        let accepts = |kept: &toml::Value| read(kept).is_some();
        let salvage = Salvage::of(&found, base, defaults, &accepts);
        let start = read(&salvage.kept)
            .filter(|_| salvage.kept.as_table().is_some_and(|kept| kept.len() > 1))?;
        lost.extend(salvage.lost);
        let more = lost.len().checked_sub(MOST_NAMED).filter(|more| *more > 0);
        lost.truncate(MOST_NAMED);
        lost.extend(more.map(|more| format!("and {more} more")));
        Some((start, lost.join(", ").chars().take(200).collect()))
    }

    /// A later version's file that is damaged too must not be mended into this version's.
    fn read(text: &str) -> Result<Start, Refusal> {
        Self::parse(text).map_err(|refusal| {
            match salvage::readable(text).0.get("format").and_then(toml::Value::as_integer) {
                Some(newer) if newer > FORMAT => Refusal::Newer(newer),
                _ => refusal,
            }
        })
    }

    fn start(self) -> Start {
        let Self { name, camera, controls, volumes, preferences, bindings, profile, .. } = self;
        let mut car = soccar::Entrant::default();
        profile.dress(&mut car);
        let hitbox = car.hitbox;
        let loadout = car.loadout;
        let preferences = Some(preferences);
        let screen = Some(Opening::Title);
        Start {
            screen,
            name,
            hitbox,
            loadout,
            camera,
            controls,
            volumes,
            preferences,
            bindings,
            profile,
            ..Start::default()
        }
    }

    fn text(&self) -> String {
        toml::to_string(self).expect("TOML has a form for every field")
    }
}

/// A profile as a file, which is the same as the one that is kept.
pub(crate) fn export(setup: &Setup) -> String {
    Saved::of(setup).text()
}

/// One that cannot be read whole is refused, since it would replace another.
pub(crate) fn import(text: &str) -> Result<Setup, String> {
    match Saved::read(text) {
        Ok(start) if start.name.is_some() => Ok(start.setup()),
        Ok(_) => Err("That file is not a player's profile: it has no `name`.".into()),
        Err(Refusal::Newer(_)) => Err("That profile is from a newer version of the game.".into()),
        Err(Refusal::Damaged(cause)) => {
            Err(format!("That file is damaged, or is not a profile ({cause})."))
        }
    }
}

/// Keeps a game's settings and profile in a store.
pub struct ProfileKeeper {
    /// `None` once it must be left alone.
    store: Option<Box<dyn TextStore>>,
    /// What was last read or written.
    seen: Option<String>,
    /// The same profile, as it would be written.
    kept: String,
}

impl ProfileKeeper {
    /// Also returns a start at the title, which carries a notice if something is amiss. With no profile to read,
    /// a new one takes its settings from `typed`.
    pub fn open(mut store: Box<dyn TextStore>, typed: &Start) -> (Self, Start) {
        let fresh = || Saved::of(&typed.for_a_new_player().setup()).start();
        let unkept = |start: Start, why: String| Start {
            notice: Some(format!("{why} Nothing that you change now will be kept.")),
            ..start
        };
        let read = store.read();
        let mut seen = read.clone().ok().flatten();
        let (start, may_write) = match read.map(|text| text.as_deref().map(Saved::read)) {
            Err(cause) => {
                (unkept(fresh(), format!("Your profile cannot be read ({cause}).")), false)
            }
            Ok(None) => (fresh(), true),
            Ok(Some(Ok(start))) => (start, true),
            Ok(Some(Err(Refusal::Newer(format)))) => {
                let why = format!(
                    "Your profile is from a newer version (format {format}; this one reads {FORMAT}), so it is left alone."
                );
                (unkept(fresh(), why), false)
            }
            Ok(Some(Err(Refusal::Damaged(cause)))) => {
                let cause: String = cause.chars().take(200).collect();
                let (start, outcome) = match Saved::salvage(seen.as_deref().unwrap_or_default()) {
                    Some((start, lost)) => (start, format!("All of it is kept but: {lost}.")),
                    None => (fresh(), "A new one begins.".into()),
                };
                let why = format!("Your profile is damaged ({cause}). {outcome}");
                let mended = Saved::of(&start.setup()).text();
                match store
                    .set_aside("damaged")
                    .and_then(|place| store.write(&mended).map(|()| place))
                {
                    Ok(place) => {
                        seen = Some(mended);
                        let notice =
                            Some(format!("{why} The old one has been set aside as {place}."));
                        (Start { notice, ..start }, true)
                    }
                    Err(cause) => {
                        (unkept(start, format!("{why} It cannot be mended ({cause}).")), false)
                    }
                }
            }
        };
        let kept = Saved::of(&start.setup()).text();
        (Self { store: may_write.then_some(store), seen, kept }, start)
    }

    /// Before the player replaces it with another. Returns where the copy is, if there was anything to copy.
    pub(crate) fn set_aside(&mut self) -> Result<Option<String>, String> {
        let store = self.store.as_mut().filter(|_| self.seen.is_some());
        store.map(|store| store.set_aside("replaced")).transpose()
    }

    /// Writes it if it has changed. After an error the next change tries again.
    pub fn keep(&mut self, setup: &Setup) -> Result<(), String> {
        let text = Saved::of(setup).text();
        let Some(store) = self.store.as_mut().filter(|_| text != self.kept) else { return Ok(()) };
        let failed = |cause| format!("Your profile could not be saved: {cause}");
        if store.read().map_err(failed)?.is_some_and(|now| Some(&now) != self.seen.as_ref()) {
            return Err("Not saved: another window has changed your profile. Start the game again to carry on from that one.".into());
        }
        store.write(&text).map_err(failed)?;
        self.seen = Some(text.clone());
        self.kept = text;
        Ok(())
    }
}
