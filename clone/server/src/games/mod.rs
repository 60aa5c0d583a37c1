//! Matches, from a search through booking on a host to the result.

mod booking;
pub(crate) mod cosmetics;
mod hosts;
mod performances;
mod private;
mod replays;
mod results;
mod searching;

pub(crate) use booking::LiveMatch;
pub use hosts::OWN_HOST;
pub(crate) use hosts::{MatchHost, Pinned};
pub(crate) use replays::replay_path;
pub(crate) use results::read as read_match;
pub(crate) use searching::{Search, active_playlists};
