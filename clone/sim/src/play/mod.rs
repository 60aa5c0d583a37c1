//! The rules: Free Play, or a match from its first countdown to its results.

mod blast;
mod clock;
mod ending;
mod flow;
mod hosting;
mod judging;
mod slow_motion;
mod spots;
mod tableau;
mod votes;

pub use clock::{Clock, Overtime, Rules};
pub use hosting::Standing;
pub use slow_motion::{ReplayCut, StepPart};
pub use spots::{Dice, KickoffSpot};
pub use tableau::{Driver, Tableau};
pub use votes::Vote;

use crate::facts::{COUNTDOWN_S, TICKS_PER_S};
use crate::skew::{Flaw, Flawed};
use crate::{Body, Controls, Event, Goal, Hitbox, Referee, TICK_S, Tally, Team, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// The cars can only turn their wheels.
    Countdown {
        ticks_left: u32,
    },
    Active,
    /// It starts in slow motion, so it has more ticks than the world has steps.
    AfterGoal {
        ticks_left: u32,
    },
    /// The world stands still while the goal is shown again.
    Replay {
        ticks_left: u32,
    },
    /// The match is decided, and everything stands still.
    Won {
        ticks_left: u32,
    },
    /// The winners are pinned to their spots, and can jump, turn and boost.
    Podium {
        ticks: u32,
    },
    /// Everything stands still, for good.
    Results {
        ticks: u32,
    },
}

impl Phase {
    /// Whether the winners have taken the podium.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Podium { .. } | Self::Results { .. })
    }

    fn ticks_left(&mut self) -> Option<&mut u32> {
        match self {
            Self::Active | Self::Podium { .. } | Self::Results { .. } => None,
            Self::Countdown { ticks_left }
            | Self::AfterGoal { ticks_left }
            | Self::Replay { ticks_left }
            | Self::Won { ticks_left } => Some(ticks_left),
        }
    }

    /// True if that was its last.
    fn count_tick(&mut self) -> bool {
        if let Self::Podium { ticks } | Self::Results { ticks } = self {
            *ticks = ticks.saturating_add(1);
        }
        self.ticks_left().is_some_and(|ticks_left| {
            *ticks_left = ticks_left.saturating_sub(1);
            *ticks_left == 0
        })
    }
}

fn countdown(warm_up_s: u32) -> Phase {
    Phase::Countdown { ticks_left: (warm_up_s + COUNTDOWN_S) * TICKS_PER_S }
}

#[derive(Clone, Debug, Default)]
struct Seat {
    spot: KickoffSpot,
    is_bot: bool,
    is_empty: bool,
    votes: votes::Votes,
    kept_jump: Option<Controls>,
    is_touching_ball: bool,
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
    /// The order in which a match's kickoffs take the spots, and how many kickoffs there have been.
    spots: [KickoffSpot; 5],
    kickoffs: usize,
    /// The step at which the last countdown began.
    kicked_off_at: u64,
    blast: Option<blast::Blast>,
    /// For each team, the ticks until its vote to forfeit lapses.
    forfeit_ticks: [Option<u32>; 2],
    counts_down: bool,
    /// A host takes its decisions.
    follows: bool,
    has_ball: bool,
    tick: u64,
    steps: u64,
    part: StepPart,
    events: Vec<Event>,
    flawed: Flawed,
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
            spots: KickoffSpot::ALL,
            kickoffs: 0,
            kicked_off_at: 0,
            blast: None,
            forfeit_ticks: [None; 2],
            counts_down: false,
            follows: false,
            has_ball: true,
            tick: 0,
            steps: 0,
            part: StepPart::WHOLE,
            events: Vec::new(),
            flawed: Flawed::default(),
        }
    }

    #[doc(hidden)]
    pub fn flaw(&self) -> Option<Flaw> {
        self.flawed.0
    }

    #[doc(hidden)]
    pub fn with_flaw(self, flaw: Option<Flaw>) -> Self {
        Self { flawed: Flawed(flaw), referee: self.referee.clone().with_flaw(flaw), ..self }
    }

    /// With a countdown now, and at every later kickoff.
    pub fn with_countdown(self) -> Self {
        Self { counts_down: true, phase: countdown(0), ..self }
    }

    /// A match between the cars that have joined, in the warm-up before its first countdown. `seed` picks the spots.
    pub fn into_match(self, rules: Rules, seed: u64) -> Self {
        let mut dice = Dice(seed);
        let mut play = Self {
            rules: Some(rules),
            clock: Clock::new(rules),
            spots: KickoffSpot::shuffled(&mut dice),
            dice,
            ..self.with_countdown()
        };
        play.kick_off();
        play
    }

    /// Goes on from the middle of a match, where the clock shows `clock_s`. Bodies are placed afterwards.
    pub fn resume_at(&mut self, score: [u32; 2], clock_s: u32, is_overtime: bool) {
        self.phase = Phase::Active;
        self.kickoffs = 1;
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

    fn is_undecided_match(&self) -> bool {
        self.rules.is_some() && self.winner.is_none()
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

    /// The steps that the world has taken. Pauses, slow motion and goal replays make them fewer than the ticks.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The part of a step that the last tick was.
    pub fn part(&self) -> StepPart {
        self.part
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

    /// Plays a copy of the match ahead, with every control held as it is now, and says where a demolished car returns.
    pub fn forecast_respawn(&self, car: usize) -> Body {
        let mut ahead = self.clone();
        let mut in_s = 0.0;
        while ahead.world.car(car).demolished && in_s < self.world.mutators().respawn_s {
            ahead.step();
            in_s += TICK_S;
        }
        ahead.world.car_body(car)
    }

    /// A tick of a pause, in which nothing happens.
    pub fn hold(&mut self) {
        self.events.clear();
        self.tick += 1;
    }
}
