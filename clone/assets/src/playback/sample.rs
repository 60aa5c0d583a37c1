//! The replay that every game has: a match between our own bots, played when it is first needed.

use std::sync::{Arc, LazyLock};

use soccar_bots::{Bot, Bots};
use soccar_replay::{Recorder, Replay};
use soccar_setup::MatchConfig;
use soccar_sim::facts::{TICKS_PER_S, WARM_UP_S};
use soccar_sim::{CollisionArena, Hitbox, Mode};

use super::Playback;

const SAMPLE_S: u32 = 75;

#[doc(hidden)]
impl Playback {
    pub fn sample() -> Arc<Self> {
        static SAMPLE: LazyLock<Arc<Playback>> = LazyLock::new(|| {
            let mut config = MatchConfig { mode: Mode::Soccar, seed: 5, ..MatchConfig::default() };
            config.cars[0].bot = Some(Bot::AllStar);
            config.fill_teams(2, Bot::AllStar);
            for (car, hitbox) in config.cars.iter_mut().zip(Hitbox::ALL) {
                car.hitbox = hitbox;
            }
            Playback::new(Playback::record(&config, SAMPLE_S)).into()
        });
        SAMPLE.clone()
    }

    /// Plays a match for this long or to its end, with only its bots driving.
    pub fn record(config: &MatchConfig, length_s: u32) -> Replay {
        let mut play = config.play(&CollisionArena::generated());
        let mut bots = Bots::new(&play, config.cars.iter().map(|car| car.bot), None, config.seed);
        // A real replay starts at the countdown.
        for _ in 0..WARM_UP_S * TICKS_PER_S * u32::from(config.mode.is_match()) {
            bots.drive(&mut play);
            play.step();
        }
        let from = play.steps();
        let mut recorder = Recorder::new(&play, (0..config.cars.len()).map(|car| config.name(car)));
        while play.steps() - from < u64::from(length_s * TICKS_PER_S) && play.winner().is_none() {
            bots.drive(&mut play);
            play.step();
            recorder.see(&play);
        }
        recorder.finish()
    }
}
