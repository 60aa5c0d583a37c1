//! What a game is started from.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use soccar_content::{Pack, PackError};
use soccar_sim::{CollisionArena, Hitbox, KickoffSpot, MAX_CARS, Mutators, Team};

use crate::audio::Volumes;
use crate::{Bindings, CameraSettings, ControlSettings};

/// Content and collision, prepared once and shared by any number of games.
#[derive(Clone)]
pub struct Assets {
    pack: Arc<Pack>,
    collision: CollisionArena,
}

impl Assets {
    /// A name for the file that keeps the built-in pack, encoded. It changes whenever the content does.
    pub const CACHE_NAME: &str = soccar_art::cache::NAME;

    /// The built-in pack and the generated arena. The first call generates them, which takes seconds.
    pub fn built_in() -> Self {
        static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| Arc::new(soccar_art::pack()));
        Self { pack: PACK.clone(), collision: CollisionArena::generated() }
    }

    /// A pack as bytes that only this build reads, for a host to keep or to send.
    pub fn encode(pack: &Pack) -> Vec<u8> {
        soccar_art::cache::encode(pack)
    }

    /// `None` if the bytes are damaged or from another build.
    pub fn decode(bytes: &[u8]) -> Option<Pack> {
        soccar_art::cache::decode(bytes)
    }

    /// `pack` alone, with nothing generated under it, in the standard arena.
    pub fn from_pack(pack: Pack) -> Result<Self, PackError> {
        pack.validate()?;
        Ok(Self { pack: Arc::new(pack), collision: CollisionArena::generated() })
    }

    /// The id of the mesh that only a car with this hitbox needs.
    pub fn body_of(hitbox: Hitbox) -> &'static str {
        soccar_art::ids::car_body(hitbox)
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Entrant {
    /// For its nameplate.
    pub name: Option<String>,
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
    /// Each kickoff holds the cars for a countdown, as in a match.
    pub countdown: bool,
    pub camera: CameraSettings,
    pub ball_cam: bool,
    pub bindings: Bindings,
    pub controls: ControlSettings,
    pub volumes: Volumes,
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
            countdown: false,
            bindings: Bindings::default(),
            controls: ControlSettings::default(),
            volumes: Volumes::default(),
            #[cfg(feature = "faults")]
            fault: None,
        }
    }
}

const LONGEST_NAME: usize = 32;

impl Setup {
    /// Checks all that does not depend on the assets.
    pub fn validate(&self) -> Result<(), SetupError> {
        if !(1..=MAX_CARS).contains(&self.cars.len()) {
            return Err(SetupError::CarCount(self.cars.len()));
        }
        let is_bad = |name: &String| {
            name.trim().is_empty()
                || name.chars().count() > LONGEST_NAME
                || name.contains(char::is_control)
        };
        if let Some(index) = self.cars.iter().position(|car| car.name.as_ref().is_some_and(is_bad))
        {
            return Err(SetupError::Name { car: index + 1 });
        }
        let Volumes { master, gameplay, crowd, .. } = self.volumes;
        let volumes = [("master", master), ("gameplay", gameplay), ("crowd", crowd)]
            .map(|(name, value)| (name, value, [0.0, 1.0]));
        let mut settings = self.camera.ranges().chain(self.controls.ranges()).chain(volumes);
        match settings.find(|(_, value, [min, max])| !(min..=max).contains(&value)) {
            Some((setting, value, [min, max])) => {
                Err(SetupError::Range { setting, value, min, max })
            }
            None => Ok(()),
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
    #[error("car {car}'s name must be 1 to {LONGEST_NAME} characters on one line")]
    Name { car: usize },
    #[error("`{setting}` is {value}; its range is {min} to {max}")]
    Range { setting: &'static str, value: f32, min: f32, max: f32 },
}
