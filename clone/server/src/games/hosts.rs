//! The hosts that have registered, and how busy they are.

use std::net::SocketAddr;

use soccar_psynet::CloseReason;
use soccar_psynet::ErrorType::*;
use soccar_psynet::PlayerId;
use soccar_psynet::limits::is_line;
use soccar_psynet::pushes::RemovePlayer;
use soccar_psynet::records::Grant;
use soccar_psynet::services::{CreateGameServer, UpdateGameServer};
use sqlx::AnyConnection;

use super::private::WaitingParty;
use crate::accounts::tokens::{self, Kind};
use crate::connection::{Caller, Endpoint, PendingLogin};
use crate::error::{Result, require, required};
use crate::lobby::{Lobby, Outbox};
use crate::secrets::digest;
use crate::{Backend, RemoteClient};

/// The name of the token that the backend's own host has.
pub const OWN_HOST: &str = "built-in";
const LONGEST_ADDRESS: usize = 200;
const MOST_MATCHES: usize = 1000;

/// A host whose certificate no browser knows. A desktop pins it, and a page reaches it through the backend.
#[derive(Clone)]
pub(crate) struct Pinned {
    pub fingerprint: String,
    /// Where it called from, with the port that it listens on.
    pub source: SocketAddr,
}

/// A host's name in the path of the backend's relay.
fn relay_id(key: &str) -> String {
    if key.split('/').next() == Some(OWN_HOST) { OWN_HOST.into() } else { digest(key)[..16].into() }
}

pub(crate) struct MatchHost {
    pub outbox: Outbox,
    /// The address that players dial. `:PORT` alone means the backend's own machine.
    pub address: String,
    pinned: Option<Pinned>,
    pub load: UpdateGameServer,
    pub(super) waiting_parties: Vec<WaitingParty>,
}

impl MatchHost {
    pub fn expire_waiting_parties(&mut self, now: i64) {
        self.waiting_parties.retain(|waiting| waiting.until > now);
    }

    pub fn shift_waiting_parties(&mut self, step_s: i64) {
        for waiting in &mut self.waiting_parties {
            waiting.until += step_s;
        }
    }
}

impl Backend {
    pub(crate) async fn host_token_name(
        &self,
        db: &mut AnyConnection,
        credential: &str,
    ) -> Result<String> {
        if credential == digest(self.own_host_token()) {
            return Ok(OWN_HOST.into());
        }
        let name = tokens::owner(db, Kind::Host, credential, self.now()).await?;
        required(name, AuthenticationFailed, "The backend knows no such host token.")
    }

    pub(crate) async fn register_host(
        &self,
        call: CreateGameServer,
        remote: &RemoteClient,
    ) -> Result<Grant> {
        let credential = digest(&call.host_token);
        let name =
            self.host_token_name(&mut *self.store.pool.acquire().await?, &credential).await?;
        let is_valid = is_line(&call.machine_id, 64) && is_line(&call.address, LONGEST_ADDRESS);
        require(is_valid, InvalidParameters, "A host needs a MachineId and an IP.")?;
        let is_digest = call.fingerprint.len() == 64
            && call.fingerprint.bytes().all(|byte| byte.is_ascii_hexdigit());
        require(
            call.fingerprint.is_empty() || (is_digest && !call.address.contains('/')),
            InvalidParameters,
            "A Fingerprint is 64 hexadecimal digits, and goes with an IP of NAME:PORT.",
        )?;
        let source = SocketAddr::new(remote.address.to_canonical(), call.port);
        let pinned = is_digest.then_some(Pinned { fingerprint: call.fingerprint, source });
        // One that does not know its own address is where it has called from, unless that is this machine.
        let address = match call.address.strip_prefix(':').and_then(|port| port.parse().ok()) {
            Some(port) if !remote.address.is_loopback() => {
                SocketAddr::new(source.ip(), port).to_string()
            }
            _ => call.address,
        };
        Ok(self.grant(
            Caller::Host(format!("{name}/{}", call.machine_id)),
            credential,
            Endpoint { place: address, pinned },
            remote,
        ))
    }

    pub(crate) async fn admit_host(
        &self,
        key: &str,
        login: &PendingLogin,
        outbox: Outbox,
    ) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        self.host_token_name(txn.db(), &login.credential).await?;
        let Endpoint { place: address, pinned } = &login.endpoint;
        let banned = rows!((i64,), "SELECT id FROM accounts WHERE banned_until > $1", self.now());
        let banned = banned.fetch_all(txn.db()).await?;
        let machine = MatchHost {
            outbox,
            address: address.clone(),
            pinned: pinned.clone(),
            load: UpdateGameServer::default(),
            waiting_parties: Vec::new(),
        };
        let mut lobby = self.lobby();
        if let Some(mut earlier) = lobby.hosts.insert(key.into(), machine) {
            earlier.outbox.close(CloseReason::DuplicateLogin);
        }
        // It may have been cut off when they were banned.
        for (id,) in banned {
            lobby.remove_from_match(PlayerId(id));
        }
        tracing::info!(host = key, address, "host registered");
        Ok(())
    }
}

impl Lobby {
    pub fn update_host(&mut self, key: &str, load: UpdateGameServer, now: i64) -> Result<()> {
        let count = (load.max_matches as usize).max(load.matches.len() + load.custom_matches.len());
        require(
            count <= MOST_MATCHES,
            InvalidParameters,
            "That is too many matches for one host.",
        )?;
        for hosted in &load.matches {
            if let Some(live) =
                self.matches.get_mut(&hosted.match_guid).filter(|live| live.host == key)
            {
                live.seen_at = now;
                live.seen = Some(hosted.clone());
            }
        }
        required(self.hosts.get_mut(key), SessionNotActive, "This session is over.")?.load = load;
        self.send_waiting_parties(key);
        Ok(())
    }

    /// Removes a host. Its matches are kept, in case it comes back.
    pub fn lose_host(&mut self, key: &str) {
        if let Some(mut gone) = self.hosts.remove(key) {
            gone.outbox.close(CloseReason::SignedOut);
            tracing::info!(host = key, "host gone");
        }
    }

    /// How many more matches each host can take.
    pub fn vacancies(&self) -> Vec<(String, usize)> {
        let vacancy = |(key, host): (&String, &MatchHost)| {
            let booked = self.matches.values().filter(|live| live.host == *key).count();
            let used = booked + host.load.custom_matches.len() + host.waiting_parties.len();
            (
                key.clone(),
                if host.load.is_draining {
                    0
                } else {
                    (host.load.max_matches as usize).saturating_sub(used)
                },
            )
        };
        self.hosts.iter().map(vacancy).collect()
    }

    /// Tells the host to remove a player. The host then reports that the player has left.
    pub fn remove_from_match(&mut self, player_id: PlayerId) {
        if let Some(match_guid) = self.playing.get(&player_id).cloned()
            && let Some(live) = self.matches.get(&match_guid)
            && let Some(host) = self.hosts.get_mut(&live.host)
        {
            host.outbox.push(RemovePlayer { match_guid, player_id });
        }
    }

    /// The host's address, as `player` must dial it.
    pub(super) fn address_for(&self, player: PlayerId, key: &str) -> String {
        let Some(MatchHost { address, pinned, .. }) = self.hosts.get(key) else {
            return String::new();
        };
        let machine = match self.online.get(&player) {
            Some(online) if address.starts_with(':') => online.backend_name.as_str(),
            _ => "",
        };
        match pinned {
            Some(Pinned { fingerprint, .. }) => {
                format!("wss://{machine}{address}/#pin={fingerprint}&relay={}", relay_id(key))
            }
            None => format!("{machine}{address}"),
        }
    }

    /// The certificate of the host with this relay's id, and the addresses at which it may be found.
    pub fn relay_target(&self, id: &str) -> Option<(String, [String; 2])> {
        let (_, host) = self.hosts.iter().find(|(key, _)| relay_id(key) == id)?;
        let Pinned { fingerprint, source } = host.pinned.clone()?;
        let machine = if host.address.starts_with(':') { "localhost" } else { "" };
        Some((fingerprint, [source.to_string(), format!("{machine}{}", host.address)]))
    }
}
