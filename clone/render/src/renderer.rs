//! The passes of a frame.

use std::collections::BTreeMap;

use soccar_content::{Pack, Scene};
use soccar_ui::Node;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BindGroup, BufferUsages, CommandEncoder, RenderPass, RenderPipeline};

use crate::assets::Assets;
use crate::capture::read_back;
use crate::draws::{Draw, Draws};
use crate::gpu::Stream;
use crate::interface::Interface;
use crate::materials::{self, DeviceMaterial, FRAME_WGSL, MESH_BUFFERS, Pipelines, VERTEX_WGSL};
use crate::pipeline::*;
use crate::post::{Inputs, Post};
use crate::targets::Targets;
use crate::uniforms::{FrameUniforms, SHADOW_TEXELS};
use crate::{Capture, Gpu, Owners, RenderError};

/// Draws scenes made from one pack.
pub struct Renderer {
    gpu: Gpu,
    assets: Assets,
    materials: BTreeMap<String, DeviceMaterial>,
    interface: Interface,
    uniforms: wgpu::Buffer,
    instances: Stream,
    /// The uniforms alone, and with the shadow maps.
    plain_group: BindGroup,
    lit_group: BindGroup,
    /// A group for each texture that can be a lightmap or a colour table, and one for none.
    tables: BTreeMap<Option<String>, BindGroup>,
    shadows: [(wgpu::TextureView, RenderPipeline); 2],
    sky: RenderPipeline,
    post: Post,
    targets: Option<(Targets, Inputs)>,
}

impl Renderer {
    /// Uploads `pack`, which has been validated, and compiles its materials.
    pub fn new(gpu: &Gpu, pack: &Pack) -> Result<Self, RenderError> {
        let assets = Assets::new(gpu, pack);
        let plain = gpu.layout(&[UNIFORM]);
        let lit = gpu.layout(&[UNIFORM, COMPARISON, DEPTH_TEXTURE, DEPTH_TEXTURE]);
        let table = gpu.layout(&[SAMPLER, TEXTURE]);
        let sampler = |compare| {
            let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                compare,
                ..Default::default()
            })
        };
        let (clamped, comparison) =
            (sampler(None), sampler(Some(wgpu::CompareFunction::LessEqual)));
        let tables = pack.textures.keys().cloned().map(Some).chain([None]).map(|id| {
            let group =
                gpu.bind(&table, [Sampler(&clamped), TextureView(assets.texture(id.as_deref()))]);
            (id, group)
        });

        let casting = gpu.shader("shadow", &[FRAME_WGSL, VERTEX_WGSL]);
        let shadows = ["cast_near", "cast_far"].map(|vertex| {
            let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 1.5, clamp: 0.0 };
            let plan = Pipeline {
                groups: &[&plain],
                vertex,
                buffers: MESH_BUFFERS,
                depth: Some(true),
                bias,
                ..Pipeline::default()
            };
            let map =
                gpu.target(vertex, [SHADOW_TEXELS; 2], DEPTH, wgpu::TextureUsages::TEXTURE_BINDING);
            (map, gpu.pipeline(&casting, &plan))
        });
        let screen = gpu.shader("screen", &[FRAME_WGSL, include_str!("shaders/screen.wgsl")]);
        let covering = Pipeline { vertex: "cover", ..Pipeline::default() };
        let uniforms = gpu.buffer("frame", size_of::<FrameUniforms>(), BufferUsages::UNIFORM);
        let [near, far] = [&shadows[0].0, &shadows[1].0].map(TextureView);
        Ok(Self {
            gpu: gpu.clone(),
            materials: materials::compile_all(gpu, pack, &assets, [&lit, &table])?,
            tables: tables.collect(),
            assets,
            interface: Interface::new(gpu, pack),
            instances: Stream::new(gpu, BufferUsages::VERTEX),
            plain_group: gpu.bind(&plain, [uniforms.as_entire_binding()]),
            lit_group: gpu
                .bind(&lit, [uniforms.as_entire_binding(), Sampler(&comparison), near, far]),
            uniforms,
            shadows,
            sky: gpu.pipeline(
                &screen,
                &Pipeline {
                    groups: &[&plain],
                    fragment: Some(("backdrop", HDR)),
                    depth: Some(false),
                    ..covering
                },
            ),
            post: Post::new(gpu, &screen, [&plain, &table]),
            targets: None,
        })
    }

    /// Draws a frame and reads it back. The parent space of `interface` is the frame, in pixels.
    pub fn capture(
        &mut self,
        scene: &Scene,
        interface: &Node,
        size: [u32; 2],
    ) -> Result<Capture, RenderError> {
        let gpu = &self.gpu;
        let (targets, inputs) = match self.targets.take() {
            Some(kept) if kept.0.size == size => kept,
            _ => {
                let targets = Targets::new(gpu, size)?;
                let inputs = self.post.inputs(gpu, &targets);
                (targets, inputs)
            }
        };
        gpu.queue.write_buffer(
            &self.uniforms,
            0,
            bytemuck::bytes_of(&FrameUniforms::new(scene, size)),
        );
        self.materials.values_mut().for_each(|material| material.refill(gpu, scene));
        let mut draws = Draws::new(scene, &self.assets, &self.materials);
        self.instances.write(gpu, &draws.instances);
        self.interface.prepare(gpu, interface, size, &mut draws.owners);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.cast_shadows(&mut encoder, &draws);
        self.shade(&mut encoder, &draws, &targets);
        let (post, table) =
            (&scene.level.post, self.table(scene.level.post.colour_table.as_deref()));
        let mut last =
            self.post.run(&mut encoder, post, [&self.plain_group, table], &targets, &inputs);
        self.interface.draw(&mut last, &self.interface.painted);
        drop(last);
        self.record_owners(&mut encoder, &draws, &targets);
        gpu.queue.submit([encoder.finish()]);

        let rgba = read_back(gpu, &targets.screen)?;
        let pixels = bytemuck::pod_collect_to_vec(&read_back(gpu, &targets.owners)?);
        let owners = Owners { names: draws.owners, pixels };
        self.targets = Some((targets, inputs));
        Ok(Capture { width: size[0], height: size[1], rgba, owners })
    }

    fn table(&self, id: Option<&str>) -> &BindGroup {
        self.tables.get(&id.map(str::to_owned)).unwrap_or(&self.tables[&None])
    }

    fn cast_shadows(&self, encoder: &mut CommandEncoder, draws: &Draws) {
        for (map, pipeline) in &self.shadows {
            let mut pass = pass(encoder, Onto::Nothing, Some(map));
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.plain_group, &[]);
            let casters = draws.opaque.iter().filter(|draw| draw.casts_shadow);
            casters.for_each(|draw| draw.issue(&mut pass, &self.instances.0));
        }
    }

    fn draw_all(
        &self,
        pass: &mut RenderPass,
        draws: &[Draw],
        pick: fn(&Pipelines) -> &RenderPipeline,
    ) {
        pass.set_bind_group(0, &self.lit_group, &[]);
        for draw in draws {
            pass.set_pipeline(pick(&draw.material.pipelines));
            pass.set_bind_group(1, &draw.material.group, &[]);
            pass.set_bind_group(2, self.table(draw.lightmap), &[]);
            draw.issue(pass, &self.instances.0);
        }
    }

    fn shade(&self, encoder: &mut CommandEncoder, draws: &Draws, targets: &Targets) {
        let mut pass = pass(encoder, Onto::Cleared(&targets.hdr), Some(&targets.depth));
        self.draw_all(&mut pass, &draws.opaque, |each| &each.shaded);
        pass.set_pipeline(&self.sky);
        pass.set_bind_group(0, &self.plain_group, &[]);
        pass.draw(0..3, 0..1);
        self.draw_all(&mut pass, &draws.blended, |each| &each.shaded);
    }

    fn record_owners(&self, encoder: &mut CommandEncoder, draws: &Draws, targets: &Targets) {
        let mut scene = pass(encoder, Onto::Cleared(&targets.owners), Some(&targets.depth));
        self.draw_all(&mut scene, &draws.opaque, |each| &each.owner);
        self.draw_all(&mut scene, &draws.blended, |each| &each.owner);
        drop(scene);
        self.interface
            .draw(&mut pass(encoder, Onto::Kept(&targets.owners), None), &self.interface.owner);
    }
}
