//! What a file holds, by its first bytes and never by its name.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Picture,
    Sound,
    Trace,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Picture => "picture",
            Self::Sound => "sound",
            Self::Trace => "trace",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Jpeg,
    WebP,
    Bmp,
    Tga,
    Wav,
    Flac,
    Ogg,
    Mp3,
    /// A video, or a sound in a container or a codec that takes ffmpeg.
    Container,
    Trace,
}

const TO_PNG: &str = "convert it with `ffmpeg -i FILE picture.png`";
const TO_PNG_BY_MAGICK: &str = "convert it with ImageMagick: `convert FILE picture.png`";

impl Format {
    /// How much of a file [`Self::of`] needs.
    pub const START_BYTES: usize = 512;

    /// A kind of file that is known, and cannot be read, is named with the way to convert it.
    pub fn of(bytes: &[u8]) -> Result<Self, Refusal> {
        let has = |at: usize, mark: &[u8]| bytes.get(at..at + mark.len()) == Some(mark);
        let is_branded = |brands: &[&[u8]]| has(4, b"ftyp") && brands.iter().any(|own| has(8, own));
        let unread = |name: &str, advice: &str| Err(Refusal(format!("it is {name}; {advice}")));
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        Ok(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Self::WebP,
            _ if has(0, b"BM") && has(15, &[0; 3]) => Self::Bmp,
            _ if has(8, b"WAVE") && [b"RIFF", b"RF64", b"BW64"].iter().any(|tag| has(0, *tag)) => {
                // Whole numbers, floats, A-law, mu-law, or one of those with more fields. Others are compressed.
                let is_plain =
                    [1, 3, 6, 7, 0xfffe_u16].iter().any(|tag| has(20, &tag.to_le_bytes()));
                if has(12, b"fmt ") && bytes.len() > 22 && !is_plain {
                    Self::Container
                } else {
                    Self::Wav
                }
            }
            _ if has(0, b"fLaC") => Self::Flac,
            _ if has(0, b"OggS") && (has(28, b"\x01vorbis") || has(28, b"\x7fFLAC")) => Self::Ogg,
            [b'I', b'D', b'3', ..] | [0xff, 0xfb | 0xfa | 0xf3 | 0xf2 | 0xe3 | 0xe2, ..] => {
                Self::Mp3
            }
            _ if text.trim_ascii_start().starts_with(b"{") => Self::Trace,
            _ if is_branded(&[b"avif", b"avis"]) => return unread("an AVIF picture", TO_PNG),
            _ if is_branded(&[b"heic", b"heix", b"mif1"]) => {
                return unread("a HEIC picture", "convert it with `heif-convert FILE picture.png`");
            }
            [b'I', b'I', 0xbc, ..] => {
                let advice = "use the PNG that Windows saved beside it, or convert it with `JxrDecApp -i FILE -o picture.bmp`";
                return unread("a JPEG XR picture", advice);
            }
            _ if has(0, b"\xff\x0a") || has(4, b"JXL ") => {
                return unread("a JPEG XL picture", "convert it with `djxl FILE picture.png`");
            }
            _ if has(0, b"GIF8") => {
                return unread(
                    "a GIF",
                    "take a frame with `ffmpeg -i FILE -frames:v 1 picture.png`",
                );
            }
            _ if has(0, b"II*\0") || has(0, b"MM\0*") => {
                return unread("a TIFF picture", TO_PNG_BY_MAGICK);
            }
            _ if has(0, b"8BPS") => return unread("a Photoshop document", TO_PNG_BY_MAGICK),
            _ if has(0, b"v/1\x01") => return unread("an HDR picture (OpenEXR)", TO_PNG_BY_MAGICK),
            _ if has(0, b"qoif") => return unread("a QOI picture", TO_PNG),
            _ if has(0, b"DDS ") => return unread("a DDS texture", TO_PNG),
            [b'P', b'1'..=b'7', b'\n' | b' ', ..] => return unread("a Netpbm picture", TO_PNG),
            _ if is_container(&has) => Self::Container,
            // TGA has no mark, so it comes last.
            [_, 0 | 1, 1..=3 | 9..=11, ..]
                if matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32)) =>
            {
                Self::Tga
            }
            _ if bytes.trim_ascii().is_empty() => return Err(Refusal("the file is empty".into())),
            _ => {
                return Err(Refusal(
                    "byte 0: not a picture (PNG, JPEG, WebP, BMP, TGA), a sound, a video or a trace (JSON lines)".into(),
                ));
            }
        })
    }

    /// Of a video, it is the sound that is compared.
    pub fn kind(self) -> Kind {
        match self {
            Self::Png | Self::Jpeg | Self::WebP | Self::Bmp | Self::Tga => Kind::Picture,
            Self::Wav | Self::Flac | Self::Ogg | Self::Mp3 | Self::Container => Kind::Sound,
            Self::Trace => Kind::Trace,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
            Self::WebP => "webp",
            Self::Bmp => "bmp",
            Self::Tga => "tga",
            Self::Wav => "wav",
            Self::Flac => "flac",
            Self::Ogg => "ogg",
            Self::Mp3 => "mp3",
            Self::Container => "mkv",
            Self::Trace => "jsonl",
        }
    }
}

fn is_container(has: &dyn Fn(usize, &[u8]) -> bool) -> bool {
    // Ogg, Matroska, FLV, AIFF, CAF, Wave64, ASF, WavPack, an MPEG program stream, and bare AAC.
    const MARKS: [&[u8]; 11] = [
        b"OggS",
        b"\x1a\x45\xdf\xa3",
        b"FLV\x01",
        b"FORM",
        b"caff",
        b"riff",
        b"\x30\x26\xb2\x75",
        b"wvpk",
        b"\0\0\x01\xba",
        b"\xff\xf1",
        b"\xff\xf9",
    ];
    let is_transport_stream =
        |first: usize, step: usize| (0..3).all(|packet| has(first + packet * step, b"\x47"));
    MARKS.iter().any(|mark| has(0, mark))
        || [b"ftyp", b"moov", b"mdat", b"wide"].iter().any(|atom| has(4, *atom))
        || has(8, b"AVI ")
        || is_transport_stream(0, 188)
        || is_transport_stream(4, 192)
}
