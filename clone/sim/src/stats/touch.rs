//! One touch of the ball, and the kinds that it can be of.

use glam::Vec3;

use super::facts::*;
use super::{Stat, threat};
use crate::shape::Court;
use crate::{Body, Team};

/// A car whose origin is lower than this, and whose body touches something, lies on the floor.
const LYING_UU: f32 = 80.0;

/// The start of a contact between a car and the ball.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    pub car: usize,
    pub team: Team,
    /// The car and the ball, just before it.
    pub by: Body,
    pub ball: Body,
    /// Where they met.
    pub at: Vec3,
    pub is_dodging: bool,
    /// A wheel of the car was on the arena.
    pub is_on_wheels: bool,
    /// Its body was.
    pub is_scraping: bool,
}

pub(super) fn is_aloft(car: Vec3) -> bool {
    let below = car - Vec3::Z * AERIAL_UU;
    below.z >= 0.0 && Court::Standard.nearest_surface(below).0 >= 0.0
}

impl Touch {
    /// Whether a save that it makes is epic.
    pub(super) fn is_last_ditch(&self) -> bool {
        let attackers = self.team.other();
        let left_uu = threat::from_line_uu(attackers, self.ball.position) - BALL_RADIUS_UU;
        let closing_uu_s = self.ball.velocity.y * attackers.attack();
        let is_stretching = !self.is_on_wheels || self.by.velocity.length() > EPIC_CAR_UU_S;
        left_uu <= 0.0 || (is_stretching && left_uu <= closing_uu_s * EPIC_WITHIN_S)
    }

    /// What a goal from it earns, beside the goal and its length.
    pub(super) fn kinds(&self) -> impl Iterator<Item = Stat> + use<> {
        let by = self.by;
        let on_car = by.rotation.inverse() * (self.at - by.position);
        let is_backwards = !self.is_dodging && on_car.x < -BACKWARDS_UU;
        let is_bicycle = self.is_dodging
            && !self.is_on_wheels
            && -by.spin.dot(by.right()) >= BICYCLE_RAD_S
            && on_car.x >= 0.0
            && on_car.z >= 0.0;
        let is_aerial = !self.is_on_wheels
            && !self.is_scraping
            && is_aloft(by.position)
            && by.velocity.distance(self.ball.velocity) >= AERIAL_UU_S;
        let is_turtle = self.is_scraping && by.up().z < 0.0 && by.position.z < LYING_UU;
        let kinds = [
            (is_backwards, Stat::BackwardsGoal),
            (is_bicycle, Stat::BicycleGoal),
            (is_aerial, Stat::AerialGoal),
            (is_turtle, Stat::TurtleGoal),
        ];
        kinds.into_iter().filter_map(|(is, stat)| is.then_some(stat))
    }
}
