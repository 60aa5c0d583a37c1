//! The rules: Free Play, or a match from its first countdown to its podium.

mod clock;
mod flow;
mod hosting;
mod spots;
mod tableau;

pub use clock::{Clock, Overtime, Rules};
pub use hosting::Standing;
pub use spots::{Dice, KickoffSpot};
pub use tableau::{Driver, Tableau};

use crate::facts::{COUNTDOWN_S, FORFEIT_AFTER_S, TICKS_PER_S};
use crate::{Body, Car, Event, Goal, Hitbox, Referee, TICK_S, Tally, Team, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// The cars can only turn their wheels.
    Countdown {
        ticks_left: u32,
    },
    Active,
    AfterGoal {
        ticks_left: u32,
    },
    /// The world stands still while the goal is shown again, as it does for the highlights.
    Replay {
        ticks_left: u32,
    },
    /// The match is decided, and the cars drive on for a moment.
    Won {
        ticks_left: u32,
    },
    Highlights {
        ticks_left: u32,
    },
    /// The winners stand in the centre, and can jump and turn. It lasts for good.
    Podium {
        ticks: u32,
    },
}

impl Phase {
    fn ticks_left(&mut self) -> Option<&mut u32> {
        match self {
            Self::Active | Self::Podium { .. } => None,
            Self::Countdown { ticks_left }
            | Self::AfterGoal { ticks_left }
            | Self::Replay { ticks_left }
            | Self::Won { ticks_left }
            | Self::Highlights { ticks_left } => Some(ticks_left),
        }
    }
}

const COUNTDOWN: Phase = Phase::Countdown { ticks_left: COUNTDOWN_S * TICKS_PER_S };

/// What players decide together. Each carries when all who may vote have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Vote {
    /// A replay, or the highlights.
    Skip,
    /// One team's vote.
    Forfeit,
}

impl Vote {
    fn is_open(self, phase: Phase, clock: Clock, is_undecided_match: bool) -> bool {
        match self {
            Self::Skip => matches!(phase, Phase::Replay { .. } | Phase::Highlights { .. }),
            Self::Forfeit => is_undecided_match && clock.played_s() >= FORFEIT_AFTER_S,
        }
    }
}

/// A demolished car and the ball, as they will be when the car returns.
#[derive(Clone, Copy, Debug)]
pub struct Respawn {
    pub car: Car,
    pub ball: Body,
    pub in_s: f32,
}

#[derive(Clone, Debug, Default)]
struct Seat {
    spot: KickoffSpot,
    is_bot: bool,
    is_empty: bool,
    vote: Option<Vote>,
    /// While it is a wreck in a match: the spot that it will return to, and how it last steered.
    respawn: Option<(usize, i8)>,
}

/// A world under rules. A clone is an exact snapshot.
#[derive(Clone)]
pub struct Play {
    world: World,
    /// Free Play has none.
    rules: Option<Rules>,
    seats: Vec<Seat>,
    phase: Phase,
    score: [u32; 2],
    goals: Vec<Goal>,
    winner: Option<Team>,
    is_forfeited: bool,
    clock: Clock,
    referee: Referee,
    dice: Dice,
    counts_down: bool,
    /// A host takes its decisions.
    follows: bool,
    has_ball: bool,
    tick: u64,
    steps: u64,
    events: Vec<Event>,
}

impl Play {
    /// Free Play in `world`. Cars come in through [`Play::join`].
    pub fn free(world: World) -> Self {
        Self {
            seats: vec![Seat::default(); world.car_count()],
            world,
            rules: None,
            phase: Phase::Active,
            score: [0; 2],
            goals: Vec::new(),
            winner: None,
            is_forfeited: false,
            clock: Clock::default(),
            referee: Referee::default(),
            dice: Dice(0),
            counts_down: false,
            follows: false,
            has_ball: true,
            tick: 0,
            steps: 0,
            events: Vec::new(),
        }
    }

    /// With a countdown now, and at every later kickoff.
    pub fn with_countdown(self) -> Self {
        Self { counts_down: true, phase: COUNTDOWN, ..self }
    }

    /// A match between the cars that have joined, at its first countdown. `seed` picks the spots.
    pub fn into_match(self, rules: Rules, seed: u64) -> Self {
        let mut play = Self {
            rules: Some(rules),
            clock: Clock::new(rules),
            dice: Dice(seed),
            ..self.with_countdown()
        };
        play.kick_off();
        play
    }

    /// Goes on from the middle of a match, where the clock shows `clock_s`. Bodies are placed afterwards.
    pub fn resume_at(&mut self, score: [u32; 2], clock_s: u32, is_overtime: bool) {
        self.phase = Phase::Active;
        self.score = score;
        self.clock = self.clock.showing(clock_s, is_overtime);
        self.events.clear();
    }

    /// With its ticks counted from `tick`, to follow another.
    pub fn counted_from(self, tick: u64) -> Self {
        Self { tick, ..self }
    }

    /// Adds a car on its kickoff spot and returns its index, or `None` if the world is full.
    pub fn join(&mut self, team: Team, hitbox: Hitbox, spot: KickoffSpot) -> Option<usize> {
        let index = self.world.add_car(team, hitbox)?;
        self.seats.resize(index, Seat::default());
        self.seats.push(Seat { spot, ..Seat::default() });
        self.put(index, spot.body(team));
        Some(index)
    }

    /// A bot has no vote.
    pub fn set_bot(&mut self, car: usize, is_bot: bool) {
        self.seats[car].is_bot = is_bot;
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// `None` in Free Play.
    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    /// False from the tick after a goal, which destroys the ball, until the kickoff.
    pub fn has_ball(&self) -> bool {
        self.has_ball || self.world.ball().position.y.abs() != flow::SPENT_BALL_Y_UU
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Blue's goals, then orange's.
    pub fn score(&self) -> [u32; 2] {
        self.score
    }

    /// A match's, in order.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    pub fn winner(&self) -> Option<Team> {
        self.winner
    }

    pub fn is_forfeited(&self) -> bool {
        self.is_forfeited
    }

    pub fn tally(&self, car: usize) -> Tally {
        self.referee.tally(car)
    }

    /// Ticks played.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The ticks in which the world has moved.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// What the clock shows. In Free Play it counts up.
    pub fn clock_s(&self) -> u64 {
        self.clock.shown_s().into()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The spot that a wreck will return to, from its driver's left. Steering picks another.
    pub fn respawn_choice(&self, car: usize) -> Option<usize> {
        self.seats[car].respawn.map(|(choice, _)| choice)
    }

    /// Plays a copy of the match ahead, with every control held as it is now, until a demolished car returns.
    pub fn forecast_respawn(&self, car: usize) -> Respawn {
        let mut ahead = self.clone();
        let mut in_s = 0.0;
        while ahead.world.car(car).demolished && in_s < self.world.mutators().respawn_s {
            ahead.step();
            in_s += TICK_S;
        }
        Respawn { car: ahead.world.car(car), ball: ahead.world.ball(), in_s }
    }

    pub fn is_open(&self, vote: Vote) -> bool {
        vote.is_open(self.phase, self.clock, self.rules.is_some() && self.winner.is_none())
    }

    pub fn has_voted(&self, car: usize, vote: Vote) -> bool {
        self.seats[car].vote == Some(vote)
    }

    /// It counts from the next tick, and lapses at the next kickoff. One that is not open is ignored.
    pub fn vote(&mut self, car: usize, vote: Vote) {
        if self.is_open(vote) {
            self.seats[car].vote = Some(vote);
        }
    }

    /// Whether those of `team`, or of both, have carried a vote.
    fn carries(&self, vote: Vote, team: Option<Team>) -> bool {
        let seats = || {
            self.seats
                .iter()
                .enumerate()
                .filter(|(car, _)| team.is_none_or(|team| self.world.team(*car) == team))
        };
        seats().any(|(_, seat)| seat.vote == Some(vote))
            && seats().all(|(_, seat)| seat.is_bot || seat.vote == Some(vote))
    }

    /// A tick of a pause, in which nothing happens.
    pub fn hold(&mut self) {
        self.events.clear();
        self.tick += 1;
    }
}
