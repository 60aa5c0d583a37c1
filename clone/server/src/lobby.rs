//! The backend's in-memory state: who is online, and their parties, searches and matches.

use std::collections::{BTreeMap, BTreeSet};

use soccar_psynet::CloseReason;
use soccar_psynet::records::*;
use soccar_psynet::{ErrorType, Push};
use tokio::sync::mpsc::Sender;

use crate::connection::{Outbound, PendingLogin};
use crate::error::{Result, required};
use crate::games::{LiveMatch, MatchHost, Search};
use crate::social::LiveParty;
use crate::tournaments::LiveTournament;

/// The queue of pushes to one socket.
pub(crate) struct Outbox {
    pub session: String,
    /// Once this is `None`, the socket sends what is queued and then closes.
    pub sender: Option<Sender<Outbound>>,
}

impl Outbox {
    /// A socket whose queue is full is closed.
    pub fn push(&mut self, push: impl Into<Push>) {
        let message = Outbound::Push(push.into());
        if let Some(sender) = &self.sender
            && sender.try_send(message).is_err()
        {
            self.sender = None;
        }
    }

    pub fn close(&mut self, reason: CloseReason) {
        if let Some(sender) = self.sender.take() {
            // If the queue is full, the socket closes as `TooSlow` instead.
            _ = sender.try_send(Outbound::Close(reason));
        }
    }
}

pub(crate) struct OnlinePlayer {
    pub outbox: Outbox,
    pub name: String,
    pub presence: String,
    /// The name by which they reached this machine.
    pub backend_name: String,
    /// The backend's URL as this player reached it, with its scheme and port.
    pub origin: String,
    /// The key by which this player's password guesses are counted.
    pub network: String,
    /// The digest of the ticket that they came with.
    pub ticket: String,
    pub friends: BTreeSet<PlayerId>,
    pub blocked: BTreeSet<PlayerId>,
    pub skills: Skills,
    pub leaver_until: i64,
    pub party: Option<String>,
}

#[derive(Default)]
pub(crate) struct Lobby {
    pub season: u32,
    /// Logins that have not yet opened a socket, by the digest of their token.
    pub grants: BTreeMap<String, PendingLogin>,
    pub online: BTreeMap<PlayerId, OnlinePlayer>,
    pub parties: BTreeMap<String, LiveParty>,
    /// Searches, by the player who started each.
    pub searches: BTreeMap<PlayerId, Search>,
    /// For each playlist, the seconds that its last search took.
    pub last_waits: BTreeMap<u32, u32>,
    pub hosts: BTreeMap<String, MatchHost>,
    pub matches: BTreeMap<String, LiveMatch>,
    /// The match in which each has a place.
    pub playing: BTreeMap<PlayerId, String>,
    /// The tournaments that have not ended.
    pub tournaments: BTreeMap<i64, LiveTournament>,
    /// The times in the daily schedule for which one has been made.
    pub slots: BTreeSet<i64>,
}

impl Lobby {
    pub fn online_mut(&mut self, id: PlayerId) -> Result<&mut OnlinePlayer> {
        required(self.online.get_mut(&id), ErrorType::PlayerOffline, "That player is not online.")
    }

    pub fn push(&mut self, to: PlayerId, push: impl Into<Push>) {
        if let Some(online) = self.online.get_mut(&to) {
            online.outbox.push(push);
        }
    }

    /// A player as their friends see them, with their presence.
    pub fn player(&self, player_id: PlayerId, player_name: String) -> Player {
        let online = self.online.get(&player_id);
        Player {
            player_id,
            player_name,
            presence_state: if online.is_some() { Presence::Online } else { Presence::Offline },
            presence_info: online.map(|online| online.presence.clone()).unwrap_or_default(),
        }
    }

    pub fn name(&self, id: PlayerId) -> String {
        self.online.get(&id).map(|online| online.name.clone()).unwrap_or_default()
    }

    pub fn has_blocked(&self, id: PlayerId, other: PlayerId) -> bool {
        self.online.get(&id).is_some_and(|online| online.blocked.contains(&other))
    }

    /// Closes a player's socket, and takes them offline.
    pub fn disconnect(&mut self, id: PlayerId, reason: CloseReason, now: i64) {
        if let Some(player) = self.online.get_mut(&id) {
            player.outbox.close(reason);
        }
        self.take_offline(id, now);
    }

    /// The player keeps their place in a match, so that they can reconnect.
    pub fn take_offline(&mut self, id: PlayerId, now: i64) {
        self.stop_search(id, "");
        self.leave_party(id, soccar_psynet::pushes::PartyChange::PartyUserDisconnected, now);
        if let Some(gone) = self.online.remove(&id) {
            self.tell_friends(id, gone.name, &gone.friends);
        }
    }

    pub fn expire(&mut self, now: i64) {
        self.grants.retain(|_, login| login.expires_at > now);
        for party in self.parties.values_mut() {
            party.expire_invites(now);
        }
        for host in self.hosts.values_mut() {
            host.expire_waiting_parties(now);
        }
    }

    /// The clock has stepped by this much. That must end no search and no grace.
    pub fn shift(&mut self, step_s: i64) {
        for login in self.grants.values_mut() {
            login.expires_at += step_s;
        }
        for party in self.parties.values_mut() {
            party.shift_invites(step_s);
        }
        for search in self.searches.values_mut() {
            search.since += step_s;
        }
        for host in self.hosts.values_mut() {
            host.shift_waiting_parties(step_s);
        }
        for live in self.matches.values_mut() {
            live.shift(step_s);
        }
    }

    pub fn close_all(&mut self, reason: CloseReason) {
        let players = self.online.values_mut().map(|online| &mut online.outbox);
        for outbox in players.chain(self.hosts.values_mut().map(|host| &mut host.outbox)) {
            outbox.close(reason);
        }
    }

    pub fn counts(&self) -> [(&'static str, usize); 5] {
        [
            ("players", self.online.len()),
            ("parties", self.parties.len()),
            ("searches", self.searches.len()),
            ("hosts", self.hosts.len()),
            ("matches", self.matches.len()),
        ]
    }
}
