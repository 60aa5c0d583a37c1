//! The camera, and the game's projection. It is the one place where the game's axes become the screen's.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

const ARTICLE: &str = "the article \"Cloning Rocket League\"";

soccar_facts::ledger! {
    area "picture";
    /// Distance of the near plane. There is no far plane.
    NEAR_UU: f32 = 10.0, Likely, ARTICLE;
    /// Depth is this times (1 - near / distance).
    DEPTH_SCALE: f32 = 0.999, Likely, ARTICLE;
    /// The field of view is horizontal at this aspect ratio.
    FOV_ASPECT: f32 = 16.0 / 9.0, Likely, "fitted to the real frame of camera/beckwith-kickoff";
    /// At other aspect ratios the vertical field of view is kept (true) or the horizontal (false).
    KEEPS_VERTICAL_FOV: bool = true, StandIn, "the game's rule is not recovered";
}

/// Where the camera is.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct View {
    pub eye: Vec3,
    /// Its columns are forward, right and up.
    pub axes: Mat3,
    /// The horizontal field of view at 16:9.
    pub fov_deg: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { eye: Vec3::ZERO, axes: Mat3::IDENTITY, fov_deg: 90.0 }
    }
}

impl View {
    /// The view whose square frame is one face of a cube about the eye.
    pub fn cube_face(eye: Vec3, forward: Vec3, right: Vec3) -> Self {
        let half_width = if KEEPS_VERTICAL_FOV { FOV_ASPECT } else { 1.0 };
        let axes = Mat3::from_cols(forward, right, forward.cross(right));
        Self { eye, axes, fov_deg: 2.0 * libm::atanf(half_width).to_degrees() }
    }

    /// Clip space (x right, y up, depth 0 to 1) from the world, for a frame of `width / height`.
    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        let half_width = libm::tanf(self.fov_deg.to_radians() / 2.0);
        let half_height = half_width / if KEEPS_VERTICAL_FOV { FOV_ASPECT } else { aspect };
        let along = |axis: Vec3| axis.extend(-axis.dot(self.eye));
        let distance = along(self.axes.x_axis);
        let rows = [
            along(self.axes.y_axis) / (half_height * aspect),
            along(self.axes.z_axis) / half_height,
            (distance - Vec4::W * NEAR_UU) * DEPTH_SCALE,
            distance,
        ];
        Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose()
    }

    /// Where a point falls, from the top left of a frame of `size`, unless it is behind the near plane.
    pub fn on_screen(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let clip = self.clip_from_world(size.x / size.y) * point.extend(1.0);
        (clip.z >= 0.0).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) * size / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ninety_degrees_spans_the_width_and_depth_follows_the_games_formula() {
        let project = |point| View::default().clip_from_world(16.0 / 9.0).project_point3(point);
        let corner = project(Vec3::new(160.0, 160.0, 90.0));
        assert!(corner.abs_diff_eq(Vec3::new(1.0, 1.0, 0.999 * (1.0 - 10.0 / 160.0)), 1e-6));
        assert_eq!(project(Vec3::X * 10.0).z, 0.0);
        assert!(project(Vec3::X * 1e9).z < 1.0);
    }

    #[test]
    fn a_cubes_face_ends_at_its_corner_and_hides_what_is_behind() {
        let face = View::cube_face(Vec3::ZERO, Vec3::X, Vec3::Y);
        let corner = face.on_screen(Vec3::splat(50.0), Vec2::splat(64.0)).unwrap();
        assert!(corner.abs_diff_eq(Vec2::new(64.0, 0.0), 1e-3));
        assert_eq!(face.on_screen(Vec3::NEG_X, Vec2::ONE), None);
    }
}
