//! The menus. A screen is a function from the game's state to a page, whose controls carry what they do. [`Menus`]
//! keeps the stack of open screens, hands them the player's input, and returns what they ask of the game.
//!
//! Each screen is one file in `screens/`, and one line in `screen.rs`.

mod command;
mod context;
mod definition;
mod driver;
mod facts;
mod handler;
mod layout;
mod parts;
mod prelude;
mod question;
mod screen;
mod screens;
mod state;

pub use command::{Command, HostRequest};
pub use context::GameState;
pub use driver::Menus;
pub use driver::drawing::point_at;
pub use driver::tick::Outcome;
pub use facts::LEDGER;
pub use parts::party_bar::PARTY_BAR;
pub use question::Question;
pub use screen::Screen;
pub use screens::{screen_name, screen_names, signed_in_screens};
pub use state::MenuState;
