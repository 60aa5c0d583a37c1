//! Scores the clone's physics against the real game's replays and recordings. A capture is cut into windows. Each
//! window is simulated from its first state alone, and scored by how far from the real one it ends. `docs/fidelity.md`
//! has the method.

pub(crate) mod ball;
mod car;
mod case;
mod comparison;
mod group;
mod inputs;
mod motion;
mod numbers;
mod packets;
pub(crate) mod recording;
mod score;
mod shadow;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use case::{Case, Motions};
pub use comparison::{Comparison, Track};
pub use group::{Demolitions, Example, Group, Measures, Percentiles, Tally, Worst, percentile};
pub use inputs::{files_in, is_capture};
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
    pub why_skipped: BTreeMap<String, &'static str>,
    /// Why each file that could not be read was not.
    pub unreadable: Vec<String>,
}

impl Measurement {
    /// A line for each file that has no window.
    pub fn skips(&self) -> impl Iterator<Item = String> {
        self.why_skipped
            .iter()
            .map(|(file, why)| format!("{file}: there is nothing to measure: {why}"))
    }
}

/// Scores the windows of every file in `empty`, a world with no cars. Of cars in replays, only the `classes` are
/// scored. It is an error if there is no window at all.
pub fn measure(empty: &World, paths: &[PathBuf], classes: &[Class]) -> Result<Measurement> {
    let paths = inputs::each_once(paths);
    let scored: Vec<Result<_>> = paths
        .par_iter()
        .map(|path| {
            Ok(score_file(empty, path, classes)?.map(|scored| ScoredFile::new(path, scored)))
        })
        .collect();
    let mut measurement = Measurement::default();
    let mut first_error = None;
    let mut groups: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
    for (path, scored) in paths.iter().zip(&scored) {
        match scored {
            Err(error) => {
                measurement.unreadable.push(error.to_string());
                first_error.get_or_insert(error);
            }
            Ok(Err(why)) => {
                measurement.skipped.push(paths::display(path));
                measurement.why_skipped.insert(paths::display(path), why);
            }
            Ok(Ok(file)) => {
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
        let nothing = || Error::Input(measurement.skips().collect::<Vec<_>>().join("\n"));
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

type Scored = Vec<(Score, Case)>;

struct ScoredFile {
    name: String,
    scores: Vec<Score>,
    /// The worst of each group. The rest are dropped here, so that a folder of any size fits in memory.
    examples: Vec<Example>,
}

impl ScoredFile {
    fn new(path: &Path, mut scored: Scored) -> Self {
        scored.sort_by(|a, b| a.0.group().cmp(&b.0.group()).then(a.0.worst_first(&b.0)));
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let worst = scored
            .chunk_by(|a, b| a.0.group() == b.0.group())
            .flat_map(|group| group.iter().take(EXAMPLES));
        let examples = worst
            .map(|(score, case)| Example { score: *score, file: name.clone(), case: case.clone() })
            .collect();
        Self { name, scores: scored.iter().map(|(score, _)| *score).collect(), examples }
    }
}

/// The inner error says why a file that can be read has no window.
fn score_file(
    empty: &World,
    path: &Path,
    classes: &[Class],
) -> Result<std::result::Result<Scored, &'static str>> {
    let bytes = files::read(path)?;
    let blame = |cause: String| Error::in_file(path, cause);
    let text = || files::decode_text(&bytes).map_err(blame);
    let unless_empty = |scored: Scored, why| if scored.is_empty() { Err(why) } else { Ok(scored) };
    let of_recording = |recording| {
        let scored = car::score(empty, &recording).into_iter();
        let scored = scored.map(|(score, logged)| (score, Case::Logged(logged))).collect();
        unless_empty(scored, "a recording needs 25 ticks in a row")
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
        if let Some(why) = inputs::obstacle(&replay) {
            return Ok(Err(why));
        }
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
    let why = "it has no cars from mid-2018 or later, and no standard ball that is left alone for a second";
    Ok(unless_empty(scores.into_iter().zip(cases).collect(), why))
}
