//! What a car sounds like from tick to tick: its engine, boost and tyres.

use glam::FloatExt;
use soccar_art::ids;
use soccar_audio::{Cue, Cues};
use soccar_faults::{Fault, SeededFault};
use soccar_sim::facts::CAR_MAX_SPEED_UU_S;
use soccar_sim::{Car, TICK_S};

use super::facts::*;
use super::{decibels, from_car};
use crate::easing::smoothing;

const REV_RATE: f32 = 9.0;
/// The keys that each car's loops take.
pub(super) const LOOPS: u32 = 4;

#[derive(Clone, Default)]
pub(super) struct CarSound {
    engine: String,
    /// From 0 at idle to 1.
    revs: f32,
    was_boosting: bool,
    was_supersonic: bool,
    /// Until these run out it is carrying the ball, and its last touch is still sounding.
    carrying_s: f32,
    ringing_s: f32,
}

impl CarSound {
    pub fn new(engine: String) -> Self {
        Self { engine, ..Self::default() }
    }
    /// Whether a touch of the ball is heard.
    pub fn touch(&mut self, kick_uu_s: f32) -> bool {
        let least = TOUCHES_UU_S[usize::from(self.carrying_s > 0.0)];
        let is_heard = kick_uu_s >= least && self.ringing_s <= 0.0;
        self.carrying_s = CARRYING_WITHIN_S;
        self.ringing_s = if is_heard { 0.1 } else { self.ringing_s };
        is_heard
    }

    pub fn advance(&mut self, index: usize, car: &Car, fault: SeededFault, cues: &mut Cues) {
        self.carrying_s -= TICK_S;
        self.ringing_s -= TICK_S;
        let speed = car.body.velocity.length();
        let pedal = if car.boosting { 1.0 } else { car.controls.throttle.abs() };
        // With no load on the wheels the engine follows the pedal instead of the road.
        let target = geared(speed).lerp(pedal, if car.on_ground { 0.12 } else { 0.6 });
        self.revs = self.revs.lerp(target, smoothing(REV_RATE));

        let pitch =
            1.0.lerp(ENGINE_TOP_PITCH, self.revs) * fault.pick(Fault::EngineSharp, 1.029, 1.0);
        let mut engine = Cue::new(self.engine.clone(), ENGINE_DB[0].lerp(ENGINE_DB[1], self.revs))
            .pitched(pitch);
        engine.load = pedal * if car.on_ground { 1.0 } else { 0.4 };
        let rolling = speed / CAR_MAX_SPEED_UU_S;
        let sliding = (car.body.velocity.dot(car.body.right()).abs() - 150.0) / 700.0;
        let on_tyres = |id, gain_db: f32, share: f32| {
            (car.on_ground && share > 0.02).then(|| {
                Cue::new(id, gain_db + decibels(share.min(1.0))).pitched(0.8 + 0.5 * rolling)
            })
        };
        let loops: [_; LOOPS as usize] = [
            Some(engine),
            car.boosting.then(|| {
                Cue::new(ids::BOOST_SOUND, BOOST_DB + fault.pick(Fault::BoostLoud, 2.0, 0.0))
            }),
            on_tyres(ids::TYRES_SOUND, TYRES_DB[0], rolling),
            on_tyres(ids::SLIDE_SOUND, TYRES_DB[1], sliding),
        ];
        cues.loops.extend(
            (index as u32 * LOOPS..)
                .zip(loops)
                .filter_map(|(key, cue)| Some((key, from_car(cue?, car)))),
        );

        let starts = [
            (car.boosting && !self.was_boosting).then(|| Cue::new(ids::IGNITION_SOUND, -20.0)),
            (car.supersonic && !self.was_supersonic)
                .then(|| Cue::new(ids::SUPERSONIC_SOUND, -15.0)),
        ];
        cues.shots.extend(starts.into_iter().flatten().map(|cue| from_car(cue, car)));
        self.was_boosting = car.boosting;
        self.was_supersonic = car.supersonic;
    }
}

/// The revs at a speed. Each gear starts lower than the last one ended, and ends higher.
fn geared(speed_uu_s: f32) -> f32 {
    let gear =
        GEARS_UU_S[1..GEARS_UU_S.len() - 1].iter().filter(|from| speed_uu_s >= **from).count();
    let through = f32::inverse_lerp(GEARS_UU_S[gear], GEARS_UU_S[gear + 1], speed_uu_s).min(1.0);
    [0.0, 0.4, 0.52, 0.64][gear].lerp(0.64 + 0.12 * gear as f32, through)
}
