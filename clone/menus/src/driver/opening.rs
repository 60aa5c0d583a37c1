//! The screens that an activity begins with.

use soccar_art::catalogue::Slot;
use soccar_assets::Playback;
use soccar_setup::{Launch, MatchConfig, Opening, Player};

use super::Menus;
use crate::screen::Screen;
use crate::state::garage::GarageState;

impl Menus {
    /// Closes every screen, and opens those that `launch` and `config` call for.
    pub fn open_for(&mut self, launch: &Launch, config: &MatchConfig, player: &Player) {
        self.state.stack.clear();
        self.state.waiting.clear();
        self.state.openings += 1;
        self.held_ticks = 0;
        self.state.deaf_ticks = 0;
        self.state.toast = None;
        self.state.garage = GarageState::default();
        self.state.emblem = Slot::Banner;

        if config.viewing().is_some() {
            self.state.open(Screen::Viewer);
        }
        if config.online.is_some() {
            self.state.open(Screen::Joining);
        }
        if config.choose_team && config.mode.is_match() && !launch.is_in_front() {
            self.state.open(Screen::ChooseTeam);
        }
        let screens: &[Screen] = match launch.screen {
            None => &[],
            Some(Opening::Title) => &[Screen::Title],
            Some(Opening::MainMenu) => &[Screen::MainMenu],
            Some(Opening::Loading) => &[Screen::Loading],
            Some(Opening::Replays) => &[Screen::MainMenu, Screen::Replays],
            Some(Opening::PrivateMatch) => &[Screen::MainMenu, Screen::PrivateMatch],
            Some(Opening::Online) => &[Screen::MainMenu, Screen::SignIn],
        };
        for screen in screens {
            self.state.open(*screen);
        }
        if launch.notice.is_some() {
            self.state.open(Screen::Notice);
        }
        self.show_own_car(player);
    }

    /// Tells the player what they should know of a replay that has just been opened.
    pub fn introduce_replay(&mut self, playback: &Playback) {
        if playback.replay().frames.is_empty() {
            self.state.open(Screen::ReplayStats(0));
        } else if let Some(notice) = playback.notice() {
            self.state.toast(notice);
        }
    }
}
