//! The game's side of a backend: going where it says, and keeping on screen what it calls for.

use soccar_net::Status;
use soccar_net::protocol::Ending;
use soccar_psynet::records::{Reservation, TieBreak};

use super::{Game, PLAYER};
use crate::account::{Account, Tiding, Wish};
use crate::chat::Line;
use crate::faults::Fault;
use crate::menus::Screen;
use crate::menus::backend::Place;
use crate::{Joining, Mode, Setup};

impl Game {
    #[doc(hidden)]
    pub fn account(&self) -> &Account {
        &self.account
    }

    /// Whoever hosts a game calls [`Account::exchange`] between ticks.
    #[doc(hidden)]
    pub fn account_mut(&mut self) -> &mut Account {
        &mut self.account
    }

    /// What is done now depends on a backend.
    #[doc(hidden)]
    pub fn is_with_backend(&self) -> bool {
        self.menus.has(|screen| matches!(screen, Screen::Backend(_)))
            || (self.account.login().is_some() && self.menus.is_in_front())
    }

    /// Its input is enough to play it again, and cannot be a password.
    #[doc(hidden)]
    pub fn may_be_recorded(&self) -> bool {
        let is_private = self.menus.has(|screen| screen == Screen::PrivateMatch)
            && !self.seeded.is(Fault::PasswordRecorded);
        let has_file = self.menus.offered_profile.is_some();
        !(self.setup.online.is_some() || self.is_with_backend() || is_private || has_file)
    }

    /// A backend made the match that is being played.
    #[doc(hidden)]
    pub fn is_booked(&self) -> bool {
        self.account.booking(&self.setup).is_some()
    }

    /// Takes over from the game that this one replaces: its account, and whatever else no recording depends on.
    #[doc(hidden)]
    pub fn succeed(&mut self, earlier: Self) {
        self.account = earlier.account;
        self.account.cloud.doubt();
        if self.menus.is_in_front() && earlier.menus.is_in_front() {
            (self.showroom, self.sounds.jukebox) = (earlier.showroom, earlier.sounds.jukebox);
        }
        self.menus.succeed(earlier.menus);
    }

    pub(super) fn mind_backend(&mut self) {
        self.account.tick(self.seeded);
        std::mem::take(&mut self.account.tidings).into_iter().for_each(|tiding| self.heed(tiding));
        if self.account.login().is_none() && !self.is_with_backend() {
            return;
        }
        if self.client().is_some_and(|client| *client.status() == Status::Ended(Ending::Concluded))
        {
            self.back_to_playlists();
        }
        let is_at_home = self.menus.first_screen() == Some(Screen::Main);
        if let Some(setup) = self.account.sync(&self.setup, self.revision, is_at_home) {
            self.adopt(setup);
            self.menus.restage(&self.setup);
        }
        self.account.show_loadout(&self.setup);
        let doing = self.doing();
        self.account.show_presence(|| {
            doing.map_or_else(String::from, |playlist| format!("Playing {playlist}"))
        });
        if let Some(Screen::Backend(Place::Messages(with))) = self.menus.screen() {
            self.account.grant(Wish::Read(with));
        }
        self.menus.follow(&self.account);
        let is_disputed = self.account.cloud.is_disputed();
        let is_idle = !self.menus.is_typing() && !self.menus.is_listening();
        if is_idle && (is_at_home || self.menus.screen() == Some(Screen::Results)) {
            self.menus.raise(is_disputed && is_at_home);
        }
    }

    fn doing(&self) -> Result<soccar_psynet::Playlist, &'static str> {
        match self.account.booking(&self.setup) {
            Some((_, playlist)) => Ok(playlist),
            None if self.account.searched_s().is_some() => Err("Searching for a match"),
            None if self.online.is_some() => Err("In a private match"),
            None if self.viewer.is_some() => Err("Watching a replay"),
            None if self.menus.is_in_front() => Err("In the menus"),
            None if self.setup.mode == Mode::FreePlay => Err("Training"),
            None => Err("Playing against bots"),
        }
    }

    fn back_to_playlists(&mut self) {
        if self.account.booking(&self.setup).is_some_and(|(_, playlist)| playlist.is_tournament()) {
            self.menus.owe(Place::Lobby);
        }
        self.restart(self.setup.between_matches());
    }

    fn heed(&mut self, tiding: Tiding) {
        match tiding {
            Tiding::Said(with, _)
                if self.menus.screen() == Some(Screen::Backend(Place::Messages(with))) => {}
            Tiding::Notice(text) | Tiding::Said(_, text) if self.is_in_menu() => {
                self.menus.toast(text)
            }
            Tiding::Notice(text) | Tiding::Said(_, text) => self.chat.say(Line {
                speaker: None,
                team: None,
                is_own: false,
                to_team: false,
                text,
                tick: self.play.tick(),
            }),
            Tiding::SignedIn => {
                let mut setup = Setup::clone(&self.setup);
                setup.cars[PLAYER].name = Some(self.account.name().into());
                self.adopt(setup);
            }
            Tiding::Go(reservation) => self.go(*reservation),
            Tiding::MayRejoin if self.account.booking(&self.setup).is_none() => {
                self.menus.owe(Place::Rejoin)
            }
            Tiding::MayRejoin => {}
            Tiding::Done => self.menus.conclude(None),
            Tiding::Created(id) => self.menus.conclude(Some(Place::Entry(id))),
            Tiding::Banned if self.online.is_some() => self.restart(self.setup.between_matches()),
            Tiding::Banned => {}
            Tiding::TournamentBegan => self.menus.owe(Place::Lobby),
            Tiding::Ended => {
                let Some(record) = self.account.known.ended.as_ref().map(|ended| &ended.record)
                else {
                    return;
                };
                let is_this = self
                    .setup
                    .online
                    .as_ref()
                    .is_some_and(|joining| joining.name == record.match_guid);
                let is_ranked = soccar_psynet::Playlist::numbered(record.playlist)
                    .is_some_and(|playlist| playlist.is_ranked);
                let has_stopped = record.no_contest
                    && record
                        .players
                        .iter()
                        .any(|each| each.player_id == self.account.id() && !each.abandoned);
                let is_void = record.no_contest;
                let remark = match record.tie_break {
                    TieBreak::None => None,
                    TieBreak::Shots => {
                        Some("Time is up, and the game is level: the team with more shots wins.")
                    }
                    TieBreak::CoinToss => Some(
                        "Time is up, and goals and shots are level: a coin toss has decided it.",
                    ),
                };
                self.account.tidings.extend(remark.map(|remark| Tiding::Notice(remark.into())));
                if (has_stopped && record.tournament_id == 0) || (is_ranked && !is_void) {
                    self.menus.owe(Place::RankChange);
                }
                if is_void && is_this {
                    self.back_to_playlists();
                }
            }
        }
    }

    fn go(&mut self, reservation: Reservation) {
        let Reservation {
            server_address: mut host,
            join_name,
            join_password: password,
            create,
            ..
        } = reservation;
        // A backend gives every host that speaks TLS a wss:// address.
        if !host.contains("://") {
            host += "#plain";
        }
        if create {
            let mut setup = self.menus.private_match(&self.setup);
            setup.online.iter_mut().for_each(|joining| joining.host.clone_from(&host));
            return self.restart(setup);
        }
        self.menus.forgive(Place::Lobby);
        let setup = self.as_joining(Joining { host, password, ..Joining::to(join_name) });
        self.restart(setup);
        self.menus.sounds = vec![soccar_art::ids::REVEAL_SOUND];
    }
}
