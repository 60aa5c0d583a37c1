//! `pitwall merge`

use std::path::PathBuf;

use pitwall_harness::check::Status;
use pitwall_harness::{Result, report};

use super::{Outcome, check};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of each shard's run
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The folder for the joined run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(arguments: Arguments, output: &Output) -> Result<Outcome> {
    let report = report::merge(&arguments.runs, &arguments.out)?;
    report.write(&arguments.out)?;
    report
        .checks
        .iter()
        .filter(|check| check.status != Status::Pass)
        .for_each(|check| output.check(check, false));
    Ok(check::conclude(&report, &arguments.out, output))
}
