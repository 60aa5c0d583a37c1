//! Decodes a picture's file to the still picture that it shows.

use std::io::Cursor;

use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::colour::{self, Space};
use super::{Comparison, MAX_SIDE, Picture, Rules, chunks, plain};
use crate::{Format, Refusal, Unreadable, Verdict};

/// Pixels as a file has them, and the colour space that they are in if it is not sRGB.
struct Tagged {
    image: DynamicImage,
    space: Option<Space>,
}

/// In sRGB, and the way up that a photograph says.
pub fn decode(bytes: &[u8]) -> Result<Picture, Refusal> {
    let Tagged { image, space } = read(bytes)?;
    colour::convert(image, space.as_ref(), None)
}

pub(super) fn cut_short(bytes: &[u8]) -> Refusal {
    Refusal(format!("byte {}: the picture is cut short", bytes.len()))
}

fn damaged(error: impl std::fmt::Display) -> Refusal {
    Refusal(format!("the picture is damaged: {error}"))
}

fn animated() -> Refusal {
    Refusal("it is an animation, and only still pictures are read; save one of its frames".into())
}

fn read(bytes: &[u8]) -> Result<Tagged, Refusal> {
    let format = match Format::of(bytes)? {
        Format::Png => ImageFormat::Png,
        Format::Jpeg => ImageFormat::Jpeg,
        Format::WebP => ImageFormat::WebP,
        Format::Bmp => ImageFormat::Bmp,
        Format::Tga => ImageFormat::Tga,
        other => return Err(Refusal(format!("it is a {}, and not a picture", other.kind()))),
    };
    let mut png_chunks = Vec::new();
    match format {
        ImageFormat::Png => match plain::decode(bytes) {
            Some(picture) => return Ok(Tagged { image: picture.into(), space: None }),
            None => png_chunks = chunks::split(bytes)?,
        },
        ImageFormat::Jpeg if !has_jpeg_end(bytes) => return Err(cut_short(bytes)),
        ImageFormat::WebP => refuse_animated_webp(bytes)?,
        _ => {}
    }
    let mut decoder = image::ImageReader::with_format(Cursor::new(bytes), format)
        .into_decoder()
        .map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE || width.min(height) == 0 {
        return Err(Refusal(format!(
            "the picture is {width} x {height}; the limit is 1 to {MAX_SIDE} a side"
        )));
    }
    let mut is_narrow = false;
    let space = if format == ImageFormat::Png {
        let header = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
        let info = header.info();
        // Without a control chunk before it, the still picture is not one of the frames.
        if info
            .animation_control
            .is_some_and(|own| own.num_frames > 1 || info.frame_control.is_none())
        {
            return Err(animated());
        }
        is_narrow = colour::is_narrow(info);
        chunks::verify_pixel_data(&png_chunks)?;
        colour::of_png(info, &png_chunks)?
    } else {
        let profile = decoder.icc_profile().map_err(damaged)?;
        profile.map_or(Ok(None), |profile| colour::of_icc(&profile))?
    };
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = match format {
        ImageFormat::Jpeg => jpeg_pixels(bytes, width, height)?,
        _ => DynamicImage::from_decoder(decoder).map_err(damaged)?,
    };
    if is_narrow {
        image = colour::to_full_range(image);
    }
    image.apply_orientation(orientation);
    Ok(Tagged { image, space })
}

/// `image` has this decoder fill what is missing with grey. Stray bytes between the headers do no harm.
fn jpeg_pixels(bytes: &[u8], width: u32, height: u32) -> Result<DynamicImage, Refusal> {
    let options = DecoderOptions::default()
        .set_max_width(MAX_SIDE as usize)
        .set_max_height(MAX_SIDE as usize)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(damaged)?;
    decoder.set_options(options.set_strict_mode(true));
    let image = RgbImage::from_raw(width, height, decoder.decode().map_err(damaged)?);
    Ok(image.ok_or_else(|| cut_short(bytes))?.into())
}

/// A progressive picture decodes without its later scans. A thumbnail has an end of its own, and phones put a video
/// after the picture, so the markers are followed from the start.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    let mut rest = bytes;
    loop {
        rest = match rest {
            [0xff, 0xd9, ..] => return true,
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                rest.get(2 + length..).unwrap_or_default()
            }
            [_, after @ ..] => after,
            [] => return false,
        };
    }
}

fn refuse_animated_webp(bytes: &[u8]) -> Result<(), Refusal> {
    let size = bytes[4..].first_chunk().map(|size| u32::from_le_bytes(*size) as usize);
    if size.is_none_or(|size| size > bytes.len() - 8) {
        return Err(cut_short(bytes));
    }
    if WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?.has_animation() {
        Err(animated())
    } else {
        Ok(())
    }
}

/// Two pictures in one colour space.
pub struct Pair {
    pub reference: Picture,
    pub actual: Picture,
    /// The tags of two that were in different ones.
    notes: Vec<String>,
}

impl Pair {
    /// Pictures in different spaces are brought to the wider one, so that no difference is clipped away.
    pub fn decode(reference: &[u8], actual: &[u8]) -> Result<Self, Unreadable> {
        let (was, now) = rayon::join(|| read(reference), || read(actual));
        let was = was.map_err(Unreadable::Reference)?;
        let now = now.map_err(Unreadable::Actual)?;
        let mut spaces = [was.space.as_ref(), now.space.as_ref()];
        if matches!(spaces, [Some(was), Some(now)] if was.is_like(now)) {
            spaces = [None; 2];
        }
        let wider = usize::from(colour::volume(spaces[1]) > 1.01 * colour::volume(spaces[0]));
        let bring = |side: usize, image: DynamicImage| {
            if side == wider {
                Ok(image.into_rgba8())
            } else {
                colour::convert(image, spaces[side], spaces[wider])
            }
        };
        let notes = ["the reference", "the actual picture"].into_iter().zip(spaces).filter_map(
            |(role, space)| {
                Some(format!("{role} is tagged with {}, which was applied", space?.name))
            },
        );
        Ok(Self {
            reference: bring(0, was.image).map_err(Unreadable::Reference)?,
            actual: bring(1, now.image).map_err(Unreadable::Actual)?,
            notes: notes.collect(),
        })
    }

    pub fn compare(&self, rules: &Rules) -> Result<Comparison, Refusal> {
        if self.reference.pixels().chain(self.actual.pixels()).all(|pixel| pixel[3] == 0) {
            let cause = "both pictures are transparent all over, so nothing would be compared";
            return Err(Refusal(cause.into()));
        }
        let mut found = super::compare(&self.reference, &self.actual, rules)?;
        if !self.notes.is_empty() {
            found.verdict = found.verdict.max(Verdict::Within);
            found.notes.clone_from(&self.notes);
        }
        Ok(found)
    }
}
