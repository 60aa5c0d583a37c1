//! What a check is given to run with.

use std::path::Path;

use pitwall_references::sources::{Absent, Sources};
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use soccar_io::{Error, Result, files};
use soccar_replay::Replay;

use crate::baselines::Renewals;
use crate::results::Finding;

pub(crate) struct Context<'a> {
    /// The check's id.
    pub id: &'a str,
    /// The rest of the checker's file, such as `[start]` and `size`.
    pub script: &'a Script,
    /// Make games with its `new_game`, so that they have the run's content and seeded fault.
    pub environment: &'a Environment,
    pub suite: &'a Suite,
    pub sources: &'a Sources,
    pub renewals: &'a Renewals,
    /// The id and the script of every check in the suite.
    pub all_scripts: &'a [(&'a str, &'a Script)],
    /// The run's folder, where captures are kept.
    pub folder: &'a Path,
    /// Whether the check fails when a public file that it needs is absent.
    pub strict: bool,
}

impl Context<'_> {
    /// The findings of a check that cannot run, because an outside file is absent.
    pub fn not_run(&self, absent: Absent) -> Vec<Finding> {
        vec![Finding::for_absent_file(absent, self.strict)]
    }

    /// The replays that `names` name in `sources.toml`, or the findings of a check that cannot run without them.
    pub fn replays(
        &self,
        names: &[String],
    ) -> Result<std::result::Result<Vec<Replay>, Vec<Finding>>> {
        let mut replays = Vec::new();
        for name in names {
            let paths = match self.sources.locate(name)? {
                Ok(paths) => paths,
                Err(absent) => return Ok(Err(self.not_run(absent))),
            };
            for path in paths {
                replays.push(
                    Replay::parse(&files::read(&path)?)
                        .map_err(|error| Error::in_file(&path, error))?,
                );
            }
        }
        Ok(Ok(replays))
    }
}
