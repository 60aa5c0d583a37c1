//! What happened in a match, and when. Frames and players are named by their indices.

use serde::{Deserialize, Serialize};
use soccar_sim::Team;

/// `frame` and `scorer` are indices into the replay's frames and players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Goal {
    pub frame: usize,
    pub team: Team,
    pub scorer: Option<usize>,
    /// What it added to the score, which a header does not say.
    pub points: Option<u32>,
}

/// One car wrecked another. Its fields are indices into the replay's frames and players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Demolition {
    pub frame: usize,
    pub attacker: Option<usize>,
    pub victim: Option<usize>,
}

/// The ball came down on Dropshot's floor and damaged it. A file does not say where its tiles lie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FloorHit {
    pub frame: usize,
    pub ball: glam::Vec3,
    /// How many became damaged, and how many opened.
    pub tiles: [usize; 2],
}

/// Something about a player's car or camera that is new in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signal {
    pub frame: usize,
    pub player: usize,
    pub change: Change,
}

/// What a [`Signal`] says of a player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// They have a new car, with no control held.
    Spawn,
    /// From 0 to 100. It is not sent while it drains: see [`crate::Tank`].
    Boost(f32),
    Boosting(bool),
    Jump,
    DoubleJump,
    Dodge,
    /// The push of a jump ends. A host's recording has neither this nor the next three.
    JumpEnds,
    DoubleJumpEnds,
    DodgeEnds,
    /// The roll and pitch of their dodges from now on, in rad/s². It can come a frame after the dodge.
    DodgeTorque([i16; 2]),
    /// This and the next run from -1 to 1.
    Throttle(f32),
    Steer(f32),
    Powerslide(bool),
    /// What their steering is multiplied by. It is 1 until a file says otherwise.
    SteeringSensitivity(f32),
    BallCam(bool),
    /// From -1 to 1, as is the next. Right and up are positive.
    SwivelYaw(f32),
    SwivelPitch(f32),
    RearView(bool),
    /// A file gives a pad no place or size, so it is numbered as it is first named.
    Pickup {
        pad: usize,
    },
}
