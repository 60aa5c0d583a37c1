//! `pitwall selftest`

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use pitwall_harness::check::{Bench, Job, Status};
use pitwall_harness::schedule::Times;
use pitwall_harness::{Error, Result, report, suite, text};
use serde_json::json;
use soccar::Fault;

use super::{Outcome, scratch};
use crate::cli::Place;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// Seed only the faults whose name starts with one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Take the last run's word for which checks pass without a fault, instead of running them again
    #[arg(long)]
    after_check: bool,
}

pub fn run(arguments: Arguments, place: &Place, output: &Output) -> Result<Outcome> {
    let faults: Vec<_> = Fault::ALL
        .iter()
        .copied()
        .filter(|fault| suite::matches(fault.name(), &arguments.filters))
        .collect();
    if faults.is_empty() {
        let names: Vec<_> = Fault::ALL.iter().map(|fault| fault.name()).collect();
        return Err(Error::Input(text::unknown("fault", &arguments.filters[0], &names)));
    }
    let (bench, scratch, bar) = (place.bench()?, scratch()?, output::progress(faults.len()));
    let unseeded: BTreeMap<_, _> =
        faults.iter().map(|fault| (fault.caught_by(), OnceLock::new())).collect();
    if arguments.after_check {
        let last = report::latest(&bench.suite, "--after-check")?;
        if report::is_latest_stale(&bench.suite)? {
            return Err(Error::Input("--after-check needs a run of the suite as it is, and it has changed since the last".into()));
        }
        for check in last.checks {
            unseeded.get(check.id.as_str()).map(|status| status.set(Ok(check.status)));
        }
    }
    let one = |fault: &Fault| {
        let (caught, how) =
            seed(&bench, *fault, &unseeded[fault.caught_by()], &scratch.path().join(fault.name()))?;
        let (status, label) =
            if caught { (Status::Pass, "caught") } else { (Status::Fail, "missed") };
        bar.suspend(|| {
            output.labelled(
                status,
                label,
                &format!("{} [{}]\n{:11}{how}", fault.name(), fault.caught_by(), ""),
            )
        });
        bar.inc(1);
        Ok(
            json!({ "name": fault.name(), "caught": caught, "about": fault.about(), "check": fault.caught_by(), "detail": how }),
        )
    };
    let results =
        Times::as_a_hint(&bench.suite).in_parallel(&faults, |fault| fault.caught_by(), one)?;
    drop(bar);
    let caught = results.iter().filter(|result| result["caught"] == true).count();
    output.say(format!("\n{caught} of {} caught", text::counted(results.len(), "fault")));
    output.answer(json!({ "faults": results }), || {});
    Ok(Outcome::of(caught == faults.len()))
}

/// A fault is caught only if its check passes without it and fails with it.
fn seed(
    bench: &Bench,
    fault: Fault,
    unseeded: &OnceLock<Result<Status>>,
    folder: &Path,
) -> Result<(bool, String)> {
    let Some(checker) = bench.checkers.iter().find(|checker| checker.id == fault.caught_by())
    else {
        return Ok((false, "the suite has no such check".into()));
    };
    let job = Job::Check(Box::new(checker.clone()));
    if unseeded.get_or_init(|| Ok(bench.run(&job, folder)?.status)).clone()? > Status::KnownGap {
        return Ok((false, "the check does not pass even without the fault".into()));
    }
    let seeded =
        Bench { studio: bench.studio.with_fault(fault), ..bench.clone() }.run(&job, folder)?;
    Ok(match seeded.findings.iter().find(|finding| finding.status == Status::Fail) {
        Some(finding) => (
            true,
            format!(
                "{}: {}",
                finding.what,
                finding.details.iter().take(2).cloned().collect::<Vec<_>>().join("; ")
            ),
        ),
        None => (false, format!("the check still passes. {}", fault.about())),
    })
}
