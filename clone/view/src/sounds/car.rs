//! What one car sounds like: its engine, boost, tyres and body, and the air round it.

use glam::{FloatExt, Vec3};
use soccar_audio::{Cue, Cues, Curve};
use soccar_content::{View, random};
use soccar_faults::{Fault, SeededFault};
use soccar_sim::facts::CAR_MAX_SPEED_UU_S;
use soccar_sim::shape::Court;
use soccar_sim::{Car, TICK_S};
use soccar_sounds::ids;

use super::facts::*;
use super::gearbox::Gearbox;
use crate::contact::body_contact;
use crate::stage::TELEPORT_UU;

/// A car's loops. Each has its own key.
#[derive(Clone, Copy)]
enum Loop {
    Engine,
    Boost,
    BoostStart,
    Rolling,
    Sliding,
    Scrape,
    Air,
    Wind,
}

/// The keys that each car's loops take.
pub(super) const LOOPS: u32 = Loop::Wind as u32 + 1;

/// How a car is heard in one tick.
#[derive(Clone, Copy)]
pub(super) struct Hearing {
    /// One's own car is not positioned, and has sounds that the others lack.
    pub is_own: bool,
    pub has_engine: bool,
    pub view: View,
    pub court: Court,
}

#[derive(Clone)]
pub(super) struct CarSound {
    index: u32,
    engine: String,
    gearbox: Gearbox,
    /// As it was after the last tick, unless it has been placed since.
    pub last: Option<Car>,
    /// The forward and the sideways speed that its tyres are heard at.
    tyres_uu_s: [f32; 2],
    /// How long its body has been against the arena.
    scraping_s: f32,
    /// Until these run out, it makes no impact with the arena, or with another car.
    impact_waits_s: [f32; 2],
    /// Counts the plays of its jumps and of its impacts, so that neither repeats a variant.
    plays: [u32; 2],
    fault: SeededFault,
}

impl CarSound {
    pub fn new(index: u32, engine: String, fault: SeededFault) -> Self {
        Self {
            index,
            engine,
            gearbox: Gearbox::new(index << 16),
            last: None,
            tyres_uu_s: [0.0; 2],
            scraping_s: 0.0,
            impact_waits_s: [0.0; 2],
            plays: [index; 2],
            fault,
        }
    }

    /// Call it first in each tick.
    pub fn begin_tick(&mut self, car: &Car) {
        self.last.take_if(|last| last.body.position.distance(car.body.position) > TELEPORT_UU);
        self.impact_waits_s = self.impact_waits_s.map(|wait_s| wait_s - TICK_S);
    }

    /// Adds its loops, and the sounds that no event announces.
    pub fn advance(&mut self, car: &Car, hearing: Hearing, has_jumped: bool, cues: &mut Cues) {
        self.gearbox.advance(car);
        if hearing.has_engine {
            self.add_engine(car, hearing, cues);
        }
        self.add_boost(car, hearing, cues);
        self.add_tyres(car, hearing, cues);
        self.add_landings(car, hearing, cues);
        self.add_scrape(car, hearing, cues);
        if hearing.is_own {
            self.add_air(car, hearing.view, cues);
            self.add_warnings(car, hearing.court, has_jumped, cues);
        }
    }

    fn began(&self, car: &Car, state: fn(&Car) -> bool) -> bool {
        state(car) && !self.last.as_ref().is_some_and(state)
    }

    fn add_loop(&self, which: Loop, cue: Cue, cues: &mut Cues) {
        cues.loops.push((self.index * LOOPS + which as u32, cue));
    }

    /// A jump, a double jump or a dodge.
    pub fn jump(&mut self, id: &'static str, car: &Car, is_own: bool, tick: u64) -> Cue {
        self.plays[0] += 1;
        let chance = 2.0 * random(tick as u32, self.index) - 1.0;
        let mut cue = Cue::new(id, JUMP_DB[usize::from(id == ids::DODGE)])
            .detuned(chance * JUMP_SPREAD_CENTS);
        cue.variant = self.plays[0];
        placed(cue, car, is_own, JUMP_FALLOFF)
    }

    /// Its body meets the arena or another car.
    pub fn impact(
        &mut self,
        car: &Car,
        is_own: bool,
        is_with_a_car: bool,
        closing_uu_s: f32,
    ) -> Option<Cue> {
        let wait_s = &mut self.impact_waits_s[usize::from(is_with_a_car)];
        if closing_uu_s < IMPACT_FROM_UU_S || *wait_s > 0.0 {
            return None;
        }
        *wait_s = IMPACTS_APART_S;
        let cue = Cue::new(ids::BUMP, IMPACTS_DB[2] + BUMP_DB.gain_db_at(closing_uu_s)?);
        Some(placed(self.varied(cue.with_intensity(closing_uu_s)), car, is_own, BALL_FALLOFF))
    }

    fn varied(&mut self, mut cue: Cue) -> Cue {
        self.plays[1] += 1;
        cue.variant = self.plays[1];
        let [least, most] = BALL_IMPACT_SPREAD[1];
        cue.detuned(least.lerp(most, random(self.plays[1], self.index)))
    }

    fn add_engine(&self, car: &Car, hearing: Hearing, cues: &mut Cues) {
        let sharp_cents = self.fault.pick(Fault::EngineSharp, 50.0, 0.0);
        let cue = engine(self.engine.clone(), self.gearbox.rpm, self.gearbox.throttle)
            .detuned(sharp_cents);
        let cue = if hearing.is_own {
            cue
        } else {
            cue.louder(-OWN_ENGINE_DB)
                .at(car.body.position, ENGINE_FALLOFF)
                .moving(car.body.velocity, DOPPLER_CENTS[0])
        };
        self.add_loop(Loop::Engine, cue, cues);
    }

    fn add_boost(&self, car: &Car, hearing: Hearing, cues: &mut Cues) {
        let was_boosting = self.last.is_some_and(|last| last.boosting);
        if !car.boosting && !was_boosting {
            return;
        }
        let gain_db = BOOST_DB
            + self.fault.pick(Fault::BoostLoud, 2.0, 0.0)
            + if hearing.is_own { 0.0 } else { OTHERS_BOOST_DB };
        let cents = BOOST_TOP_CENTS * (car.body.velocity.length() / CAR_MAX_SPEED_UU_S).powi(3);
        let part = |id, louder_db: f32| {
            placed(
                Cue::new(id, gain_db + louder_db).detuned(cents),
                car,
                hearing.is_own,
                ENGINE_FALLOFF,
            )
        };
        if car.boosting {
            self.add_loop(Loop::Boost, part(ids::BOOST, 0.0).released_over(BOOST_FADE_S), cues);
            let mut start = part(ids::BOOST_START, BOOST_ENDS_DB[0]);
            start.plays_once = true;
            self.add_loop(Loop::BoostStart, start, cues);
        } else {
            cues.shots.push(part(ids::BOOST_STOP, BOOST_ENDS_DB[1]));
        }
    }

    fn add_tyres(&mut self, car: &Car, hearing: Hearing, cues: &mut Cues) {
        let is_too_far =
            || TYRES_FALLOFF.amplitude_at(car.body.position.distance(hearing.view.eye)) == 0.0;
        if !car.on_ground || (!hearing.is_own && is_too_far()) {
            self.tyres_uu_s = [0.0; 2];
            return;
        }
        let ways = [
            (Loop::Rolling, ids::TYRES, car.body.forward(), ROLLING_DB, ROLLING_CENTS),
            (Loop::Sliding, ids::POWERSLIDE, car.body.right(), SLIDING_DB, SLIDING_CENTS),
        ];
        for (index, (which, id, axis, gains, pitches)) in ways.into_iter().enumerate() {
            let speed_uu_s = car.body.velocity.dot(axis).abs();
            let heard_uu_s =
                self.tyres_uu_s[index].lerp(speed_uu_s, TYRES_RISE_PER_S * TICK_S).min(speed_uu_s);
            self.tyres_uu_s[index] = heard_uu_s;
            if let Some(gain_db) = gains.gain_db_at(heard_uu_s).filter(|gain_db| *gain_db > -30.0) {
                let cue =
                    Cue::new(id, CAR_LOOPS_DB[index] + gain_db).detuned(pitches.at(heard_uu_s));
                self.add_loop(
                    which,
                    placed(cue.released_over(0.15), car, hearing.is_own, TYRES_FALLOFF),
                    cues,
                );
            }
        }
    }

    fn add_landings(&mut self, car: &Car, hearing: Hearing, cues: &mut Cues) {
        let Some(last) = self.last else { return };
        for wheel in 0..car.wheels.len() {
            let Some(normal) = contact(car, wheel).filter(|_| contact(&last, wheel).is_none())
            else {
                continue;
            };
            let closing_uu_s = last.body.velocity.dot(normal).abs();
            if closing_uu_s > IMPACT_FROM_UU_S {
                let cue = Cue::new(ids::LANDING, IMPACTS_DB[1] + LANDING_DB.at(closing_uu_s));
                let cue = self.varied(cue.with_intensity(closing_uu_s));
                cues.shots.push(placed(cue, car, hearing.is_own, JUMP_FALLOFF));
            }
        }
    }

    fn add_scrape(&mut self, car: &Car, hearing: Hearing, cues: &mut Cues) {
        let Some(normal) = body_contact(car, hearing.court) else {
            self.scraping_s = 0.0;
            return;
        };
        if self.scraping_s == 0.0 {
            let closing_uu_s = self.last.map_or(0.0, |last| -last.body.velocity.dot(normal));
            cues.shots.extend(self.impact(car, hearing.is_own, false, closing_uu_s));
        }
        self.scraping_s += TICK_S;
        let speed_uu_s = car.body.velocity.length();
        if self.scraping_s >= SCRAPES_FROM[0]
            && speed_uu_s >= SCRAPES_FROM[1]
            && let Some(gain_db) = SCRAPE_DB.gain_db_at(speed_uu_s)
        {
            let cue = Cue::new(ids::SCRAPE, CAR_LOOPS_DB[2] + gain_db)
                .detuned(SCRAPE_CENTS.at(speed_uu_s));
            self.add_loop(
                Loop::Scrape,
                placed(cue.released_over(0.1), car, hearing.is_own, JUMP_FALLOFF),
                cues,
            );
        }
    }

    fn add_air(&mut self, car: &Car, view: View, cues: &mut Cues) {
        if self.began(car, |car| car.supersonic) {
            let cue = self.varied(Cue::new(ids::SUPERSONIC, SUPERSONIC_DB));
            cues.shots.push(cue);
        }
        if car.supersonic {
            self.add_loop(
                Loop::Wind,
                Cue::new(ids::SUPERSONIC_WIND, CAR_LOOPS_DB[4]).released_over(0.2),
                cues,
            );
        }
        if car.on_ground {
            return;
        }
        let along = car.body.forward().dot(view.axes.x_axis).abs();
        let across = 1.0 - along.min(car.body.up().dot(view.axes.z_axis).abs());
        if let Some(gain_db) = AIR_DB.gain_db_at(car.body.velocity.length() * across) {
            let cue = Cue::new(ids::AIR, CAR_LOOPS_DB[3] + gain_db).detuned(AIR_CENTS.at(across));
            self.add_loop(Loop::Air, cue.released_over(0.3), cues);
        }
    }

    /// What tells a player that a button did nothing, or that they have a flip again.
    fn add_warnings(&self, car: &Car, court: Court, has_jumped: bool, cues: &mut Cues) {
        let Some(last) = &self.last else { return };
        if self.began(car, |car| car.controls.boost && car.boost <= 0.0 && !car.boosting) {
            cues.shots.push(Cue::new(ids::EMPTY_TANK, -22.0));
        }
        if self.began(car, |car| car.controls.jump)
            && !has_jumped
            && !last.can_flip
            // On the floor, the button rights the car.
            && body_contact(car, court) != Some(Vec3::Z)
        {
            cues.shots.push(Cue::new(ids::JUMP_REFUSED, -24.0));
        }
        if self.began(car, |car| car.can_flip)
            && car.wheels.iter().flatten().any(|wheel| wheel.on_ball)
        {
            cues.shots.push(Cue::new(ids::FLIP_RESET, -13.0));
        }
    }
}

/// One's own engine. `throttle` goes from 0 to 1.
pub(crate) fn engine(id: String, rpm: f32, throttle: f32) -> Cue {
    // A cue's pitch of 1 is idle.
    let cents = ENGINE_CENTS.at(rpm) - ENGINE_CENTS.at(0.0);
    Cue::new(id, ENGINE_DB + IDLING_DB.at(rpm))
        .detuned(cents)
        .with_intensity(throttle)
        .released_over(0.1)
}

pub(super) fn placed(cue: Cue, car: &Car, is_own: bool, falloff: Curve) -> Cue {
    if is_own { cue } else { cue.at(car.body.position, falloff) }
}

/// The normal of what a wheel touches. A replay says only whether the whole car is on the ground.
fn contact(car: &Car, wheel: usize) -> Option<Vec3> {
    if car.wheels.iter().all(Option::is_none) {
        return car.on_ground.then(|| car.body.up());
    }
    car.wheels[wheel].map(|contact| contact.normal)
}
