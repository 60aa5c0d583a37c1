//! Runs a match host until it is told to stop: logs what happens, talks to the backend, and drains on SIGTERM.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use soccar::backend::ErrorType;
use soccar::net::{Agent, Dealing, Dropped, Host, Record};
use soccar::sim::facts::TICKS_PER_S;
use soccar_io::{Error, Result, text};
use soccar_transport::{Courier, Server};

/// The count of dropped packets is logged no more often than this.
const TALLY_EVERY_TICKS: u64 = 60 * TICKS_PER_S as u64;
/// The longest that a draining host waits for its matches to end.
const MATCH_WAIT_TICKS: u64 = 900 * TICKS_PER_S as u64;
/// How long it then waits for players to see their results.
const RESULTS_WAIT_TICKS: u64 = 20 * TICKS_PER_S as u64;
const TOKEN_ADVICE: &str = "Make one with `pitwall backend token NAME`, or on its dashboard.";

/// The flag is set by the first such signal. A second kills.
pub fn on_signal(signal: i32) -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    // Without them it is only killed, and the players time out.
    let _ = signal_hook::flag::register_conditional_shutdown(signal, 130, flag.clone())
        .and(signal_hook::flag::register(signal, flag.clone()));
    flag
}

pub struct RunningHost {
    pub server: Server,
    pub address: SocketAddr,
    backend: Option<BackendLink>,
    interrupted: Arc<AtomicBool>,
    terminated: Arc<AtomicBool>,
}

impl RunningHost {
    pub fn new(server: Server, address: SocketAddr) -> Self {
        Self {
            server,
            address,
            backend: None,
            interrupted: Arc::default(),
            terminated: Arc::default(),
        }
    }

    pub fn set_backend(&mut self, agent: Agent, courier: Courier) {
        self.backend = Some(BackendLink { agent, courier, latest: None, stops_at: None });
    }

    /// Until this is called, a signal kills the process. Call it before saying that the host is ready.
    pub fn handle_signals(&mut self) {
        self.interrupted = on_signal(SIGINT);
        self.terminated = on_signal(SIGTERM);
    }

    /// Runs until a signal comes, or `check` fails. With a backend, SIGTERM lets the matches finish first.
    pub fn run(mut self, check: impl Fn() -> Result<()>) -> Result<()> {
        let mut ticks = 0_u64;
        let mut logged_drops = Dropped::default();
        let mut outcome = Ok(());
        self.server.run(|Server { host, .. }| {
            ticks += 1;
            if outcome.is_ok() {
                outcome = check();
            }
            for (name, record) in &host.records {
                tracing::info!(game = name, "{}", text::printable(&in_words(record)));
            }
            if let Some(backend) = &mut self.backend
                && let Err(error) = backend.tick(host)
            {
                outcome = Err(error);
            }

            let is_terminated = self.terminated.load(Ordering::Relaxed);
            let is_drained = match &mut self.backend {
                Some(backend) if is_terminated => backend.drain(host, ticks),
                _ => is_terminated,
            };
            let is_stopping =
                is_drained || outcome.is_err() || self.interrupted.load(Ordering::Relaxed);
            if is_stopping {
                host.shut_down();
            }
            let has_stopped = is_stopping && host.connections() == 0;
            if (has_stopped || ticks.is_multiple_of(TALLY_EVERY_TICKS))
                && host.dropped != logged_drops
            {
                logged_drops = host.dropped;
                log_drops(logged_drops);
            }
            !has_stopped
        });
        outcome
    }
}

struct BackendLink {
    agent: Agent,
    courier: Courier,
    /// The latest event, so that a repeat of it is not logged.
    latest: Option<Dealing>,
    /// While draining: the tick at which the host stops.
    stops_at: Option<u64>,
}

impl BackendLink {
    /// It fails if the backend refuses the host's token from the start.
    fn tick(&mut self, host: &mut Host) -> Result<()> {
        let mut outcome = Ok(());
        for event in self.agent.tick(host, &mut self.courier) {
            if self.latest.is_none()
                && let Dealing::NotRegistered(failure) = &event
                && failure.kind == ErrorType::AuthenticationFailed
            {
                outcome = Err(Error::Input(format!("{failure} {TOKEN_ADVICE}")));
            } else if self.latest.as_ref() != Some(&event) {
                log_event(&event);
            }
            self.latest = Some(event);
        }
        outcome
    }

    /// Call it on each tick after SIGTERM. Returns whether the host may stop now.
    fn drain(&mut self, host: &mut Host, tick: u64) -> bool {
        let is_settled = self.agent.is_settled();
        let stops_at = self.stops_at.get_or_insert_with(|| {
            let matches = host.undecided();
            tracing::info!(matches, has_results_to_report = !is_settled, "draining");
            host.drain();
            tick + MATCH_WAIT_TICKS
        });
        let is_revoked = match &self.latest {
            Some(Dealing::NotRegistered(failure)) => {
                failure.kind == ErrorType::AuthenticationFailed
            }
            _ => false,
        };
        if host.undecided() == 0 && (is_settled || is_revoked) {
            let wait = if host.connections() > 0 { RESULTS_WAIT_TICKS } else { 0 };
            *stops_at = (*stops_at).min(tick + wait);
        }
        tick >= *stops_at
    }
}

fn log_event(event: &Dealing) {
    match event {
        Dealing::Registered => tracing::info!("registered with the backend"),
        Dealing::Lost(cause) => tracing::warn!(%cause, "lost the backend, and will call again"),
        Dealing::NotRegistered(failure) => {
            tracing::warn!(cause = failure.message, "not registered, and will try again")
        }
        Dealing::Refused(failure) => {
            tracing::warn!(cause = failure.message, "the backend refused a report")
        }
    }
}

fn log_drops(dropped: Dropped) {
    let Dropped { malformed, oversized, replayed, far_future, flooding, forbidden } = dropped;
    tracing::info!(
        malformed,
        oversized,
        replayed,
        far_future,
        flooding,
        forbidden,
        "dropped so far"
    );
}

fn in_words(record: &Record) -> String {
    match record {
        Record::Opened => "opened".into(),
        Record::Closed => "closed".into(),
        Record::Ended { score: [blue, orange] } => format!("ended {blue} - {orange}"),
        Record::Announced(announcement) => announcement.to_string(),
    }
}
