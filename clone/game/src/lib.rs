//! A Rocket League clone, as a pure state machine. [`Input`] goes into a [`Game`]; each
//! [`Game::tick`] advances it by 1/120 s; a scene, a display list, sound cues and requests to the host come out.
//! It has no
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
//! assert_eq!(snapshot.ticks(), 0);
//! # Ok::<(), soccar::SetupError>(())
//! ```

mod game;
mod input;
mod origin;
mod subjects;

pub use game::Game;
pub use input::Input;
pub use soccar_art::catalogue::{Item, Quality, Slot};
pub use soccar_assets::{Assets, Highlight, Playback};
pub use soccar_bots::{Bot, Nexto, WeightsError};
pub use soccar_controls::{Action, Axis, Bindings, Button, ControlSettings, Layout};
pub use soccar_menus::{HostRequest, point_at};
pub use soccar_net::protocol::Side;
pub use soccar_setup::{
    CameraPreset, CameraSettings, ChatFilter, Detail, Entrant, Exhibition, FreeLook, Joining,
    Launch, Loadout, MatchConfig, Moment, MomentCar, Nameplates, Opening, Preferences, Profile,
    ReplayCamera, Settings, Setup, SetupError, StatDisplay, Viewing, Watch,
};
pub use soccar_sim::Mode;
pub use {soccar_audio as audio, soccar_content as content, soccar_replay as replay};
pub use {soccar_sim as sim, soccar_ui as ui};

// The rest serves this workspace's own hosts and bench, and may change.
#[cfg(feature = "faults")]
#[doc(hidden)]
pub use soccar_faults::Fault;
#[doc(hidden)]
pub use soccar_menus::screen_names as screens;
#[doc(hidden)]
pub use soccar_setup::{CAMERA_STEPS, NEW_PROFILES_CAMERA, check_team_size};
#[doc(hidden)]
pub use soccar_view::Presentation;
#[doc(hidden)]
pub use subjects::{Subject, SubjectKind, subjects};
#[doc(hidden)]
pub use {soccar_facts as facts, soccar_net as net};

#[doc(hidden)]
pub mod backend {
    pub use soccar_account::{Account, Login};
    pub use soccar_menus::signed_in_screens;
    pub use soccar_psynet::*;
}

/// Every fact that the game rests on.
#[doc(hidden)]
pub fn ledger() -> impl Iterator<Item = &'static facts::Fact> {
    let single = [
        audio::facts::LEDGER,
        backend::economy::LEDGER,
        backend::facts::LEDGER,
        content::LEDGER,
        net::facts::LEDGER,
        replay::facts::LEDGER,
        soccar_art::arena::LEDGER,
        soccar_controls::LEDGER,
        soccar_menus::LEDGER,
    ];
    let several = [soccar_activities::LEDGERS, soccar_setup::LEDGERS, soccar_view::LEDGERS];
    sim::ledger().chain(single.into_iter().chain(several.concat()).flatten())
}
