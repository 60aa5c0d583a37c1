//! Scores the clone's physics against the real game's replays and recordings. A capture is cut into windows. Each
//! window is simulated from its first state alone, and scored by how far from the real one it ends. `docs/fidelity.md`
//! has the method.

pub mod awards;
pub(crate) mod ball;
mod car;
mod numbers;
pub(crate) mod recording;
pub mod timings;
mod touches;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use recording::Recording;
use serde::{Deserialize, Serialize};
use soccar::sim::World;
use soccar_io::{Error, Result, files, paths, text};
use soccar_replay::Replay;

use crate::figures::{self, BallFlights};

/// A kind of motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Motion {
    #[serde(rename = "ball/free-flight")]
    FreeFlight,
    #[serde(rename = "ball/floor")]
    Floor,
    #[serde(rename = "ball/wall")]
    Wall,
    #[serde(rename = "car/ground")]
    Ground,
    #[serde(rename = "car/air")]
    Air,
    #[serde(rename = "car/ball-contact")]
    BallContact,
}

impl Motion {
    pub fn name(self) -> String {
        text::name_of(self)
    }
}

/// How far off one window ended.
#[derive(Clone, Copy, Debug)]
struct Score {
    motion: Motion,
    horizon_ticks: u32,
    error: f32,
    /// When the window starts, by the capture's clock.
    time_s: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Group {
    pub name: Motion,
    pub horizon_ticks: u32,
    pub windows: usize,
    pub unit: &'static str,
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub worst: Worst,
}

#[derive(Clone, Debug, Serialize)]
pub struct Worst {
    pub error: f64,
    pub file: String,
    pub time_s: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Measurement {
    pub groups: Vec<Group>,
    /// The files that have no window.
    pub skipped: Vec<String>,
}

/// What a file needs in order to have a window.
pub const NEEDS: &str = "a replay needs the standard ball, with no mutator, left alone for a second; a recording needs 25 ticks in a row";

/// Scores every window of every file in `empty`, a world with no cars. It is an error if there is no window at all.
pub fn measure(empty: &World, paths: &[PathBuf]) -> Result<Measurement> {
    let mut skipped = Vec::new();
    let scored = paths.par_iter().map(|path| score_file(empty, path)).collect::<Vec<_>>();
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (path, scores) in paths.iter().zip(scored) {
        let scores = scores?;
        if scores.is_empty() {
            skipped.push(paths::display(path));
        }
        for score in scores {
            groups.entry((score.motion, score.horizon_ticks)).or_default().push((score, path));
        }
    }
    if groups.is_empty() {
        return Err(Error::Input(format!(
            "{}: there is nothing to measure: {NEEDS}",
            skipped.join(", ")
        )));
    }
    let summarise = |((name, horizon_ticks), mut scores): (_, Vec<(Score, &PathBuf)>)| {
        scores.sort_by(|a, b| a.0.error.total_cmp(&b.0.error));
        let errors: Vec<_> = scores.iter().map(|(score, _)| f64::from(score.error)).collect();
        let [p50, p90, p99] = [0.5, 0.9, 0.99].map(|share| percentile(&errors, share));
        let (last, path) = scores[scores.len() - 1];
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let worst = Worst { error: last.error.into(), file, time_s: last.time_s.into() };
        let unit = if name == Motion::Air { "deg" } else { "uu" };
        Group { name, horizon_ticks, windows: errors.len(), unit, p50, p90, p99, worst }
    };
    Ok(Measurement { groups: groups.into_iter().map(summarise).collect(), skipped })
}

fn score_file(empty: &World, path: &Path) -> Result<Vec<Score>> {
    let bytes = files::read(path)?;
    let blame = |cause: String| Error::in_file(path, cause);
    let text = || files::decode_text(&bytes).map_err(blame);
    let flights = if paths::has_extension(path, "csv") {
        return Ok(car::score(empty, &Recording::from_csv(&text()?).map_err(blame)?));
    } else if !paths::has_extension(path, "json") {
        ball::flights(&Replay::parse(&bytes).map_err(|error| match error {
            soccar_replay::ReplayError::NotAReplay => {
                blame(format!("{error}; recordings must end in .csv or .json"))
            }
            _ => blame(error.to_string()),
        })?)
    } else if text()?.trim_start().starts_with('[') {
        return Ok(car::score(empty, &Recording::from_json(&text()?).map_err(blame)?));
    } else {
        figures::read::<BallFlights>(path)?.flights
    };
    if let Some(index) = flights.iter().position(|flight| !flight.is_sane()) {
        return Err(blame(format!(
            "flight {} is not a ball's: its state or length is out of range",
            index + 1
        )));
    }
    Ok(flights.iter().map(|flight| ball::score(empty, flight)).collect())
}

/// Interpolates between the two nearest ranks of sorted values.
pub fn percentile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let below = sorted[rank.floor() as usize];
    let above = sorted[rank.ceil() as usize];
    below + (above - below) * rank.fract()
}
