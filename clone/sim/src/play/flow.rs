//! From one phase to the next.

use glam::Vec3;

use super::{COUNTDOWN, KickoffSpot, Overtime, Phase, Play, Vote, spots};
use crate::facts::*;
use crate::mode::Serve;
use crate::{Body, CarPlacement, Controls, Event, Stat, TICK_S, Team, Touch};

/// A ball that has scored waits here, behind the goal, where no car can reach it.
pub(super) const SPENT_BALL_Y_UU: f32 = 6400.0;

impl Play {
    /// Advances one tick.
    pub fn step(&mut self) {
        if self.follows {
            return self.predict();
        }
        self.hold();
        if !self.is_open(Vote::Skip) {
            self.move_world();
        }
        let skips = self.is_open(Vote::Skip) && self.carries(Vote::Skip, None);
        let ends = match &mut self.phase {
            Phase::Podium { ticks } => {
                *ticks = ticks.saturating_add(1);
                false
            }
            phase => phase.ticks_left().is_some_and(|ticks_left| {
                *ticks_left = ticks_left.saturating_sub(1);
                skips || *ticks_left == 0
            }),
        };
        match self.phase {
            Phase::Active => self.judge_play(),
            _ if ends => self.end_phase(),
            Phase::AfterGoal { .. } | Phase::Won { .. } if self.has_ball => self.remove_ball(),
            _ => {}
        }
        if self.is_open(Vote::Forfeit)
            && let Some(team) =
                Team::BOTH.into_iter().find(|team| self.carries(Vote::Forfeit, Some(*team)))
        {
            self.concede(team);
        }
    }

    /// `team` loses the match, if that is still to be decided.
    #[doc(hidden)]
    pub fn concede(&mut self, team: Team) {
        if self.rules.is_some() && self.winner.is_none() {
            self.events.push(Event::Forfeit { team });
            self.is_forfeited = true;
            self.decide(team.other());
        }
    }

    /// Ends the match as it stands, if that is still to be decided.
    #[doc(hidden)]
    pub fn award(&mut self, winner: Team) {
        if self.rules.is_some() && self.winner.is_none() {
            self.decide(winner);
        }
    }

    pub(super) fn move_world(&mut self) {
        for car in 0..self.seats.len() {
            let asked = self.world.controls(car);
            match self.phase {
                Phase::Countdown { .. } => self
                    .world
                    .set_controls(car, Controls { steer: asked.steer, ..Controls::default() }),
                Phase::Podium { .. } => {
                    self.world.set_controls(car, Controls { throttle: 0.0, ..asked });
                    let body = self.world.car(car).body;
                    self.world.correct_car(
                        car,
                        Body { velocity: Vec3::Z * body.velocity.z.min(400.0), ..body },
                    );
                }
                _ => {}
            }
            if let Some((choice, steered)) = &mut self.seats[car].respawn {
                let steers = asked.steer.round() as i8;
                if std::mem::replace(steered, steers) != steers {
                    *choice =
                        choice.saturating_add_signed(steers.into()).min(RESPAWN_SPOTS.len() - 1);
                }
            }
        }
        self.events.extend_from_slice(self.world.step());
        self.steps += 1;
        if self.rules.is_some() {
            self.follow_wrecks();
        } else if !matches!(self.phase, Phase::Countdown { .. }) {
            self.clock.advance(true);
        }
    }

    fn follow_wrecks(&mut self) {
        if self.follows {
            return;
        }
        for index in 0..self.events.len() {
            match self.events[index] {
                Event::Demolition { victim, .. } => {
                    self.seats[victim].respawn = Some((
                        self.dice.below(RESPAWN_SPOTS.len()),
                        self.world.controls(victim).steer.round() as i8,
                    ))
                }
                Event::Respawn { car } => {
                    let wanted = self.seats[car].respawn.take().map_or(0, |(choice, _)| choice);
                    let team = self.world.team(car);
                    let spots = (wanted..)
                        .take(RESPAWN_SPOTS.len())
                        .map(|choice| spots::respawn(team, choice % RESPAWN_SPOTS.len()));
                    let is_free = |spot: &Body| {
                        self.world.cars().enumerate().all(|(other, there)| {
                            other == car || there.body.position.distance(spot.position) > 150.0
                        })
                    };
                    self.put(
                        car,
                        spots.clone().find(is_free).unwrap_or(spots::respawn(team, wanted)),
                    );
                }
                _ => {}
            }
        }
    }

    pub(super) fn run_clock(&mut self) {
        self.clock.advance(self.events.iter().any(|event| matches!(event, Event::BallHit { .. })));
    }

    fn judge_play(&mut self) {
        let ball = self.world.ball();
        let time_s = self.steps as f32 * TICK_S;
        if self.rules.is_some() {
            self.run_clock();
            for event in &self.events {
                match *event {
                    Event::BallHit { car, .. } => self.referee.touch(
                        time_s,
                        Touch {
                            car,
                            team: self.world.team(car),
                            by: self.world.car(car).body,
                            ball: ball.position,
                        },
                    ),
                    Event::Demolition { car, victim }
                        if self.world.team(car) != self.world.team(victim) =>
                    {
                        self.referee.award(car, Stat::Demolition)
                    }
                    Event::Pickup { car, .. } => self.referee.count(car, Stat::Pickup),
                    Event::Bump { car, .. } => self.referee.count(car, Stat::Bump),
                    _ => {}
                }
            }
            self.referee.watch(time_s, ball);
        }
        if let Some(team) = self.world.scorer() {
            self.score[team.index()] += 1;
            self.phase = Phase::AfterGoal { ticks_left: AFTER_GOAL_S * TICKS_PER_S };
            self.events.push(Event::Goal { team });
            self.blast(ball.position);
            if self.rules.is_some() {
                self.goals.push(self.referee.goal(time_s, team, ball, self.clock));
            }
        } else if self.clock.ticks_left() == Some(0) && self.world.ball_is_down() {
            self.resume();
        } else if self.clock.overtime_has_run_out() {
            let first = self.goals.first().map(|goal| goal.team);
            match self.rules.map(|rules| rules.overtime) {
                Some(Overtime::FirstScorer) if let Some(first) = first => self.decide(first),
                Some(Overtime::Random) => {
                    let winner = Team::BOTH[self.dice.below(2)];
                    self.decide(winner);
                }
                _ => {}
            }
        }
        self.announce_awards();
    }

    fn announce_awards(&mut self) {
        self.events
            .extend(self.referee.take_awards().map(|(car, stat)| Event::Award { car, stat }));
    }

    fn blast(&mut self, from: Vec3) {
        for index in 0..self.seats.len() {
            let car = self.world.car(index);
            if !car.demolished && car.body.position.distance(from) < BLAST_REACH_UU {
                let away = (car.body.position - from).normalize_or_zero();
                let push = away.with_z(away.z.max(0.0) + BLAST_LIFT).normalize() * BLAST_UU_S;
                let velocity = (car.body.velocity + push).clamp_length_max(CAR_MAX_SPEED_UU_S);
                self.world.correct_car(
                    index,
                    Body { velocity, spin: car.body.spin + Vec3::Z.cross(away) * 3.0, ..car.body },
                );
            }
        }
    }

    fn remove_ball(&mut self) {
        let spent = self.world.ball().position;
        self.world.rest_ball(spent.with_y(SPENT_BALL_Y_UU.copysign(spent.y)));
        self.has_ball = false;
    }

    fn end_phase(&mut self) {
        let highlights = self.goals.len().min(HIGHLIGHTS) as u32;
        match self.phase {
            Phase::Countdown { .. } => self.enter(Phase::Active, Event::Go),
            Phase::AfterGoal { .. } if self.rules.is_some() => {
                self.enter(Phase::Replay { ticks_left: GOAL_REPLAY_S * TICKS_PER_S }, Event::Replay)
            }
            Phase::Won { .. } if highlights > 0 => self.enter(
                Phase::Highlights { ticks_left: highlights * HIGHLIGHT_S * TICKS_PER_S },
                Event::Highlights,
            ),
            Phase::Won { .. } | Phase::Highlights { .. } => self.mount_podium(),
            _ => self.resume(),
        }
    }

    pub(super) fn enter(&mut self, phase: Phase, event: Event) {
        self.phase = phase;
        self.events.push(event);
        for seat in &mut self.seats {
            _ = seat.vote.take_if(|vote| *vote == Vote::Skip);
        }
    }

    /// Play has stopped: the match ends, or goes to overtime, or goes on.
    fn resume(&mut self) {
        let is_up = self.clock.ticks_left() == Some(0);
        if let Some(winner) = self.winner_by_score(is_up) {
            return self.decide(winner);
        }
        if is_up {
            self.clock.start_overtime();
            self.events.push(Event::Overtime);
        }
        self.kick_off();
    }

    fn winner_by_score(&self, is_up: bool) -> Option<Team> {
        let [blue, orange] = self.score;
        let limit = self.rules.map_or(0, |rules| rules.score_limit);
        let is_over = is_up || self.clock.is_overtime() || (1..=blue.max(orange)).contains(&limit);
        (blue != orange && is_over).then_some(if blue > orange { Team::Blue } else { Team::Orange })
    }

    /// Ends a match whose score has been set to one that wins it.
    #[doc(hidden)]
    pub fn heed_score(&mut self) {
        if let Some(winner) = self.winner_by_score(false)
            && self.phase == Phase::Active
        {
            self.decide(winner);
        }
    }

    fn decide(&mut self, winner: Team) {
        self.winner = Some(winner);
        self.enter(Phase::Won { ticks_left: WINNER_S * TICKS_PER_S }, Event::End { winner });
        for best in self.ranked(winner).into_iter().take(1) {
            self.referee.award(best, Stat::Mvp);
        }
        self.announce_awards();
    }

    /// A team's cars, the one with the most points first.
    pub fn ranked(&self, team: Team) -> Vec<usize> {
        super::tableau::ranked(self.drivers(), |car| self.world.team(car) == team)
    }

    fn mount_podium(&mut self) {
        for team in Team::BOTH {
            let cars = self.ranked(team);
            for (place, car) in cars.iter().enumerate() {
                let mut body = spots::podium(place, cars.len());
                body.position.y += if Some(team) == self.winner { 0.0 } else { -4000.0 };
                self.put(*car, body);
            }
        }
        self.enter(Phase::Podium { ticks: 0 }, Event::Podium);
    }

    /// Returns everything to its spot. In a match the spots are drawn afresh, the same for both teams.
    pub fn kick_off(&mut self) {
        self.world.centre_ball();
        self.world.refill_pads();
        let mode = self.world.mode().definition();
        if mode.serve == Serve::Toss {
            self.world.toss_ball(Team::BOTH[self.dice.below(2)]);
        }
        let mut drawn = KickoffSpot::ALL;
        for last in 1..drawn.len() {
            drawn.swap(last, self.dice.below(last + 1));
        }
        for car in 0..self.seats.len() {
            let team = self.world.team(car);
            let is_mate =
                |other: &usize| self.world.team(*other) == team && !self.seats[*other].is_empty;
            let place = (0..car).filter(is_mate).count();
            let spot = match drawn.get(place) {
                Some(spot) if self.rules.is_some() => *spot,
                _ => self.seats[car].spot,
            };
            let own_spot = mode.kickoff_spots.get(place).map(|own| spots::turned_for(team, *own));
            self.put(car, own_spot.unwrap_or(spot.body(team)));
            self.seats[car].vote = None;
        }
        if self.rules.is_some() {
            self.clock.await_touch();
            self.referee.kick_off();
        }
        self.has_ball = true;
        self.enter(if self.counts_down { COUNTDOWN } else { Phase::Active }, Event::Kickoff);
    }

    pub(super) fn put(&mut self, car: usize, body: Body) {
        self.seats[car].respawn = None;
        if self.seats[car].is_empty {
            return self.park(car);
        }
        self.world.place_car(car, CarPlacement::new(body, self.world.starting_boost()));
    }
}
