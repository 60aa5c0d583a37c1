//! `pitwall accept`

use std::path::PathBuf;

use pitwall_harness::accept::{self, Acceptance};
use pitwall_harness::check::{Job, Status};
use pitwall_harness::report::Report;
use pitwall_harness::{Error, Result, files, suite, text};
use serde_json::json;

use super::{Outcome, scratch};
use crate::cli::Place;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// Accept only for the checks whose id starts with one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Take the captures from a run's folder, such as CI's, instead of playing the sessions again
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Accept frames drawn on a GPU, or on another adapter than their baseline's
    #[arg(long)]
    any_adapter: bool,
}

pub fn run(arguments: Arguments, place: &Place, output: &Output) -> Result<Outcome> {
    let (bench, scratch) = (place.bench()?, scratch()?);
    let mut jobs = bench.select(&arguments.filters)?;
    let folder = arguments.from.as_deref().unwrap_or(scratch.path());
    let mut results = if arguments.from.is_some() {
        Report::read(folder)?.checks
    } else {
        jobs.retain(
            |job| matches!(job, Job::Check(checker) if checker.baselines().next().is_some()),
        );
        let bar = output::progress(jobs.len());
        bench.run_all(&jobs, folder, |_| bar.inc(1))?
    };
    results.retain(|result| suite::matches(&result.id, &arguments.filters));
    if results.is_empty() {
        return Err(Error::Input(
            "none of these checks captures anything for a baseline, so there is nothing to accept"
                .into(),
        ));
    }

    // All are vetted before any is written, so that a refusal changes nothing.
    let prepare = |capture| Acceptance::prepare(&bench, folder, capture, arguments.any_adapter);
    let acceptances =
        results.iter().flat_map(accept::pending).map(prepare).collect::<Result<Vec<_>>>()?;
    for acceptance in &acceptances {
        acceptance.apply()?;
        output.labelled(
            Status::Pass,
            if acceptance.is_new() { "added" } else { "replaced" },
            &files::shown(&acceptance.path),
        );
    }

    let mut still_failing = Vec::new();
    for mut result in results {
        result.findings.retain(|finding| {
            finding.status == Status::Fail
                && !finding.capture.as_ref().is_some_and(accept::is_pending)
        });
        if !result.findings.is_empty() {
            output.check(&result, false);
            still_failing.push(result.id);
        }
    }
    let rest = if still_failing.is_empty() {
        ""
    } else {
        "; the failures above are not ones that a baseline can mend"
    };
    output.say(format!("{} accepted{rest}", text::counted(acceptances.len(), "baseline")));
    let accepted: Vec<_> =
        acceptances.iter().map(|acceptance| files::shown(&acceptance.path)).collect();
    output.answer(json!({ "accepted": accepted, "still_failing": still_failing }), || {});
    Ok(Outcome::of(still_failing.is_empty()))
}
