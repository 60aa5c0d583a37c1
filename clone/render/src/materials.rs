//! Materials as pipelines. A recipe is the stock program with its figures in the constant slots.

use std::collections::BTreeMap;

use glam::Vec4;
use soccar_content::{Blend, Expression, Material, Program, Scene, Shading};
use wgpu::{
    BindGroupLayout, BindingResource, BlendComponent, BlendFactor, BlendState, RenderPipeline,
};

use crate::assets::Vertex;
use crate::draws::Instance;
use crate::pipeline::{HDR, OWNER, Pipeline, SAMPLER, TEXTURE, UNIFORM};
use crate::{Gpu, Quality, RenderError};

pub(crate) const FRAME_WGSL: &str = include_str!("shaders/frame.wgsl");
pub(crate) const VERTEX_WGSL: &str = include_str!("shaders/vertex.wgsl");
const SURFACE_WGSL: &str = include_str!("shaders/surface.wgsl");
const GAP_WGSL: &str = include_str!("shaders/gap.wgsl");
const RECIPE_WGSL: &str = include_str!("shaders/recipe.wgsl");

pub(crate) const MESH_BUFFERS: &[Option<wgpu::VertexBufferLayout>] =
    &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)];

#[derive(Clone)]
pub(crate) struct Pipelines {
    pub shaded: RenderPipeline,
    /// A window has none, which halves the time that it takes to start.
    owner: Option<RenderPipeline>,
}

impl Pipelines {
    pub fn owner(&self) -> &RenderPipeline {
        self.owner.as_ref().expect("a window's frames are never captured")
    }
}

pub(crate) struct DeviceMaterial {
    pub blend: Blend,
    pub reads_depth: bool,

    pub pipelines: Pipelines,
    pub group: wgpu::BindGroup,
    expressions: Vec<Expression>,
    slots: wgpu::Buffer,
    filled_with: Vec<Vec4>,
}

impl DeviceMaterial {
    /// Writes the constant slots, if they have changed.
    pub fn refill(&mut self, gpu: &Gpu, scene: &Scene) {
        let values: Vec<_> = self.expressions.iter().map(|each| each.evaluate(scene)).collect();
        if values != self.filled_with {
            gpu.queue.write_buffer(&self.slots, 0, bytemuck::cast_slice(&values));
            self.filled_with = values;
        }
    }
}

/// Makes materials. It keeps their pipelines, since arenas share most of them.
pub(crate) struct Compiler {
    gpu: Gpu,
    quality: Quality,
    /// The frame's, the material's, the lightmap's and the distances'.
    groups: [BindGroupLayout; 4],
    repeating: wgpu::Sampler,
    compiled: BTreeMap<(String, Blend, bool, bool), Pipelines>,
}

impl Compiler {
    pub fn new(gpu: &Gpu, quality: Quality, [frame, table]: [&BindGroupLayout; 2]) -> Self {
        let own =
            gpu.layout(&[&[UNIFORM, SAMPLER][..], &[TEXTURE; Program::MAX_TEXTURES]].concat());
        let repeating = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            quality,
            groups: [frame.clone(), own, table.clone(), table.clone()],
            repeating,
            compiled: BTreeMap::new(),
        }
    }

    pub fn material<'a>(
        &mut self,
        id: &str,
        material: &Material,
        texture: impl Fn(Option<&str>) -> &'a wgpu::TextureView,
    ) -> Result<DeviceMaterial, RenderError> {
        let (gpu, (source, expressions)) = (&self.gpu, program(material));
        let source = format!(
            "{source}\n{} const SHADOWED = {}; const GIVES_WAY = {};\n{}",
            self.quality.wgsl(),
            !material.unshadowed,
            material.gives_way,
            if material.reads_depth { GAP_WGSL } else { "" }
        );
        let key = (source, material.blend, material.two_sided, material.unlit);
        let groups = &self.groups.each_ref()[..3 + usize::from(material.reads_depth)];
        let pipelines = match self.compiled.get(&key) {
            Some(shared) => shared.clone(),
            None => compile(gpu, id, &key.0, material, groups)?,
        };
        self.compiled.insert(key, pipelines.clone());

        let slots =
            gpu.buffer(id, Program::MAX_CONSTANTS * size_of::<Vec4>(), wgpu::BufferUsages::UNIFORM);
        let ids = material.textures();
        let textures = (0..Program::MAX_TEXTURES)
            .map(|slot| BindingResource::TextureView(texture(ids.get(slot).copied().flatten())));
        let fixed = [slots.as_entire_binding(), BindingResource::Sampler(&self.repeating)];
        let group = gpu.bind(&self.groups[1], fixed.into_iter().chain(textures));
        Ok(DeviceMaterial {
            blend: material.blend,
            reads_depth: material.reads_depth,
            pipelines,
            group,
            expressions,
            slots,
            filled_with: Vec::new(),
        })
    }
}

/// A recipe's source says which features it uses, so that the rest cost nothing.
fn program(material: &Material) -> (String, Vec<Expression>) {
    match &material.shading {
        Shading::Program(program) if program.has_stages => {
            // Nothing calls it, but the shared code names it.
            let unused = "fn surface(at: Fragment) -> Surface { return matte(vec3f()); }";
            let source = format!(
                "{}\n{unused} const IS_OPAQUE = {};",
                program.source,
                material.blend == Blend::Opaque
            );
            (source, program.constants.clone())
        }
        Shading::Program(program) => (program.source.clone(), program.constants.clone()),
        Shading::Recipe(recipe) => {
            let slots = [
                recipe.colour.extend(recipe.opacity),
                recipe.emissive.extend(recipe.tinted),
                Vec4::new(recipe.roughness, recipe.metallic, recipe.clear_coat, 0.0),
            ];
            let mapped = material.textures().iter().any(Option::is_some);
            let features = format!(
                "const MAPPED = {mapped}; const BUMPED = {}; const GLOSSY = {}; const COATED = {};",
                recipe.normal_map.is_some(),
                recipe.roughness < 1.0,
                recipe.clear_coat > 0.0
            );
            ([RECIPE_WGSL, &features].concat(), slots.map(Expression::Vector).to_vec())
        }
    }
}

fn compile(
    gpu: &Gpu,
    id: &str,
    source: &str,
    material: &Material,
    groups: &[&BindGroupLayout],
) -> Result<Pipelines, RenderError> {
    let errors = cfg!(not(target_family = "wasm"))
        .then(|| gpu.device.push_error_scope(wgpu::ErrorFilter::Validation));
    // The program goes first, so that an error's line number is its own.
    let module = gpu.shader(id, &[source, FRAME_WGSL, VERTEX_WGSL, SURFACE_WGSL]);
    let onto = |dst_factor| {
        let color = BlendComponent {
            src_factor: BlendFactor::SrcAlpha,
            dst_factor,
            ..BlendComponent::REPLACE
        };
        BlendState { color, alpha: BlendComponent::OVER }
    };
    let lighting = if material.unlit { "show" } else { "shade" };
    let (blend, shaded, owner) = match material.blend {
        Blend::Translucent => {
            (Some(onto(BlendFactor::OneMinusSrcAlpha)), lighting, "own_where_solid")
        }
        Blend::Additive | Blend::ThroughObjects => {
            (Some(onto(BlendFactor::One)), "glow", "own_where_solid")
        }
        _ => (None, lighting, "own"),
    };
    let (vertex, shaded, owner) = match &material.shading {
        Shading::Program(program) if program.has_stages => {
            ("vertex_stage", "pixel_stage", "owner_stage")
        }
        _ => ("place", shaded, owner),
    };
    let common = Pipeline {
        groups,
        vertex,
        buffers: MESH_BUFFERS,
        depth: Some(blend.is_none()),
        where_hidden: material.blend == Blend::ThroughObjects,
        cull_backs: !material.two_sided,
        ..Pipeline::default()
    };
    let pipelines = Pipelines {
        shaded: gpu.pipeline(&module, &Pipeline { fragment: Some((shaded, HDR)), blend, ..common }),
        owner: gpu
            .window_format
            .is_none()
            .then(|| gpu.pipeline(&module, &Pipeline { fragment: Some((owner, OWNER)), ..common })),
    };
    // A page cannot wait for the answer. Its pack was compiled when its site was made.
    let Some(errors) = errors else { return Ok(pipelines) };
    match pollster::block_on(errors.pop()) {
        Some(error) => {
            let compiler =
                pollster::block_on(module.get_compilation_info()).messages.into_iter().next();
            let cause =
                compiler.map_or_else(|| error.to_string(), |first| first.message.trim().to_owned());
            Err(RenderError::Material { id: id.to_owned(), cause })
        }
        None => Ok(pipelines),
    }
}
