//! `pitwall merge`

use std::path::{Path, PathBuf};

use pitwall_harness::check::Status;
use pitwall_harness::report::{self, Advice};
use pitwall_harness::{Result, files};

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
    if let Some(suite) = report.local_suite() {
        let _cannot_be_written = report::note_as_last(&suite, &arguments.out);
    }
    let ids = report.checks.iter().map(|check| check.id.as_str());
    let advice = Advice::new(ids, Path::new(&files::shown(&arguments.out)));
    for check in report.checks.iter().filter(|check| check.status != Status::Pass) {
        check::tell(check, &arguments.out, advice.command(check, &check.arguments), false, output);
    }
    Ok(check::conclude(&report, &arguments.out, &advice, |check| check.arguments.clone(), output))
}
