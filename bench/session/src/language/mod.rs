//! The session language, which `docs/sessions.md` describes: text goes in, and validated steps come out.

mod expectation;
mod expectation_keys;
mod network;
mod placement;
mod preprocess;
mod probe;
mod script;
mod session;
mod step;
mod ticks;

pub use expectation::{Aspect, Bounds, Expectation, KnownGap, Test};
pub(crate) use network::BackendConfig;
pub use network::{AdminForm, NetworkConfig};
pub use preprocess::parse_forgivingly;
pub use probe::{Probe, Reading};
pub use script::Script;
pub use session::{Graphics, MappingConfig, Session, VideoConfig};
pub use step::{CaptureKind, Override, Step};
pub use ticks::Ticks;

/// The newest version of the language.
const FORMAT: u32 = 1;
/// The widths and heights that a frame may have, in pixels.
pub const SIDES: std::ops::RangeInclusive<u32> = 16..=4096;
