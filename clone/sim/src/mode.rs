//! What is played. A mode names its ball, its court and its kickoff, and says whether it has a match's rules.

use serde::{Deserialize, Serialize};
use soccar_physics::GameMode;

use crate::facts::{BALL_RADIUS_UU, BALL_REST_HEIGHT_UU, HEATSEEKER_SPOTS, PUCK_HEIGHT_UU};
use crate::shape::Court;

/// What is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    /// Soccar's ball and court, with no clock and no winner.
    #[default]
    #[serde(rename = "freeplay", alias = "free-play")]
    FreePlay,
    #[serde(alias = "match")]
    Soccar,
    #[serde(alias = "snowday")]
    SnowDay,
    /// Once the ball is touched, it flies at the other team's goal.
    Heatseeker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BallShape {
    Sphere,
    Puck,
}

/// Where the ball is at a kickoff.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Serve {
    CentreSpot,
    /// It is tossed up in the half of a team that is drawn at random.
    Toss,
}

pub(crate) struct Definition {
    is_match: bool,
    court: Court,
    ball: BallShape,
    /// Selects RocketSim's ball, pads, goal test and forces.
    pub physics: GameMode,
    pub serve: Serve,
    /// Blue's x, y and yaw, for each of a team's cars. Any more cars take the standard spots.
    pub kickoff_spots: &'static [[f32; 3]],
}

const SOCCAR: Definition = Definition {
    is_match: true,
    court: Court::Standard,
    ball: BallShape::Sphere,
    physics: GameMode::Soccar,
    serve: Serve::CentreSpot,
    kickoff_spots: &[],
};

impl Mode {
    pub(crate) fn definition(self) -> Definition {
        match self {
            Self::FreePlay => Definition { is_match: false, ..SOCCAR },
            Self::Soccar => SOCCAR,
            Self::SnowDay => {
                Definition { ball: BallShape::Puck, physics: GameMode::Snowday, ..SOCCAR }
            }
            Self::Heatseeker => Definition {
                physics: GameMode::Heatseeker,
                serve: Serve::Toss,
                kickoff_spots: &HEATSEEKER_SPOTS,
                ..SOCCAR
            },
        }
    }

    /// Whether it is played under [`crate::Rules`], to a result.
    pub fn is_match(self) -> bool {
        self.definition().is_match
    }

    /// Itself if it is a match, and otherwise Soccar.
    pub fn or_soccar(self) -> Self {
        if self.is_match() { self } else { Self::Soccar }
    }

    pub fn court(self) -> Court {
        self.definition().court
    }

    pub fn ball(self) -> BallShape {
        self.definition().ball
    }
}

impl BallShape {
    /// The height of its middle when it lies on the floor. `size` is a multiple of the standard size.
    pub fn rest_height_uu(self, size: f32) -> f32 {
        match self {
            Self::Sphere => BALL_REST_HEIGHT_UU + BALL_RADIUS_UU * (size - 1.0),
            Self::Puck => PUCK_HEIGHT_UU / 2.0 + 2.0,
        }
    }
}
