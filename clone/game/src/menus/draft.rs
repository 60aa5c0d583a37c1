//! What has been chosen for the next exhibition match.

use soccar_sim::{Mutators, Rules};

use crate::{Bot, Mode, Setup};

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub mode: Mode,
    pub arena: String,
    pub team_size: usize,
    pub bots: Bot,
    pub rules: Rules,
    pub mutators: Mutators,
    pub game_speed: f32,
}

impl Draft {
    pub fn of(setup: &Setup) -> Self {
        let is_match = setup.mode != Mode::FreePlay;
        Self {
            mode: if is_match { setup.mode } else { Mode::Soccar },
            arena: setup.arena.clone(),
            team_size: if is_match { setup.cars.len().div_ceil(2) } else { 2 },
            bots: if setup.has_outside_bots() { Bot::Outside } else { setup.usual_bot() },
            rules: setup.rules,
            // Free Play's departures are for practice.
            mutators: if is_match { setup.mutators } else { Mutators::default() },
            game_speed: setup.game_speed,
        }
    }

    pub fn applied_to(&self, setup: &Setup) -> Setup {
        let Self { mode, rules, mutators, game_speed, .. } = *self;
        // An outside bot keeps its car and has been told its team. Ours make up any more.
        let keeps_cars = self.bots == Bot::Outside && setup.has_outside_bots();
        let mut next = Setup {
            mode,
            rules,
            mutators,
            game_speed,
            choose_team: !keeps_cars,
            arena: self.arena.clone(),
            ..setup.alone()
        };
        if keeps_cars {
            next.cars.clone_from(&setup.cars);
        }
        next.fill_teams(
            self.team_size,
            if self.bots == Bot::Outside { setup.usual_bot() } else { self.bots },
        );
        next
    }
}
