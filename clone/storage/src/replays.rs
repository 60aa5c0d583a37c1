//! Replay files on disk: finds, names and opens them.

use std::path::{Path, PathBuf};

use soccar::Playback;
use soccar_io::{Error, Result, files, paths};

/// The most replays that the Replays menu lists.
const MOST_LISTED: usize = 200;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    files::read_up_to(path, soccar_replay::MAX_BYTES as u64)
        .map_err(|error| Error::in_file(path, error))
}

pub fn open(path: &Path) -> Result<Playback> {
    Playback::open(&read(path)?).map_err(|error| Error::in_file(path, error))
}

/// The name that the game knows a replay by. It is an absolute path, so a saved session finds the file from any folder.
pub fn name_of(path: &Path) -> String {
    let is_sample = path == Path::new(soccar::Viewing::SAMPLE) && !path.exists();
    let whole = if is_sample { None } else { std::path::absolute(path).ok() };
    whole.as_deref().unwrap_or(path).to_string_lossy().into_owned()
}

/// The replays in these folders, the newest first.
pub fn listed(folders: &[PathBuf]) -> Vec<String> {
    let paths =
        folders.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let dated = |path: PathBuf| {
        (std::cmp::Reverse(path.metadata().and_then(|own| own.modified()).ok()), name_of(&path))
    };
    let found: std::collections::BTreeSet<_> =
        paths.filter(|path| paths::has_extension(path, "replay")).map(dated).collect();
    found.into_iter().map(|(_, name)| name).take(MOST_LISTED).collect()
}
