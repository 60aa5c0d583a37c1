//! From one phase to the next.

use super::blast::Blast;
use super::{KickoffSpot, Overtime, Phase, Play, StepPart, Vote, countdown, spots};
use crate::facts::*;
use crate::mode::Serve;
use crate::skew::Flaw;
use crate::{Body, CarPlacement, Controls, Event, Team};

/// A ball that has scored waits here, behind the goal, where no car can reach it.
pub(super) const SPENT_BALL_Y_UU: f32 = 6400.0;

impl Play {
    /// Advances one tick.
    pub fn step(&mut self) {
        if self.follows {
            return self.predict();
        }
        self.hold();
        self.pass_time();
        let skips = self.is_open(Vote::Skip) && self.carries(Vote::Skip, None);
        let ends = self.phase.count_tick() || skips;
        match self.phase {
            Phase::Active => self.judge_play(),
            _ if ends => self.end_phase(),
            Phase::AfterGoal { .. } => self.follow_goal(),
            Phase::Podium { .. } | Phase::Results { .. } => self.celebrate(),
            _ => {}
        }
        self.count_forfeits();
    }

    /// The controls that the world's next step will take: a jump that was pressed between two slow steps is kept for it.
    pub fn next_controls(&self, car: usize) -> Controls {
        self.seats[car].kept_jump.unwrap_or(self.world.controls(car))
    }

    pub(super) fn pass_time(&mut self) {
        self.part = self.next_part();
        match self.phase {
            Phase::Replay { .. } => {}
            // The bodies stand still, while their smoke and sparks go on.
            Phase::Won { .. } | Phase::Results { .. } => {
                self.steps += 1;
                for car in 0..self.seats.len() {
                    self.world.set_controls(car, Controls::default());
                }
            }
            Phase::Podium { .. } => {
                self.steps += 1;
                self.step_on_podium();
            }
            _ if self.part.is_first() => self.move_world(),
            _ => {
                for (car, seat) in self.seats.iter_mut().enumerate() {
                    let asked = self.world.controls(car);
                    if asked.jump && !self.world.arena.get_car_state(car).prev_controls().jump {
                        seat.kept_jump.get_or_insert(asked);
                    }
                }
            }
        }
    }

    fn move_world(&mut self) {
        for car in 0..self.seats.len() {
            let asked = self.world.controls(car);
            if let Some(kept) = self.seats[car].kept_jump.take() {
                self.world.set_controls(car, kept);
            } else if matches!(self.phase, Phase::Countdown { .. }) {
                self.world
                    .set_controls(car, Controls { steer: asked.steer, ..Controls::default() });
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
        if self.rules.is_some() {
            self.run_clock();
            self.referee_step();
        }
        if let Some(team) = self.world.scorer() {
            self.score[team.index()] += 1;
            self.phase = Phase::AfterGoal { ticks_left: self.parts_after_goal().len() as u32 };
            self.events.push(Event::Goal { team });
            let blast = Blast::new(&self.world);
            self.blast =
                Some(if self.flawed.is(Flaw::BlastInstant) { blast.at_once() } else { blast });
            self.spread_blast();
            if self.rules.is_some() {
                self.referee_goal(team);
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

    fn spread_blast(&mut self) {
        if let Some(blast) = &mut self.blast
            && !blast.spread(&mut self.world)
        {
            self.blast = None;
        }
    }

    fn follow_goal(&mut self) {
        if self.has_ball {
            self.remove_ball();
        }
        if self.part.is_first() {
            self.spread_blast();
            self.referee_celebration();
        }
    }

    pub(super) fn remove_ball(&mut self) {
        let spent = self.world.ball().position;
        self.world.rest_ball(spent.with_y(SPENT_BALL_Y_UU.copysign(spent.y)));
        self.has_ball = false;
    }

    fn end_phase(&mut self) {
        match (self.phase, self.goals.last()) {
            (Phase::Countdown { .. }, _) => {
                self.kickoffs += 1;
                self.enter(Phase::Active, Event::Go);
            }
            (Phase::AfterGoal { .. }, Some(goal)) => {
                self.enter(Phase::Replay { ticks_left: goal.replay.ticks() }, Event::Replay)
            }
            (Phase::Won { .. }, _) => self.mount_podium(),
            _ => self.resume(),
        }
    }

    pub(super) fn enter(&mut self, phase: Phase, event: Event) {
        self.phase = phase;
        self.part = StepPart::WHOLE;
        self.blast = None;
        self.events.push(event);
        for seat in &mut self.seats {
            seat.votes[Vote::Skip as usize] = false;
            seat.kept_jump = None;
        }
    }

    /// Play has stopped: the match ends, or goes to overtime, or goes on.
    fn resume(&mut self) {
        if let Some(winner) = self.winner_by_score(true) {
            return self.decide(winner);
        }
        if self.clock.ticks_left() == Some(0) {
            self.clock.start_overtime();
            self.events.push(Event::Overtime);
        }
        self.kick_off();
    }

    fn winner_by_score(&self, has_stopped: bool) -> Option<Team> {
        self.rules?.winner(self.score, self.clock, has_stopped)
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

    /// Returns everything to its spot. In a match the players take the spots in turn, alike for both teams.
    pub fn kick_off(&mut self) {
        self.world.centre_ball();
        self.world.refill_pads();
        let mode = self.world.mode().definition();
        if mode.serve == Serve::Toss {
            self.world.toss_ball(Team::BOTH[self.dice.below(2)]);
        }
        if self.flawed.is(Flaw::KickoffsRedrawn) {
            self.spots = KickoffSpot::shuffled(&mut self.dice);
        }
        let mut drawn = self.spots;
        drawn.rotate_left(self.kickoffs * KICKOFF_ADVANCE % KickoffSpot::ALL.len());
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
        }
        if self.rules.is_some() {
            self.clock.await_touch();
            self.referee.kick_off();
        }
        self.has_ball = true;
        self.kicked_off_at = self.steps;
        let warm_up_s = if self.rules.is_some() && self.kickoffs == 0 { WARM_UP_S } else { 0 };
        let phase = if self.counts_down { countdown(warm_up_s) } else { Phase::Active };
        self.enter(phase, Event::Kickoff);
    }

    pub(super) fn put(&mut self, car: usize, body: Body) {
        self.seats[car].respawn = None;
        if self.seats[car].is_empty {
            return self.park(car);
        }
        self.world.place_car(car, CarPlacement::new(body, self.world.starting_boost()));
    }
}
