//! Which match a game plays in, as sessions, links and menus say it.

use serde::{Deserialize, Serialize};
use soccar_bots::Bot;
use soccar_net::protocol::{Driver, Hello, LONGEST_NAME, Side, Terms, is_line};

use crate::game::PLAYER;
use crate::{Assets, Setup};

/// A private match on a host. One that this game makes takes its mode, arena, rules and mutators from the [`Setup`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Joining {
    /// `NAME` or `NAME:PORT`. Empty for the usual one.
    pub host: String,
    pub name: String,
    pub password: String,
    /// Without one, the player is asked.
    pub team: Option<Side>,
    /// If the match exists, it is joined.
    pub join: bool,
    /// If it does not, it is made, with the three below.
    pub create: bool,
    pub team_size: u8,
    /// They take every seat that no player has.
    pub bots: Option<Bot>,
    /// Until so many players have a team, it is a warm-up. Without it: one with bots, and otherwise two.
    pub players: Option<u8>,
    /// A player who has no name yet is "Guest" and this, so that two such are not taken for one.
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

    fn terms(&self, setup: &Setup) -> Terms {
        Terms {
            arena: setup.arena.clone(),
            team_size: self.team_size,
            bots: self.bots,
            players: self.players.unwrap_or(if self.bots.is_some() { 1 } else { 2 }),
            rules: setup.rules,
            mutators: setup.mutators_in_force(),
            seed: setup.seed,
        }
    }

    pub(crate) fn validate(&self, setup: &Setup) -> Result<(), String> {
        let is_alone =
            setup.cars.len() == 1 && !setup.cars[PLAYER].is_outside() && !setup.choose_team;
        let faults = [
            (!is_line(&self.name, LONGEST_NAME), "its `name` is 1 to 32 characters on one line"),
            (
                !self.password.is_empty() && !is_line(&self.password, LONGEST_NAME),
                "its `password` is up to 32 characters on one line, and not all spaces",
            ),
            (!self.join && !self.create, "`join` or `create` must be true"),
            (
                !is_alone,
                "its host has the other cars, so put `team_size`, `bots` and `team` under `online`",
            ),
            (
                setup.cars[PLAYER].bot == Some(Bot::Nexto),
                "the `bot` of an online player is one of our own",
            ),
            (
                setup.screen.is_some()
                    || setup.training.is_some()
                    || setup.replay.is_some()
                    || setup.moment.is_some(),
                "leave out `screen`, `training`, `replay` and `moment`",
            ),
            (setup.game_speed != 1.0, "it has no `game_speed`"),
        ];
        faults
            .into_iter()
            .find(|(is_wrong, _)| *is_wrong)
            .map_or_else(|| self.terms(setup).validate(), |(_, cause)| Err(cause.into()))
    }

    pub(super) fn hello(&self, setup: &Setup, assets: &Assets) -> Hello {
        let car = &setup.cars[PLAYER];
        let guest =
            self.guest.filter(|_| car.name.is_none()).map(|number| format!("Guest {number}"));
        let name: String = guest
            .unwrap_or_else(|| setup.name(PLAYER).to_string())
            .chars()
            .filter(|each| is_line(&format!("a{each}"), 2))
            .collect();
        Hello {
            geometry: assets.collision().digest(),
            room: self.name.clone(),
            password: self.password.clone(),
            terms: self.create.then(|| self.terms(setup)),
            may_join: self.join,
            driver: Driver {
                name,
                hitbox: car.hitbox,
                dodge_dead_zone: setup.dodge_hundredths(),
                look: toml::to_string(&car.loadout).unwrap_or_default().into(),
            },
            side: self.team,
            token: None,
        }
    }
}

impl Setup {
    /// An online match, under this one's settings and profile.
    pub fn joining(&self, joining: Joining) -> Self {
        let Self { mode, rules, mutators, .. } = *self;
        Self {
            online: Some(joining),
            screen: None,
            notice: None,
            mode,
            rules,
            mutators,
            ..self.alone()
        }
    }

    pub(crate) fn dodge_hundredths(&self) -> u8 {
        ((self.controls.dodge_dead_zone * 100.0).round() as u8).clamp(1, 100)
    }
}
