//! A view that turns only as the player turns it.

use glam::{FloatExt, Vec2};
use soccar_sim::{Rotator, TICK_S};

use super::facts::{FREE_LOOK_DEG, FREE_LOOK_PITCH_DEG, FREE_LOOK_RATES};
use crate::easing::smoothing;

/// What turns it in one step, to the right and up.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// Its counts, times its sensitivity.
    Mouse(Vec2),
    Stick(Vec2),
}

#[derive(Clone, Copy)]
pub(super) struct FreeView {
    pub rotation: Rotator,
    /// Of its yaw and its pitch.
    rate_deg_s: Vec2,
}

impl FreeView {
    pub fn new(rotation: Rotator) -> Self {
        Self { rotation, rate_deg_s: Vec2::ZERO }
    }

    /// `scale` multiplies the turn.
    pub fn advance(&mut self, turn: Turn, scale: f32) {
        let (wanted, held_rate) = match turn {
            Turn::Mouse(counts) => (counts * FREE_LOOK_DEG[0] / TICK_S, FREE_LOOK_RATES[0]),
            Turn::Stick(stick) => (stick * FREE_LOOK_DEG[1], FREE_LOOK_RATES[1]),
        };
        for axis in 0..2 {
            let rate = if wanted[axis] == 0.0 { FREE_LOOK_RATES[0] } else { held_rate };
            self.rate_deg_s[axis] =
                self.rate_deg_s[axis].lerp(wanted[axis] * scale, smoothing(rate));
        }
        let Rotator { pitch, yaw, .. } = self.rotation;
        let pitch = pitch + self.rate_deg_s.y * TICK_S;
        self.rotation = Rotator::new(
            pitch.clamp(-FREE_LOOK_PITCH_DEG, FREE_LOOK_PITCH_DEG),
            (yaw + self.rate_deg_s.x * TICK_S) % 360.0,
            0.0,
        );
    }
}
