//! What has been chosen for the next match.

use soccar_bots::Bot;
use soccar_setup::{Exhibition, Joining, Launch, MatchConfig, tidy_name};

#[derive(Clone, PartialEq)]
pub struct Draft {
    /// A private match is created with these choices too.
    pub game: Exhibition,
    pub joining: Joining,
}

impl Draft {
    pub fn new(launch: &Launch, config: &MatchConfig) -> Self {
        let blank = || Joining { bots: Some(Bot::Rookie), ..Joining::to("") };
        Self {
            game: launch.exhibition.clone().unwrap_or_else(|| Exhibition::of(config)),
            joining: config.online.clone().unwrap_or_else(blank),
        }
    }

    pub fn match_name(&self) -> String {
        let name = tidy_name(&self.joining.name);
        if name.is_empty() { Joining::default().name } else { name }
    }

    /// The private match that the forms describe, to create or to join.
    pub fn private_match(&self, current: &MatchConfig, create: bool) -> MatchConfig {
        let joining = Joining {
            name: self.match_name(),
            password: tidy_name(&self.joining.password),
            team: None,
            join: !create,
            create,
            team_size: self.game.team_size as u8,
            players: Some(2),
            ..self.joining.clone()
        };
        let Exhibition { mode, rules, mutators, .. } = self.game;
        let arena = self.game.arena.clone();
        MatchConfig { mode, rules, mutators, arena, ..current.joining(joining) }
    }

    /// Free Play in the chosen arena.
    pub fn free_play(&self, current: &MatchConfig) -> MatchConfig {
        MatchConfig { arena: self.game.arena.clone(), ..current.free_play() }
    }
}
