//! The hosts that have registered, and how busy they are.

use soccar_psynet::ErrorType;
use soccar_psynet::limits::is_line;
use soccar_psynet::records::Grant;
use soccar_psynet::services::{CreateGameServer, UpdateGameServer};
use sqlx::AnyConnection;

use super::private::Followers;
use crate::accounts::tokens::{self, Kind};
use crate::connection::{Caller, Granted};
use crate::error::{Result, found, require};
use crate::lobby::{Line, Lobby};
use crate::secrets::digest;
use crate::{Backend, Visitor};

/// The name of the token that the backend's own host has.
pub(crate) const OWN_HOST: &str = "built-in";
const LONGEST_ADDRESS: usize = 200;
const MOST_MATCHES: usize = 1000;

pub(crate) struct Machine {
    pub line: Line,
    /// One that is only a colon and a port is on the backend's machine.
    pub address: String,
    pub load: UpdateGameServer,
    pub(super) followers: Vec<Followers>,
}

impl Machine {
    pub fn expire_followers(&mut self, now: i64) {
        self.followers.retain(|followers| followers.until > now);
    }
}

impl Backend {
    async fn host_token_name(&self, db: &mut AnyConnection, credential: &str) -> Result<String> {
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
        // One that does not know its own address is where it has called from, unless that is this machine.
        let address = match call.address.strip_prefix(':').and_then(|port| port.parse().ok()) {
            Some(port) if !visitor.address.is_loopback() => {
                std::net::SocketAddr::new(visitor.address.to_canonical(), port).to_string()
            }
            _ => call.address,
        };
        Ok(self.grant(
            Caller::Host(format!("{name}/{}", call.machine_id)),
            credential,
            address,
            visitor,
        ))
    }

    pub(crate) async fn admit_host(&self, key: &str, granted: &Granted, line: Line) -> Result<()> {
        let mut change = self.store.change().await?;
        self.host_token_name(change.db(), &granted.credential).await?;
        let machine = Machine {
            line,
            address: granted.place.clone(),
            load: UpdateGameServer::default(),
            followers: Vec::new(),
        };
        if let Some(mut earlier) = self.lobby().hosts.insert(key.into(), machine) {
            earlier.line.close("DuplicateLogin");
        }
        tracing::info!(host = key, address = granted.place, "host registered");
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

    /// As `player` must dial it.
    pub(super) fn address_for(&self, player: soccar_psynet::PlayerId, host: &str) -> String {
        let address = self.hosts.get(host).map_or("", |host| &host.address);
        let machine = self
            .online
            .get(&player)
            .filter(|_| address.starts_with(':'))
            .map_or("", |online| &online.reached);
        format!("{machine}{address}")
    }
}
