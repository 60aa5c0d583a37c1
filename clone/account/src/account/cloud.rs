//! The profile that the backend keeps. One copy replaces the other unasked only if it is known to be a later
//! version of that one. Otherwise the player chooses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar_controls::{Action, Bindings, Button, ControlSettings};
use soccar_psynet::checksum;
use soccar_psynet::records::{EarlierCopy, Stored};
use soccar_psynet::services::{GetEarlierCopy, GetStorage, SetStorage};
use soccar_setup::{CameraSettings, Launch, MatchConfig, Player, Profile, Setup, USUAL_NAME};
use soccar_sim::facts::TICKS_PER_S;

use super::Account;

const CATEGORY: &str = "Profile";
const FORMAT: u32 = 1;
/// A change is saved this long after it was made, so that a slider is not saved at each step.
const SETTLING_TICKS: u64 = 3 * TICKS_PER_S as u64;

/// What follows a player from machine to machine. Picture and sound stay with each machine.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CloudDocument {
    format: u32,
    camera: CameraSettings,
    controls: ControlSettings,
    /// Those that are not the usual ones.
    bindings: BTreeMap<Action, Vec<Button>>,
    pub profile: Profile,
}

impl CloudDocument {
    fn text_of(player: &Player) -> String {
        let document = Self {
            format: FORMAT,
            camera: player.settings.camera,
            controls: player.settings.controls,
            bindings: player.settings.bindings.changed(),
            profile: player.kept_profile(),
        };
        toml::to_string(&document).expect("TOML has a form for every field")
    }

    fn read(text: &str) -> Option<Self> {
        toml::from_str(text).ok().filter(|read: &Self| read.format == FORMAT)
    }

    /// `player`, with what the document in `text` has. `None` if this version cannot use that document.
    pub fn over(text: &str, player: &Player) -> Option<Player> {
        let Self { camera, controls, bindings, profile, .. } = Self::read(text)?;
        let mut player = Player { profile, ..player.clone() };
        player.settings.camera = camera;
        player.settings.controls = controls;
        player.settings.bindings = Bindings::default();
        for (action, buttons) in bindings {
            player.settings.bindings.bind(action, buttons);
        }
        player.profile.dress(&mut player.car);
        let setup = Setup::from_parts(Launch::default(), MatchConfig::default(), player.clone());
        setup.validate().is_ok().then_some(player)
    }
}

#[derive(Clone, Default)]
pub enum CloudState {
    #[default]
    Unknown,
    /// Just read, and yet to be compared.
    Read(Stored),
    /// This version cannot use the one that has this tick, so it is left alone.
    Unusable(i64),
    /// With the profile that is in it.
    Disputed(Stored, Box<Profile>),
    Chosen(Stored),
    /// With the tick at which to save a change.
    Agreed {
        tick: i64,
        saves_at: Option<u64>,
    },
    Saving(Stored),
}

#[derive(Clone, Default)]
pub struct Cloud {
    pub state: CloudState,
    /// The game's revision that the login's `local_checksum` is of.
    noted: Option<u64>,
    /// The profile that this run began with has been compared with the one that the last ended with.
    is_checked: bool,
    /// The next save throws something away, so the backend is to keep what it replaces for longer.
    pub(super) keeps_earlier: bool,
    /// Each with its summary, the latest first. `None` until the first answer.
    pub earlier: Option<Vec<(EarlierCopy, String)>>,
}

fn stored(tick: i64, data: String) -> Stored {
    Stored {
        category: CATEGORY.into(),
        tick,
        checksum: checksum(&data),
        data,
        checksum_match: false,
    }
}

impl Cloud {
    pub(super) fn take(&mut self, stored: Option<Stored>) {
        self.state = CloudState::Read(stored.unwrap_or_default());
    }

    pub(super) fn choose(&mut self, is_local: bool) {
        self.keeps_earlier |= is_local;
        self.state = match std::mem::take(&mut self.state) {
            CloudState::Disputed(stored, _) if !is_local => CloudState::Chosen(stored),
            CloudState::Disputed(Stored { tick, .. }, _) | CloudState::Unusable(tick)
                if is_local =>
            {
                CloudState::Agreed { tick, saves_at: Some(0) }
            }
            state => state,
        };
    }

    /// Call it when another game takes the account over, since that game counts its revisions from 0.
    pub fn forget_revision(&mut self) {
        self.noted = None;
    }

    pub fn is_disputed(&self) -> bool {
        matches!(self.state, CloudState::Disputed(..))
    }
}

impl Account {
    pub(super) fn fetch_profile(&mut self) {
        self.cloud.state = CloudState::Unknown;
        self.call(GetStorage {
            player_id: self.id(),
            items: vec![Stored { category: CATEGORY.into(), ..Stored::default() }],
        });
    }

    /// They come one at a time, since all together would not fit a frame.
    pub(super) fn fetch_earlier(&mut self, before_tick: i64) {
        self.call(GetEarlierCopy { player_id: self.id(), category: CATEGORY.into(), before_tick });
    }

    pub(super) fn take_earlier(&mut self, copy: EarlierCopy) {
        let copies = self.cloud.earlier.get_or_insert_default();
        let is_next = copies.last().is_none_or(|(last, _)| copy.tick < last.tick);
        if copy.tick > 0 && is_next {
            let summary = CloudDocument::read(&copy.data).map(|read| read.profile.summary());
            let tick = copy.tick;
            copies.push((copy, summary.unwrap_or("from a newer version, or damaged".into())));
            self.fetch_earlier(tick);
        }
    }

    /// Anything that has changed since is saved next.
    fn agree(&mut self, tick: i64, checksum: String) {
        let Some(login) = &mut self.login else { return };
        let saves_at = (login.local_checksum != checksum).then_some(self.ticks + SETTLING_TICKS);
        login.cloud_tick = tick;
        login.cloud_checksum = checksum;
        self.cloud.state = CloudState::Agreed { tick, saves_at };
    }

    pub(super) fn profile_saved(&mut self) {
        if let CloudState::Saving(Stored { tick, checksum, .. }) = self.cloud.state.clone() {
            self.cloud.keeps_earlier = false;
            self.agree(tick, checksum);
        }
    }

    pub(super) fn save_again(&mut self) {
        if let CloudState::Saving(Stored { tick, .. }) = self.cloud.state {
            let saves_at = Some(self.ticks + SETTLING_TICKS);
            self.cloud.state = CloudState::Agreed { tick: tick - 1, saves_at };
        }
    }

    /// The last of `items` becomes the cloud's.
    fn save(&mut self, items: Vec<Stored>) {
        let keeps_earlier = self.cloud.keeps_earlier;
        self.cloud.state = items.last().cloned().map_or(CloudState::Unknown, CloudState::Saving);
        self.call(SetStorage { player_id: self.id(), items, keeps_earlier });
    }

    /// Keeps the login told of each change that the game makes. A profile that a run begins with, and that the
    /// last did not end with, has been deleted, damaged or replaced. It is then no child of the cloud's.
    fn note_profile(&mut self, player: &Player, revision: u64) {
        let Some(login) = &mut self.login else { return };
        if self.cloud.noted.replace(revision) == Some(revision) {
            return;
        }
        let own = checksum(&CloudDocument::text_of(player));
        let is_first = !std::mem::replace(&mut self.cloud.is_checked, true);
        if is_first && own != login.local_checksum && own != login.cloud_checksum {
            login.cloud_checksum.clear();
        }
        login.local_checksum = own;
        if let CloudState::Agreed { saves_at, .. } = &mut self.cloud.state {
            saves_at.get_or_insert(self.ticks + SETTLING_TICKS);
        }
    }

    /// Returns the player with the cloud's profile in it, if that is to be taken.
    fn compare(&mut self, player: &Player, cloud: Stored) -> Option<Player> {
        let login = self.login.as_ref()?;
        if login.local_checksum == cloud.checksum {
            self.agree(cloud.tick, cloud.checksum);
            return None;
        }
        let theirs = CloudDocument::over(&cloud.data, player);
        if cloud.tick == 0 || cloud.checksum == login.cloud_checksum {
            self.cloud.keeps_earlier |=
                theirs.is_some_and(|own| !player.profile.covers(&own.profile));
            self.cloud.state = CloudState::Agreed { tick: cloud.tick, saves_at: Some(0) };
            return None;
        }
        let Some(theirs) = theirs else {
            self.cloud.state = CloudState::Unusable(cloud.tick);
            self.notify(
                "Your cloud profile is from a newer version, or damaged, so it is left alone.",
            );
            return None;
        };
        // A backend may have been restored from a backup, and an older game may have saved a blank profile.
        let has_grown = cloud.tick > login.cloud_tick && theirs.profile.covers(&player.profile);
        if has_grown && login.local_checksum == login.cloud_checksum {
            self.agree(cloud.tick, cloud.checksum);
            return Some(theirs);
        }
        self.cloud.state = CloudState::Disputed(cloud, theirs.profile.into());
        None
    }

    /// The player has chosen the cloud's. If this machine's has anything more, it is kept as an earlier copy.
    fn take_chosen(&mut self, player: &Player, cloud: Stored) -> Option<Player> {
        let mut theirs = CloudDocument::over(&cloud.data, player)?;
        // The cloud has no name, and a profile that was begun anew may have none of the player's choosing.
        let name = &mut theirs.car.name;
        if name.as_deref().is_none_or(|name| name == USUAL_NAME) {
            *name = Some(self.name().into());
        }
        self.agree(cloud.tick, cloud.checksum);
        if !theirs.profile.covers(&player.profile) {
            self.cloud.keeps_earlier = true;
            let own = stored(cloud.tick + 1, CloudDocument::text_of(player));
            self.save(vec![own, stored(cloud.tick + 2, cloud.data)]);
        }
        Some(theirs)
    }

    /// Returns the player with the cloud's profile in it, when that is to be taken. That is only if `may_replace`.
    pub fn sync(&mut self, player: &Player, revision: u64, may_replace: bool) -> Option<Player> {
        self.note_profile(player, revision);
        let login = self.login.as_ref()?;
        match &self.cloud.state {
            CloudState::Read(cloud) if may_replace => self.compare(player, cloud.clone()),
            CloudState::Chosen(cloud) if may_replace => self.take_chosen(player, cloud.clone()),
            &CloudState::Agreed { tick, saves_at: Some(at) } if self.ticks >= at => {
                if login.local_checksum == login.cloud_checksum && tick == login.cloud_tick {
                    self.cloud.state = CloudState::Agreed { tick, saves_at: None };
                } else {
                    self.save(vec![stored(tick + 1, CloudDocument::text_of(player))]);
                }
                None
            }
            _ => None,
        }
    }
}
