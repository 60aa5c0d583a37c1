//! The terminal console. [`App`] is a state machine over key presses and finished work, and draws
//! into any ratatui backend; [`run`] connects it to a real terminal. Nothing here waits for work.

mod app;
mod model;
mod screens;
mod speaker;
mod terminal;
mod watch;
mod widgets;
mod workers;

use std::path::{Path, PathBuf};

pub use app::App;
use pitwall_checks::checker;
use pitwall_checks::report::Report;
use pitwall_session::language::Script;
use pitwall_session::watching;
use soccar_io::document::Document;
use soccar_io::{Result, files, paths};
use soccar_storage::import::Format;
use soccar_storage::replays;
pub use terminal::run;
pub use widgets::Viewer;

/// What the console shows first.
pub enum InitialView {
    Suite,
    /// A run's folder, such as one that CI made.
    Run(PathBuf, Box<Report>),
    Session(Box<Script>),
    /// Captures of motion, to score the physics against.
    Physics(Vec<PathBuf>),
    /// A file that the importer reads.
    Assets(PathBuf),
}

impl InitialView {
    pub fn of(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::Run(path.to_owned(), Report::read(path)?.into()));
        }
        if paths::has_extension(path, "replay") {
            replays::open(path)?;
            let mut viewing = soccar::Viewing::of(replays::name_of(path));
            viewing.controls = false;
            return Ok(Self::Session(watching::session(&viewing, [640, 360])?.into()));
        }
        if !paths::has_extension(path, "toml") && Format::of(path, &files::read(path)?).is_ok() {
            return Ok(Self::Assets(path.into()));
        }
        Ok(Self::Session(Box::new(checker::parse_scripts(Document::read(path)?)?.swap_remove(0))))
    }
}
