//! The cameras that ride on no car, and the director's choice among all of them. They know what is coming, and
//! depend on the time alone. The game's own are not recovered, so these are ours.

use glam::{FloatExt, Mat3, Vec3};
use soccar_assets::{Keyframes, Playback};
use soccar_content::View;
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Rotator, TICK_S, Team};
use soccar_view::looking;

const SECOND: u64 = TICKS_PER_S as u64;
const SHORTEST_SHOT_TICKS: u64 = 4 * SECOND;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shot {
    Car(usize),
    Sideline,
    /// At the goal that this team defends, from over it and from out on the pitch.
    FromGoal(Team),
    IntoGoal(Team),
    TopDown,
}

/// The director goes with whoever is about to touch the ball, stays with a scorer, and watches each kickoff from the side.
pub(super) fn shots(playback: &Playback) -> Keyframes<Shot> {
    // A kickoff is seen from the car that gets to the ball first.
    let taker =
        |tick: u64| playback.touches.next(tick).map_or(Shot::Sideline, |(_, car)| Shot::Car(car));
    let mut fixed: Vec<_> = playback
        .kickoffs
        .0
        .iter()
        .map(|(tick, ())| (*tick, tick + 7 * SECOND, taker(*tick)))
        .collect();
    for &(tick, goal) in &playback.goals.0 {
        let from = tick
            .saturating_sub(5 * SECOND)
            .max(playback.kickoffs.since(tick).map_or(0, |(kickoff, ())| kickoff + 1));
        fixed.extend(goal.scorer.map(|scorer| (from, tick, Shot::Car(scorer))));
        fixed.push((tick + SECOND / 4, tick + SECOND, Shot::IntoGoal(goal.team.other())));
    }
    let mut shots = vec![(0, Shot::Sideline)];
    let mut free_from = 0;
    for &(touch, car) in &playback.touches.0 {
        let cut = touch.saturating_sub(SECOND);
        let is_clear =
            |(from, to, _): &(u64, u64, Shot)| cut + SHORTEST_SHOT_TICKS / 2 < *from || cut > *to;
        let shot = if shots.len() % 4 == 0 { Shot::Sideline } else { Shot::Car(car) };
        if cut >= free_from && fixed.iter().all(is_clear) {
            shots.push((cut, shot));
            free_from = cut + SHORTEST_SHOT_TICKS;
        }
    }
    shots.extend(fixed.into_iter().map(|(from, _, shot)| (from, shot)));
    shots.into()
}

/// The ball's mean place over `reach_s` either way, within the play that `tick` belongs to.
fn smoothed_ball(playback: &Playback, tick: u64, blend: f32, reach_s: f32) -> Vec3 {
    const TAPS: i8 = 8;
    // The ball is put back within a few frames of a kickoff.
    let first = playback.kickoffs.since(tick).map_or(0, |(kickoff, ())| kickoff + 12);
    let last = playback
        .kickoffs
        .next(tick)
        .map_or(playback.last_tick, |(kickoff, ())| kickoff.saturating_sub(12));
    let now_s = playback.time_of(tick) + (blend - 1.0) * TICK_S;
    let tap = |index: i8| {
        let share = f32::from(index) / f32::from(TAPS + 1);
        let time_s =
            (now_s + share * reach_s).min(playback.time_of(last)).max(playback.time_of(first));
        playback.balls[0].at(time_s).0.position.extend(1.0) * (1.0 - share.abs())
    };
    let sum: glam::Vec4 = (-TAPS..=TAPS).map(tap).sum();
    sum.truncate() / sum.w
}

/// `None` for a shot from a car.
pub(super) fn shot_view(playback: &Playback, shot: Shot, tick: u64, blend: f32) -> Option<View> {
    let [near, far] = [0.35, 1.6].map(|reach_s| smoothed_ball(playback, tick, blend, reach_s));
    let size = playback.court.size();
    let zoomed = |eye: Vec3, target: Vec3, widest_deg: f32| {
        let target = target + Vec3::Y * f32::from(eye.truncate() == target.truncate());
        looking(eye, target, widest_deg.lerp(42.0, (eye.distance(far) / 9000.0).min(1.0)))
    };
    Some(match shot {
        Shot::Car(_) => return None,
        Shot::Sideline => {
            let eye = Vec3::new((far.x - 3000.0).max(-size.x - 150.0), far.y * 0.72, 1050.0);
            zoomed(eye, near.lerp(far, 0.25) * Vec3::new(1.0, 1.0, 0.85), 88.0)
        }
        Shot::FromGoal(team) => {
            let eye = Vec3::new(far.x * 0.15, (60.0 - size.y) * team.attack(), 1000.0);
            zoomed(
                eye,
                near.with_y((near.y * team.attack()).max(700.0 - size.y) * team.attack()),
                100.0,
            )
        }
        Shot::IntoGoal(team) => {
            let mouth = Vec3::new(0.0, -size.y * team.attack(), 300.0);
            looking(
                Vec3::new(-1100.0, mouth.y + 2000.0 * team.attack(), 420.0),
                near.lerp(mouth, 0.5),
                85.0,
            )
        }
        Shot::TopDown => {
            let reach = (size - Vec3::new(2200.0, 3400.0, 0.0)).max(Vec3::ZERO);
            let eye = far.clamp(-reach, reach).with_z(3900.0);
            View {
                eye,
                axes: Mat3::from_quat(Rotator::new(-90.0, 0.0, 0.0).to_quat()),
                fov_deg: 104.0,
            }
        }
    })
}
