//! What a game is doing. It is always in one [`Activity`]: the front menus, a match that is played here, a match
//! on a host, or a replay. Each takes the player's input, makes a tableau on every tick, and has it presented.
//! The menus read an activity, and nothing here knows them.

mod activity;
mod environment;
mod front;
mod live;
mod local;
mod online;
mod viewer;

pub use activity::Activity;
pub use environment::{Environment, TickInput};
pub use front::Front;
pub use live::LiveView;
pub use local::LocalMatch;
pub use local::tools::SPEEDS as TRAINING_SPEEDS;
pub use local::training::TrainingRun;
pub use online::OnlineMatch;
pub use viewer::keys::VIEWER_KEYS;
pub use viewer::take_over::TakeOver;
pub use viewer::{REPLAY_SPEEDS, STRIDE_S, Viewer, ViewerCommand};

/// This crate's facts.
pub const LEDGERS: &[&[soccar_facts::Fact]] = &[live::chat::LEDGER, local::tools::LEDGER];
