//! A run's folder: its results, with every capture and reference that they name. It stands alone,
//! so CI can upload it and another machine can review it.

mod html;
mod junit;
mod markdown;
mod merge;
pub mod scorecard;

use std::fs;
use std::path::{Path, PathBuf};

pub use merge::merge;
use serde::{Deserialize, Serialize};

use crate::check::{CheckResult, Status};
use crate::suite::Suite;
use crate::{Error, Result, files};

pub const FORMAT: u32 = 1;
const RESULTS: &str = "results.json";
const RUN_PREFIX: &str = "run-";
/// Older numbered runs are removed.
const RUNS_KEPT: usize = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    /// Which share of the checks this is, counting from 1, and of how many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<[usize; 2]>,
    /// For a shard: the ids of all the checks that were split.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub whole: Vec<String>,
    pub checks: Vec<CheckResult>,
}

impl Report {
    pub fn new(checks: Vec<CheckResult>) -> Self {
        Self { format: FORMAT, shard: None, whole: Vec::new(), checks }
    }

    pub fn count(&self, status: Status) -> usize {
        self.checks.iter().filter(|check| check.status == status).count()
    }

    /// "3 passed, 1 failed", with the other statuses where there are any.
    pub fn tally(&self) -> String {
        let others = [(Status::KnownGap, "known gap"), (Status::NotRun, "not run")]
            .into_iter()
            .filter(|(status, _)| self.count(*status) > 0);
        let others: String =
            others.map(|(status, words)| format!(", {} {words}", self.count(status))).collect();
        format!("{} passed, {} failed{others}", self.count(Status::Pass), self.count(Status::Fail))
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(RESULTS);
        let refuse = |error: serde_json::Error| {
            Error::in_file(&path, format!("not a run's results: {error}"))
        };
        let value: serde_json::Value =
            serde_json::from_slice(&files::read(&path)?).map_err(refuse)?;
        match value["format"].as_u64() {
            Some(format) if format > FORMAT.into() => Err(Error::in_file(
                &path,
                format!("it is in format {format}; this pitwall reads up to {FORMAT}"),
            )),
            _ => serde_json::from_value(value).map_err(refuse),
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        files::write(&folder.join("report.html"), html::render(self, folder)?)?;
        files::write(&folder.join("junit.xml"), junit::render(self))?;
        files::write(&folder.join("summary.md"), markdown::render(self))?;
        // Last, because it is what marks a run as finished.
        files::write(&folder.join(RESULTS), serde_json::json!(self).to_string())
    }

    /// Failures first.
    fn worst_first(&self) -> Vec<&CheckResult> {
        let mut checks: Vec<_> = self.checks.iter().collect();
        checks.sort_by_key(|check| std::cmp::Reverse(check.status));
        checks
    }
}

/// Takes a folder that the user named for a run: a new or empty one, or an earlier run's.
pub fn claim(folder: &Path) -> Result<()> {
    let is_a_run = [RESULTS, "actual"].iter().any(|name| folder.join(name).exists());
    match fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) && !is_a_run {
        true if ["report.html", "junit.xml", "summary.md"]
            .iter()
            .any(|name| folder.join(name).exists()) =>
        {
            Err(Error::in_file(
                folder,
                "it is not a run's folder, and a run would replace files in it",
            ))
        }
        _ => Ok(()),
    }
}

/// The suite's numbered runs, oldest first.
fn runs(suite: &Suite) -> Vec<(u32, PathBuf)> {
    let numbered = |entry: fs::DirEntry| {
        Some((entry.file_name().to_str()?.strip_prefix(RUN_PREFIX)?.parse().ok()?, entry.path()))
    };
    let mut runs: Vec<_> = fs::read_dir(suite.reports())
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(numbered)
        .collect();
    runs.sort();
    runs
}

/// The runs that finished, oldest first.
pub fn finished(suite: &Suite) -> Vec<PathBuf> {
    runs(suite)
        .into_iter()
        .map(|(_, folder)| folder)
        .filter(|folder| folder.join(RESULTS).exists())
        .collect()
}

/// The newest that finished, for the option `flag`.
pub fn latest(suite: &Suite, flag: &str) -> Result<Report> {
    let none = || Error::Input(format!("{flag} needs an earlier run, and there is none"));
    Report::read(&finished(suite).pop().ok_or_else(none)?)
}

/// Whether a checker, a reference or this program has changed since the newest run finished.
pub fn is_latest_stale(suite: &Suite) -> Result<bool> {
    let changed = |path: &PathBuf| path.metadata().and_then(|file| file.modified()).ok();
    let ran = finished(suite).pop().and_then(|run| changed(&run.join(RESULTS)));
    let inputs =
        [files::walk(&suite.checkers_folder())?, files::walk(&suite.references())?].concat();
    let is_input =
        |path: &PathBuf| *path != suite.times_file() && !path.starts_with(suite.reports());
    Ok(inputs
        .into_iter()
        .filter(is_input)
        .chain(std::env::current_exe())
        .any(|path| changed(&path) > ran))
}

/// Makes the next numbered folder. Two runs at once each get their own.
pub fn next_folder(suite: &Suite) -> Result<PathBuf> {
    let refuse = |error| {
        Error::in_file(
            &suite.reports(),
            format!("cannot write: {error}; choose another folder with --report DIR"),
        )
    };
    fs::create_dir_all(suite.reports()).map_err(refuse)?;
    let mut number = runs(suite).last().map_or(1, |(last, _)| last.saturating_add(1));
    loop {
        let folder = suite.reports().join(format!("{RUN_PREFIX}{number:04}"));
        match fs::create_dir(&folder) {
            Err(error)
                if error.kind() == std::io::ErrorKind::AlreadyExists && number < u32::MAX =>
            {
                number += 1
            }
            made => return made.map(|()| folder).map_err(refuse),
        }
    }
}

/// Removes all but the newest runs. One that will not go is left for the next time.
pub fn tidy(suite: &Suite) {
    runs(suite)
        .iter()
        .rev()
        .skip(RUNS_KEPT)
        .for_each(|(_, folder)| drop(fs::remove_dir_all(folder)));
}
