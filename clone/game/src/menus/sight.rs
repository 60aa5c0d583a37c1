//! What the menus and their screens can see of the game.

use soccar_sim::Play;

use super::Menus;
use crate::account::Account;
use crate::controls::Hands;
use crate::faults::Seeded;
use crate::game::PLAYER;
use crate::online::Online;
use crate::showroom::Thumbnails;
use crate::training::Drill;
use crate::viewer::Viewer;
use crate::{Assets, Setup, Slot};

/// What the menus are about.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub play: &'a Play,
    pub setup: &'a Setup,
    pub assets: &'a Assets,
    pub drill: Option<&'a Drill>,
    pub viewer: Option<&'a Viewer>,
    pub online: Option<&'a Online>,
    pub account: &'a Account,
    pub hands: &'a Hands,
}

impl Context<'_> {
    pub fn has_a_match_at_stake(self) -> bool {
        is_at_stake(self.play, self.setup, self.online)
    }
}

/// The player is in a match that would count, or in one that others are playing with them.
fn is_at_stake(play: &Play, setup: &Setup, online: Option<&Online>) -> bool {
    let is_playing = match online {
        Some(online) => online.client.seat().is_some(),
        None => setup.moment.is_none() && !setup.choose_team && !setup.cars[PLAYER].is_bot(),
    };
    is_playing && play.rules().is_some() && play.winner().is_none()
}

/// What a screen is made from.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub menus: &'a Menus,
    pub play: &'a Play,
    pub setup: &'a Setup,
    pub assets: &'a Assets,
    pub drill: Option<&'a Drill>,
    pub viewer: Option<&'a Viewer>,
    pub online: Option<&'a Online>,
    pub account: &'a Account,
    pub on_gamepad: bool,
    /// Since the screen opened.
    pub age_s: f32,
}

impl<'a> Sight<'a> {
    /// Whose cars are in `play`.
    pub fn cast(self) -> &'a Setup {
        self.online.and_then(|online| online.cast.as_deref()).unwrap_or(self.setup)
    }

    pub fn has_a_match_at_stake(self) -> bool {
        is_at_stake(self.play, self.setup, self.online)
    }

    /// Here, or on the backend.
    pub fn owns(self, slot: Slot, item: &crate::Item) -> bool {
        self.setup.owns(slot, item) || self.account.holdings().has(slot, item)
    }

    pub fn thumbnails(self) -> Thumbnails<'a> {
        Thumbnails { assets: self.assets, seeded: Seeded::of(self.setup) }
    }
}
