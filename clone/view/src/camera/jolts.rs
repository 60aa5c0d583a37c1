//! What a driver feels of explosions, impacts and jumps. It shakes their view and their gamepad.

use glam::{FloatExt, Vec3};
use soccar_content::random;
use soccar_sim::{Body, Event, Rotator, TICK_S, Tableau};

use super::facts::*;
use crate::contact::body_contact;

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Goal,
    Demolition,
    Impact,
    Pad,
    Jump,
    Dodge,
    Landing,
    Boost,
}

impl Cause {
    fn shake(self) -> Option<Shake> {
        match self {
            Self::Goal => Some(GOAL_SHAKE),
            Self::Demolition => Some(DEMOLITION_SHAKE),
            Self::Impact => Some(IMPACT_SHAKE),
            Self::Pad => Some(PAD_SHAKE),
            Self::Jump => Some(JUMP_SHAKE),
            Self::Dodge => Some(DODGE_SHAKE),
            Self::Landing | Self::Boost => None,
        }
    }

    fn vibration(self) -> Option<[f32; 3]> {
        let [goal, demolition, impact, jump, landing, boost] = VIBRATIONS;
        match self {
            Self::Goal => Some(goal),
            Self::Demolition => Some(demolition),
            Self::Impact => Some(impact),
            Self::Jump | Self::Dodge => Some(jump),
            Self::Landing => Some(landing),
            Self::Boost => Some(boost),
            Self::Pad => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Jolt {
    cause: Cause,
    /// From 0 to 1.
    scale: f32,
    age_s: f32,
    seed: u32,
}

#[derive(Clone, Default)]
pub(super) struct Jolts {
    felt: Vec<Jolt>,
    /// These are of the step before. The cars come first, and then the ball.
    bodies: Vec<Body>,
    was_boosting: bool,
    was_scraping: bool,
}

fn by_distance(uu: f32, [full_uu, gone_uu, power]: [f32; 3]) -> f32 {
    libm::powf(f32::inverse_lerp(gone_uu, full_uu, uu).clamp(0.0, 1.0), power)
}

fn by_speed(uu_s: f32, [least, full]: [f32; 2]) -> f32 {
    if uu_s < least { 0.0 } else { 0.1.lerp(1.0, f32::inverse_lerp(least, full, uu_s).min(1.0)) }
}

impl Jolts {
    /// Call it after each step. `own` is the driver's car.
    pub fn advance(&mut self, tableau: &Tableau, own: usize) {
        self.felt.retain_mut(|jolt| {
            jolt.age_s += TICK_S;
            jolt.age_s < GOAL_SHAKE.times_s[0]
        });
        let car = &tableau.cars[own];
        let scrape = body_contact(car, tableau.mode.court()).filter(|_| !car.demolished);
        let was_scraping = std::mem::replace(&mut self.was_scraping, scrape.is_some());
        if let Some(normal) = scrape.filter(|_| !was_scraping) {
            let closing_uu_s = -self.velocity(own).dot(normal);
            self.start(tableau, Cause::Impact, by_speed(closing_uu_s, SHAKE_CLOSING_UU_S[0]));
        }
        if !std::mem::replace(&mut self.was_boosting, car.boosting) && car.boosting {
            self.start(tableau, Cause::Boost, 1.0);
        }
        for event in &tableau.events {
            if let Some((cause, scale)) = self.feel(*event, tableau, own) {
                self.start(tableau, cause, scale);
            }
        }
        self.bodies.clear();
        self.bodies.extend(tableau.cars.iter().map(|car| car.body).chain([tableau.ball]));
    }

    fn velocity(&self, body: usize) -> Vec3 {
        self.bodies.get(body).map_or(Vec3::ZERO, |body| body.velocity)
    }

    fn feel(&self, event: Event, tableau: &Tableau, own: usize) -> Option<(Cause, f32)> {
        let [goal, demolition, pad_reach] = SHAKE_REACH_UU;
        let place = |car: usize| tableau.cars[car].body.position;
        let from = |at: Vec3, reach| by_distance(at.distance(place(own)), reach);
        let impact = |other: usize, normal: Vec3| {
            let closing =
                (self.velocity(own) - self.velocity(other)).dot(normal.normalize_or_zero());
            (Cause::Impact, by_speed(closing.abs(), SHAKE_CLOSING_UU_S[0]))
        };
        Some(match event {
            Event::Goal { .. } => (Cause::Goal, from(tableau.ball.position, goal)),
            Event::Demolition { victim, .. } => {
                (Cause::Demolition, from(place(victim), demolition))
            }
            Event::Pickup { pad, .. } => {
                (Cause::Pad, from(tableau.pads.get(pad)?.position, pad_reach))
            }
            Event::BallHit { car, at, .. } if car == own => {
                impact(tableau.cars.len(), tableau.ball.position - at)
            }
            Event::Bump { car, victim } if car == own || victim == own => {
                impact(if car == own { victim } else { car }, place(victim) - place(car))
            }
            Event::Jump { car } if car == own => (Cause::Jump, 1.0),
            Event::Flip { car } if car == own => (Cause::Dodge, 1.0),
            Event::Landing { car } if car == own => {
                let wheel = tableau.cars[own].wheels.iter().flatten().next()?;
                let closing_uu_s = -self.velocity(own).dot(wheel.normal);
                (Cause::Landing, by_speed(closing_uu_s, SHAKE_CLOSING_UU_S[1]))
            }
            _ => return None,
        })
    }

    fn start(&mut self, tableau: &Tableau, cause: Cause, scale: f32) {
        if scale > 0.0 {
            // A car's newest impact or landing replaces its last. The rest add up.
            let restarts = matches!(cause, Cause::Impact | Cause::Landing);
            self.felt.retain(|jolt| !restarts || jolt.cause != cause);
            self.felt.push(Jolt { cause, scale, age_s: 0.0, seed: tableau.step as u32 });
        }
    }

    /// What is added to the eye, and to the view's rotation.
    pub fn shake(&self) -> (Vec3, Rotator) {
        let mut sums = [0.0; 6];
        for jolt in &self.felt {
            let Some(shake) = jolt.cause.shake() else { continue };
            let [length_s, in_s, out_s] = shake.times_s;
            let weight = (jolt.age_s / in_s).min((length_s - jolt.age_s) / out_s).clamp(0.0, 1.0);
            let waves = shake.shift.into_iter().chain(shake.turn);
            for (axis, (sum, [amplitude, rate])) in (0..).zip(sums.iter_mut().zip(waves)) {
                let phase_s = if shake.has_random_phase { random(jolt.seed, axis) } else { 0.0 };
                *sum += amplitude * libm::sinf(rate * (jolt.age_s + phase_s)) * weight * jolt.scale;
            }
        }
        let [x, y, z, turn @ ..] = sums;
        let [pitch, yaw, roll] = turn.map(|units| units / UNITS_PER_DEG);
        (Vec3::new(x, y, z), Rotator::new(pitch, yaw, roll))
    }

    /// From 0 to 1.
    pub fn vibration(&self) -> f32 {
        let of = |jolt: &Jolt| {
            let [peak, length_s, pulses] = jolt.cause.vibration()?;
            let spent = jolt.age_s / length_s;
            (spent < 1.0).then(|| jolt.scale * peak * (1.0 - (spent * pulses).fract()))
        };
        self.felt.iter().filter_map(of).fold(0.0, |sum, own| sum + own).min(1.0)
    }
}
