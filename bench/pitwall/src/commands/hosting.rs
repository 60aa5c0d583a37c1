//! The options of a match host, which `pitwall host` and `pitwall serve` share, and how they start one.

use std::net::SocketAddr;
use std::path::Path;

use soccar::backend::services::CreateGameServer;
use soccar::net::{Agent, Host};
use soccar::sim::CollisionArena;
use soccar_io::{Error, Result};
use soccar_ports::Security;
use soccar_storage::content;
use soccar_transport::{Courier, Server, USUAL_PORT};

use super::host_loop::RunningHost;
use super::tls::Tls;
use crate::cli::CommonOptions;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Log {
    Text,
    /// An object on each line
    Json,
}

#[derive(clap::Args)]
pub struct HostOptions {
    /// The address that players' datagrams must go to [default: the one that they dialled]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    advertise: Option<SocketAddr>,
    /// What players are told to dial, as NAME:PORT or a wss:// address [default: this machine, as the backend sees it]
    #[arg(long, value_name = "ADDRESS")]
    pub dial: Option<String>,
    /// The most matches at once
    #[arg(long, value_name = "COUNT", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..=80))]
    matches: u16,
    /// The length of a casual or a ranked match
    #[arg(long, default_value_t = soccar::sim::Rules::default().minutes, value_parser = minutes)]
    minutes: f32,
    /// The arenas that matchmaking plays by turns. A player who lacks one sees their own [default: every built-in one]
    #[arg(long, value_name = "ID,ID", value_delimiter = ',', value_parser = arena)]
    arenas: Vec<String>,
    /// The form of the log, which goes to standard error
    #[arg(long, value_name = "FORM", default_value = "text")]
    log: Log,
    #[command(flatten)]
    pub tls: Tls,
}

fn arena(text: &str) -> std::result::Result<String, &'static str> {
    let is_an_id = (1..=40).contains(&text.trim().len()) && !text.contains(char::is_control);
    if is_an_id { Ok(text.trim().into()) } else { Err("an arena's id has 1 to 40 bytes") }
}

pub fn address(text: &str) -> std::result::Result<SocketAddr, &'static str> {
    text.parse()
        .map_err(|_| "write an IP address and a port, such as 127.0.0.1:7777 or 0.0.0.0:7777")
}

fn minutes(text: &str) -> std::result::Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|minutes| (0.1..=10.0).contains(minutes))
        .ok_or("write a number from 0.1 to 10")
}

impl HostOptions {
    pub fn start_log(&self) {
        let log = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false);
        match self.log {
            Log::Text => log.init(),
            Log::Json => log.json().flatten_event(true).init(),
        }
    }

    /// A self-signed certificate is kept in `folder`.
    pub fn security(&self, listen: SocketAddr, folder: &Path) -> Result<Security> {
        // With no certificate of the user's, whatever answers at a wss:// address is a proxy.
        let is_dialled_by_proxy = self.tls.certificate.is_none()
            && self.dial.as_ref().is_some_and(|dial| dial.starts_with("wss://"));
        let is_exposed = !listen.ip().is_loopback() && !is_dialled_by_proxy;
        let identity = self.tls.identity(is_exposed, folder)?;
        Ok(Security { identity, is_behind_proxy: self.tls.behind_proxy })
    }

    /// The certificate that players must pin. None is needed where the user has given both one and its name.
    pub fn pin(&self, running: &RunningHost) -> Option<String> {
        if self.tls.certificate.is_some() && self.dial.is_some() {
            return None;
        }
        Some(running.server.security.identity.as_ref()?.fingerprint.clone())
    }

    /// What players dial. `:PORT` leaves the machine to be filled in.
    pub fn dialled(&self, running: &RunningHost) -> String {
        let own = running.address;
        let usual = if own.ip().is_unspecified() || own.ip().is_loopback() {
            format!(":{}", own.port())
        } else {
            own.to_string()
        };
        let address = self.dial.clone().or(self.advertise.map(|address| address.to_string()));
        let address = address.unwrap_or(usual);
        if running.server.security.identity.is_none() || address.starts_with("wss://") {
            return address;
        }
        let address = address.trim_start_matches("ws://").trim_end_matches('/');
        let has_port =
            address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        let port = if has_port { String::new() } else { format!(":{USUAL_PORT}") };
        let scheme = if self.pin(running).is_some() { "" } else { "wss://" };
        format!("{scheme}{address}{port}")
    }

    /// `flag` is the one that chooses the address.
    pub fn listen(
        &self,
        listen: SocketAddr,
        flag: &str,
        common: &CommonOptions,
    ) -> Result<RunningHost> {
        let cannot_listen = |error| Error::Machine {
            lack: format!("{listen} cannot be listened on: {error}"),
            fix: format!("close what holds it, or choose another with {flag}"),
        };
        let collision =
            common.collision_meshes.as_deref().map(content::collision_meshes).transpose()?;
        let host =
            Host::new(collision.unwrap_or_else(CollisionArena::generated), self.matches.into());
        let mut server = Server::listen(listen, host).map_err(cannot_listen)?;
        server.advertised = self.advertise;
        let address = server.address().map_err(cannot_listen)?;
        Ok(RunningHost::new(server, address))
    }

    pub fn register(
        &self,
        running: &mut RunningHost,
        backend: &str,
        host_token: &str,
    ) -> Result<()> {
        let courier = Courier::new(backend, super::tls::trust())
            .map_err(|cause| Error::Input(format!("--backend: {cause}")))?;
        let own = running.address;
        let began = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        let registration = CreateGameServer {
            host_token: host_token.trim().into(),
            // A host that is started again has none of its matches, so it must not pass for the one before.
            machine_id: format!("{}-{:x}", own.port(), began.as_micros()),
            address: self.dialled(running),
            fingerprint: self.pin(running).unwrap_or_default(),
            port: own.port(),
        };
        let mut agent = Agent::new(registration, &soccar::MatchConfig::default().arena);
        agent.rules.minutes = self.minutes;
        agent.rotate_through(soccar::Assets::arena_rotation());
        agent.rotate_through(&self.arenas);
        running.set_backend(agent, courier);
        Ok(())
    }
}
