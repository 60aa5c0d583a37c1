//! A match that begins in the middle, as one does that is taken over from a replay.

use serde::{Deserialize, Serialize};
use soccar_sim::{Body, CarPlacement, Hitbox, Play};

/// Where a match begins, when it begins in the middle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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
    /// One for each of the match's cars.
    pub cars: Vec<MomentCar>,
}

/// One car of a [`Moment`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MomentCar {
    /// In place of its entrant's, so that the player's own car stays in their profile.
    pub hitbox: Hitbox,
    pub boost: f32,
    pub body: Body,
}

impl Moment {
    pub(crate) fn apply(&self, play: &mut Play) {
        play.resume_at(self.score, self.clock_s, self.overtime);
        let world = play.world_mut();
        world.place_ball(self.ball);
        for (index, car) in self.cars.iter().enumerate() {
            world.place_car(index, CarPlacement::new(car.body, car.boost));
        }
        let pads = world.pads().len();
        for (pad, away_s) in self.pads.iter().take(pads).enumerate() {
            world.take_pad(pad, *away_s);
        }
    }
}
