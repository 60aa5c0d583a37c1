//! Materials as pipelines. A recipe is the stock program with its figures in the constant slots.

use std::collections::BTreeMap;

use glam::Vec4;
use soccar_content::{Blend, Expression, Material, Program, Shading};
use wgpu::{
    BindGroupLayout, BlendComponent, BlendFactor, BlendState, RenderPipeline, ShaderModule,
};

use crate::assets::Vertex;
use crate::draws::Instance;
use crate::later::Later;
use crate::pipeline::{HDR, OWNER, Pipeline, SAMPLER, TEXTURE, UNIFORM};
use crate::{Gpu, Quality, RenderError};

pub(crate) const FRAME_WGSL: &str = include_str!("shaders/frame.wgsl");
pub(crate) const VERTEX_WGSL: &str = include_str!("shaders/vertex.wgsl");
const SURFACE_WGSL: &str = include_str!("shaders/surface.wgsl");
const GAP_WGSL: &str = include_str!("shaders/gap.wgsl");
const RECIPE_WGSL: &str = include_str!("shaders/recipe.wgsl");

pub(crate) const MESH_BUFFERS: &[Option<wgpu::VertexBufferLayout>] =
    &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)];

type Compiled<T> = Later<Result<T, RenderError>>;

#[derive(Clone)]
pub(crate) struct Pipelines {
    shaded: Compiled<RenderPipeline>,
    owner: Compiled<RenderPipeline>,
}

impl Pipelines {
    pub fn shaded(&self) -> Result<&RenderPipeline, RenderError> {
        self.shaded.get().as_ref().map_err(Clone::clone)
    }

    /// For the id buffer.
    pub fn owner(&self) -> Result<&RenderPipeline, RenderError> {
        self.owner.get().as_ref().map_err(Clone::clone)
    }
}

/// Does `work` while another thread compiles `pipelines`. Whoever draws with one that fails hears of it then.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn compiling_meanwhile<T>(pipelines: &[Pipelines], work: impl FnOnce() -> T) -> T {
    std::thread::scope(|threads| {
        threads.spawn(|| pipelines.iter().for_each(|each| _ = each.shaded()));
        work()
    })
}

/// A page has the one thread.
#[cfg(target_family = "wasm")]
pub(crate) fn compiling_meanwhile<T>(_: &[Pipelines], work: impl FnOnce() -> T) -> T {
    work()
}

/// It keeps its pipelines, since arenas share most of them.
pub(crate) struct Compiler {
    gpu: Gpu,
    quality: Quality,
    /// The frame's, the material's, the lightmap's and the distances'.
    groups: [BindGroupLayout; 4],
    known: BTreeMap<(String, Blend, bool, bool), Pipelines>,
}

impl Compiler {
    pub fn new(gpu: &Gpu, quality: Quality, [frame, table]: [&BindGroupLayout; 2]) -> Self {
        let own =
            gpu.layout(&[&[UNIFORM, SAMPLER][..], &[TEXTURE; Program::MAX_TEXTURES]].concat());
        let groups = [frame.clone(), own, table.clone(), table.clone()];
        Self { gpu: gpu.clone(), quality, groups, known: BTreeMap::new() }
    }

    pub fn material_layout(&self) -> &BindGroupLayout {
        &self.groups[1]
    }

    /// With what goes in their constant slots. Each is compiled when it is first asked for.
    pub fn pipelines(&mut self, id: &str, material: &Material) -> (Pipelines, Vec<Expression>) {
        let (source, expressions) = program(material);
        let source = format!(
            "{source}\n{} const SHADOWED = {}; const GIVES_WAY = {};\n{}",
            self.quality.wgsl(),
            !material.unshadowed,
            material.gives_way,
            if material.reads_depth { GAP_WGSL } else { "" }
        );
        let groups = &self.groups[..3 + usize::from(material.reads_depth)];
        let pipelines = self
            .known
            .entry((source, material.blend, material.two_sided, material.unlit))
            .or_insert_with_key(|(source, ..)| plan(&self.gpu, id, source, material, groups));
        (pipelines.clone(), expressions)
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

fn plan(
    gpu: &Gpu,
    id: &str,
    source: &str,
    material: &Material,
    groups: &[BindGroupLayout],
) -> Pipelines {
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
        vertex,
        buffers: MESH_BUFFERS,
        depth: Some(blend.is_none()),
        where_hidden: material.blend == Blend::ThroughObjects,
        cull_backs: !material.two_sided,
        ..Pipeline::default()
    };
    let module = {
        let (gpu, id, source) = (gpu.clone(), id.to_owned(), source.to_owned());
        Later::new(move || translate(&gpu, &id, &source))
    };
    let later = |plan: Pipeline<'static>| {
        let (gpu, id, groups, module) =
            (gpu.clone(), id.to_owned(), groups.to_vec(), module.clone());
        Later::new(move || {
            let module = module.get().as_ref().map_err(Clone::clone)?;
            let plan = Pipeline { groups: &Vec::from_iter(&groups), ..plan };
            match validated(&gpu, || gpu.pipeline(module, &plan)) {
                (pipeline, None) => Ok(pipeline),
                (_, Some(error)) => Err(RenderError::Material { id, cause: error.to_string() }),
            }
        })
    };
    Pipelines {
        shaded: later(Pipeline { fragment: Some((shaded, HDR)), blend, ..common }),
        owner: later(Pipeline { fragment: Some((owner, OWNER)), ..common }),
    }
}

fn translate(gpu: &Gpu, id: &str, source: &str) -> Result<ShaderModule, RenderError> {
    // The program goes first, so that an error's line number is its own.
    match validated(gpu, || gpu.shader(id, &[source, FRAME_WGSL, VERTEX_WGSL, SURFACE_WGSL])) {
        (module, None) => Ok(module),
        (module, Some(error)) => {
            let compiler =
                pollster::block_on(module.get_compilation_info()).messages.into_iter().next();
            let cause =
                compiler.map_or_else(|| error.to_string(), |first| first.message.trim().to_owned());
            Err(RenderError::Material { id: id.to_owned(), cause })
        }
    }
}

fn validated<T>(gpu: &Gpu, make: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
    // A page cannot wait for the answer. Its pack was compiled when its site was made.
    let errors = cfg!(not(target_family = "wasm"))
        .then(|| gpu.device.push_error_scope(wgpu::ErrorFilter::Validation));
    (make(), errors.and_then(|errors| pollster::block_on(errors.pop())))
}
