//! A backend in this process, with no socket and a clock that stands still: the same calls give the same answers.

use std::net::Ipv4Addr;
use std::sync::Arc;

use soccar_psynet::Disconnect;
use soccar_psynet::{Carrier, Incoming, Outgoing};
use tokio::runtime::Runtime;

use crate::{Backend, Clock, Connection, Database, RemoteClient, Result, Settings};

/// Noon on 1 January 2030.
const EPOCH_S: i64 = 1_893_499_200;

#[derive(Clone)]
pub struct Local(Arc<Running>);

struct Running {
    /// A pool is dropped within its runtime, so this is taken first.
    backend: Option<Arc<Backend>>,
    runtime: Runtime,
}

impl Drop for Running {
    fn drop(&mut self) {
        let backend = self.backend.take();
        self.runtime.block_on(async move {
            if let Some(backend) = backend {
                backend.stop().await;
            }
        });
    }
}

impl Local {
    pub fn settings(database: Database, seed: u64) -> Settings {
        Settings { clock: Clock::manual(EPOCH_S), seed: Some(seed), ..Settings::new(database) }
    }

    pub fn start(settings: Settings) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let backend = Some(runtime.block_on(Backend::start(settings))?);
        Ok(Self(Running { backend, runtime }.into()))
    }

    pub fn backend(&self) -> &Arc<Backend> {
        self.0.backend.as_ref().expect("it is taken only when dropped")
    }

    pub fn clock(&self) -> &Clock {
        &self.backend().settings.clock
    }

    pub fn wait<T>(&self, future: impl Future<Output = T>) -> T {
        self.0.runtime.block_on(future)
    }

    /// Moves the clock, and lets the backend act on it.
    pub fn advance(&self, ms: i64) {
        self.clock().advance(ms);
        self.wait(self.backend().tick());
    }

    /// A client's connection. Each `number` has its own IP address.
    pub fn carrier(&self, number: u16) -> LocalCarrier {
        let [high, low] = number.to_be_bytes();
        let remote = RemoteClient {
            address: Ipv4Addr::new(127, 1, high, low).into(),
            authority: "bench".into(),
            is_secure: false,
        };
        LocalCarrier { connection: None, arrived: Vec::new(), remote, local: self.clone() }
    }

    /// Sends one of the dashboard's forms for items, codes, the shop, tournaments or a ban. Its fields are JSON.
    pub fn administer(&self, form: &str, fields: &str) -> Result<()> {
        self.wait(self.backend().submit(form, fields))
    }

    /// Gives a player a settled rating in a playlist, as if they had played for it.
    pub fn rate(&self, name: &str, playlist: u32, rating: f64) -> Result<()> {
        self.wait(self.backend().place_player(name, playlist, rating))
    }
}

pub struct LocalCarrier {
    connection: Option<Connection>,
    arrived: Vec<Incoming>,
    remote: RemoteClient,
    local: Local,
}

impl LocalCarrier {
    fn hear(&mut self, heard: Result<String, Disconnect>) {
        if heard.is_err() {
            self.connection = None;
        }
        self.arrived.push(heard.map_or_else(Incoming::Closed, Incoming::Text));
    }

    /// Closes the connection as if the network had failed.
    pub fn cut(&mut self) {
        if self.connection.is_some() {
            self.hear(Err(Disconnect::Closed));
        }
    }
}

impl Carrier for LocalCarrier {
    fn carry(&mut self, outgoing: Outgoing) {
        let local = &self.local;
        let backend = self.local.backend();
        match outgoing {
            Outgoing::Post { path, body } => {
                let service = crate::web::service_at(path.trim_start_matches("/rpc/"));
                self.arrived.push(Incoming::Posted(Ok(local.wait(backend.post(
                    &service,
                    &body,
                    &self.remote,
                )))));
            }
            Outgoing::Open { session, token, .. } => {
                self.connection = local.wait(backend.open(&session, &token)).ok();
                self.arrived.push(
                    self.connection.as_ref().map_or(
                        Incoming::Closed(Disconnect::Other("it was refused".into())),
                        |_| Incoming::Opened,
                    ),
                );
            }
            Outgoing::Text(text) => {
                if let Some(connection) = &mut self.connection {
                    let answer = local.wait(connection.receive(&text));
                    self.hear(answer.map_err(Disconnect::ByBackend));
                }
            }
            Outgoing::Close => self.connection = None,
        }
    }

    fn arrivals(&mut self) -> Vec<Incoming> {
        while let Some(push) = self.connection.as_mut().and_then(Connection::waiting_push) {
            self.hear(push.map_err(Disconnect::ByBackend));
        }
        std::mem::take(&mut self.arrived)
    }
}

impl Backend {
    async fn place_player(&self, name: &str, playlist: u32, rating: f64) -> Result<()> {
        use soccar_psynet::facts::{DISPLAY, PLACEMENT_MATCHES, SIGMA_FLOOR};
        use soccar_psynet::records::Skill;
        use soccar_psynet::tiers::Rank;

        let mut txn = self.store.begin_write().await?;
        let account = crate::accounts::Account::by_name(txn.db(), name).await?;
        let id = crate::error::required(
            account,
            soccar_psynet::ErrorType::AccountNotFound,
            "Nobody has that name.",
        )?
        .id;
        let mu = (rating - DISPLAY[1]) / DISPLAY[0];
        let season = self.lobby().season;
        let Rank { tier, division } =
            if playlist == 0 { Rank::default() } else { Rank::after(0, mu) };
        let matches_played = PLACEMENT_MATCHES;
        let placement_matches_played = PLACEMENT_MATCHES;
        let skill = Skill {
            playlist,
            mu,
            sigma: SIGMA_FLOOR,
            tier,
            division,
            mmr: mu,
            win_streak: 0,
            matches_played,
            placement_matches_played,
        };
        crate::ranks::store(txn.db(), season, id, &skill).await?;
        let skills = crate::ranks::load(txn.db(), season, id).await?;
        let _write_lock = txn.commit().await?;
        self.lobby().online.entry(id).and_modify(|online| online.skills = skills);
        Ok(())
    }
}
