//! A material on the device: its pipelines, and the constants and textures that they read.

use glam::Vec4;
use soccar_content::{Blend, Expression, Material, Program, Scene};
use wgpu::{BindGroup, BindingResource, Sampler, TextureView};

use crate::Gpu;
use crate::compiler::{Compiler, Pipelines};
use crate::later::Later;

pub(crate) struct DeviceMaterial {
    pub blend: Blend,
    pub reads_depth: bool,
    pub pipelines: Pipelines,
    pub group: Later<BindGroup>,
    expressions: Vec<Expression>,
    slots: wgpu::Buffer,
    filled_with: Vec<Vec4>,
}

impl DeviceMaterial {
    /// `textures` fills every slot.
    pub fn new(
        gpu: &Gpu,
        compiler: &mut Compiler,
        (id, material): (&str, &Material),
        sampler: &Sampler,
        textures: [Later<TextureView>; Program::MAX_TEXTURES],
    ) -> Self {
        let (pipelines, expressions) = compiler.pipelines(id, material);
        let slots =
            gpu.buffer(id, Program::MAX_CONSTANTS * size_of::<Vec4>(), wgpu::BufferUsages::UNIFORM);
        let (gpu, buffer, sampler) = (gpu.clone(), slots.clone(), sampler.clone());
        let layout = compiler.material_layout().clone();
        let group = Later::new(move || {
            let fixed = [buffer.as_entire_binding(), BindingResource::Sampler(&sampler)];
            let textures = textures.iter().map(|each| BindingResource::TextureView(each.get()));
            gpu.bind(&layout, fixed.into_iter().chain(textures))
        });
        let (blend, reads_depth) = (material.blend, material.reads_depth);
        Self { blend, reads_depth, pipelines, group, expressions, slots, filled_with: Vec::new() }
    }

    /// Writes the constant slots, if they have changed.
    pub fn refill(&mut self, gpu: &Gpu, scene: &Scene) {
        let values: Vec<_> = self.expressions.iter().map(|each| each.evaluate(scene)).collect();
        if values != self.filled_with {
            gpu.queue.write_buffer(&self.slots, 0, bytemuck::cast_slice(&values));
            self.filled_with = values;
        }
    }
}
