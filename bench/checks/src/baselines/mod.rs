//! Compares a capture with its baseline, and writes both to the run's folder for review.

mod adapters;
mod renewals;

use std::path::Path;

use adapters::{Baseline, Judged};
use pitwall_compare::trace::{self, Trace};
use pitwall_compare::{Refusal, Unreadable, Verdict, picture, sound};
use pitwall_references::suite::Suite;
use pitwall_session::language::{CaptureKind, Ticks};
use pitwall_session::render::Frame;
pub use renewals::Renewals;
use soccar::sim::{FIRST_REVISION, REVISION};
use soccar_io::{Error, Result, files, hash, text};

use crate::judge::{CaptureData, Captured, frames};
use crate::results::{Capture, Evidence, Finding, Plot, Status};
use crate::revision::of_another_revision;

/// The path of a capture's baseline, below the baselines folder.
pub(crate) fn name(check_id: &str, kind: CaptureKind, capture: &str) -> String {
    format!("{check_id}/{capture}.{}", kind.extension())
}

/// Compares the captures of one check with their baselines.
pub(crate) struct BaselineJudge<'a> {
    pub suite: &'a Suite,
    pub renewals: &'a Renewals,
    pub check_id: &'a str,
    /// The run's folder.
    pub folder: &'a Path,
}

/// How a capture compares with its baseline.
struct Difference {
    verdict: Verdict,
    status: Status,
    details: Vec<String>,
    tick: Option<u64>,
    worst_region: Option<picture::Rect>,
    heat_map: Option<picture::Picture>,
    plot: Option<Plot>,
    other_adapter: Option<String>,
    /// The baseline has the same picture as the frame, but another digest.
    is_stale: bool,
}

impl Difference {
    fn new(verdict: Verdict, details: Vec<String>) -> Self {
        Self {
            verdict,
            status: if verdict == Verdict::Different { Status::Fail } else { Status::Pass },
            details,
            tick: None,
            worst_region: None,
            heat_map: None,
            plot: None,
            other_adapter: None,
            is_stale: false,
        }
    }
}

impl BaselineJudge<'_> {
    /// A page's frame has already been compared with the native one, so only the native one is compared with the
    /// baseline.
    pub fn judge(&self, captured: Captured) -> Result<Vec<Finding>> {
        let uses_baseline = captured.step.has_baselines();
        match captured.data {
            CaptureData::Frame(Frame { native: Some(native), .. }) if uses_baseline => {
                let of_the_page =
                    Captured { name: &format!("{} (page)", captured.name), ..captured };
                let native = Captured { data: CaptureData::Frame(native), ..captured };
                Ok(vec![self.judge_one(&of_the_page, false)?, self.judge_one(&native, true)?])
            }
            _ => Ok(vec![self.judge_one(&captured, uses_baseline)?]),
        }
    }

    fn judge_one(&self, captured: &Captured, uses_baseline: bool) -> Result<Finding> {
        let kind = captured.data.kind();
        let name = name(self.check_id, kind, captured.name);
        let path = self.suite.baselines().join(&name);
        let stored = (uses_baseline && path.exists()).then(|| files::read(&path));
        let (emptiness, reproducible) = match captured.data {
            CaptureData::Frame(frame) => (
                picture::is_blank(&frame.picture).then_some("the frame is blank"),
                frame.reproducible,
            ),
            CaptureData::Sound(sound) => (sound.is_silent().then_some("the sound is silent"), true),
            CaptureData::Values(_) | CaptureData::Ui(_) => (None, true),
        };
        let readable = stored.as_ref().and_then(|stored| stored.as_deref().ok());
        let compared =
            readable.map(|stored| (stored, compare(self.renewals, captured, &name, stored)));
        let same_file = compared.as_ref().and_then(|(stored, difference)| {
            let difference = difference.as_ref().ok()?;
            (difference.verdict == Verdict::Same && difference.other_adapter.is_none())
                .then_some(*stored)
        });
        let bytes = encode(&captured.data, uses_baseline, same_file);
        let store = |role: &str, bytes: &[u8]| {
            let relative = format!("{role}/{name}");
            files::write(&self.folder.join(&relative), bytes).map(|()| relative)
        };
        let mut capture = Capture {
            kind,
            actual: store("actual", &bytes)?,
            reference: None,
            heat_map: None,
            verdict: None,
            worst_region: None,
            baseline: (uses_baseline && emptiness.is_none()).then(|| name.clone()),
            baseline_is_damaged: false,
            sha256: hash::sha256(&bytes),
            reproducible,
            other_adapter: None,
            renews: None,
        };

        let what = format!("{kind} `{}`", captured.name);
        let failing = |summary: String| Finding::new(&what, Evidence::Baseline, false, summary);
        let mut finding = if let Some(emptiness) = emptiness {
            failing(emptiness.into())
        } else if !uses_baseline {
            Finding::new(&what, Evidence::None, true, "captured, and held to no baseline")
        } else if kind == CaptureKind::Frame && captured.step.frame_rules.allow_anything() {
            failing("it checks nothing: its limits allow any picture".into())
        } else if let Some(Err(unreadable)) = &stored {
            // The file may be intact elsewhere, as in git LFS, so `accept` must not replace it.
            capture.baseline = None;
            capture.baseline_is_damaged = true;
            failing(unreadable.to_string())
        } else {
            match compared {
                None => failing("there is no baseline".into()),
                Some((_, Err(refusal))) => {
                    capture.baseline_is_damaged = true;
                    failing(format!(
                        "{}; restore it, or accept a new one",
                        Error::in_file(&path, refusal)
                    ))
                }
                Some((stored, Ok(difference))) => {
                    let Difference { verdict, status, mut details, tick, plot, .. } = difference;
                    capture.verdict = Some(verdict);
                    capture.worst_region = difference.worst_region;
                    capture.other_adapter = difference.other_adapter;
                    capture.renews = difference.is_stale.then(|| hash::sha256(stored));
                    if verdict != Verdict::Same {
                        capture.reference = Some(store("reference", stored)?);
                    }
                    let heat_map =
                        difference.heat_map.map(|map| picture::encode(&map, None, false));
                    capture.heat_map = heat_map.map(|png| store("heat", &png)).transpose()?;
                    match verdict {
                        Verdict::Same => details = vec!["the same as its baseline".into()],
                        Verdict::Within => {
                            details.insert(0, "within the limits of its baseline".into())
                        }
                        Verdict::Different => {}
                    }
                    Finding { status, details, tick, plot, ..failing(String::new()) }
                }
            }
        };
        finding.tick.get_or_insert(captured.ticks[1]);
        finding.capture = Some(capture);
        Ok(finding)
    }
}

/// The bytes to store for a capture. `same_file` is a baseline with exactly these pixels, which is reused since
/// encoding is slow.
fn encode(data: &CaptureData, uses_baseline: bool, same_file: Option<&[u8]>) -> Vec<u8> {
    match *data {
        CaptureData::Frame(frame) if uses_baseline => {
            let is_tagged = |png: &&[u8]| picture::adapter(png).is_some();
            let anew = || picture::encode(&frame.picture, Some(&frame.adapter), true);
            let png = same_file.filter(is_tagged).map_or_else(anew, Vec::from);
            picture::with_inputs(&png, &frame.digest.to_string())
                .and_then(|png| picture::with_revision(&png, REVISION))
                .expect("it is a whole PNG")
        }
        CaptureData::Frame(frame) => picture::encode(&frame.picture, Some(&frame.adapter), false),
        CaptureData::Sound(sound) => sound.to_flac(),
        CaptureData::Values(text) | CaptureData::Ui(text) => text.into(),
    }
}

fn compare(
    renewals: &Renewals,
    captured: &Captured,
    name: &str,
    stored: &[u8],
) -> std::result::Result<Difference, Refusal> {
    let same = || Difference::new(Verdict::Same, Vec::new());
    Ok(match captured.data {
        CaptureData::Frame(frame) => {
            let baseline = Baseline::decode(stored, name, frame, renewals)?;
            let mut difference = compare_frames(baseline, frame, &captured.step.frame_rules)?;
            let revision = picture::revision(stored).unwrap_or(FIRST_REVISION);
            if difference.status.is_failure() && revision != REVISION {
                difference.details.push(format!(
                    "its baseline is from revision {revision} of the simulation, and this is revision {REVISION}, in which bodies may be elsewhere"
                ));
            }
            difference
        }
        CaptureData::Sound(sound) if sound::is_same(&stored, sound)? => same(),
        CaptureData::Sound(sound) => {
            let found = sound::compare_sources(&stored, sound, &captured.step.sound_limits);
            let found =
                found.map_err(|(Unreadable::Reference(why) | Unreadable::Actual(why))| why)?;
            let after = (f64::from(found.first_difference_s.unwrap_or(0.0))
                * Ticks::SECOND.0 as f64) as u64;
            Difference {
                tick: Some((captured.ticks[0] + after + 1).min(captured.ticks[1])),
                ..Difference::new(found.verdict, found.exceeded)
            }
        }
        CaptureData::Ui(actual) | CaptureData::Values(actual) if actual.as_bytes() == stored => {
            same()
        }
        CaptureData::Ui(actual) => {
            let stored = String::from_utf8_lossy(stored);
            let lines = |text: &str| {
                text.lines().map(text::printable).chain(["the end".into()]).collect::<Vec<_>>()
            };
            match (1..)
                .zip(lines(&stored).into_iter().zip(lines(actual)))
                .find(|(_, (was, is))| was != is)
            {
                Some((number, (was, is))) => Difference::new(
                    Verdict::Different,
                    vec![format!("line {number} is `{}`, and was `{}`", is.trim(), was.trim())],
                ),
                None => same(),
            }
        }
        CaptureData::Values(actual) => {
            let reference = Trace::decode(stored)?;
            let actual = Trace::decode(actual.as_bytes())?;
            let found = trace::compare(&reference, &actual, captured.step.values_tolerance);
            let plot = found.field.as_ref().and_then(|field| plot(field, &reference, &actual));
            let mut difference = Difference {
                tick: found.tick,
                plot,
                ..Difference::new(found.verdict, found.exceeded)
            };
            if let Some([revision, _]) = found.hashes_of_revisions {
                difference.status = Status::Undecided;
                difference.details[0] = format!(
                    "{}; `pitwall accept` renews them",
                    of_another_revision("its baseline's hashes are", revision)
                );
            }
            difference
        }
    })
}

fn compare_frames(
    baseline: Baseline,
    frame: &Frame,
    rules: &picture::Rules,
) -> std::result::Result<Difference, Refusal> {
    let Judged { comparison, status, remark } = baseline.judge(frame, rules)?;
    let mut details = comparison.explain();
    if status.is_failure()
        && let Some(changed_owners) = frames::changed_owners(frame, &comparison.changed)
    {
        details.insert(details.len().min(1), changed_owners);
    }
    // For an undecided frame, the reason comes first, as the summary.
    let place = if status == Status::Undecided { 0 } else { details.len() };
    details.splice(place..place, remark);
    let is_same = comparison.verdict == Verdict::Same;
    Ok(Difference {
        status,
        worst_region: comparison.worst_tile,
        heat_map: (!is_same).then(|| picture::heat_map(&baseline.picture, &frame.picture)),
        is_stale: status == Status::Pass && !baseline.has_the_frames_digest(),
        other_adapter: baseline.other_adapter,
        ..Difference::new(comparison.verdict, details)
    })
}

/// Plots one field of both traces. For a vector, it plots the component that differs most.
fn plot(field: &str, reference: &Trace, actual: &Trace) -> Option<Plot> {
    let [reference, actual] = [reference.series(field), actual.series(field)];
    let component = |index: Option<usize>| {
        let series = |values: &[(u64, serde_json::Value)]| {
            let point = |(tick, value): &(u64, serde_json::Value)| {
                Some((*tick as f64, index.map_or(Some(value), |index| value.get(index))?.as_f64()?))
            };
            values.iter().filter_map(point).collect::<Vec<_>>()
        };
        let label = index.map_or(field.to_owned(), |index| format!("{field}[{index}]"));
        Plot { label, ours: series(&actual), reference: series(&reference) }
    };
    let gap = |plot: &Plot| {
        plot.ours.iter().zip(&plot.reference).map(|(a, b)| (a.1 - b.1).abs()).sum::<f64>()
    };
    let plots = [None, Some(0), Some(1), Some(2)]
        .map(component)
        .into_iter()
        .filter(|plot| !plot.ours.is_empty());
    plots.max_by(|a, b| gap(a).total_cmp(&gap(b)))
}
