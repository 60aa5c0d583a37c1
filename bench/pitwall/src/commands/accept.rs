//! `pitwall accept`: makes captures the new baselines, and renews old digests.

use std::path::{Path, PathBuf};

use pitwall_checks::accept::{self, Acceptance, Overrides, Renewal};
use pitwall_checks::baselines::Renewals;
use pitwall_checks::report::Report;
use pitwall_checks::results::{Capture, CheckResult, Status};
use pitwall_checks::runner::{Job, Runner};
use pitwall_references::suite;
use serde_json::json;
use soccar_io::{Error, Result, paths, text};

use super::{Outcome, scratch};
use crate::cli::CommonOptions;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// Accept only for the checks whose id starts with one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Take the captures from a run's folder, such as CI's, instead of playing the sessions again
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Take each filter as a check's whole id
    #[arg(long, requires = "filters")]
    exact: bool,
    /// Accept frames drawn on a GPU, and move the baselines that another adapter drew to this one
    #[arg(long)]
    any_adapter: bool,
    /// Accept from a run that had other checkers, or another --pack, --collision-meshes or --nexto
    #[arg(long, requires = "from")]
    any_content: bool,
    /// Write nothing, and fail if any baseline or digest would change
    #[arg(long)]
    verify: bool,
}

impl Arguments {
    fn picks(&self, id: &str) -> bool {
        if self.exact {
            self.filters.iter().any(|filter| filter == id)
        } else {
            suite::matches(id, &self.filters)
        }
    }

    fn replaces(&self, capture: &Capture) -> bool {
        let moves =
            self.any_adapter && capture.baseline.is_some() && capture.other_adapter.is_some();
        moves || accept::is_pending(capture)
    }

    fn results(&self, runner: &Runner, folder: &Path) -> Result<Vec<CheckResult>> {
        let mut jobs = runner.select(&self.filters)?;
        let mut results = if self.from.is_some() {
            Report::read(folder)?.checks
        } else {
            jobs.retain(|job| {
                self.picks(job.id())
                    && matches!(job, Job::Check(checker) if checker.baselines().next().is_some())
            });
            let bar = output::progress(jobs.len());
            runner.run_all(&jobs, folder, |_| bar.inc(1))?
        };
        results.retain(|result| self.picks(&result.id));
        if results.is_empty() {
            let cause = match self.from {
                Some(_) => "is in that run",
                None => "captures anything for a baseline",
            };
            return Err(Error::Input(format!(
                "none of these checks {cause}, so there is nothing to accept"
            )));
        }
        Ok(results)
    }
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let runner = common.runner()?;
    let scratch = scratch()?;
    let folder = arguments.from.as_deref().unwrap_or(scratch.path());
    let results = arguments.results(&runner, folder)?;

    // Every capture is checked before any is written, so that a refusal changes nothing.
    let overrides =
        Overrides { any_adapter: arguments.any_adapter, any_content: arguments.any_content };
    let mut acceptances = Vec::new();
    let mut renewals = Vec::new();
    for result in &results {
        if arguments.verify {
            accept::require_same_inputs(&runner, folder, result, overrides)?;
        }
        for capture in result.captures() {
            if arguments.replaces(capture) {
                acceptances.push(Acceptance::prepare(&runner, folder, result, capture, overrides)?);
            } else {
                renewals.extend(Renewal::prepare(&runner, folder, result, capture));
            }
        }
    }
    let accepted: Vec<_> = acceptances.iter().map(|own| paths::display(&own.path)).collect();
    let renewed: Vec<_> = renewals.iter().map(|own| paths::display(&own.path)).collect();
    if arguments.verify {
        for path in &accepted {
            output.labelled(Status::Fail, "different", path);
        }
        for path in &renewed {
            output.labelled(Status::Fail, "old", path);
        }
        let [baselines, digests] = [(&accepted, "baseline"), (&renewed, "digest")]
            .map(|(paths, noun)| text::counted(paths.len(), noun));
        output.say(format!("`pitwall accept` would change {baselines} and renew {digests}"));
        output.answer(json!({ "accepted": accepted, "renewed": renewed }), || {});
        return Ok(Outcome::of(accepted.is_empty() && renewed.is_empty()));
    }
    for (acceptance, path) in acceptances.iter().zip(&accepted) {
        acceptance.apply()?;
        output.labelled(Status::Pass, if acceptance.is_new() { "added" } else { "replaced" }, path);
    }
    if !(accepted.is_empty() && renewed.is_empty()) {
        let mut kept = Renewals::read(&runner.suite);
        for renewal in renewals {
            renewal.apply(&mut kept)?;
        }
        kept.write(&runner.suite)?;
    }

    let mut still_failing = Vec::new();
    for mut result in results {
        result.findings.retain(|finding| {
            finding.status.is_failure() && !finding.capture.as_ref().is_some_and(accept::is_pending)
        });
        if !result.findings.is_empty() {
            output.check(&result, false);
            still_failing.push(result.id);
        }
    }
    let mut tally = format!("{} accepted", text::counted(accepted.len(), "baseline"));
    if !renewed.is_empty() {
        tally += &format!(", and {} renewed", text::counted(renewed.len(), "digest"));
    }
    if !still_failing.is_empty() {
        tally += "; the failures above are not ones that a baseline can mend";
    }
    output.say(tally);
    let document =
        json!({ "accepted": accepted, "renewed": renewed, "still_failing": still_failing });
    output.answer(document, || {});
    Ok(Outcome::of(still_failing.is_empty()))
}
