//! The cube that glossy surfaces reflect: six views of the scenery, more blurred at each mip level.

use glam::Vec3;
use soccar_content::View;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, CommandEncoder, TextureUsages, TextureView,
};

use crate::Gpu;
use crate::pipeline::{DEPTH, HDR, Onto, Pipeline, TEXTURE, pass};

/// Each face's forward and right, in the order of a cube's layers.
const FACES: [[Vec3; 2]; 6] = [
    [Vec3::X, Vec3::NEG_Z],
    [Vec3::NEG_X, Vec3::Z],
    [Vec3::Y, Vec3::X],
    [Vec3::NEG_Y, Vec3::X],
    [Vec3::Z, Vec3::X],
    [Vec3::NEG_Z, Vec3::NEG_X],
];
/// The side of the last mip level.
const BLURRIEST_TEXELS: u32 = 4;

/// Draws a face aside, and then copies it into a cube, which the scenery is meanwhile reading.
pub(crate) struct CubeCamera {
    pub texels: u32,
    pub colour: TextureView,
    pub depth: TextureView,
    source: BindGroup,
    shrink: wgpu::RenderPipeline,
}

impl CubeCamera {
    /// The layouts are the frame's uniforms' and the colour table's.
    pub fn new(
        gpu: &Gpu,
        texels: u32,
        module: &wgpu::ShaderModule,
        [frame, table]: [&BindGroupLayout; 2],
    ) -> Self {
        let layout = gpu.layout(&[TEXTURE]);
        let colour = gpu.target("cube face", [texels; 2], HDR, TextureUsages::TEXTURE_BINDING);
        let plan = Pipeline {
            groups: &[frame, &layout, table],
            vertex: "cover",
            fragment: Some(("shrink", HDR)),
            ..Pipeline::default()
        };
        Self {
            texels,
            depth: gpu.target("cube depth", [texels; 2], DEPTH, TextureUsages::empty()),
            source: gpu.bind(&layout, [BindingResource::TextureView(&colour)]),
            colour,
            shrink: gpu.pipeline(module, &plan),
        }
    }

    pub fn views(eye: Vec3) -> [View; 6] {
        // Chromium's WebGL smears a triangle that has a corner exactly abreast of the eye, as round numbers make it.
        let eye = eye + Vec3::splat(0.37);
        FACES.map(|[forward, right]| View::cube_face(eye, forward, right))
    }

    /// A black cube.
    pub fn blank(&self, gpu: &Gpu) -> TextureView {
        let mips = (self.texels / BLURRIEST_TEXELS).ilog2() + 1;
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
        let dimension = Some(wgpu::TextureViewDimension::Cube);
        gpu.texture("reflections", [self.texels, self.texels, 6], mips, HDR, usage)
            .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    /// Puts what was last drawn into every level of one face.
    pub fn store(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        cube: &TextureView,
        face: u32,
        [frame, table]: [&BindGroup; 2],
    ) {
        for level in 0..cube.texture().mip_level_count() {
            let target = cube.texture().create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_mip_level: level,
                mip_level_count: Some(1),
                base_array_layer: face,
                array_layer_count: Some(1),
                ..Default::default()
            });
            gpu.cover(
                &mut pass(encoder, Onto::Cleared(&target), None),
                &self.shrink,
                &[frame, &self.source, table],
            );
        }
    }
}
