//! Playing through a training pack: setting each shot up, and judging it.

use glam::Vec3;
use soccar_controls::PLAYER;
use soccar_setup::{Preferences, SAVED_AFTER, TrainingGoal, TrainingPack, TrainingShot};
use soccar_sim::facts::{GRAVITY_UU_S2, TICKS_PER_S, ticks_in};
use soccar_sim::shape::facts::{BACK_WALL_UU, GOAL_HALF_WIDTH_UU};
use soccar_sim::{Body, CarPlacement, Event, Play, Rotator, TICK_S, Team};
use soccar_view::{RIDE_HEIGHT_UU, ShotState, TrainingStatus};

/// A verdict is shown for this long, and a bot's shot stands still for as long.
const PAUSE_TICKS: u32 = TICKS_PER_S * 5 / 4;

/// A pack that is being played.
#[derive(Clone)]
pub struct TrainingRun {
    pub pack: &'static TrainingPack,
    pub shot: usize,
    /// Each shot's first verdict.
    pub made: Vec<bool>,
    pub state: ShotState,
    /// Since the state last changed, and since the ball was released.
    ticks: u32,
    live_ticks: u32,
    /// The value of `live_ticks` at the last touch.
    touched_at: Option<u32>,
}

impl TrainingRun {
    pub(crate) fn new(pack: &'static TrainingPack, play: &mut Play) -> Self {
        let mut training = Self {
            pack,
            shot: 0,
            made: Vec::new(),
            state: ShotState::Ready,
            ticks: 0,
            live_ticks: 0,
            touched_at: None,
        };
        training.set_up(play);
        training
    }

    /// Starts the shot again. It is a kickoff, so everything that is shown cuts to it.
    pub(crate) fn set_up(&mut self, play: &mut Play) {
        let TrainingShot { car, from, to, flight_s } = self.pack.shots[self.shot];
        let velocity = (to - from) / flight_s - Vec3::Z * GRAVITY_UU_S2 * flight_s / 2.0;
        let body = Body {
            rotation: Rotator::new(0.0, car.z, 0.0).to_quat(),
            ..Body::at(car.with_z(RIDE_HEIGHT_UU))
        };
        play.kick_off();
        play.world_mut().place_ball(Body { velocity, ..Body::at(from) });
        play.world_mut().place_car(PLAYER, CarPlacement::new(body, 100.0));
        self.state = ShotState::Ready;
        self.ticks = 0;
        self.live_ticks = 0;
        self.touched_at = None;
    }

    /// Shots made, then shots missed.
    pub fn score(&self) -> [u32; 2] {
        [true, false]
            .map(|verdict| self.made.iter().filter(|made| **made == verdict).count() as u32)
    }

    fn left_s(&self, preferences: &Preferences) -> f32 {
        (preferences.shot_seconds - self.live_ticks as f32 * TICK_S).max(0.0)
    }

    pub fn status(&self, preferences: &Preferences) -> TrainingStatus {
        let Self { pack, shot, state, .. } = *self;
        TrainingStatus { pack, shot, state, left_s: self.left_s(preferences), score: self.score() }
    }

    pub(crate) fn advance(&mut self, play: &mut Play, preferences: &Preferences, is_bot: bool) {
        self.ticks = self.ticks.saturating_add(1);
        let asked = play.world().controls(PLAYER);
        let drives = asked.throttle != 0.0 || asked.steer != 0.0 || asked.jump || asked.boost;
        let next = match self.state {
            ShotState::Live => {
                self.live_ticks += 1;
                let Some(made) = self.judge(play, preferences) else { return };
                self.made.extend((self.made.len() == self.shot).then_some(made));
                ShotState::Judged(made)
            }
            ShotState::Ready if !is_bot && drives => ShotState::Live,
            ShotState::Ready if !is_bot => return,
            _ if self.ticks < PAUSE_TICKS => return,
            ShotState::Ready => ShotState::Live,
            ShotState::Judged(false) if preferences.retry_misses => return self.set_up(play),
            ShotState::Judged(_) if self.shot + 1 < self.pack.shots.len() => {
                self.shot += 1;
                return self.set_up(play);
            }
            ShotState::Judged(_) | ShotState::Over => ShotState::Over,
        };
        self.state = next;
        self.ticks = 0;
    }

    fn judge(&mut self, play: &Play, preferences: &Preferences) -> Option<bool> {
        let aim = self.pack.aim;
        let came = |event: Event| play.events().contains(&event);
        if play.events().iter().any(|event| matches!(event, Event::BallHit { .. })) {
            self.touched_at = Some(self.live_ticks);
        }
        let has_settled =
            self.touched_at.is_some_and(|then| self.live_ticks >= then + ticks_in(SAVED_AFTER[0]));
        // A ball that a car holds up is given as long again.
        let is_over = self.left_s(preferences) == 0.0
            && (play.world().ball_is_down()
                || self.live_ticks >= 2 * ticks_in(preferences.shot_seconds));
        let has_bounced =
            play.events().iter().any(|event| matches!(event, Event::BallBounce { .. }));
        match aim {
            _ if came(Event::Goal { team: Team::Orange }) => Some(false),
            _ if came(Event::Goal { team: Team::Blue }) => Some(true),
            TrainingGoal::Volley if has_bounced && self.touched_at.is_none() => Some(false),
            TrainingGoal::Save if has_settled && is_harmless(play.world().ball()) => Some(true),
            _ => is_over.then_some(aim == TrainingGoal::Save),
        }
    }
}

/// Slow, or not heading between blue's posts.
fn is_harmless(Body { position, velocity, .. }: Body) -> bool {
    let due_s = (-BACK_WALL_UU - position.y).min(0.0) / velocity.y;
    let is_wide = velocity.y >= 0.0 || (position.x + velocity.x * due_s).abs() > GOAL_HALF_WIDTH_UU;
    is_wide || velocity.length() < SAVED_AFTER[1]
}
