//! Makes a run's capture the baseline: exactly the bytes that were judged, and never a `game` reference.

use std::path::{Path, PathBuf};

use pitwall_compare::{Verdict, picture};

use crate::check::{Bench, Capture, CheckResult};
use crate::suite::BASELINE_FORMAT;
use crate::{Error, Result, files, sources};

/// A change to one baseline, which can be made and taken back.
#[derive(Clone, Debug)]
pub struct Acceptance {
    pub path: PathBuf,
    format_file: PathBuf,
    new: Vec<u8>,
    old: Option<Vec<u8>>,
}

/// Whether its baseline is missing, or differs from it.
pub fn is_pending(capture: &Capture) -> bool {
    capture.baseline.is_some() && matches!(capture.verdict, None | Some(Verdict::Different))
}

pub fn pending(result: &CheckResult) -> impl Iterator<Item = &Capture> {
    result
        .findings
        .iter()
        .filter_map(|finding| finding.capture.as_ref())
        .filter(|capture| is_pending(capture))
}

impl Acceptance {
    /// Checks that `capture`, from the run in `folder`, may be accepted. It changes nothing.
    pub fn prepare(
        bench: &Bench,
        folder: &Path,
        capture: &Capture,
        any_adapter: bool,
    ) -> Result<Self> {
        let source = files::inside(folder, &capture.actual)?;
        let is_claimed = |name: &&String| {
            bench.checkers.iter().any(|checker| checker.baselines().any(|own| own == **name))
        };
        let Some(name) = capture.baseline.as_ref().filter(is_claimed) else {
            return Err(Error::in_file(
                &source,
                "no checker of this suite holds this capture to a baseline",
            ));
        };
        let new = files::read(&source)?;
        if sources::sha256(&new) != capture.sha256 {
            return Err(Error::in_file(&source, "it has changed since the run that made it"));
        }
        let path = files::inside(&bench.suite.baselines(), name)?;
        let old = path.exists().then(|| files::read(&path)).transpose()?;
        let drawn_on = picture::adapter(&new).unwrap_or_default();
        let objection = match old.as_deref().and_then(picture::adapter) {
            Some(recorded) if recorded != drawn_on => {
                Some(format!("the baseline was drawn on {recorded}, and this frame on {drawn_on}"))
            }
            None if !capture.reproducible => {
                Some(format!("this frame was drawn on {drawn_on}, which is not a software adapter"))
            }
            _ => None,
        };
        match objection.filter(|_| !any_adapter) {
            Some(objection) => Err(Error::in_file(
                &path,
                format!("{objection}; to accept it all the same, add --any-adapter"),
            )),
            None => Ok(Self {
                path,
                format_file: bench.suite.baselines().join(BASELINE_FORMAT.1),
                new,
                old,
            }),
        }
    }

    pub fn is_new(&self) -> bool {
        self.old.is_none()
    }

    pub fn apply(&self) -> Result<()> {
        if !self.format_file.exists() {
            files::write(&self.format_file, format!("{}\n", BASELINE_FORMAT.0))?;
        }
        files::write(&self.path, &self.new)
    }

    pub fn undo(&self) -> Result<()> {
        if files::read(&self.path).is_ok_and(|now| now != self.new) {
            return Err(Error::in_file(
                &self.path,
                "it has changed since it was accepted, and undoing would lose that",
            ));
        }
        match &self.old {
            Some(old) => files::write(&self.path, old),
            None => {
                std::fs::remove_file(&self.path).map_err(|error| Error::in_file(&self.path, error))
            }
        }
    }
}
