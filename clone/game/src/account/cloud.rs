//! The profile that the backend keeps. Whichever copy has changed since they last agreed replaces the other.
//! If both have, the player chooses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar_psynet::checksum;
use soccar_psynet::records::Stored;
use soccar_psynet::services::{GetStorage, SetStorage};
use soccar_sim::facts::TICKS_PER_S;

use super::Account;
use crate::game::PLAYER;
use crate::{Action, Bindings, Button, CameraSettings, ControlSettings, Profile, Setup};

const CATEGORY: &str = "Profile";
const FORMAT: u32 = 1;
/// A change is saved this long after it was made, so that a slider is not saved at each step.
const SETTLING_TICKS: u64 = 3 * TICKS_PER_S as u64;

/// What follows a player from machine to machine. Picture and sound stay with each machine.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Document {
    format: u32,
    camera: CameraSettings,
    controls: ControlSettings,
    /// Those that are not the usual ones.
    bindings: BTreeMap<Action, Vec<Button>>,
    pub profile: Profile,
}

impl Document {
    fn text_of(setup: &Setup) -> String {
        let Setup { camera, controls, .. } = *setup;
        let document = Self {
            format: FORMAT,
            camera,
            controls,
            bindings: setup.bindings.changed(),
            profile: setup.kept_profile(),
        };
        toml::to_string(&document).expect("TOML has a form for every field")
    }

    /// `None` if this version cannot use it.
    fn over(text: &str, setup: &Setup) -> Option<Setup> {
        let Self { camera, controls, bindings, profile, .. } =
            toml::from_str(text).ok().filter(|read: &Self| read.format == FORMAT)?;
        let mut setup =
            Setup { camera, controls, bindings: Bindings::default(), profile, ..setup.clone() };
        bindings.into_iter().for_each(|(action, buttons)| setup.bindings.bind(action, buttons));
        setup.profile.dress(&mut setup.cars[PLAYER]);
        setup.validate().is_ok().then_some(setup)
    }
}

#[derive(Clone, Default)]
pub(crate) enum Cloud {
    /// Not yet known, or not to be touched.
    #[default]
    Idle,
    /// Just read, and yet to be compared.
    Read(Stored),
    /// With the profile that is in it.
    Disputed(Stored, Box<Profile>),
    Chosen(Stored),
    /// With the setup's revision when they agreed, and the tick at which to save a change.
    Agreed {
        tick: i64,
        revision: Option<u64>,
        saves_at: Option<u64>,
    },
    Saving(Stored),
}

impl Cloud {
    pub(super) fn take(&mut self, stored: Option<Stored>) {
        *self = Self::Read(stored.unwrap_or_default());
    }

    fn to_replace(tick: i64, saves_at: u64) -> Self {
        Self::Agreed { tick, revision: None, saves_at: Some(saves_at) }
    }

    pub(super) fn choose(&mut self, is_local: bool) {
        if let Self::Disputed(stored, _) = self {
            *self = if is_local {
                Self::to_replace(stored.tick, 0)
            } else {
                Self::Chosen(stored.clone())
            };
        }
    }

    /// For when revisions are counted afresh.
    pub fn doubt(&mut self) {
        if let Self::Agreed { revision, .. } = self {
            *revision = None;
        }
    }

    pub(super) fn try_again(&mut self, now: u64) {
        if let Self::Saving(stored) = self {
            *self = Self::to_replace(stored.tick - 1, now + SETTLING_TICKS);
        }
    }
}

impl Account {
    pub(super) fn fetch_profile(&mut self) {
        self.call(GetStorage {
            player_id: self.id(),
            items: vec![Stored { category: CATEGORY.into(), ..Stored::default() }],
        });
    }

    fn agree(&mut self, tick: i64, checksum: String) {
        self.login
            .iter_mut()
            .for_each(|login| (login.cloud_tick, login.cloud_checksum) = (tick, checksum.clone()));
        self.cloud = Cloud::Agreed { tick, revision: None, saves_at: None };
    }

    pub(super) fn profile_saved(&mut self) {
        if let Cloud::Saving(Stored { tick, checksum, .. }) = self.cloud.clone() {
            self.agree(tick, checksum);
        }
    }

    /// Returns the setup with the cloud's profile in it, when that is to be taken. That is only if `may_replace`.
    pub(crate) fn sync(
        &mut self,
        setup: &Setup,
        revision: u64,
        may_replace: bool,
    ) -> Option<Setup> {
        let (login, now) = (self.login.as_ref()?, self.ticks);
        match &mut self.cloud {
            Cloud::Read(stored) if may_replace => {
                let (own, stored) = (checksum(&Document::text_of(setup)), stored.clone());
                match Document::over(&stored.data, setup) {
                    _ if own == stored.checksum => self.agree(stored.tick, own),
                    _ if stored.tick == 0 || stored.checksum == login.cloud_checksum => {
                        self.cloud = Cloud::to_replace(stored.tick, 0)
                    }
                    None => {
                        self.cloud = Cloud::Idle;
                        self.notify("Your cloud profile is from a newer version, or damaged, so it is left alone.");
                    }
                    Some(_) if own == login.cloud_checksum => self.cloud = Cloud::Chosen(stored),
                    Some(theirs) => self.cloud = Cloud::Disputed(stored, theirs.profile.into()),
                }
            }
            Cloud::Chosen(stored) if may_replace => {
                let (theirs, Stored { tick, checksum, .. }) =
                    (Document::over(&stored.data, setup), stored.clone());
                self.agree(tick, checksum);
                return theirs;
            }
            Cloud::Agreed { tick, saves_at: Some(at), .. } if now >= *at => {
                let (data, tick) = (Document::text_of(setup), *tick);
                let stored = Stored {
                    category: CATEGORY.into(),
                    tick: tick + 1,
                    checksum: checksum(&data),
                    data,
                    checksum_match: false,
                };
                if stored.checksum == login.cloud_checksum && tick == login.cloud_tick {
                    self.cloud = Cloud::Agreed { tick, revision: Some(revision), saves_at: None };
                } else {
                    self.call(SetStorage { player_id: self.id(), items: vec![stored.clone()] });
                    self.cloud = Cloud::Saving(stored);
                }
            }
            Cloud::Agreed { revision: seen, saves_at, .. } if *seen != Some(revision) => {
                _ = saves_at.get_or_insert(now + SETTLING_TICKS)
            }
            _ => {}
        }
        None
    }
}
