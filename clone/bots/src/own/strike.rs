//! Finding the soonest ball that a car can hit somewhere useful, and hitting it.
//! Its margins were tuned on seeded shooting and saving drills. None claims to be the game's.

use glam::{Vec2, Vec3};
use soccar_sim::facts::{GRAVITY_UU_S2, TICKS_PER_S};
use soccar_sim::shape::facts::{BACK_WALL_UU, GOAL_HALF_WIDTH_UU, SIDE_WALL_UU};
use soccar_sim::{Car, Controls, Forecast, TICK_S, World};

use super::handling::{self, BOOST_PER_S, BOOST_UU_S2};
use super::skill::Skill;

/// The ball's path is searched in steps of this many ticks.
const STRIDE: usize = 3;
/// The highest ball for a dodge. A higher one takes a second jump.
const SINGLE_JUMP_UU: f32 = 290.0;
/// How far from the centre a car may be sent.
const PITCH: Vec3 = Vec3::new(SIDE_WALL_UU - 60.0, BACK_WALL_UU + 100.0, 0.0);
/// The highest ball that a car can hit without leaving the ground.
const ROLLING_UU: f32 = 130.0;
/// How fast an opponent is taken to close on the ball.
const RIVAL_UU_S: f32 = 1150.0;
const JUMP_HELD_TICKS: u32 = 24;

#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub ball: Vec3,
    /// The way to send it.
    aim: Vec2,
    /// From the ball's middle to the car's, as they meet.
    gap_uu: f32,
    pub ticks_left: u32,
    flies: bool,
    /// Ticks since it left the ground for this.
    pub launched: Option<u32>,
}

/// `way`, turned as little as it must be to lie between two others, anticlockwise from the first.
fn within(way: Vec2, [from, to]: [Vec2; 2]) -> Vec2 {
    match from.perp_dot(way) >= 0.0 && way.perp_dot(to) >= 0.0 {
        true => way,
        false if way.dot(from) > way.dot(to) => from,
        false => to,
    }
}

/// The ways to send the ball, best first, each with the least agreement with the car's approach that will do.
fn aims(car: &Car, ball: Vec3, approach: Vec2, in_danger: bool) -> [(Vec2, f32); 2] {
    let side = car.team.attack();
    let to = |x: f32, y: f32| (Vec2::new(x, y) * side - ball.truncate()).normalize_or_zero();
    let inside = GOAL_HALF_WIDTH_UU - 450.0;
    let shot =
        within(approach, [to(inside, BACK_WALL_UU + 100.0), to(-inside, BACK_WALL_UU + 100.0)]);
    // Anything but the wedge that leads to its own goal.
    let own = to(0.0, -BACK_WALL_UU - 300.0);
    let depth = ball.y * side;
    let clearance = if in_danger || depth < -2800.0 { 0.42 } else { -0.6 };
    let away = match approach.dot(own) < clearance {
        true => approach,
        false => Vec2::new(
            clearance,
            (1.0 - clearance * clearance).sqrt().copysign(own.perp_dot(approach)),
        )
        .rotate(own),
    };
    [
        (
            shot,
            if in_danger {
                0.98
            } else if depth < -2000.0 {
                0.84
            } else {
                0.54
            },
        ),
        (away, if in_danger { 0.29 } else { 0.6 }),
    ]
}

/// How long a held jump takes to lift the car's nose to a ball this high.
fn rise_s(height_uu: f32) -> f32 {
    let (lift, speed) = if height_uu > SINGLE_JUMP_UU {
        (height_uu - 40.0, 735.0)
    } else {
        (height_uu - 21.0, 450.0)
    };
    match lift - 90.0 {
        ..0.0 => (lift - 17.0).max(0.0) / 365.0,
        rest => {
            0.2 + (speed - (speed * speed + 2.0 * GRAVITY_UU_S2 * rest).max(0.0).sqrt())
                / -GRAVITY_UU_S2
        }
    }
}

/// The steady push that would bring a car to `target` in this time.
fn push_needed(position: Vec3, velocity: Vec3, target: Vec3, time_s: f32, gravity: f32) -> Vec3 {
    2.0 * (target - position - velocity * time_s) / (time_s * time_s)
        - Vec3::Z * GRAVITY_UU_S2 * gravity
}

impl Strike {
    pub fn soonest(
        car: &Car,
        skill: Skill,
        world: &World,
        forecast: &Forecast,
        in_danger: bool,
    ) -> Option<Self> {
        let (position, speed) = (car.body.position, car.body.velocity.length());
        let (gap_uu, low_uu) = (world.ball_radius_uu() + 15.0, world.ball_rest_uu() - 93.0);
        let ranges: Vec<_> = handling::ranges(car, skill.top_speed_uu_s, STRIDE as f32 * TICK_S)
            .take(forecast.path().len() / STRIDE + 1)
            .collect();
        let landing_s = if car.on_ground { 0.0 } else { 0.25 + position.z / 900.0 };
        // Any other hit is kept in hand for a while, in case a shot comes up.
        let mut fallback: Option<(u32, Self)> = None;
        for (tick, ball) in (1_u32..).zip(forecast.path()).skip(STRIDE - 1).step_by(STRIDE) {
            if fallback.is_some_and(|(until, _)| tick > until) {
                break;
            }
            let (drift, ball, time_s) =
                (ball.velocity.truncate(), ball.position, tick as f32 * TICK_S);
            let height_uu = ball.z - low_uu.max(0.0);
            if ball.y.abs() > BACK_WALL_UU + world.ball_radius_uu() {
                break;
            }
            // A high ball takes the car out of play for seconds, which pays only in front of a goal.
            let is_chance = ball.y * car.team.attack() > 2000.0 && ball.x.abs() < 2200.0;
            if height_uu > SINGLE_JUMP_UU && !(is_chance || in_danger) {
                continue;
            }
            let flies = height_uu > skill.reach_uu;
            if flies
                && !(skill.flies
                    && car.on_ground
                    && position.z < 40.0
                    && ball.z < 1500.0
                    && ball.x.abs() < SIDE_WALL_UU - 400.0)
            {
                continue;
            }
            let approach = (ball - position).truncate().normalize_or_zero();
            for (is_shot, (aim, least)) in
                [true, false].into_iter().zip(aims(car, ball, approach, in_danger))
            {
                // The ball keeps some of its sideways speed, which the hit must cancel.
                let aim = if is_shot {
                    (aim - drift.reject_from_normalized(aim) / 4400.0).normalize_or(aim)
                } else {
                    aim
                };
                let strike = Self { ball, aim, gap_uu, ticks_left: tick, flies, launched: None };
                let agreement = approach.dot(aim);
                let distance = (strike.spot() - position).truncate().length();
                let is_reachable = if flies {
                    let push = push_needed(
                        position - Vec3::Z * 75.0,
                        car.body.velocity + Vec3::Z * 730.0,
                        strike.spot(),
                        time_s,
                        world.mutators().gravity,
                    ) * (time_s / (time_s - 0.25).max(0.01)).powi(2);
                    let faces_it = handling::bearing(car, ball).abs() < 0.25
                        && push.normalize().dot(car.body.forward()) > -0.1;
                    faces_it
                        && agreement > 0.75
                        && time_s < 2.7
                        && push.length() < 0.9 * BOOST_UU_S2
                        && push.length() / BOOST_UU_S2 * time_s * BOOST_PER_S < car.boost - 5.0
                } else {
                    let turn = handling::bearing(car, strike.waypoint(position)).abs();
                    let is_orbited = distance
                        < 1.6
                            * handling::turn_radius_uu(speed.min(900.0))
                            * libm::sinf(turn.min(1.57))
                        && distance > 60.0;
                    let driving_s = time_s
                        - landing_s
                        - turn * turn.min(1.0) * 0.61
                        - 0.51 * f32::from(is_orbited);
                    let range = ranges
                        .get((driving_s * TICKS_PER_S as f32 / STRIDE as f32) as usize)
                        .filter(|_| driving_s > 0.0);
                    agreement > least
                        && time_s + 0.02 >= rise_s(height_uu) * f32::from(height_uu > ROLLING_UU)
                        && range.is_some_and(|range| {
                            *range >= distance * (1.0 + 0.39 * (1.0 - agreement)) - 20.0
                        })
                };
                if is_reachable && (is_shot || in_danger) {
                    return Some(strike);
                }
                if is_reachable {
                    let rivals =
                        world.cars().filter(|other| other.team != car.team && !other.demolished);
                    let contested_at = rivals
                        .map(|rival| {
                            (rival.body.position.distance(ball) / RIVAL_UU_S / TICK_S) as u32
                        })
                        .min();
                    fallback.get_or_insert((
                        (tick + skill.patience_ticks).min(contested_at.unwrap_or(u32::MAX)),
                        strike,
                    ));
                }
            }
        }
        fallback.map(|(_, strike)| strike)
    }

    /// Where the car should be as they meet.
    fn spot(&self) -> Vec3 {
        self.ball - self.aim.extend(0.0) * self.gap_uu
    }

    /// Behind the spot, by less as it nears, so that the car swings round onto the aim.
    fn waypoint(&self, from: Vec3) -> Vec3 {
        let to_spot = (self.spot() - from).truncate();
        let astray = (1.0 - to_spot.normalize_or_zero().dot(self.aim)).min(1.0);
        let back = (to_spot.length() - 350.0).max(0.0) * 0.56 * (astray * 12.0).min(1.0);
        (self.spot() - self.aim.extend(0.0) * back.min(1300.0)).clamp(-PITCH, PITCH).with_z(17.0)
    }

    /// Whether the ball will still be there.
    pub fn still_holds(&self, forecast: &Forecast, within_uu: f32) -> bool {
        forecast
            .path()
            .get((self.ticks_left as usize).wrapping_sub(1))
            .is_some_and(|ball| ball.position.distance(self.ball) < within_uu)
    }

    pub fn play(&mut self, car: &Car, skill: Skill, world: &World) -> Controls {
        let (position, left_s) = (car.body.position, (self.ticks_left as f32 * TICK_S).max(TICK_S));
        let height_uu = self.ball.z - (world.ball_rest_uu() - 93.0).max(0.0);
        self.ticks_left = self.ticks_left.saturating_sub(1);
        let Some(ticks) = &mut self.launched else {
            let (to_spot, lead_s) =
                ((self.spot() - position).truncate(), rise_s(height_uu).max(0.13));
            let miss = (to_spot - car.body.velocity.truncate() * left_s).length();
            let jumps =
                (skill.dodges || height_uu > ROLLING_UU) && left_s <= lead_s + 0.02 && miss < 100.0;
            if car.on_ground && (self.flies || jumps) {
                self.launched = Some(0);
                return Controls { jump: true, throttle: 1.0, ..Controls::default() };
            }
            // A ball on the ground is there sooner or later, but one in the air only on time.
            let timely = to_spot.length() / left_s * if height_uu < 120.0 { 1.18 } else { 1.0 };
            // Time to spare goes into getting behind the ball, which leaves a run-up for the hit.
            let run_up = (self.spot() - self.aim.extend(0.0) * (left_s * 430.0).min(1500.0))
                .clamp(-PITCH, PITCH)
                .with_z(17.0);
            if left_s > 2.3 && timely < 1200.0 && to_spot.normalize_or_zero().dot(self.aim) < 0.8 {
                return handling::drive(car, run_up, skill.top_speed_uu_s.min(1400.0));
            }
            // A crawl leaves it no speed to turn with.
            let speed = if left_s > 0.9 && timely < 700.0 { timely * 1.5 } else { timely };
            // Falling behind takes more than the mean speed to make up.
            let (waypoint, now) =
                (self.waypoint(position), car.body.velocity.dot(car.body.forward()));
            let push = 2.0 * (speed - now) / left_s;
            let controls = handling::drive(
                car,
                waypoint,
                (speed + (speed - now).max(0.0) * 1.1).min(skill.top_speed_uu_s),
            );
            let is_late = push > handling::throttle_push(now) * 0.4 + 110.0
                && now < skill.top_speed_uu_s - 20.0
                && handling::bearing(car, waypoint).abs() < 0.48;
            return Controls {
                boost: controls.boost || (is_late && skill.seeks_boost),
                ..controls
            };
        };
        *ticks += 1;
        let (ticks, to_ball) = (*ticks, world.ball().position - position);
        let doubles = ticks == JUMP_HELD_TICKS + 2 && height_uu > SINGLE_JUMP_UU;
        let holds = ticks <= JUMP_HELD_TICKS && (height_uu > ROLLING_UU || ticks < 4);
        let is_near = (to_ball + (world.ball().velocity - car.body.velocity) * 0.04).length()
            < self.gap_uu + 40.0
            || left_s < 0.04;
        match () {
            _ if doubles => Controls { jump: true, boost: self.flies, ..Controls::default() },
            _ if self.flies => {
                let coming = if ticks <= JUMP_HELD_TICKS {
                    292.0 + 1458.0 * (JUMP_HELD_TICKS - ticks) as f32 * TICK_S
                } else {
                    0.0
                };
                let push = push_needed(
                    position,
                    car.body.velocity + Vec3::Z * coming,
                    self.spot(),
                    left_s,
                    world.mutators().gravity,
                );
                let nose =
                    if left_s < 0.2 || push.length() < 60.0 { self.ball - position } else { push };
                Controls {
                    jump: holds,
                    boost: push.dot(car.body.forward()) > (0.8 * push.length()).max(250.0),
                    ..handling::orient(car, nose, car.body.up())
                }
            }
            _ if is_near && skill.dodges && car.can_flip && height_uu <= SINGLE_JUMP_UU => {
                match car.controls.jump {
                    true => Controls::default(),
                    false => handling::dodge(
                        car,
                        to_ball.normalize_or_zero() + self.aim.extend(0.0) * 0.28,
                    ),
                }
            }
            _ => Controls {
                jump: holds,
                throttle: 1.0,
                ..handling::orient(
                    car,
                    (self.ball - position).with_z((self.ball.z - position.z).min(60.0)),
                    Vec3::Z,
                )
            },
        }
    }
}
