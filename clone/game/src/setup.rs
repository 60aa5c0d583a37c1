//! What a game is started from.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use soccar_content::{Pack, PackError};
use soccar_sim::{CollisionArena, Hitbox, KickoffSpot, MAX_CARS, Mutators, Team};

use crate::{Bindings, CameraSettings};

/// Content and collision, prepared once and shared by any number of games.
#[derive(Clone)]
pub struct Assets {
    pack: Arc<Pack>,
    collision: CollisionArena,
}

impl Assets {
    /// The built-in pack and the generated arena.
    pub fn built_in() -> Self {
        static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| Arc::new(soccar_art::pack()));
        Self { pack: PACK.clone(), collision: CollisionArena::generated() }
    }

    /// With `pack`'s entries in place of those that have the same ids.
    pub fn with_pack(self, pack: Pack) -> Result<Self, PackError> {
        Ok(Self { pack: Arc::new(Pack::clone(&self.pack).overlaid(pack)?), ..self })
    }

    pub fn with_collision(self, collision: CollisionArena) -> Self {
        Self { collision, ..self }
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn collision(&self) -> &CollisionArena {
        &self.collision
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    #[default]
    #[serde(rename = "freeplay", alias = "free-play")]
    FreePlay,
}

/// A car and where it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Entrant {
    pub team: Team,
    pub hitbox: Hitbox,
    pub spot: KickoffSpot,
}

/// Everything that decides how a game goes, apart from its input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    pub mode: Mode,
    /// The id of a level in the pack.
    pub arena: String,
    pub seed: u64,
    /// The first is the player's: the camera follows it and the bindings drive it.
    pub cars: Vec<Entrant>,
    pub mutators: Mutators,
    pub camera: CameraSettings,
    pub ball_cam: bool,
    pub bindings: Bindings,
    #[cfg(feature = "faults")]
    pub fault: Option<crate::Fault>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            arena: soccar_art::ids::STADIUM.into(),
            seed: 0,
            cars: vec![Entrant::default()],
            mutators: Mutators::default(),
            camera: CameraSettings::default(),
            ball_cam: false,
            bindings: Bindings::default(),
            #[cfg(feature = "faults")]
            fault: None,
        }
    }
}

/// Why a game cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    #[error("there is no arena `{asked}`; the arenas are: {}", known.join(", "))]
    UnknownArena { asked: String, known: Vec<String> },
    #[error("a game has 1 to {MAX_CARS} cars, not {0}")]
    CarCount(usize),
    #[error("the camera's {setting} is {value}; its range is {min} to {max}")]
    CameraRange { setting: &'static str, value: f32, min: f32, max: f32 },
}
