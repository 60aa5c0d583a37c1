//! From a search to a result.

mod booking;
mod hosts;
mod private;
mod results;
mod searching;

pub(crate) use booking::Live;
pub(crate) use hosts::{Machine, OWN_HOST};
pub(crate) use searching::{Search, active_playlists};
