//! Files, errors and messages, as every native program of the project handles them. It knows nothing of the game.

pub mod document;
mod error;
pub mod files;
pub mod hash;
pub mod paths;
pub mod text;

pub use error::{Error, Result};
