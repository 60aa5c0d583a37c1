//! `pitwall host`

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pitwall_harness::studio;
use pitwall_harness::{Error, Result};
use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};

use soccar::net::{Dropped, Host, Record};
use soccar::sim::facts::TICKS_PER_S;
use soccar_transport::{Server, USUAL_PORT};

use super::Outcome;
use crate::cli::Place;
use crate::output::Output;

/// What has been dropped is logged no more often than this.
const TALLY_EVERY_TICKS: u64 = 60 * TICKS_PER_S as u64;

#[derive(clap::Args)]
pub struct Arguments {
    /// One port, for TCP and UDP alike. Use 0.0.0.0:7777 to let other machines in.
    #[arg(long, value_name = "ADDRESS", value_parser = address, default_value_t = (Ipv4Addr::LOCALHOST, USUAL_PORT).into())]
    listen: SocketAddr,
    /// The address that players' datagrams must go to, where a page reaches this machine by name through a router.
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    advertise: Option<SocketAddr>,
    /// The most matches at once.
    #[arg(long, value_name = "COUNT", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..=80))]
    matches: u16,
}

fn address(text: &str) -> std::result::Result<SocketAddr, &'static str> {
    text.parse()
        .map_err(|_| "write an IP address and a port, such as 127.0.0.1:7777 or 0.0.0.0:7777")
}

pub fn run(arguments: Arguments, place: &Place, output: &Output) -> Result<Outcome> {
    let cannot_listen = |error| Error::Machine {
        lack: format!("{} cannot be listened on: {error}", arguments.listen),
        fix: "close what holds it, or choose another with --listen".into(),
    };
    let collision = place.collision_meshes.as_deref().map(studio::collision_meshes).transpose()?;
    let host = Host::new(
        collision.unwrap_or_else(soccar::sim::CollisionArena::generated),
        arguments.matches.into(),
    );
    let mut server = Server::listen(arguments.listen, host).map_err(cannot_listen)?;
    server.advertised = arguments.advertise;
    let (address, stops) =
        (server.address().map_err(cannot_listen)?, Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        // Without them it is only killed, and the players time out.
        let _ = signal_hook::flag::register_conditional_shutdown(signal, 130, stops.clone())
            .and(signal_hook::flag::register(signal, stops.clone()));
    }
    output.say(format!("hosting on {address}, TCP and UDP (Ctrl-C stops)"));
    output.answer(json!({ "address": address }), || {});
    let (mut ticks, mut tallied) = (0_u64, Dropped::default());
    server.run(|Server { host, .. }| {
        ticks += 1;
        host.records
            .iter()
            .for_each(|(name, record)| output.say(format!("{name}: {}", in_words(record))));
        let is_stopping = stops.load(Ordering::Relaxed);
        if is_stopping {
            host.shut_down();
        }
        let has_stopped = is_stopping && host.connections() == 0;
        if (has_stopped || ticks.is_multiple_of(TALLY_EVERY_TICKS))
            && std::mem::replace(&mut tallied, host.dropped) != tallied
        {
            output.say(format!("dropped so far: {}", json!(tallied)));
        }
        !has_stopped
    });
    Ok(Outcome::Clean)
}

fn in_words(record: &Record) -> String {
    match record {
        Record::Opened => "opened".into(),
        Record::Closed => "closed".into(),
        Record::Ended { score: [blue, orange] } => format!("ended {blue} - {orange}"),
        Record::Announced(announcement) => announcement.to_string(),
    }
}
