//! Reads `references/sources.toml`, which lists the real game's captures, and finds, verifies and fetches those files.
//! They live outside the repository.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, hash, paths, text};
use soccar_storage::cache;

use crate::suite::Suite;

/// Names a folder of outside files to use instead of the download cache.
pub(crate) const FOLDER_VARIABLE: &str = "PITWALL_REFERENCES";
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Listing {
    source: Vec<Source>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    /// Who made or published the files.
    origin: String,
    licence: String,
    /// The base URL, to which each file's `from` is appended. Without it, only an owner of the game can supply the
    /// files.
    address: Option<String>,
    files: Vec<Listed>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    path: String,
    from: Option<String>,
    sha256: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub path: String,
    pub origin: String,
    pub licence: String,
    pub address: Option<String>,
    pub sha256: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    Present,
    Absent,
    /// The file exists, but has another SHA-256.
    Altered,
}

/// A listed file that this machine lacks.
#[derive(Clone, Debug)]
pub struct Absent {
    pub advice: String,
    /// It cannot be downloaded, so even `--strict` does not fail a check for it.
    pub owner_only: bool,
}

#[derive(Clone, Debug)]
pub struct Sources {
    pub entries: Vec<Entry>,
    pub folder: PathBuf,
}

/// Where the captures are kept on this machine.
pub fn folder() -> PathBuf {
    let named = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    named.map_or_else(|| cache::folder().join("references"), PathBuf::from)
}

impl Sources {
    pub fn open(suite: &Suite) -> Result<Self> {
        let folder = folder();
        let path = suite.sources_file();
        let listing: Listing =
            if path.exists() { Document::read(&path)?.parse()? } else { Listing::default() };
        let mut entries = Vec::new();
        for Source { origin, licence, address, files } in listing.source {
            for Listed { path: name, from, sha256 } in files {
                files::inside(&folder, &name).map_err(|error| Error::in_file(&path, error))?;
                let address = address
                    .as_ref()
                    .map(|base| format!("{base}{}", from.as_ref().unwrap_or(&name)));
                entries.push(Entry {
                    path: name,
                    origin: origin.clone(),
                    licence: licence.clone(),
                    address,
                    sha256: sha256.to_lowercase(),
                });
            }
        }
        Ok(Self { entries, folder })
    }

    pub fn presence(&self, entry: &Entry) -> Presence {
        match hash::sha256_of_file(&self.folder.join(&entry.path)) {
            Ok(found) if found == entry.sha256 => Presence::Present,
            Ok(_) => Presence::Altered,
            Err(_) => Presence::Absent,
        }
    }

    /// The entries at or below a path. An owner's capture is named without its extension, since it may be in any format.
    pub fn below(&self, path: &str) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| {
            Path::new(&entry.path).starts_with(path)
                || Path::new(&entry.path).with_extension("") == Path::new(path)
        })
    }

    /// The verified files at or below a listed path. The inner error says how to get one that is absent.
    pub fn locate(&self, path: &str) -> Result<std::result::Result<Vec<PathBuf>, Absent>> {
        let mut found = Vec::new();
        for entry in self.below(path) {
            let file = self.folder.join(&entry.path);
            match (self.presence(entry), &entry.address) {
                (Presence::Present, _) => found.push(file),
                (Presence::Altered, _) => {
                    return Err(Error::in_file(
                        &file,
                        "its SHA-256 is not the one in sources.toml; `pitwall refs fetch` replaces it",
                    ));
                }
                (Presence::Absent, Some(_)) => {
                    return Ok(Err(Absent {
                        advice: format!(
                            "{} is absent; get it with `pitwall refs fetch`",
                            entry.path
                        ),
                        owner_only: false,
                    }));
                }
                (Presence::Absent, None) => {
                    let advice = format!(
                        "{} is absent; it is a capture from {}, which `pitwall refs fetch --from DIR` copies in",
                        entry.path, entry.origin
                    );
                    return Ok(Err(Absent { advice, owner_only: true }));
                }
            }
        }
        if let Some(name) =
            path.strip_prefix("own/").filter(|name| found.is_empty() && !name.contains('.'))
        {
            let advice = format!(
                "only an owner of the game can capture this; the checker says how. Then: pitwall refs add FILE --name {name} --origin TEXT"
            );
            return Ok(Err(Absent { advice, owner_only: true }));
        }
        if found.is_empty() {
            let listed: Vec<_> = self.entries.iter().map(|entry| entry.path.as_str()).collect();
            let hint = text::nearest(path, listed)
                .map_or(String::new(), |near| format!("; did you mean `{near}`?"));
            return Err(Error::Input(format!(
                "references/sources.toml does not list `{path}`{hint}"
            )));
        }
        Ok(Ok(found))
    }

    /// The path of one listed file. It is an error if the file is absent.
    pub fn require(&self, path: &str) -> Result<PathBuf> {
        let lacking = |_| Error::Machine {
            lack: format!("{path} is absent"),
            fix: "pitwall refs fetch".into(),
        };
        Ok(self.locate(path)?.map_err(lacking)?.swap_remove(0))
    }

    /// Gets one file, from `folder` or else its address. Nothing is stored unless its SHA-256 is right.
    pub fn fetch(&self, entry: &Entry, folder: Option<&Path>) -> Result<()> {
        let (origin, bytes) = match (folder.map(|folder| folder.join(&entry.path)), &entry.address)
        {
            (Some(path), _) => (paths::display(&path), files::read(&path)?),
            (None, Some(address)) => (address.clone(), download(address)?),
            (None, None) => return Err(Error::Input(format!("{} has no address", entry.path))),
        };
        let actual = hash::sha256(&bytes);
        if actual != entry.sha256 {
            return Err(Error::Input(format!(
                "{origin}: its SHA-256 is {actual}, but sources.toml lists {}",
                entry.sha256
            )));
        }
        files::write(&self.folder.join(&entry.path), bytes)
    }
}

fn download(address: &str) -> Result<Vec<u8>> {
    #[allow(
        deprecated,
        reason = "the default provider takes minutes to build, and every file is checked by its hash"
    )]
    let provider = std::sync::Arc::new(rustls::crypto::ring::default_provider());
    let tls = ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build();
    let agent = ureq::Agent::config_builder()
        .tls_config(tls)
        .timeout_global(Some(DOWNLOAD_TIMEOUT))
        .build()
        .new_agent();
    let body = agent
        .get(address)
        .call()
        .and_then(|mut reply| reply.body_mut().with_config().limit(files::MAX_BYTES).read_to_vec());
    body.map_err(|error| Error::Machine {
        lack: format!("cannot download {address}: {error}"),
        fix: "check the network, or copy the files in with `pitwall refs fetch --from DIR`".into(),
    })
}
