//! Turns a scene into instanced draws: the opaque ones by mesh, then the rest from far to near.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Affine3A, Mat4, Vec3, Vec4};
use soccar_content::{Blend, Scene};

use crate::assets::{Assets, DeviceMesh};
use crate::materials::DeviceMaterial;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    /// The rows of world from mesh.
    rows: [[f32; 4]; 3],
    tint_and_glow: [f32; 4],
    owner: u32,
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Uint32],
    };
}

pub(crate) struct Draw<'a> {
    pub mesh: &'a DeviceMesh,
    pub material: &'a DeviceMaterial,
    pub lightmap: Option<&'a str>,
    pub casts_shadow: bool,
    indices: Range<u32>,
    instances: Range<u32>,
}

impl Draw<'_> {
    pub fn issue(&self, pass: &mut wgpu::RenderPass, instances: &wgpu::Buffer) {
        // WebGL2 has no base instance, so the buffer is offset instead.
        let first = u64::from(self.instances.start) * Instance::LAYOUT.array_stride;
        pass.set_vertex_buffer(0, self.mesh.vertices.slice(..));
        pass.set_vertex_buffer(1, instances.slice(first..));
        pass.set_index_buffer(self.mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(self.indices.clone(), 0, 0..self.instances.len() as u32);
    }
}

#[derive(Default)]
pub(crate) struct Draws<'a> {
    pub instances: Vec<Instance>,
    pub opaque: Vec<Draw<'a>>,
    pub blended: Vec<Draw<'a>>,
    /// Indexed by an instance's owner. The first is the sky.
    pub owners: Vec<String>,
}

/// What instances must share to be drawn together: mesh, lightmap, and whether they cast shadows.
type Kind<'a> = (&'a str, Option<&'a str>, bool);

impl<'a> Draws<'a> {
    /// An object whose mesh is not in the pack is left out.
    pub fn new(
        scene: &'a Scene,
        assets: &'a Assets,
        materials: &'a BTreeMap<String, DeviceMaterial>,
    ) -> Self {
        let mut draws = Self { owners: vec!["sky".into()], ..Self::default() };
        let mut kinds: BTreeMap<Kind, Vec<(Instance, Affine3A)>> = BTreeMap::new();
        let placed = scene.level.placements.iter().map(|each| {
            (
                &each.name,
                (&*each.mesh, each.lightmap.as_deref(), each.casts_shadow),
                each.transform,
                Vec4::ONE,
            )
        });
        let moving = scene.objects.iter().map(|each| {
            (&each.name, (&*each.mesh, None, true), each.transform, each.tint.extend(each.glow))
        });
        for (name, kind, transform, tint_and_glow) in placed.chain(moving) {
            let instance = Instance {
                rows: [0, 1, 2].map(|row| Mat4::from(transform).row(row).into()),
                tint_and_glow: tint_and_glow.into(),
                owner: draws.owners.len() as u32,
            };
            draws.owners.push(name.clone());
            kinds.entry(kind).or_default().push((instance, transform));
        }

        let mut blended = Vec::new();
        for ((mesh, lightmap, casts_shadow), mut members) in kinds {
            let Some(mesh) = assets.meshes.get(mesh) else { continue };
            let distance = |transform: &Affine3A| -> f32 {
                Vec3::distance(transform.transform_point3(mesh.centre), scene.view.eye)
            };
            members.sort_by(|a, b| distance(&b.1).total_cmp(&distance(&a.1)));
            let first = draws.instances.len() as u32;
            draws.instances.extend(members.iter().map(|(instance, _)| *instance));
            let all = first..draws.instances.len() as u32;
            for (material, indices) in &mesh.sections {
                let material = &materials[material];
                let draw = |instances| Draw {
                    mesh,
                    material,
                    lightmap,
                    casts_shadow,
                    indices: indices.clone(),
                    instances,
                };
                match material.blend {
                    Blend::Opaque => draws.opaque.push(draw(all.clone())),
                    // Added light is the same in any order, so it goes last in one draw.
                    Blend::Additive => blended.push((-1.0, draw(all.clone()))),
                    // A mesh's instances are sorted among themselves and share one draw.
                    _ => blended.push((distance(&members[0].1), draw(all.clone()))),
                }
            }
        }
        // A sky is behind everything, so drawing it last lets depth reject most of it.
        draws.opaque.sort_by_key(|draw| draw.material.unlit);
        blended.sort_by(|a, b| b.0.total_cmp(&a.0));
        draws.blended = blended.into_iter().map(|(_, draw)| draw).collect();
        draws
    }
}
