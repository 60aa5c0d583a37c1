//! Creates, lists and removes the folders of runs, and remembers which run was the last.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use pitwall_references::suite::Suite;
use soccar_io::{Error, Result, files};

use super::{PAGES, RESULTS, Report};
use crate::runner::Runner;

const RUN_PREFIX: &str = "run-";
/// Older numbered runs are removed.
const RUNS_KEPT: usize = 20;
/// The file, in the suite's reports, that holds the path of the run that began last.
const LAST_RUN: &str = ".last-run";
const CAPTURES: &str = "actual";

/// Prepares a folder that the user named for a run. It may be new, empty, or an earlier run's. An earlier run's results
/// are removed at once, so that they cannot be mistaken for this run's if it does not finish.
pub fn claim(folder: &Path) -> Result<()> {
    let has = |name: &&str| folder.join(name).exists();
    if ![RESULTS, CAPTURES].iter().any(has) && PAGES.iter().any(has) {
        let cause = "it is not a run's folder, and a run would replace files in it";
        return Err(Error::in_file(folder, cause));
    }
    fs::create_dir_all(folder.join(CAPTURES))
        .map_err(|error| files::cannot_write(folder, error))?;
    for path in [RESULTS].iter().chain(&PAGES).map(|name| folder.join(name)) {
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(files::cannot_write(&path, error));
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn is_unfinished(folder: &Path) -> bool {
    folder.join(CAPTURES).is_dir() && !folder.join(RESULTS).exists()
}

/// The suite's numbered runs, oldest first.
fn numbered(suite: &Suite) -> Vec<(u32, PathBuf)> {
    let with_number = |entry: fs::DirEntry| {
        Some((entry.file_name().to_str()?.strip_prefix(RUN_PREFIX)?.parse().ok()?, entry.path()))
    };
    let entries = fs::read_dir(suite.reports()).into_iter().flatten().flatten();
    let mut runs: Vec<_> = entries.filter_map(with_number).collect();
    runs.sort();
    runs
}

/// The runs that finished, oldest first: the numbered ones, and the last wherever it is.
pub fn finished(suite: &Suite) -> Vec<PathBuf> {
    let last = last_folder(suite);
    let numbered = numbered(suite).into_iter().map(|(_, folder)| folder);
    let earlier: Vec<_> = numbered.filter(|folder| Some(folder) != last.as_ref()).collect();
    earlier.into_iter().chain(last).filter(|folder| folder.join(RESULTS).exists()).collect()
}

pub fn note_as_last(suite: &Suite, folder: &Path) -> Result<()> {
    let absolute =
        |path: &Path| std::path::absolute(path).map_err(|error| Error::in_file(path, error));
    let reports = absolute(&suite.reports())?;
    let folder = absolute(folder)?;
    let path = folder.strip_prefix(&reports).unwrap_or(&folder);
    files::write(&reports.join(LAST_RUN), path.to_string_lossy().as_bytes())
}

fn last_folder(suite: &Suite) -> Option<PathBuf> {
    match files::read_text(&suite.reports().join(LAST_RUN)) {
        Ok(path) => Some(suite.reports().join(path)),
        Err(_) => numbered(suite).pop().map(|(_, folder)| folder),
    }
}

/// Reads the run that began last, and never an older one in its place. `flag` names the option that needs it, for
/// errors.
pub fn last(suite: &Suite, flag: &str) -> Result<Report> {
    let folder = last_folder(suite)
        .ok_or_else(|| Error::Input(format!("{flag} needs an earlier run, and there is none")))?;
    Report::read(&folder)
        .map_err(|error| Error::Input(format!("{flag} needs the last run: {error}")))
}

/// Whether `report`, the last run's, was made with the checkers, references, content and program that `runner` has.
pub fn is_current(runner: &Runner, report: &Report) -> Result<bool> {
    let suite = &runner.suite;
    let changed = |path: &PathBuf| path.metadata().and_then(|file| file.modified()).ok();
    let ran = last_folder(suite).and_then(|run| changed(&run.join(RESULTS)));
    let inputs =
        [files::walk(&suite.checkers_folder())?, files::walk(&suite.references())?].concat();
    let is_input =
        |path: &PathBuf| *path != suite.times_file() && !path.starts_with(suite.reports());
    let mut inputs = inputs.into_iter().filter(is_input).chain(std::env::current_exe());
    Ok(inputs.all(|path| changed(&path) <= ran)
        && report.checks.iter().all(|check| check.other_content(&runner.environment).is_none()))
}

/// Makes the next numbered folder, and notes it as the last. Two runs at once each get their own.
pub fn next_folder(suite: &Suite) -> Result<PathBuf> {
    let refuse = |error| {
        Error::in_file(
            &suite.reports(),
            format!("cannot write: {error}; choose another folder with --report DIR"),
        )
    };
    fs::create_dir_all(suite.reports()).map_err(refuse)?;
    let mut number = numbered(suite).last().map_or(1, |(last, _)| last.saturating_add(1));
    let folder = loop {
        let folder = suite.reports().join(format!("{RUN_PREFIX}{number:04}"));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && number < u32::MAX => {
                number += 1
            }
            made => break made.map(|()| folder).map_err(refuse)?,
        }
    };
    claim(&folder)?;
    note_as_last(suite, &folder).map(|()| folder)
}

/// Removes all but the newest runs. One that will not go is left for the next time.
pub fn tidy(suite: &Suite) {
    for (_, folder) in numbered(suite).iter().rev().skip(RUNS_KEPT) {
        let _in_use = fs::remove_dir_all(folder);
    }
}
