//! Plays a session's `[network]`: a host, its clients and perhaps a backend, with each client on a link of its own.

mod backend;
pub mod namespace;
mod office;
mod real;
mod rig;
pub mod soak;
mod traffic;

pub use real::RealHost;
pub use rig::{Order, Rig};
pub use traffic::Exchange;
