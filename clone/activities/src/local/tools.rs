//! Free Play's tools: reset, ball control, unlimited boost and game speed.

use glam::Vec3;
use soccar_controls::{Action, PLAYER};
use soccar_faults::Fault;
use soccar_sim::facts::GRAVITY_UU_S2;
use soccar_sim::{Body, Play};

use crate::environment::Environment;

const UNKNOWN: &str = "the game has such a tool, but its figures are not recovered";
/// A ball that is put no deeper than this into a wall is only nudged out.
const GRAZE_UU: f32 = 20.0;

soccar_facts::ledger! {
    area "free-play";
    /// A pass crosses the ground at this speed.
    PASS_UU_S: f32 = 1900.0, StandIn, UNKNOWN;
    /// A launch sends the ball up at this speed.
    LAUNCH_UU_S: f32 = 1350.0, StandIn, UNKNOWN;
    /// The game speeds on offer, in percent.
    SPEEDS: [u8; 6] = [25, 50, 75, 100, 125, 150], StandIn, UNKNOWN;
}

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
                if action == Action::Dribble && clear_uu < play.world().ball_radius_uu() - GRAZE_UU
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
            Action::Launch => Some(Body { velocity: ball.velocity.with_z(LAUNCH_UU_S), ..ball }),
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
                let flight_s =
                    (ball.position.distance(car.body.position) / PASS_UU_S).clamp(0.8, 2.5);
                let target =
                    car.body.position + car.body.velocity.with_z(0.0) * flight_s + Vec3::Z * 200.0;
                let velocity = (target - ball.position) / flight_s
                    - Vec3::Z * self.gravity_uu_s2 * flight_s / 2.0;
                Some(Body { velocity, spin: Vec3::ZERO, ..ball })
            }
            _ => None,
        }
    }

    pub fn advance(&self, play: &mut Play) {
        if self.unlimited_boost {
            play.world_mut().set_boost(PLAYER, 100.0);
        }
    }
}
