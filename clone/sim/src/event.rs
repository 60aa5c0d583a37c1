//! What happened in a tick.

use glam::Vec3;

use crate::{Stat, Team};

/// Cars and pads are named by their index in the world.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A car touched the ball, changing its velocity by `kick_uu_s`. At most one a car a tick.
    BallHit {
        car: usize,
        at: Vec3,
        kick_uu_s: f32,
    },
    /// The ball met the arena at `speed_uu_s` into the surface. Rolling raises none.
    BallBounce {
        at: Vec3,
        speed_uu_s: f32,
    },
    Bump {
        car: usize,
        victim: usize,
    },
    Demolition {
        car: usize,
        victim: usize,
    },
    Respawn {
        car: usize,
    },
    Jump {
        car: usize,
    },
    Flip {
        car: usize,
    },
    Landing {
        car: usize,
    },
    Pickup {
        car: usize,
        pad: usize,
    },
    Goal {
        team: Team,
    },
    Kickoff,
    /// A countdown ended.
    Go,
    Award {
        car: usize,
        stat: Stat,
    },
    /// This and the rest mark the course of a match.
    Replay,
    Overtime,
    Forfeit {
        team: Team,
    },
    End {
        winner: Team,
    },
    Podium,
    /// The winners' own goal explodes behind them.
    PodiumExplosion,
    Results,
    Highlights,
}

impl Event {
    /// Every value of [`Event::name`].
    pub const NAMES: &[&str] = &[
        "ball-hit",
        "ball-bounce",
        "bump",
        "demolition",
        "respawn",
        "jump",
        "flip",
        "landing",
        "pickup",
        "goal",
        "kickoff",
        "go",
        "award",
        "replay",
        "overtime",
        "forfeit",
        "end",
        "podium",
        "podium-explosion",
        "results",
        "highlights",
    ];

    pub(crate) fn cars_mut(&mut self) -> [Option<&mut usize>; 2] {
        match self {
            Self::Bump { car, victim } | Self::Demolition { car, victim } => {
                [Some(car), Some(victim)]
            }
            Self::BallHit { car, .. }
            | Self::Respawn { car }
            | Self::Jump { car }
            | Self::Flip { car }
            | Self::Landing { car }
            | Self::Pickup { car, .. }
            | Self::Award { car, .. } => [Some(car), None],
            _ => [None, None],
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::BallHit { .. } => "ball-hit",
            Self::BallBounce { .. } => "ball-bounce",
            Self::Bump { .. } => "bump",
            Self::Demolition { .. } => "demolition",
            Self::Respawn { .. } => "respawn",
            Self::Jump { .. } => "jump",
            Self::Flip { .. } => "flip",
            Self::Landing { .. } => "landing",
            Self::Pickup { .. } => "pickup",
            Self::Goal { .. } => "goal",
            Self::Kickoff => "kickoff",
            Self::Go => "go",
            Self::Award { .. } => "award",
            Self::Replay => "replay",
            Self::Overtime => "overtime",
            Self::Forfeit { .. } => "forfeit",
            Self::End { .. } => "end",
            Self::Highlights => "highlights",
            Self::Podium => "podium",
            Self::PodiumExplosion => "podium-explosion",
            Self::Results => "results",
        }
    }
}
