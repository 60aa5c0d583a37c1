//! The flags that choose a server's certificate, and where a client keeps those that it has pinned.

use std::path::{Path, PathBuf};

use soccar_io::{Error, Result, files, paths};
use soccar_ports::{Identity, Trust};

const OWN_CERTIFICATE: &str = "server.pem";

#[derive(clap::Args)]
pub struct Tls {
    /// Your certificate and its chain, in PEM [default: off loopback, a self-signed one that is made once and kept]
    #[arg(long, value_name = "FILE", conflicts_with = "behind_proxy")]
    pub certificate: Option<PathBuf>,
    /// Its private key, in PEM [default: in the same file]
    #[arg(long, value_name = "FILE", requires = "certificate")]
    key: Option<PathBuf>,
    /// Leave TLS to a proxy, and believe X-Forwarded-For and X-Forwarded-Proto. Then only the proxy must be able to reach --listen
    #[arg(long)]
    pub behind_proxy: bool,
}

pub fn data_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("soccar")
}

pub fn trust() -> Trust {
    Trust::File(dirs::config_dir().unwrap_or_default().join("soccar/known-servers.txt"))
}

impl Tls {
    /// For a port that other machines can reach, if `is_exposed`. A self-signed one is kept in `folder`.
    pub fn identity(&self, is_exposed: bool, folder: &Path) -> Result<Option<Identity>> {
        if let Some(path) = &self.certificate {
            // What is not text is then refused as not being PEM.
            let read = |path: &PathBuf| {
                files::read(path).map(|bytes| files::decode_text(&bytes).unwrap_or_default())
            };
            let identity =
                Identity::from_pem(&read(path)?, &read(self.key.as_ref().unwrap_or(path))?);
            let named: Vec<_> =
                [path].into_iter().chain(&self.key).map(|path| paths::display(path)).collect();
            return identity
                .map(Some)
                .map_err(|cause| Error::Input(format!("{}: {cause}", named.join(" and "))));
        }
        if self.behind_proxy || !is_exposed {
            return Ok(None);
        }
        let path = folder.join(OWN_CERTIFICATE);
        Identity::kept_in(&path).map(Some).map_err(|cause| Error::Machine {
            lack: format!("{}: {cause}", paths::display(&path)),
            fix: "remove that file, let its folder be written to, or name your own with --certificate".into(),
        })
    }

    /// What to tell the operator of a self-signed one.
    pub fn announcement(&self, identity: Option<&Identity>, folder: &Path) -> Option<String> {
        if self.certificate.is_some() {
            return None;
        }
        let fingerprint = &identity?.fingerprint;
        Some(format!(
            "its certificate, in {}, is self-signed, so a browser asks once. Its SHA-256 is {fingerprint}",
            paths::display(&folder.join(OWN_CERTIFICATE))
        ))
    }
}
