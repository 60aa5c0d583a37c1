//! The one entrance to a game. A list of these, each with its tick, is a complete recording.

use soccar_account::Login;
use soccar_assets::Assets;
use soccar_content::View;
use soccar_controls::{Action, Axis, Button};
use soccar_net::Arrival;
use soccar_psynet::Incoming;
use soccar_setup::{Joining, Setup, Watch};
use soccar_sim::{Body, CarPlacement, Controls};

/// Something that happens to a game. It takes effect from the next tick. An input that names a car that does not exist is ignored.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// A key, a mouse button or a gamepad's button, which the bindings turn into actions.
    Button {
        button: Button,
        down: bool,
    },
    /// A stick from -1 to 1 (right and up are positive), or a trigger from 0 to 1.
    Axis {
        axis: Axis,
        value: f32,
    },
    /// An action for any car, from 0 to 1, held until it is set again.
    Action {
        car: usize,
        action: Action,
        value: f32,
    },
    /// Pins one of the player's actions, whatever else asks for it, or with `None` frees it.
    Override {
        action: Action,
        value: Option<f32>,
    },
    /// What an outside bot asks of its car, held until it is set again.
    Drive {
        car: usize,
        controls: Controls,
    },
    /// A character for the text field that is open. U+0008 erases one, and U+0001 selects them all.
    Text(char),
    /// The pointer, on a menu's stage of 1280 by 720: see `point_at`.
    Point([i16; 2]),
    /// In play, the mouse has moved by these counts, to the right and downwards.
    Mouse([i16; 2]),
    /// Brings one of `Game::controls` into view and gives it the focus, by its index.
    Focus(u16),
    PlaceBall(Body),
    PlaceCar {
        car: usize,
        placement: CarPlacement,
    },
    /// From 0 to 100.
    SetBoost {
        car: usize,
        boost: f32,
    },
    /// Changes how the replay that is open is watched, at once.
    Watch(Watch),
    /// A replay has been dropped on a match. The game asks, and if the player agrees, sends
    /// `HostRequest::OpenDropped`.
    DropReplay,
    /// Holds the camera still, or with `None` hands it back to the game.
    PlaceCamera(Option<View>),
    /// Shows a line of text for a few seconds. It changes nothing else.
    Notice(String),
    /// Leaves whatever is being played for a match on a host, as the menus would.
    Join(Box<Joining>),
    /// Assets that have more in them, such as a font that the host has just fetched.
    #[serde(skip)]
    Assets(Box<Assets>),
    /// Asks the player whether the settings, the profile, the name and the car of this setup are to replace theirs.
    #[serde(skip)]
    OfferProfile(Box<Setup>),
    /// Signs in with what the host has kept.
    #[doc(hidden)]
    #[serde(skip)]
    Login(Box<Login>),
    #[doc(hidden)]
    #[serde(skip)]
    FromBackend(Incoming),
    /// What has come on the connection to an online match's host.
    #[doc(hidden)]
    #[serde(skip)]
    FromLine(Arrival),
}
