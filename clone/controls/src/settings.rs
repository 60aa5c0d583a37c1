//! How a player's devices drive their car.

use serde::{Deserialize, Serialize};
use soccar_sim::{Handling, Ranged};

use crate::facts::{DODGE_DEAD_ZONE, MOUSE_SENSITIVITY, STICK_DEAD_ZONE};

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
    /// Multiplies pitch, yaw and roll, but not for a dodge.
    pub air_sensitivity: f32,
    /// A key that has held the nose down since the car left the ground does not pitch it.
    pub pitch_safety: bool,
    /// The mouse steers, and turns the car in the air.
    pub mouse_steering: bool,
    /// Multiplies the mouse's motion, for steering and for free look.
    pub mouse_sensitivity: f32,
}

impl Default for ControlSettings {
    fn default() -> Self {
        let Handling { steering_sensitivity, air_sensitivity, .. } = Handling::default();
        Self {
            dead_zone: STICK_DEAD_ZONE,
            dodge_dead_zone: DODGE_DEAD_ZONE,
            steering_sensitivity,
            air_sensitivity,
            pitch_safety: true,
            mouse_steering: false,
            mouse_sensitivity: MOUSE_SENSITIVITY.0,
        }
    }
}

impl ControlSettings {
    /// The part of them that the car applies.
    pub fn handling(&self) -> Handling {
        let Self { dodge_dead_zone, steering_sensitivity, air_sensitivity, .. } = *self;
        Handling { dodge_dead_zone, steering_sensitivity, air_sensitivity }
    }

    pub fn ranges(&self) -> [Ranged; 5] {
        let [dodge, steering, air] = self.handling().ranges();
        [
            Ranged::new("dead_zone", self.dead_zone, [0.0, 0.75]),
            dodge,
            steering,
            air,
            Ranged::new("mouse_sensitivity", self.mouse_sensitivity, MOUSE_SENSITIVITY.1),
        ]
    }
}
