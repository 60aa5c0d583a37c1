//! Where cars are put: at a kickoff, and after a demolition.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::facts::{CAR_REST_HEIGHT_UU, KICKOFF_SPOTS, RESPAWN_SPOTS};
use crate::{Body, Rotator, Team};

/// Where a car starts. Left and right are the driver's, facing the other goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KickoffSpot {
    RightCorner,
    LeftCorner,
    BackRight,
    BackLeft,
    #[default]
    Centre,
}

impl KickoffSpot {
    pub const ALL: [Self; 5] =
        [Self::RightCorner, Self::LeftCorner, Self::BackRight, Self::BackLeft, Self::Centre];

    pub(super) fn shuffled(dice: &mut Dice) -> [Self; 5] {
        let mut spots = Self::ALL;
        for last in 1..spots.len() {
            spots.swap(last, dice.below(last + 1));
        }
        spots
    }

    pub(super) fn body(self, team: Team) -> Body {
        turned_for(team, KICKOFF_SPOTS[self as usize])
    }
}

/// `spot` is blue's x, y and yaw.
pub(super) fn turned_for(team: Team, [x, y, yaw]: [f32; 3]) -> Body {
    let turn = if team == Team::Blue { 0.0 } else { 180.0 };
    Body {
        rotation: Rotator::new(0.0, yaw + turn, 0.0).to_quat(),
        ..Body::at(Vec3::new(x * team.attack(), y * team.attack(), CAR_REST_HEIGHT_UU))
    }
}

/// From the driver's left.
pub(super) fn respawn(team: Team, choice: usize) -> Body {
    turned_for(team, RESPAWN_SPOTS[choice])
}

/// Seeded draws, the same on every platform (SplitMix64).
#[derive(Clone, Copy, Debug)]
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % count as u64) as usize
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }
}
