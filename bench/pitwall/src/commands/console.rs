//! `pitwall` and `pitwall console`: open the terminal console.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use pitwall_console::InitialView;
use soccar_io::{Error, Result};

use super::Outcome;
use crate::cli::CommonOptions;
use crate::output;

pub fn has_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub fn run(path: Option<PathBuf>, common: &CommonOptions) -> Result<Outcome> {
    let is_loose = path.as_ref().is_some_and(|path| path.is_file())
        && common.suite.is_none()
        && common.suite().is_err();
    // A file needs no suite, so an empty one stands in. Unsaved edits are rescued there.
    let empty = dirs::cache_dir()
        .map(|cache| cache.join("pitwall/no-suite"))
        .filter(|folder| is_loose && std::fs::create_dir_all(folder.join("checkers")).is_ok());
    let runner =
        CommonOptions { suite: empty.or(common.suite.clone()), ..common.clone() }.runner()?;
    let initial_view = path.map_or(Ok(InitialView::Suite), |path| InitialView::of(&path))?;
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
