//! The screens that an activity begins with.

use soccar_art::catalogue::Slot;
use soccar_assets::Playback;
use soccar_setup::{Launch, MatchConfig, Opening, Player};

use crate::screen::Screen;
use crate::state::Menus;
use crate::state::garage::GarageState;

impl Menus {
    /// Closes every screen, and opens those that `launch` and `config` call for.
    pub fn open_for(&mut self, launch: &Launch, config: &MatchConfig, player: &Player) {
        self.stack.clear();
        self.waiting.clear();
        self.openings += 1;
        self.held_ticks = 0;
        self.deaf_ticks = 0;
        self.toast = None;
        self.garage = GarageState::default();
        self.emblem = Slot::Banner;

        if config.viewing().is_some() {
            self.open(Screen::Viewer);
        }
        if config.online.is_some() {
            self.open(Screen::Joining);
        }
        if config.choose_team && config.mode.is_match() && !launch.is_in_front() {
            self.open(Screen::ChooseTeam);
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
            self.open(*screen);
        }
        if launch.notice.is_some() {
            self.open(Screen::Notice);
        }
        self.show_own_car(player);
    }

    /// Tells the player what they should know of a replay that has just been opened.
    pub fn introduce_replay(&mut self, playback: &Playback) {
        if playback.replay().frames.is_empty() {
            self.open(Screen::ReplayStats(0));
        } else if let Some(notice) = playback.notice() {
            self.toast(notice);
        }
    }
}
