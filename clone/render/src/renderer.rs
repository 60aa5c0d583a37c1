//! The passes of a frame.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use glam::Vec3;
use soccar_content::{Level, Pack, Scene};
use soccar_ui::{Node, Tile};

use crate::capture::read_back;
use crate::compiler::{FRAME_WGSL, compiling_meanwhile};
use crate::distances::Distances;
use crate::interface::Interface;
use crate::painter::{Canvas, Painter, Set};
use crate::pipeline::{Onto, SAMPLER, TEXTURE, UNIFORM, pass};
use crate::post::{Inputs, Post};
use crate::stock::Timing;
use crate::targets::Targets;
use crate::{Capture, Cost, Gpu, Owners, Quality, RenderError, draws};

/// How many of the levels last drawn stay on the device, for as long as anything else holds them.
const SETS_KEPT: usize = 6;

/// What frames have asked for that the pack lacks. They were drawn without it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Wanted {
    pub meshes: BTreeSet<String>,
    /// Those that the interface shows.
    pub textures: BTreeSet<String>,
    pub characters: BTreeSet<char>,
}

#[derive(Clone, Copy)]
enum Output<'a> {
    Frame { has_owners: bool, window: Option<&'a wgpu::TextureView> },
    Sheet(&'a Tile),
}

/// Draws scenes made from one pack.
pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    timing: Timing,
    painter: Painter,
    post: Post,
    interface: Interface,
    /// By level and team colours. The last is the latest.
    sets: Vec<(Weak<Level>, [Vec3; 2], Set)>,
    /// The frame's, and those of each size of tile.
    targets: [Option<(Targets, Inputs, Distances)>; 1 + Tile::SIDES.len()],
    wanted: Wanted,
}

impl Renderer {
    /// Uploads `pack`, which has been validated, and compiles its materials.
    pub fn new(gpu: &Gpu, pack: &Pack, quality: Quality) -> Result<Self, RenderError> {
        Self::start(gpu, pack, quality, Timing::Ahead)
    }

    /// The same, but each mesh, texture and material is prepared by the first frame that needs it. That frame
    /// takes longer, and fails if the material does not compile. It suits a program that draws only a few.
    pub fn on_demand(gpu: &Gpu, pack: &Pack, quality: Quality) -> Result<Self, RenderError> {
        Self::start(gpu, pack, quality, Timing::OnDemand)
    }

    fn start(
        gpu: &Gpu,
        pack: &Pack,
        quality: Quality,
        timing: Timing,
    ) -> Result<Self, RenderError> {
        let gpu = gpu.with_own_tally();
        let (frame, table) = (gpu.layout(&[UNIFORM]), gpu.layout(&[SAMPLER, TEXTURE]));
        let screen = gpu.shader("screen", &[FRAME_WGSL, include_str!("shaders/screen.wgsl")]);
        Ok(Self {
            quality,
            timing,
            painter: Painter::new(&gpu, pack, quality, timing, &screen, [&frame, &table])?,
            post: Post::new(&gpu, &screen, [&frame, &table]),
            interface: Interface::new(&gpu, pack),
            sets: Vec::new(),
            targets: Default::default(),
            wanted: Wanted::default(),
            gpu,
        })
    }

    /// Takes the fonts and the interface's textures of `pack`, which is the first one grown, and the meshes that are new in it.
    pub fn extend(&mut self, pack: &Pack) {
        self.painter.add_meshes(pack);
        self.interface.start_over(pack);
    }

    /// How many levels are on the device. One that has been let go of leaves with the next frame.
    pub fn levels_held(&self) -> usize {
        self.sets.len()
    }

    /// Since it was last taken.
    pub fn take_wanted(&mut self) -> Wanted {
        std::mem::take(&mut self.wanted)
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

    /// [`Capture::rgba`] alone, without the cost of an id buffer.
    pub fn capture_pixels(
        &mut self,
        scene: &Scene,
        interface: &Node,
        size: [u32; 2],
    ) -> Result<Vec<u8>, RenderError> {
        let screen = self.submit(scene, interface, size, None, None)?.screen.clone();
        read_back(&self.gpu, &screen)
    }

    pub(crate) fn submit(
        &mut self,
        scene: &Scene,
        interface: &Node,
        size: [u32; 2],
        owners: Option<&mut Vec<String>>,
        window: Option<&wgpu::TextureView>,
    ) -> Result<&Targets, RenderError> {
        let batch = self.interface.prepare(
            &self.gpu,
            interface,
            size,
            owners.as_ref().map_or(0, |names| names.len()),
        );
        self.wanted.characters.extend(batch.missing);
        self.wanted.textures.extend(batch.missing_textures);
        let drawn = batch.tiles.iter().try_for_each(|tile| {
            let slot = 1 + Tile::SIDES.iter().position(|side| *side == tile.side).unwrap_or(0);
            self.render(&(tile.portrait.scene)(), [tile.side; 2], slot, Output::Sheet(tile))
                .map(drop)
        });
        let output = Output::Frame { has_owners: owners.is_some(), window };
        if let Some(names) = owners {
            names.extend_from_slice(&batch.owners);
        }
        drawn.and_then(|()| self.render(scene, size, 0, output))
    }

    fn render(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
        slot: usize,
        output: Output,
    ) -> Result<&Targets, RenderError> {
        let (gpu, kept) = (&self.gpu, &mut self.targets[slot]);
        let (has_owners, window) = match output {
            Output::Frame { has_owners, window } => (has_owners, window),
            Output::Sheet(_) => (false, None),
        };
        let (targets, inputs, distances) = match kept.take() {
            Some(same) if same.0.size == size => kept.insert(same),
            _ => {
                let targets = Targets::new(gpu, size, window.is_some())?;
                let inputs = self.post.inputs(gpu, &targets);
                let distances = self.painter.distances(&targets);
                kept.insert((targets, inputs, distances))
            }
        };
        self.sets.retain(|(level, ..)| level.strong_count() > 0);
        let kept = self.sets.iter().position(|(level, colours, _)| {
            level.as_ptr() == Arc::as_ptr(&scene.level) && *colours == scene.team_colours
        });
        let mut set = match kept {
            Some(index) => self.sets.remove(index).2,
            None if self.timing == Timing::OnDemand => {
                let pipelines = self.painter.pipelines_for(scene);
                compiling_meanwhile(&pipelines, || self.painter.build_set(scene))?
            }
            None => self.painter.build_set(scene)?,
        };
        let stocks = self.painter.stocks(&set);
        let lacking = scene.objects.iter().filter(|object| stocks.mesh(&object.mesh).is_none());
        self.wanted.meshes.extend(lacking.map(|object| object.mesh.to_string()));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let id_buffer = has_owners.then_some(&targets.owners);
        self.painter.paint(
            &mut encoder,
            scene,
            &mut set,
            &Canvas {
                size,
                hdr: &targets.hdr,
                depth: &targets.depth,
                owners: id_buffer,
                distances: Some(distances),
            },
        )?;
        let post = &scene.level.post;
        let groups =
            [&self.painter.frame_group, self.painter.table(&set, post.colour_table.as_deref())];
        let mut last = self.post.run(
            gpu,
            &mut encoder,
            Post::stages(post, self.quality),
            groups,
            (targets, inputs),
            window.unwrap_or(&targets.screen),
        );
        if matches!(output, Output::Frame { .. }) {
            self.interface.draw(gpu, &mut last, &self.interface.painted);
        }
        drop(last);
        if let Some(id_buffer) = id_buffer {
            self.interface.draw(
                gpu,
                &mut pass(&mut encoder, Onto::Kept(id_buffer), None),
                &self.interface.owner,
            );
        }
        if let Output::Sheet(Tile { corner, .. }) = output {
            let (drawn, origin) =
                (targets.screen.texture(), wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 });
            let place =
                wgpu::TexelCopyTextureInfo { origin, ..self.interface.sheet.as_image_copy() };
            encoder.copy_texture_to_texture(drawn.as_image_copy(), place, drawn.size());
        }
        gpu.queue.submit([encoder.finish()]);
        self.sets.push((Arc::downgrade(&scene.level), scene.team_colours, set));
        self.sets.drain(..self.sets.len().saturating_sub(SETS_KEPT));
        Ok(targets)
    }
}
