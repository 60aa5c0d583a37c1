//! Works out where light reaches, by drawing the occluders' depth from each direction that it comes from.

use glam::{Affine3A, Mat3, Vec2, Vec3};

/// What one direction sees: for each texel, how far towards the light the last occluder is.
pub(crate) struct DepthMap {
    pub direction: Vec3,
    /// Texels across, and uu towards the light.
    map_from_world: Affine3A,
    side: usize,
    texel_uu: f32,
    heights: Vec<f32>,
}

impl DepthMap {
    /// It covers `reach_uu` round the origin.
    pub fn new(occluders: &[[Vec3; 3]], direction: Vec3, reach_uu: f32, side: usize) -> Self {
        let ((right, up), texel_uu) =
            (direction.any_orthonormal_pair(), 2.0 * reach_uu / side as f32);
        let axes = Mat3::from_cols(right / texel_uu, up / texel_uu, direction).transpose();
        let map_from_world =
            Affine3A::from_mat3_translation(axes, Vec2::splat(side as f32 / 2.0).extend(0.0));
        let mut map = Self {
            direction,
            map_from_world,
            side,
            texel_uu,
            heights: vec![f32::MIN; side * side],
        };
        for corners in occluders {
            map.fill(corners.map(|corner| map_from_world.transform_point3(corner)));
        }
        map
    }

    fn fill(&mut self, corners: [Vec3; 3]) {
        let [a, b, c] = corners;
        let normal = (b - a).cross(c - a);
        if normal.z.abs() < 1e-6 {
            return;
        }
        let slope = -normal.truncate() / normal.z;
        let texels =
            |from: f32, to: f32| from.ceil() as usize..((to + 1.0) as usize).min(self.side);
        for row in texels(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)) {
            let (y, mut span) = (row as f32, [f32::MAX, -1.0]);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                if (from.y <= y) != (to.y <= y) {
                    let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                    span = [span[0].min(x), span[1].max(x)];
                }
            }
            for column in texels(span[0], span[1]) {
                let height = &mut self.heights[row * self.side + column];
                *height = height.max(a.z + slope.x * (column as f32 - a.x) + slope.y * (y - a.y));
            }
        }
    }

    /// The push along the normal keeps a surface from shading itself.
    pub fn reaches(&self, point: Vec3, normal: Vec3) -> bool {
        let at = self.map_from_world.transform_point3(point + normal * self.texel_uu * 1.5);
        let texel = (at.truncate() + 0.5).floor();
        let outside = texel.min_element() < 0.0 || texel.max_element() >= self.side as f32;
        outside
            || self.heights[texel.y as usize * self.side + texel.x as usize] <= at.z + self.texel_uu
    }
}

/// `count` directions spread evenly over the sphere, from the top down.
pub(crate) fn directions(count: u16) -> impl Iterator<Item = Vec3> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    (0..count).map(f32::from).map(move |index| {
        let z = 1.0 - (2.0 * index + 1.0) / f32::from(count);
        (Vec2::from_angle(index * GOLDEN_ANGLE) * (1.0 - z * z).sqrt()).extend(z)
    })
}

/// The share of the light that would fall on a surface from these directions which does.
pub(crate) fn openness(maps: &[DepthMap], point: Vec3, normal: Vec3) -> f32 {
    let (mut arrived, mut sent) = (0.0, 1e-6);
    for map in maps {
        let weight = map.direction.dot(normal);
        if weight > 0.0 {
            sent += weight;
            arrived += weight * f32::from(map.reaches(point, normal));
        }
    }
    arrived / sent
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_foot_of_a_wall_sees_half_the_sky_and_an_open_floor_all_of_it() {
        let wall = [Vec3::new(0.0, -900.0, 0.0), Vec3::new(0.0, 900.0, 0.0), Vec3::Z * 900.0];
        let floor =
            [Vec3::new(-900.0, -900.0, 0.0), Vec3::new(900.0, -900.0, 0.0), Vec3::Y * 900.0];
        let seen = |occluders: &[[Vec3; 3]]| {
            let maps: Vec<_> =
                directions(200).map(|each| DepthMap::new(occluders, each, 100.0, 128)).collect();
            openness(&maps, Vec3::X * 8.0, Vec3::Z)
        };
        assert!((seen(&[wall, floor]) - 0.5).abs() < 0.06, "{}", seen(&[wall, floor]));
        assert!(seen(&[floor]) > 0.999);
    }
}
