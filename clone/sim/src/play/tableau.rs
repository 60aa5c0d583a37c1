//! What there is to see of a match at one tick, as plain data. A match that is played here, an online client's
//! prediction and a replay file each produce one, and everything that draws or sounds a match reads it.

use glam::Vec2;

use super::votes::Votes;
use super::{Clock, Phase, Play, Rules, StepPart, Vote};
use crate::{Body, Car, Event, Goal, Mode, Mutators, Pad, Stat, Tally, Team};

/// What there is to see of a match after a tick.
#[derive(Clone)]
pub struct Tableau {
    /// Ticks played, pauses included.
    pub tick: u64,
    /// The steps that the world has taken, and the part of the last that this tick was.
    pub step: u64,
    pub part: StepPart,
    pub mode: Mode,
    pub mutators: Mutators,
    /// `None` in Free Play, and in the warm-up of an online match.
    pub rules: Option<Rules>,
    pub phase: Phase,
    pub clock: Clock,
    /// Blue's goals, then orange's.
    pub score: [u32; 2],
    /// In order. An online match and a replay have only the latest.
    pub goals: Vec<Goal>,
    pub winner: Option<Team>,
    pub is_forfeited: bool,
    pub ball: Body,
    /// False from a goal until the kickoff.
    pub has_ball: bool,
    /// A replay can have several balls in play. These are all but the first.
    pub other_balls: Vec<Body>,
    /// The middle of each damaged tile of Dropshot's floor, and how many hits it has taken.
    pub damaged_tiles: Vec<(Vec2, u8)>,
    pub cars: Vec<Car>,
    /// One for each car.
    pub drivers: Vec<Driver>,
    pub pads: Vec<Pad>,
    /// What happened in the tick.
    pub events: Vec<Event>,
}

/// How a car's driver stands in the match.
#[derive(Clone, Copy, Debug, Default)]
pub struct Driver {
    pub tally: Tally,
    /// By [`Vote`].
    pub votes: Votes,
    /// While the car is demolished: the spot that it will return to, counted from the driver's left.
    pub respawn_choice: Option<usize>,
    /// Nobody has this seat of an online match.
    pub is_absent: bool,
}

impl Tableau {
    /// With no cars and no pads, at tick 0.
    pub fn empty(mode: Mode, mutators: Mutators) -> Self {
        Self {
            tick: 0,
            step: 0,
            part: StepPart::WHOLE,
            mode,
            mutators,
            rules: None,
            phase: Phase::Active,
            clock: Clock::default(),
            score: [0; 2],
            goals: Vec::new(),
            winner: None,
            is_forfeited: false,
            ball: Body::default(),
            has_ball: true,
            other_balls: Vec::new(),
            damaged_tiles: Vec::new(),
            cars: Vec::new(),
            drivers: Vec::new(),
            pads: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Makes it show `play`. It keeps its allocations, since this is done on every tick.
    pub fn update(&mut self, play: &Play) {
        let world = &play.world;
        self.tick = play.tick;
        self.step = play.steps;
        self.part = play.part;
        self.mode = world.mode();
        self.mutators = world.mutators();
        self.rules = play.rules;
        self.phase = play.phase;
        self.clock = play.clock;
        self.score = play.score;
        self.goals.clone_from(&play.goals);
        self.winner = play.winner;
        self.is_forfeited = play.is_forfeited;
        self.ball = world.ball();
        // A client learns that the ball is gone before it learns where the ball was put.
        self.has_ball = if play.follows { play.has_ball } else { play.has_ball() };
        refill(&mut self.cars, world.cars());
        refill(&mut self.drivers, play.drivers());
        refill(&mut self.pads, world.pads());
        self.events.clone_from(&play.events);
    }

    /// A tick passes in which nothing happens.
    pub fn hold(&mut self) {
        self.events.clear();
        self.tick += 1;
    }

    /// The cars that are drawn and heard, with their indices: not wrecks, and not the losers at the podium.
    pub fn visible_cars(&self) -> impl Iterator<Item = (usize, &Car)> {
        let is_podium = self.phase.is_over();
        let is_visible =
            move |car: &Car| !car.demolished && (!is_podium || Some(car.team) == self.winner);
        self.cars.iter().enumerate().filter(move |(_, car)| is_visible(car))
    }

    /// A team's cars, the best first.
    pub fn ranked(&self, team: Team) -> Vec<usize> {
        ranked(self.drivers.iter().copied(), |car| self.cars[car].team == team)
    }

    /// Where a demolished car of a match will return, unless another is in its way.
    pub fn respawn_spot(&self, car: usize) -> Option<Body> {
        Some(super::spots::respawn(self.cars[car].team, self.drivers[car].respawn_choice?))
    }

    pub fn tally(&self, car: usize) -> Tally {
        self.drivers[car].tally
    }

    /// What the clock shows. In Free Play it counts up.
    pub fn clock_s(&self) -> u64 {
        self.clock.shown_s().into()
    }

    pub fn is_undecided_match(&self) -> bool {
        self.rules.is_some() && self.winner.is_none()
    }

    pub fn is_open(&self, vote: Vote) -> bool {
        vote.is_open(
            self.phase,
            self.clock,
            self.score,
            self.rules.filter(|_| self.winner.is_none()),
        )
    }

    pub fn has_voted(&self, car: usize, vote: Vote) -> bool {
        self.drivers[car].votes[vote as usize]
    }

    /// With only the cars in `order`, numbered as they are there.
    pub fn reordered(self, order: &[usize]) -> Self {
        let place = |car: usize| order.iter().position(|own| *own == car);
        let event = |mut event: Event| {
            for car in event.cars_mut().into_iter().flatten() {
                *car = place(*car)?;
            }
            Some(event)
        };
        let goal = |goal: Goal| Goal {
            scorer: goal.scorer.and_then(place),
            assist: goal.assist.and_then(place),
            ..goal
        };
        Self {
            goals: self.goals.into_iter().map(goal).collect(),
            cars: order.iter().map(|car| self.cars[*car]).collect(),
            drivers: order.iter().map(|car| self.drivers[*car]).collect(),
            events: self.events.into_iter().filter_map(event).collect(),
            ..self
        }
    }
}

impl Play {
    /// What there is to see of it now.
    pub fn tableau(&self) -> Tableau {
        let mut tableau = Tableau::empty(self.world.mode(), self.world.mutators());
        tableau.update(self);
        tableau
    }

    pub(super) fn drivers(&self) -> impl Iterator<Item = Driver> {
        self.seats.iter().enumerate().map(|(car, seat)| Driver {
            tally: self.tally(car),
            votes: seat.votes,
            respawn_choice: seat.respawn.map(|(choice, _)| choice),
            is_absent: seat.is_empty,
        })
    }
}

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

pub(super) fn ranked(
    drivers: impl Iterator<Item = Driver>,
    is_on_team: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let mut team: Vec<_> =
        drivers.enumerate().filter(|(car, driver)| is_on_team(*car) && !driver.is_absent).collect();
    team.sort_by_key(|(_, Driver { tally, .. })| {
        let counts = [Stat::Goal, Stat::Assist, Stat::Save].map(|stat| tally.count(stat));
        std::cmp::Reverse((tally.points, counts))
    });
    team.into_iter().map(|(car, _)| car).collect()
}
