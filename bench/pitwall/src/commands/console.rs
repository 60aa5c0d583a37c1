//! `pitwall` and `pitwall console`: open the terminal console.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use pitwall_console::Opening;
use soccar_io::{Error, Result};

use super::Outcome;
use crate::cli::Place;
use crate::output;

pub fn has_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub fn run(path: Option<PathBuf>, place: &Place) -> Result<Outcome> {
    let is_loose = path.as_ref().is_some_and(|path| path.is_file())
        && place.suite.is_none()
        && place.suite().is_err();
    // A file needs no suite, so an empty one stands in. Unsaved edits are rescued there.
    let empty = dirs::cache_dir()
        .map(|cache| cache.join("pitwall/no-suite"))
        .filter(|folder| is_loose && std::fs::create_dir_all(folder.join("checkers")).is_ok());
    let bench = Place { suite: empty.or(place.suite.clone()), ..place.clone() }.bench()?;
    let opening = path.map_or(Ok(Opening::Suite), |path| Opening::of(&path))?;
    if !has_terminal() {
        return Err(Error::Machine {
            lack: "the console needs a terminal".into(),
            fix: "run it in one, or use `pitwall check`".into(),
        });
    }
    let rescued = pitwall_console::run(bench, opening, output::colour_allowed())?;
    for news in rescued.iter() {
        output::Output::new(false).say(news);
    }
    Ok(Outcome::Clean)
}
