//! What the clone is compared with: a suite's folders, the real game's captures, and the figures measured from those.
//! Nothing here plays a session.

pub mod fidelity;
pub mod figures;
pub mod landmarks;
pub mod measure;
pub mod media;
pub mod programs;
pub mod rules;
pub mod sounds;
pub mod sources;
pub mod suite;

/// The whole ledger, by id.
pub fn ledger() -> Vec<&'static soccar::facts::Fact> {
    let mut facts: Vec<_> = soccar::ledger().chain(soccar_import::LEDGER).collect();
    facts.sort_by_key(|fact| fact.id());
    facts
}
