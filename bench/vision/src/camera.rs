//! A pinhole camera in the game's axes: x is forward, y is right and z is up.

use glam::{DMat3, DQuat, DVec2, DVec3, EulerRot, UVec2};
use nalgebra::{Matrix2x3, SMatrix, SVector};
use serde::{Deserialize, Serialize};

/// The field of view is horizontal at this aspect ratio.
const FOV_ASPECT: f64 = 16.0 / 9.0;
const FOV_RANGE_DEG: [f64; 2] = [15.0, 160.0];
/// Nothing nearer than this is in front of the camera.
const NEAR_UU: f64 = 5.0;

/// A small change to a camera: its position, a turn about its own axes, and the logarithm of its zoom.
pub(crate) type Nudge = SVector<f64, 7>;

/// A camera as files write it, in the units of a session's `camera`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: [f64; 3],
    /// Pitch, yaw and roll, in degrees.
    pub rotation: [f64; 3],
    pub fov: f64,
}

impl Pose {
    /// The same lens, in a frame that is `share` times as high.
    pub fn with_height(self, share: f64) -> Self {
        let fov = 2.0 * ((self.fov / 2.0).to_radians().tan() * share).atan().to_degrees();
        Self { fov: (fov * 1000.0).round() / 1000.0, ..self }
    }

    pub fn camera(&self, size: [u32; 2]) -> Camera {
        let [pitch, yaw, roll] = self.rotation.map(f64::to_radians);
        let size = UVec2::from(size).as_dvec2();
        Camera {
            position: self.position.into(),
            axes: DMat3::from_euler(EulerRot::ZYX, yaw, -pitch, -roll),
            focal_px: focal_px(size, self.fov),
            size,
        }
    }
}

fn focal_px(size: DVec2, fov_deg: f64) -> f64 {
    size.y / 2.0 * FOV_ASPECT / (fov_deg.to_radians() / 2.0).tan()
}

/// A camera, with the size of its frame. Pixels count from the frame's top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: DVec3,
    /// Its columns are forward, right and up.
    pub axes: DMat3,
    pub focal_px: f64,
    pub size: DVec2,
}

/// Where a point falls, and how that moves with the camera and with the point.
pub(crate) struct Projection {
    pub pixel: DVec2,
    pub by_camera: SMatrix<f64, 2, 7>,
    pub by_point: Matrix2x3<f64>,
}

impl Camera {
    /// Rounded to a tenth of a uu and a thousandth of a degree.
    pub fn pose(&self) -> Pose {
        let (yaw, pitch, roll) = self.axes.to_euler(EulerRot::ZYX);
        let degrees = |radians: f64| (radians.to_degrees() * 1000.0).round() / 1000.0 + 0.0;
        Pose {
            position: self.position.to_array().map(|uu| (uu * 10.0).round() / 10.0 + 0.0),
            rotation: [-pitch, yaw, -roll].map(degrees),
            fov: degrees(2.0 * (self.size.y / 2.0 * FOV_ASPECT / self.focal_px).atan()),
        }
    }

    /// The same view, in a frame of the same shape and another size.
    pub fn resized(&self, size: [u32; 2]) -> Self {
        let size = UVec2::from(size).as_dvec2();
        Self { focal_px: self.focal_px * size.y / self.size.y, size, ..*self }
    }

    /// Where a point falls, in the frame or outside it, unless it is behind the camera.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.axes.transpose() * (point - self.position);
        (seen.x > NEAR_UU).then(|| self.pixel_of(seen))
    }

    /// Where a point falls, if that is in the frame.
    pub fn sees(&self, point: DVec3) -> Option<DVec2> {
        self.project(point).filter(|at| at.cmpge(DVec2::ZERO).all() && at.cmplt(self.size).all())
    }

    /// The unit direction through a pixel.
    pub fn ray(&self, pixel: DVec2) -> DVec3 {
        let offset = pixel - self.size / 2.0;
        self.axes * DVec3::new(self.focal_px, offset.x, -offset.y).normalize()
    }

    /// The angle between the two cameras' orientations.
    pub fn degrees_from(&self, other: &Self) -> f64 {
        DQuat::from_mat3(&self.axes).angle_between(DQuat::from_mat3(&other.axes)).to_degrees()
    }

    /// The camera that is `share` of the way to `other`. A share over 1 carries on past it.
    pub fn towards(&self, other: &Self, share: f64) -> Self {
        self.nudged(&(self.nudge_to(other) * share))
    }

    pub(crate) fn pixel_of(&self, seen: DVec3) -> DVec2 {
        self.size / 2.0 + DVec2::new(seen.y, -seen.z) * self.focal_px / seen.x
    }

    pub(crate) fn nudged(&self, by: &Nudge) -> Self {
        let turn = DQuat::from_scaled_axis(DVec3::from_slice(&by.as_slice()[3..]));
        let [longest, shortest] = FOV_RANGE_DEG.map(|fov| focal_px(self.size, fov));
        Self {
            position: self.position + DVec3::from_slice(by.as_slice()),
            axes: DMat3::from_quat((DQuat::from_mat3(&self.axes) * turn).normalize()),
            focal_px: (self.focal_px * by[6].exp()).clamp(shortest, longest),
            size: self.size,
        }
    }

    pub(crate) fn nudge_to(&self, other: &Self) -> Nudge {
        let turn = DQuat::from_mat3(&(self.axes.transpose() * other.axes)).normalize();
        let turn = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis();
        let moved = other.position - self.position;
        let zoom = (other.focal_px / self.focal_px).ln();
        Nudge::from([moved.x, moved.y, moved.z, turn.x, turn.y, turn.z, zoom])
    }

    pub(crate) fn projection(&self, point: DVec3) -> Option<Projection> {
        let seen = self.axes.transpose() * (point - self.position);
        if seen.x <= NEAR_UU {
            return None;
        }
        let pixel = self.pixel_of(seen);
        let offset = pixel - self.size / 2.0;
        let scale = self.focal_px / seen.x;
        let slopes = [
            DVec3::new(-offset.x / seen.x, scale, 0.0),
            DVec3::new(-offset.y / seen.x, 0.0, -scale),
        ];
        let by_point = slopes.map(|slope| self.axes * slope);
        let by_turn = slopes.map(|slope| slope.cross(seen));
        Some(Projection {
            pixel,
            by_camera: SMatrix::from_fn(|row, column| match column {
                0..3 => -by_point[row][column],
                3..6 => by_turn[row][column - 3],
                _ => offset[row],
            }),
            by_point: Matrix2x3::from_fn(|row, column| by_point[row][column]),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POSE: Pose =
        Pose { position: [10.0, -900.0, 300.0], rotation: [-12.0, 70.0, 4.0], fov: 104.0 };

    #[test]
    fn a_pose_and_a_ray_come_back_as_they_went_in() {
        let camera = POSE.camera([1920, 1080]);
        let pixel = DVec2::new(300.0, 800.0);
        assert_eq!(camera.pose(), POSE);
        assert!(
            camera.project(camera.position + camera.ray(pixel) * 500.0).unwrap().distance(pixel)
                < 1e-9
        );
    }

    #[test]
    fn the_slopes_are_those_of_a_small_nudge() {
        let camera = POSE.camera([1920, 1080]);
        let point = DVec3::new(900.0, 400.0, 20.0);
        let projection = camera.projection(point).unwrap();
        for which in 0..7 {
            let nudged =
                camera.nudged(&Nudge::from_fn(|row, _| if row == which { 1e-6 } else { 0.0 }));
            let slope = (nudged.project(point).unwrap() - projection.pixel) / 1e-6;
            assert!(
                slope.distance(DVec2::from_slice(projection.by_camera.column(which).as_slice()))
                    < 0.01
            );
        }
    }
}
