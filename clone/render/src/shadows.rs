//! Two shadow maps from the first light: a sharp one ahead of the camera, and one over the whole arena.

use glam::{Mat4, Vec3, Vec4};
use soccar_content::Scene;
use wgpu::{
    BindGroup, BindGroupLayout, CommandEncoder, RenderPipeline, TextureUsages, TextureView,
};

use crate::Gpu;
use crate::compiler::{FRAME_WGSL, MESH_BUFFERS, VERTEX_WGSL};
use crate::draws::Draw;
use crate::pipeline::{DEPTH, Onto, Pipeline, pass};

/// Half the side of each map.
const REACH_UU: [f32; 2] = [800.0, 7500.0];
const HALF_DEPTH_UU: f32 = 16_000.0;

pub(crate) struct Shadows {
    texels: u32,
    pub maps: [TextureView; 2],
    pipelines: [RenderPipeline; 2],
}

impl Shadows {
    pub fn new(gpu: &Gpu, texels: u32, frame: &BindGroupLayout) -> Self {
        let module = gpu.shader("shadow", &[FRAME_WGSL, VERTEX_WGSL]);
        let pipelines = ["cast_near", "cast_far"].map(|vertex| {
            let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 1.5, clamp: 0.0 };
            let plan = Pipeline {
                groups: &[frame],
                vertex,
                buffers: MESH_BUFFERS,
                depth: Some(true),
                bias,
                ..Pipeline::default()
            };
            gpu.pipeline(&module, &plan)
        });
        let maps = [0; 2]
            .map(|_| gpu.target("shadows", [texels; 2], DEPTH, TextureUsages::TEXTURE_BINDING));
        Self { texels, maps, pipelines }
    }

    pub fn texels_uu(&self) -> [f32; 2] {
        REACH_UU.map(|reach| 2.0 * reach / self.texels as f32)
    }

    /// Each map's orthographic view. It moves in whole texels, so that shadows do not shimmer.
    pub fn views(&self, scene: &Scene) -> [Mat4; 2] {
        let forward = -scene.level.open_light().direction;
        let right = Vec3::Z.cross(forward).normalize_or(Vec3::Y);
        let centres = [scene.view.eye + scene.view.axes.x_axis * REACH_UU[0] * 0.75, Vec3::ZERO];
        [0, 1].map(|map| {
            let texel_uu = self.texels_uu()[map];
            let across = |axis: Vec3| {
                axis.extend(-(axis.dot(centres[map]) / texel_uu).round() * texel_uu) / REACH_UU[map]
            };
            let depth = (forward / (2.0 * HALF_DEPTH_UU)).extend(0.5);
            Mat4::from_cols(across(right), across(forward.cross(right)), depth, Vec4::W).transpose()
        })
    }

    pub fn cast(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        frame: &BindGroup,
        casters: &[Vec<Draw>; 2],
        instances: &wgpu::Buffer,
    ) {
        for ((map, pipeline), casters) in self.maps.iter().zip(&self.pipelines).zip(casters) {
            let mut pass = pass(encoder, Onto::Nothing, Some(map));
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, frame, &[]);
            for draw in casters {
                draw.issue(gpu, &mut pass, instances);
            }
        }
    }
}
