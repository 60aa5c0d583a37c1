//! A server's certificate and key: the user's own, or one that is made at the first start and then kept.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use sha2::{Digest, Sha256};

#[derive(Clone, Debug)]
pub struct Identity {
    pub config: Arc<ServerConfig>,
    /// The certificate's SHA-256 in hexadecimal, as a browser shows it.
    pub fingerprint: String,
}

pub(crate) fn fingerprint(certificate: &CertificateDer) -> String {
    Sha256::digest(certificate).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Only its owner can read the file, and another process that makes one at the same time does not replace it.
fn make(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let mut terms = rcgen::CertificateParams::new(["localhost".to_owned()])?;
    terms.distinguished_name.push(rcgen::DnType::CommonName, "soccar");
    let key = rcgen::KeyPair::generate()?;
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut partial = tempfile::NamedTempFile::new_in(folder)?;
    write!(partial, "{}{}", terms.self_signed(&key)?.pem(), key.serialize_pem())?;
    partial.as_file().sync_all()?;
    match partial.persist_noclobber(&path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.into()),
        _ => Ok(()),
    }
}

impl Identity {
    /// From the text of two PEM files, which may be the same one.
    pub fn from_pem(chain: &str, key: &str) -> Result<Self, String> {
        let chain: Vec<_> = CertificateDer::pem_slice_iter(chain.as_bytes())
            .collect::<Result<_, _>>()
            .map_err(|_| "the certificate's PEM is damaged")?;
        let first =
            chain.first().ok_or("there is no certificate in PEM form (BEGIN CERTIFICATE): `openssl x509` or `openssl pkcs12` converts one")?;
        let fingerprint = fingerprint(first);
        let key = PrivateKeyDer::from_pem_slice(key.as_bytes())
            .map_err(|_| "there is no unencrypted private key in PEM form (BEGIN PRIVATE KEY): name its file with --key, and `openssl pkey` decrypts one")?;
        let config = ServerConfig::builder_with_provider(crate::provider())
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|error| match error {
                rustls::Error::InconsistentKeys(_) => "the key is not the first certificate's, and in a chain your own must be first",
                rustls::Error::InvalidCertificate(_) => "the certificate is damaged, or is of version 1: make one with a subjectAltName",
                _ => "the key is not of a kind that can be used: RSA from 2048 bits, P-256, P-384 or Ed25519",
            })?;
        Ok(Self { config: config.into(), fingerprint })
    }

    /// The self-signed one in this file, which is made if there is none.
    pub fn kept_in(path: &Path) -> Result<Self, String> {
        if !path.exists() {
            make(path)
                .map_err(|error| format!("a certificate cannot be written there: {error}"))?;
        }
        let text = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
        Self::from_pem(&text, &text)
    }
}
