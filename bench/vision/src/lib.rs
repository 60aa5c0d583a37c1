//! What can be worked out from pictures alone: where the camera was, how a region looks, and where a menu's panels are.
//! Pictures and a court's outline go in. Nothing here reads a file, or draws the game.

mod camera;
mod court;
pub mod glow;
pub mod horizon;
pub mod kickoff;
mod lab;
pub mod look;
pub mod panels;
mod regions;
pub mod solve;
mod sums;
pub mod track;

pub use camera::{Camera, Pose};
pub use court::{Court, Surface};
pub use lab::size_at_height;
pub use regions::{Region, RegionMap, inside_the_bars, moves_with_the_player};
