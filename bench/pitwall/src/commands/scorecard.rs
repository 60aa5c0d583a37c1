//! `pitwall scorecard`: writes the fidelity figures to `reports/scorecard.md`.

use pitwall_checks::fidelity::{Board, Record, scorecard};
use pitwall_checks::report::{self, Report};
use pitwall_checks::runner::{Job, Runner};
use pitwall_references::sources::Presence;
use serde_json::json;
use soccar_io::{Error, Result, files, paths};

use super::{Outcome, run_aside};
use crate::cli::CommonOptions;
use crate::output::Output;

pub fn run(common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let runner = common.runner()?;
    let mut public = runner.sources.entries.iter().filter(|entry| entry.address.is_some());
    if public.any(|entry| runner.sources.presence(entry) != Presence::Present) {
        let lack = "some of the real game's captures are absent, and the scorecard would lose their figures".into();
        return Err(Error::Machine { lack, fix: "pitwall refs fetch".into() });
    }
    let report = match report::last(&runner.suite, "scorecard") {
        Ok(last) if is_whole(&runner, &last)? => last,
        _ => run_aside(&runner, &runner.select(&[])?, |result| output.check(result, false))?,
    };
    let record = Record::of_run(&report);
    let path = runner.suite.reports().join("scorecard.md");
    files::write(&path, scorecard::render(&report, &Board::of(&runner, &record)))?;
    record.write_as_scorecard(&runner)?;
    output.answer(json!({ "scorecard": paths::display(&path) }), || {
        output.say(format!("wrote {}", paths::display(&path)))
    });
    Ok(Outcome::of(report.has_passed()))
}

/// Whether the last run has every result that another would give.
fn is_whole(runner: &Runner, last: &Report) -> Result<bool> {
    let ran_strictly = last.checks.iter().all(|check| check.reproduce.ends_with(" --strict"));
    let jobs = runner.select(&[])?;
    let has_all = jobs.iter().map(Job::id).eq(last.checks.iter().map(|check| &check.id));
    Ok(ran_strictly && has_all && report::is_current(runner, last)?)
}
