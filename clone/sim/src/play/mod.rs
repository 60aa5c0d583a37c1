//! The rules: Free Play, or a match from its first countdown to its podium.

mod clock;
mod flow;
mod hosting;
mod posing;
mod spots;

pub use clock::{Clock, Overtime, Rules};
pub use hosting::Standing;
pub use posing::Tableau;
pub use spots::{Dice, KickoffSpot};

use crate::facts::{COUNTDOWN_S, FORFEIT_AFTER_S, TICKS_PER_S};
use crate::{Event, Goal, Hitbox, Referee, Tally, Team, World};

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
    /// They take the place of the referee's.
    posed_tallies: Vec<Tally>,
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
            posed_tallies: Vec::new(),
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
        self.has_ball
            || (self.world.posed.is_none()
                && self.world.ball().position.y.abs() != flow::SPENT_BALL_Y_UU)
    }

    /// A wreck is not, and nor are the losers at the podium.
    pub fn is_on_show(&self, car: usize) -> bool {
        let car = self.world.car(car);
        !car.demolished
            && (!matches!(self.phase, Phase::Podium { .. }) || Some(car.team) == self.winner)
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
        self.posed_tallies.get(car).copied().unwrap_or_else(|| self.referee.tally(car))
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

    pub fn is_open(&self, vote: Vote) -> bool {
        match vote {
            Vote::Skip => matches!(self.phase, Phase::Replay { .. } | Phase::Highlights { .. }),
            Vote::Forfeit => {
                self.rules.is_some()
                    && self.winner.is_none()
                    && self.clock.played_s() >= FORFEIT_AFTER_S
            }
        }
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
