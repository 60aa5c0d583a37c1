//! Turns a draft into the figures of a reference, and the text of a checker against them.

use std::fmt::Write;

use pitwall_compare::picture;
use pitwall_references::figures::{FORMAT, RealFrame, Swatch};
use pitwall_session::environment::Environment;
use pitwall_vision::look;
use soccar_io::Result;
use soccar_io::text::figure;
use toml::Value;

use crate::draft::{Draft, Ours};
use crate::subject_name;

/// The limits that a new checker starts with.
const LANDMARKS_WITHIN_PX: f64 = 4.0;
const BOXES_WITHIN_PERCENT: f64 = 0.5;
const COLOURS_WITHIN: f64 = 8.0;
const PANELS_WITHIN_PERCENT: f64 = 0.5;

pub(crate) fn fitted_line(is_fitted: bool) -> String {
    format!("# It is true once anything has been tuned to this capture.\nfitted = {is_fitted}\n")
}

/// All but where it came from. The looks and the panels are measured only if the marks name a subject.
pub(crate) fn figures(draft: &Draft, ours: &Ours, environment: &Environment) -> Result<RealFrame> {
    let marks = &draft.marks;
    let swatch = |own: &crate::marks::Swatch| {
        Some(Swatch {
            name: own.name.clone(),
            rect: own.rect,
            rgb: picture::mean_colour(&draft.real, own.rect)?,
        })
    };
    let regions = if marks.subjects.is_empty() { Default::default() } else { draft.regions(ours) };
    Ok(RealFrame {
        format: FORMAT,
        labels: marks.labels.clone(),
        subjects: marks.subjects.clone(),
        size: draft.size(),
        landmarks: draft.landmarks(environment)?,
        boxes: marks.boxes.clone(),
        colours: marks.colours.iter().filter_map(swatch).collect(),
        panels: if draft.is_of_a_menu() { draft.panels() } else { Vec::new() },
        looks: look::measure(&draft.real, &regions),
        regions,
        bodies: marks.bodies.clone(),
        ..RealFrame::default()
    })
}

/// `None` if the figures have nothing to check.
pub(crate) fn text(
    draft: &Draft,
    ours: &Ours,
    real: &RealFrame,
    name: &str,
    is_fitted: bool,
) -> Option<String> {
    let mut expectations = Vec::new();
    let aspects = [
        // The camera was solved from those very landmarks.
        (
            "landmarks",
            real.own_landmarks().count(),
            LANDMARKS_WITHIN_PX * draft.scale(),
            ", fitted = true",
        ),
        ("boxes", real.boxes.len(), BOXES_WITHIN_PERCENT, ""),
        ("colours", real.colours.len(), COLOURS_WITHIN, ""),
        ("panels", real.panels.len(), PANELS_WITHIN_PERCENT, ""),
    ];
    for (aspect, _, within, fitted) in aspects.into_iter().filter(|(_, count, ..)| *count > 0) {
        expectations.push(format!("{aspect} = \"{name}\", within = {}{fitted}", figure(within)));
    }
    expectations.extend(
        real.looks.keys().map(|region| format!("looks = \"{name}\", region = \"{region}\"")),
    );
    if expectations.is_empty() {
        return None;
    }

    let subject = draft.subject().map_or("frame".into(), subject_name);
    let how = match ours.solution {
        None if draft.marks.camera.is_some() => ", in a like view. The pose is not solved",
        _ => "",
    };
    let mut text = format!(
        "about = \"Our {subject} against the real `{name}`{how}\"\n{}",
        fitted_line(is_fitted)
    );
    if let Some(at_s) = real.at_s {
        let _ = writeln!(
            text,
            "video = {{ file = {}, offset_s = {} }}",
            Value::from(real.source.as_str()),
            Value::from(at_s)
        );
    }
    text += &draft.session_text(ours.solution);
    text += "frame = \"ours\"\nbaseline = false\nexpect = [\n";
    text.extend(expectations.iter().map(|keys| format!("    {{ {keys} }},\n")));
    Some(text + "]\n")
}
