//! Which replay is watched and how, as sessions, links and hosts write it.

use serde::{Deserialize, Serialize};

/// The slowest and the fastest, as multiples of real time.
pub const SPEED_RANGE: [f32; 2] = [0.1, 8.0];
const FURTHEST_UU: f32 = 50_000.0;

/// A replay's camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReplayCamera {
    /// It cuts to whoever is about to play the ball.
    #[default]
    Director,
    /// The followed player's own, with their settings and their ball cam.
    Player,
    Fly,
    TopDown,
    /// From over the goal that the followed player defends.
    Goal,
}

impl ReplayCamera {
    pub const ALL: [(&str, Self); 5] = [
        ("DIRECTOR", Self::Director),
        ("PLAYER", Self::Player),
        ("FLY", Self::Fly),
        ("TOP-DOWN", Self::TopDown),
        ("GOAL", Self::Goal),
    ];
}

/// A change to how a replay is being watched. What is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Watch {
    /// Seconds from the replay's start.
    pub at: Option<f32>,
    /// Pauses, and moves by this many of the file's frames.
    pub step: Option<i16>,
    pub playing: Option<bool>,
    /// From 0.1 to 8, or backwards from -0.1 to -8.
    pub speed: Option<f32>,
    pub camera: Option<ReplayCamera>,
    /// Counting from 1, blue's first. Without `camera` it also picks their own.
    pub player: Option<u8>,
    pub controls: Option<bool>,
    /// In place of the followed player's own choice.
    pub ball_cam: Option<bool>,
    /// Where the fly camera is, which this also picks: x, y and z, pitch, yaw and roll, and the field of view.
    pub view: Option<[f32; 7]>,
}

impl Watch {
    /// The error names the field that is out of range.
    pub fn validate(&self) -> Result<(), String> {
        let [slowest, fastest] = SPEED_RANGE;
        match self {
            Self { at: Some(at), .. } if !(0.0..f32::INFINITY).contains(at) => {
                Err("`at` is the seconds from the replay's start".into())
            }
            Self { speed: Some(speed), .. } if !(slowest..=fastest).contains(&speed.abs()) => {
                Err(format!(
                    "`speed` is {speed}; its range is {slowest} to {fastest}, or the same below zero to play backwards"
                ))
            }
            Self { player: Some(0), .. } => Err("`player` counts from 1".into()),
            Self { view: Some([place @ .., fov]), .. }
                if !(place.iter().all(|each| each.abs() <= FURTHEST_UU)
                    && (1.0..=170.0).contains(fov)) =>
            {
                Err(format!(
                    "`view` is x, y, z, pitch, yaw and roll within ±{FURTHEST_UU}, and a field of view from 1 to 170"
                ))
            }
            _ => Ok(()),
        }
    }
}

/// A replay, and how it is first shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Viewing {
    /// The name that `Assets::with_replay` was given, or [`Viewing::SAMPLE`].
    pub file: String,
    /// This and the rest are as in [`Watch`].
    pub at: f32,
    pub playing: bool,
    pub speed: f32,
    pub camera: Option<ReplayCamera>,
    pub player: Option<u8>,
    pub controls: bool,
    pub ball_cam: Option<bool>,
    pub view: Option<[f32; 7]>,
}

impl Default for Viewing {
    fn default() -> Self {
        Self::of(Self::SAMPLE)
    }
}

impl Viewing {
    /// The name under which every game has a replay of a match between our own bots.
    pub const SAMPLE: &str = "sample";

    /// From the start of the replay that `Assets::with_replay` was given under this name.
    pub fn of(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            at: 0.0,
            playing: true,
            speed: 1.0,
            camera: None,
            player: None,
            controls: true,
            ball_cam: None,
            view: None,
        }
    }

    /// The change that makes a viewer show it this way.
    pub fn watch(&self) -> Watch {
        let Self { at, playing, speed, camera, player, controls, ball_cam, view, .. } = *self;
        Watch {
            at: Some(at),
            step: None,
            playing: Some(playing),
            speed: Some(speed),
            camera,
            player,
            controls: Some(controls),
            ball_cam,
            view,
        }
    }
}
