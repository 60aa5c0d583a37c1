//! `pitwall shrink`

use std::path::PathBuf;

use pitwall_harness::document::Document;
use pitwall_harness::shrink::Shrinker;
use pitwall_harness::suite::Suite;
use pitwall_harness::{Error, Result, files, text};
use serde_json::json;

use super::Outcome;
use crate::cli::Place;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A session with an expectation that fails
    session: PathBuf,
    /// Where to write the shorter one [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How far the failing figure may move, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = 5)]
    within: u32,
    /// The most sessions to play
    #[arg(long, value_name = "COUNT", default_value_t = 2000)]
    tries: usize,
}

pub fn run(arguments: Arguments, place: &Place, output: &Output) -> Result<Outcome> {
    if let Some(taken) = arguments.out.as_ref().filter(|out| out.exists()) {
        return Err(Error::in_file(taken, "it is already there, and `shrink` replaces nothing"));
    }
    let (document, studio) = (Document::read(&arguments.session)?, place.studio()?);
    let suite = match place.suite {
        Some(_) => Some(place.suite()?),
        None => Suite::around(&arguments.session).or_else(|| place.suite().ok()),
    };
    let bar = output::progress(arguments.tries);
    let shrinker = Shrinker {
        studio: &studio,
        suite: suite.as_ref(),
        document: &document,
        within: f64::from(arguments.within) / 100.0,
        most_tries: arguments.tries,
        tried: &|| bar.inc(1),
    };
    let shrunk = shrinker.shrink();
    bar.finish_and_clear();
    let nothing =
        "no expectation fails, so there is nothing to shrink it to; baselines are not compared";
    let shrunk = shrunk?.ok_or_else(|| Error::in_file(&arguments.session, nothing))?;
    let gist = format!(
        "{} of {}, after {} tries{}. It fails: {}: {}",
        shrunk.steps[1],
        text::counted(shrunk.steps[0], "step"),
        shrunk.tries,
        if shrunk.is_least { "" } else { ", which ran out" },
        shrunk.failure.what,
        shrunk.failure.details[0]
    );
    let session = format!("# {}\n{}", text::printable(&gist).replace('\n', " "), shrunk.text);
    if let Some(out) = &arguments.out {
        files::write(out, &session)?;
    }
    let [before, after] = shrunk.steps;
    let answer = json!({ "session": session, "steps_before": before, "steps": after, "tries": shrunk.tries, "failure": shrunk.failure });
    output.answer(answer, || match &arguments.out {
        Some(out) => output.say(format!("wrote {}: {gist}", files::shown(out))),
        None => output.say(session.trim_end()),
    });
    Ok(Outcome::Clean)
}
