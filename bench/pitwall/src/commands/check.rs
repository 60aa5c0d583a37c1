//! `pitwall check`

use std::path::{Path, PathBuf};

use pitwall_harness::check::{Bench, Job, Status};
use pitwall_harness::report::{self, Report};
use pitwall_harness::schedule::Times;
use pitwall_harness::{Error, Result, files};
use serde_json::json;

use super::Outcome;
use crate::cli::{Place, Target};
use crate::output::{self, Output};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// Run only the checks whose id starts with one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Fail a check that cannot run because a public file is absent
    #[arg(long)]
    strict: bool,
    /// Run only the checks that failed in the last run
    #[arg(long)]
    failed: bool,
    /// Run one share of the checks, such as 2/4
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<[usize; 2]>,
    /// Keep each check's time in references/times.json, which balances shards and cores
    #[arg(long, conflicts_with = "list")]
    record_times: bool,
    /// Leave the results in this folder [default: the next reports/run-NNNN]
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// List the checks without running them
    #[arg(long)]
    list: bool,
    /// Show the findings that passed too
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    target: Target,
}

fn shard(text: &str) -> std::result::Result<[usize; 2], String> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| Some([index.trim().parse().ok()?, count.trim().parse().ok()?]));
    numbers
        .filter(|[index, count]| (1..=*count).contains(index))
        .ok_or_else(|| "write it as 2/4, counting from 1".into())
}

pub fn run(arguments: Arguments, place: &Place, output: &Output) -> Result<Outcome> {
    let mut bench = Bench::open_to_run(place.suite()?, &place.content(), &arguments.filters)?;
    bench.strict = arguments.strict;
    bench.studio.browser = arguments.target.browser()?;
    let mut jobs = bench.select(&arguments.filters)?;
    if arguments.failed {
        let last = report::latest(&bench.suite, "--failed")?;
        jobs.retain(|job| {
            last.checks.iter().any(|check| check.id == job.id() && check.status == Status::Fail)
        });
        if jobs.is_empty() {
            return Err(Error::Input(
                "none of these checks failed in the last run, so --failed would check nothing"
                    .into(),
            ));
        }
    }
    let (total, mut whole) = (jobs.len(), Vec::new());
    if let Some([index, count]) = arguments.shard {
        whole = jobs.iter().map(|job| job.id().to_owned()).collect();
        if index > total {
            return Err(Error::Input(format!(
                "shard {index}/{count} would check nothing: there are only {total} checks"
            )));
        }
        jobs = Times::read(&bench.suite)?.shard(jobs, [index, count]);
    }
    if arguments.list {
        let ids: Vec<_> = jobs.iter().map(|job| json!({ "id": job.id() })).collect();
        output
            .answer(json!({ "checks": ids }), || jobs.iter().for_each(|job| output.say(job.id())));
        return Ok(Outcome::Clean);
    }

    let folder = arguments.report.map_or_else(|| report::next_folder(&bench.suite), Ok)?;
    report::claim(&folder)?;
    let mut report = perform(&bench, &jobs, &folder, arguments.verbose, output)?;
    (report.shard, report.whole) = (arguments.shard, whole);
    report.write(&folder)?;
    if arguments.record_times {
        Times::as_a_hint(&bench.suite).record(&bench.suite, &bench.select(&[])?, &report.checks)?;
    }
    report::tidy(&bench.suite);
    Ok(conclude(&report, &folder, output))
}

/// Runs `jobs` under a progress bar, with a line for each as it ends.
pub fn perform(
    bench: &Bench,
    jobs: &[Job],
    folder: &Path,
    verbose: bool,
    output: &Output,
) -> Result<Report> {
    let bar = output::progress(jobs.len());
    let checks = bench.run_all(jobs, folder, |result| {
        bar.suspend(|| {
            output.check(result, verbose);
            if result.status == Status::Fail {
                let captures = result
                    .findings
                    .iter()
                    .filter(|finding| finding.status == Status::Fail)
                    .filter_map(|finding| finding.capture.as_ref());
                for capture in captures.filter(|capture| capture.verdict.is_some()) {
                    let paths =
                        [Some(&capture.actual), capture.heat_map.as_ref()].into_iter().flatten();
                    paths.for_each(|path| {
                        output.say(format!("{:11}see {}", "", files::shown(&folder.join(path))))
                    });
                }
                output.say(format!("{:11}run it again: {}", "", result.reproduce));
            }
        });
        bar.inc(1);
    })?;
    Ok(Report::new(checks))
}

/// The closing lines, or the JSON.
pub fn conclude(report: &Report, folder: &Path, output: &Output) -> Outcome {
    let failed: Vec<_> = report
        .checks
        .iter()
        .filter(|check| check.status == Status::Fail)
        .map(|check| check.id.as_str())
        .collect();
    output.say(format!("\nreport: {}", files::shown(folder)));
    if !failed.is_empty() {
        output.say(format!("failed: {}", failed.join(" ")));
    }
    output.say(report.tally());
    output.answer(json!({ "checks": report.checks, "report": folder.to_string_lossy() }), || {});
    let findings = report.checks.iter().flat_map(|check| &check.findings);
    let is_damaged = findings
        .filter_map(|finding| finding.capture.as_ref())
        .any(|capture| capture.baseline_is_damaged);
    if is_damaged { Outcome::BadInput } else { Outcome::of(failed.is_empty()) }
}
