//! The terminal console. [`App`] is a state machine over key presses and finished work, and draws
//! into any ratatui backend; [`run`] connects it to a real terminal. Nothing here waits for work.

mod app;
mod desk;
mod screens;
mod speaker;
mod terminal;
mod watch;
mod widgets;
mod work;

use std::path::{Path, PathBuf};

pub use app::App;
use pitwall_harness::document::Document;
use pitwall_harness::report::Report;
use pitwall_harness::session::Script;
use pitwall_harness::{Result, replays};
pub use terminal::run;
pub use widgets::Viewer;

/// What the console shows first.
pub enum Opening {
    Suite,
    /// A run's folder, such as one that CI made.
    Run(PathBuf, Box<Report>),
    Session(Box<Script>),
    /// A file that the importer reads.
    Assets(PathBuf),
}

impl Opening {
    pub fn of(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::Run(path.to_owned(), Report::read(path)?.into()));
        }
        if pitwall_harness::files::has_extension(path, "replay") {
            replays::open(path)?;
            let mut viewing = soccar::Viewing::of(replays::name_of(path));
            viewing.controls = false;
            return Ok(Self::Session(replays::session(&viewing, [640, 360])?.into()));
        }
        if !pitwall_harness::files::has_extension(path, "toml")
            && pitwall_harness::import::Format::of(path, &pitwall_harness::files::read(path)?)
                .is_ok()
        {
            return Ok(Self::Assets(path.into()));
        }
        Ok(Self::Session(Box::new(Script::parse(Document::read(path)?)?.swap_remove(0))))
    }
}
