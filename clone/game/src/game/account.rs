//! The game's side of a backend: keeping it told of the player, and going where it says.

use soccar_account::{AccountEvent, AccountRequest};
use soccar_activities::Activity;
use soccar_menus::Screen;
use soccar_net::Status;
use soccar_net::protocol::Ending;
use soccar_psynet::Playlist;
use soccar_psynet::records::{Reservation, TieBreak};
use soccar_setup::{Joining, Opening};

use super::Game;

impl Game {
    pub(super) fn follow_account(&mut self) {
        self.account.tick(self.origin.fault);
        for event in std::mem::take(&mut self.account.events) {
            self.handle_account_event(event);
        }
        if self.account.login().is_none() && !self.is_with_backend() {
            return;
        }
        if self.client().is_some_and(|client| *client.status() == Status::Ended(Ending::Concluded))
        {
            self.back_to_playlists();
        }
        let is_at_home = self.menus.state.first_screen() == Some(Screen::MainMenu);
        if let Some(player) = self.account.sync(&self.player, self.revision, is_at_home) {
            self.set_player(player.into());
            self.menus.show_own_car(&self.player);
        }
        self.account.send_loadout(&self.player);
        if self.account.is_presence_due() {
            self.account.send_presence(self.presence());
        }
        if let Some(Screen::Messages(with)) = self.menus.state.screen() {
            self.account.request(AccountRequest::Read(with));
        }
        self.menus.follow_account(&self.account);
        let is_idle = !self.menus.state.is_typing() && !self.menus.state.is_listening();
        if is_idle && (is_at_home || self.menus.state.screen() == Some(Screen::Results)) {
            self.menus.open_deferred(self.account.cloud.is_disputed() && is_at_home);
        }
    }

    /// What the player's friends are told that they are doing.
    fn presence(&self) -> String {
        if let Some((_, playlist)) = self.account.booking(&self.origin.config) {
            return format!("Playing {playlist}");
        }
        String::from(match self.activity {
            _ if self.account.searched_s().is_some() => "Searching for a match",
            Activity::Online(_) => "In a private match",
            Activity::Watching(_) => "Watching a replay",
            Activity::Front(_) => "In the menus",
            Activity::Local(_) if self.origin.config.mode.is_match() => "Playing against bots",
            Activity::Local(_) => "Training",
        })
    }

    fn back_to_playlists(&mut self) {
        let booking = self.account.booking(&self.origin.config);
        if booking.is_some_and(|(_, playlist)| playlist.is_tournament()) {
            self.menus.state.defer(Screen::TournamentLobby);
        }
        self.start(Some(Opening::Online), self.origin.config.between_matches());
    }

    fn handle_account_event(&mut self, event: AccountEvent) {
        match event {
            AccountEvent::Message(with, _)
                if self.menus.state.screen() == Some(Screen::Messages(with)) => {}
            AccountEvent::Notice(text) | AccountEvent::Message(_, text) => {
                match self.activity.live_mut() {
                    Some(live) if self.menus.state.screen().is_none() => {
                        live.chat.announce(text, self.ticks)
                    }
                    _ => self.menus.state.toast(text),
                }
            }
            AccountEvent::SignedIn => {
                let name = self.account.name().to_owned();
                self.edit_player(|player| player.car.name = Some(name));
            }
            AccountEvent::MatchReserved(reservation) => self.go_to_match(*reservation),
            AccountEvent::MayRejoin => {
                if !self.is_booked() {
                    self.menus.state.defer(Screen::Rejoin);
                }
            }
            AccountEvent::MatchEnded => self.follow_result(),
            AccountEvent::FormDone => self.menus.finish_form(None),
            AccountEvent::TournamentCreated(id) => {
                self.menus.finish_form(Some(Screen::Tournament(id)))
            }
            AccountEvent::TournamentBegan => self.menus.state.defer(Screen::TournamentLobby),
            AccountEvent::Banned => {
                if self.activity.online().is_some() {
                    self.start(Some(Opening::Online), self.origin.config.between_matches());
                }
            }
        }
    }

    /// Acts on the record of the match that the backend says has ended.
    fn follow_result(&mut self) {
        let Some(ended) = &self.account.known.ended else { return };
        let record = &ended.record;
        let is_void = record.no_contest;
        let is_this_match =
            self.origin.config.online.as_ref().is_some_and(|own| own.name == record.match_guid);
        let is_ranked =
            Playlist::numbered(record.playlist).is_some_and(|playlist| playlist.is_ranked);
        let has_stayed = record
            .players
            .iter()
            .any(|each| each.player_id == self.account.id() && !each.abandoned);
        if (is_void && has_stayed && record.tournament_id == 0) || (is_ranked && !is_void) {
            self.menus.state.defer(Screen::RankChange);
        }
        let remark = match record.tie_break {
            TieBreak::None => None,
            TieBreak::Shots => {
                Some("Time is up, and the game is level: the team with more shots wins.")
            }
            TieBreak::CoinToss => {
                Some("Time is up, and goals and shots are level: a coin toss has decided it.")
            }
        };
        self.account.events.extend(remark.map(|remark| AccountEvent::Notice(remark.into())));
        if is_void && is_this_match {
            self.back_to_playlists();
        }
    }

    fn go_to_match(&mut self, reservation: Reservation) {
        let Reservation { server_address: mut host, join_name, join_password, create, .. } =
            reservation;
        // A backend gives every host that speaks TLS a wss:// address.
        if !host.contains("://") {
            host += "#plain";
        }
        if create {
            let mut config = self.menus.state.private_match(&self.origin.config);
            if let Some(joining) = &mut config.online {
                joining.host = host;
            }
            return self.start(None, config);
        }
        self.menus.state.cancel_deferred(Screen::TournamentLobby);
        self.join(Joining { host, password: join_password, ..Joining::to(join_name) });
        self.menus.state.sounds = vec![soccar_sounds::ids::REVEAL];
    }
}
