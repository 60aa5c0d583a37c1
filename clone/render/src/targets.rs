//! The textures that a frame of one size is drawn into.

use wgpu::{TextureUsages, TextureView};

use crate::pipeline::{DEPTH, HDR, OWNER, SCREEN};
use crate::{Gpu, RenderError};

pub(crate) struct Targets {
    pub size: [u32; 2],
    pub hdr: TextureView,
    /// The bright parts at a quarter of the size, and a second target to blur them through.
    pub bloom: [TextureView; 2],
    /// After the tone mapper, before smoothing.
    pub toned: TextureView,
    pub depth: TextureView,
    pub screen: TextureView,
    pub owners: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, RenderError> {
        let longest = gpu.device.limits().max_texture_dimension_2d;
        if !size.iter().all(|side| (1..=longest).contains(side)) {
            return Err(RenderError::Size(size[0], size[1], longest));
        }
        let target = |label, format, usage| gpu.target(label, size, format, usage);
        Ok(Self {
            size,
            hdr: target("hdr", HDR, TextureUsages::TEXTURE_BINDING),
            bloom: [0; 2].map(|_| {
                gpu.target(
                    "bloom",
                    size.map(|side| side.div_ceil(4)),
                    HDR,
                    TextureUsages::TEXTURE_BINDING,
                )
            }),
            toned: target("toned", SCREEN, TextureUsages::TEXTURE_BINDING),
            depth: target("depth", DEPTH, TextureUsages::empty()),
            screen: target("screen", SCREEN, TextureUsages::COPY_SRC),
            owners: target("owners", OWNER, TextureUsages::COPY_SRC),
        })
    }
}

impl Gpu {
    pub(crate) fn target(
        &self,
        label: &str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> TextureView {
        self.texture(
            label,
            [size[0], size[1], 1],
            1,
            format,
            usage | TextureUsages::RENDER_ATTACHMENT,
        )
        .create_view(&Default::default())
    }
}
