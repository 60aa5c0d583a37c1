//! Online matches, free of I/O. A [`Host`] and its [`Client`]s take packets and ticks in and give
//! packets out, so a whole match can run in virtual time. `docs/online.md` describes the protocol.

mod client;
pub mod facts;
mod host;
mod line;
mod link;
pub mod protocol;
mod spam;
#[cfg(test)]
mod tests;
mod wire;

pub use client::{Client, Flaw, News, Path, Report, Status};
pub use host::{Agent, Dealing, Dropped, Host, PeerId, Record};
pub use line::{Arrival, Dial, Line, LineRequest, Route, Switchboard};
pub use link::{Conditions, Link};
pub use spam::SpamLevel;
pub use wire::Wire;
