//! Pictures: PNG, JPEG and WebP of any depth in, eight-bit RGBA out.

mod bands;
mod compare;
mod limits;
mod plain;
mod streaming;

use std::io::Cursor;

pub use compare::{Comparison, THRESHOLDS, compare, heat_map};
pub use image::RgbaImage as Picture;
use image::{DynamicImage, ImageDecoder, ImageFormat};
pub use limits::{Limits, Rect, Region, Rules};
pub use streaming::compare_files;

use crate::{Kind, Refusal};

pub const MAX_SIDE: u32 = 8192;
/// The PNG text entry in which a captured frame records what drew it.
const ADAPTER_KEY: &str = "pitwall-adapter";

/// A photograph's own note of which way is up is obeyed.
pub fn decode(bytes: &[u8]) -> Result<Picture, Refusal> {
    let format = image::guess_format(bytes).ok().filter(|_| Kind::of(bytes) == Some(Kind::Picture));
    let format = format.ok_or_else(|| Refusal("byte 0: not a PNG, JPEG or WebP picture".into()))?;
    if is_cut_short(bytes, format) {
        return Err(Refusal(format!("byte {}: the picture is cut short", bytes.len())));
    }
    if let Some(picture) = plain::decode(bytes) {
        return Ok(picture);
    }
    let refuse = |error: image::ImageError| Refusal(format!("the picture is damaged: {error}"));
    let mut decoder = image::ImageReader::with_format(Cursor::new(bytes), format)
        .into_decoder()
        .map_err(refuse)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        return Err(Refusal(format!(
            "the picture is {width} x {height}; the limit is {MAX_SIDE} a side"
        )));
    }
    let orientation = decoder.orientation().map_err(refuse)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(refuse)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// The JPEG decoder fills a missing end with grey, so each format's end is looked for first.
fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    let last = |mark: &[u8]| bytes.windows(mark.len()).rposition(|window| window == mark);
    match format {
        ImageFormat::Png => last(b"IEND").is_none(),
        // A thumbnail has an end of its own, so the end must follow the last scan's start.
        ImageFormat::Jpeg => last(&[0xff, 0xd9]) <= last(&[0xff, 0xda]),
        _ => bytes[4..]
            .first_chunk()
            .is_none_or(|size| u32::from_le_bytes(*size) as usize > bytes.len() - 8),
    }
}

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
            encoder.add_itxt_chunk(ADAPTER_KEY.into(), adapter.into())?;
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

/// The adapter that drew a captured frame.
pub fn adapter(png: &[u8]) -> Option<String> {
    let reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    reader.info().utf8_text.iter().find(|entry| entry.keyword == ADAPTER_KEY)?.get_text().ok()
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
    let (right, bottom) = (picture.width().saturating_sub(1), picture.height().saturating_sub(1));
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        let near = |at: u32, last: u32| [at.saturating_sub(1), at, last.min(at + 1)];
        let pixels = near(y, bottom).map(|y| near(x, right).map(|x| picture[(x, y)]));
        let sum = |channel: usize| {
            pixels.as_flattened().iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>()
        };
        [0, 1, 2, 3].map(|channel| ((sum(channel) + 4) / 9) as u8).into()
    })
}
