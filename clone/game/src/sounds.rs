//! What there is to hear: the simulation's state and events, as cues for the mixer.

use glam::FloatExt;
use soccar_art::ids;
use soccar_audio::{Cue, Cues, Listener};
use soccar_content::View;
use soccar_sim::facts::CAR_MAX_SPEED_UU_S;
use soccar_sim::{Car, Event, Play, TICK_S, World};

use crate::faults::{Fault, Seeded};
use crate::smoothing;

const NO_RECORDING: &str = "no recording of the game's sound is public";

soccar_facts::ledger! {
    area "sound";
    /// A kickoff hit's level above the engine and boost together.
    HIT_ABOVE_BED_DB: f32 = 20.5, Likely, "the article \"Cloning Rocket League\"";
    /// The engine's gain at idle, and at full revs.
    ENGINE_DB: [f32; 2] = [-28.0, -22.0], StandIn, NO_RECORDING;
    /// The engine's pitch at full revs, as a multiple of idle.
    ENGINE_TOP_PITCH: f32 = 3.6, StandIn, NO_RECORDING;
    /// The boost's gain.
    BOOST_DB: f32 = -21.0, StandIn, NO_RECORDING;
    /// The change of the ball's speed at which a hit or a bounce is at its loudest.
    LOUDEST_IMPACT_UU_S: f32 = 2500.0, StandIn, NO_RECORDING;
    /// The loudest bounce, below the loudest hit.
    BOUNCE_BELOW_HIT_DB: f32 = 5.0, StandIn, NO_RECORDING;
    /// A car that has touched the ball within this time is carrying it, and makes no new hit.
    CARRYING_WITHIN_S: f32 = 0.15, StandIn, NO_RECORDING;
}

const REV_RATE: f32 = 6.0;

#[derive(Clone, Copy)]
struct CarSound {
    /// From 0 at idle to 1.
    revs: f32,
    since_touch_s: f32,
}

#[derive(Clone)]
pub(crate) struct Sounds {
    cars: Vec<CarSound>,
    cues: Cues,
    seeded: Seeded,
}

impl Sounds {
    pub fn new(world: &World, seeded: Seeded) -> Self {
        let idle = CarSound { revs: 0.0, since_touch_s: f32::INFINITY };
        Self { cars: vec![idle; world.car_count()], cues: Cues::default(), seeded }
    }

    pub fn cues(&self) -> &Cues {
        &self.cues
    }

    pub fn advance(&mut self, play: &Play, view: View) {
        let right = view.axes.y_axis * self.seeded.pick(Fault::EarsSwapped, -1.0, 1.0);
        self.cues.listener = Listener { position: view.eye, right };
        self.cues.shots.clear();
        self.cues.loops.clear();
        for (index, car) in play.world().cars().enumerate().filter(|(_, car)| !car.demolished) {
            self.run_engine(index, &car);
        }
        for event in play.events() {
            match *event {
                Event::BallHit { car, at, kick_uu_s } => {
                    let since_touch_s = std::mem::take(&mut self.cars[car].since_touch_s);
                    if since_touch_s > CARRYING_WITHIN_S {
                        let mut cue = Cue::new(ids::BALL_HIT_SOUND, impact_db(kick_uu_s)).at(at);
                        cue.delay_s = self.seeded.pick(Fault::HitLate, 0.02, 0.0);
                        self.cues.shots.push(cue);
                    }
                }
                Event::BallBounce { at, speed_uu_s } => {
                    let gain_db = impact_db(speed_uu_s) - BOUNCE_BELOW_HIT_DB;
                    self.cues.shots.push(Cue::new(ids::BALL_BOUNCE_SOUND, gain_db).at(at));
                }
                _ => {}
            }
        }
    }

    fn run_engine(&mut self, index: usize, car: &Car) {
        let sound = &mut self.cars[index];
        let pedal = if car.boosting { 1.0 } else { car.controls.throttle.abs() };
        let rolling = car.body.velocity.length() / CAR_MAX_SPEED_UU_S;
        // With no load on the wheels the engine follows the pedal instead of the road.
        let target =
            if car.on_ground { rolling.lerp(pedal, 0.15) } else { rolling.lerp(pedal, 0.6) };
        sound.revs = sound.revs.lerp(target, smoothing(REV_RATE));
        sound.since_touch_s += TICK_S;

        let pitch = 1.0.lerp(ENGINE_TOP_PITCH, sound.revs)
            * self.seeded.pick(Fault::EngineSharp, 1.029, 1.0);
        let engine =
            Cue::new(ids::ENGINE_SOUND, ENGINE_DB[0].lerp(ENGINE_DB[1], sound.revs)).pitched(pitch);
        let boost =
            Cue::new(ids::BOOST_SOUND, BOOST_DB + self.seeded.pick(Fault::BoostLoud, 2.0, 0.0));
        let playing = [engine].into_iter().chain(car.boosting.then_some(boost));
        self.cues
            .loops
            .extend((index as u32 * 2..).zip(playing.map(|cue| cue.at(car.body.position))));
    }
}

/// The pack's sounds are equally loud, so gains compare as levels do.
fn impact_db(speed_uu_s: f32) -> f32 {
    let power = |gain_db: f32| libm::powf(10.0, gain_db / 10.0);
    let bed_db = 10.0 * libm::log10f(power(ENGINE_DB[1]) + power(BOOST_DB));
    bed_db
        + HIT_ABOVE_BED_DB
        + 20.0 * libm::log10f((speed_uu_s / LOUDEST_IMPACT_UU_S).clamp(0.01, 1.0))
}
