//! What a backend is made of, and what it does as time passes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use soccar_ports::{Files, Security};
use soccar_psynet::CloseReason;
use soccar_psynet::limits::Rate;
use tokio::sync::Semaphore;

use crate::admin::CompletedForms;
use crate::economy::management::init_shop;
use crate::economy::products::Stock;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::secrets::Secrets;
use crate::throttle::Throttle;
use crate::{Clock, Database, Result, Store};

#[derive(Clone, Debug)]
pub struct Settings {
    pub database: Database,
    pub clock: Clock,
    pub security: Security,
    pub files: Files,
    /// Only for a bench: makes tokens repeatable, and password hashes cheap.
    pub seed: Option<u64>,
    /// A load test, which comes from one address, turns them off.
    pub limits_rates: bool,
}

impl Settings {
    pub fn new(database: Database) -> Self {
        Self {
            database,
            clock: Clock::system(),
            security: Security::default(),
            files: Files::shared(),
            seed: None,
            limits_rates: true,
        }
    }
}

pub struct Backend {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) secrets: Secrets,
    /// Randomness for items and drops. It is apart from `secrets`, so that in a bench a drop changes no token.
    pub(crate) item_secrets: Secrets,
    pub(crate) stock: Stock,
    pub(crate) metrics: Metrics,
    own_host_token: String,
    /// Never held over an await.
    lobby: Mutex<Lobby>,
    throttle: Mutex<Throttle>,
    pub(crate) completed_forms: CompletedForms,
    /// One permit for each file descriptor that WebSockets may use.
    pub(crate) socket_files: Arc<Semaphore>,
}

impl Backend {
    /// The caller must then call [`Backend::tick`] regularly.
    pub async fn start(settings: Settings) -> Result<Arc<Self>> {
        let store = Store::claimed(&settings.database).await?;
        let secrets = Secrets::new(settings.seed);
        let item_secrets = Secrets::new(settings.seed.map(|seed| seed ^ 1 << 63));
        let mut txn = store.begin_write().await?;
        let stock = Stock::register(txn.db()).await?;
        init_shop(txn.db(), item_secrets.number() as u32).await?;
        crate::search::add_missing(txn.db()).await?;
        drop(txn.commit().await?);
        let backend = Self {
            item_secrets,
            stock,
            own_host_token: secrets.token(),
            completed_forms: CompletedForms::default(),
            socket_files: Semaphore::new(settings.files.sockets).into(),
            settings,
            store,
            secrets,
            metrics: Metrics::new(),
            lobby: Mutex::default(),
            throttle: Mutex::default(),
        };
        backend.load_season().await?;
        backend.load_tournaments(&mut *backend.store.pool.acquire().await?).await?;
        backend.run_tournaments().await?;
        backend.load_matches().await?;
        backend.backfill_performances().await?;
        Ok(backend.into())
    }

    /// The token for a match host in this process. It is never stored.
    pub fn own_host_token(&self) -> &str {
        &self.own_host_token
    }

    pub(crate) fn lobby(&self) -> MutexGuard<'_, Lobby> {
        self.lobby.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn throttle(&self) -> MutexGuard<'_, Throttle> {
        self.throttle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn spend(&self, what: &'static str, who: &str, rate: Rate) -> Result<()> {
        if self.settings.limits_rates {
            self.throttle().spend(what, who, rate, self.settings.clock.steady_ms())
        } else {
            Ok(())
        }
    }

    pub(crate) fn now(&self) -> i64 {
        self.settings.clock.now()
    }

    /// Makes matches, and ends what has run out. Call it about twice a second.
    pub async fn tick(&self) {
        self.throttle().forget_full(self.settings.clock.steady_ms());
        let outcomes = [
            self.store.keep_claim().await,
            self.follow_machine_clock().await,
            self.give_up_on_hosts().await,
            self.run_tournaments().await,
            self.make_matches().await,
        ];
        self.lobby().expire(self.now());
        for outcome in outcomes {
            if let Err(error) = outcome {
                tracing::error!(%error, "upkeep failed");
            }
        }
    }

    async fn follow_machine_clock(&self) -> Result<()> {
        {
            let mut lobby = self.lobby();
            let Some(step_s) = self.settings.clock.follow_machine() else { return Ok(()) };
            tracing::warn!(step_s, "the machine's clock has been set, and the backend follows it");
            lobby.shift(step_s);
        }
        self.load_slots(&mut *self.store.pool.acquire().await?).await
    }

    /// Another backend has taken the database, so this one can change nothing more and must stop.
    pub fn is_superseded(&self) -> bool {
        self.store.is_superseded()
    }

    pub async fn stop(&self) {
        self.lobby().close_all(CloseReason::Maintenance);
        self.store.close().await;
    }
}
