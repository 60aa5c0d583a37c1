//! `pitwall coverage`: lists each subject with its best evidence.

use pitwall_checks::coverage::{CoverageIndex, Statuses, SubjectCoverage};
use pitwall_checks::report;
use pitwall_checks::results::{Evidence, Status};
use pitwall_checks::runner::{Job, Runner};
use pitwall_checks::schedule::Times;
use serde_json::json;
use soccar_io::Result;

use super::{Outcome, scratch};
use crate::cli::CommonOptions;
use crate::output::{self, Output};

pub fn run(common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let runner = common.runner()?;
    let coverage_index = runner.coverage_index()?;
    let statuses = statuses(&runner, &coverage_index)?;
    let subjects = coverage_index.graded(&statuses);
    let row = |each: &SubjectCoverage| {
        let fit = each.fitted.map_or("", |fitted| if fitted { ", fitted" } else { ", held out" });
        let failing = each.failing.iter().map(|id| match statuses.get(id) {
            Some(Status::KnownGap) => format!("{id} (known gap)"),
            _ => format!("{id} (fails)"),
        });
        let checks: Vec<_> = failing.chain(each.checks.iter().cloned()).collect();
        [each.kind_name(), each.id.clone(), format!("{}{fit}", each.evidence), checks.join(" ")]
    };
    output.answer(json!({ "subjects": subjects }), || {
        output.table(["kind", "subject", "evidence", "checks"], subjects.iter().map(row))
    });
    Ok(Outcome::of(subjects.iter().all(|subject| subject.evidence > Evidence::None)))
}

/// The checks' statuses. It starts from the last run's if nothing has changed since, and runs checks until no subject's
/// grade could improve.
fn statuses(runner: &Runner, coverage_index: &CoverageIndex) -> Result<Statuses> {
    let mut statuses = Statuses::new();
    if let Ok(last) = report::last(&runner.suite, "coverage")
        && report::is_current(runner, &last)?
    {
        statuses.extend(last.checks.into_iter().map(|check| (check.id, check.status)));
    }
    let times = Times::read_or_default(&runner.suite);
    let scratch = scratch()?;
    loop {
        let checkers = coverage_index
            .worth_running(&statuses, &times)
            .into_iter()
            .filter_map(|id| runner.checker(id));
        let jobs: Vec<_> = checkers.map(|checker| Job::Check(checker.clone().into())).collect();
        if jobs.is_empty() {
            return Ok(statuses);
        }
        let bar = output::progress(jobs.len());
        let results = runner.run_all(&jobs, scratch.path(), |_| bar.inc(1))?;
        statuses.extend(results.into_iter().map(|check| (check.id, check.status)));
    }
}
