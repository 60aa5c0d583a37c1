//! A host's dealings with a backend: it registers, reports its load, takes bookings, and repeats each result
//! and each part of a recording until that has been acknowledged.

use soccar_psynet::records::{CustomMatch, Hosted};
use soccar_psynet::services::{
    CreateGameServer, RecordMatchResults, ReservationsReady, UpdateGameServer,
};
use soccar_psynet::{Carrier, Client, ErrorType, Event, Failure, Playlist, Push, pushes::Reserve};
use soccar_sim::{Rules, TICK_S};

use super::booking::{Booking, Owed};
use super::room::Room;
use super::uploads::Uploads;
use super::{Host, key_of};
use crate::facts::SECOND;

const RETRY_TICKS: u32 = 2 * SECOND;
/// The load is looked at this often, and reported if its matches have changed. Otherwise it is reported this often.
const REPORT_TICKS: [u32; 2] = [SECOND / 8, 5 * SECOND];

/// Something for a host's log.
#[derive(Clone, Debug, PartialEq)]
pub enum Dealing {
    Registered,
    /// With the cause.
    Lost(soccar_psynet::Disconnect),
    /// It will try again.
    NotRegistered(Failure),
    /// A result, a leaver or a recording that the backend will not take.
    Refused(Failure),
}

#[derive(Clone)]
pub struct Agent {
    client: Client,
    registration: CreateGameServer,
    /// What booked matches are played in, by turns. The next is first.
    arenas: Vec<String>,
    pub rules: Rules,
    /// The first is sent, with this number, and the next only once that has been answered.
    owed: Vec<Owed>,
    sent: Option<u64>,
    uploads: Uploads,
    reported: Option<(UpdateGameServer, u32)>,
    ticks: u32,
    retries_at: u32,
}

impl Agent {
    pub fn new(registration: CreateGameServer, arena: &str) -> Self {
        let (client, rules, owed, sent, reported, ticks, retries_at) = Default::default();
        Self {
            client,
            registration,
            arenas: vec![arena.into()],
            rules,
            owed,
            sent,
            uploads: Uploads::default(),
            reported,
            ticks,
            retries_at,
        }
    }

    /// The backend has been told all that it must be.
    pub fn is_settled(&self) -> bool {
        self.owed.is_empty() && self.uploads.waiting.is_empty()
    }

    pub fn report_soon(&mut self) {
        self.reported = None;
    }

    /// Call it after each of the host's ticks.
    pub fn tick(&mut self, host: &mut Host, carrier: &mut dyn Carrier) -> Vec<Dealing> {
        self.ticks += 1;
        self.owed.append(&mut host.owed);
        self.uploads.waiting.extend(host.recordings.drain(..));
        let mut events = Vec::from_iter(self.client.advance(TICK_S));
        events.extend(
            carrier.arrivals().into_iter().filter_map(|incoming| self.client.receive(incoming)),
        );
        let dealings = events.into_iter().filter_map(|event| self.heed(event, host)).collect();
        if self.client.is_connected() {
            self.report(host);
            self.upload();
        } else if !self.client.is_connecting() && self.ticks >= self.retries_at {
            self.client.call(&self.registration);
        }
        for outgoing in self.client.outbox.drain(..) {
            carrier.carry(outgoing);
        }
        dealings
    }

    fn heed(&mut self, event: Event, host: &mut Host) -> Option<Dealing> {
        let later = self.ticks + RETRY_TICKS;
        match event {
            Event::Connected => {
                self.sent = None;
                self.reported = None;
                self.uploads.resend();
                Some(Dealing::Registered)
            }
            Event::Lost(cause) => {
                self.retries_at = later;
                Some(Dealing::Lost(cause))
            }
            Event::Replied(reply) if reply.is::<CreateGameServer>() => {
                self.retries_at = if reply.outcome.is_ok() { 0 } else { later };
                reply.outcome.err().map(Dealing::NotRegistered)
            }
            Event::Replied(reply)
                if self.sent.take_if(|number| *number == reply.number).is_some() =>
            {
                match reply.outcome {
                    Err(Failure {
                        kind: ErrorType::UnknownError | ErrorType::SessionNotActive,
                        ..
                    }) => {
                        self.retries_at = later;
                        None
                    }
                    outcome => {
                        self.owed.remove(0);
                        outcome.err().map(Dealing::Refused)
                    }
                }
            }
            Event::Replied(reply) if self.uploads.awaits(&reply) => {
                self.uploads.heed(reply, later).map(Dealing::Refused)
            }
            Event::Pushed(Push::Reserve(reserve)) if self.book(&reserve, host) => {
                let Reserve { match_guid, reservation_id, .. } = *reserve;
                self.client.call(&ReservationsReady { match_guid, reservation_id });
                None
            }
            Event::Pushed(Push::RemovePlayer(removal)) => {
                host.rooms.get_mut(&key_of(&removal.match_guid))?.expel(removal.player_id);
                None
            }
            _ => None,
        }
    }

    /// Books its matches in these by turns. With none, it keeps those that it has.
    pub fn rotate_through(&mut self, arenas: impl IntoIterator<Item = impl Into<String>>) {
        let arenas: Vec<_> = arenas.into_iter().map(Into::into).collect();
        if !arenas.is_empty() {
            self.arenas = arenas;
        }
    }

    /// What the backend booked a moment before this host filled up or began to drain is taken all the same.
    fn book(&mut self, reserve: &Reserve, host: &mut Host) -> bool {
        let key = key_of(&reserve.match_guid);
        if let Some(room) = host.rooms.get_mut(&key) {
            return room.expect(&reserve.players);
        }
        let Some(playlist) =
            Playlist::booked(reserve.playlist, reserve.team_size).filter(|_| reserve.is_new)
        else {
            return false;
        };
        let booking = Booking::new(&reserve.match_guid, playlist);
        let terms = booking.terms(&reserve.players, &self.arenas[0], self.rules);
        self.arenas.rotate_left(1);
        if terms.validate().is_err() {
            return false;
        }
        let mut room = Room::new(&host.collision, terms, String::new());
        room.booking = Some(booking);
        room.expect(&reserve.players) && host.rooms.insert(key, room).is_none()
    }

    fn upload(&mut self) {
        let is_result_of =
            |guid: &str, owed: &Owed| matches!(owed, Owed::Result(own) if own.match_guid == guid);
        let is_reported = |guid: &str| !self.owed.iter().any(|owed| is_result_of(guid, owed));
        self.uploads.send(&mut self.client, self.ticks, is_reported);
    }

    fn report(&mut self, host: &Host) {
        if self.sent.is_none() && self.ticks >= self.retries_at {
            self.sent = match self.owed.first() {
                Some(Owed::Quitter(quitter)) => self.client.call(quitter),
                Some(Owed::Result(record)) => {
                    self.client.call(&RecordMatchResults { record: record.clone() })
                }
                None => None,
            };
        }
        if self.reported.is_some() && !self.ticks.is_multiple_of(REPORT_TICKS[0]) {
            return;
        }
        // A match whose result is still owed must not look lost.
        let unsettled = self.owed.iter().filter_map(|owed| match owed {
            Owed::Result(record) => {
                Some(Hosted { match_guid: record.match_guid.clone(), ..Hosted::default() })
            }
            Owed::Quitter(_) => None,
        });
        let private = host.rooms.iter().filter(|(_, room)| room.booking.is_none());
        let custom = |(key, room): (&String, &Room)| CustomMatch {
            custom_server_name: key.clone(),
            custom_server_password: room.password.clone(),
        };
        let load = UpdateGameServer {
            max_matches: host.most_matches as u32,
            num_players: host.connections() as u32,
            is_draining: host.most_matches == 0,
            matches: host.rooms.values().filter_map(Room::as_hosted).chain(unsettled).collect(),
            custom_matches: private.map(custom).collect(),
        };
        let is_known = |(known, at): &(UpdateGameServer, u32)| {
            (&known.custom_matches, known.is_draining) == (&load.custom_matches, load.is_draining)
                && self.ticks < at + REPORT_TICKS[1]
        };
        if !self.reported.as_ref().is_some_and(is_known) {
            self.client.call(&load);
            self.reported = Some((load, self.ticks));
        }
    }
}
