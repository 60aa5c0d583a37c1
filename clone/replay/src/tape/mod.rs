//! Our own replay file, which a host writes as its match is played. `docs/stats.md` describes it.

mod format;
mod read;
mod write;

pub(crate) use read::{is_tape, read, read_header};
pub use write::{Occupant, Tape};

const MAGIC: &[u8] = b"SOCCAR.Replay";
const VERSION: u8 = 2;
/// The magic, the version, and the file's length as four bytes, lowest first.
const OUTLINE_BYTES: usize = MAGIC.len() + 5;

/// What a reader takes, once unpacked: of the header, and of the frames.
const LARGEST_HEADER: usize = 256 << 10;
const LARGEST_UNPACKED: usize = 16 << 20;
/// Two hours.
const MOST_FRAMES: usize = 216_000;
const MOST_PLAYERS: usize = 256;
