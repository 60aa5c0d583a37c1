//! What the menus and their screens can read of the game.

use std::sync::Arc;

use soccar_account::Account;
use soccar_activities::{Activity, OnlineMatch, TrainingRun, Viewer};
use soccar_art::catalogue::{Item, Slot};
use soccar_assets::Assets;
use soccar_controls::InputState;
use soccar_faults::SeededFault;
use soccar_setup::{Launch, MatchConfig, Player};
use soccar_sim::{TICK_S, Tableau};
use soccar_view::{Scoreboard, Thumbnails};

use crate::state::MenuState;

/// The game, as it is lent to the menus.
#[derive(Clone, Copy)]
pub struct GameState<'a> {
    pub assets: &'a Assets,
    pub launch: &'a Launch,
    pub config: &'a MatchConfig,
    pub player: &'a Arc<Player>,
    pub account: &'a Account,
    pub activity: &'a Activity,
    pub input: &'a InputState,
    pub fault: SeededFault,
}

/// What a page is built from.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub menus: &'a MenuState,
    pub assets: &'a Assets,
    pub launch: &'a Launch,
    pub config: &'a MatchConfig,
    pub player: &'a Player,
    pub account: &'a Account,
    pub activity: &'a Activity,
    pub input: &'a InputState,
    pub fault: SeededFault,
    /// Since the screen opened.
    pub age_s: f32,
}

impl<'a> Context<'a> {
    pub fn new(menus: &'a MenuState, game: GameState<'a>) -> Self {
        let GameState { assets, launch, config, player, account, activity, input, fault } = game;
        let age_s = menus.stack.last().map_or(0.0, |layer| layer.ticks as f32 * TICK_S);
        Self { menus, assets, launch, config, player, account, activity, input, fault, age_s }
    }

    pub fn tableau(self) -> &'a Tableau {
        self.activity.tableau()
    }

    pub fn viewer(self) -> Option<&'a Viewer> {
        self.activity.viewer()
    }

    pub fn online(self) -> Option<&'a OnlineMatch> {
        self.activity.online()
    }

    pub fn training(self) -> Option<&'a TrainingRun> {
        self.activity.local()?.training.as_ref()
    }

    /// `None` unless a match is being played. While the player `is_choosing` a team, they are on neither.
    pub fn scoreboard(self, is_choosing: bool) -> Option<Scoreboard<'a>> {
        let Self { player, fault, .. } = self;
        let roster = &self.activity.live()?.roster;
        Some(Scoreboard { tableau: self.tableau(), roster, player, is_choosing, fault })
    }

    pub fn has_a_match_at_stake(self) -> bool {
        self.activity.has_a_match_at_stake(self.config)
    }

    /// Whether the player owns the item, here or on the backend.
    pub fn owns(self, slot: Slot, item: &Item) -> bool {
        self.player.owns(slot, item) || self.account.inventory().has(slot, item)
    }

    pub fn thumbnails(self) -> Thumbnails<'a> {
        Thumbnails { assets: self.assets, fault: self.fault }
    }
}
