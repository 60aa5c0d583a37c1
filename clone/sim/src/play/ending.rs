//! From a match's last moment to its results: all stands still, and then the winners have the podium.

use glam::Vec3;

use super::{Phase, Play, spots};
use crate::facts::*;
use crate::{Body, Event, MAX_CARS, Stat, Team};

impl Play {
    /// `team` loses the match, if that is still to be decided.
    #[doc(hidden)]
    pub fn concede(&mut self, team: Team) {
        if self.is_undecided_match() {
            self.events.push(Event::Forfeit { team });
            self.is_forfeited = true;
            self.decide(team.other());
        }
    }

    /// Ends the match as it stands, if that is still to be decided.
    #[doc(hidden)]
    pub fn award(&mut self, winner: Team) {
        if self.is_undecided_match() {
            self.decide(winner);
        }
    }

    pub(super) fn decide(&mut self, winner: Team) {
        self.winner = Some(winner);
        self.enter(Phase::Won { ticks_left: WINNER_S * TICKS_PER_S }, Event::End { winner });
        self.freeze();
        let is_duel = self.seats.len() <= 2;
        if !is_duel && let Some(best) = self.ranked(winner).first() {
            self.referee.award(*best, Stat::Mvp);
        }
        self.announce_awards();
    }

    /// A team's cars, the best first.
    pub fn ranked(&self, team: Team) -> Vec<usize> {
        super::tableau::ranked(self.drivers(), |car| self.world.team(car) == team)
    }

    /// Leaves nothing that would go on sounding or trailing.
    fn freeze(&mut self) {
        let still = |body: Body| Body { velocity: Vec3::ZERO, spin: Vec3::ZERO, ..body };
        self.world.place_ball(still(self.world.ball()));
        for car in 0..self.seats.len() {
            self.seats[car].respawn = None;
            self.world.move_car(car, still(self.world.car_body(car)));
            self.world.arena.edit_car_state_full(car, |state| {
                state.is_boosting = false;
                state.is_flipping = false;
                state.is_supersonic = false;
            });
        }
    }

    /// The losers wait out of sight, on their own podium.
    pub(super) fn mount_podium(&mut self) {
        self.remove_ball();
        for team in Team::BOTH {
            for (car, spot) in self.ranked(team).into_iter().zip(PODIUM_SPOTS.iter().cycle()) {
                self.put(car, spots::turned_for(team, *spot));
            }
        }
        self.enter(Phase::Podium { ticks: 0 }, Event::Podium);
    }

    /// A step in which each car is pinned over its spot, with a full tank and a short jump.
    pub(super) fn step_on_podium(&mut self) {
        let mut pins = [Vec3::ZERO; MAX_CARS];
        for (car, pin) in pins.iter_mut().enumerate().take(self.seats.len()) {
            *pin = self.world.car_body(car).position;
            self.world.set_boost(car, 100.0);
            if self.world.arena.get_car_state(car).jump_ticks >= ticks_in(PODIUM_JUMP_S) {
                self.world.arena.edit_car_state_full(car, |state| state.jump_hold_broken = true);
            }
        }
        self.events.extend_from_slice(self.world.step());
        for (car, pin) in pins.into_iter().enumerate().take(self.seats.len()) {
            let body = self.world.car_body(car);
            let position = pin.with_z(body.position.z);
            self.world
                .move_car(car, Body { position, velocity: Vec3::Z * body.velocity.z, ..body });
        }
    }

    /// Call it on each tick from the podium on.
    pub(super) fn celebrate(&mut self) {
        match self.phase {
            Phase::Podium { ticks } if ticks == ticks_in(PODIUM_EXPLOSION_S) => {
                self.events.push(Event::PodiumExplosion)
            }
            Phase::Podium { ticks } if ticks >= ticks_in(PODIUM_S) => {
                self.enter(Phase::Results { ticks: 0 }, Event::Results);
                self.freeze();
            }
            Phase::Results { ticks } if ticks == HIGHLIGHTS_AFTER_S * TICKS_PER_S => {
                let has_saved = self.drivers().any(|driver| driver.tally.count(Stat::Save) > 0);
                if has_saved || !self.goals.is_empty() {
                    self.events.push(Event::Highlights);
                }
            }
            _ => {}
        }
    }
}
