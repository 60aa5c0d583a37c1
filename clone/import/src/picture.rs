//! Pictures, from files and from blocks of texels, as eight-bit RGBA.

use std::io::Cursor;

use image::ImageFormat;
use soccar_content::Texture;

use crate::Result;
use crate::bytes::Reader;

/// What a pack's loader takes.
pub(crate) const LONGEST_SIDE: u32 = 4096;

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Bc1,
    Bc2,
    Bc3,
    Bc5,
    Bc7,
    Grey,
    Bgra,
    /// Two signed bytes of a normal.
    SignedPair,
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    match [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        true => Ok(()),
        false => Err(format!("it is {width} x {height}, and a side is from 1 to {LONGEST_SIDE}")),
    }
}

/// With the blue that makes it a unit normal.
fn normal(red: u8, green: u8) -> [u8; 4] {
    let [x, y] = [red, green].map(|byte| f32::from(byte) / 127.5 - 1.0);
    [red, green, (128.0 + 127.0 * (1.0 - x * x - y * y).max(0.0).sqrt()) as u8, 255]
}

pub(crate) fn unpack(layout: Layout, width: u32, height: u32, data: &[u8]) -> Result<Texture> {
    check_size(width, height)?;
    let (side, bytes) = match layout {
        Layout::Bc1 => (4, 8),
        Layout::Bc2 | Layout::Bc3 | Layout::Bc5 | Layout::Bc7 => (4, 16),
        Layout::Grey => (1, 1),
        Layout::SignedPair => (1, 2),
        Layout::Bgra => (1, 4),
    };
    let [wide, high] = [width as usize, height as usize];
    let blocks = Reader::new(data).take(wide.div_ceil(side) * high.div_ceil(side) * bytes)?;
    let mut texels = vec![[0; 4]; wide * high];
    for (index, block) in blocks.chunks(bytes).enumerate() {
        let mut out = [[0; 4]; 16];
        match layout {
            // These round as the engine's compressor expects, which leaves them nearer its source.
            Layout::Bc1 => out = texpresso::Format::Bc1.decompress_block(block),
            Layout::Bc2 => out = texpresso::Format::Bc2.decompress_block(block),
            Layout::Bc3 => out = texpresso::Format::Bc3.decompress_block(block),
            Layout::Bc7 => bcdec_rs::bc7(block, out.as_flattened_mut(), 16),
            Layout::Bc5 => {
                let mut pairs = [[0; 2]; 16];
                bcdec_rs::bc5(block, pairs.as_flattened_mut(), 8, false);
                out = pairs.map(|[red, green]| normal(red, green));
            }
            Layout::Grey => out[0] = [block[0], block[0], block[0], 255],
            Layout::SignedPair => out[0] = normal(block[0] ^ 0x80, block[1] ^ 0x80),
            Layout::Bgra => out[0] = [block[2], block[1], block[0], block[3]],
        }
        let [left, top] = [index % wide.div_ceil(side) * side, index / wide.div_ceil(side) * side];
        for (at, texel) in out.into_iter().enumerate().take(side * side) {
            let [x, y] = [left + at % side, top + at / side];
            if x < wide && y < high {
                texels[y * wide + x] = texel;
            }
        }
    }
    Ok(Texture { width, height, rgba: texels.into_flattened() })
}

fn dds(bytes: &[u8]) -> Result<Texture> {
    let file = Reader::new(bytes);
    let (height, width) = (file.from(12).u32()?, file.from(16).u32()?);
    let layout = match (&file.from(84).array()?, file.from(88).u32()?, file.from(92).u32()?) {
        (b"DXT1", ..) => Layout::Bc1,
        (b"DXT2" | b"DXT3", ..) => Layout::Bc2,
        (b"DXT4" | b"DXT5", ..) => Layout::Bc3,
        (b"ATI2" | b"BC5U", ..) => Layout::Bc5,
        ([0, 0, 0, 0], 32, 0xff_0000) => Layout::Bgra,
        ([0, 0, 0, 0], 8, _) => Layout::Grey,
        _ => return Err("we read a DDS that is DXT1, DXT3, DXT5, BC5, grey or BGRA".into()),
    };
    unpack(layout, width, height, file.from(128).rest())
}

/// PNG, JPEG, DDS, or else TGA.
pub(crate) fn decode(bytes: &[u8]) -> Result<Texture> {
    if bytes.starts_with(b"DDS ") {
        return dds(bytes);
    }
    if bytes.starts_with(b"RIFF") || bytes.starts_with(b"\xabKTX") {
        return Err("it is WebP or KTX, and we read PNG, JPEG, DDS and TGA".into());
    }
    let format = image::guess_format(bytes)
        .ok()
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg));
    let mut reader =
        image::ImageReader::with_format(Cursor::new(bytes), format.unwrap_or(ImageFormat::Tga));
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    let picture = reader.decode().map_err(|error| {
        format!("it is not a whole picture of at most {LONGEST_SIDE} a side: {error}")
    })?;
    check_size(picture.width(), picture.height())?;
    Ok(Texture {
        width: picture.width(),
        height: picture.height(),
        rgba: picture.into_rgba8().into_raw(),
    })
}

pub(crate) fn png(texture: &Texture) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut file,
        &texture.rgba,
        texture.width,
        texture.height,
        image::ColorType::Rgba8,
        ImageFormat::Png,
    )
    .expect("a texture has all its texels");
    file.into_inner()
}
