//! The rules of Free Play: a goal counts, play runs on for a moment, and everything returns to its spot.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::facts::{AFTER_GOAL_S, CAR_REST_HEIGHT_UU, COUNTDOWN_S, KICKOFF_SPOTS, TICKS_PER_S};
use crate::{Body, CarPlacement, Controls, Event, Hitbox, Rotator, Team, World};

/// Where a car starts. Left and right are the driver's, facing the other goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KickoffSpot {
    RightCorner,
    LeftCorner,
    BackRight,
    BackLeft,
    #[default]
    Centre,
}

impl KickoffSpot {
    fn body(self, team: Team) -> Body {
        let [x, y, yaw] = KICKOFF_SPOTS[self as usize];
        let (side, turn) = if team == Team::Blue { (1.0, 0.0) } else { (-1.0, 180.0) };
        Body {
            rotation: Rotator::new(0.0, yaw + turn, 0.0).to_quat(),
            ..Body::at(Vec3::new(x * side, y * side, CAR_REST_HEIGHT_UU))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// A ball that has scored waits here, behind the goal, where no car can reach it.
const SPENT_BALL_Y_UU: f32 = 6400.0;
const COUNTDOWN: Phase = Phase::Countdown { ticks_left: COUNTDOWN_S * TICKS_PER_S };

/// A world under rules. A clone is an exact snapshot.
#[derive(Clone)]
pub struct Play {
    world: World,
    spots: Vec<KickoffSpot>,
    phase: Phase,
    score: [u32; 2],
    counts_down: bool,
    tick: u64,
    /// Those outside a countdown.
    ticks_played: u64,
    events: Vec<Event>,
}

impl Play {
    /// Free Play in `world`. Cars come in through [`Play::join`].
    pub fn free(world: World) -> Self {
        let spots = vec![KickoffSpot::default(); world.car_count()];
        Self {
            world,
            spots,
            phase: Phase::Active,
            score: [0; 2],
            counts_down: false,
            tick: 0,
            ticks_played: 0,
            events: Vec::new(),
        }
    }

    /// With a countdown now, and at every later kickoff.
    pub fn with_countdown(self) -> Self {
        Self { counts_down: true, phase: COUNTDOWN, ..self }
    }

    /// Adds a car on its kickoff spot and returns its index, or `None` if the world is full.
    pub fn join(&mut self, team: Team, hitbox: Hitbox, spot: KickoffSpot) -> Option<usize> {
        let index = self.world.add_car(team, hitbox)?;
        self.spots.resize(index, KickoffSpot::default());
        self.spots.push(spot);
        self.return_to_spot(index);
        Some(index)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// False from the tick after a goal, which destroys the ball, until the kickoff.
    pub fn has_ball(&self) -> bool {
        self.phase == Phase::Active || self.world.ball().position.y.abs() != SPENT_BALL_Y_UU
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Blue's goals, then orange's.
    pub fn score(&self) -> [u32; 2] {
        self.score
    }

    /// Ticks played.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What the clock shows. In Free Play it counts up.
    pub fn clock_s(&self) -> u64 {
        self.ticks_played / u64::from(TICKS_PER_S)
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Advances one tick.
    pub fn step(&mut self) {
        if let Phase::Countdown { .. } = self.phase {
            for index in 0..self.world.car_count() {
                let steer = self.world.controls(index).steer;
                self.world.set_controls(index, Controls { steer, ..Controls::default() });
            }
        } else {
            self.ticks_played += 1;
        }
        self.events.clear();
        self.events.extend_from_slice(self.world.step());
        self.tick += 1;
        match (self.phase, self.world.scorer()) {
            (Phase::Countdown { ticks_left: ..=1 }, _) => {
                self.phase = Phase::Active;
                self.events.push(Event::Go);
            }
            (Phase::Countdown { ticks_left }, _) => {
                self.phase = Phase::Countdown { ticks_left: ticks_left - 1 }
            }
            (Phase::Active, None) => {}
            (Phase::Active, Some(team)) => {
                self.score[team.index()] += 1;
                self.phase = Phase::AfterGoal { ticks_left: AFTER_GOAL_S * TICKS_PER_S };
                self.events.push(Event::Goal { team });
            }
            (Phase::AfterGoal { ticks_left: ..=1 }, _) => self.kick_off(),
            (Phase::AfterGoal { ticks_left }, _) => {
                if ticks_left == AFTER_GOAL_S * TICKS_PER_S {
                    let spent = self.world.ball().position;
                    self.world.rest_ball(spent.with_y(SPENT_BALL_Y_UU.copysign(spent.y)));
                }
                self.phase = Phase::AfterGoal { ticks_left: ticks_left - 1 };
            }
        }
    }

    /// Returns everything to its spot.
    pub fn kick_off(&mut self) {
        self.world.centre_ball();
        self.world.refill_pads();
        (0..self.spots.len()).for_each(|index| self.return_to_spot(index));
        self.phase = if self.counts_down { COUNTDOWN } else { Phase::Active };
        self.events.push(Event::Kickoff);
    }

    fn return_to_spot(&mut self, index: usize) {
        let body = self.spots[index].body(self.world.car(index).team);
        self.world.place_car(index, CarPlacement::new(body, self.world.starting_boost()));
    }
}
