//! Departures from the standard physics.

use serde::{Deserialize, Serialize};
use soccar_physics::{DemoMode, MutatorConfig};

use crate::facts::{RECHARGE_AFTER_S, RECHARGES_PER_S, RESPAWN_S};
use crate::{Mode, Ranged};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BoostAmount {
    #[default]
    Standard,
    SlowRecharge,
    RapidRecharge,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Demolition {
    #[default]
    Standard,
    Off,
    FriendlyFire,
    OnContact,
    OnContactFriendlyFire,
}

/// A number without a unit is a multiple of the standard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mutators {
    pub gravity: f32,
    pub boost_strength: f32,
    /// Overrides `boost_amount`.
    pub unlimited_boost: bool,
    pub boost_amount: BoostAmount,
    pub ball_size: f32,
    pub ball_weight: f32,
    pub ball_bounce: f32,
    /// Of its top speed.
    pub ball_speed: f32,
    pub demolition: Demolition,
    pub respawn_s: f32,
}

impl Default for Mutators {
    fn default() -> Self {
        Self {
            gravity: 1.0,
            boost_strength: 1.0,
            unlimited_boost: false,
            boost_amount: BoostAmount::default(),
            ball_size: 1.0,
            ball_weight: 1.0,
            ball_bounce: 1.0,
            ball_speed: 1.0,
            demolition: Demolition::default(),
            respawn_s: RESPAWN_S,
        }
    }
}

impl Mutators {
    /// Each number, with the range in which the physics holds.
    pub fn ranges(&self) -> [Ranged; 7] {
        [
            Ranged::new("gravity", self.gravity, [-20.0, 20.0]),
            Ranged::new("boost_strength", self.boost_strength, [-20.0, 20.0]),
            Ranged::new("ball_size", self.ball_size, [0.5, 3.0]),
            Ranged::new("ball_weight", self.ball_weight, [0.1, 10.0]),
            Ranged::new("ball_bounce", self.ball_bounce, [0.5, 1.6]),
            Ranged::new("ball_speed", self.ball_speed, [0.1, 1.5]),
            Ranged::new("respawn_s", self.respawn_s, [0.5, 10.0]),
        ]
    }

    pub(crate) fn to_physics(self, mode: Mode) -> MutatorConfig {
        use Demolition::*;
        let mut config = MutatorConfig::new(mode.definition().physics);
        config.gravity *= self.gravity;
        config.boost_accel_ground *= self.boost_strength;
        config.boost_accel_air *= self.boost_strength;
        config.ball_radius *= self.ball_size;
        config.ball_mass *= self.ball_weight;
        config.ball_max_speed *= self.ball_speed;
        config.respawn_delay = self.respawn_s;
        config.enable_team_demos = matches!(self.demolition, FriendlyFire | OnContactFriendlyFire);
        config.demo_mode = match self.demolition {
            Standard | FriendlyFire => DemoMode::Normal,
            Off => DemoMode::Disabled,
            OnContact | OnContactFriendlyFire => DemoMode::OnContact,
        };
        match self.boost_amount {
            _ if self.unlimited_boost => {
                config.boost_used_per_second = 0.0;
                config.car_spawn_boost_amount = config.car_max_boost_amount;
            }
            BoostAmount::Standard => {}
            BoostAmount::None => {
                config.car_spawn_boost_amount = 0.0;
                config.boost_pads_enabled = false;
            }
            recharge => {
                config.recharge_boost_enabled = true;
                config.recharge_boost_delay = RECHARGE_AFTER_S;
                config.recharge_boost_per_second =
                    RECHARGES_PER_S[usize::from(recharge == BoostAmount::RapidRecharge)];
            }
        }
        config
    }
}
