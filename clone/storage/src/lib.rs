//! What a player keeps on disk: the cached built-in pack, their own content, imported packs, their profile and their
//! replays. The game itself reads no file, so a native host goes through this crate.

pub mod cache;
pub mod content;
pub mod import;
pub mod profile;
pub mod replays;
