//! The cameras that no player steers. The game's own director is not recovered, so these are ours.

use glam::{Mat3, Vec3};
use soccar_content::View;
use soccar_sim::shape::facts::{BACK_WALL_UU, SIDE_WALL_UU};
use soccar_sim::{Body, Goal, Rotator, Tableau};

use crate::easing::smoothing;

/// It cuts from the scorer to the goal's mouth this long before the ball crosses.
const CUT_STEPS: u64 = 60;
/// A scorer who is further off than this has respawned, and the camera cuts.
const LONGEST_CHASE_UU: f32 = 1500.0;
/// Any further, and the scorer's card would hide them.
const SCORER_OFF_CENTRE_RAD: f32 = 0.24;
pub const FULL_ASPECT: f32 = 16.0 / 9.0;
const FOV_DEG: f32 = 85.0;
const INSIDE: Vec3 = Vec3::new(SIDE_WALL_UU - 350.0, BACK_WALL_UU - 250.0, 1800.0);

#[derive(Clone, Copy)]
struct Shot {
    eye: Vec3,
    target: Vec3,
}

#[derive(Clone)]
/// The camera of a goal replay.
pub struct GoalDirector {
    goal: Goal,
    /// Where the ball crossed the line.
    crossing: Body,
    has_cut: bool,
    /// After the step before last, and after the last.
    shots: [Shot; 2],
}

impl GoalDirector {
    pub fn new(goal: Goal, crossing: Body, tableau: &Tableau) -> Self {
        Self { goal, crossing, has_cut: false, shots: [chase(goal, tableau); 2] }
    }

    pub fn advance(&mut self, tableau: &Tableau, steps_to_goal: u64) {
        let was_cut = std::mem::replace(&mut self.has_cut, steps_to_goal <= CUT_STEPS);
        let wanted =
            if self.has_cut { self.at_the_mouth(tableau) } else { chase(self.goal, tableau) };
        let last = self.shots[1];
        let next = Shot {
            eye: last.eye.lerp(wanted.eye, smoothing(3.5)),
            target: last.target.lerp(wanted.target, smoothing(14.0)),
        };
        let is_same_shot =
            was_cut == self.has_cut && last.eye.distance(wanted.eye) < LONGEST_CHASE_UU;
        self.shots = if is_same_shot { [last, next] } else { [wanted; 2] };
    }

    /// Out on the pitch, on the side that the ball comes from, so that ball and goal share the frame.
    fn at_the_mouth(&self, tableau: &Tableau) -> Shot {
        let Body { position: crossing, velocity, .. } = self.crossing;
        let ball = if tableau.has_ball { tableau.ball.position } else { crossing };
        let back_uu = 900.0 + velocity.y.abs().min(4000.0) * 0.4;
        let eye = Vec3::new(
            crossing.x - 900.0_f32.copysign(velocity.x),
            crossing.y - back_uu.copysign(crossing.y),
            230.0 + crossing.z * 0.4,
        );
        Shot { eye, target: ball.lerp(crossing, 0.4) }
    }

    pub fn view(&self, blend: f32) -> View {
        let [earlier, later] = self.shots;
        looking(
            earlier.eye.lerp(later.eye, blend),
            earlier.target.lerp(later.target, blend),
            FOV_DEG,
        )
    }
}

/// Over the scorer's shoulder, at the ball.
fn chase(goal: Goal, tableau: &Tableau) -> Shot {
    let ball = tableau.ball.position;
    let behind_ball = ball - Vec3::Y * goal.team.attack() * 500.0;
    let car = goal.scorer.map_or(behind_ball, |car| tableau.cars[car].body.position);
    // Leaning towards the goal keeps the camera from whirling when the car is under the ball.
    let ahead =
        ((ball - car).with_z(0.0) + Vec3::Y * goal.team.attack() * 250.0).normalize_or(Vec3::Y);
    let back_uu = 430.0 + (ball.z - car.z - 150.0).clamp(0.0, 900.0);
    let eye = (car - ahead * back_uu + Vec3::Z * 130.0).clamp(-INSIDE, INSIDE);
    let [to_car, to_ball] = [car, ball].map(|at| (at - eye).normalize_or(ahead));
    let apart = libm::acosf(to_car.dot(to_ball).clamp(-1.0, 1.0));
    Shot {
        eye,
        target: eye + to_car.lerp(to_ball, (SCORER_OFF_CENTRE_RAD / apart).min(0.7)) * back_uu,
    }
}

/// It drifts in towards the winners.
pub fn podium_view(since_s: f32, winners: usize) -> View {
    let distance_uu = 380.0 + 75.0 * winners as f32 + 160.0 * libm::expf(-since_s * 0.9);
    looking(Vec3::new(libm::sinf(since_s * 0.25) * 70.0, -distance_uu, 85.0), Vec3::Z * 75.0, 70.0)
}

pub fn looking(eye: Vec3, target: Vec3, fov_deg: f32) -> View {
    View { eye, axes: Mat3::from_quat(Rotator::towards(target - eye).to_quat()), fov_deg }
}

/// Circles the pitch from above, while an online match waits to begin.
pub fn waiting_view(age_s: f32) -> View {
    let (sine, cosine) = libm::sincosf(0.6 + 0.06 * age_s);
    let eye = Vec3::new(2800.0 * cosine, 3600.0 * sine, 1100.0);
    looking(eye, Vec3::Z * 300.0, View::default().fov_deg)
}

/// In a frame that is narrower than 16:9, widens `view` so that it shows as much from side to side.
pub fn widened(view: View, aspect: f32) -> View {
    if aspect >= FULL_ASPECT - 0.01 {
        return view;
    }
    let half_width = libm::tanf(view.fov_deg.to_radians() / 2.0) * FULL_ASPECT / aspect;
    View { fov_deg: 2.0 * libm::atanf(half_width).to_degrees(), ..view }
}
