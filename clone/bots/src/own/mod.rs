//! Our own bot. The team-mate who can reach the ball soonest goes for it, and the rest fall in behind.

mod handling;
mod position;
mod skill;
mod strike;

use glam::Vec3;
use skill::Skill;
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::shape::facts::BACK_WALL_UU;
use soccar_sim::{Car, Controls, Dice, Forecast, Play};
use strike::Strike;

use crate::Bot;

/// One who waits patrols between its place and another nearer the middle, to keep some speed.
const PATROL_UU: f32 = 1200.0;
const PATROL_TICKS: u64 = 3 * TICKS_PER_S as u64;

#[derive(Clone, Copy)]
enum Task {
    Strike(Strike),
    /// A place, and whether to stop there.
    Go(Vec3, bool),
    /// A direction, and the ticks since it began.
    Dodge(Vec3, u32),
    /// The ticks left of backing out.
    Unstick(u32),
}

#[derive(Clone)]
pub(crate) struct Driver {
    skill: Skill,
    dice: Dice,
    task: Option<Task>,
    thinks_in_ticks: u32,
    /// Its misjudgement, which lasts until the ball's path changes.
    error: Vec3,
    /// Where it last made headway, and how many ticks ago.
    headway: (Vec3, u32),
}

impl Driver {
    pub fn new(level: Bot, dice: Dice) -> Self {
        Self {
            skill: Skill::of(level),
            dice,
            task: None,
            thinks_in_ticks: 0,
            error: Vec3::ZERO,
            headway: Default::default(),
        }
    }

    pub fn restart(&mut self) -> Controls {
        (self.task, self.thinks_in_ticks, self.headway.1) = (None, 0, 0);
        self.misjudge(25.0);
        Controls::default()
    }

    fn misjudge(&mut self, at_least_uu: f32) {
        let mut roll = || self.dice.share() * 2.0 - 1.0;
        self.error = Vec3::new(roll(), roll(), 0.0) * self.skill.error_uu.max(at_least_uu);
    }

    pub fn drive(&mut self, index: usize, play: &Play, forecast: &Forecast) -> Controls {
        let car = play.world().car(index);
        if car.demolished {
            return self.restart();
        }
        self.headway = if car.body.position.distance(self.headway.0) > 250.0 {
            (car.body.position, 0)
        } else {
            (self.headway.0, self.headway.1 + 1)
        };
        if self.headway.1 % (3 * TICKS_PER_S) == 3 * TICKS_PER_S - 1 {
            self.task = Some(Task::Unstick(TICKS_PER_S * 3 / 4));
        }
        let is_committed = match self.task {
            Some(Task::Strike(Strike { launched: Some(ticks), ticks_left, .. })) => {
                ticks < 8 || (!car.on_ground && (ticks_left > 0 || (car.can_flip && ticks < 30)))
            }
            Some(Task::Dodge(_, ticks)) => ticks < 70,
            Some(Task::Unstick(ticks)) => ticks > 0,
            _ => false,
        };
        let is_over = !matches!(
            self.task,
            Some(Task::Go(..) | Task::Strike(Strike { launched: None, ticks_left: 1.., .. }))
        );
        self.thinks_in_ticks = self.thinks_in_ticks.saturating_sub(1);
        if !is_committed && crate::is_kickoff(play) && crate::takes_kickoff(index, play) {
            return self.kick_off(&car);
        }
        if !is_committed && (is_over || self.thinks_in_ticks == 0) {
            self.thinks_in_ticks = self.skill.thinks_every_ticks;
            self.task = Some(self.plan(index, &car, play, forecast));
        }
        match &mut self.task {
            Some(Task::Dodge(towards, ticks)) => {
                *ticks += 1;
                match *ticks {
                    ..=6 => Controls { jump: true, throttle: 1.0, ..Controls::default() },
                    10 => handling::dodge(&car, *towards),
                    _ => Controls { throttle: 1.0, ..Controls::default() },
                }
            }
            Some(Task::Unstick(ticks)) => {
                *ticks -= 1;
                let way = if self.headway.1 / (3 * TICKS_PER_S) % 2 == 1 { -1.0 } else { 1.0 };
                Controls {
                    throttle: way,
                    steer: 0.4,
                    jump: !car.on_ground && *ticks % 40 < 5,
                    ..Controls::default()
                }
            }
            Some(Task::Strike(strike)) if car.on_ground || strike.launched.is_some() => {
                strike.play(&car, self.skill, play.world())
            }
            Some(Task::Go(target, stops)) if car.on_ground => {
                position::go(&car, *target, *stops, self.skill, play.world().ball().position)
            }
            task => {
                if let Some(Task::Strike(strike)) = task {
                    strike.ticks_left = strike.ticks_left.saturating_sub(1);
                }
                // A jump rights a car that lies on its roof.
                let is_turtled = car.body.up().z < -0.5
                    && car.body.position.z < 60.0
                    && car.body.velocity.z.abs() < 30.0;
                Controls { jump: is_turtled && !car.controls.jump, ..handling::recover(&car) }
            }
        }
    }

    fn kick_off(&mut self, car: &Car) -> Controls {
        let (distance, speed) = (car.body.position.truncate().length(), car.body.velocity.length());
        let target = Vec3::Y * -car.team.attack() * (distance * 0.12).min(300.0) + self.error;
        self.task = (self.skill.dodges && car.on_ground && distance < 240.0 + speed * 0.2)
            .then_some(Task::Dodge(-car.body.position, 0));
        let top = if self.skill.dodges { 2300.0 } else { self.skill.top_speed_uu_s + 300.0 };
        if car.on_ground { handling::drive(car, target, top) } else { handling::recover(car) }
    }

    fn plan(&mut self, index: usize, car: &Car, play: &Play, forecast: &Forecast) -> Task {
        let world = play.world();
        let in_danger = forecast
            .path()
            .iter()
            .step_by(8)
            .any(|ball| ball.position.y * car.team.attack() < -BACK_WALL_UU - 50.0);
        let soonest = |car: &Car| {
            Strike::soonest(car, self.skill, world, forecast, in_danger)
                .filter(|_| play.has_ball() && !car.demolished)
        };
        // It keeps a plan that still holds, unless another is much sooner.
        let (fresh, kept) = (
            soonest(car),
            match self.task {
                Some(Task::Strike(kept @ Strike { launched: None, ticks_left: 1.., .. }))
                    if kept.still_holds(forecast, 40.0 + 1.5 * self.skill.error_uu) =>
                {
                    Some(kept)
                }
                _ => None,
            },
        );
        let keeps = kept.filter(|kept| {
            kept.ticks_left < 30
                || kept.ticks_left < 150
                    && fresh.is_some_and(|fresh| {
                        (-15..25).contains(&(fresh.ticks_left as i32 - kept.ticks_left as i32))
                    })
        });
        let cost = |index: usize, car: &Car, strike: Option<Strike>| {
            let is_upfield =
                (car.body.position.y - world.ball().position.y) * car.team.attack() > 0.0;
            let by_distance =
                600 + (car.body.position.distance(world.ball().position) / 20.0) as u32;
            (
                strike.map_or(by_distance, |strike| strike.ticks_left)
                    + 90 * u32::from(is_upfield && !in_danger),
                index,
            )
        };
        let own = cost(index, car, keeps.or(fresh));
        let mates = world
            .cars()
            .enumerate()
            .filter(|(other, mate)| *other != index && mate.team == car.team && !mate.demolished);
        let ahead = mates.filter(|(other, mate)| cost(*other, mate, soonest(mate)) < own).count();
        let rank = ahead + usize::from(ahead == 0 && crate::is_kickoff(play));

        if rank == 0 || (in_danger && rank == 1) {
            if let Some(kept) = keeps {
                return Task::Strike(kept);
            }
            if let Some(mut strike) = fresh.filter(|strike| {
                in_danger
                    || !(position::had_better_refuel(car, strike, self.skill)
                        || position::is_beaten(car, strike, self.skill, world, forecast))
            }) {
                if kept.is_none() {
                    self.misjudge(0.0);
                }
                strike.ball += self.error;
                return Task::Strike(strike);
            }
        }
        let (mut target, stops) =
            position::choose(car, rank, in_danger, self.skill, world, forecast);
        if stops
            && rank > 0
            && !in_danger
            && (play.tick() / PATROL_TICKS + index as u64).is_multiple_of(2)
        {
            target.x -= PATROL_UU.copysign(target.x);
        }
        let (to_target, speed) = (target - car.body.position, car.body.velocity.length());
        let is_clear_run = car.on_ground
            && car.body.position.z < 30.0
            && handling::bearing(car, target).abs() < 0.08
            && to_target.length() > 1.7 * (speed + 500.0);
        match self.skill.dodges
            && is_clear_run
            && (1150.0..self.skill.top_speed_uu_s - 300.0).contains(&speed)
            && car.boost < 40.0
        {
            true => Task::Dodge(to_target, 0),
            false => Task::Go(target, stops),
        }
    }
}
