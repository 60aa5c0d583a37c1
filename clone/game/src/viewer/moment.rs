//! A match that begins in the middle, as one does that is taken over from a replay.

use serde::{Deserialize, Serialize};
use soccar_sim::shape::Court;
use soccar_sim::{BallKind, Body, CarPlacement, Hitbox, MAX_CARS, Play, Rules, Team};

use super::Viewer;
use crate::game::PLAYER;
use crate::{Bot, Entrant, Mode, Setup};

/// Where a match begins, when it begins in the middle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Moment {
    /// Blue's, then orange's.
    pub score: [u32; 2],
    pub clock_s: u32,
    pub overtime: bool,
    /// Nothing moves until the player does.
    pub waits: bool,
    /// The seconds until each pad returns. Those left out are there.
    pub pads: Vec<f32>,
    pub ball: Body,
    /// One for each of the setup's.
    pub cars: Vec<MomentCar>,
}

/// One car of a [`Moment`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MomentCar {
    /// In place of its entrant's, so that the player's own car stays in their profile.
    pub hitbox: Hitbox,
    pub boost: f32,
    pub body: Body,
}

impl Moment {
    pub(crate) fn validate(&self, setup: &Setup) -> Result<(), &'static str> {
        let faults = [
            (setup.mode == Mode::FreePlay, "it is for a match: add `mode = \"soccar\"`"),
            (
                self.cars.len() != setup.cars.len(),
                "it needs one of its `cars` for each car of the game",
            ),
            (
                !self.cars.iter().map(|car| car.body).chain([self.ball]).all(|body| body.is_sane()),
                "a position, velocity or spin must lie within ±50000, and a rotation have length 1",
            ),
            (
                !self.cars.iter().all(|car| (0.0..=100.0).contains(&car.boost)),
                "`boost` runs from 0 to 100",
            ),
            (
                !self.pads.iter().all(|away_s| (0.0..=60.0).contains(away_s)),
                "each of its `pads` is 0 to 60 seconds",
            ),
            (
                self.score.iter().any(|goals| *goals > 999) || self.clock_s > 36_000,
                "its `score` is at most 999, and its `clock_s` 36000",
            ),
        ];
        faults.into_iter().find(|(is_wrong, _)| *is_wrong).map_or(Ok(()), |(_, cause)| Err(cause))
    }

    pub(crate) fn apply(&self, play: &mut Play) {
        play.join_in_play(self.score, self.clock_s, self.overtime);
        let world = play.world_mut();
        world.place_ball(self.ball);
        self.cars.iter().enumerate().for_each(|(index, car)| {
            world.place_car(index, CarPlacement::new(car.body, car.boost))
        });
        let pads = world.pads().len();
        self.pads
            .iter()
            .take(pads)
            .enumerate()
            .for_each(|(pad, away_s)| world.take_pad(pad, *away_s));
    }
}

impl Viewer {
    /// Those whose cars a match from here would have, or why there can be none.
    pub fn takeable(&self) -> Result<Vec<usize>, &'static str> {
        let (reel, tick) = (self.reel(), self.tick());
        let has_car = |seat: &usize| reel.is_playing(*seat, tick) && self.body_of(*seat).is_some();
        let of_team = |team| {
            (0..reel.seats.len())
                .filter(move |seat| reel.seats[*seat].entrant.team == team)
                .filter(has_car)
                .take(MAX_CARS / 2)
        };
        match Team::BOTH.into_iter().flat_map(of_team).collect::<Vec<_>>() {
            _ if reel.court != Court::Standard => {
                Err("Hoops and Dropshot can be watched, but not played.")
            }
            _ if reel.status(tick).is_after_goal() || reel.balls(tick).next().is_none() => {
                Err("The ball is not in play.")
            }
            seats if seats.is_empty() => Err("Nobody has a car at this moment."),
            seats => Ok(seats),
        }
    }

    /// A wreck comes back at once.
    fn body_of(&self, seat: usize) -> Option<Body> {
        let (lane, time_s) = (&self.reel().seats[seat].lane, self.reel().time_of(self.tick()));
        let (body, is_there) = lane.at(time_s);
        if is_there { Some(body) } else { lane.next_spawn(time_s) }
    }

    /// The match from here, with the player of `own` in the car of `seat`, which must be takeable, and `bot` in the rest.
    pub fn taken_over(&self, own: &Setup, seat: usize, bot: Bot) -> Setup {
        let (reel, tick) = (self.reel(), self.tick());
        let (tableau, status) = (reel.tableau(tick), reel.status(tick));
        let others = self.takeable().unwrap_or_default().into_iter().filter(|other| *other != seat);
        let seats: Vec<_> = [seat].into_iter().chain(others).collect();
        let car = |seat: &usize| {
            let car = tableau.cars[*seat];
            let boost = if car.demolished {
                soccar_sim::facts::KICKOFF_BOOST
            } else {
                car.boost.min(100.0)
            };
            MomentCar { hitbox: car.hitbox, boost, body: self.body_of(*seat).unwrap_or(car.body) }
        };
        let moment = Moment {
            score: status.score.map(|goals| goals.min(999)),
            clock_s: status.clock_s.min(3600),
            overtime: status.is_overtime,
            waits: true,
            pads: tableau.pads.iter().map(|pad| pad.returns_in_s).collect(),
            ball: tableau.ball,
            cars: seats.iter().map(car).collect(),
        };
        let mut setup = Setup { arena: self.setup().arena.clone(), ..own.alone() };
        setup.cars[PLAYER].team = reel.seats[seat].entrant.team;
        setup.cars.extend(
            seats[1..]
                .iter()
                .map(|seat| Entrant { bot: Some(bot), ..reel.seats[*seat].entrant.clone() }),
        );
        setup.mode = match reel.mutators.ball {
            BallKind::Puck => Mode::SnowDay,
            BallKind::Heatseeker => Mode::Heatseeker,
            _ => Mode::Soccar,
        };
        // A match that shows no time left at its start has no limit.
        let is_timed = reel.status(0).clock_s > 0 || status.is_overtime;
        setup.rules.minutes = if is_timed {
            Rules::default().minutes.max(moment.clock_s.div_ceil(60) as f32)
        } else {
            0.0
        };
        setup.mutators.ball_size = reel.mutators.ball_size;
        let replay = super::Viewing { playing: false, ..self.viewing() };
        Setup { moment: Some(moment), replay: Some(replay), ..setup }
    }
}
