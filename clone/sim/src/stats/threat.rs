//! Where the ball is and is going, as against the goal that a team attacks.

use glam::Vec3;

use super::facts::*;
use crate::facts::GRAVITY_UU_S2;
use crate::shape::facts::BACK_WALL_UU;
use crate::{Body, Team};

/// From the goal line. It is negative beyond it.
pub(super) fn from_line_uu(team: Team, position: Vec3) -> f32 {
    BACK_WALL_UU - position.y * team.attack()
}

pub(super) fn is_in_goal(team: Team, ball: Vec3) -> bool {
    from_line_uu(team, ball) < -BALL_RADIUS_UU
}

/// The team that attacks the red zone that the ball is in.
pub(super) fn red_zone(ball: Vec3) -> Option<Team> {
    let team = Team::BOTH[usize::from(ball.y < 0.0)];
    let centre = Vec3::new(0.0, BACK_WALL_UU * team.attack(), RED_ZONE_HEIGHT_UU);
    (ball.distance(centre) < RED_ZONE_UU && !is_in_goal(team, ball)).then_some(team)
}

/// The team that the ball is on its way to score for.
pub(super) fn shot_for(Body { position, velocity, .. }: Body) -> Option<Team> {
    let team = red_zone(position)?;
    let closing_uu_s = velocity.y * team.attack();
    let due_s = from_line_uu(team, position).max(0.0) / closing_uu_s;
    let there = position + velocity * due_s + Vec3::Z * GRAVITY_UU_S2 * due_s * due_s / 2.0;
    let is_on_target = there.x.abs() < SHOT_WINDOW_UU[0] && there.z < SHOT_WINDOW_UU[1];
    (closing_uu_s > 0.0 && due_s < SHOT_WITHIN_S && is_on_target).then_some(team)
}

pub(super) fn is_on_frame(point: Vec3) -> bool {
    let is_in = |[centre, half]: [[f32; 3]; 2]| {
        (point.abs() - Vec3::from(centre)).abs().cmple(half.into()).all()
    };
    FRAME_UU.into_iter().any(is_in)
}
