//! Which match a game plays in, as sessions, links and menus say it.

use serde::{Deserialize, Serialize};
use soccar_bots::Bot;
use soccar_net::protocol::{Side, Terms};

use super::MatchConfig;

/// A private match on a host. If this game creates it, it takes its mode, arena, rules and mutators from the [`MatchConfig`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Joining {
    /// `NAME` or `NAME:PORT`. Empty for the usual one.
    pub host: String,
    pub name: String,
    pub password: String,
    /// Without one, the player is asked.
    pub team: Option<Side>,
    /// If the match exists, it is joined.
    pub join: bool,
    /// If the match does not exist, it is created, with the next three fields.
    pub create: bool,
    pub team_size: u8,
    /// They take every seat that no player has.
    pub bots: Option<Bot>,
    /// Until so many players have a team, it is a warm-up. Without it: one with bots, and otherwise two.
    pub players: Option<u8>,
    /// A player who has no name is called "Guest" and this number, so that two guests are told apart.
    pub guest: Option<u16>,
}

impl Default for Joining {
    fn default() -> Self {
        Self::to("match")
    }
}

impl Joining {
    /// Joins the match of that name, and makes none.
    pub fn to(name: impl Into<String>) -> Self {
        Self {
            host: String::new(),
            name: name.into(),
            password: String::new(),
            team: None,
            join: true,
            create: false,
            team_size: 3,
            bots: None,
            players: None,
            guest: None,
        }
    }

    /// What the match is played under, if this game creates it.
    pub fn terms(&self, config: &MatchConfig) -> Terms {
        Terms {
            mode: config.mode.or_soccar(),
            arena: config.arena.clone(),
            team_size: self.team_size,
            bots: self.bots,
            players: self.players.unwrap_or(if self.bots.is_some() { 1 } else { 2 }),
            rules: config.rules,
            mutators: config.mutators,
            seed: config.seed,
        }
    }
}
