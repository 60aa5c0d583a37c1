//! Draws the display list, in one call.

use glam::Vec4;
use soccar_content::Pack;
use soccar_ui::{Atlas, Batch, Node, Tessellator, Tile, Vertex};
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::Gpu;
use crate::gpu::Stream;
use crate::pipeline::{OWNER, Pipeline, SAMPLER, TEXTURE, UNIFORM};

const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Float32x4, 4 => Float32x4, 5 => Float32, 6 => Uint32,
        7 => Float32x4, 8 => Float32x3
    ],
};

pub(crate) struct Interface {
    tessellator: Tessellator,
    atlas: wgpu::Texture,
    /// The tiles that portraits are drawn into.
    pub sheet: wgpu::Texture,
    /// The frame's size, and the owner that the first node gets.
    uniforms: wgpu::Buffer,
    group: wgpu::BindGroup,
    vertices: Stream,
    indices: Stream,
    index_count: u32,
    pub painted: wgpu::RenderPipeline,
    pub owner: wgpu::RenderPipeline,
}

impl Interface {
    pub fn new(gpu: &Gpu, pack: &Pack) -> Self {
        let layout = gpu.layout(&[UNIFORM, TEXTURE, TEXTURE, SAMPLER]);
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let atlas = gpu.texture(
            "atlas",
            [Atlas::SIDE, Atlas::SIDE, 1],
            1,
            wgpu::TextureFormat::Rgba8Unorm,
            usage,
        );
        let sheet = gpu.texture(
            "portraits",
            [Tile::SHEET_SIDE, Tile::SHEET_SIDE, 1],
            1,
            gpu.screen_format(),
            usage,
        );
        let smooth = wgpu::FilterMode::Linear;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: smooth,
            min_filter: smooth,
            ..Default::default()
        });
        let uniforms = gpu.buffer("interface", size_of::<Vec4>(), BufferUsages::UNIFORM);
        let views = [&atlas, &sheet].map(|texture| texture.create_view(&Default::default()));
        let [glyphs, tiles] = views.each_ref().map(BindingResource::TextureView);
        let module = gpu.shader("interface", &[include_str!("shaders/interface.wgsl")]);
        let common = Pipeline {
            groups: &[&layout],
            vertex: "place",
            buffers: &[Some(VERTEX_LAYOUT)],
            ..Pipeline::default()
        };
        let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
        Self {
            tessellator: Tessellator::new(pack),
            group: gpu.bind(
                &layout,
                [uniforms.as_entire_binding(), glyphs, tiles, BindingResource::Sampler(&sampler)],
            ),
            atlas,
            sheet,
            uniforms,
            vertices: Stream::new(gpu, BufferUsages::VERTEX),
            indices: Stream::new(gpu, BufferUsages::INDEX),
            index_count: 0,
            painted: gpu.pipeline(
                &module,
                &Pipeline { fragment: Some(("paint", gpu.screen_format())), blend, ..common },
            ),
            owner: gpu.pipeline(&module, &Pipeline { fragment: Some(("own", OWNER)), ..common }),
        }
    }

    /// Everything is rasterised afresh from now on, with `pack`'s fonts and textures.
    pub fn start_over(&mut self, pack: &Pack) {
        self.tessellator = Tessellator::new(pack);
    }

    /// Uploads `root`, whose nodes are numbered from `first_owner` in the id buffer.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        root: &Node,
        [width, height]: [u32; 2],
        first_owner: usize,
    ) -> Batch {
        let batch = self.tessellator.tessellate(root);
        if let Some((first_row, rgba)) = self.tessellator.atlas().take_changes() {
            gpu.upload(&self.atlas, 0, first_row, rgba);
        }
        let uniforms = Vec4::new(width as f32, height as f32, first_owner as f32, 0.0);
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        self.vertices.write(gpu, &batch.vertices);
        self.indices.write(gpu, &batch.indices);
        self.index_count = batch.indices.len() as u32;
        batch
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_vertex_buffer(0, self.vertices.0.slice(..));
        pass.set_index_buffer(self.indices.0.slice(..), wgpu::IndexFormat::Uint32);
        gpu.draw_indexed(pass, 0..self.index_count, 1);
    }
}
