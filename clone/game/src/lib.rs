//! A Rocket League clone, as a pure state machine. [`Input`] goes into a [`Game`]; each
//! [`Game::tick`] advances it by 1/120 s; a scene, a display list and sound cues come out. It has no
//! clock, file, thread or unseeded random number, so the same input always gives the same game.
//!
//! ```
//! use soccar::{Action, Assets, Game, Input, Setup};
//!
//! let mut game = Game::new(&Assets::built_in(), Setup::default())?;
//! game.input(Input::Action { car: 0, action: Action::Throttle, value: 1.0 });
//! let snapshot = game.clone();
//! for _ in 0..120 {
//!     game.tick();
//! }
//! assert!(game.play().world().car(0).body.velocity.length() > 1000.0);
//! assert_eq!(snapshot.play().tick(), 0);
//! # Ok::<(), soccar::SetupError>(())
//! ```

mod account;
mod arenas;
mod assets;
mod building;
mod camera;
mod chat;
mod controls;
mod effects;
mod faults;
mod game;
mod hud;
mod input;
mod items;
mod menus;
mod online;
mod preferences;
mod profile;
mod replays;
mod roster;
mod scene;
mod setup;
mod showroom;
mod sounds;
mod subjects;
mod tools;
mod training;
mod viewer;

pub use assets::Assets;
pub use camera::{CameraPreset, CameraSettings};
pub use controls::{Action, Axis, Bindings, Button, ControlSettings};
#[cfg(feature = "faults")]
pub use faults::Fault;
pub use game::Game;
pub use input::Input;
pub use items::Loadout;
pub use menus::{Exhibition, names as screens, point_at};
pub use online::Joining;
pub use preferences::{ChatFilter, Detail, Nameplates, Preferences, StatDisplay};
pub use profile::Profile;
pub use setup::{Entrant, Mode, Opening, Setup, SetupError};
pub use soccar_art::catalogue::{Item, Quality, Slot};
pub use soccar_bots::{Bot, Nexto, WeightsError};
/// Hosting, and carrying a game's packets. It serves this workspace, and may change.
#[doc(hidden)]
pub use soccar_net as net;
pub use soccar_net::protocol::Side;
pub use soccar_replay as replay;
pub use subjects::{Subject, SubjectKind};
pub use viewer::moment::{Moment, MomentCar};
pub use viewer::{Errand, Highlight, Lens, Reel, Viewing, Watch};
pub use {soccar_audio as audio, soccar_content as content, soccar_facts as facts};
pub use {soccar_sim as sim, soccar_ui as ui};

/// Carrying a game's calls to a backend. It serves this workspace, and may change.
#[doc(hidden)]
pub mod backend {
    pub use soccar_psynet::*;

    pub use crate::account::{Account, Login};
    pub use crate::menus::signed_in_screens;
}

/// Every fact that the game rests on.
pub fn ledger() -> impl Iterator<Item = &'static facts::Fact> {
    let own = [
        backend::facts::LEDGER,
        backend::economy::LEDGER,
        camera::facts::LEDGER,
        chat::LEDGER,
        items::palettes::LEDGER,
        replays::LEDGER,
        content::LEDGER,
        controls::LEDGER,
        hud::facts::LEDGER,
        menus::facts::LEDGER,
        net::facts::LEDGER,
        profile::LEDGER,
        scene::LEDGER,
        replay::facts::LEDGER,
        audio::facts::LEDGER,
        sounds::facts::LEDGER,
        tools::LEDGER,
    ];
    sim::ledger().chain(own.into_iter().flatten())
}

/// The share of the way to its target that a value smoothed at `rate_per_s` covers in a tick.
fn smoothing(rate_per_s: f32) -> f32 {
    1.0 - libm::expf(-rate_per_s * sim::TICK_S)
}
