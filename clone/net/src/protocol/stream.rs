//! Messages that arrive once and in order, over packets that need not. Whatever is not acknowledged
//! rides again in later packets, so a loss delays no update.

use std::collections::VecDeque;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const LONGEST_MESSAGE: usize = 16_000;
/// An end that leaves more than this unacknowledged is cut off.
const MOST_WAITING: usize = 64_000;
/// What is new rides in so many packets running, and after that in one of every so many.
const REPEATS: [u8; 2] = [2, 4];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chunk {
    /// How much of the other end's stream has arrived.
    received: u32,
    offset: u32,
    bytes: Vec<u8>,
}

/// The other end sent what no honest one would.
#[derive(Debug)]
pub(crate) struct Broken;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stream {
    waiting: VecDeque<u8>,
    acknowledged: u32,
    eager: u8,
    idle: u8,
    arrived: Vec<u8>,
    received: u32,
}

impl Stream {
    pub fn send(&mut self, message: &impl Serialize) {
        let bytes = postcard::to_allocvec(message).expect("postcard has a form for every field");
        if !self.is_choked() {
            self.waiting.extend((bytes.len() as u16).to_le_bytes().into_iter().chain(bytes));
            self.eager = REPEATS[0];
        }
    }

    pub fn is_choked(&self) -> bool {
        self.waiting.len() > MOST_WAITING
    }

    /// More is waiting than one packet can take.
    pub fn is_behind(&self) -> bool {
        self.waiting.len() > super::LARGEST_PACKET
    }

    pub fn is_flushed(&self) -> bool {
        self.waiting.is_empty()
    }

    /// For the next packet, which has room for so many bytes.
    pub fn chunk(&mut self, room: usize) -> Chunk {
        let is_due = self.eager > 0 || self.idle + 1 >= REPEATS[1];
        self.eager = self.eager.saturating_sub(1);
        self.idle = if is_due { 0 } else { self.idle + 1 };
        let bytes: Vec<_> =
            self.waiting.iter().take(if is_due { room } else { 0 }).copied().collect();
        let offset = if bytes.is_empty() { 0 } else { self.acknowledged };
        Chunk { received: self.received, offset, bytes }
    }

    /// Returns the messages that it completes.
    pub fn receive<T: DeserializeOwned>(&mut self, chunk: Chunk) -> Result<Vec<T>, Broken> {
        let done = chunk.received.saturating_sub(self.acknowledged);
        if done as usize > self.waiting.len() || chunk.offset > self.received {
            return Err(Broken);
        }
        self.waiting.drain(..done as usize);
        self.acknowledged = self.acknowledged.checked_add(done).ok_or(Broken)?;
        if done > 0 {
            self.eager = self.eager.max(1);
        }
        let new = chunk.bytes.get((self.received - chunk.offset) as usize..).unwrap_or_default();
        self.received = self.received.checked_add(new.len() as u32).ok_or(Broken)?;
        self.arrived.extend(new);
        let mut messages = Vec::new();
        while let [low, high, rest @ ..] = &self.arrived[..] {
            let length = usize::from(u16::from_le_bytes([*low, *high]));
            match rest.get(..length) {
                _ if length > LONGEST_MESSAGE => return Err(Broken),
                Some(bytes) => messages.push(super::whole(bytes).ok_or(Broken)?),
                None => break,
            }
            self.arrived.drain(..2 + length);
        }
        Ok(messages)
    }
}
