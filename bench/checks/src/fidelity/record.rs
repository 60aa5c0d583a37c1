//! What the runs so far have found against the game. It is small, so that it can be read at once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use soccar::Subject;
use soccar_io::{Result, files};
use xxhash_rust::xxh3::xxh3_64;

use super::Board;
use crate::report::Report;
use crate::results::{CheckResult, Distance, Evidence, Finding, Status};
use crate::runner::Runner;

const FORMAT: u32 = 1;
const RUNS_KEPT: usize = 30;
const DETAILS_KEPT: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    /// Each check's latest findings, by its id.
    pub checks: BTreeMap<String, Measured>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Run>,
    /// Each subject's worst distance in limits, in each run that measured it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub trends: BTreeMap<String, Vec<f64>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measured {
    pub started: String,
    checker_digest: Option<String>,
    pub findings: Vec<Measurement>,
}

/// The part of a finding that says how far we are from the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurement {
    pub what: String,
    pub status: Status,
    pub fitted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distance: Option<Distance>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subjects: Vec<Subject>,
    pub details: Vec<String>,
}

/// The board as a run left it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub started: String,
    pub commit: Option<String>,
    pub within: usize,
    pub beyond: usize,
}

impl Measurement {
    fn of(finding: &Finding) -> Self {
        let last = finding
            .details
            .iter()
            .skip(DETAILS_KEPT)
            .last()
            .filter(|_| finding.status != Status::Pass);
        Self {
            what: finding.what.clone(),
            status: finding.status,
            fitted: finding.fitted.unwrap_or(true),
            distance: finding.distance.clone(),
            subjects: finding.subjects.clone(),
            details: finding.details.iter().take(DETAILS_KEPT).chain(last).cloned().collect(),
        }
    }
}

impl Record {
    /// This machine's runs, over the figures of the suite's scorecard. Content of the user's own has its own record.
    pub fn open(runner: &Runner) -> Self {
        let mut record = Self::read(&own_file(runner));
        if runner.environment.content_digests().is_empty() {
            for (id, measured) in Self::read(&scorecard_file(runner)).checks {
                if record.checks.get(&id).is_none_or(|own| own.started < measured.started) {
                    record.checks.insert(id, measured);
                }
            }
        }
        record.checks.retain(|id, _| runner.checker(id).is_some());
        record
    }

    /// A record is only a copy of what a run finds, so one that cannot be read is as good as none.
    fn read(path: &Path) -> Self {
        let record =
            files::read(path).ok().and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        record.filter(|record| record.format == FORMAT).unwrap_or_default()
    }

    /// Adds a run to this machine's record, if it measured anything against the game.
    pub fn add(runner: &Runner, report: &Report) -> Result<()> {
        let mut record = Self::open(runner);
        if record.take_run(runner, report) { record.save(runner) } else { Ok(()) }
    }

    pub fn save(&self, runner: &Runner) -> Result<()> {
        files::write(&own_file(runner), serde_json::to_vec(self).expect("it is plain data"))
    }

    /// Returns whether the run measured anything against the game.
    pub fn take_run(&mut self, runner: &Runner, report: &Report) -> bool {
        let started = report.started.clone().unwrap_or_default();
        let mut measured = Vec::new();
        for check in &report.checks {
            if self.take(check, &started) {
                measured.push(check.id.as_str());
            }
        }
        if measured.is_empty() {
            return false;
        }
        let board = Board::of(runner, self);
        let rows = board
            .subjects
            .iter()
            .filter(|row| row.findings.iter().any(|own| measured.contains(&own.check.as_str())));
        for (name, ratio) in rows.filter_map(|row| Some((row.name(), row.ratio()?))) {
            let trend = self.trends.entry(name).or_default();
            trend.push((ratio * 1000.0).round() / 1000.0);
            trend.drain(..trend.len().saturating_sub(RUNS_KEPT));
        }
        self.runs.push(Run {
            started,
            commit: report.commit.clone(),
            within: board.totals.all.within(),
            beyond: board.totals.all.beyond(),
        });
        self.runs.drain(..self.runs.len().saturating_sub(RUNS_KEPT));
        self.format = FORMAT;
        true
    }

    /// Takes a check's findings against the game, if it has any. A check that could not run leaves those that it had.
    fn take(&mut self, check: &CheckResult, started: &str) -> bool {
        let against_the_game =
            check.findings.iter().filter(|finding| finding.evidence == Evidence::Game);
        let findings: Vec<_> = against_the_game.map(Measurement::of).collect();
        let has_run = check.status != Status::NotRun;
        let earlier = self.checks.get(&check.id);
        if (findings.is_empty() && earlier.is_none()) || (!has_run && earlier.is_some()) {
            return false;
        }
        let measured = Measured {
            started: started.into(),
            checker_digest: check.checker_digest.clone(),
            findings,
        };
        self.checks.insert(check.id.clone(), measured);
        true
    }

    /// The record of one run alone.
    pub fn of_run(report: &Report) -> Self {
        let mut record = Self::default();
        for check in &report.checks {
            record.take(check, report.started.as_deref().unwrap_or_default());
        }
        record
    }

    /// Writes it beside the scorecard, so that a fresh clone has figures to show.
    pub fn write_as_scorecard(&self, runner: &Runner) -> Result<()> {
        let record = Self { format: FORMAT, checks: self.checks.clone(), ..Self::default() };
        files::write(&scorecard_file(runner), pitwall_references::figures::to_text(&record))
    }

    /// The checks against the game that have no findings here, or whose checkers have changed since.
    pub fn unmeasured<'a>(&self, runner: &'a Runner) -> Vec<&'a str> {
        let checkers =
            runner.checkers.iter().filter(|checker| checker.best_evidence() == Evidence::Game);
        let is_current = |id: &str, digest: String| {
            self.checks.get(id).is_some_and(|own| own.checker_digest == Some(digest))
        };
        checkers
            .filter(|checker| !is_current(&checker.id, checker.digest()))
            .map(|checker| checker.id.as_str())
            .collect()
    }
}

fn own_file(runner: &Runner) -> PathBuf {
    let digests = runner.environment.content_digests();
    let content = if digests.is_empty() {
        String::new()
    } else {
        format!("-{:016x}", xxh3_64(format!("{digests:?}").as_bytes()))
    };
    runner.suite.reports().join(format!("fidelity{content}.json"))
}

fn scorecard_file(runner: &Runner) -> PathBuf {
    runner.suite.reports().join("scorecard.json")
}
