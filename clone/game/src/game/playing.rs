//! The game's side of a match and of a replay: the keys that work in play, and what a result earns.

use glam::Vec2;
use soccar_activities::{Activity, TickInput};
use soccar_controls::{Action, PLAYER};
use soccar_faults::Fault;
use soccar_menus::Screen;
use soccar_setup::Player;
use soccar_sim::{Event, Phase, Stat, Vote};
use soccar_view::ShotState;

use super::{Game, KeyOwner};
use crate::origin::Origin;

/// Where the pointer was over a viewer, before the menus had their tick. A menu that answers a click may close the
/// control that it landed on.
#[derive(Clone, Copy)]
pub(super) struct ViewerPointer {
    at: Option<Vec2>,
    is_clicking_picture: bool,
    /// No other screen was over the viewer's.
    was_on_top: bool,
}

impl Game {
    /// Pause, help, chat and the vote to skip. It is for a tick that began with no menu open.
    pub(super) fn handle_keys_in_play(&mut self) {
        let is_typing = self.is_typing();
        if is_typing
            && let Some(edit) = self.input.edit()
            && let Some(field) = self.chat_field()
        {
            field.edit(edit);
        }
        for action in self.input.pressed.clone() {
            match action {
                Action::Pause if !is_typing => return self.open_pause_menu(),
                Action::Help if !is_typing => {
                    if let Some(live) = self.activity.live_mut() {
                        live.presenter.toggle_list_of_controls();
                    }
                }
                Action::Jump if !is_typing => self.activity.vote(Vote::Skip),
                _ => self.activity.press_chat_key(action, &self.player.settings.preferences),
            }
        }
        match self.activity.phase() {
            Some(Phase::Replay { .. }) if self.player.settings.preferences.skip_replays => {
                self.activity.vote(Vote::Skip)
            }
            Some(Phase::Results { .. }) if !self.is_typing() => {
                self.menus.state.interrupt(Screen::Results)
            }
            _ => {}
        }
    }

    fn open_pause_menu(&mut self) {
        self.menus.state.open(if self.activity.phase().is_some_and(Phase::is_over) {
            Screen::Results
        } else if self.activity.online().is_some() {
            Screen::OnlineMenu
        } else {
            Screen::Pause
        });
        self.menus.state.sounds = vec![soccar_sounds::ids::ACCEPT];
        if let Some(live) = self.activity.live_mut() {
            live.presenter.hide_list_of_controls();
        }
    }

    pub(super) fn tick_match(&mut self, owner: KeyOwner) {
        if owner.menu
            && let Some(live) = self.activity.live_mut()
        {
            live.chat.close_group();
        }
        let is_in_menu = self.is_in_menu();
        let is_paused = self.is_paused();
        let types = owner.text_field && !self.origin.fault.is(Fault::TypingDrives);
        let is_busy = types || owner.menu || is_in_menu;
        let intent = self.input.driving(is_busy);
        let input = TickInput { state: &self.input, intent, is_busy, is_in_menu, is_paused };
        let env = self.origin.environment(&self.player, &self.account);
        match &mut self.activity {
            Activity::Local(local) => local.tick(env, input),
            Activity::Online(online) => {
                let announcements = online.tick(env, input);
                self.announce(announcements);
                if let Some(online) = self.activity.online() {
                    self.menus.follow_connection(online, self.is_booked());
                }
            }
            Activity::Front(_) | Activity::Watching(_) => {}
        }
        if !is_paused {
            self.reward_player();
        }
    }

    /// Shows what an online match's host has announced.
    fn announce(&mut self, announcements: Vec<String>) {
        if self.is_waiting_for_match() {
            return;
        }
        let Some(live) = self.activity.live_mut() else { return };
        for text in announcements {
            if self.menus.state.screen().is_some_and(|screen| screen != Screen::Results) {
                self.menus.state.toast(&text);
            }
            live.chat.announce(text, self.ticks);
        }
    }

    /// Whether a match that the backend made has yet to begin.
    pub(super) fn is_waiting_for_match(&self) -> bool {
        self.menus.state.first_screen() == Some(Screen::MatchFound)
    }

    /// Plays the player's anthem for their goal, and adds to their profile what the last tick has decided.
    fn reward_player(&mut self) {
        if self.activity.live().is_some_and(|live| !live.roster.is_spectating()) {
            let events = self.activity.events();
            let has_ended = events.iter().any(|event| matches!(event, Event::End { .. }));
            if events.contains(&Event::Award { car: PLAYER, stat: Stat::Goal }) {
                self.play_anthem();
            }
            if has_ended {
                self.finish_match();
            }
        }
        self.finish_training();
    }

    /// An online match does not count, since its admin can set the score. Nor does one that was taken over.
    fn finish_match(&mut self) {
        let Origin { config, fault, .. } = &self.origin;
        if let Some(local) = self.activity.local()
            && config.moment.is_none()
            && !fault.is(Fault::CareerForgets)
        {
            let mut player = Player::clone(&self.player);
            player.finish_match(config, local.play());
            self.set_player(player.into());
        }
    }

    fn finish_training(&mut self) {
        let Some(local) = self.activity.local() else { return };
        let Some(training) = local.training.as_ref().filter(|run| run.state == ShotState::Over)
        else {
            return;
        };
        let pack = training.pack;
        let score = training.score();
        let luck = local.play().steps();
        self.edit_player(|player| player.finish_training(pack, score, luck));
        self.menus.state.interrupt(Screen::TrainingResults);
    }

    /// `None` unless a replay is being watched.
    pub(super) fn pointer_over_viewer(&self) -> Option<ViewerPointer> {
        self.activity.viewer()?;
        let is_clicking = self.input.pressed.contains(&Action::Click);
        Some(ViewerPointer {
            at: self.menus.pointer(),
            is_clicking_picture: is_clicking
                && self.menus.is_pointing_at_picture(self.game_state()),
            was_on_top: self.menus.state.screen() == Some(Screen::Viewer),
        })
    }

    pub(super) fn tick_viewer(&mut self, pointer: ViewerPointer) {
        let is_on_top = pointer.was_on_top && self.menus.state.screen() == Some(Screen::Viewer);
        if let Activity::Watching(viewer) = &mut self.activity {
            if is_on_top {
                viewer.operate(&self.input, pointer.at, pointer.is_clicking_picture);
            }
            let is_scrubbing =
                self.input.asked().pressed(Action::Click) && !viewer.is_dragging_picture();
            viewer.advance(!is_on_top || is_scrubbing, &mut self.soundtrack);
        }
        self.activity.hold();
    }
}
