//! The jolt that an impact gives the displayed view.

use glam::Vec3;
use soccar_controls::PLAYER;
use soccar_sim::{Event, Rotator, TICK_S, Tableau};

use super::facts::{SHAKE_DEG, SHAKE_FULL_HIT_UU_S, SHAKE_HZ, SHAKE_REACH_UU, SHAKE_S};

/// What the player has felt of impacts. It shakes the camera and rumbles the gamepad.
#[derive(Clone, Copy, Default)]
pub(super) struct Shake {
    /// From 0 to 1.
    pub strength: f32,
    age_s: f32,
}

impl Shake {
    pub fn advance(&mut self, tableau: &Tableau) {
        let felt_from =
            |at: Vec3| 1.0 - at.distance(tableau.cars[PLAYER].body.position) / SHAKE_REACH_UU;
        let jolt = |event: &Event| match *event {
            Event::BallHit { car: PLAYER, kick_uu_s, .. } => {
                0.7 * (kick_uu_s / SHAKE_FULL_HIT_UU_S).min(1.0)
            }
            Event::Bump { car: PLAYER, .. } | Event::Bump { victim: PLAYER, .. } => 0.5,
            Event::Demolition { victim, .. } => felt_from(tableau.cars[victim].body.position),
            Event::Goal { .. } => felt_from(tableau.ball.position).max(0.5),
            _ => 0.0,
        };
        let left = (self.strength - TICK_S / SHAKE_S).max(0.0);
        self.strength = tableau.events.iter().map(jolt).fold(left, f32::max);
        self.age_s = if left > 0.0 { self.age_s + TICK_S } else { 0.0 };
    }

    pub fn turn(&self) -> Rotator {
        let [pitch, yaw, roll] = SHAKE_HZ.map(|hz| {
            libm::sinf(self.age_s * hz * std::f32::consts::TAU)
                * self.strength
                * self.strength
                * SHAKE_DEG
        });
        Rotator::new(pitch, yaw, roll)
    }
}
