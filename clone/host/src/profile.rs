//! The saved profile: its format, and the care that is taken with it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar::audio::Volumes;
use soccar::{Action, Button, ControlSettings, Opening, Preferences, Profile, Setup};

use crate::Start;
use crate::start::Sliders;

const FORMAT: i64 = 1;

/// Where one profile is kept: a file, or a browser's storage. Errors are in words for the player.
pub trait Shelf {
    /// `None` if there is none yet. What is not text reads as empty.
    fn read(&self) -> Result<Option<String>, String>;
    /// All of it is written, or none.
    fn write(&mut self, text: &str) -> Result<(), String>;
    /// Moves it to a name that is free, and returns that.
    fn set_aside(&mut self) -> Result<String, String>;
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
            Start::default().playing(setup, false);
        bindings.retain(|action, buttons| {
            *action < Action::MenuUp || buttons != soccar::Bindings::default().buttons(*action)
        });
        Self {
            format: FORMAT,
            name,
            camera,
            controls,
            volumes,
            preferences: setup.preferences.clone(),
            bindings,
            profile: setup.kept_profile(),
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

    fn start(self) -> Start {
        let (Self { name, camera, controls, volumes, preferences, bindings, profile, .. }, mut car) =
            (self, soccar::Entrant::default());
        profile.dress(&mut car);
        let (hitbox, loadout, preferences, screen) =
            (car.hitbox, car.loadout, Some(preferences), Some(Opening::Title));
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

/// Keeps a game's settings and profile on a shelf.
pub struct ProfileKeeper {
    /// `None` once it must be left alone.
    shelf: Option<Box<dyn Shelf>>,
    /// What was last read or written.
    seen: Option<String>,
    /// The same profile, as it would be written.
    kept: String,
}

impl ProfileKeeper {
    /// Also returns a start at the title, which carries a notice if something is amiss. With no profile to read,
    /// a new one takes its settings from `typed`.
    pub fn open(mut shelf: Box<dyn Shelf>, typed: &Start) -> (Self, Start) {
        let fresh = |notice| Start { notice, ..Saved::of(&typed.setup()).start() };
        let unkept =
            |why: String| fresh(Some(format!("{why} Nothing that you change now will be kept.")));
        let read = shelf.read();
        let mut seen = read.clone().ok().flatten();
        let (start, may_write) = match read.map(|text| text.as_deref().map(Saved::parse)) {
            Err(cause) => (unkept(format!("Your profile cannot be read ({cause}).")), false),
            Ok(None) => (fresh(None), true),
            Ok(Some(Ok(start))) => (start, true),
            Ok(Some(Err(Refusal::Newer(format)))) => (
                unkept(format!(
                    "Your profile is from a newer version (format {format}; this one reads {FORMAT}), so it is left alone."
                )),
                false,
            ),
            Ok(Some(Err(Refusal::Damaged(cause)))) => {
                let cause: String = cause.chars().take(200).collect();
                match shelf.set_aside() {
                    Ok(place) => {
                        seen = None;
                        (
                            fresh(Some(format!(
                                "Your profile is damaged ({cause}). It has been set aside as {place}, and a new one begins."
                            ))),
                            true,
                        )
                    }
                    Err(why) => (
                        unkept(format!(
                            "Your profile is damaged ({cause}), and cannot be set aside ({why})."
                        )),
                        false,
                    ),
                }
            }
        };
        (
            Self {
                shelf: may_write.then_some(shelf),
                seen,
                kept: Saved::of(&start.setup()).text(),
            },
            start,
        )
    }

    /// Writes it if it has changed. After an error the next change tries again.
    pub fn keep(&mut self, setup: &Setup) -> Result<(), String> {
        let text = Saved::of(setup).text();
        let Some(shelf) = self.shelf.as_mut().filter(|_| text != self.kept) else { return Ok(()) };
        let failed = |cause| format!("Your profile could not be saved: {cause}");
        if shelf.read().map_err(failed)?.is_some_and(|now| Some(&now) != self.seen.as_ref()) {
            return Err("Not saved: another window has changed your profile. Start the game again to carry on from that one.".into());
        }
        shelf.write(&text).map_err(failed)?;
        (self.seen, self.kept) = (Some(text.clone()), text);
        Ok(())
    }
}
