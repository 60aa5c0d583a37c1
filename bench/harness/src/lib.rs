//! What `pitwall` does, without its terminal: reads sessions, plays them on the game, and holds what
//! comes out to references. The stable interface is the command line; this crate serves it alone.

pub mod accept;
pub mod browser;
pub mod cache;
pub mod check;
mod darkroom;
pub mod digest;
pub mod document;
mod error;
pub mod fidelity;
pub mod figures;
pub mod files;
pub mod import;
pub mod interface;
pub mod ladder;
pub mod logbook;
pub mod media;
pub mod needs;
pub mod network;
pub mod player;
pub mod real;
pub mod recorder;
pub mod replays;
pub mod report;
pub mod schedule;
pub mod session;
pub mod shelf;
pub mod shrink;
pub mod site;
pub mod sources;
pub mod studio;
pub mod suite;
pub mod text;
pub mod timeline;

pub use error::{Error, Result};

/// Its example is run with the documentation's tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

/// The whole ledger, by id.
pub fn ledger() -> Vec<&'static soccar::facts::Fact> {
    let mut facts: Vec<_> = soccar::ledger().chain(soccar_import::LEDGER).collect();
    facts.sort_by_key(|fact| fact.id());
    facts
}
