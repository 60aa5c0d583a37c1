//! How a player's devices drive their car.

use serde::{Deserialize, Serialize};
use soccar_sim::Ranged;

use crate::facts::{DODGE_DEAD_ZONE, SENSITIVITIES, STICK_DEAD_ZONE};

/// Dead zones and sensitivities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ControlSettings {
    /// A stick's axis reads zero within this.
    pub dead_zone: f32,
    /// A second jump is a dodge when pitch, yaw and roll add up to this.
    pub dodge_dead_zone: f32,
    /// Multiplies steering.
    pub steering_sensitivity: f32,
    /// Multiplies pitch, yaw and roll.
    pub air_sensitivity: f32,
}

impl Default for ControlSettings {
    fn default() -> Self {
        let [least, _] = SENSITIVITIES;
        Self {
            dead_zone: STICK_DEAD_ZONE,
            dodge_dead_zone: DODGE_DEAD_ZONE,
            steering_sensitivity: least,
            air_sensitivity: least,
        }
    }
}

impl ControlSettings {
    pub fn ranges(&self) -> [Ranged; 4] {
        [
            Ranged::new("dead_zone", self.dead_zone, [0.0, 0.75]),
            Ranged::new("dodge_dead_zone", self.dodge_dead_zone, [0.1, 1.0]),
            Ranged::new("steering_sensitivity", self.steering_sensitivity, SENSITIVITIES),
            Ranged::new("air_sensitivity", self.air_sensitivity, SENSITIVITIES),
        ]
    }
}
