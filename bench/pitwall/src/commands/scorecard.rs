//! `pitwall scorecard`: writes the fidelity figures to `reports/scorecard.md`.

use pitwall_checks::report::{self, Report, scorecard};
use pitwall_checks::runner::{Bench, Job};
use pitwall_references::sources::Presence;
use serde_json::json;
use soccar_io::{Error, Result, files, paths};

use super::{Outcome, scratch};
use crate::cli::Place;
use crate::output::{self, Output};

pub fn run(place: &Place, output: &Output) -> Result<Outcome> {
    let bench = place.bench()?;
    let mut public = bench.sources.entries.iter().filter(|entry| entry.address.is_some());
    if public.any(|entry| bench.sources.presence(entry) != Presence::Present) {
        let lack = "some of the real game's captures are absent, and the scorecard would lose their figures".into();
        return Err(Error::Machine { lack, fix: "pitwall refs fetch".into() });
    }
    let report = match report::last(&bench.suite, "scorecard") {
        Ok(last) if is_whole(&bench, &last)? => last,
        _ => run_everything(&bench, output)?,
    };
    let statuses = report.checks.iter().map(|check| (check.id.clone(), check.status)).collect();
    let path = bench.suite.reports().join("scorecard.md");
    files::write(&path, scorecard::render(&report, &bench.survey()?.graded(&statuses)))?;
    output.answer(json!({ "scorecard": paths::shown(&path) }), || {
        output.say(format!("wrote {}", paths::shown(&path)))
    });
    Ok(Outcome::of(report.has_passed()))
}

/// Whether the last run has every result that another would give.
fn is_whole(bench: &Bench, last: &Report) -> Result<bool> {
    let ran_strictly = last.checks.iter().all(|check| check.reproduce.ends_with(" --strict"));
    let jobs = bench.select(&[])?;
    let has_all = jobs.iter().map(Job::id).eq(last.checks.iter().map(|check| &check.id));
    Ok(ran_strictly && has_all && report::is_current(bench, last)?)
}

fn run_everything(bench: &Bench, output: &Output) -> Result<Report> {
    let begun = Report::begin(&bench.suite);
    let jobs = bench.select(&[])?;
    let bar = output::progress(jobs.len());
    let checks = bench.run_all(&jobs, scratch()?.path(), |result| {
        bar.suspend(|| output.check(result, false));
        bar.inc(1);
    })?;
    Ok(begun.finish(bench, checks))
}
