//! The simulation: controls in, bodies and events out, 120 times a second.
//!
//! Units and axes are the game's: uu, seconds and radians; left-handed, with x forward, y to the
//! right and z up. Blue defends negative y.

mod body;
mod car;
mod collision;
mod event;
pub mod facts;
mod forecast;
mod hash;
mod mode;
mod mutators;
mod play;
mod range;
mod replica;
mod resume;
pub mod shape;
mod skew;
mod stats;
mod world;

pub use body::{Body, Rotator};
pub use car::{
    Car, CarPlacement, Controls, Handling, Hitbox, HitboxShape, Team, WheelContact, WheelPair,
};
pub use collision::{CollisionArena, MeshError};
pub use event::Event;
pub use forecast::Forecast;
pub use hash::StateHash;
pub use mode::{BallShape, Mode};
pub use mutators::{BoostAmount, Demolition, Mutators};
#[doc(hidden)]
pub use play::Standing;
pub use play::{
    Clock, Dice, Driver, KickoffSpot, Overtime, Phase, Play, ReplayCut, Rules, StepPart, Tableau,
    Vote,
};
pub use range::Ranged;
#[doc(hidden)]
pub use replica::{CarInternals, HeatseekerState};
#[doc(hidden)]
pub use resume::CarMemory;
#[doc(hidden)]
pub use skew::{Flaw, Force};
pub use stats::{Goal, Referee, Stat, Tally, Touch};
pub use world::{MAX_CARS, MAX_TEAM_SIZE, Pad, World};

/// Rises with each correction that changes what the simulation does. Hashes of different revisions never match.
pub const REVISION: u32 = 3;
/// The revision of a recording, a baseline or a peer that does not name one.
pub const FIRST_REVISION: u32 = 1;

/// The length of a tick.
pub const TICK_S: f32 = 1.0 / facts::TICKS_PER_S as f32;

/// Every fact that the simulation rests on.
pub fn ledger() -> impl Iterator<Item = &'static soccar_facts::Fact> {
    facts::LEDGER.iter().chain(shape::facts::LEDGER).chain(stats::facts::LEDGER)
}
