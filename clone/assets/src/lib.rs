//! What games are made of and share: the content pack, its levels, the collision meshes, and replays to show.

mod assets;
mod levels;
mod playback;

pub use assets::Assets;
pub use levels::ArenaLevel;
pub use playback::tracks::Keyframes;
pub use playback::{Highlight, Playback};
