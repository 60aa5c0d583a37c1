//! The passes of a frame.

use std::sync::Arc;

use glam::Vec3;
use soccar_content::{Level, Pack, Scene};
use soccar_ui::Node;

use crate::capture::read_back;
use crate::interface::Interface;
use crate::materials::FRAME_WGSL;
use crate::painter::{Canvas, Painter, Set};
use crate::pipeline::{Onto, SAMPLER, TEXTURE, UNIFORM, pass};
use crate::post::{Inputs, Post};
use crate::targets::Targets;
use crate::{Capture, Cost, Gpu, Owners, Quality, RenderError, draws};

/// How many of the levels last drawn stay on the device.
const SETS_KEPT: usize = 4;

/// Draws scenes made from one pack.
pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    painter: Painter,
    post: Post,
    interface: Interface,
    /// By level and team colours. The last is the latest.
    sets: Vec<(Arc<Level>, [Vec3; 2], Set)>,
    targets: Option<(Targets, Inputs)>,
}

impl Renderer {
    /// Uploads `pack`, which has been validated, and compiles its materials.
    pub fn new(gpu: &Gpu, pack: &Pack, quality: Quality) -> Result<Self, RenderError> {
        let gpu = gpu.with_own_tally();
        let (frame, table) = (gpu.layout(&[UNIFORM]), gpu.layout(&[SAMPLER, TEXTURE]));
        let screen = gpu.shader("screen", &[FRAME_WGSL, include_str!("shaders/screen.wgsl")]);
        Ok(Self {
            quality,
            painter: Painter::new(&gpu, pack, quality, &screen, [&frame, &table])?,
            post: Post::new(&gpu, &screen, [&frame, &table]),
            interface: Interface::new(&gpu, pack),
            sets: Vec::new(),
            targets: None,
            gpu,
        })
    }

    /// Submits a frame, and does not wait for it. The parent space of `interface` is the frame, in pixels.
    /// The first frame of a level, or of a size, makes what the later ones reuse.
    pub fn draw(
        &mut self,
        scene: &Scene,
        interface: &Node,
        size: [u32; 2],
    ) -> Result<Cost, RenderError> {
        self.gpu.take_cost();
        self.submit(scene, interface, size, None, None)?;
        Ok(self.gpu.take_cost())
    }

    /// Draws a frame and its id buffer, and reads them back.
    pub fn capture(
        &mut self,
        scene: &Scene,
        interface: &Node,
        size: [u32; 2],
    ) -> Result<Capture, RenderError> {
        let mut names = draws::owners(scene);
        let targets = self.submit(scene, interface, size, Some(&mut names), None)?;
        let [screen, owners] = [targets.screen.clone(), targets.owners.clone()];
        let pixels = bytemuck::pod_collect_to_vec(&read_back(&self.gpu, &owners)?);
        Ok(Capture {
            width: size[0],
            height: size[1],
            rgba: read_back(&self.gpu, &screen)?,
            owners: Owners { names, pixels },
        })
    }

    pub(crate) fn submit(
        &mut self,
        scene: &Scene,
        interface: &Node,
        size: [u32; 2],
        owners: Option<&mut Vec<String>>,
        window: Option<&wgpu::TextureView>,
    ) -> Result<&Targets, RenderError> {
        let gpu = &self.gpu;
        let (targets, inputs) = match self.targets.take() {
            Some(kept) if kept.0.size == size => self.targets.insert(kept),
            _ => {
                let targets = Targets::new(gpu, size)?;
                let inputs = self.post.inputs(gpu, &targets);
                self.targets.insert((targets, inputs))
            }
        };
        let kept = self.sets.iter().position(|(level, colours, _)| {
            Arc::ptr_eq(level, &scene.level) && *colours == scene.team_colours
        });
        let set = match kept {
            Some(index) => self.sets.remove(index).2,
            None => self.painter.build_set(scene),
        };

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let id_buffer = owners.is_some().then_some(&targets.owners);
        self.painter.paint(
            &mut encoder,
            scene,
            &set,
            &Canvas { size, hdr: &targets.hdr, depth: &targets.depth, owners: id_buffer },
        );
        self.interface.prepare(gpu, interface, size, owners.unwrap_or(&mut Vec::new()));
        let post = &scene.level.post;
        let groups = [&self.painter.frame_group, self.painter.table(post.colour_table.as_deref())];
        let mut last = self.post.run(
            gpu,
            &mut encoder,
            Post::stages(post, self.quality),
            groups,
            (targets, inputs),
            window.unwrap_or(&targets.screen),
        );
        self.interface.draw(gpu, &mut last, &self.interface.painted);
        drop(last);
        if let Some(id_buffer) = id_buffer {
            self.interface.draw(
                gpu,
                &mut pass(&mut encoder, Onto::Kept(id_buffer), None),
                &self.interface.owner,
            );
        }
        gpu.queue.submit([encoder.finish()]);

        self.sets.push((scene.level.clone(), scene.team_colours, set));
        self.sets.drain(..self.sets.len().saturating_sub(SETS_KEPT));
        Ok(targets)
    }
}
