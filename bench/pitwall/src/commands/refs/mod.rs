//! `pitwall refs`: fetches, adds, tracks and measures the real game's captures, and prunes baselines.

mod add;
mod track;

use std::path::{Path, PathBuf};

use pitwall_checks::results::Status;
use pitwall_checks::runner::Job;
use pitwall_checks::{checker, known_gaps};
use pitwall_references::measure;
use pitwall_references::sources::{Entry, Presence, Sources};
use pitwall_references::suite::{self, Suite};
use serde_json::json;
use soccar_io::{Error, Result, files, paths, text};

use super::Outcome;
use crate::cli::CommonOptions;
use crate::output::{self, Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Get the real game's captures that references/sources.toml lists, checking each SHA-256
    Fetch {
        /// Get only the files whose path starts with one of these
        #[arg(value_name = "FILTER")]
        filters: Vec<String>,
        /// Copy them from this folder instead of downloading
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
    /// Take in your own capture of the real game, and write a checker against it
    Add(add::Arguments),
    /// Follow the camera through a clip of the real game, from one frame in which it is known
    Track(track::Arguments),
    /// Run checks, and write what fails against the game into them as known gaps
    Pin {
        /// The checks whose id starts with one of these
        #[arg(value_name = "FILTER", required = true)]
        filters: Vec<String>,
        /// The reason for a new gap. One that is there already keeps its own
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
    /// Say which of those files are here
    Status,
    /// Measure the figures in references/game from those files again
    Measure {
        /// Write nothing, and fail if the committed figures are not what the files give
        #[arg(long)]
        verify: bool,
    },
    /// Remove the baselines that no checker captures
    Prune {
        /// Only list them
        #[arg(long)]
        dry_run: bool,
    },
}

pub fn run(command: Command, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    match command {
        Command::Fetch { filters, from } => {
            fetch(&Sources::open(&common.suite()?)?, &filters, from.as_deref(), output)
        }
        Command::Add(arguments) => add::run(arguments, common, output),
        Command::Track(arguments) => track::run(arguments, common, output),
        Command::Pin { filters, why } => pin(common, &filters, why.as_deref(), output),
        Command::Status => Ok(status(&Sources::open(&common.suite()?)?, output)),
        Command::Measure { verify } => measure(&common.suite()?, verify, output),
        Command::Prune { dry_run } => prune(&common.suite()?, dry_run, output),
    }
}

fn pin(
    common: &CommonOptions,
    filters: &[String],
    why: Option<&str>,
    output: &Output,
) -> Result<Outcome> {
    let runner = common.runner()?;
    let jobs = runner.select(filters)?;
    let mut changes = Vec::new();
    for (job, result) in jobs.iter().zip(super::run_aside(&runner, &jobs, |_| {})?.checks) {
        let Job::Check(checker) = job else { continue };
        for change in known_gaps::pin(checker, &result, why)? {
            output.labelled(Status::KnownGap, "wrote", &format!("{}: {change}", checker.id));
            changes.push(json!({ "id": checker.id, "change": change }));
        }
    }
    output.answer(json!({ "changed": changes }), || {
        output.say(format!("{} changed", text::counted(changes.len(), "expectation")))
    });
    Ok(Outcome::Clean)
}

fn fetch(
    sources: &Sources,
    filters: &[String],
    from: Option<&Path>,
    output: &Output,
) -> Result<Outcome> {
    if let Some(folder) = from.filter(|folder| !folder.is_dir()) {
        return Err(Error::in_file(folder, "there is no such folder"));
    }
    let listed: Vec<_> =
        sources.entries.iter().filter(|entry| suite::matches(&entry.path, filters)).collect();
    if listed.is_empty() {
        return Err(Error::Input("references/sources.toml lists no such file".into()));
    }
    let mut fetched = Vec::new();
    let mut absent = Vec::new();
    let mut refused = Vec::new();
    let bar = output::progress(listed.len());
    for entry in
        bar.wrap_iter(listed.iter()).filter(|entry| sources.presence(entry) != Presence::Present)
    {
        if !from.map_or(entry.address.is_some(), |folder| folder.join(&entry.path).exists()) {
            absent.push(&entry.path);
            continue;
        }
        match sources.fetch(entry, from) {
            Ok(()) => fetched.push(&entry.path),
            // One wrong file does not hold up the rest, but a dead network would fail them all.
            Err(Error::Input(cause)) => refused.push(cause),
            Err(error) => return Err(error),
        }
    }
    drop(bar);
    let kept = listed.len() - fetched.len() - absent.len() - refused.len();
    for path in &absent {
        output.labelled(Status::NotRun, "absent", path);
    }
    output.say(format!(
        "{} fetched, {kept} already here and {} absent, in {}",
        fetched.len(),
        absent.len(),
        paths::display(&sources.folder)
    ));
    if let Some(folder) = from
        && absent.len() == listed.len()
    {
        return Err(Error::in_file(
            folder,
            format!("it has none of the listed files, such as {}", absent[0]),
        ));
    }
    if !refused.is_empty() {
        return Err(Error::Input(refused.join("\n")));
    }
    output.answer(
        json!({ "fetched": fetched, "absent": absent, "folder": sources.folder.to_string_lossy() }),
        || {},
    );
    Ok(Outcome::Clean)
}

fn status(sources: &Sources, output: &Output) -> Outcome {
    let files: Vec<_> =
        sources.entries.iter().map(|entry| (entry, sources.presence(entry))).collect();
    let count = |wanted| files.iter().filter(|(_, presence)| *presence == wanted).count();
    let describe = |(entry, presence): &(&Entry, Presence)| {
        let mut fields = json!(entry);
        fields["status"] = json!(presence);
        fields
    };
    let document = json!({
        "files": files.iter().map(describe).collect::<Vec<_>>(),
        "folder": sources.folder.to_string_lossy(),
    });
    output.answer(document, || {
        for (entry, presence) in &files {
            let (status, label) = match presence {
                Presence::Present => (Status::Pass, "present"),
                Presence::Absent => (Status::NotRun, "absent"),
                Presence::Altered => (Status::Fail, "altered"),
            };
            output.labelled(status, label, &entry.path);
        }
        let [present, absent, altered] =
            [Presence::Present, Presence::Absent, Presence::Altered].map(count);
        let advice = if present < files.len() { "; `pitwall refs fetch` gets them" } else { "" };
        output.say(format!(
            "{present} present, {absent} absent and {altered} altered, in {}{advice}",
            paths::display(&sources.folder)
        ));
    });
    Outcome::of(count(Presence::Altered) == 0)
}

fn measure(suite: &Suite, verify: bool, output: &Output) -> Result<Outcome> {
    let mut changed = Vec::new();
    for (path, text) in measure::remeasure(suite, &Sources::open(suite)?, verify)? {
        let shown = paths::display(&path);
        if files::read_text(&path).is_ok_and(|committed| committed == text) {
            output.labelled(Status::Pass, "same", &shown);
            continue;
        }
        if verify {
            output.labelled(Status::Fail, "different", &shown);
        } else {
            files::write(&path, text)?;
            output.labelled(Status::Pass, "wrote", &shown);
        }
        changed.push(shown);
    }
    output.answer(json!({ "changed": changed }), || {});
    Ok(Outcome::of(!verify || changed.is_empty()))
}

fn prune(suite: &Suite, dry_run: bool, output: &Output) -> Result<Outcome> {
    let orphans = checker::orphans(suite, &checker::read_all(suite)?)?;
    let root = suite.baselines();
    for path in orphans.iter().map(|orphan| root.join(orphan)) {
        if !dry_run {
            std::fs::remove_file(&path).map_err(|error| Error::in_file(&path, error))?;
            // Only an empty folder can be removed, so this stops at the first that is still in use.
            let _ = path
                .ancestors()
                .skip(1)
                .take_while(|folder| *folder != root)
                .try_for_each(std::fs::remove_dir);
        }
        output.labelled(
            Status::NotRun,
            if dry_run { "orphan" } else { "removed" },
            &paths::display(&path),
        );
    }
    output.say(text::counted(orphans.len(), "orphaned baseline"));
    output.answer(json!({ "orphans": orphans, "removed": !dry_run }), || {});
    Ok(Outcome::Clean)
}
