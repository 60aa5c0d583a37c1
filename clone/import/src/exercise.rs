//! Each parser of ours, run to its depths on any bytes. The fuzzer and the property tests call these.

use std::path::{Path, PathBuf};

use crate::mapping::{Entry, MaterialEntry, MeshEntry, MovieEntry, Origin, PlainEntry};
use crate::{
    Files, Item, Kind, Result, convert, dxbc, inspect, inspect_object, movie, picture, sound,
};

/// Every file that is asked for has the same bytes, so that each reference leads back in.
struct Only<'a>(&'a [u8]);

impl Files for Only<'_> {
    fn read(&self, _: &Path) -> Result<Vec<u8>> {
        Ok(self.0.into())
    }

    fn find(&self, name: &str, _: &Path) -> Option<PathBuf> {
        Some(name.into()).filter(|_| name.len().is_multiple_of(4))
    }
}

pub fn package(bytes: &[u8]) -> Result<()> {
    let (files, path) = (Only(bytes), Path::new("fuzzed.upk"));
    crate::package::Package::parse(bytes.into())?;
    let items: Vec<Item> = serde_json::from_value(inspect(&files, path)?["items"].take())
        .expect("inspecting lists items");

    for Item { name, kind, .. } in items.into_iter().take(12) {
        let _ = inspect_object(&files, path, &name);
        let from = Origin { file: path.into(), object: Some(name) };
        let entry = match kind {
            Kind::Mesh => Entry::Mesh(MeshEntry { from, ..MeshEntry::default() }),
            Kind::Texture => Entry::Texture(PlainEntry { from }),
            Kind::Material => {
                Entry::Material(MaterialEntry { from, ..MaterialEntry::default() }.into())
            }
            Kind::Level => Entry::Level(PlainEntry { from }),
            Kind::Movie => Entry::Movie(MovieEntry { from, ..MovieEntry::default() }),
            _ => continue,
        };
        let _ = convert(&files, "fuzzed", &entry);
    }
    Ok(())
}

/// Up to its WGSL, which naga then judges.
pub fn shader(bytes: &[u8]) -> Result<()> {
    dxbc::Shader::parse(bytes)?.unvalidated().map(drop)
}

/// Also a DDS, as Scaleform's pictures are.
pub fn movie(bytes: &[u8]) -> Result<()> {
    if bytes.starts_with(b"DDS ") {
        return picture::decode(bytes).map(drop);
    }
    movie::load(&Only(bytes), Path::new("fuzzed.swf"), bytes, "fuzzed")?.narrow(None, Some("1"))
}

/// A bank, or a `.wem` as far as we read it ourselves.
pub fn wwise(bytes: &[u8]) -> Result<()> {
    let pcm = |bytes| {
        sound::Riff::parse(bytes)?
            .pcm()
            .and_then(|_| sound::Recording::decode(bytes)?.sound(Some(-12.0)))
            .map(drop)
    };
    if bytes.starts_with(b"RIFF") {
        return pcm(bytes);
    }
    let bank = sound::Bank::parse(bytes)?;
    bank.events().take(64).for_each(|event| drop(bank.played_by(event)));
    bank.media.values().take(4).for_each(|media| drop(pcm(media)));
    Ok(())
}
