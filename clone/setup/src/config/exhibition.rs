//! The choices of the menus' EXHIBITION form.

use serde::{Deserialize, Serialize};
use soccar_bots::Bot;
use soccar_sim::{Mode, Mutators, Rules};

use super::MatchConfig;

/// The choices of the menus' EXHIBITION form. A private match is created with the same ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exhibition {
    pub mode: Mode,
    pub arena: String,
    pub team_size: usize,
    pub bots: Bot,
    pub game_speed: f32,
    pub rules: Rules,
    pub mutators: Mutators,
}

impl Exhibition {
    /// The choices that would play `config` again.
    pub fn of(config: &MatchConfig) -> Self {
        let is_match = config.mode.is_match();
        Self {
            mode: config.mode.or_soccar(),
            arena: config.arena.clone(),
            team_size: match &config.online {
                Some(joining) => joining.team_size.into(),
                None if is_match => config.cars.len().div_ceil(2),
                None => 2,
            },
            bots: config.opponents(),
            rules: config.rules,
            // Free Play's mutators are for practice.
            mutators: if is_match { config.mutators } else { Mutators::default() },
            game_speed: config.game_speed,
        }
    }

    /// The match against bots that these choices describe, to follow `current`.
    pub fn config(&self, current: &MatchConfig) -> MatchConfig {
        let Self { mode, rules, mutators, game_speed, .. } = *self;
        // An outside bot keeps its car, and has already been told its team.
        let keeps_cars = self.bots == Bot::Outside && current.has_outside_bots();
        let mut next = MatchConfig {
            mode,
            rules,
            mutators,
            game_speed,
            choose_team: !keeps_cars,
            arena: self.arena.clone(),
            ..current.free_play()
        };
        if keeps_cars {
            next.cars.clone_from(&current.cars);
        }
        let bot = if self.bots == Bot::Outside { current.usual_bot() } else { self.bots };
        next.fill_teams(self.team_size, bot);
        next
    }
}
