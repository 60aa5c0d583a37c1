//! Makes a run's capture the baseline. It writes exactly the bytes that were judged, and never replaces a reference
//! from the real game.

use std::path::{Path, PathBuf};

use pitwall_compare::{Verdict, picture};
use pitwall_references::suite::{BASELINE_FORMAT, BASELINE_FORMAT_FILE};
use soccar_io::{Error, Result, files, hash};

use crate::baselines::Renewals;
use crate::checker::Checker;
use crate::results::{Capture, CheckResult};
use crate::runner::Runner;

/// Which of the usual refusals to waive.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub any_adapter: bool,
    pub any_content: bool,
}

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
    result.captures().filter(|capture| is_pending(capture))
}

pub(crate) fn needs_any_adapter(capture: &Capture) -> bool {
    capture.other_adapter.is_some() || (capture.verdict.is_none() && !capture.reproducible)
}

/// Refuses `check`, of the run in `folder`, if it ran with another checker or other content than `runner` has now.
pub fn require_same_inputs(
    runner: &Runner,
    folder: &Path,
    check: &CheckResult,
    overrides: Overrides,
) -> Result<()> {
    if overrides.any_content {
        return Ok(());
    }
    let now = runner.checker(&check.id).map(Checker::digest);
    let objection = match (check.other_content(&runner.environment), &check.checker_digest, now) {
        (Some(difference), ..) => format!("{difference}; give the same here"),
        (None, Some(then), Some(now)) if *then != now => {
            format!("the checker of `{}` has changed since this run; run it again", check.id)
        }
        _ => return Ok(()),
    };
    Err(Error::in_file(
        folder,
        format!("{objection}, or to accept it all the same, add --any-content"),
    ))
}

/// A run's capture, and the baseline that it would replace in this suite.
struct Candidate<'a> {
    name: &'a str,
    path: PathBuf,
    new: Vec<u8>,
    old: Option<Vec<u8>>,
}

impl<'a> Candidate<'a> {
    fn read(
        runner: &Runner,
        folder: &Path,
        check: &CheckResult,
        capture: &'a Capture,
    ) -> Result<Self> {
        let source = files::inside(folder, &capture.actual)?;
        let checker = runner.checker(&check.id);
        let is_claimed =
            |name: &&String| checker.is_some_and(|own| own.baselines().any(|own| own == **name));
        let Some(name) = capture.baseline.as_ref().filter(is_claimed) else {
            return Err(Error::in_file(
                &source,
                "no checker of this suite holds this capture to a baseline",
            ));
        };
        let new = files::read(&source)?;
        if hash::sha256(&new) != capture.sha256 {
            return Err(Error::in_file(&source, "it has changed since the run that made it"));
        }
        let path = files::inside(&runner.suite.baselines(), name)?;
        let old = if path.exists() { Some(files::read(&path)?) } else { None };
        Ok(Self { name, path, new, old })
    }
}

impl Acceptance {
    /// Checks that `capture`, of `check` in the run in `folder`, may be accepted. It changes nothing.
    pub fn prepare(
        runner: &Runner,
        folder: &Path,
        check: &CheckResult,
        capture: &Capture,
        overrides: Overrides,
    ) -> Result<Self> {
        require_same_inputs(runner, folder, check, overrides)?;
        let Candidate { path, new, old, .. } = Candidate::read(runner, folder, check, capture)?;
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
        if let Some(objection) = objection
            && !overrides.any_adapter
        {
            let cause = format!("{objection}; to accept it all the same, add --any-adapter");
            return Err(Error::in_file(&path, cause));
        }
        let format_file = runner.suite.baselines().join(BASELINE_FORMAT_FILE);
        Ok(Self { path, format_file, new, old })
    }

    pub fn is_new(&self) -> bool {
        self.old.is_none()
    }

    pub fn apply(&self) -> Result<()> {
        if !self.format_file.exists() {
            files::write(&self.format_file, format!("{BASELINE_FORMAT}\n"))?;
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

/// A new digest for a baseline whose picture stays.
pub struct Renewal {
    pub path: PathBuf,
    name: String,
    baseline: Vec<u8>,
    digest: String,
}

impl Renewal {
    /// `None` unless the run compared `capture` with the very baseline that is here, using the same content.
    pub fn prepare(
        runner: &Runner,
        folder: &Path,
        check: &CheckResult,
        capture: &Capture,
    ) -> Option<Self> {
        let matched = capture.renews.as_ref()?;
        require_same_inputs(runner, folder, check, Overrides::default()).ok()?;
        let Candidate { name, path, new, old } =
            Candidate::read(runner, folder, check, capture).ok()?;
        let baseline = old.filter(|old| hash::sha256(old) == *matched)?;
        let digest = picture::inputs(&new)?;
        let approved = picture::inputs(&baseline).unwrap_or_default();
        (runner.renewals.of(name, &approved) != Some(&digest)).then(|| Self {
            path,
            name: name.into(),
            baseline,
            digest,
        })
    }

    /// Records the new digest in `renewals`. If the baseline has no digest at all, it is written into the baseline.
    pub fn apply(self, renewals: &mut Renewals) -> Result<()> {
        if let Some(approved) = picture::inputs(&self.baseline) {
            renewals.insert(&self.name, approved, self.digest);
            return Ok(());
        }
        let stamped = picture::with_inputs(&self.baseline, &self.digest);
        files::write(&self.path, stamped.map_err(|refusal| Error::in_file(&self.path, refusal))?)
    }
}
