//! `pitwall coverage`

use pitwall_harness::Result;
use pitwall_harness::check::coverage::{self, Covered};
use serde_json::json;

use super::Outcome;
use crate::cli::Place;
use crate::output::Output;

pub fn run(place: &Place, output: &Output) -> Result<Outcome> {
    let subjects = coverage::survey(&place.bench()?)?;
    let row = |each: &Covered| {
        [each.kind_name(), each.id.clone(), each.evidence.to_string(), each.checks.join(" ")]
    };
    output.answer(json!({ "subjects": subjects }), || {
        output.table(["kind", "subject", "evidence", "checks"], subjects.iter().map(row))
    });
    Ok(Outcome::of(subjects.iter().all(|subject| !subject.checks.is_empty())))
}
