//! From a search to a result.

mod booking;
mod hosts;
pub(crate) mod looks;
mod performances;
mod private;
mod replays;
mod results;
mod searching;

pub(crate) use booking::Live;
pub use hosts::OWN_HOST;
pub(crate) use hosts::{Machine, Pinned};
pub(crate) use replays::replay_path;
pub(crate) use results::read as read_match;
pub(crate) use searching::{Search, active_playlists};
