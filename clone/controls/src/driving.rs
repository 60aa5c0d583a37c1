//! The two aids that turn a player's actions into their car's controls, and that remember earlier ticks.

use soccar_sim::{Controls, TICK_S};

use crate::facts::{MOUSE_DEAD_ZONE, MOUSE_DECAY_PER_S, MOUSE_TRAVEL};
use crate::intent::Intent;
use crate::settings::ControlSettings;

/// Mouse steering and pitch safety.
#[derive(Clone, Debug, Default)]
pub struct DrivingAids {
    /// The mouse's recent motion, to the right and forwards.
    mouse: [f32; 2],
    /// Since the car left the ground, the player has let go of nose-down, or has rolled.
    has_taken_over: bool,
    was_jumping: bool,
}

impl DrivingAids {
    /// Call it once a tick.
    pub fn controls(
        &mut self,
        intent: &Intent,
        settings: &ControlSettings,
        is_on_ground: bool,
    ) -> Controls {
        let mut controls = intent.controls();
        if settings.mouse_steering {
            let [right, forwards] = self.follow_mouse(intent, settings, is_on_ground);
            if controls.steer == 0.0 {
                controls.steer = right;
                (controls.yaw, controls.roll) = intent.yaw_and_roll(right);
            }
            if controls.pitch == 0.0 && !is_on_ground {
                controls.pitch = -forwards;
            }
        }

        let is_diving = intent.dives_by_key && controls.pitch < 0.0;
        self.has_taken_over =
            !is_on_ground && (self.has_taken_over || !is_diving || controls.roll != 0.0);
        // A dodge reads the pitch in the tick in which jump is pressed.
        let starts_jump = !std::mem::replace(&mut self.was_jumping, controls.jump) && controls.jump;
        if settings.pitch_safety && is_diving && !self.has_taken_over && !starts_jump {
            controls.pitch = 0.0;
        }
        controls
    }

    fn follow_mouse(
        &mut self,
        intent: &Intent,
        settings: &ControlSettings,
        is_on_ground: bool,
    ) -> [f32; 2] {
        let travel = MOUSE_TRAVEL[usize::from(!is_on_ground)];
        let counts = intent.mouse.unwrap_or_default();
        std::array::from_fn(|axis| {
            let left = self.mouse[axis] * (1.0 - MOUSE_DECAY_PER_S * TICK_S);
            let moved = (left + counts[axis] * settings.mouse_sensitivity).clamp(-travel, travel);
            self.mouse[axis] = moved;
            (moved.abs() / travel - MOUSE_DEAD_ZONE).max(0.0).copysign(moved) + 0.0
        })
    }
}
