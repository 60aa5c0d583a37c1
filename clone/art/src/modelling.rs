//! Tools for making meshes. Shapes are added as bare triangles; normals come at the end.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use soccar_content::{Mesh, Pack, Section};

/// Faces that meet at more than this angle keep a sharp edge.
const CREASE_COS: f32 = 0.77;

/// A point and its texture coordinates. A loft's are distances along its rows and across them.
type Corner = (Vec3, Vec2);

#[derive(Clone, Default)]
pub(crate) struct Model {
    /// By material.
    faces: BTreeMap<String, Vec<[Corner; 3]>>,
}

impl Model {
    pub fn triangle(&mut self, material: &str, corners: [Vec3; 3]) {
        self.mapped_triangle(material, corners.map(|corner| (corner, Vec2::ZERO)));
    }

    fn mapped_triangle(&mut self, material: &str, corners: [Corner; 3]) {
        if area_normal(points(&corners)).length_squared() > 1e-12 {
            self.faces.entry(material.into()).or_default().push(corners);
        }
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.faces.values().flatten().map(points)
    }

    /// Skins rows of equally many points. It faces along (a row's direction) x (row to row).
    pub fn loft(&mut self, material: &str, rows: &[Vec<Vec3>]) {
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
    pub fn lathe(&mut self, material: &str, profile: &[[f32; 2]], segments: u32) {
        let ring = |&[radius, z]: &[f32; 2]| {
            let angles =
                (0..=segments).map(|step| (step % segments) as f32 * TAU / segments as f32);
            angles.map(|angle| (Vec2::from_angle(angle) * radius).extend(z)).collect()
        };
        self.loft(material, &profile.iter().map(ring).collect::<Vec<_>>());
    }

    pub fn sphere(&mut self, material: &str, radius: f32, segments: u32) {
        let angles = (0..=segments / 2).map(|step| (step as f32 / segments as f32 - 0.25) * TAU);
        let profile: Vec<_> =
            angles.map(|angle| (Vec2::from_angle(angle) * radius).into()).collect();
        self.lathe(material, &profile, segments);
    }

    pub fn cuboid(&mut self, material: &str, centre: Vec3, size: Vec3) {
        self.bevelled(material, centre, size, 0.0);
    }

    /// A box with every edge cut back by `bevel`.
    pub fn bevelled(&mut self, material: &str, centre: Vec3, size: Vec3, bevel: f32) {
        let core = size / 2.0 - bevel;
        let ring = |spread: f32, swell: f32, z: f32| {
            let quarter = |turns: u8| {
                let side = Vec2::from_angle((f32::from(turns) + 0.5) * TAU / 4.0).signum();
                let out = Vec2::from_angle(f32::from(turns) * TAU / 4.0).round();
                [out, out.perp()]
                    .map(|out| centre + (core.truncate() * side * spread + out * swell).extend(z))
            };
            (0..5).flat_map(quarter).take(9).collect()
        };
        let top = size.z / 2.0;
        let half = |z: f32| {
            [ring(0.0, 0.0, top * z), ring(1.0, 0.0, top * z), ring(1.0, bevel, core.z * z)]
        };
        let rings: Vec<_> = half(-1.0).into_iter().chain(half(1.0).into_iter().rev()).collect();
        self.loft(material, &rings);
    }

    /// A round tube along a path that is never parallel to `across`.
    pub fn tube(&mut self, material: &str, path: &[Vec3], radius: f32, across: Vec3) {
        self.sided_tube(material, path, radius, across, 10);
    }

    pub fn sided_tube(
        &mut self,
        material: &str,
        path: &[Vec3],
        radius: f32,
        across: Vec3,
        sides: u32,
    ) {
        let ring = |index: usize| {
            let along =
                (path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)]).normalize();
            let first = across.reject_from(along).normalize();
            let round = (0..=sides)
                .map(|step| Vec2::from_angle((step % sides) as f32 * TAU / sides as f32));
            round
                .map(|at| path[index] + (first * at.x + along.cross(first) * at.y) * radius)
                .collect()
        };
        self.loft(material, &(0..path.len()).map(ring).collect::<Vec<_>>());
    }

    /// Adds a copy of `part`. A mirroring transform keeps it right side out.
    pub fn place(&mut self, part: &Self, transform: Affine3A) {
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        for (material, faces) in &part.faces {
            let moved = |face: &[Corner; 3]| {
                order.map(|index| (transform.transform_point3(face[index].0), face[index].1))
            };
            self.faces.entry(material.clone()).or_default().extend(faces.iter().map(moved));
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

    pub fn mesh(&self) -> Mesh {
        let cell = |point: Vec3| (point * 512.0).round().as_ivec3().to_array();
        let mut meeting: BTreeMap<_, Vec<(Vec3, f32)>> = BTreeMap::new();
        for corners in self.triangles() {
            for index in 0..3 {
                let [at, next, last] = [0, 1, 2].map(|step| corners[(index + step) % 3]);
                let angle = (next - at).angle_between(last - at);
                meeting
                    .entry(cell(at))
                    .or_default()
                    .push((area_normal(corners).normalize_or_zero(), angle));
            }
        }

        let (mut mesh, mut indices) = (Mesh::default(), BTreeMap::new());
        let mut vertex = |(corner, uv): Corner, flat: Vec3| {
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
        };
        let section = |(material, faces): (&String, &Vec<[Corner; 3]>)| {
            let triangles = faces.iter().map(|face| {
                face.map(|corner| vertex(corner, area_normal(points(face)).normalize_or(Vec3::Z)))
            });
            Section { material: material.clone(), triangles: triangles.collect() }
        };
        mesh.sections = self.faces.iter().map(section).collect();
        mesh
    }
}

/// A Catmull-Rom curve through `points`, in short steps. Two points stay a line.
pub(crate) fn curve_through(points: &[Vec4]) -> Vec<Vec4> {
    let (last, steps) = (points.len() - 1, if points.len() > 2 { 3_u8 } else { 1 });
    let between = |index: usize, t: f32| {
        let (from, to) = (points[index], points[index + 1]);
        let before = if index > 0 { points[index - 1] } else { 2.0 * from - to };
        let after = if index + 1 < last { points[index + 2] } else { 2.0 * to - from };
        let [leaving, arriving] = [(to - before) / 2.0, (after - from) / 2.0];
        from.lerp(to, t * t * (3.0 - 2.0 * t))
            + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
    };
    let spans = (0..last).flat_map(|index| {
        (0..steps).map(move |step| between(index, f32::from(step) / f32::from(steps)))
    });
    spans.chain([points[last]]).collect()
}

fn points(face: &[Corner; 3]) -> [Vec3; 3] {
    face.map(|(point, _)| point)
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
        model.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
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
