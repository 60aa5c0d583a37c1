//! A module for each command.

pub mod accept;
pub mod backend;
pub mod check;
pub mod console;
mod coverage;
pub mod diff;
mod doctor;
pub mod facts;
pub mod fidelity;
pub mod host;
mod host_loop;
mod hosting;
pub mod import;
mod init;
mod manual;
pub mod merge;
pub mod physics;
#[cfg(feature = "desktop")]
pub mod play;
pub mod refs;
pub mod replay;
pub mod run;
mod scorecard;
pub mod selftest;
pub mod serve;
pub mod shrink;
mod tls;

use pitwall_checks::report::Report;
use pitwall_checks::results::CheckResult;
use pitwall_checks::runner::{Job, Runner};
use soccar_io::{Error, Result};

use crate::cli::{Cli, Command};
use crate::output::Output;

/// The answer of a command that was able to give one.
pub enum Outcome {
    Clean,
    Difference,
    /// Some input was bad, and the answer says which.
    BadInput,
}

impl Outcome {
    fn of(clean: bool) -> Self {
        if clean { Self::Clean } else { Self::Difference }
    }
}

pub fn dispatch(cli: Cli, output: &Output) -> Result<Outcome> {
    let common = &cli.common;
    match cli.command {
        None if !cli.json && console::has_terminal() => {
            console::run(console::Arguments::default(), common)
        }
        Some(Command::Console(arguments)) => console::run(arguments, common),
        Some(Command::Fidelity(arguments)) => fidelity::run(arguments, common, output),
        #[cfg(feature = "desktop")]
        Some(Command::Play { replay, viewpoint, arguments }) => {
            play::run(arguments, replay.map(|path| viewpoint.viewing(&path)), None, common, output)
        }
        #[cfg(feature = "desktop")]
        Some(Command::Record { file, arguments }) => {
            play::run(arguments, None, Some(file), common, output)
        }
        Some(Command::Serve(arguments)) => serve::run(arguments, common, output),
        Some(Command::Host(arguments)) => host::run(arguments, common, output),
        Some(Command::Backend(arguments)) => backend::run(arguments, output),
        Some(Command::Merge(arguments)) => merge::run(arguments, common, output),
        Some(Command::Init { folder }) => init::run(folder, output),
        None => check::run(check::Arguments::default(), common, output),
        Some(Command::Check(arguments)) => check::run(arguments, common, output),
        Some(Command::Run(arguments)) => run::run(arguments, common, output),
        Some(Command::Diff(arguments)) => diff::run(arguments, common, output),
        Some(Command::Physics(arguments)) => physics::run(arguments, common, output),
        Some(Command::Accept(arguments)) => accept::run(arguments, common, output),
        Some(Command::Facts(arguments)) => facts::run(arguments, output),
        Some(Command::Refs(command)) => refs::run(command, common, output),
        Some(Command::Replay(command)) => replay::run(command, common, output),
        Some(Command::Import(arguments)) => import::run(arguments, output),
        Some(Command::Shrink(arguments)) => shrink::run(arguments, common, output),
        Some(Command::Completions { shell }) => manual::completions(shell, output),
        Some(Command::Manual { folder }) => manual::pages(&folder, output),
        Some(Command::Coverage) => coverage::run(common, output),
        Some(Command::Selftest(arguments)) => selftest::run(arguments, common, output),
        Some(Command::Scorecard) => scorecard::run(common, output),
        Some(Command::Doctor) => doctor::run(common, output),
    }
}

/// A folder for captures that nobody will review.
fn scratch() -> Result<tempfile::TempDir> {
    tempfile::tempdir().map_err(|error| Error::Machine {
        lack: format!("cannot make a temporary folder: {error}"),
        fix: "point TMPDIR at a folder that you can write to".into(),
    })
}

/// Runs checks whose captures nobody will review.
fn run_aside(runner: &Runner, jobs: &[Job], done: impl Fn(&CheckResult) + Sync) -> Result<Report> {
    let begun = Report::begin(&runner.suite);
    let bar = crate::output::progress(jobs.len());
    let checks = runner.run_all(jobs, scratch()?.path(), |result| {
        bar.suspend(|| done(result));
        bar.inc(1);
    })?;
    Ok(begun.finish(runner, checks))
}
