//! The hosts that have registered, and how busy they are.

use std::net::SocketAddr;

use soccar_psynet::limits::is_line;
use soccar_psynet::pushes::RemovePlayer;
use soccar_psynet::records::Grant;
use soccar_psynet::services::{CreateGameServer, UpdateGameServer};
use soccar_psynet::{ErrorType, PlayerId};
use sqlx::AnyConnection;

use super::private::Followers;
use crate::accounts::tokens::{self, Kind};
use crate::connection::{Caller, Granted, Whereabouts};
use crate::error::{Result, found, require};
use crate::lobby::{Line, Lobby};
use crate::secrets::digest;
use crate::{Backend, Visitor};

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

pub(crate) struct Machine {
    pub line: Line,
    /// One that is only a colon and a port is on the backend's machine.
    pub address: String,
    pinned: Option<Pinned>,
    pub load: UpdateGameServer,
    pub(super) followers: Vec<Followers>,
}

impl Machine {
    pub fn expire_followers(&mut self, now: i64) {
        self.followers.retain(|followers| followers.until > now);
    }

    pub fn shift_followers(&mut self, step_s: i64) {
        self.followers.iter_mut().for_each(|followers| followers.until += step_s);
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
        found(name, ErrorType::AuthenticationFailed, "The backend knows no such host token.")
    }

    pub(crate) async fn register_host(
        &self,
        call: CreateGameServer,
        visitor: &Visitor,
    ) -> Result<Grant> {
        let credential = digest(&call.host_token);
        let name =
            self.host_token_name(&mut *self.store.pool.acquire().await?, &credential).await?;
        let is_valid = is_line(&call.machine_id, 64) && is_line(&call.address, LONGEST_ADDRESS);
        require(is_valid, ErrorType::InvalidParameters, "A host needs a MachineId and an IP.")?;
        let is_digest = call.fingerprint.len() == 64
            && call.fingerprint.bytes().all(|byte| byte.is_ascii_hexdigit());
        require(
            call.fingerprint.is_empty() || (is_digest && !call.address.contains('/')),
            ErrorType::InvalidParameters,
            "A Fingerprint is 64 hexadecimal digits, and goes with an IP of NAME:PORT.",
        )?;
        let source = SocketAddr::new(visitor.address.to_canonical(), call.port);
        let pinned = is_digest.then_some(Pinned { fingerprint: call.fingerprint, source });
        // One that does not know its own address is where it has called from, unless that is this machine.
        let address = match call.address.strip_prefix(':').and_then(|port| port.parse().ok()) {
            Some(port) if !visitor.address.is_loopback() => {
                SocketAddr::new(source.ip(), port).to_string()
            }
            _ => call.address,
        };
        Ok(self.grant(
            Caller::Host(format!("{name}/{}", call.machine_id)),
            credential,
            Whereabouts { place: address, pinned },
            visitor,
        ))
    }

    pub(crate) async fn admit_host(&self, key: &str, granted: &Granted, line: Line) -> Result<()> {
        let mut change = self.store.change().await?;
        self.host_token_name(change.db(), &granted.credential).await?;
        let Whereabouts { place: address, pinned } = &granted.whereabouts;
        let banned = rows!((i64,), "SELECT id FROM accounts WHERE banned_until > $1", self.now());
        let banned = banned.fetch_all(change.db()).await?;
        let machine = Machine {
            line,
            address: address.clone(),
            pinned: pinned.clone(),
            load: UpdateGameServer::default(),
            followers: Vec::new(),
        };
        let mut lobby = self.lobby();
        if let Some(mut earlier) = lobby.hosts.insert(key.into(), machine) {
            earlier.line.close("DuplicateLogin");
        }
        // It may have been cut off when they were banned.
        banned.into_iter().for_each(|(id,)| lobby.remove_from_match(PlayerId(id)));
        tracing::info!(host = key, address, "host registered");
        Ok(())
    }
}

impl Lobby {
    pub fn update_host(&mut self, key: &str, load: UpdateGameServer, now: i64) -> Result<()> {
        let count = (load.max_matches as usize).max(load.matches.len() + load.custom_matches.len());
        require(
            count <= MOST_MATCHES,
            ErrorType::InvalidParameters,
            "That is too many matches for one host.",
        )?;
        for hosted in &load.matches {
            if let Some(live) =
                self.matches.get_mut(&hosted.match_guid).filter(|live| live.host == key)
            {
                (live.seen_at, live.seen) = (now, Some(hosted.clone()));
            }
        }
        found(self.hosts.get_mut(key), ErrorType::SessionNotActive, "This session is over.")?
            .load = load;
        self.send_followers(key);
        Ok(())
    }

    /// Its matches stand, in case it comes back.
    pub fn lose_host(&mut self, key: &str) {
        if let Some(mut gone) = self.hosts.remove(key) {
            gone.line.close("SignedOut");
            tracing::info!(host = key, "host gone");
        }
    }

    /// How many more matches each host can take.
    pub fn vacancies(&self) -> Vec<(String, usize)> {
        let vacancy = |(key, host): (&String, &Machine)| {
            let booked = self.matches.values().filter(|live| live.host == *key).count();
            let used = booked + host.load.custom_matches.len() + host.followers.len();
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

    /// Their match's host then reports that they have left.
    pub fn remove_from_match(&mut self, player_id: PlayerId) {
        if let Some(match_guid) = self.playing.get(&player_id).cloned()
            && let Some(live) = self.matches.get(&match_guid)
            && let Some(host) = self.hosts.get_mut(&live.host)
        {
            host.line.push(RemovePlayer { match_guid, player_id });
        }
    }

    /// As `player` must dial it.
    pub(super) fn address_for(&self, player: PlayerId, key: &str) -> String {
        let Some(Machine { address, pinned, .. }) = self.hosts.get(key) else {
            return String::new();
        };
        let machine = self
            .online
            .get(&player)
            .filter(|_| address.starts_with(':'))
            .map_or("", |online| &online.reached);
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
