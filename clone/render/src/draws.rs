//! Turns a scene into lists of instanced draws, each of what one view can see.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Affine3A, Mat4, Vec3, Vec4};
use soccar_content::{Blend, Coat, LightEnvironment, Scene};

use crate::Gpu;
use crate::assets::Geometry;
use crate::bounds::{Bounds, Frustum};
use crate::materials::DeviceMaterial;
use crate::scenery::Scenery;
use crate::stock::Stocks;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    /// The rows of world from mesh.
    rows: [[f32; 4]; 3],
    tint_and_glow: [f32; 4],
    /// The key light's direction and colour, and the upper sky. The lower sky is in their fourth places.
    light: [[f32; 4]; 3],
    owner: u32,
    /// Accent, paint and finish, as three square roots of ten bits each, and whether it is painted.
    /// The bit above the finish says that it is in play.
    coat: [u32; 4],
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
            10 => Float32x4, 11 => Float32x4, 12 => Float32x4, 13 => Uint32, 14 => Uint32x4
        ],
    };

    fn new(
        transform: Affine3A,
        tint_and_glow: Vec4,
        light: LightEnvironment,
        owner: usize,
    ) -> Self {
        let LightEnvironment { direction, key, upper, lower } = light;
        Self {
            rows: [0, 1, 2].map(|row| Mat4::from(transform).row(row).into()),
            tint_and_glow: tint_and_glow.into(),
            light: [direction.extend(lower.x), key.extend(lower.y), upper.extend(lower.z)]
                .map(Into::into),
            owner: owner as u32,
            coat: [0; 4],
        }
    }

    fn coated(self, Coat { accent, paint, finish, .. }: Coat, is_in_play: bool) -> Self {
        let packed = |values: Vec3| {
            values.to_array().iter().rev().fold(0, |bits, value| {
                bits << 10 | (value.clamp(0.0, 1.0).sqrt() * 1023.0).round() as u32
            })
        };
        Self {
            coat: [
                packed(accent),
                packed(paint.unwrap_or_default()),
                packed(finish) | u32::from(is_in_play) << 30,
                paint.is_some().into(),
            ],
            ..self
        }
    }
}

pub(crate) struct Draw<'a> {
    geometry: &'a Geometry,
    pub material: &'a DeviceMaterial,
    pub lightmap: Option<&'a str>,
    pub casts_shadow: bool,
    indices: Range<u32>,
    instances: Range<u32>,
}

impl Draw<'_> {
    pub fn issue(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, instances: &wgpu::Buffer) {
        // WebGL2 has no base instance, so the buffer is offset instead.
        let first = u64::from(self.instances.start) * Instance::LAYOUT.array_stride;
        pass.set_vertex_buffer(0, self.geometry.vertices.slice(..));
        pass.set_vertex_buffer(1, instances.slice(first..));
        pass.set_index_buffer(self.geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
        gpu.draw_indexed(pass, self.indices.clone(), self.instances.len() as u32);
    }
}

/// One view's draws, in order. The backdrop goes between the two.
#[derive(Default)]
pub(crate) struct DrawList<'a> {
    pub solid: Vec<Draw<'a>>,
    pub blended: Vec<Draw<'a>>,
}

/// What instances must share to be drawn together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind<'a> {
    is_scenery: bool,
    mesh: &'a str,
    skin: Option<(&'a str, &'a str)>,
    lightmap: Option<&'a str>,
    casts_shadow: bool,
    is_mirrored: bool,
}

/// Everything in a scene that could be drawn.
pub(crate) struct Draws<'a> {
    stocks: Stocks<'a>,
    scenery: &'a Scenery,
    eye: Vec3,
    /// Each from far to near.
    kinds: BTreeMap<Kind<'a>, Vec<(Instance, Bounds)>>,
    /// Of the lists made so far. The first places the merged scenery.
    pub instances: Vec<Instance>,
}

/// Who the id buffer's numbers stand for, before the interface adds its own.
pub(crate) fn owners(scene: &Scene) -> Vec<String> {
    let placed = scene.level.placements.iter().map(|each| each.name.clone());
    ["sky".into()]
        .into_iter()
        .chain(placed)
        .chain(scene.objects.iter().map(|each| each.name.clone()))
        .collect()
}

impl<'a> Draws<'a> {
    /// An object whose mesh is not in the pack is left out.
    pub fn new(scene: &'a Scene, scenery: &'a Scenery, stocks: Stocks<'a>) -> Self {
        let (level, eye, daylight) = (&scene.level, scene.view.eye, scene.level.open_light());
        let mut kinds: BTreeMap<Kind, Vec<_>> = BTreeMap::new();
        let mut add = |kind: Kind<'a>, transform, instance| {
            if let Some(mesh) = stocks.mesh(kind.mesh) {
                kinds.entry(kind).or_default().push((instance, mesh.bounds.transformed(transform)));
            }
        };
        for (index, each) in scenery.loose.iter().map(|index| (index, &level.placements[*index])) {
            let kind = Kind {
                is_scenery: true,
                is_mirrored: each.transform.matrix3.determinant() < 0.0,
                mesh: &each.mesh,
                lightmap: each.lightmap.as_deref(),
                skin: None,
                casts_shadow: each.casts_shadow,
            };
            add(
                kind,
                each.transform,
                Instance::new(each.transform, Vec4::ONE, daylight, index + 1),
            );
        }
        for (owner, each) in (level.placements.len() + 1..).zip(&scene.objects) {
            let kind = Kind {
                is_scenery: false,
                is_mirrored: each.transform.matrix3.determinant() < 0.0,
                mesh: &each.mesh,
                lightmap: None,
                skin: each
                    .skin
                    .as_ref()
                    .map(|(own, other)| (*own, other.as_str()))
                    .filter(|(_, other)| stocks.material(other).is_some()),
                casts_shadow: each.casts_shadow,
            };
            let probes = level.probes.as_ref().filter(|_| each.takes_probes);
            let light = probes.map_or(daylight, |probes| {
                probes.at(each.transform.translation.into()).environment()
            });
            add(
                kind,
                each.transform,
                Instance::new(each.transform, each.tint.extend(each.glow), light, owner)
                    .coated(each.coat, each.takes_probes),
            );
        }
        let distance = |bounds: Bounds| bounds.centre.distance_squared(eye);
        for members in kinds.values_mut() {
            members.sort_by(|a, b| distance(b.1).total_cmp(&distance(a.1)));
        }
        let instances = vec![Instance::new(Affine3A::IDENTITY, Vec4::ONE, daylight, 0)];
        Self { stocks, scenery, eye, kinds, instances }
    }

    /// What a light sees that casts a shadow.
    pub fn casters(&mut self, shadow_from_world: Mat4) -> Vec<Draw<'a>> {
        let mut casters: Vec<Draw> = Vec::new();
        let solid = self.list(shadow_from_world, |kind| kind.casts_shadow).solid;
        // Depth needs no material, so a mesh's sections share a draw.
        for draw in solid
            .into_iter()
            .filter(|draw| draw.casts_shadow && draw.material.blend == Blend::Opaque)
        {
            match casters.last_mut() {
                Some(last)
                    if last.instances == draw.instances
                        && last.indices.end == draw.indices.start =>
                {
                    last.indices.end = draw.indices.end
                }
                _ => casters.push(draw),
            }
        }
        casters
    }

    pub fn seen(&mut self, clip_from_world: Mat4) -> DrawList<'a> {
        self.list(clip_from_world, |_| true)
    }

    fn list(&mut self, clip_from_world: Mat4, wanted: fn(&Kind) -> bool) -> DrawList<'a> {
        let frustum = Frustum::new(clip_from_world);
        let [mut objects, mut hidden, mut scenery] = [0; 3].map(|_| Vec::new());
        let mut blended = Vec::new();
        for (kind, members) in self.kinds.iter().filter(|(kind, _)| wanted(kind)) {
            let seen: Vec<_> =
                members.iter().filter(|(_, bounds)| frustum.may_see(*bounds)).collect();
            let Some(mesh) = self.stocks.mesh(kind.mesh) else { continue };
            let first = self.instances.len() as u32;
            self.instances.extend(seen.iter().map(|(instance, _)| *instance));
            let Some((_, furthest)) = seen.first() else { continue };
            let shift = if kind.is_mirrored { mesh.reversed_from } else { 0 };
            for (material, indices) in &mesh.sections {
                let skin = kind.skin.filter(|(own, _)| own == material);
                let id = skin.map_or(material.as_str(), |(_, other)| other);
                let Some(material) = self.stocks.material(id) else { continue };
                let draw = Draw {
                    geometry: &mesh.geometry,
                    material,
                    lightmap: kind.lightmap,
                    casts_shadow: kind.casts_shadow,
                    indices: indices.start + shift..indices.end + shift,
                    instances: first..self.instances.len() as u32,
                };
                match draw.material.blend {
                    Blend::Opaque if kind.is_scenery => scenery.push(draw),
                    Blend::Opaque => objects.push(draw),
                    Blend::ThroughObjects => hidden.push(draw),
                    // Added light is the same in any order, so it goes last.
                    Blend::Additive => blended.push(((false, -1.0), draw)),
                    // Translucent scenery encloses the play, so it is behind whatever moves; and water
                    // lies round it.
                    _ if kind.is_scenery && draw.material.reads_depth => {
                        blended.push(((true, f32::MAX), draw))
                    }
                    _ => {
                        blended.push(((kind.is_scenery, furthest.centre.distance(self.eye)), draw))
                    }
                }
            }
        }
        scenery.extend(self.scenery.seen(&frustum).into_iter().filter_map(|(finish, indices)| {
            Some(Draw {
                geometry: &self.scenery.merged,
                material: self.stocks.material(&finish.material)?,
                lightmap: finish.lightmap.as_deref(),
                casts_shadow: finish.casts_shadow,
                indices,
                instances: 0..1,
            })
        }));

        blended.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        // While only the objects have depth, whatever is hidden is hidden by one of them.
        DrawList {
            solid: objects.into_iter().chain(hidden).chain(scenery).collect(),
            blended: blended.into_iter().map(|(_, draw)| draw).collect(),
        }
    }
}
