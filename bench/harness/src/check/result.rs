//! What a check found. This is the schema of `results.json` and of `check --json`.

use std::fmt;

use pitwall_compare::Verdict;
use pitwall_compare::picture::Rect;
use serde::{Deserialize, Deserializer, Serialize};

use crate::session::{CaptureKind, KnownGap};
use crate::text::figure;

/// Worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Pass,
    KnownGap,
    NotRun,
    Fail,
}

/// What a result was held to. Best last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    None,
    /// Our own approved output or stated expectation. It shows only that nothing changed.
    Baseline,
    /// An independent implementation.
    Peer,
    /// A capture of the real game.
    Game,
}

macro_rules! shown_as_serialised {
    ($($type:ty),+) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&crate::text::name_of(self))
            }
        }
    )+};
}
shown_as_serialised!(Status, Evidence, CaptureKind);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckResult {
    pub id: String,
    pub status: Status,
    pub evidence: Evidence,
    pub about: String,
    /// The command that runs it again.
    pub reproduce: String,
    pub seconds: f64,
    pub findings: Vec<Finding>,
}

impl CheckResult {
    /// Sets the status to that of its worst finding.
    pub fn settle(&mut self) {
        self.status =
            self.findings.iter().map(|finding| finding.status).max().unwrap_or(Status::Fail);
    }

    /// The earliest tick at which it failed.
    pub fn first_divergence(&self) -> Option<u64> {
        self.findings
            .iter()
            .filter(|finding| finding.status == Status::Fail)
            .filter_map(|finding| finding.tick)
            .min()
    }
}

/// One expectation, limit or baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub what: String,
    pub status: Status,
    pub evidence: Evidence,
    /// What was measured and what was wanted, a line each. The first is the gist.
    pub details: Vec<String>,
    /// `file:line` of the step or expectation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// Where it first went wrong, or else where it was judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measured: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plot: Option<Plot>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capture: Option<Capture>,
    /// The real frame or sound behind it, as `sources.toml` lists it. It is never copied into a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// A value over time, as tick and value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plot {
    pub label: String,
    #[serde(deserialize_with = "points_with_values")]
    pub ours: Vec<(f64, f64)>,
    pub reference: Vec<(f64, f64)>,
}

/// A stored run may have `null` for a tick at which there was nothing to read.
fn points_with_values<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(f64, f64)>, D::Error> {
    let points = Vec::<(f64, Option<f64>)>::deserialize(from)?;
    Ok(points.into_iter().filter_map(|(tick, value)| Some((tick, value?))).collect())
}

/// A frame, a sound or some values. Its files are named relative to the run's folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Capture {
    pub kind: CaptureKind,
    pub actual: String,
    /// A copy of the baseline, where there is one and it is not the same.
    pub reference: Option<String>,
    pub heat_map: Option<String>,
    pub verdict: Option<Verdict>,
    pub worst_region: Option<Rect>,
    /// Where accepting it would put it, below the suite's baselines.
    pub baseline: Option<String>,
    /// The baseline is there but cannot be read. Accepting replaces it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub baseline_is_damaged: bool,
    /// The SHA-256 of `actual`, so that what is accepted is what was judged.
    pub sha256: String,
    /// Whether it was drawn by a software adapter, or needed none.
    pub reproducible: bool,
}

impl Finding {
    pub fn new(
        what: impl Into<String>,
        evidence: Evidence,
        holds: bool,
        gist: impl Into<String>,
    ) -> Self {
        let status = if holds { Status::Pass } else { Status::Fail };
        let details = vec![gist.into()];
        Self {
            what: what.into(),
            status,
            evidence,
            details,
            place: None,
            tick: None,
            measured: None,
            plot: None,
            capture: None,
            source: None,
        }
    }

    pub fn measuring(self, measured: f64) -> Self {
        Self { measured: Some(measured).filter(|value| value.is_finite()), ..self }
    }

    pub fn at(self, tick: u64) -> Self {
        Self { tick: Some(tick), ..self }
    }

    /// A known gap holds only while the figure still fails, and by what was written down.
    pub fn allowing(mut self, gap: Option<&KnownGap>) -> Self {
        /// Room for a pinned figure written to three digits.
        const PINNED_WITHIN: f64 = 0.005;
        let Some(KnownGap { why, measured: pinned }) = gap else { return self };
        let (status, note) = match self.measured {
            _ if self.status == Status::Pass => {
                (Status::Fail, "this known gap now passes: remove `known_gap`".into())
            }
            Some(now) if (now - pinned).abs() <= (pinned.abs() * PINNED_WITHIN).max(5e-4) => {
                (Status::KnownGap, format!("known gap: {why}"))
            }
            now => (
                Status::Fail,
                format!(
                    "the known gap is pinned at {}, but now measures {}",
                    figure(*pinned),
                    now.map_or("nothing".into(), figure)
                ),
            ),
        };
        self.status = status;
        self.details.push(note);
        self
    }
}
