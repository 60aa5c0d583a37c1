//! `pitwall check`: runs the checks, prints their results, and writes a run's folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pitwall_checks::fidelity::Record;
use pitwall_checks::report::{self, AcceptAdvice, Report};
use pitwall_checks::results::{CheckResult, Status};
use pitwall_checks::runner::{Job, Runner};
use pitwall_checks::schedule::Times;
use serde_json::json;
use soccar_io::{Error, Result, paths, text};

use super::Outcome;
use crate::cli::{CommonOptions, Target};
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
    /// Run only the checks that the last run could not, as after `refs fetch`
    #[arg(long)]
    not_run: bool,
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
    /// Leave the real game's captures out of report.html
    #[arg(long)]
    shareable: bool,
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

impl Arguments {
    /// The option that picks checks by the last run's results, if one is given.
    fn rerun_flag(&self) -> Option<&'static str> {
        if self.failed {
            Some("--failed")
        } else if self.not_run {
            Some("--not-run")
        } else {
            None
        }
    }

    fn pick_from(&self, last: &Report, jobs: &mut Vec<Job>, flag: &str) -> Result<()> {
        let is_wanted = |check: &&CheckResult| {
            (self.failed && check.status.is_failure())
                || (self.not_run && check.status == Status::NotRun)
        };
        let wanted: BTreeSet<_> =
            last.checks.iter().filter(is_wanted).map(|own| &*own.id).collect();
        jobs.retain(|job| wanted.contains(job.id()));
        if jobs.is_empty() {
            let verdict = if self.failed { "failed in" } else { "was left out of" };
            let shard = last.shard.map(|[index, count]| format!(" (shard {index}/{count})"));
            return Err(Error::Input(format!(
                "none of these checks {verdict} the last run{}, so {flag} would check nothing",
                shard.unwrap_or_default()
            )));
        }
        Ok(())
    }
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let suite = common.suite();
    let last =
        arguments.rerun_flag().map(|flag| Result::Ok((report::last(&suite.clone()?, flag)?, flag)));
    // This comes before anything else can fail, so that the folder's earlier run is never mistaken for this one.
    if let Some(folder) = &arguments.report
        && !arguments.list
    {
        report::claim(folder)?;
        // A suite that cannot be written can still be checked, but it cannot know its last run.
        let noted = report::note_as_last(&suite.clone()?, folder);
        noted.or_else(|error| if last.is_some() { Err(error) } else { Ok(()) })?;
    }
    let suite = suite?;
    let begun = Report::begin(&suite);
    let last = last.transpose()?;
    // A rerun keeps the earlier run's options. Otherwise a failure could pass only because its pack or the browser was
    // left out.
    let earlier = last.as_ref().map(|(last, _)| last.options.clone()).unwrap_or_default();
    let content = common.content().or(earlier.content);
    let mut runner = Runner::open_to_run(suite, &content, &arguments.filters)?;
    runner.strict = arguments.strict || earlier.strict;
    runner.environment.browser = arguments.target.browser()?.or(earlier.browser);
    let filters = last.is_none().then(|| arguments.filters.clone());
    let mut jobs = runner.select(&arguments.filters)?;
    if let Some((last, flag)) = last {
        arguments.pick_from(&last, &mut jobs, flag)?;
    }
    let mut whole = Vec::new();
    if let Some(shard) = arguments.shard {
        whole = jobs.iter().map(|job| job.id().to_owned()).collect();
        jobs = Times::read(&runner.suite)?.shard(jobs, Job::id, shard);
    }
    if arguments.list {
        let ids: Vec<_> = jobs.iter().map(|job| json!({ "id": job.id() })).collect();
        output.answer(json!({ "checks": ids }), || {
            for job in &jobs {
                output.say(job.id());
            }
        });
        return Ok(Outcome::Clean);
    }

    let folder = arguments.report.map_or_else(|| report::next_folder(&runner.suite), Ok)?;
    let advice = AcceptAdvice::new(jobs.iter().map(Job::id), Path::new(&paths::display(&folder)));
    let bar = output::progress(jobs.len());
    let checks = runner.run_all(&jobs, &folder, |result| {
        let accept = advice.command(result, &runner.arguments());
        bar.suspend(|| print_result(result, &folder, accept, arguments.verbose, output));
        bar.inc(1);
    })?;
    drop(bar);
    let mut report = Report { shard: arguments.shard, whole, ..begun.finish(&runner, checks) };
    report.options.filters = filters;
    report.options.shareable = arguments.shareable || earlier.shareable;
    report.write(&folder)?;
    // A suite that cannot be written can still be checked.
    let _unwritable = Record::add(&runner, &report);
    if arguments.record_times {
        let all = runner.select(&[])?;
        Times::read_or_default(&runner.suite).record(
            &runner.suite,
            all.iter().map(Job::id),
            &report.checks,
        )?;
    }
    report::tidy(&runner.suite);
    Ok(print_summary(&report, &folder, &advice, |_| runner.arguments(), output))
}

/// Prints a check's result. For a failure, it adds the files to look at and the commands to run.
pub fn print_result(
    result: &CheckResult,
    folder: &Path,
    accept: Option<String>,
    verbose: bool,
    output: &Output,
) {
    output.check(result, verbose);
    if !result.status.is_failure() {
        return;
    }
    let failures = result.findings.iter().filter(|finding| finding.status.is_failure());
    for capture in failures.filter_map(|finding| finding.capture.as_ref()) {
        for path in [Some(&capture.actual), capture.heat_map.as_ref()].into_iter().flatten() {
            output.say(format!("{:11}see {}", "", paths::display(&folder.join(path))));
        }
    }
    output.say(format!("{:11}run it again: {}", "", result.reproduce));
    if let Some(command) = accept {
        output.say(format!("{:11}accept it: {command}", ""));
    }
}

/// Prints the closing lines, or the JSON. `arguments` gives the options that name a check's suite and content.
pub fn print_summary(
    report: &Report,
    folder: &Path,
    advice: &AcceptAdvice,
    arguments: impl Fn(&CheckResult) -> String,
    output: &Output,
) -> Outcome {
    output.say(format!("\nreport: {}", paths::display(folder)));
    let captures = || report.checks.iter().flat_map(CheckResult::captures);
    let stale = captures().filter(|capture| capture.renews.is_some()).count();
    if stale > 0 {
        output.say(format!(
            "{} passed with an old digest: the picture is the same, but its inputs or the renderer have changed. Another adapter cannot pass it until you run `pitwall accept`",
            text::counted(stale, "frame")
        ));
    }
    for (label, status) in [("failed", Status::Fail), ("undecided", Status::Undecided)] {
        let checks = report.checks.iter().filter(|check| check.status == status);
        let ids: Vec<_> = checks.map(|check| check.id.as_str()).collect();
        if !ids.is_empty() {
            output.say(format!("{label}: {}", ids.join(" ")));
        }
    }
    if report.checked_nothing() {
        output.say(format!("failed: {}", report::NOTHING_RAN));
    }
    output.say(report.tally());
    let document = || {
        let accept = report.checks.iter().filter_map(|check| {
            Some(json!({ "id": check.id, "command": advice.command(check, &arguments(check))? }))
        });
        let accept: Vec<_> = accept.collect();
        json!({ "checks": report.checks, "report": folder.to_string_lossy(), "accept": accept })
    };
    if output.is_json() {
        output.answer(document(), || {});
    }
    let is_damaged = captures().any(|capture| capture.baseline_is_damaged);
    if is_damaged { Outcome::BadInput } else { Outcome::of(report.has_passed()) }
}
