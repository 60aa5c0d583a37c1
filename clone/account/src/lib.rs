//! The player's account on a backend. Requests from the menus and messages from the backend go in. Calls to
//! send, events for the game, and a copy of what the screens show come out. It has no I/O.

mod account;
mod messages;
mod products;

pub use account::cloud::{CloudDocument, CloudState};
pub use account::inventory::Inventory;
pub use account::{Account, Login};
pub use messages::{AccountEvent, AccountRequest};
pub use products::{ShownProduct, remove_unowned};
