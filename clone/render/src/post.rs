//! From the HDR image to the screen: bloom, the tone mapper and grade, then smoothing.

use wgpu::BindingResource::TextureView;
use wgpu::{BindGroup, BindGroupLayout, CommandEncoder, RenderPass, RenderPipeline};

use crate::pipeline::{HDR, Onto, Pipeline, TEXTURE, pass};
use crate::targets::Targets;
use crate::{Gpu, Quality};

const STAGES: [&str; 5] = ["brights", "blur_across", "blur_down", "tone", "smooth_edges"];
/// The first stage after the bloom's.
const TONE: usize = 3;

pub(crate) struct Post {
    layout: BindGroupLayout,
    pipelines: [RenderPipeline; STAGES.len()],
    tone_with_table: RenderPipeline,
}

#[derive(Clone, Copy)]
pub(crate) struct Stages {
    pub bloom: bool,
    pub table: bool,
    pub smoothing: bool,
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
        let pipeline = |entry, format| {
            let fragment = Some((entry, format));
            gpu.pipeline(
                module,
                &Pipeline { groups, vertex: "cover", fragment, ..Pipeline::default() },
            )
        };
        let pipelines = std::array::from_fn(|index| {
            pipeline(STAGES[index], if index < TONE { HDR } else { gpu.screen_format() })
        });
        let tone_with_table = pipeline("tone_with_table", gpu.screen_format());
        Self { layout, pipelines, tone_with_table }
    }

    pub fn inputs(&self, gpu: &Gpu, Targets { hdr, bloom, toned, .. }: &Targets) -> Inputs {
        let reads = [[hdr; 2], [&bloom[0]; 2], [&bloom[1]; 2], [hdr, &bloom[0]], [toned; 2]];
        Inputs(reads.map(|views| gpu.bind(&self.layout, views.map(TextureView))))
    }

    /// Which of the optional stages a frame has.
    pub fn stages(settings: &soccar_content::Post, quality: Quality) -> Stages {
        let allowed = quality != Quality::Low;
        Stages {
            bloom: allowed && settings.bloom > 0.0,
            table: settings.colour_table.is_some(),
            smoothing: allowed && settings.anti_aliasing,
        }
    }

    /// Returns the last pass still open, for the interface to be drawn in.
    pub fn run<'a>(
        &self,
        gpu: &Gpu,
        encoder: &'a mut CommandEncoder,
        stages: Stages,
        [frame, table]: [&BindGroup; 2],
        (Targets { bloom, toned, .. }, inputs): (&Targets, &Inputs),
        screen: &wgpu::TextureView,
    ) -> RenderPass<'a> {
        let draw = |pass: &mut RenderPass, stage: usize| {
            let pipeline = match stage {
                TONE if stages.table => &self.tone_with_table,
                _ => &self.pipelines[stage],
            };
            gpu.cover(pass, pipeline, &[frame, &inputs.0[stage], table])
        };
        let (first, last) =
            (if stages.bloom { 0 } else { TONE }, TONE + usize::from(stages.smoothing));
        for (stage, output) in
            [&bloom[0], &bloom[1], &bloom[0], toned].into_iter().enumerate().take(last).skip(first)
        {
            draw(&mut pass(encoder, Onto::Cleared(output), None), stage);
        }
        let mut open = pass(encoder, Onto::Cleared(screen), None);
        draw(&mut open, last);
        open
    }
}
