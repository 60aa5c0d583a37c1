//! What has been chosen for the next match.

use soccar_sim::{Mutators, Rules};

use crate::{Bot, Joining, Mode, Setup};

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub mode: Mode,
    pub arena: String,
    pub team_size: usize,
    pub bots: Bot,
    pub rules: Rules,
    pub mutators: Mutators,
    pub game_speed: f32,
    pub joining: Joining,
}

impl Draft {
    pub fn of(setup: &Setup) -> Self {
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
            team_size: self.team_size as u8,
            players: Some(2),
            ..self.joining.clone()
        };
        let Self { mode, rules, mutators, .. } = *self;
        Setup { mode, rules, mutators, arena: self.arena.clone(), ..setup.joining(joining) }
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
