//! What players decide together.

use serde::{Deserialize, Serialize};

use super::{Clock, Phase, Play, Rules};
use crate::Team;
use crate::facts::{FORFEIT_VOTE_S, TICKS_PER_S};

/// Each carries when all who may vote have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Vote {
    /// A goal's replay.
    Skip,
    /// One team's vote.
    Forfeit,
}

/// Whether a driver has cast each kind.
pub(super) type Votes = [bool; Vote::ALL.len()];

impl Vote {
    pub const ALL: [Self; 2] = [Self::Skip, Self::Forfeit];

    /// `undecided` has the rules of a match that nobody has won yet.
    pub(super) fn is_open(
        self,
        phase: Phase,
        clock: Clock,
        score: [u32; 2],
        undecided: Option<Rules>,
    ) -> bool {
        match (self, undecided) {
            (Self::Skip, _) => matches!(phase, Phase::Replay { .. }),
            (Self::Forfeit, Some(rules)) => {
                let has_winning_goal =
                    phase != Phase::Active && rules.winner(score, clock, true).is_some();
                clock.played_s() >= rules.forfeit_after_s() && !has_winning_goal
            }
            (Self::Forfeit, None) => false,
        }
    }
}

impl Play {
    pub fn is_open(&self, vote: Vote) -> bool {
        vote.is_open(
            self.phase,
            self.clock,
            self.score,
            self.rules.filter(|_| self.winner.is_none()),
        )
    }

    pub fn has_voted(&self, car: usize, vote: Vote) -> bool {
        self.seats[car].votes[vote as usize]
    }

    /// It counts from the next tick. One that is not open is ignored.
    pub fn vote(&mut self, car: usize, vote: Vote) {
        if !self.is_open(vote) {
            return;
        }
        self.seats[car].votes[vote as usize] = true;
        if vote == Vote::Forfeit {
            self.forfeit_ticks[self.world.team(car).index()]
                .get_or_insert(FORFEIT_VOTE_S * TICKS_PER_S);
        }
    }

    /// The cars of `team`, or of both.
    fn voters(&self, team: Option<Team>) -> impl Iterator<Item = usize> + Clone {
        (0..self.seats.len())
            .filter(move |car| team.is_none_or(|team| self.world.team(*car) == team))
    }

    pub(super) fn carries(&self, vote: Vote, team: Option<Team>) -> bool {
        let mut voters = self.voters(team);
        voters.clone().any(|car| self.has_voted(car, vote))
            && voters.all(|car| self.seats[car].is_bot || self.has_voted(car, vote))
    }

    /// Call it on each tick.
    pub(super) fn count_forfeits(&mut self) {
        for team in Team::BOTH {
            let Some(ticks) = self.forfeit_ticks[team.index()] else { continue };
            if self.carries(Vote::Forfeit, Some(team)) {
                self.concede(team);
            }
            self.forfeit_ticks[team.index()] = ticks.checked_sub(1);
            if ticks == 0 {
                for car in self.voters(Some(team)).collect::<Vec<_>>() {
                    self.seats[car].votes[Vote::Forfeit as usize] = false;
                }
            }
        }
    }
}
