//! `pitwall diff --like`: how alike a real frame looks to another picture, or to the clone.

use std::path::Path;

use pitwall_captures::like::Likeness;
use pitwall_captures::subject_named;
use pitwall_checks::checker;
use pitwall_compare::{Kind, Verdict, picture};
use pitwall_references::media;
use pitwall_vision::look::{self, Difference};
use serde_json::json;
use soccar_io::document::Document;
use soccar_io::{Error, Result, paths};

use super::{Arguments, Found, InputFile, recording};
use crate::cli::CommonOptions;

/// Whether B is a session, a replay or a subject.
pub(super) fn is_of_the_clone(path: &Path) -> bool {
    let is_a_subject = !path.exists()
        && path.extension().is_none()
        && ["arena", "menu"].iter().any(|kind| path.starts_with(kind));
    is_a_subject || ["toml", "replay"].iter().any(|kind| paths::has_extension(path, kind))
}

pub(super) fn compare(
    arguments: &Arguments,
    common: &CommonOptions,
    a: &InputFile,
    b: &InputFile,
) -> Result<Found> {
    if arguments.like.at.is_some() {
        return Err(Error::Input("--at does not apply to a picture".into()));
    }
    let decode = |input: &InputFile| {
        picture::decode(&input.bytes).map_err(|refusal| Error::in_file(input.path, refusal))
    };
    let (first, second) = rayon::join(|| decode(a), || decode(b));
    let is_ours = picture::adapter(&b.bytes).is_some();
    let found = Likeness::of_pictures(
        common.suite().ok().as_ref(),
        [(a.path, &first?), (b.path, &second?)],
        is_ours,
    )?;
    Ok(answer(found, arguments))
}

pub(super) fn with_the_clone(arguments: &Arguments, common: &CommonOptions) -> Result<Found> {
    let Arguments { reference, actual, .. } = arguments;
    let is_a_subject = actual.extension().is_none();
    if media::format_of(reference)?.kind() == Kind::Sound && arguments.like.at.is_none() {
        if is_a_subject {
            return Err(Error::in_file(reference, "say which of its frames to compare, with --at"));
        }
        return recording::compare(arguments, &common.environment()?);
    }
    if paths::has_extension(actual, "replay") || arguments.in_step.is_given() {
        return Err(Error::in_file(
            reference,
            "a replay, --offset and --player go with a whole video, and not with one frame",
        ));
    }
    let real = media::picture_at(reference, arguments.like.at)?;
    let found = if is_a_subject {
        let runner = common.runner_or_none()?;
        Likeness::of_subject(
            &runner,
            real,
            subject_named(runner.environment.assets(), &actual.to_string_lossy())?,
        )?
    } else {
        Likeness::of_session(
            &common.environment()?,
            &real,
            &checker::parse_scripts(Document::read(actual)?)?[0],
        )?
    };
    Ok(answer(found, arguments))
}

fn answer(found: Likeness, arguments: &Arguments) -> Found {
    let lacking = found.lacking.iter().map(|panel| format!("B lacks {panel}")).collect();
    let (verdict, mut document, mut lines) =
        by_region(found.distance, &found.regions, lacking, arguments);
    lines.push(found.method);
    document["lacking"] = json!(found.lacking);
    document["reference"] = json!(found.looks[0]);
    document["actual"] = json!(found.looks[1]);
    (verdict, document, lines)
}

pub(super) fn by_region(
    distance: f64,
    regions: &[Difference],
    lacking: Vec<String>,
    arguments: &Arguments,
) -> Found {
    let limit = arguments.like.within.unwrap_or(look::LIMIT);
    let verdict = match distance {
        _ if distance > limit || !lacking.is_empty() => Verdict::Different,
        0.0 => Verdict::Same,
        _ => Verdict::Within,
    };
    let words = regions
        .iter()
        .flat_map(|own| own.words.iter().map(|words| format!("{}: {words}", own.region)));
    let differences: Vec<_> = words.chain(lacking.clone()).collect();
    let also = if lacking.is_empty() {
        ""
    } else {
        ", and a lacking panel fails it whatever the distance"
    };
    let summary = format!("{distance:.2} {} apart (limit {limit}){also}", look::UNIT);
    let document = json!({ "verdict": verdict, "distance": distance, "unit": look::UNIT, "limit": limit, "differences": differences, "regions": regions });
    (
        verdict,
        document,
        [summary]
            .into_iter()
            .chain(regions.iter().map(ToString::to_string))
            .chain(lacking)
            .collect(),
    )
}
