//! Turns a tableau's cars, ball and events into cues for the mixer.

mod ball;
mod car;
mod crowd;
pub mod facts;
mod gearbox;

use std::sync::Arc;

use glam::Vec3;
use soccar_art::catalogue::Slot;
use soccar_audio::{Bus, Cue, Cues};
use soccar_content::{Level, View, random};
use soccar_faults::{Fault, SeededFault};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Body, Event, Phase, Tableau};
use soccar_sounds::ids;

use crate::outfit::Outfit;
use ball::BallSound;
pub(crate) use car::engine;
use car::{CarSound, Hearing, placed};
use crowd::Crowd;
use facts::*;

/// The ambience is on both sides. Each starts elsewhere in its loop, and drifts from the other.
const AMBIENCE_SIDES: [(u32, f32, f32); 2] = [(0, -0.7, 1.0), (6, 0.7, 0.993)];

#[derive(Clone)]
pub struct Sounds {
    /// For its crowd and its ambience.
    pub place: Arc<Level>,
    cars: Vec<CarSound>,
    ball: BallSound,
    crowd: Crowd,
    /// What the clock showed after the last tick.
    clock_s: u32,
    fault: SeededFault,
}

/// Where a match is heard from.
#[derive(Clone, Copy)]
pub struct Ear {
    pub view: View,
    /// The listener's own car.
    pub car: Option<usize>,
    /// It is a goal replay, whose awards the listener has already had.
    pub is_repeat: bool,
}

impl Sounds {
    pub fn new(outfits: &[Outfit], place: Arc<Level>, fault: SeededFault) -> Self {
        let ball = BallSound::new(fault);
        let mut sounds =
            Self { place, cars: Vec::new(), ball, crowd: Crowd::new(fault), clock_s: 0, fault };
        sounds.set_cars(outfits);
        sounds
    }

    pub fn set_cars(&mut self, outfits: &[Outfit]) {
        let car = |(index, outfit): (u32, &Outfit)| {
            CarSound::new(index, outfit.id(Slot::Engine), self.fault)
        };
        self.cars = (0..).zip(outfits).map(car).collect();
    }

    /// Replaces the loops in `cues` with this step's, and adds the sounds that start in it.
    pub fn advance(&mut self, tableau: &Tableau, ear: Ear, cues: &mut Cues) {
        cues.listener.right = ear.view.axes.y_axis * self.fault.pick(Fault::EarsSwapped, -1.0, 1.0);
        cues.listener.position = ear.view.eye;
        cues.loops.clear();
        for (sound, car) in self.cars.iter_mut().zip(&tableau.cars) {
            sound.begin_tick(car);
        }
        for event in &tableau.events {
            self.react(tableau, *event, ear, cues);
        }
        self.add_cars(tableau, ear, cues);
        let ball_key = self.cars.len() as u32 * car::LOOPS;
        self.ball.advance(tableau, ball_key, cues);
        // These keys do not depend on the cars, so the crowd goes on unbroken when one joins.
        let crowd_key = 1 << 16;
        self.crowd.advance(tableau, &self.place, crowd_key, cues);
        self.add_ambience(crowd_key + crowd::LOOPS, cues);
        cues.shots.extend(self.clock_cue(tableau));
    }

    fn add_cars(&mut self, tableau: &Tableau, ear: Ear, cues: &mut Cues) {
        let distance = |index: usize| match ear.car {
            Some(own) if own == index => 0.0,
            _ => tableau.cars[index].body.position.distance_squared(ear.view.eye),
        };
        for (index, car) in tableau.visible_cars() {
            let nearer = tableau
                .visible_cars()
                .filter(|(other, _)| (distance(*other), *other) < (distance(index), index));
            let hearing = Hearing {
                is_own: ear.car == Some(index),
                has_engine: nearer.count() < ENGINES_HEARD,
                view: ear.view,
                court: tableau.mode.court(),
            };
            let is_its_jump = |event: &Event| matches!(event, Event::Jump { car } | Event::Flip { car } if *car == index);
            self.cars[index].advance(car, hearing, tableau.events.iter().any(is_its_jump), cues);
        }
        for (sound, car) in self.cars.iter_mut().zip(&tableau.cars) {
            sound.last = Some(*car).filter(|car| !car.demolished);
        }
    }

    fn add_ambience(&self, first_key: u32, cues: &mut Cues) {
        for (key, pan, pitch) in AMBIENCE_SIDES {
            for (key, layer) in (first_key + key..).zip(&self.place.ambience) {
                let mut cue =
                    Cue::new(layer.sound.clone(), layer.gain_db).pitched(pitch).on(Bus::Crowd);
                cue.pan = pan;
                cues.loops.push((key, cue));
            }
        }
    }

    /// The kickoff's count, or a warning of the time that is left.
    fn clock_cue(&mut self, tableau: &Tableau) -> Option<Cue> {
        let left_s = tableau.clock.shown_s();
        let has_run_down = std::mem::replace(&mut self.clock_s, left_s) == left_s + 1;
        let [minute, half_minute, last_seconds] = CLOCK_CUES_S;
        let id = match tableau.phase {
            Phase::Countdown { ticks_left }
                if ticks_left.is_multiple_of(TICKS_PER_S) && ticks_left <= 3 * TICKS_PER_S =>
            {
                ids::COUNTDOWN
            }
            Phase::Active if has_run_down && left_s == minute => ids::LAST_MINUTE,
            Phase::Active if has_run_down && left_s == half_minute => ids::LAST_HALF_MINUTE,
            Phase::Active if has_run_down && (1..=last_seconds).contains(&left_s) => {
                ids::LAST_SECONDS
            }
            _ => return None,
        };
        Some(Cue::new(id, -14.0))
    }

    /// A car's body before this tick's collisions.
    fn before(&self, tableau: &Tableau, car: usize) -> Body {
        self.cars[car].last.map_or(tableau.cars[car].body, |last| last.body)
    }

    fn react(&mut self, tableau: &Tableau, event: Event, ear: Ear, cues: &mut Cues) {
        let is_own = |car: usize| ear.car == Some(car);
        let shots = &mut cues.shots;
        match event {
            Event::BallHit { car, at, kick_uu_s } => {
                let player = ear.car.map_or(ear.view.eye, |own| tableau.cars[own].body.position);
                let before = self.before(tableau, car);
                shots.extend(self.ball.touch(&tableau.ball, &before, at, kick_uu_s, player));
            }
            Event::BallBounce { at, speed_uu_s } => shots.extend(self.ball.bounce(at, speed_uu_s)),
            Event::Jump { car } => {
                let id = if tableau.cars[car].has_used[1] { ids::DOUBLE_JUMP } else { ids::JUMP };
                shots.push(self.cars[car].jump(id, &tableau.cars[car], is_own(car), tableau.tick));
            }
            Event::Flip { car } => shots.push(self.cars[car].jump(
                ids::DODGE,
                &tableau.cars[car],
                is_own(car),
                tableau.tick,
            )),
            Event::Bump { car, victim } => {
                let [one, other] = [car, victim].map(|car| self.before(tableau, car));
                let normal = (other.position - one.position).normalize_or(Vec3::X);
                let closing_uu_s = (one.velocity - other.velocity).dot(normal).abs();
                let is_own = is_own(car) || is_own(victim);
                shots.extend(self.cars[car].impact(&tableau.cars[car], is_own, true, closing_uu_s));
            }
            Event::Pickup { car, pad } => {
                let is_large = tableau.pads.get(pad).is_some_and(|pad| pad.large);
                let cue = if is_large {
                    Cue::new(ids::PAD_LARGE, -14.0)
                } else {
                    Cue::new(ids::PAD_SMALL, -18.0)
                };
                shots.push(placed(cue, &tableau.cars[car], is_own(car), PICKUP_FALLOFF));
            }
            Event::Demolition { victim, .. } => {
                let cents = DEMOLITION_SPREAD_CENTS
                    * (2.0 * random(tableau.tick as u32, victim as u32) - 1.0);
                let cue = Cue::new(ids::DEMOLITION, -4.0).detuned(cents).on(Bus::Moment);
                shots.push(cue.at(tableau.cars[victim].body.position, DEMOLITION_FALLOFF));
            }
            Event::Goal { .. } => {
                let bus = self.fault.pick(Fault::NoDucking, Bus::Gameplay, Bus::Moment);
                let mut horn = Cue::new(ids::GOAL_HORN, -9.0).on(bus);
                horn.delay_s = HORN_AFTER_S;
                shots.extend([Cue::new(ids::GOAL_EXPLOSION, -1.0).on(bus), horn]);
            }
            Event::PodiumExplosion => {
                shots.push(Cue::new(ids::GOAL_EXPLOSION, -1.0).on(Bus::Moment))
            }
            Event::Award { car, stat } if is_own(car) && !ear.is_repeat && stat.is_announced() => {
                // Awards come in bunches, and one chime does for them all.
                shots.retain(|cue| cue.sound != ids::AWARD);
                shots.push(Cue::new(ids::AWARD, -16.0));
            }
            // The goal replay has only just shown the goal, which would drown the count.
            Event::Kickoff if tableau.rules.is_some() => cues.ends_moments = true,
            Event::Go => shots.push(Cue::new(ids::GO, -11.0)),
            Event::Overtime => shots.push(Cue::new(ids::OVERTIME, -9.0)),
            Event::End { .. } => shots.push(Cue::new(ids::FINAL_HORN, -8.0)),
            _ => {}
        }
    }
}
