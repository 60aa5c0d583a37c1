//! What falls or drifts through the air: one cube of it, which is repeated round the eye.

use glam::{Vec2, Vec3};
use serde::Deserialize;
use soccar_content::{Mesh, Section};

use soccar_content::random;

const MOST_DROPS: u16 = 2000;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Fall {
    pub material: String,
    pub velocity: Vec3,
    pub tile_uu: f32,
    /// In each tile.
    count: u16,
    /// Across its path, and along it.
    size: Vec2,
}

impl Default for Fall {
    fn default() -> Self {
        let (material, size) = (String::new(), Vec2::splat(6.0));
        Self { material, velocity: Vec3::NEG_Z * 100.0, tile_uu: 1000.0, count: 200, size }
    }
}

impl Fall {
    /// Each drop is crossed cards, whose coordinates run from -1 to 1. Its red is a chance of its own,
    /// and its green the tile's side in tens of thousands, by which a shader fades it out.
    pub fn mesh(&self, material: String) -> Result<Mesh, String> {
        if !(1..=MOST_DROPS).contains(&self.count) {
            return Err(format!("its `count` is from 1 to {MOST_DROPS}"));
        }
        let along = self.velocity.normalize_or(Vec3::Z);
        let (first, second) = along.any_orthonormal_pair();
        let axes = [first * self.size.x, second * self.size.x, along * self.size.y];
        let cards = if self.size.y > 2.0 * self.size.x { 2 } else { 3 };
        let (mut mesh, mut triangles) = (Mesh::default(), Vec::new());
        for drop in 0..u32::from(self.count) {
            let chance = |draw: u32| random(drop, draw + u32::from(self.count));
            let (middle, size) =
                (Vec3::from([1, 2, 3].map(chance)) * self.tile_uu, 0.35 + 0.3 * chance(4));
            for [right, up] in [[0, 2], [1, 2], [0, 1]].into_iter().take(cards) {
                let at = mesh.positions.len() as u32;
                triangles.extend([[at, at + 1, at + 2], [at, at + 2, at + 3]]);
                for uv in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from) {
                    mesh.positions.push(middle + (axes[right] * uv.x + axes[up] * uv.y) * size);
                    mesh.normals.push(axes[right].cross(axes[up]).normalize_or(Vec3::Z));
                    mesh.uvs.push(uv);
                    mesh.colours.push(Vec3::new(chance(5), self.tile_uu / 10_000.0, 0.0));
                }
            }
        }
        mesh.sections.push(Section { material, triangles });
        Ok(mesh)
    }
}
