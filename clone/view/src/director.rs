//! The cameras that no player steers: a goal replay's, the podium's, and those that only wait.

use glam::{FloatExt, Mat3, Vec3};
use soccar_content::View;
use soccar_sim::facts::{PODIUM_SPOTS, WINNER_S};
use soccar_sim::shape::facts::BACK_WALL_UU;
use soccar_sim::{Body, Phase, Rotator, TICK_S, Tableau, Team};

use crate::camera::facts::*;

pub const FULL_ASPECT: f32 = 16.0 / 9.0;

#[derive(Clone, Copy)]
struct Shot {
    focus: Vec3,
    /// From 0 to 1.
    zoom: f32,
}

/// The camera of a goal replay or a highlight: one shot from up the field, which follows whoever touches the ball next.
#[derive(Clone)]
pub struct GoalDirector {
    /// It faces the goal that they attack.
    attackers: Team,
    followed: Option<usize>,
    /// In the game's time.
    followed_for_s: f32,
    /// After the step before last, and after the last.
    shots: [Shot; 2],
}

impl GoalDirector {
    pub fn new(attackers: Team, tableau: &Tableau, next_toucher: Option<usize>) -> Self {
        let shot = Shot { focus: wanted_focus(tableau, next_toucher, 1.0), zoom: 0.0 };
        Self { attackers, followed: next_toucher, followed_for_s: 0.0, shots: [shot; 2] }
    }

    /// Call it after each step, which is shown for so many `ticks`.
    pub fn advance(&mut self, tableau: &Tableau, next_toucher: Option<usize>, ticks: u8) {
        let real_s = f32::from(ticks) * TICK_S;
        let is_new = std::mem::replace(&mut self.followed, next_toucher) != next_toucher;
        self.followed_for_s =
            if is_new && next_toucher.is_some() { 0.0 } else { self.followed_for_s + TICK_S };
        let [slowest, fastest] = REPLAY_FOLLOW_PER_S;
        let (wanted, per_s) = if tableau.has_ball {
            let wanted = wanted_focus(tableau, next_toucher, 1.0 / f32::from(ticks));
            (wanted, slowest.lerp(fastest, self.followed_for_s.min(1.0)))
        } else {
            (Vec3::Z * REPLAY_AFTERWARDS[1], REPLAY_AFTERWARDS[0])
        };
        let last = self.shots[1];
        let zooming = if ticks > 1 { real_s } else { -real_s } / REPLAY_ZOOM_S;
        let zoom = (last.zoom + zooming).clamp(0.0, 1.0);
        self.shots = [last, Shot { focus: last.focus.lerp(wanted, per_s * real_s), zoom }];
    }

    pub fn view(&self, blend: f32) -> View {
        let [earlier, later] = self.shots;
        let focus = earlier.focus.lerp(later.focus, blend);
        let zoom = earlier.zoom.lerp(later.zoom, blend);
        let [usual, slowed] = REPLAY_LENSES;
        let [distance_uu, fov_deg] = [0, 1].map(|part| usual[part].lerp(slowed[part], zoom));
        let [upfield_uu, aside_uu, height_uu] = REPLAY_FROM_UU;
        let towards_goal = self.attackers.attack();
        let out = ((BACK_WALL_UU - focus.y * towards_goal) / upfield_uu).clamp(0.0, 1.0);
        let from =
            Vec3::new(aside_uu * out * out, (BACK_WALL_UU - upfield_uu) * towards_goal, height_uu);
        looking(focus + (from - focus).clamp_length_max(distance_uu), focus, fov_deg)
    }
}

/// `speed` is the replay's.
fn wanted_focus(tableau: &Tableau, car: Option<usize>, speed: f32) -> Vec3 {
    let led = |body: Body| body.position + body.velocity * Vec3::from(REPLAY_LEAD_S) * speed;
    let ball = led(tableau.ball);
    let Some(car) = car.and_then(|car| tableau.cars.get(car)).map(|car| led(car.body)) else {
        return ball;
    };
    let [gap_uu, most, height_share] = REPLAY_FOCUS;
    let share = most * (1.0 - car.distance(ball) / gap_uu).max(0.0);
    car.lerp(ball, share).with_z(car.z.lerp(ball.z, height_share))
}

/// It faces the winners' own goal, and drifts in towards them.
pub fn podium_view(since_s: f32, winner: Team, cars: usize) -> View {
    let spots = &PODIUM_SPOTS[..cars.clamp(1, PODIUM_SPOTS.len())];
    let sum: Vec3 = spots.iter().map(|[x, y, _]| Vec3::new(*x, *y, 0.0)).sum();
    let [fov_deg, pitch_deg, height_uu] = PODIUM_VIEW;
    let focus = (sum / spots.len() as f32 * winner.attack()).with_z(height_uu);
    let [settled_uu, further_uu, rate] = PODIUM_DISTANCE_UU;
    let distance_uu = settled_uu + further_uu * libm::expf(-rate * since_s);
    let forward = Rotator::new(pitch_deg, -90.0 * winner.attack(), 0.0).forward();
    looking(focus - forward * distance_uu, focus, fov_deg)
}

/// How black the scene is, from 0 to 1. `replayed_s` is the age of a replay or a highlight that is on screen.
pub fn darkness(phase: Phase, replayed_s: Option<f32>) -> f32 {
    let [from_s, to_s] = WINNER_FADE_S;
    let darkness = match (replayed_s, phase) {
        (Some(age_s), _) => 1.0 - age_s / REPLAY_FADE_S,
        (_, Phase::Won { ticks_left }) => {
            f32::inverse_lerp(from_s, to_s, WINNER_S as f32 - ticks_left as f32 * TICK_S)
        }
        (_, Phase::Podium { ticks }) => 1.0 - ticks as f32 * TICK_S / (to_s - from_s),
        _ => 0.0,
    };
    darkness.clamp(0.0, 1.0)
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
