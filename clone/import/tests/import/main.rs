//! Every file here comes from our own writers, which follow the same descriptions as the readers. So these tests show
//! that the two agree and that bad input is refused. The `import/` checkers have the real files.

mod levels;
mod models;
mod movies;
mod mutations;
mod packages;
mod shaders;
mod sounds;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use soccar_import::mapping::Mapping;
use soccar_import::{Files, Imported, Result};

struct Folder(BTreeMap<String, Vec<u8>>);

impl Files for Folder {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.0.get(path.to_str().unwrap()).cloned().ok_or("there is no such file".into())
    }

    fn find(&self, name: &str, _: &Path) -> Option<PathBuf> {
        self.0.keys().find(|own| own.eq_ignore_ascii_case(name)).map(PathBuf::from)
    }
}

fn folder<const N: usize>(files: [(&str, Vec<u8>); N]) -> Folder {
    Folder(files.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect())
}

impl Folder {
    /// A mapping of one entry.
    fn import(&self, mapping: &str) -> Result<Imported> {
        let (id, entry) = toml::from_str::<Mapping>(mapping).unwrap().entries().remove(0);
        soccar_import::convert(self, &id, &entry)
    }

    #[track_caller]
    fn refuses(&self, mapping: &str, cause: &str) {
        let refusal = self.import(mapping).err().unwrap_or_default();
        assert!(refusal.contains(cause), "no `{cause}` in `{refusal}`");
    }
}

fn words(all: &[u32]) -> Vec<u8> {
    all.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn floats(all: &[f32]) -> Vec<u8> {
    all.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &words(&[body.len() as u32])[..], body].concat()
}

fn zlib(plain: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut encoder, plain).unwrap();
    encoder.finish().unwrap()
}
