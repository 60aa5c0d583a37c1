//! When one recording ends and the next begins.

use soccar::sim::Event;
use soccar::{Game, Opening};

use super::{Live, Request};
use crate::Change;
use crate::devices::HeldInput;

/// From these shares of a recording's room, a new one begins: with the next game that a menu starts,
/// so that a whole match fits, and at Free Play's next kickoff.
const RENEW_FROM: [f64; 2] = [0.3, 0.75];

impl Live {
    /// What has been played, as a session.
    pub fn recording(&self) -> String {
        self.finished
            .clone()
            .unwrap_or_else(|| self.recording.session(&self.start, self.game.play().state_hash()))
    }

    pub(super) fn renew_if_full(&mut self) {
        let play = self.game.play();
        let fullness = self.recording.fullness();
        let has_just_begun = self.game.began() > 0 && self.game.began() + 1 == self.game.ticks();
        let is_loaded = has_just_begun && self.game.is_loading() && self.outside.is_none();
        let may_resume =
            self.is_unrecorded && self.game.may_be_recorded() && self.outside.is_none();
        let resumes_at_home = may_resume && self.game.is_at_home();
        let resumes = resumes_at_home || (may_resume && has_just_begun);
        let renews_from = match play.rules() {
            _ if is_loaded || resumes => 0.0,
            _ if self.is_unrecorded => f64::INFINITY,
            _ if has_just_begun => RENEW_FROM[0],
            _ if self.game.is_in_menu() || self.game.config().training.is_some() => f64::INFINITY,
            Some(_) => f64::INFINITY,
            None if self.game.events().contains(&Event::Kickoff) => RENEW_FROM[1],
            None => 1.0,
        };
        if fullness < renews_from {
            if fullness >= 1.0 && self.finished.is_none() {
                self.finished = Some(self.recording());
                self.notify("THE RECORDING IS FULL, AND ENDS HERE");
            }
            return;
        }
        if !std::mem::take(&mut self.is_unrecorded) {
            self.requests
                .push(if is_loaded { Request::Ended } else { Request::Filled }(self.recording()));
        }
        let mut setup = self.game.setup();
        setup.launch.ball_cam = self.game.ball_cam();
        if resumes_at_home {
            setup.launch.screen = Some(Opening::MainMenu);
            setup.launch.notice = None;
        }
        self.start = self.start.playing(&setup);
        self.finished = None;
        self.replace_game(
            Game::new(&self.assets, self.start.setup()).expect("it has started once"),
        );
        (self.recording, self.seen) = Default::default();
        let HeldInput { mut keys, sticks, .. } = std::mem::take(&mut self.held);
        // The button that started this game must not work its first menu too.
        keys.retain(|_| !has_just_begun && !resumes);
        let keys = keys.into_iter().map(|key| Change::Button(key, true));
        for change in
            keys.chain(sticks.into_iter().map(|(axis, position)| Change::Axis(axis, position)))
        {
            self.waiting.push_front((f64::MIN, change));
        }
        if !is_loaded && !resumes {
            self.notify(if has_just_begun {
                "A NEW RECORDING BEGINS"
            } else {
                "A NEW GAME, AND A NEW RECORDING"
            });
        }
    }

    pub(super) fn mind_recording(&mut self) {
        if !self.game.may_be_recorded() {
            self.end_recording();
            self.is_unrecorded = true;
        }
    }

    pub(super) fn end_recording(&mut self) {
        if self.is_recording() && self.game.ticks() > 0 {
            self.requests.push(Request::Ended(self.recording()));
        }
    }

    /// False from an online match, a backend's screens or a form with a password, until the main menu or the next game.
    pub fn is_recording(&self) -> bool {
        !self.is_unrecorded
    }
}
