//! What the backend's port and a match host's share: the certificate that a server shows, the rule by which a
//! client trusts one, and the limits on connections. `docs/deploying.md` describes them for operators.

mod crowd;
mod identity;
mod trust;

use std::net::IpAddr;

pub use crowd::{Files, network_of, whom_to_drop};
pub use identity::Identity;
pub use trust::{Proof, Trust};

/// How a port treats those who connect to it.
#[derive(Clone, Debug, Default)]
pub struct Security {
    /// With one, other machines must speak TLS.
    pub identity: Option<Identity>,
    /// `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub is_behind_proxy: bool,
}

impl Security {
    /// Loopback does not cross a network, so local tools need no certificate.
    pub fn allows_plain(&self, peer: IpAddr) -> bool {
        self.identity.is_none() || peer.to_canonical().is_loopback()
    }

    /// The identity to answer with, if a connection's first byte begins a TLS handshake.
    pub fn identity_for(&self, first_byte: u8) -> Option<&Identity> {
        self.identity.as_ref().filter(|_| first_byte == u8::from(rustls::ContentType::Handshake))
    }
}

/// The last entry of a header that each proxy adds to. It is the one that our own proxy wrote.
pub fn last_forwarded(header: &str) -> &str {
    header.rsplit(',').next().unwrap_or_default().trim()
}

#[allow(deprecated, reason = "the workspace builds rustls with this provider alone")]
fn provider() -> std::sync::Arc<rustls::crypto::CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}
