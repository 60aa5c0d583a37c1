//! The session language and its player: a session's text goes in, and the game's frames, sound, state and traffic come
//! out. Judging those is the job of `pitwall-checks`.

pub mod browser;
pub mod environment;
pub mod faults;
pub mod film;
pub mod ghosts;
pub mod interface;
pub mod language;
pub mod log;
pub mod mirror;
pub mod network;
pub mod player;
pub mod recorder;
pub mod render;
pub mod timeline;
pub mod trace;
pub mod watching;
