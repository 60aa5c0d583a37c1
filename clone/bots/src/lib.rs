//! Drivers for cars: a match goes in, and controls come out. They are as deterministic as the match.

mod nexto;
mod own;

use std::sync::Arc;

pub use nexto::{Nexto, WeightsError};
use serde::{Deserialize, Serialize};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Controls, Dice, Event, Forecast, Phase, Play, Vote};

/// Who drives a car.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Bot {
    Beginner,
    Rookie,
    Pro,
    AllStar,
    /// It needs its weights.
    Nexto,
    /// Something outside the game, such as a program that speaks RLBot.
    Outside,
}

#[derive(Clone)]
enum Driver {
    Own(own::Driver),
    Nexto(nexto::Driver),
}

/// All of a match's bots. A clone continues exactly as the original would.
#[derive(Clone)]
pub struct Bots {
    drivers: Vec<(usize, Driver)>,
    forecast: Option<Forecast>,
}

impl Bots {
    /// `bots` has an entry for each car. Without `weights`, Nexto's cars get no driver.
    pub fn new(
        play: &Play,
        bots: impl IntoIterator<Item = Option<Bot>>,
        weights: Option<&Arc<Nexto>>,
        seed: u64,
    ) -> Self {
        let driver = |(car, bot): (usize, Option<Bot>)| {
            let dice = Dice(seed.wrapping_mul(31).wrapping_add(car as u64 + 1));
            let driver = match bot? {
                Bot::Outside => return None,
                Bot::Nexto => Driver::Nexto(nexto::Driver::new(weights?.clone(), dice)),
                level => Driver::Own(own::Driver::new(level, dice)),
            };
            Some((car, driver))
        };
        let drivers: Vec<_> = bots.into_iter().enumerate().filter_map(driver).collect();
        let looks_ahead = drivers.iter().any(|(_, driver)| matches!(driver, Driver::Own(_)));
        Self {
            drivers,
            forecast: looks_ahead.then(|| Forecast::new(play.world(), 4 * TICKS_PER_S as usize)),
        }
    }

    /// Sets their cars' controls. Call it before each of the match's ticks.
    pub fn drive(&mut self, play: &mut Play) {
        if play.is_open(Vote::Skip) || !play.next_part().is_first() {
            return;
        }
        self.forecast
            .iter_mut()
            .filter(|_| play.has_ball())
            .for_each(|forecast| forecast.follow(play.world()));
        let restarts = play.events().contains(&Event::Kickoff)
            || matches!(play.phase(), Phase::Countdown { .. });
        for (car, driver) in &mut self.drivers {
            let controls = match (driver, &self.forecast) {
                (Driver::Own(driver), _) if restarts => driver.restart(),
                (Driver::Nexto(driver), _) if restarts => driver.restart(),
                _ if play.phase().is_over() => celebration(play.tick() + *car as u64 * 97),
                (Driver::Own(driver), Some(forecast)) => driver.drive(*car, play, forecast),
                (Driver::Nexto(driver), _) => driver.drive(*car, play),
                _ => Controls::default(),
            };
            play.world_mut().set_controls(*car, controls);
        }
    }
}

/// A hop every few seconds.
fn celebration(tick: u64) -> Controls {
    Controls { jump: tick % 330 < 8, ..Controls::default() }
}

/// Whether the ball is still on the centre spot.
fn is_kickoff(play: &Play) -> bool {
    let ball = play.world().ball();
    play.has_ball()
        && ball.position.truncate() == glam::Vec2::ZERO
        && ball.velocity.truncate() == glam::Vec2::ZERO
}

/// The nearest of a team goes for a kickoff, and of two as near, the one on the left.
fn takes_kickoff(car: usize, play: &Play) -> bool {
    let own = play.world().car(car);
    let distance = |car: &soccar_sim::Car| car.body.position.truncate().length();
    let is_ahead = |other: &soccar_sim::Car| match distance(other) - distance(&own) {
        ..-10.0 => true,
        ..=10.0 => (other.body.position.x - own.body.position.x) * own.team.attack() > 0.0,
        _ => false,
    };
    !play.world().cars().any(|other| other.team == own.team && is_ahead(&other))
}
