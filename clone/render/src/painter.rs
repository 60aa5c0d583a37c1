//! Draws a scene's meshes: into the shadow maps, an HDR target, a reflection cube or the id buffer.

use std::collections::BTreeMap;
use std::sync::Arc;

use soccar_content::{Pack, Scene};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BindGroup, BindGroupLayout, BufferUsages, CommandEncoder, RenderPass, RenderPipeline};

use crate::assets::Assets;
use crate::draws::{Draw, Draws};
use crate::gpu::Stream;
use crate::materials::{self, DeviceMaterial, Pipelines};
use crate::pipeline::*;
use crate::reflections::CubeCamera;
use crate::scenery::Scenery;
use crate::shadows::Shadows;
use crate::uniforms::FrameUniforms;
use crate::{Gpu, Quality, RenderError};

/// A level as the device holds it.
pub(crate) struct Set {
    scenery: Scenery,
    /// The frame's uniforms, the shadow maps and this level's reflections.
    group: BindGroup,
}

/// Where a scene is drawn.
pub(crate) struct Canvas<'a> {
    pub size: [u32; 2],
    pub hdr: &'a wgpu::TextureView,
    pub depth: &'a wgpu::TextureView,
    pub owners: Option<&'a wgpu::TextureView>,
}

pub(crate) struct Painter {
    gpu: Gpu,
    quality: Quality,
    pack: Pack,
    assets: Assets,
    materials: BTreeMap<String, DeviceMaterial>,
    uniforms: wgpu::Buffer,
    instances: Stream,
    /// The uniforms alone.
    pub frame_group: BindGroup,
    set_layout: BindGroupLayout,
    comparison: wgpu::Sampler,
    /// A group for each texture that can be a lightmap or a colour table, and one for none.
    tables: BTreeMap<Option<String>, BindGroup>,
    shadows: Shadows,
    backdrop: RenderPipeline,
    cube_camera: CubeCamera,
}

impl Painter {
    /// `screen` has the passes that cover the screen. The layouts are the uniforms' and a table's.
    pub fn new(
        gpu: &Gpu,
        pack: &Pack,
        quality: Quality,
        screen: &wgpu::ShaderModule,
        [frame, table]: [&BindGroupLayout; 2],
    ) -> Result<Self, RenderError> {
        let assets = Assets::new(gpu, pack);
        let set_layout = gpu.layout(&[UNIFORM, COMPARISON, DEPTH_TEXTURE, DEPTH_TEXTURE, CUBE]);
        let sampler = |compare| {
            let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                compare,
                ..Default::default()
            })
        };
        let clamped = sampler(None);
        let tables = pack.textures.keys().cloned().map(Some).chain([None]).map(|id| {
            let group =
                gpu.bind(table, [Sampler(&clamped), TextureView(assets.texture(id.as_deref()))]);
            (id, group)
        });
        let uniforms = gpu.buffer("frame", size_of::<FrameUniforms>(), BufferUsages::UNIFORM);
        let backdrop = Pipeline {
            groups: &[frame],
            vertex: "cover",
            fragment: Some(("backdrop", HDR)),
            depth: Some(false),
            ..Pipeline::default()
        };
        Ok(Self {
            gpu: gpu.clone(),
            quality,
            pack: pack.clone(),
            materials: materials::compile_all(gpu, pack, quality, &assets, [&set_layout, table])?,
            tables: tables.collect(),
            assets,
            instances: Stream::new(gpu, BufferUsages::VERTEX),
            frame_group: gpu.bind(frame, [uniforms.as_entire_binding()]),
            uniforms,
            set_layout,
            comparison: sampler(Some(wgpu::CompareFunction::LessEqual)),
            shadows: Shadows::new(gpu, quality.shadow_texels(), frame),
            backdrop: gpu.pipeline(screen, &backdrop),
            cube_camera: CubeCamera::new(gpu, quality.reflection_texels(), screen, [frame, table]),
        })
    }

    /// Uploads the meshes that it lacks, unless their materials are unknown.
    pub fn add_meshes(&mut self, pack: &Pack) {
        for (id, mesh) in &pack.meshes {
            if !self.has_mesh(id)
                && mesh.sections.iter().all(|each| self.materials.contains_key(&each.material))
            {
                self.assets.meshes.insert(id.clone(), crate::assets::mesh(&self.gpu, id, mesh));
                self.pack.meshes.insert(id.clone(), mesh.clone());
            }
        }
    }

    pub fn has_mesh(&self, id: &str) -> bool {
        self.assets.meshes.contains_key(id)
    }

    pub fn table(&self, id: Option<&str>) -> &BindGroup {
        self.tables.get(&id.map(str::to_owned)).unwrap_or(&self.tables[&None])
    }

    /// Merges the scene's level and captures its reflections. Only the level and the teams' colours show in them.
    pub fn build_set(&mut self, scene: &Scene) -> Set {
        let cube = self.cube_camera.blank(&self.gpu);
        let mut still = Scene::default();
        (still.level, still.team_colours) = (scene.level.clone(), scene.team_colours);
        let eye = scene.level.reflections_from.filter(|_| self.quality != Quality::Low);
        if eye.is_none() {
            Arc::make_mut(&mut still.level).placements.clear();
        }
        let [near, far] = self.shadows.maps.each_ref().map(TextureView);
        let resources = [
            self.uniforms.as_entire_binding(),
            Sampler(&self.comparison),
            near,
            far,
            TextureView(&cube),
        ];
        let mut set = Set {
            scenery: Scenery::new(&self.gpu, &self.pack, &still.level),
            group: self.gpu.bind(&self.set_layout, resources),
        };
        let (hdr, depth) = (self.cube_camera.colour.clone(), self.cube_camera.depth.clone());
        let canvas =
            Canvas { size: [self.cube_camera.texels; 2], hdr: &hdr, depth: &depth, owners: None };
        for (face, view) in (0..).zip(CubeCamera::views(eye.unwrap_or_default())) {
            still.view = view;
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            self.paint(&mut encoder, &still, &set, &canvas);
            self.cube_camera.store(
                &self.gpu,
                &mut encoder,
                &cube,
                face,
                [&self.frame_group, self.table(None)],
            );
            self.gpu.queue.submit([encoder.finish()]);
        }
        if eye.is_none() {
            set.scenery = Scenery::new(&self.gpu, &self.pack, &scene.level);
        }
        set
    }

    /// It rewrites the buffers that its commands read, so `encoder` is submitted before the next call.
    pub fn paint(
        &mut self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        set: &Set,
        canvas: &Canvas,
    ) {
        let gpu = &self.gpu;
        let uniforms = FrameUniforms::new(scene, canvas.size, self.quality, &self.shadows);
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        self.materials.values_mut().for_each(|material| material.refill(gpu, scene));
        let mut draws = Draws::new(scene, &set.scenery, &self.assets, &self.materials);
        let casters = uniforms.shadow_from_world.map(|view| draws.casters(view));
        let seen = draws.seen(uniforms.clip_from_world);
        self.instances.write(gpu, &draws.instances);

        self.shadows.cast(gpu, encoder, &self.frame_group, &casters, &self.instances.0);
        let mut shading = pass(encoder, Onto::Cleared(canvas.hdr), Some(canvas.depth));
        self.draw_all(&mut shading, set, &seen.solid, |each| &each.shaded);
        gpu.cover(&mut shading, &self.backdrop, &[&self.frame_group]);
        self.draw_all(&mut shading, set, &seen.blended, |each| &each.shaded);
        drop(shading);
        if let Some(owners) = canvas.owners {
            let mut owning = pass(encoder, Onto::Cleared(owners), Some(canvas.depth));
            self.draw_all(&mut owning, set, &seen.solid, Pipelines::owner);
            self.draw_all(&mut owning, set, &seen.blended, Pipelines::owner);
        }
    }

    fn draw_all(
        &self,
        pass: &mut RenderPass,
        set: &Set,
        draws: &[Draw],
        pick: fn(&Pipelines) -> &RenderPipeline,
    ) {
        pass.set_bind_group(0, &set.group, &[]);
        for draw in draws {
            pass.set_pipeline(pick(&draw.material.pipelines));
            pass.set_bind_group(1, &draw.material.group, &[]);
            pass.set_bind_group(2, self.table(draw.lightmap), &[]);
            draw.issue(&self.gpu, pass, &self.instances.0);
        }
    }
}
