//! Which certificate a client accepts. One that no public authority has signed is pinned at the first visit, as
//! SSH pins a host's key.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use crate::identity::fingerprint;

/// Stands in the list for a server whose certificate a public authority signed.
const BY_AUTHORITY: &str = "authority";

static AUTHORITIES: LazyLock<Arc<WebPkiServerVerifier>> = LazyLock::new(|| {
    let roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() };
    WebPkiServerVerifier::builder_with_provider(roots.into(), crate::provider())
        .build()
        .expect("there are roots")
});

/// What a server must show.
#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    /// The certificate with this fingerprint.
    Pin(String),
    /// One that a public authority has signed.
    Authority,
    /// That, or the one that this `NAME:PORT` showed at the first visit.
    AsBefore(String),
}

/// The servers that have been visited. Each is a line: `NAME:PORT FINGERPRINT`.
#[derive(Clone, Debug)]
pub enum Trust {
    File(PathBuf),
    /// For as long as this and its clones last.
    Memory(Arc<Mutex<String>>),
}

impl Default for Trust {
    fn default() -> Self {
        Self::Memory(Arc::default())
    }
}

impl Trust {
    fn list(&self) -> Result<String, String> {
        match self {
            Self::Memory(list) => Ok(list.lock().unwrap_or_else(PoisonError::into_inner).clone()),
            Self::File(path) => match std::fs::read_to_string(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
                read => read.map_err(|error| format!("{self} cannot be read: {error}")),
            },
        }
    }

    /// What this server showed before, if it has been visited over TLS.
    pub fn known(&self, server: &str) -> Result<Option<String>, String> {
        let list = self.list()?;
        let mut entries = list.trim_start_matches('\u{feff}').lines().filter_map(|line| {
            let (name, shown) = line.trim().split_once(char::is_whitespace)?;
            name.eq_ignore_ascii_case(server).then(|| shown.trim().to_ascii_lowercase())
        });
        Ok(entries.next_back())
    }

    fn note(&self, server: &str, shown: &str) -> Result<(), String> {
        // An editor may have left the last line without its end.
        let gap = if self.list()?.ends_with(|last| last != '\n') { "\n" } else { "" };
        let line = format!("{gap}{server} {shown}\n");
        let append = |path: &PathBuf| {
            path.parent().map(std::fs::create_dir_all).transpose()?;
            std::fs::File::options()
                .create(true)
                .append(true)
                .open(path)?
                .write_all(line.as_bytes())
        };
        match self {
            Self::Memory(list) => *list.lock().unwrap_or_else(PoisonError::into_inner) += &line,
            Self::File(path) => append(path).map_err(|error| {
                format!("{self} cannot be written ({error}): add #pin={shown} to the address")
            })?,
        }
        Ok(())
    }

    fn judge(&self, proof: &Proof, shown: &str, has_authority: bool) -> Result<(), String> {
        match proof {
            Proof::Pin(pin) if pin.replace(':', "").eq_ignore_ascii_case(shown) => Ok(()),
            Proof::Pin(_) => Err("its certificate is not the one that the address pins".into()),
            Proof::Authority if has_authority => Ok(()),
            Proof::Authority => Err(format!(
                "no public authority vouches for it. If this is its fingerprint, add #pin={shown} to the address"
            )),
            Proof::AsBefore(server) => match self.known(server)? {
                known if has_authority => {
                    if known.as_deref() != Some(BY_AUTHORITY) {
                        // The authority is proof enough, so a list that cannot be written stops nothing.
                        let _unwritable = self.note(server, BY_AUTHORITY);
                    }
                    Ok(())
                }
                Some(known) if known == shown => Ok(()),
                Some(_) => Err(format!(
                    "its certificate has changed, so it may be an impostor. If its owner has changed it, remove its line from {self}"
                )),
                None => self.note(server, shown),
            },
        }
    }

    /// A refusal is an [`Error::General`], in words for a player.
    pub fn config(&self, proof: Proof) -> Arc<ClientConfig> {
        ClientConfig::builder_with_provider(crate::provider())
            .with_safe_default_protocol_versions()
            .expect("the provider has them")
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier { trust: self.clone(), proof }))
            .with_no_client_auth()
            .into()
    }
}

impl std::fmt::Display for Trust {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Memory(_) => f.write_str("the list of known servers"),
        }
    }
}

#[derive(Debug)]
struct Verifier {
    trust: Trust,
    proof: Proof,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let has_authority = AUTHORITIES.verify_server_cert(own, chain, name, ocsp, now).is_ok();
        self.trust.judge(&self.proof, &fingerprint(own), has_authority).map_err(Error::General)?;
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        AUTHORITIES.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        AUTHORITIES.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        AUTHORITIES.supported_verify_schemes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_certificate_is_pinned_and_one_from_an_authority_is_never_followed_by_a_lesser() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("known");
        std::fs::write(&path, "\u{feff}Old:1\tAB\r\nother:1 cd").unwrap();
        let accepts = |server: &str, shown, has_authority| {
            let proof = Proof::AsBefore(server.into());
            Trust::File(path.clone()).judge(&proof, shown, has_authority).is_ok()
        };
        assert!(accepts("old:1", "ab", false) && !accepts("old:1", "ef", false));
        assert!(accepts("new:1", "ef", false) && !accepts("new:1", "ab", false));
        assert!(accepts("other:1", "cd", false) && accepts("new:2", "ab", false));
        assert!(accepts("new:1", "12", true) && !accepts("new:1", "ef", false));
        assert!(Trust::default().judge(&Proof::Authority, "ab", false).is_err());
        assert!(Trust::default().judge(&Proof::Pin("A:B".into()), "ab", false).is_ok());
        assert!(Trust::default().judge(&Proof::Pin("cd".into()), "ab", true).is_err());
    }
}
