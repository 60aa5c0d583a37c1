//! The controls: buttons and sticks go in, and the player's actions and a car's controls come out.

mod actions;
mod bindings;
mod devices;
mod driving;
mod facts;
mod intent;
mod settings;
mod state;

pub use actions::Action;
pub use bindings::{Bindings, Layout};
pub use devices::{Axis, Button};
pub use driving::DrivingAids;
pub use facts::{LEDGER, MENU_REPEAT_S};
pub use intent::Intent;
pub use settings::ControlSettings;
pub use state::{InputState, PLAYER};
