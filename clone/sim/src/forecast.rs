//! Where the ball will go if nobody touches it.

use std::collections::VecDeque;

use crate::{Body, World};

/// While the ball is being pushed about, the path is worked out again only this often.
const SOONEST_AGAIN_TICKS: u32 = 6;

/// It is played ahead on a world with no cars, and extended by a tick as each passes.
#[derive(Clone)]
pub struct Forecast {
    ahead: World,
    path: VecDeque<Body>,
    ticks: usize,
    age_ticks: u32,
}

impl Forecast {
    /// For this many ticks ahead.
    pub fn new(world: &World, ticks: usize) -> Self {
        let mut forecast = Self {
            ahead: world.without_cars(),
            path: VecDeque::new(),
            ticks,
            age_ticks: SOONEST_AGAIN_TICKS,
        };
        forecast.follow(world);
        forecast
    }

    /// Call it after each of the world's ticks.
    pub fn follow(&mut self, world: &World) {
        let ball = world.ball();
        let expected = self.path.pop_front();
        let is_right = expected.is_some_and(|expected| {
            expected.position.distance(ball.position) < 3.0
                && expected.velocity.distance(ball.velocity) < 10.0
        });
        self.age_ticks = self.age_ticks.saturating_add(1);
        if !is_right && self.age_ticks >= SOONEST_AGAIN_TICKS {
            self.age_ticks = 0;
            self.path.clear();
            self.ahead.take_ball_from(world);
        }
        while self.path.len() < self.ticks {
            self.ahead.step();
            self.path.push_back(self.ahead.ball());
        }
    }

    /// The ball after each of the coming ticks.
    pub fn path(&self) -> &VecDeque<Body> {
        &self.path
    }
}
