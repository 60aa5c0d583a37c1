//! Things that a player operates. A screen describes itself as a [`Page`], afresh whenever it is asked,
//! and a [`Focus`] keeps all that lasts: where the player is on it, and what they have open.

mod caret;
mod field;
mod focus;
mod page;
mod popup;
pub mod skin;

pub use field::{Edit, Field, Motion};
pub use focus::{Focus, Nudge, Reply, Target, Value};
pub use page::{Control, Page, Viewport, Widget, slug};

/// Pages are laid out on this, which is fitted into the middle of the frame.
pub const STAGE: crate::Rect = crate::Rect::new(0.0, 0.0, 1280.0, 720.0);
