//! Things that a player operates. Each keeps only its own state: what it lists is handed to it.

mod field;
mod list;

pub use field::Field;
pub use list::{Item, List, Nudge};
