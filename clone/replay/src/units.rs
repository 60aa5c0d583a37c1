//! Rigid bodies as each version of the format stores them, turned into uu, seconds and radians.
//! The version rules are those of github.com/rlrml/subtr-actor, `docs/replay-format-evolution.md`.

use std::f32::consts::PI;

use boxcars::{RigidBody, Vector3f};
use glam::{EulerRot, Quat, Vec3};
use soccar_sim::Body;

const FIRST_WITH_FINE_VECTORS: i32 = 5;
const FIRST_WITH_QUATERNIONS: i32 = 7;

/// Whether a file of this version holds the game's states as its physics has them.
pub(crate) fn are_exact(net_version: Option<i32>) -> bool {
    net_version >= Some(FIRST_WITH_QUATERNIONS)
}

pub(crate) fn body(raw: &RigidBody, net_version: i32) -> Body {
    let coarse = net_version < FIRST_WITH_FINE_VECTORS;
    let (position_scale, rate_scale) = if coarse { (100.0, 10.0) } else { (1.0, 1.0) };
    let vector = |v: Vector3f| Vec3::new(v.x, v.y, v.z);
    let rate = |v: Option<Vector3f>| v.map_or(Vec3::ZERO, vector) * rate_scale;
    let boxcars::Quaternion { x, y, z, w } = raw.rotation;
    let rotation = if net_version < FIRST_WITH_QUATERNIONS {
        Quat::from_euler(EulerRot::ZYX, y * PI, x * PI, -z * PI)
    } else {
        Quat::from_xyzw(x, y, z, w)
    };
    Body {
        position: vector(raw.location) * position_scale,
        rotation: if rotation.is_finite() { rotation } else { Quat::IDENTITY },
        velocity: rate(raw.linear_velocity),
        spin: rate(raw.angular_velocity) / 100.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raw(rotation: [f32; 4]) -> RigidBody {
        let [x, y, z, w] = rotation;
        RigidBody {
            sleeping: false,
            location: Vector3f { x: 10.0, y: 0.0, z: 0.5 },
            rotation: boxcars::Quaternion { x, y, z, w },
            linear_velocity: Some(Vector3f { x: 0.0, y: 140.0, z: 0.0 }),
            angular_velocity: Some(Vector3f { x: 0.0, y: 0.0, z: 55.0 }),
        }
    }

    #[test]
    fn old_files_are_scaled_and_hold_half_turns() {
        let body = body(&raw([0.0, 0.5, 0.0, 0.0]), 2);
        assert_eq!(body.position, Vec3::new(1000.0, 0.0, 50.0));
        assert_eq!((body.velocity.y, body.spin.z), (1400.0, 5.5));
        assert!(body.forward().abs_diff_eq(Vec3::Y, 1e-6));
    }

    #[test]
    fn new_files_hold_quaternions() {
        let body = body(&raw([0.0, 0.0, 1.0, 0.0]), 10);
        assert_eq!((body.position.x, body.velocity.y, body.spin.z), (10.0, 140.0, 0.55));
        assert!(body.forward().abs_diff_eq(Vec3::NEG_X, 1e-6));
    }
}
