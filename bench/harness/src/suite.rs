//! A folder of checkers, with their references and reports.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::document::Document;
use crate::session::{CaptureKind, Script};
use crate::{Error, Result, files, text};

/// Names the suite to use where the working folder is not inside one.
pub const FALLBACK_VARIABLE: &str = "PITWALL_SUITE";

/// The version of how baselines are laid out and encoded, and the file among them that states it.
pub(crate) const BASELINE_FORMAT: (u32, &str) = (1, "FORMAT");

#[derive(Clone, Debug)]
pub struct Suite {
    pub root: PathBuf,
    /// Whether it was named on the command line, and so must be again to repeat a run.
    named: bool,
}

/// One check: a session, or one variant of it.
#[derive(Clone, Debug)]
pub struct Checker {
    /// Its path in the suite without `.toml`, then its variant.
    pub id: String,
    pub script: Script,
}

impl Checker {
    /// Where a capture's baseline lies, below the baselines folder.
    pub fn baseline(&self, kind: CaptureKind, name: &str) -> String {
        format!("{}/{name}.{}", self.id, kind.extension())
    }

    pub(crate) fn digest(&self) -> String {
        format!("{:016x}", xxh3_64(self.script.document.text.as_bytes()))
    }

    pub fn baselines(&self) -> impl Iterator<Item = String> {
        let steps = self.script.session.steps().filter(|step| step.has_baselines());
        steps.flat_map(|step| step.captures()).map(|(kind, name)| self.baseline(kind, name))
    }
}

/// Text with Unix's line endings, so that a checkout on Windows has the same digests. Other bytes stay.
pub(crate) fn with_unix_lines(bytes: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(bytes) {
        Ok(text) if text.contains('\r') => text.replace("\r\n", "\n").into_bytes().into(),
        _ => bytes.into(),
    }
}

/// One that cannot be read counts as empty: its check will say what is wrong.
fn add_files(hasher: &mut Xxh3, paths: impl IntoIterator<Item = PathBuf>) {
    for path in paths {
        hasher.update(&with_unix_lines(&files::read(&path).unwrap_or_default()));
    }
}

/// Whether `id` starts with one of `filters`. No filters match everything.
pub fn matches(id: &str, filters: &[String]) -> bool {
    filters.is_empty() || filters.iter().any(|filter| id.starts_with(filter))
}

impl Suite {
    /// The named folder, or else the nearest one upwards that has `checkers/`.
    pub fn find(named: Option<&Path>) -> Result<Self> {
        if let Some(root) = named {
            return match root.is_dir() {
                true => Ok(Self { root: root.to_owned(), named: true }),
                false => Err(Error::in_file(root, "there is no such folder")),
            };
        }
        let here = std::env::current_dir()
            .map_err(|error| Error::Input(format!("the working folder: {error}")))?;
        let fallback = std::env::var_os(FALLBACK_VARIABLE).map(PathBuf::from);
        let root = here
            .ancestors()
            .map(Path::to_owned)
            .chain(fallback)
            .find(|folder| folder.join("checkers").is_dir());
        let advice = "there is no `checkers` folder here or above: name a suite with --suite DIR, or start one with `pitwall init`";
        Ok(Self { root: root.ok_or_else(|| Error::Input(advice.into()))?, named: false })
    }

    /// The suite that a run says it was made in, if this machine has it.
    pub(crate) fn at(root: &Path) -> Option<Self> {
        root.is_dir().then(|| Self { root: root.into(), named: true })
    }

    /// The suite that a file lies in.
    pub fn around(file: &Path) -> Option<Self> {
        let root = file
            .canonicalize()
            .ok()?
            .ancestors()
            .find(|folder| folder.join("checkers").is_dir())?
            .to_owned();
        Some(Self { root, named: true })
    }

    /// `checkers/`, or in a suite without one, the suite itself.
    pub fn checkers_folder(&self) -> PathBuf {
        Some(self.root.join("checkers"))
            .filter(|folder| folder.is_dir())
            .unwrap_or_else(|| self.root.clone())
    }

    pub fn references(&self) -> PathBuf {
        self.root.join("references")
    }

    pub fn baselines(&self) -> PathBuf {
        self.references().join("baselines")
    }

    /// Baselines that state no format are in the first.
    fn vet_baselines(&self) -> Result<()> {
        let (newest, path) = (BASELINE_FORMAT.0, self.baselines().join(BASELINE_FORMAT.1));
        let cause = match path
            .is_file()
            .then(|| files::read_text(&path))
            .transpose()?
            .map(|text| text.trim().parse())
        {
            None => return Ok(()),
            Some(Ok(format)) if (1..=newest).contains(&format) => return Ok(()),
            Some(Ok(format)) if format > newest => format!(
                "they are in format {format}, and this pitwall reads up to {newest}: update it"
            ),
            Some(_) => format!("it should hold only the baselines' format, such as {newest}"),
        };
        Err(Error::in_file(&path, cause))
    }

    pub fn renewals_file(&self) -> PathBuf {
        self.baselines().join("renewals.json")
    }

    pub fn times_file(&self) -> PathBuf {
        self.references().join("times.json")
    }

    pub fn figures(&self, name: &str) -> PathBuf {
        self.references().join("game").join(format!("{name}.json"))
    }

    pub fn sources_file(&self) -> PathBuf {
        self.references().join("sources.toml")
    }

    pub fn reports(&self) -> PathBuf {
        self.root.join("reports")
    }

    /// The option that names this suite, with a space before it, if one is needed.
    pub fn arguments(&self) -> String {
        if self.named {
            format!(" --suite {}", text::quoted(&files::shown(&self.root)))
        } else {
            String::new()
        }
    }

    /// The same for another machine. A suite that lies outside the working folder is taken to be that folder there.
    pub fn portable_arguments(&self) -> String {
        let root = files::portable(&self.root, &self.root);
        if self.named {
            format!(" --suite {}", text::quoted(&root.to_string_lossy()))
        } else {
            String::new()
        }
    }

    /// A digest of the real game's figures and of the list of its captures, for [`Self::digest_of`].
    pub(crate) fn shared_digest(&self) -> Result<u64> {
        let mut hasher = Xxh3::new();
        add_files(&mut hasher, files::walk(&self.references().join("game"))?);
        add_files(&mut hasher, [self.sources_file()]);
        Ok(hasher.digest())
    }

    /// A digest of a checker and of the references that it is held to.
    pub(crate) fn digest_of(&self, checker: &Checker, shared: u64) -> String {
        let mut hasher = Xxh3::with_seed(shared);
        hasher.update(checker.script.document.text.as_bytes());
        add_files(&mut hasher, checker.baselines().map(|name| self.baselines().join(name)));
        format!("{:016x}", hasher.digest())
    }

    /// Every checker, by id. One that cannot be read stops them all, so that none is quietly lost.
    pub fn checkers(&self) -> Result<Vec<Checker>> {
        self.vet_baselines()?;
        let folder = self.checkers_folder();
        let is_checker = |path: &PathBuf| {
            files::has_extension(path, "toml")
                && !path.starts_with(self.references())
                && !path.starts_with(self.reports())
        };
        let (mut checkers, mut ids) = (Vec::new(), BTreeSet::new());
        for path in files::walk(&folder)?.into_iter().filter(is_checker) {
            let name = files::relative(&path.with_extension(""), &folder);
            for script in Script::parse(Document::read(&path)?)? {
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
                checkers.push(Checker { id, script });
            }
        }
        checkers.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(checkers)
    }

    /// The baselines that none of `checkers` captures, below the baselines folder.
    pub fn orphans(&self, checkers: &[Checker]) -> Result<Vec<String>> {
        let claimed: BTreeSet<_> = checkers.iter().flat_map(Checker::baselines).collect();
        let kinds = [CaptureKind::Frame, CaptureKind::Sound, CaptureKind::Values, CaptureKind::Ui];
        let is_baseline =
            |path: &PathBuf| kinds.iter().any(|kind| files::has_extension(path, kind.extension()));
        let stored = files::walk(&self.baselines())?
            .into_iter()
            .filter(is_baseline)
            .map(|path| files::relative(&path, &self.baselines()));
        Ok(stored.filter(|baseline| !claimed.contains(baseline)).collect())
    }
}
