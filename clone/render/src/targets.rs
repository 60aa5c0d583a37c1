//! The textures that a frame of one size is drawn into.

use wgpu::{TextureUsages, TextureView};

use crate::pipeline::{DEPTH, DISTANCE, HDR, OWNER};
use crate::{Gpu, RenderError};

pub(crate) struct Targets {
    pub size: [u32; 2],
    pub hdr: TextureView,
    /// The bright parts at a quarter of the size, and a second target to blur them through.
    pub bloom: [TextureView; 2],
    /// After the tone mapper, before smoothing.
    pub toned: TextureView,
    pub depth: TextureView,
    /// How far what is solid lies along the view, for materials that read it.
    pub distances: TextureView,
    pub screen: TextureView,
    pub owners: TextureView,
}

impl Targets {
    /// A window is drawn into directly, so its frames need no `screen` or `owners` of their own.
    pub fn new(gpu: &Gpu, size: [u32; 2], is_windowed: bool) -> Result<Self, RenderError> {
        let longest = gpu.device.limits().max_texture_dimension_2d;
        if !size.iter().all(|side| (1..=longest).contains(side)) {
            return Err(RenderError::Size(size[0], size[1], longest));
        }
        let target = |label, format, usage| gpu.target(label, size, format, usage);
        let captured_size = if is_windowed { [1, 1] } else { size };
        let captured =
            |label, format| gpu.target(label, captured_size, format, TextureUsages::COPY_SRC);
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
            toned: target("toned", gpu.screen_format(), TextureUsages::TEXTURE_BINDING),
            depth: target("depth", DEPTH, TextureUsages::TEXTURE_BINDING),
            distances: target("distances", DISTANCE, TextureUsages::TEXTURE_BINDING),
            screen: captured("screen", gpu.screen_format()),
            owners: captured("owners", OWNER),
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
