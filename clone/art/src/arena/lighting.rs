//! An arena's light, baked: a lightmap for the pitch, light at each vertex for the rest, and
//! probes for what moves.

use glam::{FloatExt, UVec3, Vec2, Vec3, Vec4};
use soccar_content::{Harmonics, Level, Mesh, Probes, Texture};
use soccar_sim::shape::facts::{BACK_WALL_UU, SIDE_WALL_UU};

use super::design::Lighting;
use crate::baking::{DepthMap, directions, openness};

/// The lightmap covers the floor to this far from its middle.
const MAPPED_UU: Vec2 = Vec2::new(SIDE_WALL_UU, BACK_WALL_UU + 128.0);
const LIGHTMAP_TEXELS: [u32; 2] = [256, 328];
const DIRECTIONS: u16 = 80;
/// No bounce is traced, so this share of each light stands for it.
const BOUNCED_SKY: f32 = 0.3;
const BOUNCED_SUN: f32 = 0.25;
/// What the lights of blue's goal and orange's throw on a car that is in it.
const GOAL_GLOWS: [Vec3; 2] = [Vec3::new(0.05, 0.3, 1.3), Vec3::new(1.3, 0.4, 0.05)];

pub(super) struct Daylight {
    sky: Vec<DepthMap>,
    /// From across the sun's disc, which softens its shadows.
    sun: Vec<DepthMap>,
}

impl Daylight {
    pub fn new(level: &Level, occluders: &[[Vec3; 3]]) -> Self {
        const REACH_UU: f32 = 15_000.0;
        let sun = level.open_light().direction;
        Self {
            sky: directions(DIRECTIONS)
                .filter(|each| each.z > 0.0)
                .map(|each| DepthMap::new(occluders, each, REACH_UU, 512))
                .collect(),
            sun: directions(6)
                .map(|each| {
                    DepthMap::new(occluders, (sun + each * 0.012).normalize(), REACH_UU, 1024)
                })
                .collect(),
        }
    }

    fn at(&self, point: Vec3, normal: Vec3) -> Vec4 {
        let [sky, sun] = [&self.sky, &self.sun].map(|maps| openness(maps, point, normal));
        Vec3::splat(BOUNCED_SKY.lerp(1.1, sky)).extend(BOUNCED_SUN.lerp(1.0, sun))
    }

    pub fn bake_vertices(&self, mesh: &mut Mesh) {
        mesh.baked_light = mesh
            .positions
            .iter()
            .zip(&mesh.normals)
            .map(|(point, normal)| self.at(*point, *normal))
            .collect();
    }

    /// Lays the floor's mesh on the lightmap, and returns that.
    pub fn bake_floor(&self, floor: &mut Mesh) -> Texture {
        floor.lightmap_uvs =
            floor.positions.iter().map(|point| point.truncate() / MAPPED_UU / 2.0 + 0.5).collect();
        let [width, height] = LIGHTMAP_TEXELS;
        let texel = |index: u32| {
            let share = (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5)
                / Vec2::new(width as f32, height as f32);
            let light = self.at(((share * 2.0 - 1.0) * MAPPED_UU).extend(0.0), Vec3::Z);
            crate::textures::bytes(light.truncate().powf(1.0 / 2.2).extend(light.w))
        };
        Texture { width, height, rgba: (0..width * height).flat_map(texel).collect() }
    }

    pub fn probes(&self, level: &Level) -> Probes {
        let (max, counts) = (Vec3::new(3900.0, 5750.0, 1860.0), UVec3::new(9, 24, 3));
        let min = (-max).with_z(60.0);
        let place = |index: u32| {
            let cell = UVec3::new(index, index / counts.x, index / (counts.x * counts.y)) % counts;
            min + (max - min) * cell.as_vec3() / (counts - 1).as_vec3()
        };
        Probes {
            min,
            max,
            counts,
            harmonics: (0..counts.element_product())
                .map(|index| self.probe(level, place(index)))
                .collect(),
        }
    }

    /// The light of the middle, everywhere.
    pub fn even_probes(&self, level: &Level) -> Probes {
        let harmonics = vec![self.probe(level, Vec3::Z * 300.0); 8];
        Probes { min: Vec3::NEG_ONE, max: Vec3::ONE, counts: UVec3::splat(2), harmonics }
    }

    fn probe(&self, level: &Level, point: Vec3) -> Harmonics {
        // Cars and the ball are lit above the truth, so that they stand out from the pitch.
        const EMPHASIS: f32 = 2.0;
        let (open, patch) = (level.open_light(), EMPHASIS * 4.0 / f32::from(DIRECTIONS));
        let mut light = Harmonics::default();
        light.add_light(
            open.direction,
            open.key * 0.5.lerp(1.1, openness(&self.sun, point, Vec3::Z)),
        );
        for map in &self.sky {
            let sky = open.upper.lerp(Vec3::splat(open.upper.y), 0.6);
            light.add_light(
                map.direction,
                sky * patch * if map.reaches(point, Vec3::Z) { 1.0 } else { BOUNCED_SKY },
            );
            light.add_light(-map.direction, open.lower * patch * 3.5);
        }
        for (side, glow) in [-1.0, 1.0].into_iter().zip(GOAL_GLOWS) {
            let to_lamp = Vec3::new(0.0, side * (BACK_WALL_UU + 300.0), 600.0) - point;
            light.add_light(to_lamp.normalize(), glow / (1.0 + (to_lamp.length() / 900.0).powi(4)));
        }
        light
    }
}

impl Lighting {
    /// Dims what floodlights do not reach.
    pub fn fade(&self, mesh: &mut Mesh) {
        let Some(reach_uu) = self.reach_uu else { return };
        mesh.baked_light.resize(mesh.positions.len(), Vec4::ONE);
        for (light, point) in mesh.baked_light.iter_mut().zip(&mesh.positions) {
            let share = (point.length() / reach_uu.max(1.0) - 1.0).clamp(0.0, 1.0);
            *light *= self.beyond.lerp(1.0, (1.0 - share) * (1.0 - share));
        }
    }
}
