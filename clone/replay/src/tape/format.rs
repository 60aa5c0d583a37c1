//! The file's types, in postcard's wire format. Stored files are made of these, so no field or variant may move or change.
//! They name no type of the game's, which are free to.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use soccar_sim::{Body, Hitbox, Team};

use crate::{Change, GameState};

/// A file has an index into each of these.
pub const TEAMS: [Team; 2] = [Team::Blue, Team::Orange];
pub const HITBOXES: [Hitbox; 6] = [
    Hitbox::Octane,
    Hitbox::Dominus,
    Hitbox::Plank,
    Hitbox::Breakout,
    Hitbox::Hybrid,
    Hitbox::Merc,
];
pub const STATES: [GameState; 3] = [GameState::Countdown, GameState::Active, GameState::AfterGoal];
pub const STATS: [&str; 6] = ["Score", "Goals", "Assists", "Saves", "Shots", "EpicSaves"];

pub const STEP_S: f32 = 1.0 / 120.0;
/// Steps to the uu, to a quaternion's 1, to the uu/s and to the rad/s.
const SCALES: [f32; 4] = [10.0, 4096.0, 1.0, 50.0];
/// Steps to a tank's 1, and to a stick's.
const LEVER_SCALES: [f32; 2] = [2.5, 127.0];

/// After it comes the arena's id, to the end of its gzip member.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Header {
    pub score: [u32; 2],
    pub players: Vec<Player>,
    pub goals: Vec<Goal>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub team: u8,
    pub hitbox: u8,
    pub is_bot: bool,
    /// Of each of [`STATS`].
    pub totals: [u32; 6],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Goal {
    pub frame: u32,
    pub team: u8,
    pub scorer: Option<u8>,
}

/// Each belongs to the last `Frame` before it.
#[derive(Serialize, Deserialize)]
pub enum Entry {
    /// `steps` have passed since the last.
    Frame {
        steps: u8,
        state: u8,
        clock_s: u16,
        is_overtime: bool,
    },
    Ball(Residue),
    /// A car lasts from its first sample until it is `Gone`.
    Car(u8, Residue),
    Gone(u8),
    Demolition {
        attacker: Option<u8>,
        victim: u8,
    },
    Signal(u8, Signal),
    Award {
        player: u8,
        stat: u8,
        amount: u16,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Signal {
    Spawn,
    Boost(u8),
    Boosting(bool),
    Jump,
    Dodge,
    Throttle(i8),
    Steer(i8),
    Powerslide(bool),
    Pickup(u8),
    /// From version 2. Version 1 has a `Jump` for it.
    DoubleJump,
}

impl Signal {
    pub fn of(change: Change) -> Option<Self> {
        let [tank, stick] = LEVER_SCALES;
        Some(match change {
            Change::Spawn => Self::Spawn,
            Change::Boost(amount) => Self::Boost((amount * tank).round() as u8),
            Change::Boosting(is_on) => Self::Boosting(is_on),
            Change::Jump => Self::Jump,
            Change::Dodge => Self::Dodge,
            Change::Throttle(lever) => Self::Throttle((lever * stick).round() as i8),
            Change::Steer(lever) => Self::Steer((lever * stick).round() as i8),
            Change::Powerslide(is_on) => Self::Powerslide(is_on),
            Change::Pickup { pad } => Self::Pickup(pad.try_into().ok()?),
            Change::DoubleJump => Self::DoubleJump,
            _ => return None,
        })
    }

    pub fn change(self) -> Change {
        let [tank, stick] = LEVER_SCALES;
        let lever = |steps: i8| (f32::from(steps) / stick).max(-1.0);
        match self {
            Self::Spawn => Change::Spawn,
            Self::Boost(steps) => Change::Boost((f32::from(steps) / tank).min(100.0)),
            Self::Boosting(is_on) => Change::Boosting(is_on),
            Self::Jump => Change::Jump,
            Self::DoubleJump => Change::DoubleJump,
            Self::Dodge => Change::Dodge,
            Self::Throttle(steps) => Change::Throttle(lever(steps)),
            Self::Steer(steps) => Change::Steer(lever(steps)),
            Self::Powerslide(is_on) => Change::Powerslide(is_on),
            Self::Pickup(pad) => Change::Pickup { pad: pad.into() },
        }
    }
}

/// How far a position, a rotation, a velocity and a spin are from what [`Course`] expected, in whole steps.
pub type Residue = [i32; 13];

/// One body's last two samples. Its position and rotation are expected to go on changing as they did, and the
/// rest to stay. It is all in integers, so no error builds up.
#[derive(Clone, Copy, Default)]
pub struct Course {
    last: [i32; 13],
    trend: [i32; 7],
}

fn scale(index: usize) -> f32 {
    SCALES[[3, 7, 10].partition_point(|first| *first <= index)]
}

impl Course {
    fn expected(&self, index: usize) -> i32 {
        self.last[index].wrapping_add(self.trend.get(index).copied().unwrap_or(0))
    }

    fn advance(&mut self, steps: [i32; 13]) {
        self.trend = std::array::from_fn(|index| steps[index].wrapping_sub(self.last[index]));
        self.last = steps;
    }

    pub fn pack(&mut self, body: &Body) -> Residue {
        let mut figures = [0.0; 13];
        body.position.write_to_slice(&mut figures[..3]);
        body.rotation.write_to_slice(&mut figures[3..7]);
        body.velocity.write_to_slice(&mut figures[7..10]);
        body.spin.write_to_slice(&mut figures[10..]);
        let steps: [i32; 13] =
            std::array::from_fn(|index| (figures[index] * scale(index)).round() as i32);
        let residue = std::array::from_fn(|index| steps[index].wrapping_sub(self.expected(index)));
        self.advance(steps);
        residue
    }

    pub fn unpack(&mut self, residue: Residue) -> Body {
        self.advance(std::array::from_fn(|index| {
            residue[index].wrapping_add(self.expected(index))
        }));
        let figures: [f32; 13] =
            std::array::from_fn(|index| self.last[index] as f32 / scale(index));
        Body {
            position: Vec3::from_slice(&figures[..3]),
            rotation: Quat::from_slice(&figures[3..7]),
            velocity: Vec3::from_slice(&figures[7..10]),
            spin: Vec3::from_slice(&figures[10..]),
        }
    }
}
