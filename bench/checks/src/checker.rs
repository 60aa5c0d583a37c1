//! Reads a suite's checker files, and says which baselines and references each one depends on.

use std::collections::BTreeSet;
use std::path::PathBuf;

use pitwall_references::suite::Suite;
use pitwall_session::language::{CaptureKind, Script};
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, hash, paths};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::baselines;
use crate::kinds::Kind;
pub use crate::kinds::PhysicsCheck;
use crate::results::Evidence;

/// One check: a file, or one variant of it.
#[derive(Clone, Debug)]
pub struct Checker {
    /// Its path in the suite without `.toml`, then its variant.
    pub id: String,
    pub script: Script,
    pub(crate) kind: Kind,
}

impl Checker {
    /// The grade of evidence that it gives when it can run.
    pub fn best_evidence(&self) -> Evidence {
        self.kind.check().evidence()
    }

    /// Its `[physics]`, if it has that.
    pub fn physics(&self) -> Option<&PhysicsCheck> {
        if let Kind::Physics(check) = &self.kind { Some(check) } else { None }
    }

    /// The paths of its baselines, below the baselines folder.
    pub fn baselines(&self) -> impl Iterator<Item = String> {
        let steps = self.script.session.steps().filter(|step| step.has_baselines());
        steps
            .flat_map(|step| step.captures())
            .map(|(kind, name)| baselines::name(&self.id, kind, name))
    }

    /// A digest of its file alone.
    pub(crate) fn digest(&self) -> String {
        format!("{:016x}", xxh3_64(self.script.document.text.as_bytes()))
    }

    /// A digest of its file and of all that it is compared with. `shared` comes from [`shared_digest`].
    pub(crate) fn digest_with_references(&self, suite: &Suite, shared: u64) -> String {
        let mut hasher = Xxh3::with_seed(shared);
        hasher.update(self.script.document.text.as_bytes());
        add_files(&mut hasher, self.baselines().map(|name| suite.baselines().join(name)));
        format!("{:016x}", hasher.digest())
    }
}

/// Every variant of a file that a user has named, which may be a plain session or any kind of check.
pub fn parse_scripts(document: Document) -> Result<Vec<Script>> {
    Ok(Kind::parse(document)?.into_iter().map(|(script, _)| script).collect())
}

/// Every checker of `suite`, sorted by id. One that cannot be read stops them all, so that none is quietly lost.
pub fn read_all(suite: &Suite) -> Result<Vec<Checker>> {
    suite.require_known_baseline_format()?;
    let folder = suite.checkers_folder();
    let is_checker = |path: &PathBuf| {
        paths::has_extension(path, "toml")
            && !path.starts_with(suite.references())
            && !path.starts_with(suite.reports())
    };
    let mut checkers = Vec::new();
    let mut ids = BTreeSet::new();
    for path in files::walk(&folder)?.into_iter().filter(is_checker) {
        let name = paths::relative(&path.with_extension(""), &folder);
        for (script, kind) in Kind::parse(Document::read(&path)?)? {
            let id = if script.variant.is_empty() {
                name.clone()
            } else {
                format!("{name}/{}", script.variant)
            };
            if !ids.insert(id.to_lowercase()) {
                return Err(Error::in_file(
                    &path,
                    format!("another checker also has the id `{id}`"),
                ));
            }
            checkers.push(Checker { id, script, kind });
        }
    }
    checkers.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(checkers)
}

/// The baselines that none of `checkers` captures, as paths below the baselines folder.
pub fn orphans(suite: &Suite, checkers: &[Checker]) -> Result<Vec<String>> {
    let claimed: BTreeSet<_> = checkers.iter().flat_map(Checker::baselines).collect();
    let kinds = [CaptureKind::Frame, CaptureKind::Sound, CaptureKind::Values, CaptureKind::Ui];
    let is_baseline =
        |path: &PathBuf| kinds.iter().any(|kind| paths::has_extension(path, kind.extension()));
    let stored = files::walk(&suite.baselines())?
        .into_iter()
        .filter(is_baseline)
        .map(|path| paths::relative(&path, &suite.baselines()));
    Ok(stored.filter(|baseline| !claimed.contains(baseline)).collect())
}

/// A digest of the references that all checkers share: the real game's figures, and the list of its captures.
pub(crate) fn shared_digest(suite: &Suite) -> Result<u64> {
    let mut hasher = Xxh3::new();
    add_files(&mut hasher, files::walk(&suite.references().join("game"))?);
    add_files(&mut hasher, [suite.sources_file(), suite.sounds_file()]);
    Ok(hasher.digest())
}

/// A file that cannot be read counts as empty: its check will say what is wrong.
fn add_files(hasher: &mut Xxh3, paths: impl IntoIterator<Item = PathBuf>) {
    for path in paths {
        hasher.update(&hash::with_unix_lines(&files::read(&path).unwrap_or_default()));
    }
}
