//! Tools for making meshes. Shapes are added as bare triangles; normals come at the end.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use soccar_content::{Mesh, Pack, Section};

/// Faces that meet at more than this angle keep a sharp edge.
const CREASE_COS: f32 = 0.77;

#[derive(Clone, Default)]
pub(crate) struct Model {
    faces: Vec<([Vec3; 3], &'static str)>,
}

impl Model {
    pub fn triangle(&mut self, material: &'static str, corners: [Vec3; 3]) {
        if area_normal(corners).length_squared() > 1e-12 {
            self.faces.push((corners, material));
        }
    }

    /// Skins rows of equally many points. It faces along (a row's direction) x (row to row).
    pub fn loft(&mut self, material: &'static str, rows: &[Vec<Vec3>]) {
        for pair in rows.windows(2) {
            for (near, far) in pair[0].windows(2).zip(pair[1].windows(2)) {
                self.triangle(material, [near[0], near[1], far[1]]);
                self.triangle(material, [near[0], far[1], far[0]]);
            }
        }
    }

    /// Turns a profile of (radius, z), listed from the bottom up, about the z axis.
    pub fn lathe(&mut self, material: &'static str, profile: &[[f32; 2]], segments: u32) {
        let ring = |&[radius, z]: &[f32; 2]| {
            let angles =
                (0..=segments).map(|step| (step % segments) as f32 * TAU / segments as f32);
            angles.map(|angle| (Vec2::from_angle(angle) * radius).extend(z)).collect()
        };
        self.loft(material, &profile.iter().map(ring).collect::<Vec<_>>());
    }

    pub fn sphere(&mut self, material: &'static str, radius: f32, segments: u32) {
        let angles = (0..=segments / 2).map(|step| (step as f32 / segments as f32 - 0.25) * TAU);
        let profile: Vec<_> =
            angles.map(|angle| (Vec2::from_angle(angle) * radius).into()).collect();
        self.lathe(material, &profile, segments);
    }

    pub fn cuboid(&mut self, material: &'static str, centre: Vec3, size: Vec3) {
        let ring = |spread: f32, z: f32| {
            let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
            corners
                .map(|(x, y)| centre + Vec3::new(x * spread, y * spread, z) * size / 2.0)
                .to_vec()
        };
        self.loft(material, &[ring(0.0, -1.0), ring(1.0, -1.0), ring(1.0, 1.0), ring(0.0, 1.0)]);
    }

    /// A round tube along a path that is never parallel to `across`.
    pub fn tube(&mut self, material: &'static str, path: &[Vec3], radius: f32, across: Vec3) {
        const SIDES: u32 = 10;
        let ring = |index: usize| {
            let along =
                (path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)]).normalize();
            let first = across.reject_from(along).normalize();
            let round = (0..=SIDES)
                .map(|step| Vec2::from_angle((step % SIDES) as f32 * TAU / SIDES as f32));
            round
                .map(|at| path[index] + (first * at.x + along.cross(first) * at.y) * radius)
                .collect()
        };
        self.loft(material, &(0..path.len()).map(ring).collect::<Vec<_>>());
    }

    /// Adds a copy of `part`. A mirroring transform keeps it right side out.
    pub fn place(&mut self, part: &Self, transform: Affine3A) {
        for (corners, material) in &part.faces {
            let [a, b, c] = corners.map(|corner| transform.transform_point3(corner));
            self.triangle(
                material,
                if transform.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] },
            );
        }
    }

    pub fn add_to(&self, pack: &mut Pack, id: &str) {
        pack.meshes.insert(id.into(), Arc::new(self.mesh()));
    }

    fn mesh(&self) -> Mesh {
        let cell = |point: Vec3| (point * 512.0).round().as_ivec3().to_array();
        let mut meeting: BTreeMap<_, Vec<(Vec3, f32)>> = BTreeMap::new();
        for (corners, _) in &self.faces {
            for index in 0..3 {
                let [at, next, last] = [0, 1, 2].map(|step| corners[(index + step) % 3]);
                let angle = (next - at).angle_between(last - at);
                meeting
                    .entry(cell(at))
                    .or_default()
                    .push((area_normal(*corners).normalize(), angle));
            }
        }

        let mut mesh = Mesh::default();
        let mut indices = BTreeMap::new();
        let mut sections: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (corners, material) in &self.faces {
            let flat = area_normal(*corners).normalize();
            let triangle = corners.map(|corner| {
                let smooth =
                    meeting[&cell(corner)].iter().filter(|(other, _)| other.dot(flat) > CREASE_COS);
                let normal =
                    smooth.map(|(other, angle)| other * angle).sum::<Vec3>().normalize_or(flat);
                *indices.entry((cell(corner), cell(normal))).or_insert_with(|| {
                    mesh.positions.push(corner);
                    mesh.normals.push(normal);
                    mesh.positions.len() as u32 - 1
                })
            });
            sections.entry(*material).or_default().push(triangle);
        }
        let section =
            |(material, triangles): (&str, _)| Section { material: material.into(), triangles };
        mesh.sections = sections.into_iter().map(section).collect();
        mesh
    }
}

fn area_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn volume(model: &Model) -> f32 {
        model.faces.iter().map(|([a, b, c], _)| a.dot(b.cross(*c)) / 6.0).sum()
    }

    #[test]
    fn solids_face_outwards_even_when_mirrored() {
        let (mut block, mut ball, mut mirrored) = Default::default();
        Model::cuboid(&mut block, "", Vec3::X, Vec3::new(1.0, 2.0, 3.0));
        Model::sphere(&mut ball, "", 1.0, 64);
        Model::place(&mut mirrored, &block, Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)));
        assert!((volume(&block) - 6.0).abs() < 1e-4 && (volume(&mirrored) - 6.0).abs() < 1e-4);
        assert!((volume(&ball) - 4.19).abs() < 0.03);
    }

    #[test]
    fn a_box_keeps_its_edges_and_a_ball_is_smooth() {
        let (mut block, mut ball) = Default::default();
        Model::cuboid(&mut block, "", Vec3::ZERO, Vec3::ONE);
        Model::sphere(&mut ball, "", 1.0, 32);
        assert!(block.mesh().normals.iter().all(|normal| normal.abs().max_element() > 0.999));
        let ball = ball.mesh();
        assert!(
            ball.positions.iter().zip(&ball.normals).all(|(at, normal)| at.dot(*normal) > 0.999)
        );
    }
}
