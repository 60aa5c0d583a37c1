//! Training packs, from `training.toml`: a run of set shots, each made or missed.

use std::sync::LazyLock;

use glam::Vec3;
use serde::Deserialize;
use soccar_sim::facts::{GRAVITY_UU_S2, TICKS_PER_S};
use soccar_sim::{Body, CarPlacement, Event, Play, Rotator, TICK_S, Team};

use crate::Preferences;
use crate::game::PLAYER;

/// A shot stands still for this long, and its verdict is shown for this long.
const PAUSE_TICKS: u32 = TICKS_PER_S * 5 / 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TrainingPack {
    pub id: String,
    pub name: String,
    pub about: String,
    pub aim: Aim,
    pub shots: Vec<Shot>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Aim {
    Score,
    Save,
    /// To score, having touched the ball before it lands.
    Volley,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shot {
    car: Vec3,
    from: Vec3,
    to: Vec3,
    flight_s: f32,
}

impl TrainingPack {
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            pack: Vec<TrainingPack>,
        }
        static ALL: LazyLock<File> = LazyLock::new(|| {
            toml::from_str(include_str!("../training.toml")).expect("the tests read it")
        });
        &ALL.pack
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|pack| pack.id.eq_ignore_ascii_case(id))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Ready,
    Live,
    /// Whether it was made.
    Judged(bool),
    Over,
}

/// A pack that is being played.
#[derive(Clone)]
pub(crate) struct Drill {
    pub pack: &'static TrainingPack,
    pub shot: usize,
    /// Each shot's first verdict.
    pub made: Vec<bool>,
    pub turn: Turn,
    /// Since the turn began, and since the shot did.
    ticks: u32,
    live_ticks: u32,
    was_touched: bool,
}

impl Drill {
    pub fn new(pack: &'static TrainingPack, play: &mut Play) -> Self {
        let mut drill = Self {
            pack,
            shot: 0,
            made: Vec::new(),
            turn: Turn::Ready,
            ticks: 0,
            live_ticks: 0,
            was_touched: false,
        };
        drill.set_up(play);
        drill
    }

    /// Starts the shot again. It is a kickoff, so everything that is shown cuts to it.
    pub fn set_up(&mut self, play: &mut Play) {
        let Shot { car, from, to, flight_s } = self.pack.shots[self.shot];
        let velocity = (to - from) / flight_s - Vec3::Z * GRAVITY_UU_S2 * flight_s / 2.0;
        let body = Body {
            rotation: Rotator::new(0.0, car.z, 0.0).to_quat(),
            ..Body::at(car.with_z(crate::scene::RIDE_HEIGHT_UU))
        };
        play.kick_off();
        play.world_mut().place_ball(Body { velocity, ..Body::at(from) });
        play.world_mut().place_car(PLAYER, CarPlacement::new(body, 100.0));
        (self.turn, self.ticks, self.live_ticks, self.was_touched) = (Turn::Ready, 0, 0, false);
    }

    /// Shots made, then shots missed.
    pub fn score(&self) -> [u32; 2] {
        [true, false]
            .map(|verdict| self.made.iter().filter(|made| **made == verdict).count() as u32)
    }

    pub fn left_s(&self, preferences: &Preferences) -> f32 {
        (preferences.shot_seconds - self.live_ticks as f32 * TICK_S).max(0.0)
    }

    pub fn advance(&mut self, play: &mut Play, preferences: &Preferences) {
        self.ticks = self.ticks.saturating_add(1);
        let next = match self.turn {
            Turn::Live => {
                self.live_ticks += 1;
                let Some(made) = self.judge(play, preferences) else { return };
                self.made.extend((self.made.len() == self.shot).then_some(made));
                Turn::Judged(made)
            }
            _ if self.ticks < PAUSE_TICKS => return,
            Turn::Ready => Turn::Live,
            Turn::Judged(false) if preferences.retry_misses => return self.set_up(play),
            Turn::Judged(_) if self.shot + 1 < self.pack.shots.len() => {
                self.shot += 1;
                return self.set_up(play);
            }
            Turn::Judged(_) | Turn::Over => Turn::Over,
        };
        (self.turn, self.ticks) = (next, 0);
    }

    fn judge(&mut self, play: &Play, preferences: &Preferences) -> Option<bool> {
        let (aim, came) = (self.pack.aim, |event: Event| play.events().contains(&event));
        self.was_touched |=
            play.events().iter().any(|event| matches!(event, Event::BallHit { .. }));
        let has_bounced =
            play.events().iter().any(|event| matches!(event, Event::BallBounce { .. }));
        match aim {
            _ if came(Event::Goal { team: Team::Orange }) => Some(false),
            _ if came(Event::Goal { team: Team::Blue }) => Some(true),
            Aim::Volley if has_bounced && !self.was_touched => Some(false),
            Aim::Save
                if self.was_touched
                    && play.world().ball().velocity.y > 300.0
                    && play.world().ball().position.y > -4600.0 =>
            {
                Some(true)
            }
            _ => (self.left_s(preferences) == 0.0).then_some(aim == Aim::Save),
        }
    }
}
