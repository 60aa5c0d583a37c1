//! What has been chosen for the next match.

use serde::{Deserialize, Serialize};
use soccar_sim::{Mutators, Rules};

use crate::{Bot, Joining, Mode, Setup};

/// The choices of the menus' EXHIBITION form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exhibition {
    pub(super) mode: Mode,
    pub(super) arena: String,
    pub(super) team_size: usize,
    pub(super) bots: Bot,
    pub(super) game_speed: f32,
    pub(super) rules: Rules,
    pub(super) mutators: Mutators,
}

/// A private match is played under the same choices.
#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub game: Exhibition,
    pub joining: Joining,
}

impl Exhibition {
    /// Those that would play `setup` again.
    pub(super) fn of(setup: &Setup) -> Self {
        let is_match = setup.mode != Mode::FreePlay;
        Self {
            mode: if is_match { setup.mode } else { Mode::Soccar },
            arena: setup.arena.clone(),
            team_size: match &setup.online {
                Some(joining) => joining.team_size.into(),
                None if is_match => setup.cars.len().div_ceil(2),
                None => 2,
            },
            bots: if setup.has_outside_bots() { Bot::Outside } else { setup.usual_bot() },
            rules: setup.rules,
            // Free Play's departures are for practice.
            mutators: if is_match { setup.mutators } else { Mutators::default() },
            game_speed: setup.game_speed,
        }
    }
}

impl Draft {
    pub fn of(setup: &Setup) -> Self {
        Self {
            game: setup.exhibition.clone().unwrap_or_else(|| Exhibition::of(setup)),
            joining: setup
                .online
                .clone()
                .unwrap_or(Joining { bots: Some(Bot::Rookie), ..Joining::to("") }),
        }
    }

    pub fn match_name(&self) -> String {
        Some(super::tidy_name(&self.joining.name))
            .filter(|name| !name.is_empty())
            .unwrap_or(Joining::default().name)
    }

    /// A private match, to make or to join.
    pub fn online(&self, setup: &Setup, create: bool) -> Setup {
        let joining = Joining {
            name: self.match_name(),
            password: super::tidy_name(&self.joining.password),
            team: None,
            join: !create,
            create,
            team_size: self.game.team_size as u8,
            players: Some(2),
            ..self.joining.clone()
        };
        let Exhibition { mode, rules, mutators, .. } = self.game;
        Setup { mode, rules, mutators, arena: self.game.arena.clone(), ..setup.joining(joining) }
    }

    pub fn applied_to(&self, setup: &Setup) -> Setup {
        let Exhibition { mode, rules, mutators, game_speed, .. } = self.game;
        // An outside bot keeps its car and has been told its team. Ours make up any more.
        let keeps_cars = self.game.bots == Bot::Outside && setup.has_outside_bots();
        let mut next = Setup {
            mode,
            rules,
            mutators,
            game_speed,
            choose_team: !keeps_cars,
            arena: self.game.arena.clone(),
            ..setup.alone()
        };
        if keeps_cars {
            next.cars.clone_from(&setup.cars);
        }
        next.fill_teams(
            self.game.team_size,
            if self.game.bots == Bot::Outside { setup.usual_bot() } else { self.game.bots },
        );
        next
    }
}
