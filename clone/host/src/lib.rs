//! What the desktop window and the page share. A host hands [`Live`] its clock's readings and its
//! devices' events; nothing here reads either, so pacing is checked in virtual time.

mod devices;
mod framing;
mod live;
mod login;
mod pacing;
mod profile;
mod recording;
mod salvage;
mod settings;
mod start;

pub use devices::{Change, MOUSE_BUTTONS, PAD_BUTTONS, Pad, WHEEL, code_of, key};
pub use framing::{Backdrop, Framing};
pub use live::{Live, Outside, Request};
pub use login::LoginKeeper;
pub use pacing::FrameCap;
pub use profile::{ProfileKeeper, TextStore};
pub use recording::header as recording_header;
pub use settings::{Settings, quality_of};
pub use start::Start;
