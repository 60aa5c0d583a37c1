//! What travels. A packet is a version byte and then postcard. It may be lost, repeated or overtaken;
//! what must arrive once and in order rides in it as a part of a stream.

mod messages;
mod packing;
mod stream;
mod terms;

pub use messages::*;
pub(crate) use packing::{Inputs, PackedBody, Pressed};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use soccar_sim::{CarInternals, Clock, HeatseekerState, Phase};
pub(crate) use stream::{Broken, Chunk, Stream};
pub use terms::*;

/// The first byte of every packet, in every version. Anything that changes the physics changes it too.
pub const VERSION: u8 = 4;
/// With the transport's headers, it fits one datagram.
pub const LARGEST_PACKET: usize = 1100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Packet<T> {
    /// The sender's own count of ticks, which rises with each packet.
    pub stamp: u32,
    pub chunk: Chunk,
    pub body: T,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum FromClient {
    #[default]
    Idle,
    /// The last is for `tick`.
    Inputs {
        tick: u32,
        inputs: Inputs,
        ping_ms: u16,
    },
    Bye,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FromHost {
    /// The client's newest stamp, and the ticks for which the host has had it.
    pub echo: (u32, u8),
    pub update: Option<Update>,
}

/// The match after `tick`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Update {
    pub tick: u32,
    /// Which start of the match it belongs to.
    pub round: u8,
    pub phase: Phase,
    pub has_ball: bool,
    /// A bit for each seat.
    pub wrecks: u8,
    /// The match stands still for so many more ticks: for good, at the most that this holds.
    pub held_ticks: u16,
    pub pace: Pace,
    /// What each seat's car was given in the last few ticks.
    pub inputs: Vec<Inputs>,
    pub ball: Option<BallState>,
    pub cars: Vec<(u8, CarState)>,
    pub slow: Option<Slow>,
}

/// How a client's inputs are arriving, and what to do about it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pace {
    /// The clock factor's departure from one, in parts of [`Pace::NUDGES`].
    pub nudge: i8,
    /// The inputs in hand, and how many the host wants in hand.
    pub depth: u8,
    pub wanted: u8,
}

impl Pace {
    pub const NUDGES: f32 = 4000.0;
}

/// `life` changes whenever the host puts a body somewhere, as opposed to its getting there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BallState {
    pub life: u8,
    pub body: PackedBody,
    pub heatseeker: Option<HeatseekerState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CarState {
    pub life: u8,
    pub body: PackedBody,
    #[serde(with = "packing::sparse")]
    pub internals: CarInternals,
}

/// What a client keeps well enough by itself, and is told only now and then.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slow {
    pub clock: Clock,
    /// Each pad that is away, with the ticks until it returns.
    pub pads: Vec<(u8, u16)>,
    pub pings_ms: Vec<u16>,
    /// The ticks for which this client's input was due, and those for which it came too late.
    pub inputs: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undecodable {
    Oversized,
    Version(u8),
    Malformed,
}

impl<T: Serialize + DeserializeOwned> Packet<T> {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_extend(self, vec![VERSION]).expect("postcard has a form for every field")
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Undecodable> {
        match bytes {
            _ if bytes.len() > LARGEST_PACKET => Err(Undecodable::Oversized),
            [VERSION, rest @ ..] => whole(rest).ok_or(Undecodable::Malformed),
            [other, ..] => Err(Undecodable::Version(*other)),
            [] => Err(Undecodable::Malformed),
        }
    }
}

/// `None` if any bytes are left over.
fn whole<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes)
        .ok()
        .filter(|(_, rest)| rest.is_empty())
        .map(|(value, _)| value)
}

/// Which stamps have been seen: the newest, and a bit for each of those before it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Window {
    pub newest: u32,
    seen: u128,
}

impl Window {
    /// False for one that was seen, or is too old to tell.
    pub fn admit(&mut self, stamp: u32) -> bool {
        if stamp > self.newest {
            self.seen = self.seen.checked_shl(stamp - self.newest).unwrap_or(0);
            self.newest = stamp;
        }
        let bit = 1_u128.checked_shl(self.newest - stamp).unwrap_or(0);
        let is_new = bit & !self.seen != 0;
        self.seen |= bit;
        is_new
    }
}
