//! Free Play's tools: reset, ball control, unlimited boost and game speed.

use glam::Vec3;
use soccar_controls::{Action, PLAYER};
use soccar_faults::Fault;
use soccar_sim::facts::GRAVITY_UU_S2;
use soccar_sim::shape::facts::BACK_WALL_UU;
use soccar_sim::{Body, Car, Dice, Play, TICK_S};
use soccar_view::RIDE_HEIGHT_UU;

use crate::environment::Environment;

const NOTES: &str = "github.com/auoie/carball, notes/freeplay-commands.md";
/// A ball that is put no deeper than this into a wall is only nudged out.
const GRAZE_UU: f32 = 20.0;

soccar_facts::ledger! {
    area "free-play";
    /// A pass is no faster than this, and a shot to defend crosses the ground at this speed.
    PASS_UU_S: f32 = 2778.0, Likely, NOTES;
    /// A pass is aimed this far from where the car will be towards a goal, and this far above it.
    PASS_LEAD_UU: [f32; 2] = [400.0, 100.0], Likely, NOTES;
    /// A launch adds this to the ball's speed upwards, counting a fall as none.
    LAUNCH_UU_S: f32 = 750.0, Likely, NOTES;
    /// Taking possession leaves this much between the car and the ball.
    POSSESSION_UU: f32 = 50.0, Likely, NOTES;
    /// A shot to defend is aimed within the first of the goal's middle, and within the third of the second height.
    DEFEND_UU: [f32; 3] = [864.0, 320.0, 280.0], Likely, NOTES;
    /// The game speeds on offer, in percent. The game's run from 50 to 100, and we add three more.
    SPEEDS: [u8; 14] = [25, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100, 125, 150], Likely, "github.com/auoie/carball, notes/custom-training.md";
}

/// The longest flight of a pass.
const LONGEST_PASS_TICKS: u16 = 600;

#[derive(Clone)]
pub struct Tools {
    unlimited_boost: bool,
    /// An index into the speeds.
    speed: usize,
    gravity_uu_s2: f32,
}

impl Tools {
    pub fn new(env: Environment) -> Self {
        let gravity_uu_s2 = GRAVITY_UU_S2
            * env.config.mutators.gravity
            * env.fault.pick(Fault::PassFallsShort, 0.7, 1.0);
        let preferences = env.preferences();
        let is_training = !env.config.mode.is_match();
        let wanted = if is_training { preferences.training_speed } else { 100 };
        Self {
            unlimited_boost: is_training && preferences.training_boost,
            speed: SPEEDS.partition_point(|percent| *percent < wanted),
            gravity_uu_s2,
        }
    }

    pub fn speed(&self) -> f32 {
        f32::from(SPEEDS[self.speed]) / 100.0
    }

    /// Does what `action` asks, if it is a tool's. Returns what to tell the player.
    pub fn act(&mut self, action: Action, play: &mut Play) -> Option<String> {
        match action {
            Action::Reset => play.kick_off(),
            Action::UnlimitedBoost => {
                self.unlimited_boost ^= true;
                return Some(format!(
                    "UNLIMITED BOOST {}",
                    if self.unlimited_boost { "ON" } else { "OFF" }
                ));
            }
            Action::Slower | Action::Faster => {
                self.speed = if action == Action::Slower {
                    self.speed.saturating_sub(1)
                } else {
                    (self.speed + 1).min(SPEEDS.len() - 1)
                };
                return Some(format!("GAME SPEED {}%", SPEEDS[self.speed]));
            }
            _ => {
                if !play.has_ball() {
                    return None;
                }
                let ball = self.played_ball(action, play)?;
                let (clear_uu, _) = play.world().mode().court().nearest_surface(ball.position);
                // Between the car and a wall, it would be squeezed out of the arena.
                if matches!(action, Action::Dribble | Action::Possession)
                    && clear_uu < play.world().ball_radius_uu() - GRAZE_UU
                {
                    return Some("THERE IS NO ROOM FOR THE BALL".into());
                }
                play.world_mut().place_ball(ball);
            }
        }
        None
    }

    fn played_ball(&self, action: Action, play: &Play) -> Option<Body> {
        let ball = play.world().ball();
        let car = play.world().car(PLAYER);
        match action {
            Action::Launch => {
                let velocity = ball.velocity.with_z(ball.velocity.z.max(0.0) + LAUNCH_UU_S);
                Some(Body { velocity, ..ball })
            }
            Action::Possession if !car.demolished => {
                let shape = car.hitbox.shape();
                let radius_uu = play.world().ball_radius_uu();
                let ahead = Vec3::new(
                    shape.centre.x + shape.size.x / 2.0 + POSSESSION_UU + radius_uu,
                    0.0,
                    play.world().ball_rest_uu() - RIDE_HEIGHT_UU + 1.0,
                );
                let position = car.body.position + car.body.rotation * ahead;
                Some(Body { velocity: car.body.velocity, ..Body::at(position) })
            }
            Action::Defend if !car.demolished => {
                let mut dice = Dice(play.tick());
                let [half_width_uu, height_uu, spread_uu] = DEFEND_UU;
                let [across, up] = [(); 2].map(|()| 2.0 * dice.share() - 1.0);
                let line_uu = BACK_WALL_UU.copysign(car.body.position.y);
                let target = Vec3::new(across * half_width_uu, line_uu, height_uu + up * spread_uu);
                let flight_s = (target - ball.position).truncate().length().max(1.0) / PASS_UU_S;
                let velocity = self.throw(ball.position, target, flight_s);
                Some(Body { velocity, spin: Vec3::ZERO, ..ball })
            }
            Action::Dribble if !car.demolished => {
                let shape = car.hitbox.shape();
                let roof = shape.centre
                    + Vec3::Z * (shape.size.z / 2.0 + play.world().ball_radius_uu() + 2.0);
                Some(Body {
                    velocity: car.body.velocity,
                    ..Body::at(car.body.position + car.body.rotation * roof.with_x(0.0))
                })
            }
            Action::Pass if !car.demolished => {
                Some(Body { velocity: self.pass(ball.position, &car), spin: Vec3::ZERO, ..ball })
            }
            _ => None,
        }
    }

    /// The velocity that carries the ball between two points in this time.
    fn throw(&self, from: Vec3, to: Vec3, flight_s: f32) -> Vec3 {
        (to - from) / flight_s - Vec3::Z * self.gravity_uu_s2 * flight_s / 2.0
    }

    /// The quickest that is not too fast. A car at rest is led towards orange's goal.
    fn pass(&self, from: Vec3, car: &Car) -> Vec3 {
        let Body { position, velocity, .. } = car.body;
        let goal = Vec3::Y * if velocity.y < -1.0 { -BACK_WALL_UU } else { BACK_WALL_UU };
        let after = |ticks: u16| {
            let flight_s = f32::from(ticks) * TICK_S;
            let there = position + velocity.with_z(0.0) * flight_s;
            let lead = (goal - there).with_z(0.0).clamp_length_max(PASS_LEAD_UU[0]);
            self.throw(from, there + lead + Vec3::Z * PASS_LEAD_UU[1], flight_s)
        };
        let quickest = (1..LONGEST_PASS_TICKS).map(after).find(|throw| throw.length() <= PASS_UU_S);
        quickest.unwrap_or(after(LONGEST_PASS_TICKS).clamp_length_max(PASS_UU_S))
    }

    pub fn advance(&self, play: &mut Play) {
        if self.unlimited_boost {
            play.world_mut().set_boost(PLAYER, 100.0);
        }
    }
}
