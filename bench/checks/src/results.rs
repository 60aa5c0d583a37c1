//! The results of checks. These types are the schema of `results.json` and of `check --json`.

use std::collections::BTreeMap;
use std::fmt;

use pitwall_compare::Verdict;
use pitwall_compare::picture::Rect;
use pitwall_compare::sound::like::Profile;
use pitwall_references::sounds::Take;
use pitwall_references::sources::Absent;
use pitwall_session::environment::Environment;
use pitwall_session::language::{CaptureKind, KnownGap};
use serde::{Deserialize, Deserializer, Serialize};
use soccar::Subject;
use soccar_io::text::{self, figure};
use soccar_storage::content::ContentPaths;

/// The name of the finding of a check that lacks an outside file.
pub(crate) const OUTSIDE_FILE: &str = "outside file";

/// How a check or a finding came out. A worse status compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// A figure that has no limit.
    Measured,
    Pass,
    KnownGap,
    NotRun,
    /// It may have passed, but this machine cannot tell.
    Undecided,
    Fail,
}

impl Status {
    /// Whether it fails its run.
    pub fn is_failure(self) -> bool {
        self >= Self::Undecided
    }
}

/// What a result was compared with. Better evidence compares greater.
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
                f.pad(&text::name_of(self))
            }
        }
    )+};
}
shown_as_serialised!(Status, Evidence);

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
    /// The options that name the suite and the content, as they would be typed on another machine.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub arguments: String,
    /// A digest of the files that each option for content named.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub content: BTreeMap<String, String>,
    /// A digest of the checker and its references, as they were when it ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// A digest of the checker alone. Accepting a capture does not change it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checker_digest: Option<String>,
}

impl CheckResult {
    /// Sets the status to that of its worst finding. A capture that was compared with nothing does not count.
    pub fn update_status(&mut self) {
        let judged = self.findings.iter().filter(|finding| !finding.is_unjudged());
        self.status = judged.map(|finding| finding.status).max().unwrap_or(Status::Fail);
    }

    pub fn captures(&self) -> impl Iterator<Item = &Capture> {
        self.findings.iter().filter_map(|finding| finding.capture.as_ref())
    }

    /// The capture of this kind that a finding judged: its own, or else that of its step, which comes before it.
    pub fn capture_judged_by(&self, finding: usize, kind: CaptureKind) -> Option<&Capture> {
        let mut captures =
            self.findings[..=finding].iter().rev().filter_map(|each| each.capture.as_ref());
        captures.find(|capture| capture.kind == kind)
    }

    /// "fitted", "held out" or "partly held out", if it has `game` evidence.
    pub fn fit(&self) -> Option<&'static str> {
        let has = |fitted| self.findings.iter().any(|finding| finding.fitted == Some(fitted));
        match (has(true), has(false)) {
            (true, true) => Some("partly held out"),
            _ => self.findings.iter().find_map(Finding::fit),
        }
    }

    /// Says how the content that it ran with differs from that of `environment`, if it does.
    pub fn other_content(&self, environment: &Environment) -> Option<String> {
        ContentPaths::FLAGS.into_iter().find_map(|flag| {
            let then = self.content.get(flag);
            let now = environment.content_digests().get(flag);
            // A run that recorded no digests still has its options in `reproduce`.
            let was_given = then.is_some()
                || (self.digest.is_none() && self.reproduce.contains(&format!(" {flag} ")));
            let how = match (was_given, now) {
                (true, None) => "with",
                (false, Some(_)) => "without",
                (true, Some(_)) if then.is_some() && then != now => "with other files as",
                _ => return None,
            };
            Some(format!("`{}` was run {how} {flag}", self.id))
        })
    }

    /// The earliest tick at which it failed.
    pub fn first_divergence(&self) -> Option<u64> {
        self.findings.iter().filter_map(Finding::failed_at).min()
    }
}

/// One expectation, limit or baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub what: String,
    pub status: Status,
    pub evidence: Evidence,
    /// For `game` evidence: whether we were tuned to that capture, or it was held out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fitted: Option<bool>,
    /// What was measured and what was expected, a line each. The first line is the summary.
    pub details: Vec<String>,
    /// `file:line` of the step or expectation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// Where it first went wrong, or else where it was judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measured: Option<f64>,
    /// For `game` evidence that is a figure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distance: Option<Distance>,
    /// What its `game` evidence is about, where that is an arena, a menu or a sound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subjects: Vec<Subject>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plot: Option<Plot>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capture: Option<Capture>,
    /// The real frame or sound behind it, as `sources.toml` lists it. It is never copied into a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// If that is a video: the time of the frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_at_s: Option<f64>,
    /// The landmarks or the rectangles that were compared.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<MarkPair>,
    /// For a sound that was held to a take of the real game's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub like: Option<Box<SoundPair>>,
}

/// Where a thing is in the real frame and in ours: left, top, right and bottom, from 0 to 1. A landmark has no size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkPair {
    pub game: [f32; 4],
    pub ours: [f32; 4],
}

impl MarkPair {
    /// The colours that the game's and ours are drawn in.
    pub const INKS: [[u8; 3]; 2] = [[0, 255, 90], [0, 220, 255]];
}

/// How far we are from the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distance {
    pub value: f64,
    pub limit: Option<f64>,
    pub unit: String,
}

impl Distance {
    /// The distance in limits, so that over 1 fails.
    pub fn ratio(&self) -> Option<f64> {
        self.limit.filter(|limit| *limit > 0.0).map(|limit| self.value / limit)
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f64| match value {
            ..1.0 => figure(value),
            ..10.0 => figure((value * 100.0).round() / 100.0),
            _ => figure((value * 10.0).round() / 10.0),
        };
        let limit = self.limit.map(|limit| format!("/{}", short(limit))).unwrap_or_default();
        f.pad(format!("{}{limit} {}", short(self.value), self.unit).trim_end())
    }
}

/// Our sound's figures, beside those of the real game's nearest take.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SoundPair {
    pub take: Take,
    pub game: Profile,
    pub ours: Profile,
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
    /// The adapter that drew the baseline, where that is not this frame's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_adapter: Option<String>,
    /// If the baseline has this frame's picture but an old digest: the SHA-256 of that baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub renews: Option<String>,
}

impl Finding {
    /// A finding that passes if `holds`. `what` names the thing that was tested, and `summary` says what was measured.
    pub fn new(
        what: impl Into<String>,
        evidence: Evidence,
        holds: bool,
        summary: impl Into<String>,
    ) -> Self {
        let status = if holds { Status::Pass } else { Status::Fail };
        let details = vec![summary.into()];
        Self {
            what: what.into(),
            status,
            evidence,
            fitted: None,
            details,
            place: None,
            tick: None,
            measured: None,
            distance: None,
            subjects: Vec::new(),
            source_at_s: None,
            plot: None,
            capture: None,
            source: None,
            marks: Vec::new(),
            like: None,
        }
    }

    /// It fails only if `strict` and the file is public. The runner gives it the evidence that its check would have had.
    pub(crate) fn for_absent_file(absent: Absent, strict: bool) -> Self {
        let status = if strict && !absent.owner_only { Status::Fail } else { Status::NotRun };
        Self { status, ..Self::new(OUTSIDE_FILE, Evidence::None, false, absent.advice) }
    }

    pub(crate) fn with_measurement(self, measured: f64) -> Self {
        Self { measured: Some(measured).filter(|value| value.is_finite()), ..self }
    }

    pub(crate) fn with_distance(
        self,
        value: f64,
        limit: impl Into<Option<f64>>,
        unit: &str,
    ) -> Self {
        let rounded = |value: f64| (value * 1e4).round() / 1e4;
        let distance =
            Distance { value: rounded(value), limit: limit.into().map(rounded), unit: unit.into() };
        Self { distance: value.is_finite().then_some(distance), ..self }
    }

    /// For a figure that has no limit: it can still fail, but it cannot pass.
    pub(crate) fn without_a_limit(self) -> Self {
        let status = if self.status == Status::Pass { Status::Measured } else { self.status };
        Self { status, distance: self.distance.map(|own| Distance { limit: None, ..own }), ..self }
    }

    /// Whether it is a capture that was compared with nothing.
    pub(crate) fn is_unjudged(&self) -> bool {
        self.evidence == Evidence::None && self.status == Status::Pass
    }

    /// Records whether the clone was tuned to this `game` evidence, unless that is already set.
    pub(crate) fn mark_fitted(&mut self, fitted: bool) {
        if self.evidence == Evidence::Game {
            self.fitted.get_or_insert(fitted);
        } else {
            self.fitted = None;
        }
    }

    pub fn fit(&self) -> Option<&'static str> {
        self.fitted.map(|fitted| if fitted { "fitted" } else { "held out" })
    }

    /// The grade of its evidence, in words.
    pub fn grade(&self) -> String {
        self.fit().map_or(self.evidence.to_string(), |fit| format!("{}, {fit}", self.evidence))
    }

    /// The tick at which it failed, if it did.
    pub fn failed_at(&self) -> Option<u64> {
        if self.status.is_failure() { self.tick } else { None }
    }

    pub fn at(self, tick: u64) -> Self {
        Self { tick: Some(tick), ..self }
    }

    /// Applies a known gap. It excuses a failure only while the figure still fails, and by the amount that was written
    /// down.
    pub(crate) fn with_known_gap(mut self, gap: Option<&KnownGap>) -> Self {
        /// Room for a pinned figure written to three digits.
        const PINNED_WITHIN: f64 = 0.005;
        let Some(KnownGap { why, measured: pinned }) = gap else { return self };
        if self.status == Status::Pass {
            self.status = Status::Fail;
            self.details.push("this known gap now passes: remove `known_gap`".into());
            return self;
        }
        let (status, note) = match self.measured {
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
