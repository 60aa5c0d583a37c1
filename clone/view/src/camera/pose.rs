//! Where a camera is, and the blend from one such place to another.

use glam::Vec3;
use soccar_sim::{Rotator, TICK_S};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pose {
    pub focus: Vec3,
    pub rotation: Rotator,
    pub distance_uu: f32,
    pub fov_deg: f32,
}

impl Pose {
    pub fn eye(&self) -> Vec3 {
        self.focus - self.rotation.forward() * self.distance_uu
    }

    /// What must be added to `self` to make `other`.
    pub fn gap_to(&self, other: &Self) -> Self {
        Self {
            focus: other.focus - self.focus,
            rotation: self.rotation.turn_to(other.rotation),
            distance_uu: other.distance_uu - self.distance_uu,
            fov_deg: other.fov_deg - self.fov_deg,
        }
    }

    pub fn plus(&self, gap: &Self, share: f32) -> Self {
        Self {
            focus: self.focus + gap.focus * share,
            rotation: self.rotation.turned(gap.rotation, share),
            distance_uu: self.distance_uu + gap.distance_uu * share,
            fov_deg: self.fov_deg + gap.fov_deg * share,
        }
    }
}

/// The difference left by a switch, which fades out.
#[derive(Clone, Copy, Default)]
pub(super) struct Transition {
    gap: Pose,
    length_s: f32,
    remaining_s: f32,
}

impl Transition {
    pub fn new(from: &Pose, to: &Pose, length_s: f32) -> Self {
        Self { gap: to.gap_to(from), length_s, remaining_s: length_s }
    }

    pub fn advance(&mut self) {
        self.remaining_s = (self.remaining_s - TICK_S).max(0.0);
    }

    pub fn is_over(&self) -> bool {
        self.remaining_s == 0.0
    }

    /// What is shown while the camera is at `pose`.
    pub fn applied_to(&self, pose: &Pose) -> Pose {
        let left = if self.is_over() { 0.0 } else { self.remaining_s / self.length_s };
        pose.plus(&self.gap, left * left)
    }
}
