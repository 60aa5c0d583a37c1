//! `pitwall refs add`: takes in a capture of the real game, and writes a checker against it.

use std::path::PathBuf;

use pitwall_captures::add::{self, Request};
use pitwall_captures::subject_named;
use pitwall_checks::results::Status;
use pitwall_references::media;
use serde_json::json;
use soccar_io::Result;

use crate::cli::CommonOptions;
use crate::commands::Outcome;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A picture, a sound or a video
    file: PathBuf,
    /// What it shows: arena/ID, menu/ID or sound/ID. Without this, --marks or --at, a video's sound is taken
    #[arg(long, value_name = "KIND/ID")]
    subject: Option<String>,
    /// What to call the reference and its checker [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// Where it came from: who captured it, in which version of the game [default: the file's name]
    #[arg(long, value_name = "TEXT")]
    origin: Option<String>,
    /// For a picture or a video: a TOML file of landmarks, boxes and colours (docs/captures.md)
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// For a video: take only the frame at this time, such as 83.5 or 1:23.5
    #[arg(long, value_name = "TIME", value_parser = media::seconds)]
    at: Option<f64>,
    /// For a sound: take the place of an earlier capture of this name
    #[arg(long)]
    replace: bool,
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let Arguments { file, subject, name, origin, marks, at, replace } = arguments;
    let runner = common.runner()?;
    let subject =
        subject.map(|typed| subject_named(runner.environment.assets(), &typed)).transpose()?;
    let added =
        add::add(&runner, &Request { file, name, origin, subject, marks, at_s: at, replace })?;
    for note in &added.notes {
        output.say(note);
    }
    for path in &added.written {
        output.labelled(Status::Pass, "wrote", path);
    }
    output.say(format!("run it: pitwall check {}{}", added.check, runner.suite.arguments()));
    output.answer(json!(added), || {});
    Ok(Outcome::Clean)
}
