//! A match that is played in one place and followed in others. A follower predicts motion, and takes
//! every decision from its host.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::votes::Votes;
use super::{Clock, Phase, Play};
use crate::facts::RESPAWN_SPOTS;
use crate::{Body, Event, Goal, TICK_S, Tally, Team};

/// So many seconds that a tick takes nothing off them.
const FOR_GOOD_S: f32 = 1e9;

/// What a host has decided.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub score: [u32; 2],
    last_goal: Option<Goal>,
    winner: Option<Team>,
    is_forfeited: bool,
    /// Each car's votes, and the spot that it will return to.
    seats: Vec<(Votes, Option<u8>)>,
}

#[doc(hidden)]
impl Play {
    /// From now on it scores no goal, ends no phase but a countdown, and brings back no wreck.
    pub fn following(self) -> Self {
        Self { follows: true, ..self }
    }

    pub(super) fn predict(&mut self) {
        self.hold();
        for car in 0..self.seats.len() {
            if self.world.arena.get_car_state(car).is_demoed {
                self.world.keep_wrecked(car, 2.0 * TICK_S);
            }
        }
        self.pass_time();
        match self.phase {
            Phase::Active if self.rules.is_some() => self.run_clock(),
            Phase::Countdown { ticks_left: ..=1 } => self.enter(Phase::Active, Event::Go),
            // Any other phase stays at its last tick until the host ends it.
            mut phase => {
                if !phase.count_tick() {
                    self.phase = phase;
                }
            }
        }
    }

    pub fn standing(&self) -> Standing {
        let seat = |seat: &super::Seat| (seat.votes, seat.respawn.map(|(choice, _)| choice as u8));
        Standing {
            score: self.score,
            last_goal: self.goals.last().copied(),
            winner: self.winner,
            is_forfeited: self.is_forfeited,
            seats: self.seats.iter().map(seat).collect(),
        }
    }

    pub fn set_standing(&mut self, standing: &Standing) {
        self.score = standing.score;
        self.winner = standing.winner;
        self.goals = Vec::from_iter(standing.last_goal);
        self.is_forfeited = standing.is_forfeited;
        for (seat, (votes, choice)) in self.seats.iter_mut().zip(&standing.seats) {
            seat.votes = *votes;
            seat.respawn = choice.map(|choice| (usize::from(choice) % RESPAWN_SPOTS.len(), 0));
        }
    }

    pub fn set_tally(&mut self, car: usize, tally: Tally) {
        self.referee.set_tally(car, tally);
    }

    pub fn set_phase(&mut self, mut phase: Phase, has_ball: bool) {
        if let Some(left) = phase.ticks_left() {
            *left = (*left).max(1);
        }
        self.phase = phase;
        self.has_ball = has_ball;
    }

    pub fn set_score(&mut self, score: [u32; 2]) {
        self.score = score;
    }

    pub fn set_clock(&mut self, clock: Clock) {
        self.clock = clock.bounded();
    }

    /// An empty seat's car is out of the match. When it is taken again, the car comes back as a wreck does.
    pub fn set_empty(&mut self, car: usize, is_empty: bool) {
        if std::mem::replace(&mut self.seats[car].is_empty, is_empty) != is_empty && !self.follows {
            let team = self.world.team(car);
            self.put(car, super::spots::respawn(team, car / 2 % RESPAWN_SPOTS.len()));
        }
    }

    /// Farther from the ball than any spot, so that no bot leaves the kickoff to it.
    pub(super) fn park(&mut self, car: usize) {
        let behind_goal = Vec3::new(0.0, -5600.0 * self.world.team(car).attack(), 20.0);
        self.world.renew_car(car, Body::at(behind_goal));
        self.world.keep_wrecked(car, FOR_GOOD_S);
    }
}
