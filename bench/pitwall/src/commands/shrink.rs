//! `pitwall shrink`: cuts a failing session down.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use pitwall_checks::checker;
use pitwall_checks::shrink::Shrinker;
use pitwall_references::suite::Suite;
use serde_json::json;
use signal_hook::consts::SIGINT;
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, paths, text};

use super::Outcome;
use super::host_loop::on_signal;
use crate::cli::CommonOptions;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A session with an expectation that fails
    session: PathBuf,
    /// Where to write the shorter one [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How far the failing figure may move, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = 5.0, value_parser = super::diff::amount)]
    within: f64,
    /// The most sessions to play
    #[arg(long, value_name = "COUNT", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(2..))]
    tries: u32,
}

/// Refuses an output folder from which the session's replay or mapping would not be found, since those paths are
/// relative.
fn require_relative_files(document: &Document, out: &Path) -> Result<()> {
    let session = checker::parse_scripts(document.clone())?.swap_remove(0).session;
    let replay = session.start.get_ref().replay.as_ref().map(|viewing| &viewing.file);
    let found =
        |beside: &Path, name: &str| beside.with_file_name("").join(name).canonicalize().ok();
    let mut named = replay.into_iter().chain(session.mapping.as_ref().map(|mapping| &mapping.file));
    match named
        .find(|name| found(&document.path, name).is_some_and(|own| found(out, name) != Some(own)))
    {
        Some(name) => Err(Error::in_file(
            out,
            format!("`{name}` would not be found from there: write it beside the session"),
        )),
        None => Ok(()),
    }
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    if let Some(taken) = arguments.out.as_ref().filter(|out| out.exists()) {
        return Err(Error::in_file(taken, "it is already there, and `shrink` replaces nothing"));
    }
    let document = Document::read(&arguments.session)?;
    let environment = common.environment()?;
    let suite = match common.suite {
        Some(_) => Some(common.suite()?),
        None => Suite::around(&arguments.session).or_else(|| common.suite().ok()),
    };
    if let Some(out) = &arguments.out {
        require_relative_files(&document, out)?;
    }
    let bar = output::progress(arguments.tries as usize);
    let interrupted = on_signal(SIGINT);
    let shrinker = Shrinker {
        environment: &environment,
        suite: suite.as_ref(),
        document: &document,
        within: arguments.within / 100.0,
        most_tries: arguments.tries as usize,
        interrupted: &interrupted,
        tried: &|| bar.inc(1),
    };
    let shrunk = shrinker.shrink();
    bar.finish_and_clear();
    let nothing =
        "no expectation fails, so there is nothing to shrink it to; baselines are not compared";
    let shrunk = shrunk?.ok_or_else(|| Error::in_file(&arguments.session, nothing))?;
    let mut remarks = vec![format!(
        "{} of {}. It fails: {}: {}",
        shrunk.steps[1],
        text::counted(shrunk.steps[0], "step"),
        shrunk.failure.what,
        shrunk.failure.details[0]
    )];
    if !shrunk.is_minimal {
        let cause = if interrupted.load(Ordering::Relaxed) {
            "it was interrupted"
        } else {
            "the tries ran out"
        };
        remarks.push(format!("More might go, but {cause}."));
    }
    if shrunk.is_idle {
        remarks.push("It fails alike with no input, so this does not show why. Expect a figure that the input moves, such as a position.".into());
    }
    let comments: String = remarks
        .iter()
        .map(|remark| format!("# {}\n", text::printable(remark).replace('\n', " ")))
        .collect();
    let summary = remarks.join("\n");
    let session = comments + &shrunk.text;
    if let Some(out) = &arguments.out {
        files::write(out, &session)?;
    }
    let [before, after] = shrunk.steps;
    let answer = json!({
        "session": session,
        "steps_before": before,
        "steps": after,
        "tries": shrunk.tries,
        "failure": shrunk.failure,
    });
    output.answer(answer, || match &arguments.out {
        Some(out) => output.say(format!("wrote {}: {summary}", paths::display(out))),
        None => output.say(session.trim_end()),
    });
    Ok(Outcome::Clean)
}
