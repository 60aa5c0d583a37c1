//! The game's projection. It is the one place where the game's axes become the screen's.

use glam::{Mat4, Vec3, Vec4};
use soccar_content::View;

const ARTICLE: &str = "the article \"Cloning Rocket League\"";

soccar_facts::ledger! {
    area "picture";
    /// Distance of the near plane. There is no far plane.
    NEAR_UU: f32 = 10.0, Likely, ARTICLE;
    /// Depth is this times (1 - near / distance).
    DEPTH_SCALE: f32 = 0.999, Likely, ARTICLE;
    /// The field of view is horizontal at this aspect ratio.
    FOV_ASPECT: f32 = 16.0 / 9.0, Confirmed, "fitted to a real frame; held by camera/beckwith-kickoff";
    /// At other aspect ratios the vertical field of view is kept (true) or the horizontal (false).
    KEEPS_VERTICAL_FOV: bool = true, StandIn, "the game's rule is not recovered";
}

/// Clip space (x right, y up, depth 0 to 1) from the world, for a frame of `width / height`.
pub fn clip_from_world(view: &View, aspect: f32) -> Mat4 {
    let half_width = libm::tanf(view.fov_deg.to_radians() / 2.0);
    let half_height = half_width / if KEEPS_VERTICAL_FOV { FOV_ASPECT } else { aspect };
    let along = |axis: Vec3| axis.extend(-axis.dot(view.eye));
    let distance = along(view.axes.x_axis);
    let rows = [
        along(view.axes.y_axis) / (half_height * aspect),
        along(view.axes.z_axis) / half_height,
        (distance - Vec4::W * NEAR_UU) * DEPTH_SCALE,
        distance,
    ];
    Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose()
}

/// An orthographic view from a light of a square about `centre`. It moves in whole texels, so
/// that shadows do not shimmer as the centre does.
pub(crate) fn shadow_from_world(
    towards_light: Vec3,
    centre: Vec3,
    half_side_uu: f32,
    texels: u32,
) -> Mat4 {
    const HALF_DEPTH_UU: f32 = 16_000.0;
    let forward = -towards_light.normalize_or(Vec3::Z);
    let right = Vec3::Z.cross(forward).normalize_or(Vec3::Y);
    let texel_uu = 2.0 * half_side_uu / texels as f32;
    let across =
        |axis: Vec3| axis.extend(-(axis.dot(centre) / texel_uu).round() * texel_uu) / half_side_uu;
    let depth = (forward / (2.0 * HALF_DEPTH_UU)).extend(0.5);
    Mat4::from_cols(across(right), across(forward.cross(right)), depth, Vec4::W).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ninety_degrees_spans_the_width_and_depth_follows_the_games_formula() {
        let project = |point| clip_from_world(&View::default(), 16.0 / 9.0).project_point3(point);
        let corner = project(Vec3::new(160.0, 160.0, 90.0));
        assert!(corner.abs_diff_eq(Vec3::new(1.0, 1.0, 0.999 * (1.0 - 10.0 / 160.0)), 1e-6));
        assert_eq!(project(Vec3::X * 10.0).z, 0.0);
        assert!(project(Vec3::X * 1e9).z < 1.0);
    }
}
