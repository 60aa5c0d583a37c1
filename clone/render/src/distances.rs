//! The scene's depth, copied as distances: WebGL2 cannot read a depth buffer that a pass is testing against.

use wgpu::{BindGroup, BindGroupLayout, BindingResource, CommandEncoder, TextureView};

use crate::Gpu;
use crate::pipeline::{DISTANCE, NEAREST, Onto, Pipeline, UNFILTERED, pass};
use crate::targets::Targets;

pub(crate) struct Gauge {
    layout: BindGroupLayout,
    /// WebGL2 reads nothing from a depth buffer without a sampler that does not filter.
    nearest: BindGroup,
    pipeline: wgpu::RenderPipeline,
}

/// For one size of frame.
pub(crate) struct Distances {
    depth: BindGroup,
    target: TextureView,
    /// As materials read it.
    pub table: BindGroup,
}

impl Gauge {
    pub fn new(gpu: &Gpu, screen: &wgpu::ShaderModule, frame: &BindGroupLayout) -> Self {
        let (layout, sampling) = (gpu.layout(&[UNFILTERED]), gpu.layout(&[NEAREST]));
        let sampler = gpu.device.create_sampler(&Default::default());
        let nearest = gpu.bind(&sampling, [BindingResource::Sampler(&sampler)]);
        let plan = Pipeline {
            groups: &[frame, &layout, &sampling],
            vertex: "cover",
            fragment: Some(("distances", DISTANCE)),
            ..Pipeline::default()
        };
        Self { pipeline: gpu.pipeline(screen, &plan), layout, nearest }
    }

    pub fn over(&self, gpu: &Gpu, targets: &Targets, table: BindGroup) -> Distances {
        let depth = gpu.bind(&self.layout, [BindingResource::TextureView(&targets.depth)]);
        Distances { depth, target: targets.distances.clone(), table }
    }

    pub fn measure(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        frame: &BindGroup,
        distances: &Distances,
    ) {
        let mut pass = pass(encoder, Onto::Cleared(&distances.target), None);
        gpu.cover(&mut pass, &self.pipeline, &[frame, &distances.depth, &self.nearest]);
    }
}
