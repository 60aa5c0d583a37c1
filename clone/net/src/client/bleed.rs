//! The gap between where a body was drawn and where a correction put it, which closes over a moment.

use glam::{Quat, Vec3};
use soccar_sim::{Body, TICK_S};

use crate::facts::{BLED_BELOW, BLEED_RATES};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bleed {
    position: Vec3,
    rotation: Quat,
}

impl Bleed {
    pub fn drawn(&self, body: Body) -> Body {
        Body {
            position: body.position + self.position,
            rotation: self.rotation * body.rotation,
            ..body
        }
    }

    /// So that `after` is drawn where `before` was.
    pub fn absorb(&mut self, before: Body, after: Body) {
        self.position += before.position - after.position;
        self.rotation = (self.rotation * before.rotation * after.rotation.inverse()).normalize();
    }

    pub fn advance(&mut self) {
        let [position_kept, rotation_kept] = BLEED_RATES.map(|rate| 1.0 - (rate * TICK_S).min(1.0));
        self.position *= position_kept;
        self.rotation = Quat::IDENTITY.slerp(self.rotation, rotation_kept);
        if self.position.length_squared() < BLED_BELOW {
            self.position = Vec3::ZERO;
        }
        let degrees = (2.0 * self.rotation.xyz().length()).to_degrees();
        if degrees * degrees < BLED_BELOW {
            self.rotation = Quat::IDENTITY;
        }
    }
}
