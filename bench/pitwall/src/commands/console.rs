//! `pitwall` and `pitwall console`: open the terminal console.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use pitwall_checks::runner::Runner;
use pitwall_console::InitialView;
use soccar_io::{Error, Result};

use super::Outcome;
use super::diff::InStep;
use crate::cli::CommonOptions;
use crate::output;

pub fn has_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A run's folder, such as one that CI made, a session or a replay to scrub, or a file to import
    path: Option<PathBuf>,
    /// A recording of the real game, to play beside the session or the replay
    #[arg(long, value_name = "FILE", requires = "path")]
    video: Option<PathBuf>,
    #[command(flatten)]
    in_step: InStep,
}

pub fn run(arguments: Arguments, common: &CommonOptions) -> Result<Outcome> {
    let Arguments { path, video, in_step } = arguments;
    let runner = if path.as_ref().is_some_and(|path| path.is_file()) {
        common.runner_or_none()?
    } else {
        common.runner()?
    };
    let initial_view = match (path, video) {
        (Some(path), Some(video)) => {
            InitialView::Session(in_step.script(&runner.environment, &video, &path)?.into())
        }
        _ if in_step.is_given() => {
            return Err(Error::Input("--offset and --player need --video".into()));
        }
        (Some(path), None) => InitialView::of(&path)?,
        (None, _) => InitialView::Suite,
    };
    open(runner, initial_view)
}

pub fn open(runner: Runner, initial_view: InitialView) -> Result<Outcome> {
    if !has_terminal() {
        return Err(Error::Machine {
            lack: "the console needs a terminal".into(),
            fix: "run it in one, or use `pitwall check`".into(),
        });
    }
    let saved = pitwall_console::run(runner, initial_view, output::colour_allowed())?;
    for message in &saved {
        output::Output::new(false).say(message);
    }
    Ok(Outcome::Clean)
}
