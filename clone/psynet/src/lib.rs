//! The backend's protocol, free of I/O: its frames, one table of its services, a client, and the arithmetic
//! of ranks. `docs/protocol.md` describes it for clients in other languages.

#[macro_use]
mod declare;

mod client;
mod disconnect;
pub mod economy;
mod errors;
pub mod facts;
mod frame;
pub mod invitation;
pub mod limits;
mod playlists;
#[cfg(test)]
mod protocol_page;
pub mod pushes;
pub mod rating;
pub mod records;
pub mod services;
#[cfg(test)]
mod tests;
pub mod tiers;

pub use client::{Carrier, Client, Event, Incoming, Nowhere, Outgoing, Reply};
pub use declare::{Access, Call, Described, Origin, RateLimit, Responder, Service};
pub use disconnect::{CloseReason, Disconnect};
pub use errors::{ErrorType, Failure};
pub use frame::{Frame, Keys, LARGEST_FRAME, PING, PONG, VERSION, build_id, checksum, envelope};
pub use playlists::Playlist;
pub use pushes::Push;
pub use records::PlayerId;
