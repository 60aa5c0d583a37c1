//! Holds a capture to its baseline, and leaves both in the run's folder for review.

use std::path::Path;

use pitwall_compare::picture::{self, Limits};
use pitwall_compare::sound::{self, Sound};
use pitwall_compare::trace::{self, Trace};
use pitwall_compare::{Refusal, Verdict};

use super::performance::{Captured, Content};
use super::{Bench, Capture, Evidence, Finding, Plot, frames, twin};
use crate::session::{CaptureKind, Ticks};
use crate::studio::Frame;
use crate::suite::Checker;
use crate::{Error, Result, files, sources, text};

/// How a capture differs from a baseline that is not byte for byte the same.
struct Difference {
    verdict: Verdict,
    details: Vec<String>,
    tick: Option<u64>,
    worst_region: Option<picture::Rect>,
    heat_map: Option<picture::Picture>,
    plot: Option<Plot>,
}

impl Difference {
    fn new(verdict: Verdict, details: Vec<String>) -> Self {
        Self { verdict, details, tick: None, worst_region: None, heat_map: None, plot: None }
    }
}

pub(super) fn judge(
    bench: &Bench,
    checker: &Checker,
    folder: &Path,
    captured: Captured,
) -> Result<Finding> {
    let path_of = |kind| bench.suite.baselines().join(checker.baseline(kind, captured.name));
    let (kind, bytes, emptiness, reproducible) = match captured.content {
        Content::Frame(frame) => {
            let is_held = captured.step.has_baselines();
            let bytes =
                is_held.then(|| file_if_same(&path_of(CaptureKind::Frame), frame)).flatten();
            let bytes = bytes
                .unwrap_or_else(|| picture::encode(&frame.picture, Some(&frame.adapter), is_held));
            (
                CaptureKind::Frame,
                bytes,
                picture::is_blank(&frame.picture).then_some("the frame is blank"),
                frame.reproducible,
            )
        }
        Content::Sound(sound) => (
            CaptureKind::Sound,
            sound.to_flac(),
            sound.is_silent().then_some("the sound is silent"),
            true,
        ),
        Content::Values(text) => (CaptureKind::Values, text.into(), None, true),
        Content::Ui(text) => (CaptureKind::Ui, text.into(), None, true),
    };
    let name = checker.baseline(kind, captured.name);
    let store = |role: &str, bytes: &[u8]| {
        let relative = format!("{role}/{name}");
        files::write(&folder.join(&relative), bytes).map(|()| relative)
    };
    let mut capture = Capture {
        kind,
        actual: store("actual", &bytes)?,
        reference: None,
        heat_map: None,
        verdict: None,
        worst_region: None,
        baseline: (captured.step.has_baselines() && emptiness.is_none()).then(|| name.clone()),
        baseline_is_damaged: false,
        sha256: sources::sha256(&bytes),
        reproducible,
    };

    let (what, path) = (format!("{kind} `{}`", captured.name), path_of(kind));
    let mut finding = if let Some(emptiness) = emptiness {
        Finding::new(what, Evidence::Baseline, false, emptiness)
    } else if !captured.step.has_baselines() {
        Finding::new(what, Evidence::None, true, "captured, and held to no baseline")
    } else if !path.exists() {
        let (seen, id) = (files::shown(&folder.join(&capture.actual)), text::quoted(&checker.id));
        Finding::new(
            what,
            Evidence::Baseline,
            false,
            format!(
                "there is no baseline: look at {seen}, then `pitwall accept {id}{}`",
                bench.arguments()
            ),
        )
    } else {
        let stored = files::read(&path)?;
        let compared = match stored == bytes {
            true => Ok(Difference::new(Verdict::Same, Vec::new())),
            false => differ(&captured, &stored, &bytes),
        };
        let difference = match compared {
            Ok(difference) => difference,
            Err(refusal) => {
                capture.baseline_is_damaged = true;
                let gist =
                    format!("{}; restore it, or accept a new one", Error::in_file(&path, refusal));
                return Ok(Finding {
                    capture: Some(capture),
                    ..Finding::new(what, Evidence::Baseline, false, gist)
                });
            }
        };
        capture.verdict = Some(difference.verdict);
        capture.worst_region = difference.worst_region;
        capture.reference = (difference.verdict != Verdict::Same)
            .then(|| store("reference", &stored))
            .transpose()?;
        capture.heat_map = difference
            .heat_map
            .map(|map| store("heat", &picture::encode(&map, None, false)))
            .transpose()?;
        let mut finding =
            Finding::new(what, Evidence::Baseline, difference.verdict != Verdict::Different, "");
        finding.details = match difference.verdict {
            Verdict::Same => vec!["the same as its baseline".into()],
            Verdict::Within => ["within the limits of its baseline".into()]
                .into_iter()
                .chain(difference.details)
                .collect(),
            Verdict::Different => difference.details,
        };
        Finding { tick: difference.tick, plot: difference.plot, ..finding }
    };
    finding.tick.get_or_insert(captured.ticks[1]);
    finding.capture = Some(capture);
    Ok(finding)
}

/// The baseline's bytes, if they are this very frame: decoding takes a tenth of the time that encoding does.
fn file_if_same(baseline: &Path, frame: &Frame) -> Option<Vec<u8>> {
    files::read(baseline).ok().filter(|stored| {
        picture::adapter(stored).as_ref() == Some(&frame.adapter)
            && picture::decode(stored).is_ok_and(|picture| picture == frame.picture)
    })
}

fn differ(
    captured: &Captured,
    stored: &[u8],
    actual: &[u8],
) -> std::result::Result<Difference, Refusal> {
    Ok(match captured.content {
        Content::Frame(frame) => differ_frames(captured, frame, stored, actual)?,
        Content::Sound(sound) => {
            let found = sound::compare(&Sound::decode(stored)?, sound, &captured.step.sound_limits);
            let after = (f64::from(found.first_difference_s.unwrap_or(0.0))
                * Ticks::SECOND.0 as f64) as u64;
            Difference {
                tick: Some((captured.ticks[0] + after + 1).min(captured.ticks[1])),
                ..Difference::new(found.verdict, found.exceeded)
            }
        }
        Content::Ui(actual) => {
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
                None => Difference::new(Verdict::Same, Vec::new()),
            }
        }
        Content::Values(_) => {
            let (reference, actual) = (Trace::decode(stored)?, Trace::decode(actual)?);
            let found = trace::compare(&reference, &actual, captured.step.values_tolerance);
            let plot = found.field.as_ref().and_then(|field| plot(field, &reference, &actual));
            Difference { tick: found.tick, plot, ..Difference::new(found.verdict, found.exceeded) }
        }
    })
}

fn differ_frames(
    captured: &Captured,
    frame: &Frame,
    stored: &[u8],
    actual: &[u8],
) -> std::result::Result<Difference, Refusal> {
    let reference = picture::decode(stored)?;
    let mut rules = captured.step.frame_rules.clone();
    let other_adapter = picture::adapter(stored)
        .filter(|adapter| Some(adapter) != picture::adapter(actual).as_ref());
    let is_a_page = frame.adapter.starts_with(twin::PAGE);
    if other_adapter.is_some() && !is_a_page {
        rules.limits = rules.limits.or(Limits::ACROSS_ADAPTERS);
    }
    let found = match is_a_page {
        true => twin::compare_with_page(&reference, &frame.picture, rules)?,
        false => picture::compare(&reference, &frame.picture, &rules)?,
    };
    let mut details = found.explain();
    if let Some(blame) = frames::blame(frame, &found.changed) {
        details.insert(details.len().min(1), blame);
    }
    details.extend(other_adapter.map(|adapter| {
        format!("the looser limits across adapters apply: the baseline was drawn on {adapter}")
    }));
    let heat_map =
        (found.verdict != Verdict::Same).then(|| picture::heat_map(&reference, &frame.picture));
    Ok(Difference {
        worst_region: found.worst_tile,
        heat_map,
        ..Difference::new(found.verdict, details)
    })
}

/// A field of both traces. Of a vector, the component that differs most.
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
