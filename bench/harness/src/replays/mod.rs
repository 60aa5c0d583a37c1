//! Real replays on the bench: found, opened, and made into sessions, tables and films.

pub mod export;
pub mod film;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use soccar::{Reel, Viewing};

use crate::document::Document;
use crate::session::{Script, Ticks};
use crate::sources::{Absent, Sources};
use crate::suite::Suite;
use crate::{Error, Result, files};

/// The most that the Replays menu lists.
const MOST_LISTED: usize = 200;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    files::read_up_to(path, soccar_replay::MAX_BYTES as u64)
        .map_err(|error| Error::in_file(path, error))
}

pub fn open(path: &Path) -> Result<Reel> {
    Reel::open(&read(path)?).map_err(|error| Error::in_file(path, error))
}

/// The name that a game knows a file by, wherever its recording is later kept.
pub fn name_of(path: &Path) -> String {
    let is_sample = path == Path::new(Reel::SAMPLE) && !path.exists();
    let whole = std::path::absolute(path).ok().filter(|_| !is_sample);
    whole.as_deref().unwrap_or(path).to_string_lossy().into_owned()
}

/// The replay that a session watches, unless that is none or the sample. It lies beside the session, or else its
/// suite's `sources.toml` lists it.
pub fn locate(script: &Script) -> Result<std::result::Result<Option<PathBuf>, Absent>> {
    let (start, path) = (script.session.start.get_ref(), &script.document.path);
    let Some(Viewing { file, .. }) =
        start.replay.as_ref().filter(|viewing| viewing.file != Reel::SAMPLE)
    else {
        return Ok(Ok(None));
    };
    let beside = path.parent().unwrap_or(path).join(file);
    // A moment that was taken over plays without the replay that it came from.
    if beside.exists() || start.moment.is_some() {
        return Ok(Ok(beside.exists().then_some(beside)));
    }
    let sources = Suite::around(path).map(|suite| Sources::open(&suite)).transpose()?;
    match sources.filter(|sources| sources.entries.iter().any(|entry| entry.path == *file)) {
        Some(sources) => Ok(sources.locate(file)?.map(|mut found| found.pop())),
        None => Ok(Ok(Some(beside))),
    }
}

/// A session that watches a replay to its end.
pub fn session(viewing: &Viewing, [width, height]: [u32; 2]) -> Result<Script> {
    let start =
        toml::to_string(&BTreeMap::from([("start", BTreeMap::from([("replay", viewing)]))]))
            .expect("TOML has a form for every field");
    let text = format!(
        "size = [{width}, {height}]\n\n{start}\n[[step]]\nuntil = \"end\"\nwithin = \"{}\"\n",
        Ticks::MAX
    );
    Ok(Script::parse(Document { path: Path::new(&viewing.file).with_extension("toml"), text })?
        .swap_remove(0))
}

/// The replays in these folders, the newest first.
pub fn listed(folders: &[PathBuf]) -> Vec<String> {
    let paths =
        folders.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let dated = |path: PathBuf| {
        (std::cmp::Reverse(path.metadata().and_then(|own| own.modified()).ok()), name_of(&path))
    };
    let found: std::collections::BTreeSet<_> =
        paths.filter(|path| files::has_extension(path, "replay")).map(dated).collect();
    found.into_iter().map(|(_, name)| name).take(MOST_LISTED).collect()
}
