//! How far each subject is from the real game, worst first. A [`Record`] of findings goes in, and a [`Board`] comes out.

mod record;
pub mod scorecard;

use std::collections::BTreeMap;

pub use record::{Measurement, Record, Run};
use serde::Serialize;
use soccar_io::text;

use crate::results::{Evidence, Status};
use crate::runner::Runner;

/// The folders whose checkers are subjects too, each with its kind.
const AREAS: [(&str, &str); 3] = [("physics", "physics"), ("camera", "camera"), ("match", "rules")];
/// The order of kinds in the totals, and among the subjects that have no evidence.
const KINDS: [&str; 7] = ["arena", "menu", "sound", "camera", "physics", "rules", "replay"];

#[derive(Clone, Debug, Default, Serialize)]
pub struct Board {
    pub subjects: Vec<Row>,
    pub totals: Totals,
    /// Oldest first.
    pub runs: Vec<RunTotals>,
    /// When the oldest and the newest figures were measured.
    pub measured: Option<[String; 2]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RunTotals {
    pub started: String,
    pub commit: Option<String>,
    pub within: usize,
    pub beyond: usize,
}

/// One subject. Its figures are those of its worst finding.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub id: String,
    pub kind: String,
    /// `game`, or `none`. A baseline says nothing of fidelity.
    pub evidence: Evidence,
    pub fitted: Option<bool>,
    pub status: Option<Status>,
    pub distance: Option<f64>,
    pub limit: Option<f64>,
    pub unit: Option<String>,
    /// Its worst distance in limits, in each run that measured it.
    pub trend: Vec<f64>,
    /// If it has no evidence: the capture that would give it some.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<String>,
    /// Worst first.
    pub findings: Vec<CheckFinding>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CheckFinding {
    pub check: String,
    #[serde(flatten)]
    pub found: Measurement,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Totals {
    #[serde(flatten)]
    pub all: Counts,
    pub kinds: Vec<KindTotals>,
}

#[derive(Clone, Debug, Serialize)]
pub struct KindTotals {
    pub kind: String,
    #[serde(flatten)]
    pub counts: Counts,
}

/// Subjects, by their worst finding. One that has both kinds of evidence is in `held_out` and in `fitted`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    pub subjects: usize,
    pub no_evidence: usize,
    /// Those with a finding that fails, and is no known gap.
    pub failing: usize,
    pub any: Tally,
    pub held_out: Tally,
    pub fitted: Tally,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    pub within: usize,
    /// Beyond the limit: failing, or a known gap.
    pub beyond: usize,
    pub no_limit: usize,
}

impl Counts {
    pub fn within(&self) -> usize {
        self.any.within
    }

    pub fn beyond(&self) -> usize {
        self.any.beyond
    }

    fn add(&mut self, row: &Row) {
        self.subjects += 1;
        self.no_evidence += usize::from(row.evidence == Evidence::None);
        self.failing += usize::from(row.status.is_some_and(Status::is_failure));
        for (tally, worst) in [
            (&mut self.any, row.findings.first()),
            (&mut self.held_out, row.worst(false)),
            (&mut self.fitted, row.worst(true)),
        ] {
            match worst.map(|worst| &worst.found) {
                Some(found) if found.is_beyond() => tally.beyond += 1,
                Some(found) if found.status == Status::Measured => tally.no_limit += 1,
                Some(_) => tally.within += 1,
                None => {}
            }
        }
    }
}

impl Tally {
    /// Such as "3 of 7": those within their limits, of those that have one.
    pub fn in_words(&self) -> String {
        match self.within + self.beyond {
            0 => String::new(),
            all => format!("{} of {all}", self.within),
        }
    }
}

impl Measurement {
    pub fn ratio(&self) -> Option<f64> {
        self.distance.as_ref()?.ratio()
    }

    pub fn is_beyond(&self) -> bool {
        self.status >= Status::KnownGap
    }

    /// Its distance against its limit, or else its status.
    pub fn in_words(&self) -> String {
        self.distance.as_ref().map_or(self.status.to_string(), ToString::to_string)
    }

    /// The worse finding compares greater. A failure that has no figure is worst of all.
    fn badness(&self) -> (bool, bool, u64) {
        let ratio = self.ratio().unwrap_or(if self.status.is_failure() { f64::MAX } else { 0.0 });
        (self.is_beyond(), self.status != Status::Measured, ratio.abs().to_bits())
    }
}

impl Row {
    /// `KIND/ID`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.kind, self.id)
    }

    pub fn ratio(&self) -> Option<f64> {
        self.findings.first()?.found.ratio()
    }

    pub fn worst(&self, fitted: bool) -> Option<&CheckFinding> {
        self.findings.iter().find(|own| own.found.fitted == fitted)
    }

    /// How its distance changed in the last run that measured it, as a share.
    pub fn change(&self) -> Option<f64> {
        let [.., before, now] = self.trend[..] else { return None };
        (before > 0.0).then(|| now / before - 1.0)
    }

    fn new((kind, id): (String, String), mut findings: Vec<CheckFinding>, record: &Record) -> Self {
        let absent = findings
            .iter()
            .find(|own| own.found.status == Status::NotRun)
            .map(|own| own.found.details.join(" "));
        findings.retain(|own| own.found.status != Status::NotRun);
        findings.sort_by_key(|own| std::cmp::Reverse(own.found.badness()));
        let worst = findings.first().map(|own| &own.found);
        let distance = worst.and_then(|found| found.distance.as_ref());
        let name = format!("{kind}/{id}");
        Self {
            evidence: if worst.is_some() { Evidence::Game } else { Evidence::None },
            fitted: worst.map(|found| found.fitted),
            status: findings.iter().map(|own| own.found.status).max(),
            distance: distance.map(|own| own.value),
            limit: distance.and_then(|own| own.limit),
            unit: distance.map(|own| own.unit.clone()),
            trend: record.trends.get(&name).cloned().unwrap_or_default(),
            needs: worst.is_none().then(|| absent.unwrap_or_else(|| needed_capture(&kind, &name))),
            id,
            kind,
            findings,
        }
    }
}

fn needed_capture(kind: &str, name: &str) -> String {
    let add = format!("pitwall refs add FILE --subject {name}");
    match kind {
        "arena" => format!("a screenshot of the real venue, best at a kickoff: {add}"),
        "menu" => format!("a screenshot of the real screen, if the game has one like it: {add}"),
        "sound" => {
            format!("a recording of that sound alone, with the music and the crowd off: {add}")
        }
        "camera" => {
            "a clip that shows it, with one frame marked: pitwall refs add CLIP --subject arena/ID"
                .into()
        }
        "physics" => "a replay or a 120 Hz log that shows it: pitwall physics FILE".into(),
        "rules" | "replay" => "a replay of a real match that shows it".into(),
        _ => "the game's own traffic, which we neither decrypt nor ask for".into(),
    }
}

/// The subject that a check is, for its findings that name none. A file's variants are one subject.
fn subject_of(runner: &Runner, check: &str) -> (String, String) {
    let variant = runner.checker(check).map_or("", |checker| &checker.script.variant);
    let file = check.strip_suffix(variant).unwrap_or(check).trim_end_matches('/');
    let (folder, id) =
        file.strip_prefix("real/").unwrap_or(file).split_once('/').unwrap_or(("other", file));
    let kind = AREAS.iter().find(|(own, _)| *own == folder).map_or(folder, |(_, kind)| kind);
    (kind.into(), id.into())
}

impl Board {
    pub fn of(runner: &Runner, record: &Record) -> Self {
        let key = |subject: &soccar::Subject| (text::name_of(subject.kind), subject.id.clone());
        let in_areas = runner.checkers.iter().filter(|checker| {
            AREAS.iter().any(|(folder, _)| checker.id.starts_with(&format!("{folder}/")))
        });
        let registered = soccar::subjects(runner.environment.assets());
        let subjects = registered
            .iter()
            .map(key)
            .chain(in_areas.map(|checker| subject_of(runner, &checker.id)));
        let mut findings: BTreeMap<_, Vec<_>> =
            subjects.map(|subject| (subject, Vec::new())).collect();
        for (check, measured) in &record.checks {
            for found in &measured.findings {
                let mut subjects: Vec<_> = found.subjects.iter().map(key).collect();
                if subjects.is_empty() || check.starts_with("camera/") {
                    subjects.push(subject_of(runner, check));
                }
                for subject in subjects {
                    findings
                        .entry(subject)
                        .or_default()
                        .push(CheckFinding { check: check.clone(), found: found.clone() });
                }
            }
        }
        let mut subjects: Vec<_> =
            findings.into_iter().map(|(subject, own)| Row::new(subject, own, record)).collect();
        let order = |kind: &str| KINDS.iter().position(|own| *own == kind).unwrap_or(KINDS.len());
        subjects.sort_by_key(|row| order(&row.kind));

        let mut totals = Totals::default();
        for rows in subjects.chunk_by(|a, b| a.kind == b.kind) {
            let mut counts = Counts::default();
            for row in rows {
                counts.add(row);
                totals.all.add(row);
            }
            totals.kinds.push(KindTotals { kind: rows[0].kind.clone(), counts });
        }
        subjects.sort_by_key(|row| {
            std::cmp::Reverse(row.findings.first().map(|own| own.found.badness()))
        });
        let times = record.checks.values().map(|measured| &measured.started);
        let run_totals = |run: &Run| RunTotals {
            started: run.started.clone(),
            commit: run.commit.clone(),
            within: run.within,
            beyond: run.beyond,
        };
        Self {
            subjects,
            totals,
            runs: record.runs.iter().map(run_totals).collect(),
            measured: times
                .clone()
                .min()
                .zip(times.max())
                .map(|(oldest, newest)| [oldest.clone(), newest.clone()]),
        }
    }

    /// One line that says where we stand.
    pub fn summary(&self) -> String {
        let Counts { subjects, no_evidence, any, .. } = self.totals.all;
        let no_limit = if any.no_limit > 0 {
            format!(", {} only measured", any.no_limit)
        } else {
            String::new()
        };
        format!(
            "{subjects} subjects: {} within their limits, {} beyond{no_limit}, {no_evidence} with no evidence",
            any.within, any.beyond
        )
    }
}

/// A bar for each value, from zero up to the largest.
pub fn sparkline(values: &[f64]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let most = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    values.iter().map(|value| BARS[((value / most * 7.0).round() as usize).min(7)]).collect()
}
