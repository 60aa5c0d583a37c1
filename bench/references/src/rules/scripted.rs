//! A match of ours that is put into the positions that are measured.

use glam::Vec3;
use soccar::sim::facts::CAR_REST_HEIGHT_UU;
use soccar::sim::{Body, CarPlacement, Hitbox, KickoffSpot, Play, Rotator, Rules, TICK_S, Team};

/// Nothing that is waited for takes longer.
const PATIENCE_TICKS: u32 = 4000;

pub struct Scripted(pub Play);

fn heading_north(position: Vec3, speed_uu_s: f32) -> Body {
    Body {
        rotation: Rotator::new(0.0, 90.0, 0.0).to_quat(),
        velocity: Vec3::Y * speed_uu_s,
        ..Body::at(position)
    }
}

impl Scripted {
    /// As its first countdown ends. Blue's cars come first.
    pub fn new(empty: &Play, team_size: usize) -> Self {
        let mut play = empty.clone();
        for team in Team::BOTH.into_iter().flat_map(|team| std::iter::repeat_n(team, team_size)) {
            play.join(team, Hitbox::Octane, KickoffSpot::Centre);
        }
        let mut scripted = Self(play.into_match(Rules::default(), 1));
        scripted.until_event("go");
        scripted
    }

    /// Returns the game's time that passed, or NaN if it never happened.
    pub fn until(&mut self, is_done: impl Fn(&Play) -> bool) -> f32 {
        let from = self.0.steps();
        for _ in 0..PATIENCE_TICKS {
            self.0.step();
            if is_done(&self.0) {
                return (self.0.steps() - from) as f32 * TICK_S;
            }
        }
        f32::NAN
    }

    pub fn until_event(&mut self, name: &str) -> f32 {
        self.until(|play| play.events().iter().any(|event| event.name() == name))
    }

    pub fn drive_north(&mut self, car: usize, [x, y]: [f32; 2], speed_uu_s: f32) {
        let body = heading_north(Vec3::new(x, y, CAR_REST_HEIGHT_UU), speed_uu_s);
        self.0.world_mut().place_car(car, CarPlacement::new(body, 0.0));
    }

    /// Blue's first car touches the ball on the centre spot.
    pub fn touch(&mut self) {
        self.drive_north(0, [0.0, -250.0], 900.0);
        self.until_event("ball-hit");
    }

    /// Blue scores in the next step.
    pub fn score(&mut self) {
        self.0.world_mut().place_ball(heading_north(Vec3::new(0.0, 5210.0, 200.0), 2000.0));
        self.until_event("goal");
    }
}
