//! Draws a scene's meshes: into the shadow maps, an HDR target, a reflection cube or the id buffer.

use std::sync::Arc;

use soccar_content::{Pack, Scene};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BindGroup, BindGroupLayout, BufferUsages, CommandEncoder, RenderPass, RenderPipeline};

use crate::compiler::Pipelines;
use crate::distances::{Distances, Gauge};
use crate::draws::{Draw, Draws};
use crate::gpu::Stream;
use crate::pipeline::*;
use crate::reflections::CubeCamera;
use crate::scenery::Scenery;
use crate::shadows::Shadows;
use crate::stock::{Stock, Stocks, Supplier, Timing};
use crate::uniforms::FrameUniforms;
use crate::{Gpu, Quality, RenderError};

/// A level as the device holds it.
pub(crate) struct Set {
    scenery: Scenery,
    /// What comes and goes with the level.
    own: Stock,
    /// The frame's uniforms, the shadow maps and this level's reflections.
    group: BindGroup,
}

/// Where a scene is drawn.
pub(crate) struct Canvas<'a> {
    pub size: [u32; 2],
    pub hdr: &'a wgpu::TextureView,
    pub depth: &'a wgpu::TextureView,
    pub owners: Option<&'a wgpu::TextureView>,
    /// Without them, nothing is near behind a material that reads the scene's depth.
    pub distances: Option<&'a Distances>,
}

pub(crate) struct Painter {
    gpu: Gpu,
    quality: Quality,
    pack: Pack,
    shared: Stock,
    supplier: Supplier,
    gauge: Gauge,
    uniforms: wgpu::Buffer,
    instances: Stream,
    /// The uniforms alone.
    pub frame_group: BindGroup,
    set_layout: BindGroupLayout,
    comparison: wgpu::Sampler,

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
        timing: Timing,
        screen: &wgpu::ShaderModule,
        [frame, table]: [&BindGroupLayout; 2],
    ) -> Result<Self, RenderError> {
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
        let mut supplier = Supplier::new(gpu, quality, timing, sampler(None), [&set_layout, table]);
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
            shared: supplier.stock(pack, &Stock::default(), |_| true)?,
            supplier,
            gauge: Gauge::new(gpu, screen, frame),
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
            let is_known = |id: &String| self.shared.materials.contains_key(id);
            if !self.shared.meshes.contains_key(id)
                && mesh.sections.iter().all(|each| is_known(&each.material))
            {
                self.shared.meshes.insert(id.clone(), self.supplier.mesh(id, mesh));
                self.pack.meshes.insert(id.clone(), mesh.clone());
            }
        }
    }

    pub fn stocks<'a>(&'a self, set: &'a Set) -> Stocks<'a> {
        Stocks([&set.own, &self.shared])
    }

    /// A lightmap or a colour table. It is white where there is none.
    pub fn table<'a>(&'a self, set: &'a Set, id: Option<&str>) -> &'a BindGroup {
        id.and_then(|id| self.stocks(set).table(id)).unwrap_or(&self.supplier.blank_table)
    }

    pub fn distances(&self, targets: &crate::targets::Targets) -> Distances {
        self.gauge.over(&self.gpu, targets, self.supplier.table(&targets.distances))
    }

    /// Those of the shared materials that `scene` may show, the objects' first.
    pub fn pipelines_for(&self, scene: &Scene) -> Vec<Pipelines> {
        let meshes = (scene.objects.iter().map(|object| &*object.mesh))
            .chain(scene.level.placements.iter().rev().map(|placement| &*placement.mesh));
        meshes
            .filter_map(|id| self.pack.meshes.get(id))
            .flat_map(|mesh| &mesh.sections)
            .filter_map(|section| self.shared.materials.get(&section.material))
            .map(|material| material.pipelines.clone())
            .collect()
    }

    /// Merges the scene's level and captures its reflections. Only the level and the teams' colours show in them.
    pub fn build_set(&mut self, scene: &Scene) -> Result<Set, RenderError> {
        let (level, mut pack) = (&scene.level, self.pack.clone());
        pack.extend(level.own.clone());
        let scenery = Scenery::new(&self.gpu, &pack, level);
        let is_merged = |id: &str| {
            let mut placements = level.placements.iter().enumerate();
            placements.any(|(index, each)| each.mesh == id && !scenery.loose.contains(&index))
        };
        let own = self.supplier.stock(&level.own, &self.shared, |id| !is_merged(id))?;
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
        let mut set = Set { scenery, own, group: self.gpu.bind(&self.set_layout, resources) };
        let unreflected = eye.is_none().then(|| {
            std::mem::replace(&mut set.scenery, Scenery::new(&self.gpu, &pack, &still.level))
        });
        let (hdr, depth) = (self.cube_camera.colour.clone(), self.cube_camera.depth.clone());
        let size = [self.cube_camera.texels; 2];
        let canvas = Canvas { size, hdr: &hdr, depth: &depth, owners: None, distances: None };
        for (face, view) in (0..).zip(CubeCamera::views(eye.unwrap_or_default())) {
            still.view = view;
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            self.paint(&mut encoder, &still, &mut set, &canvas)?;
            self.cube_camera.store(
                &self.gpu,
                &mut encoder,
                &cube,
                face,
                [&self.frame_group, &self.supplier.blank_table],
            );
            self.gpu.queue.submit([encoder.finish()]);
        }
        set.scenery = unreflected.unwrap_or(set.scenery);
        Ok(set)
    }

    /// It rewrites the buffers that its commands read, so `encoder` is submitted before the next call.
    pub fn paint(
        &mut self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        set: &mut Set,
        canvas: &Canvas,
    ) -> Result<(), RenderError> {
        let gpu = &self.gpu;
        let uniforms = FrameUniforms::new(scene, canvas.size, self.quality, &self.shadows);
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let materials = self.shared.materials.values_mut().chain(set.own.materials.values_mut());
        materials.for_each(|material| material.refill(gpu, scene));
        let set = &*set;
        let mut draws = Draws::new(scene, &set.scenery, Stocks([&set.own, &self.shared]));
        let casters = uniforms.shadow_from_world.map(|view| draws.casters(view));
        let seen = draws.seen(uniforms.clip_from_world);
        self.instances.write(gpu, &draws.instances);

        self.shadows.cast(gpu, encoder, &self.frame_group, &casters, &self.instances.0);
        let distances =
            canvas.distances.filter(|_| seen.blended.iter().any(|each| each.material.reads_depth));
        let groups = (set, distances.map_or(&self.supplier.blank_table, |each| &each.table));
        let mut shading = pass(encoder, Onto::Cleared(canvas.hdr), Some(canvas.depth));
        self.draw_all(&mut shading, groups, &seen.solid, Pipelines::shaded)?;
        gpu.cover(&mut shading, &self.backdrop, &[&self.frame_group]);
        if let Some(distances) = distances {
            drop(shading);
            self.gauge.measure(gpu, encoder, &self.frame_group, distances);
            shading = pass(encoder, Onto::Kept(canvas.hdr), Some(canvas.depth));
        }
        self.draw_all(&mut shading, groups, &seen.blended, Pipelines::shaded)?;
        drop(shading);
        if let Some(owners) = canvas.owners {
            let mut owning = pass(encoder, Onto::Cleared(owners), Some(canvas.depth));
            self.draw_all(&mut owning, groups, &seen.solid, Pipelines::owner)?;
            self.draw_all(&mut owning, groups, &seen.blended, Pipelines::owner)?;
        }
        Ok(())
    }

    fn draw_all(
        &self,
        pass: &mut RenderPass,
        (set, distances): (&Set, &BindGroup),
        draws: &[Draw],
        pick: fn(&Pipelines) -> Result<&RenderPipeline, RenderError>,
    ) -> Result<(), RenderError> {
        pass.set_bind_group(0, &set.group, &[]);
        for draw in draws {
            pass.set_pipeline(pick(&draw.material.pipelines)?);
            pass.set_bind_group(1, draw.material.group.get(), &[]);
            pass.set_bind_group(2, self.table(set, draw.lightmap), &[]);
            if draw.material.reads_depth {
                pass.set_bind_group(3, distances, &[]);
            }
            draw.issue(&self.gpu, pass, &self.instances.0);
        }
        Ok(())
    }
}
