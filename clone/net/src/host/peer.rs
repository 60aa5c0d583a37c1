//! The host's end of one connection, and the guards on it.

use std::net::IpAddr;

use super::Dropped;
use crate::facts::{SECOND, TIMEOUT_S};
use crate::protocol::{
    Ending, FromClient, FromHost, LARGEST_PACKET, MemberId, Notice, Packet, Request, Stream,
    Undecodable, Update, VERSION, Window,
};

/// A burst of so many, and so many more each tick: packets, and then requests.
const ALLOWANCES: [(f32, f32); 2] = [(240.0, 2.0), (20.0, 0.05)];
/// A farewell is repeated for this long, unless it is acknowledged.
const PARTING_TICKS: u32 = 2 * SECOND;
/// What a chunk adds to a packet, beside its bytes.
const CHUNK_HEADER: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Peer {
    pub token: u128,
    pub network: IpAddr,
    /// The key of its room, and who it is there.
    pub place: Option<(String, MemberId)>,
    stream: Stream,
    /// Only the newest matters, so one player's changes of mind cannot choke another's slow line.
    lineup: Option<Notice>,
    window: Window,
    /// Its age in ticks: now, when its newest packet came, and when it is closed.
    age: u32,
    heard: u32,
    closes: Option<u32>,
    speaks_otherwise: bool,
    allowances: [f32; 2],
}

impl Peer {
    pub fn new(token: u128, network: IpAddr) -> Self {
        Self {
            token,
            network,
            place: None,
            stream: Stream::default(),
            lineup: None,
            window: Window::default(),
            age: 0,
            heard: 0,
            closes: None,
            speaks_otherwise: false,
            allowances: ALLOWANCES.map(|(burst, _)| burst),
        }
    }

    fn affords(&mut self, kind: usize) -> bool {
        let affords = self.allowances[kind] >= 1.0;
        self.allowances[kind] -= f32::from(affords);
        affords
    }

    /// What a packet brings, less the requests that are over its allowance.
    pub fn open(
        &mut self,
        bytes: &[u8],
        dropped: &mut Dropped,
    ) -> Option<(FromClient, Vec<Request>)> {
        let count = match self.affords(0).then(|| Packet::<FromClient>::decode(bytes)) {
            None => &mut dropped.flooding,
            Some(Err(Undecodable::Oversized)) => &mut dropped.oversized,
            Some(Err(Undecodable::Version(_))) if self.window.newest == 0 => {
                self.speaks_otherwise = true;
                self.closes.get_or_insert(self.age + PARTING_TICKS);
                &mut dropped.malformed
            }
            Some(Err(_)) => &mut dropped.malformed,
            Some(Ok(packet)) if !self.window.admit(packet.stamp) => &mut dropped.replayed,
            Some(Ok(packet)) => match self.stream.receive(packet.chunk) {
                Ok(mut requests) => {
                    if packet.stamp == self.window.newest {
                        self.heard = self.age;
                    }
                    let asked = requests.len();
                    requests.retain(|_| self.affords(1));
                    dropped.flooding += (asked - requests.len()) as u64;
                    return self.closes.is_none().then_some((packet.body, requests));
                }
                Err(_) => {
                    self.close();
                    &mut dropped.malformed
                }
            },
        };
        *count += 1;
        None
    }

    pub fn tell(&mut self, notice: Notice) {
        match notice {
            Notice::Farewell(why) => self.dismiss(why),
            Notice::Lineup(_) if self.stream.is_behind() => self.lineup = Some(notice),
            _ => {
                self.lineup.take_if(|_| matches!(notice, Notice::Lineup(_)));
                self.stream.send(&notice);
            }
        }
    }

    /// Says why, and then closes.
    pub fn dismiss(&mut self, why: Ending) {
        self.stream.send(&Notice::Farewell(why));
        self.place = None;
        self.closes = Some(self.age + PARTING_TICKS);
    }

    pub fn is_parting(&self) -> bool {
        self.closes.is_some()
    }

    pub fn close(&mut self) {
        self.closes = Some(0);
    }

    /// False once it is over.
    pub fn advance(&mut self) -> bool {
        self.age += 1;
        if let Some(lineup) = self.lineup.take() {
            self.tell(lineup);
        }
        for (left, (burst, refill)) in self.allowances.iter_mut().zip(ALLOWANCES) {
            *left = (*left + refill).min(burst);
        }
        let patience = if self.place.is_some() { self.heard } else { 0 } + TIMEOUT_S * SECOND;
        match self.closes {
            Some(closes) => {
                self.age < closes && (self.speaks_otherwise || !self.stream.is_flushed())
            }
            None => self.age < patience && !self.stream.is_choked(),
        }
    }

    /// `None` until it has spoken.
    pub fn packet(&mut self, update: Option<Update>) -> Option<Vec<u8>> {
        if self.window.newest == 0 {
            return self.speaks_otherwise.then(|| vec![VERSION]);
        }
        let echo = (self.window.newest, (self.age - self.heard).min(255) as u8);
        let mut packet =
            Packet { stamp: self.age, chunk: Default::default(), body: FromHost { echo, update } };
        let used = if self.stream.is_flushed() { 0 } else { packet.encode().len() + CHUNK_HEADER };
        packet.chunk = self.stream.chunk(LARGEST_PACKET.saturating_sub(used));
        Some(packet.encode())
    }
}
