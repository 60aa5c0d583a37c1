//! Scores the clone's physics against the real game's replays and recordings. A capture is cut into windows. Each
//! window is simulated from its first state alone, and scored by how far from the real one it ends. `docs/fidelity.md`
//! has the method.

pub mod awards;
pub(crate) mod ball;
pub(crate) mod car;
mod case;
mod comparison;
mod group;
mod motion;
mod numbers;
mod packets;
pub(crate) mod recording;
mod score;
mod shadow;
pub mod timings;
mod touches;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use case::Case;
pub use comparison::{Comparison, Track};
pub use group::{Demolitions, Example, Group, Measures, Percentiles, Tally, Worst, percentile};
pub use motion::{Measure, Motion};
pub use pitwall_windows::Class;
use pitwall_windows::Scorer;
use rayon::prelude::*;
use recording::Recording;
pub use score::{ReplayScore, Score};
use serde::Serialize;
use soccar::sim::World;
use soccar_io::{Error, Result, files, paths};
use soccar_replay::Replay;

use crate::figures;

/// How many of a group's worst windows are kept to be looked at.
const EXAMPLES: usize = 30;
/// Windows that one thread scores in a row.
const BATCH: usize = 1024;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Measurement {
    pub groups: Vec<Group>,
    pub demolitions: Demolitions,
    /// The files that have no window.
    pub skipped: Vec<String>,
    /// Why each file that could not be read was not.
    pub unreadable: Vec<String>,
}

/// What a file needs in order to have a window.
pub const NEEDS: &str = "a replay needs the standard arena and no mutator, and then cars of net version 7 or later, or the standard ball left alone for a second; a recording needs 25 ticks in a row";

/// Files and folders as a user names them, with each file once.
pub fn files_in(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in named {
        if !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        // Folders of replays often hold other tools' JSON, so JSON counts only when it is named.
        let is_capture =
            |file: &PathBuf| ["replay", "csv"].iter().any(|kind| paths::has_extension(file, kind));
        let found: Vec<_> = files::walk(path)?.into_iter().filter(is_capture).collect();
        if found.is_empty() {
            return Err(Error::in_file(path, "the folder has no .replay or .csv file"));
        }
        paths.extend(found);
    }
    let mut seen = std::collections::BTreeSet::new();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(paths)
}

/// Scores the windows of every file in `empty`, a world with no cars. Of cars in replays, only the `classes` are
/// scored. It is an error if there is no window at all.
pub fn measure(empty: &World, paths: &[PathBuf], classes: &[Class]) -> Result<Measurement> {
    let scored: Vec<_> =
        paths.par_iter().map(|path| ScoredFile::of(empty, path, classes)).collect();
    let mut measurement = Measurement::default();
    let mut first_error = None;
    let mut groups: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
    for (path, scored) in paths.iter().zip(&scored) {
        match scored {
            Err(error) => {
                measurement.unreadable.push(error.to_string());
                first_error.get_or_insert(error);
            }
            Ok(file) if file.scores.is_empty() => measurement.skipped.push(paths::display(path)),
            Ok(file) => {
                for score in &file.scores {
                    measurement.demolitions.count(score);
                    groups.entry(score.group()).or_default().0.push((*score, file.name.as_str()));
                }
                for example in &file.examples {
                    groups.entry(example.score.group()).or_default().1.push(example);
                }
            }
        }
    }
    if groups.is_empty() {
        let nothing = || {
            Error::Input(format!(
                "{}: there is nothing to measure: {NEEDS}",
                measurement.skipped.join(", ")
            ))
        };
        return Err(first_error.cloned().unwrap_or_else(nothing));
    }
    for (scores, mut examples) in groups.into_values() {
        examples.sort_by(|a, b| a.score.worst_first(&b.score));
        measurement
            .groups
            .push(Group::of(&scores, examples.into_iter().take(EXAMPLES).cloned().collect()));
    }
    Ok(measurement)
}

struct ScoredFile {
    name: String,
    scores: Vec<Score>,
    /// The worst of each group. The rest are dropped here, so that a folder of any size fits in memory.
    examples: Vec<Example>,
}

impl ScoredFile {
    fn of(empty: &World, path: &Path, classes: &[Class]) -> Result<Self> {
        let mut scored = score_file(empty, path, classes)?;
        scored.sort_by(|a, b| a.0.group().cmp(&b.0.group()).then(a.0.worst_first(&b.0)));
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let worst = scored
            .chunk_by(|a, b| a.0.group() == b.0.group())
            .flat_map(|group| group.iter().take(EXAMPLES));
        let examples = worst
            .map(|(score, case)| Example { score: *score, file: name.clone(), case: case.clone() })
            .collect();
        Ok(Self { name, scores: scored.iter().map(|(score, _)| *score).collect(), examples })
    }
}

fn score_file(empty: &World, path: &Path, classes: &[Class]) -> Result<Vec<(Score, Case)>> {
    let bytes = files::read(path)?;
    let blame = |cause: String| Error::in_file(path, cause);
    let text = || files::decode_text(&bytes).map_err(blame);
    let of_recording = |recording| {
        car::score(empty, &recording)
            .into_iter()
            .map(|(score, logged)| (score, Case::Logged(logged)))
            .collect()
    };
    let mut cases = if paths::has_extension(path, "csv") {
        return Ok(of_recording(Recording::from_csv(&text()?).map_err(blame)?));
    } else if !paths::has_extension(path, "json") {
        let replay = Replay::parse(&bytes).map_err(|error| match error {
            soccar_replay::ReplayError::NotAReplay => {
                blame(format!("{error}; recordings must end in .csv or .json"))
            }
            _ => blame(error.to_string()),
        })?;
        let windows = if classes.is_empty() { Vec::new() } else { pitwall_windows::cut(&replay) };
        ball::flights(&replay)
            .into_iter()
            .map(Case::Flight)
            .chain(windows.into_iter().map(Case::Packets))
            .collect()
    } else if text()?.trim_start().starts_with('[') {
        return Ok(of_recording(Recording::from_json(&text()?).map_err(blame)?));
    } else {
        Case::all_in(figures::read(path)?).map_err(blame)?
    };
    cases.retain(|case| !matches!(case, Case::Packets(window) if !classes.contains(&window.class)));
    let score_batch = |batch: &[Case]| {
        let mut scorer = Scorer::new(empty);
        batch.iter().map(|case| case.score_with(empty, &mut scorer)).collect::<Vec<_>>()
    };
    let scores: Vec<_> = cases.par_chunks(BATCH).flat_map_iter(score_batch).collect();
    Ok(scores.into_iter().zip(cases).collect())
}
