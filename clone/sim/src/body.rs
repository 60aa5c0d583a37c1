//! Where a body is and how it moves.

use glam::{EulerRot, Mat3A, Quat, Vec3};
use soccar_physics::PhysState;

/// The state of a rigid body, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Body {
    /// In uu.
    pub position: Vec3,
    /// World from body.
    pub rotation: Quat,
    /// In uu/s.
    pub velocity: Vec3,
    /// In rad/s.
    pub spin: Vec3,
}

impl Body {
    /// The largest component of a position, velocity or spin that [`Body::is_sane`] allows.
    pub const LIMIT: f32 = 50_000.0;

    /// At rest, facing along x.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    /// Whether the solver can take it: every figure is a number, within reach of the arena.
    pub fn is_sane(&self) -> bool {
        let bounded = |vector: Vec3| vector.abs().cmple(Vec3::splat(Self::LIMIT)).all();
        [self.position, self.velocity, self.spin].into_iter().all(bounded)
            && (0.5..2.0).contains(&self.rotation.length())
    }

    /// The state a fraction `t` of the way to `next`.
    pub fn lerp(&self, next: &Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(next.position, t),
            rotation: self.rotation.lerp(next.rotation, t),
            velocity: self.velocity.lerp(next.velocity, t),
            spin: self.spin.lerp(next.spin, t),
        }
    }

    /// RocketSim limits speed and spin as the next tick starts; the game's logs show them limited.
    pub(crate) fn from_physics(state: &PhysState, top_speed: f32, top_spin: f32) -> Self {
        Self {
            position: state.pos.into(),
            rotation: Quat::from_mat3a(&state.rot_mat).normalize(),
            velocity: state.vel.clamp_length_max(top_speed).into(),
            spin: state.ang_vel.clamp_length_max(top_spin).into(),
        }
    }

    pub(crate) fn to_physics(self) -> PhysState {
        PhysState {
            pos: self.position.into(),
            rot_mat: Mat3A::from_quat(self.rotation.normalize()),
            vel: self.velocity.into(),
            ang_vel: self.spin.into(),
        }
    }
}

/// An orientation as the game states it, in degrees: nose up, turned right, rolled right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rotator {
    pub pitch: f32,
    pub yaw: f32,
    pub roll: f32,
}

impl Rotator {
    pub const fn new(pitch: f32, yaw: f32, roll: f32) -> Self {
        Self { pitch, yaw, roll }
    }

    /// Looking along `direction`, upright.
    pub fn towards(direction: Vec3) -> Self {
        let pitch = libm::atan2f(direction.z, direction.truncate().length());
        Self::new(pitch.to_degrees(), libm::atan2f(direction.y, direction.x).to_degrees(), 0.0)
    }

    pub fn from_quat(rotation: Quat) -> Self {
        let (yaw, pitch, roll) = rotation.to_euler(EulerRot::ZYX);
        Self::new(-pitch.to_degrees(), yaw.to_degrees(), -roll.to_degrees())
    }

    pub fn to_quat(self) -> Quat {
        let [pitch, yaw, roll] = [self.pitch, self.yaw, self.roll].map(f32::to_radians);
        Quat::from_euler(EulerRot::ZYX, yaw, -pitch, -roll)
    }

    pub fn forward(self) -> Vec3 {
        self.to_quat() * Vec3::X
    }

    /// The turn from `self` to `target`, the shortest way round on each axis.
    pub fn turn_to(self, target: Self) -> Self {
        let wrap = |degrees: f32| (degrees + 180.0).rem_euclid(360.0) - 180.0;
        Self::new(
            wrap(target.pitch - self.pitch),
            wrap(target.yaw - self.yaw),
            wrap(target.roll - self.roll),
        )
    }

    /// `self` with `share` of `turn` added.
    pub fn turned(self, turn: Self, share: f32) -> Self {
        let sum = Self::new(
            self.pitch + turn.pitch * share,
            self.yaw + turn.yaw * share,
            self.roll + turn.roll * share,
        );
        Self::default().turn_to(sum)
    }

    /// A fraction `t` of the shortest way to `target`.
    pub fn lerp(self, target: Self, t: f32) -> Self {
        self.turned(self.turn_to(target), t)
    }
}
