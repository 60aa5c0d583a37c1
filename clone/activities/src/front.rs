//! The title screen and the main menu, where there is a car on a turntable and no match.

use soccar_setup::Player;
use soccar_sim::{Play, Tableau};
use soccar_view::Showroom;

use crate::environment::Environment;

#[derive(Clone)]
pub struct Front {
    pub showroom: Showroom,
    /// A match that stays at its first tick, for callers that read one.
    pub(crate) idle: Play,
    pub(crate) tableau: Tableau,
}

impl Front {
    pub fn new(env: Environment, tick: u64) -> Self {
        let idle = env.config.play(env.assets.collision()).counted_from(tick);
        Self {
            showroom: Showroom::new(env.assets, env.preferences(), env.fault),
            tableau: idle.tableau(),
            idle,
        }
    }

    pub(crate) fn hold(&mut self) {
        self.idle.hold();
        self.tableau.hold();
    }

    pub(crate) fn apply_settings(&mut self, env: Environment, earlier: &Player) {
        if env.needs_new_levels(earlier) {
            self.showroom.reload_levels(env.assets, env.preferences());
        }
    }
}
