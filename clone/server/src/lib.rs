//! The backend. A [`Backend`] answers posts and frames whatever carries them, so a bench can drive one in
//! virtual time, and [`web::Serving`] puts it on HTTP. `docs/backend.md` is its manual.

#[macro_use]
mod store;

mod accounts;
mod admin;
mod backend;
mod clock;
mod clubs;
mod connection;
mod economy;
mod error;
mod games;
mod lobby;
pub mod local;
mod markup;
pub mod matchmaker;
mod metrics;
pub mod names;
mod ranks;
mod search;
mod secrets;
mod site;
mod social;
#[cfg(test)]
mod tests;
mod throttle;
mod tournaments;
pub mod web;

pub use backend::{Backend, Settings};
pub use clock::Clock;
pub use connection::{Connection, RemoteClient};
pub use error::{Error, Result};
pub use store::{Database, Store};
