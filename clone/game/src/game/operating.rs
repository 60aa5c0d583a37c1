//! The game's side of the menus: opening them, and doing what they ask.

use soccar_net::Caller;
use soccar_net::protocol::Request;
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Event, Phase, Vote};

use super::{Game, PLAYER};
use crate::faults::Fault;
use crate::menus::{Command, Context, Question, Screen};
use crate::tools::Tools;
use crate::training::Turn;
use crate::{Action, Setup, Slot};

/// The podium has the screen to itself for this long.
const RESULTS_AFTER_TICKS: u32 = 7 * TICKS_PER_S;

impl Game {
    pub(super) fn context(&self) -> Context<'_> {
        Context {
            play: &self.play,
            setup: &self.setup,
            assets: &self.assets,
            drill: self.drill.as_ref(),
            viewer: self.viewer.as_ref(),
            hands: &self.hands,
            online: self.online.as_deref(),
            account: &self.account,
        }
    }

    /// Drops those that are not meant as they are bound: a letter on a form, and the second click of a double
    /// click that has come down on something new.
    pub(super) fn sift_presses(&mut self) {
        if self.menus.takes_text() && self.hands.holds_a_character() {
            self.pressed
                .retain(|action| matches!(action, Action::Accept | Action::Back | Action::Click));
        }
        if self.pressed.contains(&Action::Click) && self.is_in_menu() {
            let click = self.menus.click(self.context());
            if !self.menus.admit(click) && !self.seeded.is(Fault::DoubleClickLands) {
                self.pressed.retain(|action| *action != Action::Click);
            }
        }
    }

    /// Leaving now would throw away a match that the player is in.
    pub fn has_a_match_at_stake(&self) -> bool {
        self.context().has_a_match_at_stake()
    }

    pub(super) fn ask_to_leave_for_a_replay(&mut self) {
        let question = Screen::Confirm(Question::LeaveForReplay);
        if !self.menus.has(|screen| screen == question) {
            self.chat.draft = None;
            self.menus.open(question);
        }
    }

    /// Asks whether the player of `other` is to replace this one. False unless the main menu is behind the screen.
    #[doc(hidden)]
    pub fn offer_profile(&mut self, other: Setup) -> bool {
        self.menus.offer_profile(other)
    }

    /// `setup`, with what the player has chosen in this game's menus for their next match.
    #[doc(hidden)]
    pub fn with_choices(&self, setup: Setup) -> Setup {
        Setup { exhibition: self.menus.exhibition(&setup), ..setup }
    }

    /// The main menu is open, with nothing over it and no double click under way.
    #[doc(hidden)]
    pub fn is_at_home(&self) -> bool {
        self.menus.is_at_home()
    }

    pub(super) fn operate_menus(&mut self) {
        let Self { play, setup, assets, drill, hands, viewer, online, account, .. } = self;
        let outcome = self.menus.tick(
            &self.pressed,
            Context {
                play,
                setup,
                assets,
                drill: drill.as_ref(),
                viewer: viewer.as_ref(),
                hands,
                online: online.as_deref(),
                account,
            },
        );
        self.menus.wishes.drain(..).for_each(|wish| self.account.grant(wish));
        outcome.setup.into_iter().for_each(|setup| self.adopt(setup));
        if self.menus.is_in_front() {
            self.showroom.advance(
                &self.menus.display,
                self.setup.preferences.turntable,
                outcome.push_deg,
            );
        }
        match outcome.command {
            None => {}
            Some(Command::Forfeit) => self.play.vote(PLAYER, Vote::Forfeit),
            Some(Command::Press(action)) => self.pressed.push(action),
            Some(Command::PlayAnthem) => {
                self.sounds.jukebox.start(self.setup.profile.emblem(Slot::Anthem))
            }
            Some(Command::Viewer(order)) => {
                self.viewer.iter_mut().for_each(|viewer| viewer.obey(order))
            }
            Some(Command::Ask(request)) => self.ask(request),
            Some(Command::Errand(errand)) => self.errand = Some(errand),
            Some(Command::Start(setup)) => self.restart(*setup),
        }
    }

    fn ask(&mut self, request: Request) {
        if let Some(online) = &mut self.online {
            online.client.ask(request);
        }
    }

    /// Carries on under a setup whose settings or profile have changed.
    pub(super) fn adopt(&mut self, setup: Setup) {
        let earlier = std::mem::replace(&mut self.setup, setup.into());
        let (setup, [was, now]) = (&self.setup, [&earlier.preferences, &self.setup.preferences]);
        if setup.camera != earlier.camera && !self.seeded.is(Fault::CameraDeaf) {
            self.camera.configure(setup.camera, self.play.world());
        }
        if setup.controls != earlier.controls && self.online.is_none() {
            setup.set_dodge_dead_zone(&mut self.play);
            self.replays.splice();
        }
        if (was.training_boost, was.training_speed) != (now.training_boost, now.training_speed) {
            self.tools = Tools::new(setup);
        }
        // A renderer builds each level anew, so it is kept unless it must change.
        let is_regraded = (was.bloom, was.anti_aliasing) != (now.bloom, now.anti_aliasing);
        if is_regraded {
            self.showroom.levels = setup.showroom_levels(&self.assets);
        }
        let cast = self
            .online
            .as_mut()
            .and_then(|online| online.recast(setup, &self.assets, &self.account))
            .unwrap_or(setup.clone());
        self.stage
            .restyle(is_regraded.then(|| cast.ground(&self.assets).ok()).flatten(), cast.outfits());
        self.sounds.set_volumes(setup.volumes);
        if let Some(viewer) = self.viewer.as_mut().filter(|_| was != now) {
            viewer.restyle(setup, &self.assets);
        }
        self.revision += u64::from(**setup != *earlier);
        if setup.dodge_hundredths() != earlier.dodge_hundredths() {
            self.ask(Request::DodgeDeadZone(setup.dodge_hundredths()));
        }
    }

    pub(super) fn restart(&mut self, setup: Setup) {
        match Self::new(
            &self.assets,
            // A moment that is taken over keeps the camera that it was watched through.
            Setup {
                ball_cam: if setup.moment.is_some() {
                    self.ball_cam()
                } else {
                    self.camera.follows_ball()
                },
                notice: None,
                ..setup
            },
        ) {
            Ok(next) => {
                let (began, revision) = (self.play.tick(), self.revision + 1);
                let next = Self {
                    began,
                    revision,
                    play: next.play.counted_from(began),
                    hands: self.hands.clone(),
                    ..next
                };
                let earlier = std::mem::replace(self, next);
                self.menus.carry_on_from(earlier.menus);
                self.account = earlier.account;
                if let Some(mut online) = earlier.online {
                    let has_quit = *online.client.status() == soccar_net::Status::InMatch
                        && self.online.is_none();
                    self.account.known.may_rejoin &= !has_quit;
                    online.client.leave();
                    self.goodbye = online.client.packets().into();
                }
            }
            Err(error) => self.notify(&error.to_string()),
        }
    }

    pub(super) fn operate_play(&mut self) {
        let (is_typing, is_match) =
            (self.is_typing(), self.play.rules().is_some() || self.online.is_some());
        if let Some((field, _)) = &mut self.chat.draft
            && let Some(edit) = self.hands.edit()
        {
            field.edit(edit);
        }
        for &action in &self.pressed {
            match action {
                Action::Pause if !is_typing => {
                    let is_over = matches!(self.play.phase(), Phase::Podium { .. });
                    let pause =
                        if self.online.is_some() { Screen::OnlineMenu } else { Screen::Pause };
                    self.menus.open(if is_over { Screen::Results } else { pause });
                    self.menus.sounds = vec![soccar_art::ids::ACCEPT_SOUND];
                    self.hud.shows_controls = false;
                    return;
                }
                Action::Help if !is_typing => self.hud.shows_controls ^= true,
                Action::Jump if !is_typing => self.play.vote(PLAYER, Vote::Skip),
                _ if is_match => {
                    _ = self
                        .chat
                        .press(action, &self.play, &self.setup)
                        .inspect(|refusal| self.hud.notify(refusal))
                }
                _ => {}
            }
        }
        match self.play.phase() {
            Phase::Replay { .. } if self.setup.preferences.skip_replays => {
                self.play.vote(PLAYER, Vote::Skip)
            }
            Phase::Podium { ticks: RESULTS_AFTER_TICKS.. } if !self.is_typing() => {
                self.menus.interrupt(Screen::Results)
            }
            _ => {}
        }
    }

    /// Adds to the profile what the last tick has decided, and plays the player's anthem for their goal.
    pub(super) fn keep_score(&mut self) {
        let has = |wanted: fn(&Event) -> bool| {
            !self.cast().is_spectating() && self.play.events().iter().any(wanted)
        };
        let has_ended = has(|event| matches!(event, Event::End { .. }))
            && self.setup.moment.is_none()
            // Its admin can set the score.
            && self.online.is_none()
            && !self.seeded.is(Fault::CareerForgets);
        if has(|event| matches!(event, Event::Award { car: PLAYER, stat: soccar_sim::Stat::Goal }))
        {
            self.sounds.jukebox.start(self.setup.profile.emblem(Slot::Anthem));
        }
        let finished = self.drill.as_ref().filter(|drill| drill.turn == Turn::Over);
        if !has_ended && finished.is_none() {
            return;
        }
        let mut setup = Setup::clone(&self.setup);
        match finished {
            None => setup.record(&self.play),
            Some(drill) => {
                let (best, [made, missed]) = (
                    setup.profile.training.entry(drill.pack.id.clone()).or_default(),
                    drill.score(),
                );
                // The first clean sweep of a pack earns an item.
                if std::mem::replace(best, made.max(*best)) < made && missed == 0 {
                    setup.earn_an_item(self.play.steps(), |_| true);
                }
                self.menus.interrupt(Screen::TrainingResults);
            }
        }
        self.adopt(setup);
    }
}
