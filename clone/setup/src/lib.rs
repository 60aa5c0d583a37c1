//! What a game is started from, as plain data: the match, the settings, the profile, and the way that it opens.

mod config;
mod entrant;
mod error;
mod items;
mod launch;
mod names;
mod painted;
mod player;
mod profile;
mod settings;
mod setup;
mod training;

pub use config::MatchConfig;
pub use config::exhibition::Exhibition;
pub use config::joining::Joining;
pub use config::moment::{Moment, MomentCar};
pub use config::viewing::{ReplayCamera, Viewing, Watch};
pub use entrant::{Entrant, bot_name};
pub use error::SetupError;
pub use items::{Loadout, palettes};
pub use launch::{Launch, Opening};
pub use names::{LONGEST_NAME, USUAL_NAME, tidy_name};
pub use painted::PaintedItem;
pub use player::Player;
pub use profile::{MOST_PRESETS, Preset, Profile};
pub use settings::Settings;
pub use settings::camera::{
    CameraPreset, CameraSettings, FreeLook, NEW_PROFILE as NEW_PROFILES_CAMERA,
    RANGES as CAMERA_RANGES, STEPS as CAMERA_STEPS,
};
pub use settings::preferences::{ChatFilter, Detail, Nameplates, Preferences, StatDisplay};
pub use settings::quick_chat::{CHAT_DIRECTIONS, MESSAGES, QUICK_CHAT};
pub use setup::Setup;
pub use setup::validation::check_team_size;
pub use training::{SAVED_AFTER, TrainingGoal, TrainingPack, TrainingShot};

/// This crate's facts.
pub const LEDGERS: &[&[soccar_facts::Fact]] = &[
    items::palettes::LEDGER,
    profile::LEDGER,
    settings::camera::LEDGER,
    settings::quick_chat::LEDGER,
    training::LEDGER,
];
