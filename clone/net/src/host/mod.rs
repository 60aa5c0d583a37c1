//! The authority: any number of matches, and the connections to them.

mod agent;
mod booking;
mod buffer;
mod guesses;
mod members;
mod peer;
mod room;
mod taping;
mod updates;
mod uploads;

use std::collections::BTreeMap;
use std::net::IpAddr;

pub use agent::{Agent, Dealing};
use peer::Peer;
use room::Room;
pub(crate) use room::is_ruled;
use serde::Serialize;
use soccar_sim::{CollisionArena, Play};

use crate::facts::TICKS_PER_UPDATE;
use crate::protocol::{Announcement, Ending, FromClient, Hello, LONGEST_NAME, Request, is_line};

/// A connection.
pub type PeerId = u64;

/// What has been thrown away, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Dropped {
    pub malformed: u64,
    pub oversized: u64,
    /// A network repeats packets too.
    pub replayed: u64,
    pub far_future: u64,
    pub flooding: u64,
    /// A request that is not the sender's to make, or has a value out of range.
    pub forbidden: u64,
}

/// Something for a host's log.
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    Opened,
    Announced(Announcement),
    Ended { score: [u32; 2] },
    Closed,
}

#[derive(Clone)]
pub struct Host {
    collision: CollisionArena,
    most_matches: usize,
    peers: BTreeMap<PeerId, Peer>,
    /// By name, in lower case.
    rooms: BTreeMap<String, Room>,
    last_peer: PeerId,
    ticks: u64,
    /// These two are for the [`Agent`] to take.
    owed: Vec<booking::Owed>,
    recordings: Vec<uploads::Recording>,
    pub dropped: Dropped,
    /// These three are of the last tick: what to send, the connections to close, and what to log.
    pub packets: Vec<(PeerId, Vec<u8>)>,
    pub closed: Vec<PeerId>,
    pub records: Vec<(String, Record)>,
}

fn key_of(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Host {
    pub fn new(collision: CollisionArena, most_matches: usize) -> Self {
        Self {
            collision,
            most_matches,
            peers: BTreeMap::new(),
            rooms: BTreeMap::new(),
            last_peer: 0,
            ticks: 0,
            owed: Vec::new(),
            recordings: Vec::new(),
            dropped: Dropped::default(),
            packets: Vec::new(),
            closed: Vec::new(),
            records: Vec::new(),
        }
    }

    /// `token` must be one that nobody can guess: it lets this player take their place again. Wrong
    /// passwords are counted by `network`.
    pub fn connect(&mut self, token: u128, network: IpAddr) -> PeerId {
        self.last_peer += 1;
        self.peers.insert(self.last_peer, Peer::new(token, network));
        self.last_peer
    }

    pub fn disconnect(&mut self, peer: PeerId) {
        if let Some(peer) = self.peers.get_mut(&peer) {
            peer.close();
        }
    }

    pub fn is_in_a_match(&self, peer: PeerId) -> bool {
        self.peers.get(&peer).is_some_and(|peer| peer.place.is_some())
    }

    /// Tells everyone that the host is going. It is done when [`Host::connections`] is zero.
    pub fn shut_down(&mut self) {
        (self.most_matches, self.rooms) = Default::default();
        for peer in self.peers.values_mut().filter(|peer| !peer.is_parting()) {
            peer.dismiss(Ending::Closing);
        }
    }

    /// From now on it makes no new match.
    pub fn drain(&mut self) {
        self.most_matches = 0;
    }

    /// The matches that are still to be decided.
    pub fn undecided(&self) -> usize {
        self.rooms.values().filter(|room| room.play.winner().is_none()).count()
    }

    pub fn connections(&self) -> usize {
        self.peers.len()
    }

    pub fn matches(&self) -> impl ExactSizeIterator<Item = (&str, &Play)> {
        self.rooms.iter().map(|(key, room)| (key.as_str(), &room.play))
    }

    /// Lets a bench put the ball or a car somewhere. No client can.
    pub fn stage(&mut self, name: &str, change: impl FnOnce(&mut Play)) {
        if let Some(room) = self.rooms.get_mut(&key_of(name)) {
            room.stage(change);
        }
    }

    pub fn receive(&mut self, id: PeerId, bytes: &[u8]) {
        let opened = self.peers.get_mut(&id).and_then(|peer| peer.open(bytes, &mut self.dropped));
        let Some((body, requests)) = opened else { return };
        for request in requests {
            let peer = &self.peers[&id];
            match (
                request,
                peer.place
                    .as_ref()
                    .and_then(|(key, member)| Some((self.rooms.get_mut(key)?, *member))),
            ) {
                (Request::Hello(hello), None) if !peer.is_parting() => self.greet(id, *hello),
                (request, Some((room, member))) => room.answer(member, request, &mut self.dropped),
                _ => self.dropped.forbidden += 1,
            }
        }
        let peer = self.peers.get_mut(&id).expect("it was just opened");
        let Some((key, member)) = &peer.place else { return };
        match (body, self.rooms.get_mut(key)) {
            (FromClient::Inputs { tick, inputs, ping_ms }, Some(room)) => {
                self.dropped.far_future +=
                    u64::from(!room.take_inputs(*member, tick, inputs, ping_ms))
            }
            (FromClient::Bye, Some(room)) => {
                room.quit(*member);
                room.remove(*member, Announcement::Left);
                peer.close();
            }
            _ => {}
        }
    }

    fn greet(&mut self, id: PeerId, hello: Hello) {
        let key = key_of(&hello.room);
        let Peer { token, network, .. } = &self.peers[&id];
        let token = *token;
        let network = *network;
        let admitted =
            self.room_for(&key, &hello, network).and_then(|room| room.admit(id, token, hello));
        let peer = self.peers.get_mut(&id).expect("it has just spoken");
        match admitted {
            Ok(member) => peer.place = Some((key, member)),
            Err(why) => peer.dismiss(why),
        }
    }

    fn room_for(&mut self, key: &str, hello: &Hello, network: IpAddr) -> Result<&mut Room, Ending> {
        let has_password = hello.password.is_empty() || is_line(&hello.password, LONGEST_NAME);
        if !is_line(&hello.room, LONGEST_NAME) || !has_password || !hello.driver.is_valid() {
            self.dropped.forbidden += 1;
            return Err(Ending::Invalid(format!(
                "a name or a password is 1 to {LONGEST_NAME} characters on one line"
            )));
        }
        if hello.revision != soccar_sim::REVISION {
            return Err(Ending::Revision(soccar_sim::REVISION));
        }
        if hello.geometry != self.collision.digest() {
            return Err(Ending::Geometry);
        }
        let is_full = self.rooms.len() >= self.most_matches;
        match (self.rooms.get_mut(key), &hello.terms) {
            (Some(_), _) if !hello.may_join => return Err(Ending::NameTaken),
            (Some(room), _) => room.check_password(hello, network)?,
            (None, None) => return Err(Ending::NoSuchMatch),
            (None, Some(_)) if is_full => {
                return Err(Ending::HostFull);
            }
            (None, Some(terms)) => {
                terms
                    .validate()
                    .inspect_err(|_| self.dropped.forbidden += 1)
                    .map_err(Ending::Invalid)?;
                self.rooms.insert(
                    key.into(),
                    Room::new(&self.collision, terms.clone(), hello.password.clone()),
                );
            }
        }
        self.rooms.get_mut(key).ok_or(Ending::NoSuchMatch)
    }

    /// Advances every match by 1/120 s.
    pub fn tick(&mut self) {
        self.ticks += 1;
        (self.packets, self.closed, self.records) = Default::default();
        for (id, peer) in self.peers.extract_if(.., |_, peer| !peer.advance()) {
            self.closed.push(id);
            if let Some((key, member)) = peer.place
                && let Some(room) = self.rooms.get_mut(&key)
            {
                room.lose(member, id);
            }
        }
        let sends = self.ticks.is_multiple_of(TICKS_PER_UPDATE.into());
        for (key, room) in &mut self.rooms {
            room.tick(&self.collision);
            self.recordings.extend(room.record());
            self.owed.extend(room.booking.iter_mut().flat_map(|booking| booking.owed.drain(..)));
            for (id, notice) in room.outbox.drain(..) {
                if let Some(peer) = self.peers.get_mut(&id) {
                    peer.tell(notice);
                }
            }
            self.records.extend(room.records.drain(..).map(|record| (key.clone(), record)));
            for (id, update) in if sends { room.updates() } else { Vec::new() } {
                let packet = self.peers.get_mut(&id).and_then(|peer| peer.packet(Some(update)));
                self.packets.extend(packet.map(|packet| (id, packet)));
            }
        }
        let deserted = self.rooms.extract_if(.., |_, room| room.is_deserted());
        self.records.extend(deserted.map(|(key, _)| (key, Record::Closed)));
        for (id, peer) in self.peers.iter_mut().filter(|(_, peer)| sends && peer.place.is_none()) {
            self.packets.extend(peer.packet(None).map(|packet| (*id, packet)));
        }
    }
}
