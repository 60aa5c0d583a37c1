//! Plays a session's `[network]`: a host, its clients and perhaps a backend, with each client on a link of its own.

mod backend;
mod cluster;
pub mod namespace;
mod real;
pub mod soak;
mod traffic;
mod virtual_backend;

pub(crate) use backend::exchange;
pub use cluster::{Cluster, Command};
pub use real::RealHost;
pub use traffic::Exchange;
