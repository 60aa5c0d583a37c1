//! The game's side of the menus: giving them their tick, and doing what they ask.

use soccar_activities::Activity;
use soccar_art::catalogue::Slot;
use soccar_menus::{Command, HostRequest, Outcome, Question, Screen};
use soccar_setup::Setup;
use soccar_sim::Vote;

use super::Game;

impl Game {
    pub(super) fn drop_unmeant_presses(&mut self) {
        let game = self.origin.game_state(&self.player, &self.account, &self.activity, &self.input);
        self.input.pressed = self.menus.meant_presses(game);
    }

    pub(super) fn tick_menus(&mut self) {
        let game = self.origin.game_state(&self.player, &self.account, &self.activity, &self.input);
        let Some(Outcome { player, command, account_requests, push_deg }) = self.menus.tick(game)
        else {
            return;
        };
        for request in account_requests {
            self.account.request(request);
        }
        self.set_player(player);
        if let Activity::Front(front) = &mut self.activity {
            let turns = self.player.settings.preferences.turntable;
            front.showroom.advance(&self.menus.state.display, turns, push_deg);
        }
        if let Some(command) = command {
            self.run(command);
        }
    }

    fn run(&mut self, command: Command) {
        match command {
            Command::Start(screen, config) => self.start(screen, *config),
            Command::Loaded => {
                self.origin.launch.screen = None;
                self.revision += 1;
            }
            Command::Forfeit => self.activity.vote(Vote::Forfeit),
            Command::PlayAnthem => self.play_anthem(),
            Command::Viewer(command) => {
                if let Activity::Watching(viewer) = &mut self.activity {
                    viewer.run(command);
                }
            }
            Command::AskMatchHost(request) => {
                if let Activity::Online(online) = &mut self.activity {
                    online.client.ask(request);
                }
            }
            Command::SaveMoment(config) => {
                let mut setup = self.setup().with_config(*config);
                setup.launch.ball_cam = true;
                self.requests.push(HostRequest::SaveMoment(setup.into()));
            }
            Command::Host(request) => self.requests.push(request),
        }
    }

    pub(super) fn play_anthem(&mut self) {
        self.soundtrack.music.play_anthem(self.player.profile.emblem(Slot::Anthem));
    }

    pub(super) fn ask_to_leave_for_a_replay(&mut self) {
        let question = Screen::Confirm(Question::LeaveForReplay);
        if !self.menus.state.has(question) {
            if let Some(live) = self.activity.live_mut() {
                live.chat.draft = None;
            }
            self.menus.state.open(question);
        }
    }

    pub(super) fn offer_profile(&mut self, setup: &Setup) {
        match setup.validate() {
            Err(error) => self.notify(&error.to_string()),
            Ok(()) if self.activity.is_front() => self.menus.state.offer_profile(setup.player()),
            Ok(()) => self.notify("Go to the main menu to import a profile."),
        }
    }
}
