//! What a player can be credited with, and what each is worth.

pub(crate) mod facts;
mod referee;
mod threat;
mod touch;

use facts::{CENTRE_POINTS, CLEAR_POINTS, KIND_POINTS, POINTS, RARE_POINTS, THIRD_POINTS};
pub use referee::{Goal, Referee};
pub use touch::Touch;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum Stat {
    Goal,
    Assist,
    Save,
    /// In place of a save, and counted as one too.
    EpicSave,
    Shot,
    Touch,
    Centre,
    Clear,
    AerialGoal,
    LongGoal,
    BackwardsGoal,
    BicycleGoal,
    TurtleGoal,
    PoolShot,
    OvertimeGoal,
    HatTrick,
    Playmaker,
    Saviour,
    Demolition,
    /// The seventh demolition.
    Extermination,
    /// The ball hit a post or the bar.
    Post,
    LowFive,
    HighFive,
    Mvp,
    /// This and those after it are counted, and never announced.
    OwnGoal,
    Pickup,
    Bump,
}

impl Stat {
    /// Each with its name, in the order of their declaration.
    #[rustfmt::skip]
    pub const ALL: [(Self, &str); Self::Bump as usize + 1] = [
        (Self::Goal, "goal"), (Self::Assist, "assist"), (Self::Save, "save"), (Self::EpicSave, "epic-save"),
        (Self::Shot, "shot"), (Self::Touch, "touch"), (Self::Centre, "centre"), (Self::Clear, "clear"),
        (Self::AerialGoal, "aerial-goal"), (Self::LongGoal, "long-goal"), (Self::BackwardsGoal, "backwards-goal"),
        (Self::BicycleGoal, "bicycle-goal"), (Self::TurtleGoal, "turtle-goal"), (Self::PoolShot, "pool-shot"),
        (Self::OvertimeGoal, "overtime-goal"), (Self::HatTrick, "hat-trick"),
        (Self::Playmaker, "playmaker"), (Self::Saviour, "saviour"), (Self::Demolition, "demolition"),
        (Self::Extermination, "extermination"), (Self::Post, "post"), (Self::LowFive, "low-five"),
        (Self::HighFive, "high-five"), (Self::Mvp, "mvp"), (Self::OwnGoal, "own-goal"),
        (Self::Pickup, "pickup"), (Self::Bump, "bump"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The rest are given in silence.
    pub fn is_announced(self) -> bool {
        !matches!(self, Self::Touch | Self::Post) && self < Self::OwnGoal
    }

    pub fn points(self) -> u32 {
        use Stat::*;
        match self {
            Goal | Assist | Save | EpicSave | Shot | Touch => POINTS[self as usize],
            Centre => CENTRE_POINTS,
            Clear => CLEAR_POINTS,
            AerialGoal | BicycleGoal => KIND_POINTS,
            HatTrick | Playmaker | Saviour => THIRD_POINTS,
            OvertimeGoal => RARE_POINTS[0],
            Extermination => RARE_POINTS[1],
            Post => RARE_POINTS[2],
            LowFive => RARE_POINTS[3],
            HighFive => RARE_POINTS[4],
            LongGoal | BackwardsGoal | TurtleGoal | PoolShot => RARE_POINTS[5],
            Demolition | Mvp | OwnGoal | Pickup | Bump => 0,
        }
    }
}

/// One player's figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    pub points: u32,
    counts: [u32; Stat::Bump as usize + 1],
}

impl Tally {
    #[doc(hidden)]
    pub fn add(&mut self, stat: Stat, count: u32) {
        self.counts[stat as usize] = self.count(stat).saturating_add(count);
    }
    pub fn count(&self, stat: Stat) -> u32 {
        self.counts[stat as usize]
    }
}
