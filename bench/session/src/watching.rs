//! Sessions that watch a replay: finds the file that a session names, and makes a session for a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pitwall_references::sources::{Absent, Sources};
use pitwall_references::suite::Suite;
use soccar::Viewing;
use soccar_io::Result;
use soccar_io::document::Document;

use crate::language::{Script, Ticks};

/// The path of the replay that a session watches. It is `None` if it watches none, or the sample.
pub fn locate(script: &Script) -> Result<std::result::Result<Option<PathBuf>, Absent>> {
    let start = script.session.start.get_ref();
    let path = &script.document.path;
    let Some(Viewing { file, .. }) =
        start.replay.as_ref().filter(|viewing| viewing.file != soccar::Viewing::SAMPLE)
    else {
        return Ok(Ok(None));
    };
    // A session that starts from a saved moment can play without the replay that the moment came from.
    if start.moment.is_some() {
        return Ok(Ok(Some(path.with_file_name(file)).filter(|beside| beside.exists())));
    }
    Ok(named_file(script, file)?.map(Some))
}

/// A file that a session names. It lies beside the session, or else the suite's `sources.toml` lists it.
pub fn named_file(script: &Script, file: &str) -> Result<std::result::Result<PathBuf, Absent>> {
    let path = &script.document.path;
    let beside = path.parent().unwrap_or(path).join(file);
    if beside.exists() {
        return Ok(Ok(beside));
    }
    let sources = Suite::around(path).map(|suite| Sources::open(&suite)).transpose()?;
    match sources.filter(|sources| sources.entries.iter().any(|entry| entry.path == *file)) {
        Some(sources) => Ok(sources.locate(file)?.map(|mut found| found.swap_remove(0))),
        None => Ok(Ok(beside)),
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
