//! `pitwall completions` and `pitwall manual`: generate shell completions and man pages.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;
use soccar_io::{Error, Result, paths};

use super::Outcome;
use crate::cli::Cli;
use crate::output::Output;

pub fn completions(shell: Shell, output: &Output) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pitwall", &mut script);
    let script = String::from_utf8_lossy(&script);
    output.answer(json!({ "script": script }), || output.say(script.trim_end()));
    Ok(Outcome::Clean)
}

/// A page for the program, and one for each command.
pub fn pages(folder: &Path, output: &Output) -> Result<Outcome> {
    let written = std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
    written.map_err(|error| Error::in_file(folder, format!("cannot write: {error}")))?;
    output.answer(json!({ "folder": folder }), || {
        output.say(format!("wrote {}", paths::display(folder)))
    });
    Ok(Outcome::Clean)
}
