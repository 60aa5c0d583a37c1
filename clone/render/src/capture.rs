//! A frame read back from the device.

use std::sync::mpsc;

use crate::{Gpu, RenderError};

const BYTES_PER_PIXEL: u32 = 4;

/// A frame that has been read back, with who drew each pixel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Capture {
    pub width: u32,
    pub height: u32,
    /// sRGB, in rows from the top.
    pub rgba: Vec<u8>,
    pub owners: Owners,
}

/// The id buffer: the object, placement or interface node that each pixel shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Owners {
    /// A name may be listed more than once.
    pub names: Vec<String>,
    /// An index into `names` for each pixel, in rows from the top.
    pub pixels: Vec<u32>,
}

/// The texels of a four-byte target, once the work submitted so far is done.
pub(crate) fn read_back(gpu: &Gpu, target: &wgpu::TextureView) -> Result<Vec<u8>, RenderError> {
    let texture = target.texture();
    let row = texture.width() * BYTES_PER_PIXEL;
    let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.buffer(
        "read-back",
        padded_row as usize * texture.height() as usize,
        wgpu::BufferUsages::MAP_READ,
    );
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    gpu.queue.submit([encoder.finish()]);

    let failed = |error: &dyn std::fmt::Display| RenderError::Device(error.to_string());
    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    gpu.wait()?;
    mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
    let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
    let rows: Vec<_> =
        bytes.chunks(padded_row as usize).map(|padded| &padded[..row as usize]).collect();
    Ok(rows.concat())
}
