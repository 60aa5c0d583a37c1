//! Pictures: PNG, JPEG, WebP, BMP and TGA of any depth in, eight-bit RGBA out.

mod bands;
mod chunks;
mod colour;
mod compare;
mod limits;
mod plain;
mod read;
mod streaming;

pub use chunks::{adapter, inputs, revision, with_inputs, with_revision};
pub use colour::from_primaries;
pub use compare::{Comparison, THRESHOLDS, compare, heat_map};
pub use image::RgbaImage as Picture;
pub use limits::{Limits, Rect, Region, Rules};
pub use read::{Pair, decode};
pub use streaming::compare_files;

pub const MAX_SIDE: u32 = 8192;

/// A PNG, without alpha where there is none. `small` spends time to save bytes. Otherwise it is in bands,
/// which [`compare_files`] passes over where they are equal.
pub fn encode(picture: &Picture, adapter: Option<&str>, small: bool) -> Vec<u8> {
    let write = || -> Result<Vec<u8>, png::EncodingError> {
        let opaque = picture.pixels().all(|pixel| pixel[3] == u8::MAX);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
        encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_compression(png::Compression::Balanced);
        if let Some(adapter) = adapter {
            encoder.add_itxt_chunk(chunks::ADAPTER_KEY.into(), adapter.into())?;
        }
        let mut writer = encoder.write_header()?;
        let rgb: Option<Vec<_>> =
            opaque.then(|| picture.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect());
        let (samples, channels) =
            rgb.as_ref().map_or((&picture.as_raw()[..], 4), |rgb| (rgb.as_flattened(), 3));
        if small {
            writer.write_image_data(samples)?
        } else {
            bands::write(&mut writer, samples, picture.width(), channels)?
        }
        writer.finish()?;
        Ok(bytes)
    };
    write().expect("a picture with pixels encodes into memory")
}

/// Whether it is one colour all over.
pub fn is_blank(picture: &Picture) -> bool {
    picture.pixels().all(|pixel| pixel == picture.get_pixel(0, 0))
}

/// The mean of a region's encoded values, or `None` if the region is not inside the picture.
pub fn mean_colour(picture: &Picture, rect: Rect) -> Option<[u8; 3]> {
    let count = u64::from(rect.width) * u64::from(rect.height);
    let sum = |channel: usize| {
        compare::pixels(rect).map(|(x, y)| u64::from(picture.get_pixel(x, y)[channel])).sum::<u64>()
    };
    rect.fits_in(picture.width(), picture.height())
        .then(|| [0, 1, 2].map(|channel| ((sum(channel) + count / 2) / count) as u8))
}

/// Each pixel as the mean of the 3 x 3 round it.
pub fn softened(picture: &Picture) -> Picture {
    let right = picture.width().saturating_sub(1);
    let bottom = picture.height().saturating_sub(1);
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        let near = |at: u32, last: u32| [at.saturating_sub(1), at, last.min(at + 1)];
        let pixels = near(y, bottom).map(|y| near(x, right).map(|x| picture[(x, y)]));
        let sum = |channel: usize| {
            pixels.as_flattened().iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>()
        };
        [0, 1, 2, 3].map(|channel| ((sum(channel) + 4) / 9) as u8).into()
    })
}
