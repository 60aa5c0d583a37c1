//! Makes one force or one rule wrong, so that a seeded fault can show that the checks notice.

use crate::World;

#[derive(Clone, Copy, Debug)]
pub enum Force {
    Grip,
    Jump,
    Dodge,
    Hit,
    Bump,
}

/// A deliberate bug in the rules, which has an effect only with the `faults` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    BlastInstant,
    SlowMotionShallow,
    KickoffsRedrawn,
    ReplayFixedLength,
    EveryTouchScores,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flawed(pub Option<Flaw>);

impl Flawed {
    pub fn is(self, flaw: Flaw) -> bool {
        cfg!(feature = "faults") && self.0 == Some(flaw)
    }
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
