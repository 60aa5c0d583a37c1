//! Boxes round meshes, and whether a view can see them.

use glam::{Affine3A, Mat4, Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub centre: Vec3,
    reach: Vec3,
}

impl Bounds {
    pub fn round(points: impl Iterator<Item = Vec3>) -> Self {
        let (min, max) =
            points.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        Self { centre: min / 2.0 + max / 2.0, reach: max / 2.0 - min / 2.0 }
    }

    pub fn transformed(self, transform: Affine3A) -> Self {
        Self {
            centre: transform.transform_point3(self.centre),
            reach: transform.matrix3.abs() * self.reach,
        }
    }
}

/// The four sides and the near plane of a projection, facing inwards.
pub(crate) struct Frustum([Vec4; 5]);

impl Frustum {
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z])
    }

    /// It may say yes to a box that is just outside a corner.
    pub fn may_see(&self, bounds: Bounds) -> bool {
        let furthest_in = |plane: &Vec4| {
            plane.dot(bounds.centre.extend(1.0)) + plane.truncate().abs().dot(bounds.reach)
        };
        self.0.iter().all(|plane| furthest_in(plane) >= 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_is_seen_while_any_of_it_is_in_view() {
        let frustum = Frustum::new(soccar_content::View::default().clip_from_world(16.0 / 9.0));
        let sees = |x: f32, y: f32, stretch: f32| {
            let unit = Bounds::round([Vec3::NEG_ONE, Vec3::ONE].into_iter());
            let turn = glam::Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
            let size = Vec3::new(stretch, 1.0, 1.0);
            frustum.may_see(unit.transformed(Affine3A::from_scale_rotation_translation(
                size,
                turn,
                Vec3::new(x, y, 0.0),
            )))
        };
        assert!(sees(100.0, 0.0, 1.0) && sees(100.0, 101.0, 1.0) && sees(100.0, 150.0, 60.0));
        assert!(!sees(-100.0, 0.0, 1.0) && !sees(100.0, 103.0, 1.0) && !sees(100.0, 150.0, 40.0));
    }
}
