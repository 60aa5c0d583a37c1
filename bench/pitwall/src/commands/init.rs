//! `pitwall init`: writes a starter suite.

use std::path::PathBuf;

use pitwall_checks::results::Status;
use serde_json::json;
use soccar_io::{Error, Result, files, paths, text};

use super::Outcome;
use crate::output::Output;

/// Files of this project's own suite that need no outside file.
macro_rules! borrowed {
    ($($path:literal),+) => { [$(($path, include_str!(concat!("../../../../", $path)))),+] };
}

const BORROWED: [(&str, &str); 6] = borrowed!(
    "checkers/camera/beckwith-kickoff.toml",
    "checkers/physics/ball-flights.toml",
    "checkers/physics/throttle-curve.toml",
    "references/game/ball-flights.json",
    "references/game/beckwith-kickoff.json",
    "references/game/driving-curves.json"
);

const OWN: [(&str, &str); 2] =
    [("checkers/example.toml", include_str!("example.toml")), ("reports/.gitignore", "*\n")];

pub fn run(folder: Option<PathBuf>, output: &Output) -> Result<Outcome> {
    let root = folder.clone().unwrap_or_default();
    let starter: Vec<_> =
        OWN.into_iter().chain(BORROWED).map(|(name, text)| (root.join(name), text)).collect();
    if let Some((taken, _)) = starter.iter().find(|(path, _)| path.exists()) {
        return Err(Error::in_file(taken, "it is already there, and `init` replaces nothing"));
    }
    for (path, text) in &starter {
        files::write(path, text)?;
        output.labelled(Status::Pass, "wrote", &paths::display(path));
    }
    let suite = folder.map_or(String::new(), |folder| {
        format!(" --suite {}", text::quoted(&paths::display(&folder)))
    });
    output.say(format!("run it: pitwall check{suite}"));
    output.answer(json!({ "written": starter.iter().map(|(path, _)| paths::display(path)).collect::<Vec<_>>() }), || {});
    Ok(Outcome::Clean)
}
