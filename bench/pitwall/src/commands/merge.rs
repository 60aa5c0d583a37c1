//! `pitwall merge`: joins the runs of shards into one.

use std::path::{Path, PathBuf};

use pitwall_checks::report::{self, AcceptAdvice};
use pitwall_checks::results::Status;
use soccar_io::{Result, paths};

use super::{Outcome, check};
use crate::cli::CommonOptions;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of each shard's run
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The folder for the joined run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Leave the real game's captures out of report.html
    #[arg(long)]
    shareable: bool,
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    // Runs can be merged where there is no suite.
    let here = if common.suite.is_some() { Some(common.suite()?) } else { common.suite().ok() };
    let mut report = report::merge(&arguments.runs, &arguments.out, here, common.content())?;
    report.options.shareable |= arguments.shareable;
    report.write(&arguments.out)?;
    let ids = report.checks.iter().map(|check| check.id.as_str());
    let advice = AcceptAdvice::new(ids, Path::new(&paths::display(&arguments.out)));
    for check in report.checks.iter().filter(|check| check.status != Status::Pass) {
        check::print_result(
            check,
            &arguments.out,
            advice.command(check, &check.arguments),
            false,
            output,
        );
    }
    Ok(check::print_summary(
        &report,
        &arguments.out,
        &advice,
        |check| check.arguments.clone(),
        output,
    ))
}
