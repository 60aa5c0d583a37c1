//! What a caller can read of a game: its match, its player and its menus.

use std::sync::Arc;

use soccar_activities::{Activity, LiveView, Viewer};
use soccar_assets::Playback;
use soccar_setup::{Launch, MatchConfig, Player, Settings, Setup, Viewing};
use soccar_sim::{Event, Phase, Play, Tableau};
use soccar_ui::widgets::{Field, Target};

use super::Game;
use crate::origin::Origin;

/// The match.
impl Game {
    /// The ticks that have been played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The simulation, with its state hash. Online it is the client's prediction, whose cars are numbered by seat.
    /// In the front menus and in a replay, it stays at its first tick.
    pub fn play(&self) -> &Play {
        self.activity.play()
    }

    /// The match or the replay after the last tick. The player's car is the first.
    pub fn tableau(&self) -> &Tableau {
        self.activity.tableau()
    }

    /// What is on screen: [`Game::tableau`], or a goal that is being shown again.
    pub fn shown(&self) -> &Tableau {
        self.activity.live().and_then(LiveView::goal_replay).unwrap_or_else(|| self.tableau())
    }

    /// What happened in the last tick: in the match, or in as much of a replay as that tick played through.
    pub fn events(&self) -> &[Event] {
        self.activity.events()
    }

    /// What is being played. The menus can start something else, with other cars.
    pub fn config(&self) -> &MatchConfig {
        &self.origin.config
    }

    /// The replay that is open.
    pub fn playback(&self) -> Option<&Arc<Playback>> {
        self.activity.viewer().map(Viewer::playback)
    }

    /// Where that replay is now, and how it is being watched.
    pub fn viewing(&self) -> Option<Viewing> {
        self.activity.viewer().map(Viewer::viewing)
    }

    /// Whether the world stands still for a menu. Ticks still count.
    pub fn is_paused(&self) -> bool {
        self.menus.state.pauses() && self.activity.online().is_none()
    }

    /// Whether leaving now would throw away a match that the player is in.
    pub fn has_a_match_at_stake(&self) -> bool {
        self.activity.has_a_match_at_stake(&self.origin.config)
    }

    /// How fast the host should tick, as a multiple of 120 ticks a second.
    pub fn speed(&self) -> f32 {
        match &self.activity {
            Activity::Online(online) => online.client.report().clock_factor,
            Activity::Local(local) if !self.is_in_menu() => {
                let is_stoppage =
                    local.play().rules().is_some() && local.play().phase() != Phase::Active;
                if is_stoppage { 1.0 } else { local.tool_speed() * self.origin.config.game_speed }
            }
            _ => 1.0,
        }
    }
}

/// The player.
impl Game {
    pub fn settings(&self) -> &Settings {
        &self.player.settings
    }

    /// A setup that starts the current match, replay or menu again, with the player as they are now.
    pub fn setup(&self) -> Setup {
        let Origin { launch, config, .. } = &self.origin;
        let launch = Launch { exhibition: self.menus.state.exhibition(config), ..launch.clone() };
        Setup::from_parts(launch, MatchConfig::clone(config), Player::clone(&self.player))
    }

    /// It changes whenever the player's settings or profile may have, so that a host knows when to save them.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}

/// The menus.
impl Game {
    /// Whether a menu is open. A host should then free the pointer and report it.
    pub fn is_in_menu(&self) -> bool {
        self.menus.state.screen().is_some()
    }

    /// The name of the menu's screen, if one is open.
    pub fn screen(&self) -> Option<String> {
        self.menus.state.screen().map(soccar_menus::screen_name)
    }

    /// What can be operated on that screen, placed on its stage.
    pub fn controls(&self) -> Vec<Target> {
        self.menus.targets(self.game_state())
    }

    /// Whether a binding is being changed. A host should then report every button.
    pub fn is_listening(&self) -> bool {
        self.menus.state.is_listening()
    }

    /// Whether a text field is open.
    pub fn is_typing(&self) -> bool {
        self.chat_draft().is_some() || self.menus.state.is_typing()
    }

    /// Whether a field is open, or a form whose field opens when it is typed in. A host should then report characters.
    pub fn takes_text(&self) -> bool {
        self.chat_draft().is_some() || self.menus.takes_text()
    }

    /// What is selected in the field that is open, for the clipboard. It is never a password.
    pub fn selected_text(&self) -> Option<String> {
        let in_chat = self.chat_draft().map(|field| field.selected().into());
        in_chat
            .or_else(|| self.menus.selected_text(self.game_state()))
            .filter(|text| !text.is_empty())
    }

    fn chat_draft(&self) -> Option<&Field> {
        self.activity.live()?.chat.draft.as_ref().map(|(field, _)| field)
    }
}
