//! [RocketSim](https://crates.io/crates/rocketsim) (MIT) with the edits in `patches.toml`: the same
//! bits on every platform, and any arena. Only `soccar-sim` uses this crate; its interface follows
//! upstream's and is not covered by soccar's compatibility promise.

// The included source is upstream's and is not held to our lints. Our modules opt back in.
#![allow(unused, unexpected_cfgs, dropping_copy_types, clippy::all, rustdoc::all)]

include!(concat!(env!("OUT_DIR"), "/rocketsim/modules.rs"));

#[warn(unused, clippy::all)]
mod ball;
#[warn(unused, clippy::all)]
mod meshes;
#[warn(unused, clippy::all)]
mod rotations;
#[warn(unused, clippy::all)]
mod steering;

pub use glam::{Mat3A, Vec3, Vec3A};
pub use meshes::ArenaMeshes;
pub use sim::*;

/// Fisher-Yates with 32-bit draws, so that the order is the same on every platform.
#[warn(unused, clippy::all)]
fn shuffle<T>(rng: &mut fastrand::Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, rng.u32(..=last as u32) as usize);
    }
}
