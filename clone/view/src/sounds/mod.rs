//! Turns a tableau's cars and events into cues for the mixer.

mod car;
pub mod facts;

use std::sync::Arc;

use glam::{FloatExt, Vec3};
use soccar_art::catalogue::Slot;
use soccar_art::ids;
use soccar_audio::{Bus, Cue, Cues};
use soccar_content::{Level, View};
use soccar_faults::{Fault, SeededFault};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::shape::facts::{BACK_WALL_UU, GOAL_HALF_WIDTH_UU, GOAL_HEIGHT_UU};
use soccar_sim::{Car, Event, MAX_CARS, Phase, Tableau};

use crate::easing::smoothing;
use crate::outfit::Outfit;
use car::CarSound;
use facts::*;

/// The crowd is on both sides, at two pitches so that the sides differ.
const CROWD_SIDES: [[f32; 2]; 2] = [[-0.9, 0.96], [0.9, 1.05]];
/// So is the ambience, and each side starts elsewhere in its loop and drifts from the other.
const AMBIENCE_SIDES: [(u32, f32, f32); 2] = [(2, -0.7, 1.0), (8, 0.7, 0.993)];

#[derive(Clone)]
pub struct Sounds {
    /// For its crowd and its ambience.
    pub place: Arc<Level>,
    cars: Vec<CarSound>,
    /// The crowd's, from 0 to 1.
    excitement: f32,
    fault: SeededFault,
}

/// Where a match is heard from.
#[derive(Clone, Copy)]
pub struct Ear {
    pub view: View,
    /// The car that it moves with, whose awards are heard.
    pub car: Option<usize>,
}

impl Sounds {
    pub fn new(outfits: &[Outfit], place: Arc<Level>, fault: SeededFault) -> Self {
        let mut sounds = Self { place, cars: Vec::new(), excitement: 0.0, fault };
        sounds.set_cars(outfits);
        sounds
    }

    pub fn set_cars(&mut self, outfits: &[Outfit]) {
        self.cars = outfits.iter().map(|outfit| CarSound::new(outfit.id(Slot::Engine))).collect();
    }

    /// Replaces the loops in `cues` with this step's, and adds the sounds that start in it.
    pub fn advance(&mut self, tableau: &Tableau, Ear { view, car: own }: Ear, cues: &mut Cues) {
        let ear = &mut cues.listener;
        ear.right = view.axes.y_axis * self.fault.pick(Fault::EarsSwapped, -1.0, 1.0);
        ear.position = view.eye;
        ear.velocity = own.map_or(Vec3::ZERO, |car| tableau.cars[car].body.velocity);
        cues.loops.clear();
        for (index, car) in tableau.visible_cars() {
            self.cars[index].advance(index, car, self.fault, cues);
        }
        for event in &tableau.events {
            self.react(tableau, *event, own, cues);
        }
        if matches!(tableau.phase, Phase::Countdown { ticks_left } if ticks_left.is_multiple_of(TICKS_PER_S) && ticks_left <= 3 * TICKS_PER_S)
        {
            cues.shots.push(Cue::new(ids::COUNTDOWN_SOUND, -12.0));
        }

        let goal = Vec3::Y * BACK_WALL_UU;
        let danger = (1.0 - tableau.ball.position.abs().distance(goal) / 3500.0).max(0.0);
        self.excitement =
            self.excitement.lerp(self.fault.pick(Fault::CrowdUnmoved, 0.0, danger), smoothing(2.0));
        let murmur = crowd(
            &self.place,
            ids::CROWD_SOUND,
            CROWD_DB[0].lerp(CROWD_DB[1], self.excitement),
            1.0 + 0.15 * self.excitement,
        );
        let first_key = MAX_CARS.max(self.cars.len()) as u32 * car::LOOPS;
        cues.loops.extend((first_key..).zip(murmur));
        for (key, pan, pitch) in AMBIENCE_SIDES {
            cues.loops.extend((first_key + key..).zip(&self.place.ambience).map(|(key, layer)| {
                let mut cue =
                    Cue::new(layer.sound.clone(), layer.gain_db).pitched(pitch).on(Bus::Crowd);
                cue.pan = pan;
                (key, cue)
            }));
        }
    }

    fn react(&mut self, tableau: &Tableau, event: Event, own: Option<usize>, cues: &mut Cues) {
        let shots = &mut cues.shots;
        // A little variety, so that repeats are not mechanical.
        let varied =
            |cue: Cue| cue.pitched(0.96 + 0.08 * soccar_art::random(tableau.tick as u32, 0));
        let by =
            |car: usize, id, gain_db| from_car(varied(Cue::new(id, gain_db)), &tableau.cars[car]);
        match event {
            Event::BallHit { car, at, kick_uu_s } => {
                let is_heard = self.cars[car].touch(kick_uu_s);
                if is_heard || self.fault.is(Fault::DribbleStutters) {
                    let strength =
                        TOUCHES_UU_S[1..].iter().filter(|from| kick_uu_s >= **from).count();
                    let id =
                        [ids::BALL_TAP_SOUND, ids::BALL_HIT_SOUND, ids::BALL_SMASH_SOUND][strength];
                    let mut cue = varied(Cue::new(id, impact_db(kick_uu_s))).at(at);
                    cue.delay_s = self.fault.pick(Fault::HitLate, 0.02, 0.0);
                    shots.push(cue);
                }
            }
            // A touch that drives the ball into the arena is heard as the touch.
            Event::BallBounce { .. }
                if tableau.events.iter().any(|other| matches!(other, Event::BallHit { .. })) => {}
            Event::BallBounce { at, speed_uu_s } => {
                let id = surface_sound(at);
                shots
                    .push(varied(Cue::new(id, impact_db(speed_uu_s) - BOUNCE_BELOW_HIT_DB)).at(at));
                if id == ids::BALL_POST_SOUND && speed_uu_s > TOUCHES_UU_S[1] {
                    shots.extend(crowd(&self.place, ids::GASP_SOUND, -17.0, 1.0));
                }
            }
            Event::Jump { car } => shots.push(by(car, ids::JUMP_SOUND, -16.0)),
            Event::Flip { car } => shots.push(by(car, ids::DODGE_SOUND, -14.0)),
            Event::Landing { car } => shots.push(by(car, ids::LANDING_SOUND, -17.0)),
            Event::Bump { car, .. } => shots.push(by(car, ids::BUMP_SOUND, -6.0)),
            Event::Pickup { car, pad } => {
                let is_large = tableau.pads.get(pad).is_some_and(|pad| pad.large);
                shots.push(if is_large {
                    by(car, ids::LARGE_PAD_SOUND, -14.0)
                } else {
                    by(car, ids::SMALL_PAD_SOUND, -19.0)
                });
            }
            Event::Demolition { victim, .. } => shots.push(
                Cue::new(ids::DEMOLITION_SOUND, 1.0)
                    .at(tableau.cars[victim].body.position)
                    .on(Bus::Moment),
            ),
            Event::Goal { .. } => {
                // It is heard all over the stadium, from the side where it happened.
                let ear = cues.listener.position;
                let blast = Cue::new(ids::GOAL_EXPLOSION_SOUND, 2.0)
                    .at(ear + (tableau.ball.position - ear).clamp_length_max(1000.0));
                let bus = self.fault.pick(Fault::NoDucking, Bus::Gameplay, Bus::Moment);
                shots.extend([blast.on(bus), Cue::new(ids::HORN_SOUND, -8.0).on(bus)]);
                shots.extend(crowd(&self.place, ids::CHEER_SOUND, -7.0, 1.0));
            }
            Event::Award { car, stat } if Some(car) == own && stat != soccar_sim::Stat::Touch => {
                // Awards come in bunches, and one chime does for them all.
                shots.retain(|cue| cue.sound != ids::AWARD_SOUND);
                shots.push(Cue::new(ids::AWARD_SOUND, -17.0));
            }
            Event::End { .. } | Event::Overtime => shots.push(Cue::new(ids::FINAL_SOUND, -8.0)),
            Event::Podium => shots.extend(crowd(&self.place, ids::CHEER_SOUND, -9.0, 1.0)),
            Event::Go => shots.push(Cue::new(ids::GO_SOUND, -10.0)),
            _ => {}
        }
    }
}

fn from_car(cue: Cue, car: &Car) -> Cue {
    cue.at(car.body.position).moving(car.body.velocity)
}

fn crowd(place: &Level, id: &'static str, gain_db: f32, pitch: f32) -> [Cue; 2] {
    let gain_db = gain_db + place.crowd.gain_db;
    let pitch = pitch * place.crowd.pitch;
    CROWD_SIDES.map(|[pan, own_pitch]| {
        let mut cue = Cue::new(id, gain_db).pitched(pitch * own_pitch).on(Bus::Crowd);
        cue.pan = pan;
        cue
    })
}

fn surface_sound(at: Vec3) -> &'static str {
    const FRAME_UU: f32 = 60.0;
    let from_mouth = (at.x.abs() - GOAL_HALF_WIDTH_UU).max(at.z - GOAL_HEIGHT_UU);
    if at.z < 20.0 {
        ids::BALL_FLOOR_SOUND
    } else if from_mouth.abs().max((at.y.abs() - BACK_WALL_UU).abs()) < FRAME_UU {
        ids::BALL_POST_SOUND
    } else {
        ids::BALL_WALL_SOUND
    }
}

fn decibels(amplitude: f32) -> f32 {
    20.0 * libm::log10f(amplitude)
}

fn impact_db(speed_uu_s: f32) -> f32 {
    let power = |gain_db: f32| libm::powf(10.0, gain_db / 10.0);
    let bed_db = decibels((power(ENGINE_DB[1]) + power(BOOST_DB)).sqrt());
    bed_db + HIT_ABOVE_BED_DB + decibels((speed_uu_s / LOUDEST_IMPACT_UU_S).clamp(0.01, 1.0))
}
