//! Reads and writes a run's folder: its results, with every capture and reference that they name. The folder is
//! self-contained, so CI can upload it and another machine can review it.

mod advice;
mod changes;
mod folders;
mod html;
mod junit;
pub(crate) mod markdown;
mod merge;
mod real_captures;
mod sounds;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use advice::AcceptAdvice;
pub use folders::{claim, finished, is_current, last, next_folder, note_as_last, tidy};
pub use merge::merge;
use pitwall_references::suite::Suite;
use pitwall_session::language::Graphics;
use pitwall_session::render;
use serde::{Deserialize, Serialize};
use soccar_io::{Error, Result, files, paths};
use soccar_storage::content::ContentPaths;

use crate::results::{CheckResult, Status};
use crate::runner::Runner;

pub const FORMAT: u32 = 1;
const RESULTS: &str = "results.json";
const PAGES: [&str; 3] = ["junit.xml", "summary.md", "report.html"];
pub const NOTHING_RAN: &str = "no check could run, so nothing was checked";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    /// The commit of the repository that the suite is in.
    #[serde(default)]
    pub commit: Option<String>,
    /// In UTC, as RFC 3339 writes it.
    #[serde(default)]
    pub started: Option<String>,
    /// The graphics adapter that drew its frames.
    #[serde(default)]
    pub adapter: Option<String>,
    /// The suite's folder, on the machine that ran it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suite: Option<String>,
    /// Which share of the checks this is, counting from 1, and of how many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<[usize; 2]>,
    /// For a shard: the ids of all the checks that were split.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub whole: Vec<String>,
    #[serde(default)]
    pub options: Options,
    pub checks: Vec<CheckResult>,
}

/// What a run was asked to do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// `None` if something else picked its checks, such as `--failed`.
    pub filters: Option<Vec<String>>,
    /// The paths are those of the machine that ran it.
    pub content: ContentPaths,
    pub strict: bool,
    pub browser: Option<Graphics>,
    /// Whether the report leaves out the real game's captures.
    pub shareable: bool,
}

fn commit_of(folder: &Path) -> Option<String> {
    let mut git = Command::new("git");
    git.args(["rev-parse", "--verify", "HEAD"]).current_dir(folder).stdin(Stdio::null());
    let said = git.output().ok().filter(|run| run.status.success())?.stdout;
    Some(String::from_utf8(said).ok()?.trim().into())
}

impl Report {
    /// An empty report, for a run of `suite` that starts now.
    pub fn begin(suite: &Suite) -> Self {
        let now = time::OffsetDateTime::now_utc();
        let (hour, minute, second) = now.to_hms();
        Self {
            format: FORMAT,
            commit: commit_of(&suite.root),
            started: Some(format!("{}T{hour:02}:{minute:02}:{second:02}Z", now.date())),
            adapter: None,
            suite: suite.root.canonicalize().ok().map(|root| root.to_string_lossy().into()),
            shard: None,
            whole: Vec::new(),
            options: Options::default(),
            checks: Vec::new(),
        }
    }

    pub fn finish(self, runner: &Runner, checks: Vec<CheckResult>) -> Self {
        let options = Options {
            filters: None,
            content: runner.environment.content().found_here(),
            strict: runner.strict,
            browser: runner.environment.browser,
            shareable: false,
        };
        Self { adapter: render::adapter_in_use(), options, checks, ..self }
    }

    pub fn count(&self, status: Status) -> usize {
        self.checks.iter().filter(|check| check.status == status).count()
    }

    /// Whether no check could run. A shard that was given no checks does not count, since the other shards decide.
    pub fn checked_nothing(&self) -> bool {
        let is_an_empty_shard = self.shard.is_some() && self.checks.is_empty();
        !is_an_empty_shard && self.count(Status::NotRun) == self.checks.len()
    }

    pub fn has_passed(&self) -> bool {
        !self.checked_nothing() && !self.checks.iter().any(|check| check.status.is_failure())
    }

    /// "3 passed, 1 failed", with the other statuses where there are any.
    pub fn tally(&self) -> String {
        let others = [
            (Status::Undecided, "undecided"),
            (Status::KnownGap, "known gap"),
            (Status::Measured, "only measured"),
            (Status::NotRun, "not run"),
        ];
        let others: String = others
            .into_iter()
            .filter(|(status, _)| self.count(*status) > 0)
            .map(|(status, words)| format!(", {} {words}", self.count(status)))
            .collect();
        format!("{} passed, {} failed{others}", self.count(Status::Pass), self.count(Status::Fail))
    }

    pub fn read(folder: &Path) -> Result<Self> {
        if folders::is_unfinished(folder) {
            return Err(Error::in_file(folder, "this run did not finish, so it has no results"));
        }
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
        let root = PathBuf::from(self.suite.as_deref().unwrap_or("."));
        let ids = self.checks.iter().map(|check| check.id.as_str());
        let advice = AcceptAdvice::new(ids, &paths::portable(folder, &root));
        let pages = [
            junit::render(self, &advice),
            markdown::render(self, &advice),
            html::render(self, folder, &advice)?,
        ];
        for (name, page) in PAGES.into_iter().zip(pages) {
            files::write(&folder.join(name), page)?;
        }
        // Last, because it is what marks a run as finished.
        files::write(&folder.join(RESULTS), serde_json::to_vec(self).expect("it is plain data"))
    }

    /// The checks, with failures first.
    fn worst_first(&self) -> Vec<&CheckResult> {
        let mut checks: Vec<_> = self.checks.iter().collect();
        checks.sort_by_key(|check| std::cmp::Reverse(check.status));
        checks
    }
}
