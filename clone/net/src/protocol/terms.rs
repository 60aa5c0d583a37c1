//! What a match is played under, and who plays. Both ends check these before they build on them.

use serde::{Deserialize, Serialize};
use soccar_bots::Bot;
pub use soccar_psynet::limits::is_line;
use soccar_sim::{
    CollisionArena, Handling, Hitbox, KickoffSpot, MAX_TEAM_SIZE, Mode, Mutators, Play, Ranged,
    Rules, Team, World,
};

/// In characters: of a player, a match and a password.
pub const LONGEST_NAME: usize = 32;
const LONGEST_LOOK: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub mode: Mode,
    pub arena: String,
    pub team_size: u8,
    /// They take every seat that no player has.
    pub bots: Option<Bot>,
    /// Until so many players have a team, it is a warm-up.
    pub players: u8,
    pub rules: Rules,
    pub mutators: Mutators,
    pub seed: u64,
}

impl Terms {
    pub fn validate(&self) -> Result<(), String> {
        let sizes = [
            Ranged::new("team_size", self.team_size.into(), [1.0, MAX_TEAM_SIZE as f32]),
            Ranged::new("players", self.players.into(), [1.0, self.seats() as f32]),
        ];
        let numbers = sizes.into_iter().chain(self.rules.ranges()).chain(self.mutators.ranges());
        Ranged::check(numbers).map_err(|error| error.to_string())?;
        if !self.mode.is_match() {
            return Err("Free Play cannot be played on a host".into());
        }
        if self.bots.is_some_and(|bot| bot > Bot::AllStar) {
            return Err("a host's `bots` are beginner, rookie, pro or all-star".into());
        }
        if is_line(&self.arena, 2 * LONGEST_NAME) {
            Ok(())
        } else {
            Err("that is no arena's name".into())
        }
    }

    pub fn seats(&self) -> usize {
        2 * usize::from(self.team_size)
    }

    /// Seats alternate between the teams.
    pub fn team_of(seat: usize) -> Team {
        Team::BOTH[seat % 2]
    }

    /// The match, or its warm-up, before its first tick.
    pub(crate) fn play(&self, collision: &CollisionArena, round: u8, is_warm_up: bool) -> Play {
        let seed = self.seed.wrapping_add(round.into());
        let mut play = Play::free(World::new(collision, self.mode, self.mutators, seed));
        for seat in 0..self.seats() {
            play.join(Self::team_of(seat), Hitbox::default(), KickoffSpot::ALL[4 - seat / 2]);
        }
        if is_warm_up { play } else { play.into_match(self.rules, seed) }
    }
}

/// A player, as the others see them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Driver {
    pub name: String,
    pub hitbox: Hitbox,
    pub handling: Handling,
    /// What the car wears. The host passes it on unread.
    pub look: Vec<u8>,
}

impl Driver {
    pub(crate) fn is_valid(&self) -> bool {
        is_line(&self.name, LONGEST_NAME)
            && self.look.len() <= LONGEST_LOOK
            && Ranged::check(self.handling.ranges()).is_ok()
    }
}
