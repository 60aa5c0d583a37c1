//! Gives the importer an owner's files. It ignores letter case in names, and records each file that was read or
//! searched for.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use soccar_import::Files;
use soccar_io::files;
use unicode_normalization::UnicodeNormalization;

/// A file's size, and when it was last changed.
pub(super) type Stamp = Option<(u64, SystemTime)>;

/// What a conversion depended on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Inputs {
    read: BTreeMap<String, Stamp>,
    /// Each search: the name, the file that referred to it, and the path that was found.
    sought: Vec<[String; 3]>,
}

pub struct Disk {
    root: PathBuf,
    search: Vec<PathBuf>,
    /// The files of the search folders, by lower-case name. The first folder that has a name wins.
    index: OnceLock<BTreeMap<String, PathBuf>>,
    inputs: Mutex<Inputs>,
}

pub(super) fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into()
}

/// Folds case and accents. The game's files refer to each other in any case, and macOS stores accents decomposed.
fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}
fn child(folder: &Path, name: &std::ffi::OsStr) -> Option<PathBuf> {
    let mut entries = fs::read_dir(folder).ok()?.flatten();
    let name = folded(&name.to_string_lossy());
    entries
        .find(|entry| folded(&entry.file_name().to_string_lossy()) == name)
        .map(|entry| entry.path())
}

impl Disk {
    /// Relative paths begin at `root`.
    pub fn new(root: &Path, search: &[String]) -> Self {
        let root = std::path::absolute(root.join(".")).unwrap_or(root.into());
        let mut disk =
            Self { root, search: Vec::new(), index: OnceLock::new(), inputs: Mutex::default() };
        disk.search =
            search.iter().map(|folder| disk.resolve(folder.replace('\\', "/").as_ref())).collect();
        disk
    }

    pub(super) fn absent_folder(&self) -> Option<&PathBuf> {
        self.search.iter().find(|folder| !folder.is_dir())
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        let step = |above: PathBuf, part: Component| match above.join(part) {
            exact if exact.exists() => exact,
            exact => child(&above, part.as_os_str()).unwrap_or(exact),
        };
        path.components().fold(self.root.clone(), step)
    }

    fn lock_inputs(&self) -> std::sync::MutexGuard<'_, Inputs> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn resolve_and_record(&self, path: &Path) -> soccar_import::Result<PathBuf> {
        let found = self.resolve(path);
        self.lock_inputs().read.insert(text(path), stamp(&found));
        match found.metadata() {
            Ok(metadata) if metadata.is_file() => Ok(found),
            Ok(_) => Err("it is not a file".into()),
            Err(_) if text(path).contains(char::is_control) => Err(super::QUOTING.into()),
            Err(error) => Err(error.to_string()),
        }
    }

    fn locate(&self, name: &str, near: &Path) -> Option<PathBuf> {
        let index = || {
            let all =
                self.search.iter().rev().flat_map(|folder| files::walk(folder).unwrap_or_default());
            all.filter_map(|path| Some((folded(path.file_name()?.to_str()?), path))).collect()
        };
        child(self.resolve(near).parent()?, name.as_ref())
            .or_else(|| self.index.get_or_init(index).get(&folded(name)).cloned())
    }

    /// The files that were read or searched for since this was last called.
    pub(super) fn take_inputs(&self) -> Inputs {
        std::mem::take(&mut self.lock_inputs())
    }

    pub(super) fn still_has(&self, Inputs { read, sought }: &Inputs) -> bool {
        read.iter().all(|(path, then)| stamp(&self.resolve(path.as_ref())) == *then)
            && sought.iter().all(|[name, near, found]| {
                text(&self.locate(name, near.as_ref()).unwrap_or_default()) == *found
            })
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> soccar_import::Result<Vec<u8>> {
        files::read_up_to(&self.resolve_and_record(path)?, files::MAX_BYTES)
            .map_err(|error| error.to_string())
    }

    fn read_part(&self, path: &Path, offset: usize, size: usize) -> soccar_import::Result<Vec<u8>> {
        let path = self.resolve_and_record(path)?;
        let mut bytes = Vec::new();
        let read = fs::File::open(path).and_then(|mut file| {
            file.seek(SeekFrom::Start(offset as u64))?;
            file.take(size as u64).read_to_end(&mut bytes)
        });
        if read.map_err(|error| error.to_string())? == size {
            Ok(bytes)
        } else {
            Err("it is cut short".into())
        }
    }

    fn find(&self, name: &str, near: &Path) -> Option<PathBuf> {
        let found = self.locate(name, near);
        let note = [name.into(), text(near), found.as_deref().map(text).unwrap_or_default()];
        let sought = &mut self.lock_inputs().sought;
        if !sought.contains(&note) {
            sought.push(note);
        }
        found
    }
}
