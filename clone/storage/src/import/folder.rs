//! The folder that a pack is imported into, with a record of which files each entry was made from.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use soccar_import::Format;
use soccar_io::{Error, Result, files};

use super::disk::Inputs;

/// The record only saves work. If it cannot be read, every entry is converted again.
const RECORD: &str = "import.json";
const LOCK: &str = ".import-lock";

/// One entry of a mapping, as it was last imported.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ImportedEntry {
    /// A hash of the entry's settings and of the importer's build.
    pub fingerprint: String,
    pub inputs: Inputs,
    /// Its part of the manifest.
    pub manifest: String,
    /// The files that it wrote, with their sizes.
    pub files: BTreeMap<String, u64>,
    pub formats: BTreeSet<Format>,
    pub notes: Vec<String>,
    pub missing: BTreeSet<String>,
}

pub(super) struct Folder {
    pub path: PathBuf,
    pub made: BTreeMap<String, ImportedEntry>,
    _lock: fs::File,
}

fn is_named_by_content(name: &str) -> bool {
    name.split_once('.').is_some_and(|(stem, extension)| {
        stem.len() == 32
            && stem.bytes().all(|digit| digit.is_ascii_hexdigit())
            && ["json", "png", "wav"].contains(&extension)
    })
}

impl Folder {
    /// Locks the folder, and so waits for any other import into it.
    pub fn open(path: &Path) -> Result<Self> {
        let blame = |error| Error::in_file(path, format!("cannot write a pack there: {error}"));
        fs::create_dir_all(path).map_err(blame)?;
        let lock = path.join(LOCK);
        if !lock.exists()
            && fs::read_dir(path).map_err(blame)?.flatten().any(|entry| entry.file_name() != LOCK)
        {
            return Err(Error::in_file(
                path,
                "it has files that no import wrote; give --out an empty folder",
            ));
        }
        let lock = fs::File::create_new(&lock).or_else(|_| fs::File::open(&lock)).map_err(blame)?;
        lock.lock().map_err(blame)?;
        // What comes from the game stays out of any repository.
        files::write(&path.join(".gitignore"), "*\n")?;
        let made = files::read(&path.join(RECORD))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Ok(Self { path: path.into(), made: made.unwrap_or_default(), _lock: lock })
    }

    pub fn has(&self, name: &str, size: u64) -> bool {
        let metadata = self.path.join(name).symlink_metadata();
        is_named_by_content(name) && metadata.is_ok_and(|own| own.is_file() && own.len() == size)
    }

    pub fn save_record(&self) -> Result<()> {
        files::write(&self.path.join(RECORD), serde_json::json!(self.made).to_string())
    }

    /// Removes the importer's files that no entry uses any more. It enters no subfolder and follows no link.
    pub fn clean(&self) -> Result<usize> {
        let used: BTreeSet<_> = self.made.values().flat_map(|made| made.files.keys()).collect();
        let entries =
            fs::read_dir(&self.path).map_err(|error| Error::in_file(&self.path, error))?;
        let stale = entries.flatten().filter(|entry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            (is_named_by_content(&name) || name.starts_with(".partial-")) && !used.contains(&name)
        });
        Ok(stale.filter(|entry| fs::remove_file(entry.path()).is_ok()).count())
    }
}
