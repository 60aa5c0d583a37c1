//! Shorter ways to say what wgpu wants said about layouts, pipelines and passes.

use wgpu::{BindGroupLayout, BindingType, CommandEncoder, RenderPass, TextureFormat, TextureView};

use crate::Gpu;

pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const HDR: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const DISTANCE: TextureFormat = TextureFormat::R16Float;
/// Not sRGB formats: the tone mappers encode, and the interface blends encoded values.
pub(crate) const SCREENS: [TextureFormat; 2] =
    [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm];
pub(crate) const OWNER: TextureFormat = TextureFormat::R32Uint;

pub(crate) const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub(crate) const TEXTURE: BindingType =
    texture(wgpu::TextureSampleType::Float { filterable: true });
pub(crate) const DEPTH_TEXTURE: BindingType = texture(wgpu::TextureSampleType::Depth);
/// WebGL2 reads a depth buffer's values only as this.
pub(crate) const UNFILTERED: BindingType =
    texture(wgpu::TextureSampleType::Float { filterable: false });
pub(crate) const CUBE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::Cube,
    multisampled: false,
};
pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(crate) const NEAREST: BindingType =
    BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering);
pub(crate) const COMPARISON: BindingType =
    BindingType::Sampler(wgpu::SamplerBindingType::Comparison);

const fn texture(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

/// A pipeline. By default it has no vertex buffers, targets, depth or culling.
#[derive(Clone, Default)]
pub(crate) struct Pipeline<'a> {
    pub groups: &'a [&'a BindGroupLayout],
    pub vertex: &'a str,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub fragment: Option<(&'a str, TextureFormat)>,
    pub blend: Option<wgpu::BlendState>,
    /// Tests depth, and writes it if true.
    pub depth: Option<bool>,
    /// Turns the depth test round.
    pub where_hidden: bool,
    pub bias: wgpu::DepthBiasState,
    pub cull_backs: bool,
}

impl Gpu {
    pub(crate) fn screen_format(&self) -> TextureFormat {
        self.window_format.unwrap_or(SCREENS[0])
    }

    pub(crate) fn layout(&self, bindings: &[BindingType]) -> BindGroupLayout {
        let entry = |(binding, ty): (u32, &BindingType)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: *ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        })
    }

    pub(crate) fn shader(&self, label: &str, parts: &[&str]) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(parts.join("\n").into());
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    pub(crate) fn pipeline(
        &self,
        module: &wgpu::ShaderModule,
        plan: &Pipeline,
    ) -> wgpu::RenderPipeline {
        let groups: Vec<_> = plan.groups.iter().copied().map(Some).collect();
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        let target = |(_, format)| wgpu::ColorTargetState {
            format,
            blend: plan.blend,
            write_mask: wgpu::ColorWrites::ALL,
        };
        let targets = [plan.fragment.map(target)];
        self.tally(|cost| cost.resources_created += 1);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: plan.fragment.map(|(entry, _)| entry),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(plan.vertex),
                compilation_options: Default::default(),
                buffers: plan.buffers,
            },
            primitive: wgpu::PrimitiveState {
                // The game's axes are left-handed, so a triangle that faces the eye winds clockwise.
                front_face: wgpu::FrontFace::Cw,
                cull_mode: plan.cull_backs.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: plan.depth.map(|writes| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(writes),
                depth_compare: Some(match plan.where_hidden {
                    true => wgpu::CompareFunction::Greater,
                    false => wgpu::CompareFunction::LessEqual,
                }),
                stencil: Default::default(),
                bias: plan.bias,
            }),
            multisample: Default::default(),
            fragment: plan.fragment.map(|(entry, _)| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Whether a pass begins by clearing its targets.
#[derive(Clone, Copy)]
pub(crate) enum Onto<'a> {
    Cleared(&'a TextureView),
    Kept(&'a TextureView),
    Nothing,
}

pub(crate) fn pass<'a>(
    encoder: &'a mut CommandEncoder,
    colour: Onto,
    depth: Option<&TextureView>,
) -> RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    let attach = |view, load| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store },
    };
    let depth_load = match colour {
        Onto::Kept(_) => wgpu::LoadOp::Load,
        _ => wgpu::LoadOp::Clear(1.0),
    };
    let colours = match colour {
        Onto::Cleared(view) => {
            vec![Some(attach(view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)))]
        }
        Onto::Kept(view) => vec![Some(attach(view, wgpu::LoadOp::Load))],
        Onto::Nothing => Vec::new(),
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colours,
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: depth_load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
