//! A pack as files: `pack.toml`, and the pictures, sounds, fonts and meshes that it names.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, Cursor};
use std::sync::Arc;

use serde::Deserialize;

use crate::{Effect, Font, Level, Material, Mesh, Pack, PackError, Sound, Source, Texture};

/// The file that lists a pack's entries.
pub const MANIFEST: &str = "pack.toml";
/// The newest version of the format that this build reads.
pub const FORMAT: u32 = 1;

const MAX_TEXTURE_SIDE: u32 = 4096;
const MAX_SOURCE_BYTES: usize = 1 << 20;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "about")]
    _about: String,
    meshes: BTreeMap<String, String>,
    textures: BTreeMap<String, String>,
    sounds: BTreeMap<String, String>,
    fonts: BTreeMap<String, String>,
    movies: BTreeMap<String, String>,
    arenas: BTreeMap<String, String>,
    kit: BTreeMap<String, String>,
    shaders: BTreeMap<String, String>,
    materials: BTreeMap<String, Arc<Material>>,
    levels: BTreeMap<String, Arc<Level>>,
    effects: BTreeMap<String, Arc<Effect>>,
}

type Read<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

impl Pack {
    /// Reads a pack through `read`, which is given paths relative to the pack's folder.
    /// It may name entries of the pack that it will be laid over, so it is validated then.
    pub fn load(read: impl Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self, PackError> {
        let manifest = file(&read, MANIFEST, manifest)?;
        let sources = |paths: BTreeMap<String, String>| {
            let source = |(id, path): (String, String)| {
                let text = file(&read, &path, source)?;
                Ok((id, Arc::new(Source { file: path, text })))
            };
            paths.into_iter().map(source).collect::<Result<_, PackError>>()
        };
        Ok(Self {
            arenas: sources(manifest.arenas)?,
            kit: sources(manifest.kit)?,
            shaders: sources(manifest.shaders)?,
            meshes: files(&read, manifest.meshes, mesh)?,
            textures: files(&read, manifest.textures, texture)?,
            sounds: files(&read, manifest.sounds, sound)?,
            fonts: files(&read, manifest.fonts, font)?,
            movies: files(&read, manifest.movies, movie)?,
            materials: manifest.materials,
            levels: manifest.levels,
            effects: manifest.effects,
        })
    }
}

fn file<T>(
    read: Read,
    path: &str,
    decode: fn(Vec<u8>) -> Result<T, String>,
) -> Result<T, PackError> {
    let stays_inside =
        !path.contains(':') && path.split(['/', '\\']).all(|part| !matches!(part, "" | ".."));
    let bytes = match stays_inside {
        true => read(path).map_err(|error| error.to_string()),
        false => Err("a pack's paths must stay inside its folder".into()),
    };
    bytes.and_then(decode).map_err(|cause| PackError { file: path.to_owned(), cause })
}

fn files<T>(
    read: Read,
    paths: BTreeMap<String, String>,
    decode: fn(Vec<u8>) -> Result<T, String>,
) -> Result<BTreeMap<String, Arc<T>>, PackError> {
    // By their bytes, since one file has many names.
    let mut decoded: BTreeMap<u128, Arc<T>> = BTreeMap::new();
    let entry = |(id, path): (String, String)| {
        let bytes = file(read, &path, Ok)?;
        let shared = match decoded.entry(xxhash_rust::xxh3::xxh3_128(&bytes)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                place.insert(decode(bytes).map_err(|cause| PackError::new(path, cause))?.into())
            }
        };
        Ok((id, shared.clone()))
    };
    paths.into_iter().map(entry).collect()
}

fn text(bytes: &[u8]) -> Result<&str, String> {
    let text = str::from_utf8(bytes).map_err(|error| format!("not UTF-8 text: {error}"))?;
    Ok(text.trim_start_matches('\u{feff}'))
}

fn source(bytes: Vec<u8>) -> Result<String, String> {
    match bytes.len() <= MAX_SOURCE_BYTES {
        true => text(&bytes).map(String::from),
        false => Err(format!("it is over {} MiB", MAX_SOURCE_BYTES >> 20)),
    }
}

fn manifest(bytes: Vec<u8>) -> Result<Manifest, String> {
    let text = text(&bytes)?;
    // The version is read first, so that a newer pack is not reported as a mistyped one.
    let table: toml::Table = crate::parse_toml(text)?;
    all_finite(&table)?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(format) if (1..=FORMAT.into()).contains(&format) => {
            toml::from_str(text).map_err(|error| error.to_string())
        }
        Some(format) => {
            Err(format!("the pack is in format {format}; this build reads 1 to {FORMAT}"))
        }
        None => Err(format!("it must begin with `format = {FORMAT}`")),
    }
}

/// Refuses a table that has a number which single precision cannot hold.
#[doc(hidden)]
pub fn all_finite(table: &toml::Table) -> Result<(), String> {
    let found = table.iter().find_map(|(key, value)| not_finite(key, value));
    found.map_or(Ok(()), |key| Err(format!("`{key}` must be a finite number")))
}

/// The path to the first number at or below `key` that single precision cannot hold.
fn not_finite(key: &str, value: &toml::Value) -> Option<String> {
    match value {
        toml::Value::Float(number) => (!(*number as f32).is_finite()).then(|| key.to_owned()),
        toml::Value::Array(items) => items.iter().find_map(|item| not_finite(key, item)),
        toml::Value::Table(table) => table
            .iter()
            .find_map(|(inner, value)| not_finite(inner, value))
            .map(|inner| format!("{key}.{inner}")),
        _ => None,
    }
}

fn mesh(bytes: Vec<u8>) -> Result<Mesh, String> {
    let mesh: Mesh =
        serde_json::from_str(text(&bytes)?).map_err(|error| format!("not a mesh: {error}"))?;
    mesh.validate().map(|()| mesh)
}

fn movie(bytes: Vec<u8>) -> Result<crate::movie::Movie, String> {
    serde_json::from_str(text(&bytes)?).map_err(|error| format!("not a movie: {error}"))
}

fn texture(bytes: Vec<u8>) -> Result<Texture, String> {
    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Png);
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_TEXTURE_SIDE), Some(MAX_TEXTURE_SIDE));
    reader.limits(limits);
    let image = reader.decode().map_err(|error| {
        format!("not a PNG of at most {MAX_TEXTURE_SIDE} pixels a side: {error}")
    })?;
    Ok(Texture {
        width: image.width(),
        height: image.height(),
        rgba: image.into_rgba8().into_raw(),
    })
}

fn sound(bytes: Vec<u8>) -> Result<Sound, String> {
    let refuse = |error: hound::Error| format!("not a whole WAV file: {error}");
    let reader = hound::WavReader::new(Cursor::new(bytes)).map_err(refuse)?;
    let spec = reader.spec();
    let interleaved: Result<Vec<f32>, _> = match spec.sample_format {
        hound::SampleFormat::Float => reader.into_samples().collect(),
        hound::SampleFormat::Int => {
            let full_scale = (1_u64 << (spec.bits_per_sample.clamp(1, 32) - 1)) as f32;
            reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
    };
    let mix_down = |frame: &[f32]| frame.iter().sum::<f32>() / frame.len() as f32;
    let samples: Vec<_> =
        interleaved.map_err(refuse)?.chunks(spec.channels.into()).map(mix_down).collect();
    if samples.is_empty() || spec.sample_rate == 0 || samples.iter().any(|s| !s.is_finite()) {
        return Err("the sound is empty, or holds samples that are not numbers".into());
    }
    Ok(Sound::new(spec.sample_rate, samples))
}

fn font(bytes: Vec<u8>) -> Result<Font, String> {
    match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"OTTO" | b"true") => Ok(Font(bytes.into())),
        _ => Err("not a TrueType or OpenType font".into()),
    }
}
