//! How a match looks and sounds. A [`Presenter`] reads a tableau on every tick, and gives a scene, the HUD and
//! sound cues. A [`Showroom`] does the same for the car behind the front menus. Nothing here changes a match.

mod camera;
mod contact;
mod director;
mod easing;
mod effects;
mod facts;
mod hud;
mod markers;
mod music;
mod outfit;
mod presenter;
mod roster;
mod showroom;
mod sounds;
mod soundtrack;
mod stage;
pub mod style;

pub use camera::facts::PULL_BACK_S;
pub use camera::{Camera, Look, Steering};
pub use director::{
    FULL_ASPECT, GoalDirector, darkness, looking, podium_view, waiting_view, widened,
};
pub use hud::chat::{ChatLine, ChatView};
pub use hud::context::{HudCover, HudInputs};
pub use hud::replay::{BAR_PITCH, TRANSPORT_HEIGHT};
pub use hud::scoreboard::Scoreboard;
pub use hud::training::{ShotState, TrainingStatus};
pub use hud::{HUD_PARTS, fade, hud_root};
pub use presenter::{Presentation, Presenter, ReplayedGoal};
pub use roster::{Badge, BookingDetails, OnlineDetails, Role, Roster};
pub use showroom::thumbnails::Thumbnails;
pub use showroom::{Display, Showroom};
pub use sounds::Ear;
pub use soundtrack::Soundtrack;
pub use stage::{RIDE_HEIGHT_UU, cleared_uu, fit_sockets};

/// This crate's facts.
pub const LEDGERS: &[&[soccar_facts::Fact]] = &[
    camera::facts::LEDGER,
    effects::LEDGER,
    facts::LEDGER,
    markers::LEDGER,
    sounds::facts::LEDGER,
    stage::LEDGER,
];
