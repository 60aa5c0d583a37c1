//! A window: what a replay says of some bodies over a few ticks. It is all that is needed to score them.

use serde::{Deserialize, Serialize};
use soccar_sim::{Body, Hitbox, MAX_CARS, Team};

/// No leg is longer, and none starts further than this from the first car's.
pub(crate) const MOST_TICKS: i32 = 60;
/// An input from before this no longer matters, but for its value.
pub(crate) const MEMORY_TICKS: i32 = 90;

/// What goes on in a window, by its packets alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    Driving,
    Wall,
    Powerslide,
    Jump,
    Dodge,
    Touch,
    Bump,
    InputChange,
    DoubleJump,
    Air,
    Landing,
    AirTouch,
    AirBump,
    Demolition,
    Passing,
    Crowded,
}

impl Class {
    pub const ALL: [Self; 16] = [
        Self::Driving,
        Self::Wall,
        Self::Powerslide,
        Self::Jump,
        Self::Dodge,
        Self::Touch,
        Self::Bump,
        Self::InputChange,
        Self::DoubleJump,
        Self::Air,
        Self::Landing,
        Self::AirTouch,
        Self::AirBump,
        Self::Demolition,
        Self::Passing,
        Self::Crowded,
    ];

    /// Whether it is scored by the ball's velocity, and not by a car's position.
    pub fn is_touch(self) -> bool {
        matches!(self, Self::Touch | Self::AirTouch)
    }

    /// Whether it is of two cars, and is scored by the worse.
    pub fn is_bump(self) -> bool {
        matches!(self, Self::Bump | Self::AirBump | Self::Demolition | Self::Passing)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Window {
    pub class: Class,
    /// From the replay's first frame.
    pub time_s: f32,
    /// The first starts at tick 0.
    pub cars: Vec<CarLeg>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ball: Option<Leg>,
}

/// One body, from one packet to a later one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    /// This and `ticks` are worked out from the packets' own places and velocities.
    pub start: i32,
    pub ticks: i32,
    pub from: Body,
    /// A car that is demolished has none, and nor has a body that is only there to be met.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Body>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarLeg {
    pub team: Team,
    pub hitbox: Hitbox,
    pub sensitivity: f32,
    pub is_supersonic: bool,
    pub leg: Leg,
    /// In a touch: its packets on the way, each with its tick. It is put right at each, since the ball is what is scored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<(i32, Body)>,
    /// In the replay's order.
    pub inputs: Vec<Input>,
}

/// A control changes. A replay says only roughly when.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// From its leg's start: the earliest, the likeliest and the latest.
    pub ticks: [i32; 3],
    pub control: Control,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    Throttle(f32),
    Steer(f32),
    Boost(bool),
    Powerslide(bool),
    Jump(bool),
    DoubleJump,
    /// Its roll and pitch, in rad/s².
    Dodge([i16; 2]),
    DodgeEnds,
}

impl Leg {
    pub fn end(&self) -> i32 {
        self.start + self.ticks
    }

    pub(crate) fn unscored(self) -> Self {
        Self { to: None, ticks: 1, ..self }
    }
}

impl Input {
    /// Whether it may come after the leg's first tick and before its end.
    pub(crate) fn may_fall_in(&self, leg: &Leg) -> bool {
        self.ticks[2] > 0 && self.ticks[0] < leg.ticks
    }
}

impl Control {
    /// It is one of those that hold until they change.
    pub(crate) fn is_held(self) -> bool {
        matches!(self, Self::Throttle(_) | Self::Steer(_) | Self::Boost(_) | Self::Powerslide(_))
    }
}

impl Window {
    /// Each car's, and then the ball's.
    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.cars.iter().map(|car| &car.leg).chain(&self.ball)
    }

    /// Whether two opponents meet in it, and the game demolished neither.
    pub fn is_survived(&self) -> bool {
        self.class.is_bump()
            && self.class != Class::Demolition
            && self.cars[0].team != self.cars[1].team
    }

    /// Says why a window that was read from a file cannot be played.
    pub fn validate(&self) -> Result<(), String> {
        const MOST_INPUTS: usize = 200;
        let least_cars = if self.class.is_bump() { 2 } else { 1 };
        if !(least_cars..=MAX_CARS).contains(&self.cars.len()) {
            return Err(format!("it must have {least_cars} to {MAX_CARS} cars"));
        }
        let scored =
            if self.class.is_touch() { self.ball.as_ref() } else { Some(&self.cars[0].leg) };
        if self.class != Class::Demolition && scored.is_none_or(|leg| leg.to.is_none()) {
            return Err("the body that is scored needs a `to`".into());
        }
        for leg in self.legs() {
            if !(leg.from.is_sane() && leg.to.is_none_or(|to| to.is_sane())) {
                return Err("a body's state is out of range".into());
            }
            if !(1..=MOST_TICKS).contains(&leg.ticks)
                || !(-MOST_TICKS..=MOST_TICKS).contains(&leg.start)
            {
                return Err(format!(
                    "a leg lasts 1 to {MOST_TICKS} ticks, and starts within {MOST_TICKS} of tick 0"
                ));
            }
        }
        let is_timed = |input: &Input| {
            input.ticks.is_sorted() && input.ticks.iter().all(|tick| (-200..=200).contains(tick))
        };
        for car in &self.cars {
            if car.inputs.len() > MOST_INPUTS || !car.inputs.iter().all(is_timed) {
                return Err(format!(
                    "a car has at most {MOST_INPUTS} inputs, each with three rising ticks from -200 to 200"
                ));
            }
            if !car
                .via
                .iter()
                .all(|(tick, body)| (1..=car.leg.ticks).contains(tick) && body.is_sane())
            {
                return Err("a packet in `via` is out of range".into());
            }
            if car.inputs.iter().any(|input| matches!(input.control, Control::Throttle(axis) | Control::Steer(axis) if !(-1.0..=1.0).contains(&axis))) {
                return Err("a throttle or a steer is from -1 to 1".into());
            }
            if !(0.0..=10.0).contains(&car.sensitivity) {
                return Err("a sensitivity is from 0 to 10".into());
            }
        }
        Ok(())
    }
}
