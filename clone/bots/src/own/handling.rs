//! Getting a car somewhere: on wheels, and in the air.

use glam::{Mat3, Quat, Vec2, Vec3};
use soccar_sim::shape::facts::{BACK_WALL_UU, GOAL_HALF_WIDTH_UU};
use soccar_sim::{Car, Controls};

/// Throttle alone reaches no more.
pub(super) const CRUISE_UU_S: f32 = 1410.0;
pub(super) const BOOST_UU_S2: f32 = 1000.0;
pub(super) const BOOST_PER_S: f32 = 33.3;

/// To the right of the nose, in radians.
pub(super) fn bearing(car: &Car, target: Vec3) -> f32 {
    let local = car.body.rotation.inverse() * (target - car.body.position);
    libm::atan2f(local.y, local.x)
}

/// The tightest circle at a speed.
pub(super) fn turn_radius_uu(speed_uu_s: f32) -> f32 {
    150.0 + speed_uu_s * (0.16 + speed_uu_s * 0.00012)
}

/// What full throttle adds in a second.
pub(super) fn throttle_push(speed_uu_s: f32) -> f32 {
    if speed_uu_s < 0.0 {
        3500.0
    } else {
        1600.0 * (1.0 - speed_uu_s / 1550.0) * f32::from(speed_uu_s < CRUISE_UU_S)
    }
}

/// How far a car can drive in each of the coming steps of `step_s`, in total.
pub(super) fn ranges(car: &Car, top_uu_s: f32, step_s: f32) -> impl Iterator<Item = f32> {
    let (mut speed, mut boost, mut range) =
        (car.body.velocity.dot(car.body.forward()), car.boost, 0.0);
    std::iter::repeat_with(move || {
        let push = throttle_push(speed);
        let boosts = boost > 0.0 && top_uu_s > CRUISE_UU_S && speed < top_uu_s;
        speed =
            (speed + (push + BOOST_UU_S2 * f32::from(boosts)) * step_s).min(top_uu_s.max(speed));
        boost -= BOOST_PER_S * step_s * f32::from(boosts);
        range += speed * step_s;
        range
    })
}

/// Drives at `target`, round the posts if it must.
pub(super) fn drive(car: &Car, mut target: Vec3, speed_uu_s: f32) -> Controls {
    let position = car.body.position;
    if position.y.abs() > BACK_WALL_UU - 20.0 && target.y.abs() < position.y.abs() {
        target.x = target.x.clamp(-GOAL_HALF_WIDTH_UU + 150.0, GOAL_HALF_WIDTH_UU - 150.0);
    }
    if position.z > 150.0 && target.z < 150.0 {
        // The quickest way off a wall is down it.
        target = position + (target - position).with_z(0.0).clamp_length_max(700.0)
            - Vec3::Z * position.z;
    }
    let (turn, speed) = (bearing(car, target), car.body.velocity.dot(car.body.forward()));
    let yaw_rate = car.body.spin.dot(car.body.up());
    // A target inside the turning circle cannot be reached without slowing.
    let circle_uu = (target - position).truncate().length()
        / (2.0 * libm::sinf(turn.abs().min(1.57)).max(0.01));
    let wanted = if turn_radius_uu(speed) > circle_uu * 1.3 {
        speed_uu_s.min(speed - 200.0).max(f32::min(500.0, speed_uu_s))
    } else {
        speed_uu_s
    };
    Controls {
        throttle: match wanted - speed {
            ..-150.0 => -1.0,
            ..-20.0 => 0.0,
            short => (0.02 + short / 80.0).clamp(0.02, 1.0),
        },
        steer: (turn * 11.0 - yaw_rate * 0.18).clamp(-1.0, 1.0),
        boost: wanted > speed + 60.0
            && (wanted > CRUISE_UU_S || wanted > speed + 600.0)
            && speed_uu_s > CRUISE_UU_S
            && speed < 2280.0
            && turn.abs() < 0.5,
        powerslide: turn.abs() > 2.9 && speed > 350.0 && position.z < 60.0,
        ..Controls::default()
    }
}

/// Turns a car in the air until it points along `forward`, with its roof as near to `up` as it can be.
pub(super) fn orient(car: &Car, forward: Vec3, up: Vec3) -> Controls {
    let forward = forward.normalize_or(car.body.forward());
    let right = up.cross(forward).normalize_or(car.body.right());
    let wanted = Quat::from_mat3(&Mat3::from_cols(forward, right, forward.cross(right)));
    let off = car.body.rotation.inverse() * wanted;
    let error = off.xyz() * 2.0_f32.copysign(off.w);
    let push = error * Vec3::new(3.0, 6.0, 6.0)
        - car.body.rotation.inverse() * car.body.spin * Vec3::new(0.45, 1.2, 1.3);
    Controls { roll: -push.x, pitch: -push.y, yaw: push.z, ..Controls::default() }
}

/// Wheels down, and nose along its travel.
pub(super) fn recover(car: &Car) -> Controls {
    let ahead = car.body.position + car.body.velocity * 0.5;
    let up = match ahead.abs() {
        at if at.z > 250.0 && at.x > 4000.0 => Vec3::X * -ahead.x.signum(),
        at if at.z > 250.0 && at.y > 5050.0 && at.x > GOAL_HALF_WIDTH_UU => {
            Vec3::Y * -ahead.y.signum()
        }
        _ => Vec3::Z,
    };
    let travel = if car.body.velocity.reject_from_normalized(up).length() > 300.0 {
        car.body.velocity
    } else {
        car.body.forward()
    };
    Controls { throttle: 1.0, ..orient(car, travel.reject_from_normalized(up), up) }
}

/// The second press of a dodge, in a direction over the ground.
pub(super) fn dodge(car: &Car, towards: Vec3) -> Controls {
    let (nose, way) = (
        car.body.forward().truncate().normalize_or(Vec2::X),
        towards.truncate().normalize_or(Vec2::X),
    );
    Controls {
        jump: true,
        throttle: 1.0,
        pitch: -nose.dot(way),
        yaw: nose.perp_dot(way),
        ..Controls::default()
    }
}
