//! What is known only while the backend runs: who is here, in which party, searching for what and playing where.

use std::collections::{BTreeMap, BTreeSet};

use soccar_psynet::records::*;
use soccar_psynet::{ErrorType, Push};
use tokio::sync::mpsc::Sender;

use crate::connection::{Granted, Word};
use crate::error::{Result, found};
use crate::games::{Live, Machine, Search};
use crate::social::Group;
use crate::tournaments::Tour;

/// The way to one socket.
pub(crate) struct Line {
    pub session: String,
    /// Without it, the socket closes once it has sent what is queued.
    pub words: Option<Sender<Word>>,
}

impl Line {
    /// One that has fallen too far behind is closed, and not queued for.
    pub fn push(&mut self, push: impl Into<Push>) {
        let word = Word::Push(push.into());
        self.words.take_if(|words| words.try_send(word).is_err());
    }

    pub fn close(&mut self, reason: &'static str) {
        self.words.take().map(|words| words.try_send(Word::Close(reason)));
    }
}

pub(crate) struct Online {
    pub line: Line,
    pub name: String,
    pub presence: String,
    /// The name by which they reached this machine.
    pub reached: String,
    /// The same as a URL, with its scheme and port.
    pub origin: String,
    /// What their guesses at passwords are counted by.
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
    /// By the digest of their token.
    pub grants: BTreeMap<String, Granted>,
    pub online: BTreeMap<PlayerId, Online>,
    pub parties: BTreeMap<String, Group>,
    /// By whoever started them.
    pub searches: BTreeMap<PlayerId, Search>,
    /// For each playlist, the seconds that its last search took.
    pub last_waits: BTreeMap<u32, u32>,
    pub hosts: BTreeMap<String, Machine>,
    pub matches: BTreeMap<String, Live>,
    /// The match in which each has a place.
    pub playing: BTreeMap<PlayerId, String>,
    /// Those that have not ended.
    pub tournaments: BTreeMap<i64, Tour>,
    /// The times in the daily schedule for which one has been made.
    pub slots: BTreeSet<i64>,
}

impl Lobby {
    pub fn present(&mut self, id: PlayerId) -> Result<&mut Online> {
        found(self.online.get_mut(&id), ErrorType::PlayerOffline, "That player is not online.")
    }

    pub fn push(&mut self, to: PlayerId, push: impl Into<Push>) {
        if let Some(online) = self.online.get_mut(&to) {
            online.line.push(push);
        }
    }

    /// As their friends see them.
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

    /// They keep their place in a match, to come back to.
    pub fn dismiss(&mut self, id: PlayerId, reason: &'static str, now: i64) {
        self.stop_search(id, "");
        self.leave_party(id, soccar_psynet::pushes::PartyChange::PartyUserDisconnected, now);
        if let Some(mut gone) = self.online.remove(&id) {
            gone.line.close(reason);
            self.tell_friends(id, gone.name, &gone.friends);
        }
    }

    pub fn expire(&mut self, now: i64) {
        self.grants.retain(|_, granted| granted.expires_at > now);
        self.parties.values_mut().for_each(|party| party.expire_invites(now));
        self.hosts.values_mut().for_each(|host| host.expire_followers(now));
    }

    /// The clock has stepped by this much. That must end no search and no grace.
    pub fn shift(&mut self, step_s: i64) {
        self.grants.values_mut().for_each(|granted| granted.expires_at += step_s);
        self.parties.values_mut().for_each(|party| party.shift_invites(step_s));
        self.searches.values_mut().for_each(|search| search.since += step_s);
        self.hosts.values_mut().for_each(|host| host.shift_followers(step_s));
        self.matches.values_mut().for_each(|live| live.shift(step_s));
    }

    pub fn close_all(&mut self, reason: &'static str) {
        let players = self.online.values_mut().map(|online| &mut online.line);
        players
            .chain(self.hosts.values_mut().map(|host| &mut host.line))
            .for_each(|line| line.close(reason));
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
