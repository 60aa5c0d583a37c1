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
    /// For each face. A loft's are distances along its rows and across them.
    uvs: Vec<[Vec2; 3]>,
}

impl Model {
    pub fn triangle(&mut self, material: &'static str, corners: [Vec3; 3]) {
        self.mapped_triangle(material, corners.map(|corner| (corner, Vec2::ZERO)));
    }

    fn mapped_triangle(&mut self, material: &'static str, corners: [(Vec3, Vec2); 3]) {
        let points = corners.map(|(point, _)| point);
        if area_normal(points).length_squared() > 1e-12 {
            self.faces.push((points, material));
            self.uvs.push(corners.map(|(_, uv)| uv));
        }
    }

    /// Skins rows of equally many points. It faces along (a row's direction) x (row to row).
    pub fn loft(&mut self, material: &'static str, rows: &[Vec<Vec3>]) {
        let (along, across) = (
            distances(rows[rows.len() / 2].iter()),
            distances(rows.iter().map(|row| &row[row.len() / 2])),
        );
        for (row, column) in
            (1..rows.len()).flat_map(|row| (1..along.len()).map(move |column| (row, column)))
        {
            let at = |row: usize, column: usize| {
                (rows[row][column], Vec2::new(along[column], across[row]))
            };
            self.mapped_triangle(
                material,
                [at(row - 1, column - 1), at(row - 1, column), at(row, column)],
            );
            self.mapped_triangle(
                material,
                [at(row - 1, column - 1), at(row, column), at(row, column - 1)],
            );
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
        for ((corners, material), uvs) in part.faces.iter().zip(&part.uvs) {
            let [a, b, c] =
                [0, 1, 2].map(|corner| (transform.transform_point3(corners[corner]), uvs[corner]));
            self.mapped_triangle(
                material,
                if transform.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] },
            );
        }
    }

    /// This and its mirror image, with the coordinate of `axis` negated.
    pub fn mirrored(&self, axis: Vec3) -> Self {
        let mut both = self.clone();
        both.place(self, Affine3A::from_scale(Vec3::ONE - 2.0 * axis));
        both
    }

    pub fn add(&mut self, part: &Self) {
        self.place(part, Affine3A::IDENTITY);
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
        for ((corners, material), uvs) in self.faces.iter().zip(&self.uvs) {
            let flat = area_normal(*corners).normalize();
            let triangle = [0, 1, 2].map(|index| {
                let (corner, uv) = (corners[index], uvs[index]);
                let smooth =
                    meeting[&cell(corner)].iter().filter(|(other, _)| other.dot(flat) > CREASE_COS);
                let normal =
                    smooth.map(|(other, angle)| other * angle).sum::<Vec3>().normalize_or(flat);
                *indices.entry((cell(corner), cell(normal), cell(uv.extend(0.0)))).or_insert_with(
                    || {
                        mesh.uvs.push(uv);
                        mesh.positions.push(corner);
                        mesh.normals.push(normal);
                        mesh.positions.len() as u32 - 1
                    },
                )
            });
            sections.entry(*material).or_default().push(triangle);
        }
        let section =
            |(material, triangles): (&str, _)| Section { material: material.into(), triangles };
        mesh.sections = sections.into_iter().map(section).collect();
        mesh
    }
}

/// How far along a path each of its points lies.
fn distances<'a>(path: impl Iterator<Item = &'a Vec3>) -> Vec<f32> {
    let mut last: Option<(Vec3, f32)> = None;
    path.map(|point| {
        last.insert((*point, last.map_or(0.0, |(from, so_far)| so_far + from.distance(*point)))).1
    })
    .collect()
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
