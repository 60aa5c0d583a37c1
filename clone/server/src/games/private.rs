//! Private matches. A host makes one when its first player asks, and the backend knows on which host each is.

use soccar_psynet::ErrorType::*;
use soccar_psynet::facts::{JOIN_S, PRIVATE_PLAYLIST};
use soccar_psynet::invitation;
use soccar_psynet::limits::{LONGEST_NAME, is_line};
use soccar_psynet::pushes::Reserved;
use soccar_psynet::records::*;
use soccar_psynet::services::{JoinMatch, SearchPrivateMatch};

use crate::Backend;
use crate::error::{Result, refuse, require, required};
use crate::lobby::Lobby;

/// A party whose leader is making a match. They are sent once it is there.
pub(crate) struct WaitingParty {
    leader: PlayerId,
    game: CustomMatch,
    pub until: i64,
}

fn is_named(game: &CustomMatch, name: &str) -> bool {
    game.custom_server_name.trim().to_lowercase() == name.trim().to_lowercase()
}

impl Backend {
    pub(crate) fn count_match_guess(&self, me: PlayerId, name: &str, password: &str) -> Result<()> {
        let (is_locked, is_right) = {
            let lobby = self.lobby();
            let mut games = lobby.hosts.values().flat_map(|host| &host.load.custom_matches);
            let is_locked =
                games.any(|game| is_named(game, name) && !game.custom_server_password.is_empty());
            (is_locked, lobby.private_host(name, password).is_some())
        };
        if is_locked {
            self.count_guess(me, &format!("match {}", name.trim().to_lowercase()), is_right)?;
        }
        Ok(())
    }
}

impl Lobby {
    fn private_host(&self, name: &str, password: &str) -> Option<String> {
        let is_it = |game: &CustomMatch| {
            is_named(game, name) && invitation::opens(name, &game.custom_server_password, password)
        };
        self.hosts
            .iter()
            .find(|(_, host)| host.load.custom_matches.iter().any(is_it))
            .map(|(key, _)| key.clone())
    }

    fn send_to_private(&mut self, player: PlayerId, host: &str, game: &CustomMatch, create: bool) {
        let reservation = Reservation {
            server_name: game.custom_server_name.clone(),
            server_address: self.address_for(player, host),
            playlist: PRIVATE_PLAYLIST,
            join_name: game.custom_server_name.clone(),
            join_password: game.custom_server_password.clone(),
            create,
            ..Reservation::default()
        };
        self.push(player, Reserved { reservation });
    }

    /// Sends a leader's party to a private match, except for members who have a match to finish.
    fn bring_party(&mut self, leader: PlayerId, host: &str, game: &CustomMatch) {
        let members = self.party_or_self(leader);
        if members[0] != leader {
            return;
        }
        for id in &members[1..] {
            if !self.playing.contains_key(id) {
                self.send_to_private(*id, host, game, false);
            }
        }
    }

    pub fn create_private(
        &mut self,
        me: PlayerId,
        call: SearchPrivateMatch,
        now: i64,
    ) -> Result<()> {
        self.ready_party(me)?;
        if !is_line(&call.server_name, LONGEST_NAME)
            || !(call.password.is_empty() || is_line(&call.password, LONGEST_NAME))
        {
            return refuse(
                InvalidParameters,
                format!(
                    "A match's name or password is 1 to {LONGEST_NAME} characters on one line."
                ),
            );
        }
        for host in self.hosts.values_mut() {
            host.waiting_parties.retain(|waiting| waiting.leader != me);
        }
        let mut games = self.hosts.values().flat_map(|host| {
            host.load
                .custom_matches
                .iter()
                .chain(host.waiting_parties.iter().map(|each| &each.game))
        });
        let is_free = !games.any(|game| is_named(game, &call.server_name));
        require(
            is_free,
            NameTaken,
            "A match of that name is being played already. Join it, or choose another name.",
        )?;
        let roomiest = self
            .vacancies()
            .into_iter()
            .filter(|(_, free)| *free > 0)
            .max_by_key(|(_, free)| *free);
        let (host, _) = required(roomiest, NoServers, "No host has room for another match.")?;
        let game = CustomMatch {
            custom_server_name: call.server_name,
            custom_server_password: call.password,
        };
        self.stop_search(me, "");
        self.send_to_private(me, &host, &game, true);
        let waiting = WaitingParty { leader: me, game, until: now + i64::from(JOIN_S) };
        self.hosts.entry(host).and_modify(|host| host.waiting_parties.push(waiting));
        Ok(())
    }

    pub(super) fn send_waiting_parties(&mut self, key: &str) {
        let Some(host) = self.hosts.get_mut(key) else { return };
        let is_there = |waiting: &mut WaitingParty| {
            host.load
                .custom_matches
                .iter()
                .any(|game| is_named(game, &waiting.game.custom_server_name))
        };
        for WaitingParty { leader, game, .. } in
            host.waiting_parties.extract_if(.., is_there).collect::<Vec<_>>()
        {
            self.bring_party(leader, key, &game);
        }
    }

    pub fn find_private(&self, me: PlayerId, name: &str, password: &str) -> Servers {
        let server = |host: String| Server {
            server_name: name.into(),
            server_address: self.address_for(me, &host),
        };
        Servers { servers: Vec::from_iter(self.private_host(name, password).map(server)) }
    }

    pub(super) fn join_private(&mut self, me: PlayerId, call: JoinMatch) -> Result<()> {
        require(
            !self.playing.contains_key(&me),
            MatchInProgress,
            "You still have a match to finish.",
        )?;
        let host = required(
            self.private_host(&call.server_name, &call.password),
            ServerNotFound,
            "No match has that name and password.",
        )?;
        let game = CustomMatch {
            custom_server_name: call.server_name,
            custom_server_password: call.password,
        };
        self.stop_search(me, "");
        self.send_to_private(me, &host, &game, false);
        self.bring_party(me, &host, &game);
        Ok(())
    }
}
