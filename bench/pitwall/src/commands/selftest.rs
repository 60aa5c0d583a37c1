//! `pitwall selftest`: seeds each fault, and sees that its check catches it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use pitwall_checks::report;
use pitwall_checks::results::{CheckResult, Distance, Status};
use pitwall_checks::runner::{Job, Runner};
use pitwall_checks::schedule::Times;
use pitwall_references::suite;
use pitwall_session::faults::{FAULTS, Fault};
use serde_json::json;
use soccar_io::{Error, Result, text};

use super::{Outcome, scratch};
use crate::cli::CommonOptions;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// Seed only the faults whose name starts with one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Take the last run's word for which checks pass without a fault, instead of running them again
    #[arg(long)]
    after_check: bool,
    /// Fail a fault whose check is missing or cannot run
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Caught,
    Missed,
    NotRun,
}

impl Verdict {
    fn label(self) -> (Status, &'static str) {
        match self {
            Self::Caught => (Status::Pass, "caught"),
            Self::Missed => (Status::Fail, "missed"),
            Self::NotRun => (Status::NotRun, "not-run"),
        }
    }
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let faults: Vec<_> = FAULTS
        .iter()
        .copied()
        .filter(|fault| suite::matches(fault.name, &arguments.filters))
        .collect();
    if faults.is_empty() {
        let names: Vec<_> = FAULTS.iter().map(|fault| fault.name).collect();
        return Err(Error::Input(text::unknown("fault", &arguments.filters[0], &names)));
    }
    let runner = common.runner()?;
    let scratch = scratch()?;
    let bar = output::progress(faults.len());
    let unseeded: BTreeMap<_, _> =
        faults.iter().map(|fault| (fault.caught_by, OnceLock::new())).collect();
    if arguments.after_check {
        let last = report::last(&runner.suite, "--after-check")?;
        if !report::is_current(&runner, &last)? {
            return Err(Error::Input("--after-check needs a run of the suite as it is, and it has changed since the last".into()));
        }
        for check in last.checks {
            if let Some(result) = unseeded.get(check.id.as_str()) {
                let _is_listed_twice = result.set(Ok(check));
            }
        }
    }
    let one = |fault: &Fault| {
        let (verdict, how) =
            seed(&runner, *fault, &unseeded[fault.caught_by], &scratch.path().join(fault.name))?;
        let (status, label) = verdict.label();
        bar.suspend(|| {
            output.labelled(
                status,
                label,
                &format!("{} [{}]\n{:11}{how}", fault.name, fault.caught_by, ""),
            )
        });
        bar.inc(1);
        let fields = json!({
            "name": fault.name,
            "caught": verdict == Verdict::Caught,
            "status": label,
            "about": fault.about,
            "check": fault.caught_by,
            "detail": how,
        });
        Ok((verdict, fields))
    };
    let results =
        Times::read_or_default(&runner.suite).in_parallel(&faults, |fault| fault.caught_by, one)?;
    drop(bar);
    let [caught, missed, not_run] = [Verdict::Caught, Verdict::Missed, Verdict::NotRun]
        .map(|wanted| results.iter().filter(|(verdict, _)| *verdict == wanted).count());
    let rest = if not_run > 0 { format!(", and {not_run} not run") } else { String::new() };
    output.say(format!("\n{caught} of {} caught{rest}", text::counted(caught + missed, "fault")));
    let results: Vec<_> = results.into_iter().map(|(_, fields)| fields).collect();
    output.answer(json!({ "faults": results }), || {});
    Ok(Outcome::of(caught > 0 && missed == 0 && !(arguments.strict && not_run > 0)))
}

/// A fault is caught only if its check passes without it and fails with it.
fn seed(
    runner: &Runner,
    fault: Fault,
    unseeded: &OnceLock<Result<CheckResult>>,
    folder: &Path,
) -> Result<(Verdict, String)> {
    let Some(checker) = runner.checker(fault.caught_by) else {
        return Ok((Verdict::NotRun, "the suite has no such check".into()));
    };
    let job = Job::Check(Box::new(checker.clone()));
    let unseeded =
        unseeded.get_or_init(|| runner.run(&job, folder)).as_ref().map_err(Error::clone)?;
    if unseeded.status.is_failure() {
        return Ok((Verdict::Missed, "the check does not pass even without the fault".into()));
    }
    if let Some(why) = first_with(Status::NotRun, unseeded) {
        return Ok((Verdict::NotRun, why));
    }
    let mut seeded = runner.with_fault(fault.seed).run(&job, folder)?;
    // A fault may also nudge a known gap, so what it takes furthest from the game is named.
    seeded.findings.sort_by(|a, b| {
        let [a, b] =
            [a, b].map(|own| own.distance.as_ref().and_then(Distance::ratio).unwrap_or(0.0));
        b.total_cmp(&a)
    });
    Ok(match first_with(Status::Fail, &seeded) {
        Some(how) => (Verdict::Caught, how),
        None => (Verdict::Missed, format!("the check does not fail. {}", fault.about)),
    })
}

fn first_with(status: Status, result: &CheckResult) -> Option<String> {
    let finding = result.findings.iter().find(|finding| finding.status == status)?;
    let summary = &finding.details[..finding.details.len().min(2)];
    Some(format!("{}: {}", finding.what, summary.join("; ")))
}
