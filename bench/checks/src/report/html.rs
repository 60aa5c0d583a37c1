//! Renders `report.html`, one file with its pictures and sounds inside. Its content security policy lets it load
//! nothing from the network, and run only the script that moves the sliders and switches between two sounds.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pitwall_session::language::CaptureKind;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use soccar_io::text::{escaped, figure};
use soccar_io::{Result, files};

use super::{AcceptAdvice, NOTHING_RAN, Report, real_captures};
use crate::results::{Capture, CheckResult, Evidence, Finding, Plot, Status};

const STYLE: &str = include_str!("report.css");
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data: file:; media-src data: file:";
const SCRIPT: &str = "addEventListener('input', ({ target }) => { if (target.type === 'range') target.parentNode.style.setProperty('--wipe', `${target.value}%`); });\
    addEventListener('play', ({ target }) => { for (const other of document.querySelectorAll('audio')) { if (other === target || other.paused) continue; \
    if (target.closest('.pair')?.contains(other)) target.currentTime = other.currentTime; other.pause(); } }, true);";

pub(super) fn render(report: &Report, folder: &Path, advice: &AcceptAdvice) -> Result<String> {
    let tally = report.tally();
    let script_hash = STANDARD.encode(Sha256::digest(SCRIPT));
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}; script-src 'sha256-{script_hash}'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>pitwall: {tally}</title>\n<style>\n{STYLE}</style>\n<script>{SCRIPT}</script>\n\
         <h1>pitwall: {tally}</h1>\n<p>Evidence graded <b>game</b> is a capture of the real game, which we were <b>fitted</b> to or which was \
         <b>held out</b>. A <b>baseline</b> is our own approved output, and shows only that nothing changed.</p>\n"
    );
    if report.checked_nothing() {
        let _ = writeln!(page, "<p><span class=\"status fail\">fail</span> {NOTHING_RAN}</p>");
    }
    if report.checks.iter().any(|check| advice.portable(check).is_some()) {
        let _ = writeln!(page, "<p>{}</p>", escaped(&advice.preface()));
    }
    page += &contact_sheets(report, folder)?;
    let checks = Vec::from_iter(report.worst_first());
    let sections: Result<String> = checks
        .par_iter()
        .map(|check| section(check, folder, advice, report.options.shareable))
        .collect();
    Ok(page + &sections? + "</html>\n")
}

/// For each checker that takes the same frames many times over, all of them side by side.
fn contact_sheets(report: &Report, folder: &Path) -> Result<String> {
    const FEWEST_ROWS: usize = 12;
    let mut checks: Vec<_> = report.worst_first().into_iter().collect();
    checks.sort_by_key(|check| &check.id);
    let family =
        |check: &CheckResult| check.id.rsplit_once('/').map(|(family, _)| family.to_owned());
    let frames = |check: &CheckResult| -> Vec<(String, String)> {
        let captures =
            check.findings.iter().filter_map(|each| Some((&each.what, each.capture.as_ref()?)));
        let held =
            captures.filter(|(_, each)| each.kind == CaptureKind::Frame && each.baseline.is_some());
        held.map(|(what, each)| (what.clone(), each.actual.clone())).collect()
    };
    let names =
        |check: &CheckResult| frames(check).into_iter().map(|(what, _)| what).collect::<Vec<_>>();
    let mut html = String::new();
    for rows in checks.chunk_by(|a, b| family(a) == family(b) && names(a) == names(b)) {
        if rows.len() < FEWEST_ROWS || names(rows[0]).is_empty() {
            continue;
        }
        let title = escaped(&family(rows[0]).unwrap_or_default());
        let _ = write!(
            html,
            "<details class=\"check sheet\">\n<summary>Contact sheet of <b>{title}</b></summary>\n"
        );
        for check in rows {
            let _ = write!(html, "<figure><figcaption>{}</figcaption><div>", escaped(&check.id));
            for (what, name) in frames(check) {
                let data = STANDARD.encode(files::read(&files::inside(folder, &name)?)?);
                let _ = write!(
                    html,
                    "<img alt=\"{}\" src=\"data:image/png;base64,{data}\">",
                    escaped(&what)
                );
            }
            html += "</div></figure>\n";
        }
        html += "</details>\n";
    }
    Ok(html)
}

fn section(
    check: &CheckResult,
    folder: &Path,
    advice: &AcceptAdvice,
    is_shareable: bool,
) -> Result<String> {
    let CheckResult { status, evidence, .. } = check;
    let [id, about, reproduce] =
        [&check.id, &check.about, &check.reproduce].map(|words| escaped(words));
    let evidence = check.fit().map_or(evidence.to_string(), |fit| format!("{evidence}, {fit}"));
    let open = if status.is_failure() { " open" } else { "" };
    let mut html = format!(
        "<details class=\"check\"{open}>\n<summary><span class=\"status {status}\">{status}</span> <b>{id}</b> \
         <span class=\"evidence\">{evidence}</span> <span class=\"about\">{about}</span></summary>\n<p>Run it again: <code>{reproduce}</code></p>\n"
    );
    if let Some(command) = advice.portable(check) {
        let _ = writeln!(html, "<p>Accept it: <code>{}</code></p>", escaped(&command));
    }
    let mut shown = BTreeSet::new();
    for (index, finding) in check.findings.iter().enumerate() {
        let Finding { status, what, details, place, tick, .. } = finding;
        let tick = tick.map(|tick| format!("tick {tick}"));
        let place: Vec<_> =
            [finding.fit().map(String::from), tick, place.clone()].into_iter().flatten().collect();
        let _ = writeln!(
            html,
            "<h3><span class=\"status {status}\">{status}</span> {} <small>{}</small></h3>",
            escaped(what),
            escaped(&place.join(", "))
        );
        let _ = writeln!(html, "<pre>{}</pre>", escaped(&details.join("\n")));
        if let Some(plot) = &finding.plot
            && (*status != Status::Pass || finding.evidence > Evidence::Baseline)
        {
            html += &chart(plot);
        }
        if let Some(capture) = &finding.capture {
            let is_shown_later = |later: usize| {
                let judged = check.capture_judged_by(later, CaptureKind::Frame);
                check.findings[later].source.is_some()
                    && judged.is_some_and(|own| own.actual == capture.actual)
            };
            if capture.baseline.is_some() || !(index..check.findings.len()).any(is_shown_later) {
                html += &media(capture, folder)?;
            }
        }
        let ours = check.capture_judged_by(index, CaptureKind::Frame);
        if let Some(source) = &finding.source
            && shown.insert((source, ours.map(|own| &own.actual)))
        {
            let of_this_frame = check.findings.iter().filter(|own| own.source == finding.source);
            let marks: Vec<_> = of_this_frame.flat_map(|own| own.marks.clone()).collect();
            html += &real_captures::figure(
                source,
                finding.source_at_s,
                ours,
                &marks,
                folder,
                is_shareable,
            )?;
        }
        if let Some((pair, ours)) =
            finding.like.as_ref().zip(check.capture_judged_by(index, CaptureKind::Sound))
        {
            html += &super::sounds::pair(pair, ours, folder, is_shareable)?;
        }
    }
    Ok(html + "</details>\n")
}

fn media(capture: &Capture, folder: &Path) -> Result<String> {
    let address = |kind: &str, name: &String| {
        Ok(format!(
            "data:{kind};base64,{}",
            STANDARD.encode(files::read(&files::inside(folder, name)?)?)
        ))
    };
    let image = |name, label: &str| {
        address("image/png", name).map(|address| format!("<img alt=\"{label}\" src=\"{address}\">"))
    };
    let player = |name, label: &str| {
        address("audio/flac", name).map(|address| format!("<figure><figcaption>{label}</figcaption><audio controls src=\"{address}\"></audio></figure>\n"))
    };
    Ok(match (capture.kind, &capture.reference) {
        (CaptureKind::Values | CaptureKind::Ui, _) => String::new(),
        (CaptureKind::Sound, reference) => {
            reference.as_ref().map_or(Ok(String::new()), |name| player(name, "reference"))?
                + &player(&capture.actual, "actual")?
        }
        (CaptureKind::Frame, None) => {
            format!("<figure>{}</figure>\n", image(&capture.actual, "actual")?)
        }
        (CaptureKind::Frame, Some(reference)) => {
            let reference = image(reference, "reference")?;
            let actual = image(&capture.actual, "actual")?;
            let heat = capture
                .heat_map
                .as_ref()
                .map(|name| image(name, "heat map"))
                .transpose()?
                .unwrap_or_default();
            real_captures::wipe(["the reference", "actual"], [&reference, &actual])
                + &format!("<figure><figcaption>where they differ</figcaption>{heat}</figure>\n")
        }
    })
}

fn chart(plot: &Plot) -> String {
    let points = || plot.ours.iter().chain(&plot.reference);
    let range = |pick: fn(&(f64, f64)) -> f64| {
        (points().map(pick).fold(f64::MAX, f64::min), points().map(pick).fold(f64::MIN, f64::max))
    };
    let (left, right) = range(|point| point.0);
    let (low, high) = range(|point| point.1);
    let line = |class: &str, series: &[(f64, f64)]| {
        let place = |(tick, value): &(f64, f64)| {
            format!(
                "{:.1},{:.1} ",
                (tick - left) / (right - left).max(1.0) * 600.0,
                160.0 - (value - low) / (high - low).max(1e-6) * 160.0
            )
        };
        format!(
            "<polyline class=\"{class}\" points=\"{}\"/>",
            series.iter().map(place).collect::<String>()
        )
    };
    let key = if plot.reference.is_empty() {
        ""
    } else {
        ": <span class=\"reference\">reference</span>, <span class=\"ours\">ours</span>"
    };
    format!(
        "<figure><figcaption>{}, from {} to {} over ticks {left} to {right}{key}</figcaption><svg viewBox=\"-4 -4 608 168\" width=\"608\" role=\"img\">{}{}</svg></figure>\n",
        escaped(&plot.label),
        figure(low),
        figure(high),
        plot.reference.iter().map(|point| line("reference", &[*point; 2])).collect::<String>(),
        line("ours", &plot.ours),
    )
}
