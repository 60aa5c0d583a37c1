//! `pitwall physics`: measures the clone's physics against real captures.

use std::path::PathBuf;

use pitwall_references::fidelity;
use serde_json::json;
use soccar_io::{Error, Result, files, paths};

use super::Outcome;
use crate::cli::CommonOptions;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Replays (.replay), recordings (.csv, .json), or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let mut paths = Vec::new();
    for path in arguments.files {
        if !path.is_dir() {
            paths.push(path);
            continue;
        }
        // Folders of replays often hold other tools' JSON, so JSON counts only when it is named.
        let is_capture =
            |file: &PathBuf| ["replay", "csv"].iter().any(|kind| paths::has_extension(file, kind));
        let found: Vec<_> = files::walk(&path)?.into_iter().filter(is_capture).collect();
        if found.is_empty() {
            return Err(Error::in_file(&path, "the folder has no .replay or .csv file"));
        }
        paths.extend(found);
    }
    let mut seen = std::collections::BTreeSet::new();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    let measured = fidelity::measure(&common.environment()?.empty_world(), &paths)?;
    if !measured.skipped.is_empty() {
        output.say(format!(
            "nothing to measure in {}\n({})\n",
            measured.skipped.join(", "),
            fidelity::NEEDS
        ));
    }
    output.answer(json!(measured), || {
        let row = |group: &fidelity::Group| {
            let [p50, p90, p99] =
                [group.p50, group.p90, group.p99].map(|value| format!("{value:8.3}"));
            let worst = format!(
                "{:.2} from {:.2} s in {}",
                group.worst.error, group.worst.time_s, group.worst.file
            );
            [
                group.name.name(),
                format!("{:5}", group.horizon_ticks),
                format!("{:7}", group.windows),
                p50,
                p90,
                p99,
                group.unit.into(),
                worst,
            ]
        };
        output.table(
            ["group", "ticks", "windows", "     p50", "     p90", "     p99", "unit", "worst"],
            measured.groups.iter().map(row),
        );
    });
    Ok(Outcome::Clean)
}
