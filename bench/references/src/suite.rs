//! Finds a suite, which is a folder of checkers, and knows where its references and reports lie.

use std::path::{Path, PathBuf};

use soccar_io::{Error, Result, files, paths, text};

/// Names the suite to use where the working folder is not inside one.
pub(crate) const FALLBACK_VARIABLE: &str = "PITWALL_SUITE";

/// The version of how baselines are laid out and encoded.
pub const BASELINE_FORMAT: u32 = 1;
/// The file in the baselines folder that states their version.
pub const BASELINE_FORMAT_FILE: &str = "FORMAT";

#[derive(Clone, Debug)]
pub struct Suite {
    pub root: PathBuf,
    /// Whether `--suite` named it. If so, a command that repeats a run must name it too.
    named: bool,
}

/// Whether `id` starts with one of `filters`. No filters match everything.
pub fn matches(id: &str, filters: &[String]) -> bool {
    filters.is_empty() || filters.iter().any(|filter| id.starts_with(filter))
}

impl Suite {
    /// Opens the named folder, or else the nearest one upwards that has `checkers/`.
    pub fn find(named: Option<&Path>) -> Result<Self> {
        if let Some(root) = named {
            return if root.is_dir() {
                Ok(Self { root: root.to_owned(), named: true })
            } else {
                Err(Error::in_file(root, "there is no such folder"))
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
    pub fn at(root: &Path) -> Option<Self> {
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
        let folder = self.root.join("checkers");
        if folder.is_dir() { folder } else { self.root.clone() }
    }

    pub fn references(&self) -> PathBuf {
        self.root.join("references")
    }

    pub fn baselines(&self) -> PathBuf {
        self.references().join("baselines")
    }

    /// Refuses baselines in a format that this build cannot read. Those that state none are in the first.
    pub fn require_known_baseline_format(&self) -> Result<()> {
        let path = self.baselines().join(BASELINE_FORMAT_FILE);
        if !path.is_file() {
            return Ok(());
        }
        let cause = match files::read_text(&path)?.trim().parse::<u32>() {
            Ok(1..=BASELINE_FORMAT) => return Ok(()),
            Ok(0) | Err(_) => {
                format!("it should hold only the baselines' format, such as {BASELINE_FORMAT}")
            }
            Ok(format) => format!(
                "they are in format {format}, and this pitwall reads up to {BASELINE_FORMAT}: update it"
            ),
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

    pub fn sounds_file(&self) -> PathBuf {
        self.references().join("sounds.toml")
    }

    pub fn reports(&self) -> PathBuf {
        self.root.join("reports")
    }

    /// The `--suite` option for this suite, with a space before it. It is empty if none is needed.
    pub fn arguments(&self) -> String {
        if self.named {
            format!(" --suite {}", text::quoted(&paths::display(&self.root)))
        } else {
            String::new()
        }
    }

    /// Like [`Self::arguments`], for another machine. A suite outside the working folder is assumed to be the working
    /// folder there.
    pub fn portable_arguments(&self) -> String {
        let root = paths::portable(&self.root, &self.root);
        if self.named {
            format!(" --suite {}", text::quoted(&root.to_string_lossy()))
        } else {
            String::new()
        }
    }
}
