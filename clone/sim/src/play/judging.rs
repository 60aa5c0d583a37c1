//! Tells the referee what has happened in a step.

use glam::Vec3;

use super::{Play, ReplayCut};
use crate::facts::REPLAY_NEAR_SAVE;
use crate::skew::Flaw;
use crate::{Event, Stat, Team, Touch};

impl Play {
    /// For a step of live play.
    pub(super) fn referee_step(&mut self) {
        for car in 0..self.seats.len() {
            let contact = self.contact_with_ball(car);
            let was_touching =
                std::mem::replace(&mut self.seats[car].is_touching_ball, contact.is_some());
            if !was_touching && let Some(at) = contact {
                let touch = self.touch(car, at);
                self.referee.touch(self.steps, touch);
            }
        }
        for event in &self.events {
            match *event {
                Event::BallBounce { at, .. } => self.referee.bounce(self.steps, at),
                Event::Demolition { car, victim }
                    if self.world.team(car) != self.world.team(victim) =>
                {
                    self.referee.award(car, Stat::Demolition)
                }
                Event::Respawn { car } => self.referee.respawn(car),
                Event::Pickup { car, .. } => self.referee.count(car, Stat::Pickup),
                Event::Bump { car, victim } => {
                    self.referee.bump(self.steps, car, self.world.team(car), victim)
                }
                _ => {}
            }
        }
        self.referee.watch(self.steps, self.world.ball());
    }

    /// For a step after a goal.
    pub(super) fn referee_celebration(&mut self) {
        for event in &self.events {
            if let Event::Bump { car, victim } = *event {
                self.referee.greet([car, victim].map(|car| (car, self.world.car(car))));
            }
        }
        self.announce_awards();
    }

    pub(super) fn referee_goal(&mut self, team: Team) {
        let ball = self.world.ball();
        let mut goal = self.referee.goal(team, ball, self.clock);
        let ago = |step: u64| (self.steps - step).min(u32::MAX as u64 / 2) as u32;
        let was_defended = self.world.cars().any(|car| {
            car.team != team
                && !car.demolished
                && car.body.position.distance(ball.position) < REPLAY_NEAR_SAVE[1]
        });
        let touch = self.referee.scoring_touch(team).map(ago);
        let touch = if self.flawed.is(Flaw::ReplayFixedLength) { Some(0) } else { touch };
        goal.replay = ReplayCut::new(touch, ago(self.kicked_off_at), was_defended);
        self.goals.push(goal);
    }

    pub(super) fn announce_awards(&mut self) {
        self.events
            .extend(self.referee.take_awards().map(|(car, stat)| Event::Award { car, stat }));
    }

    /// Where its body or a wheel touches the ball.
    fn contact_with_ball(&self, car: usize) -> Option<Vec3> {
        let of_body = self.events.iter().find_map(|event| match *event {
            Event::BallHit { car: hitter, at, .. } if hitter == car => Some(at),
            _ => None,
        });
        of_body.or_else(|| {
            let wheels = self.world.arena.get_car_state(car).wheels_with_contact();
            let on_ball = wheels
                .iter()
                .flatten()
                .find(|hit| hit.user_info == soccar_physics::UserInfoType::Ball);
            on_ball.map(|hit| hit.hit_point.into())
        })
    }

    fn touch(&self, index: usize, at: Vec3) -> Touch {
        let car = self.world.car(index);
        Touch {
            car: index,
            team: car.team,
            by: self.world.earlier_car(index),
            ball: self.world.earlier_ball(),
            at,
            is_dodging: car.flipping,
            is_on_wheels: car.wheels.iter().flatten().any(|wheel| !wheel.on_ball),
            is_scraping: self.world.arena.get_car_state(index).world_contact_normal().is_some(),
        }
    }
}
