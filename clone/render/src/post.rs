//! From the HDR image to the screen: bloom, the tone mapper and grade, then smoothing.

use wgpu::BindingResource::TextureView;
use wgpu::{BindGroup, BindGroupLayout, CommandEncoder, RenderPass, RenderPipeline};

use crate::Gpu;
use crate::pipeline::{HDR, Onto, Pipeline, SCREEN, TEXTURE, pass};
use crate::targets::Targets;

const STAGES: [(&str, wgpu::TextureFormat); 5] = [
    ("brights", HDR),
    ("blur_across", HDR),
    ("blur_down", HDR),
    ("tone", SCREEN),
    ("smooth_edges", SCREEN),
];
/// The first stage after the bloom's.
const TONE: usize = 3;

pub(crate) struct Post {
    layout: BindGroupLayout,
    pipelines: [RenderPipeline; STAGES.len()],
}

/// What each stage reads, for one size of frame.
pub(crate) struct Inputs([BindGroup; STAGES.len()]);

impl Post {
    /// The layouts are the frame's uniforms' and the colour table's.
    pub fn new(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        [frame, table]: [&BindGroupLayout; 2],
    ) -> Self {
        let layout = gpu.layout(&[TEXTURE, TEXTURE]);
        let groups = &[frame, &layout, table];
        let pipelines = STAGES.map(|stage| {
            gpu.pipeline(
                module,
                &Pipeline { groups, vertex: "cover", fragment: Some(stage), ..Pipeline::default() },
            )
        });
        Self { layout, pipelines }
    }

    pub fn inputs(&self, gpu: &Gpu, Targets { hdr, bloom, toned, .. }: &Targets) -> Inputs {
        let reads = [[hdr; 2], [&bloom[0]; 2], [&bloom[1]; 2], [hdr, &bloom[0]], [toned; 2]];
        Inputs(reads.map(|views| gpu.bind(&self.layout, views.map(TextureView))))
    }

    /// Returns the last pass still open, for the interface to be drawn in.
    pub fn run<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        settings: &soccar_content::Post,
        [frame, table]: [&BindGroup; 2],
        Targets { bloom, toned, screen, .. }: &Targets,
        inputs: &Inputs,
    ) -> RenderPass<'a> {
        let draw = |pass: &mut RenderPass, stage: usize| {
            pass.set_pipeline(&self.pipelines[stage]);
            (0..)
                .zip([frame, &inputs.0[stage], table])
                .for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
            pass.draw(0..3, 0..1);
        };
        let outputs = [&bloom[0], &bloom[1], &bloom[0], toned];
        for (stage, output) in
            outputs.into_iter().enumerate().skip(if settings.bloom > 0.0 { 0 } else { TONE })
        {
            draw(&mut pass(encoder, Onto::Cleared(output), None), stage);
        }
        let mut last = pass(encoder, Onto::Cleared(screen), None);
        draw(&mut last, STAGES.len() - 1);
        last
    }
}
