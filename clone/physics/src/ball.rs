//! The one property of the ball that upstream's mutators leave out.

use crate::{Arena, UserInfoType};

impl Arena {
    /// Multiplies the ball's restitution, up to a bounce that loses nothing.
    pub fn scale_ball_bounce(&mut self, scale: f32) {
        for body in self
            .bullet_world
            .bodies_mut()
            .iter_mut()
            .filter(|body| body.user_idx == UserInfoType::Ball)
        {
            body.restitution = (body.restitution * scale).min(1.0);
        }
    }
}
