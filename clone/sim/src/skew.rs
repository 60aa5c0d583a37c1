//! Makes one force wrong, so that a seeded fault can show that the checks notice.

use crate::World;

#[derive(Clone, Copy, Debug)]
pub enum Force {
    Grip,
    Jump,
    Dodge,
    Hit,
    Bump,
}

impl World {
    #[doc(hidden)]
    pub fn skew(&mut self, force: Force, scale: f32) {
        let mut config = *self.arena.mutator_config();
        match force {
            Force::Grip => config.grip_scale *= scale,
            Force::Jump => {
                config.jump_immediate_force *= scale;
                config.jump_accel *= scale;
            }
            Force::Dodge => config.dodge_scale *= scale,
            Force::Hit => config.ball_hit_extra_force_scale *= scale,
            Force::Bump => config.bump_force_scale *= scale,
        }
        self.arena.set_mutator_config(config);
    }
}
