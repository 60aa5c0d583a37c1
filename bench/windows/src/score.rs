//! Scores a window twice: as its packets give it, and after choosing what they leave open so that ours ends nearest.

use soccar_sim::Body;

use crate::fit::fit;
use crate::play::{Outcome, Plan, Scorer};
use crate::window::{Class, Window};

/// How far from the game's a body ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Errors {
    pub position_uu: f32,
    pub velocity_uu_s: f32,
    pub rotation_deg: f32,
}

impl Errors {
    pub fn between(ours: &Body, theirs: &Body) -> Self {
        let turn = (ours.rotation * theirs.rotation.normalize().inverse()).xyz().length();
        Self {
            position_uu: ours.position.distance(theirs.position),
            velocity_uu_s: ours.velocity.distance(theirs.velocity),
            rotation_deg: (2.0 * turn.min(1.0).asin()).to_degrees(),
        }
    }

    fn max(self, other: Self) -> Self {
        Self {
            position_uu: self.position_uu.max(other.position_uu),
            velocity_uu_s: self.velocity_uu_s.max(other.velocity_uu_s),
            rotation_deg: self.rotation_deg.max(other.rotation_deg),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Score {
    /// The fitted errors, and then the unfitted. They are the ball's for a touch, and for two cars the greater.
    pub errors: [Errors; 2],
    /// Whether one of ours was demolished, in the same order. Where the game demolished a car, it must be that one.
    pub demolishes: [bool; 2],
    /// The fitted choices.
    pub plan: Plan,
    /// How many ticks each leg took in the fit.
    pub ticks: Vec<i32>,
}

impl Scorer {
    pub fn score(&mut self, window: &Window) -> Score {
        let (unfitted, plan, outcome) = fit(self, window);
        let victims = if window.class == Class::Demolition { 0b10 } else { 0b11 };
        Score {
            errors: [errors(window, &outcome, 0), errors(window, &unfitted, 1)],
            demolishes: [&outcome, &unfitted].map(|each| each.demolished & victims != 0),
            ticks: outcome.ends.iter().map(|[chosen, _]| chosen.ticks).collect(),
            plan,
        }
    }
}

/// `end` indexes each of [`Outcome::ends`].
fn errors(window: &Window, outcome: &Outcome, end: usize) -> Errors {
    let skipped = if window.class.is_touch() { window.cars.len() } else { 0 };
    let scored = window.legs().zip(&outcome.ends).skip(skipped);
    scored
        .filter_map(|(leg, ends)| Some(Errors::between(&ends[end].body, &leg.to?)))
        .fold(Errors::default(), Errors::max)
}
