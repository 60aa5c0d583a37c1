//! Seeded faults: deliberate bugs that `pitwall selftest` switches on, one at a time, to show that the checks notice.

mod edits;
mod list;

pub use list::FAULTS;
use soccar::Setup;
use soccar::content::{Level, Pack};
use soccar_replay::Replay;

/// A deliberate bug.
#[derive(Clone, Copy)]
pub struct Fault {
    pub name: &'static str,
    /// The id of the check that must fail.
    pub caught_by: &'static str,
    /// What goes wrong.
    pub about: &'static str,
    pub seed: Seed,
}

/// How a fault is brought about. Prefer a change to data, which leaves nothing in the game.
#[derive(Clone, Copy)]
pub enum Seed {
    /// Changes what each game is started from.
    Setup(fn(&mut Setup)),
    /// Changes each level as a game uses it.
    Level(fn(&mut Level)),
    /// Changes what a game reads of the pack, such as its effects. The renderer keeps the pack that it was made with.
    Pack(fn(&mut Pack)),
    /// A change to the pack that the renderer must be built again for.
    Materials(fn(&mut Pack)),
    /// Makes a force 2% strong, in the world that captures of motion are scored in.
    Force(soccar::sim::Force),
    /// Changes a replay that has been read.
    Replay(fn(&mut Replay)),
    /// Changes the RGBA texels of the textures that have been imported.
    ImportedTexels(fn(&mut [u8])),
    /// Turns on a switch in the game's code.
    Code(soccar::Fault),
}
