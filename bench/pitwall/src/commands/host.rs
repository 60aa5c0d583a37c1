//! `pitwall host`: hosts online matches.

use std::net::{Ipv4Addr, SocketAddr};

use serde_json::json;
use soccar_io::{Error, Result};
use soccar_transport::USUAL_PORT;

use super::Outcome;
use super::hosting::{HostOptions, address};
use super::tls::data_folder;
use crate::cli::CommonOptions;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// One port, for TCP and UDP alike. Use 0.0.0.0:7777 to let other machines in
    #[arg(long, value_name = "ADDRESS", value_parser = address, default_value_t = (Ipv4Addr::LOCALHOST, USUAL_PORT).into())]
    listen: SocketAddr,
    /// Takes casual and ranked matches from the backend at this address too
    #[arg(long, value_name = "URL")]
    backend: Option<String>,
    /// From `pitwall backend token`. Other users of this machine can read a flag, but not the variable
    #[arg(long, env = "PITWALL_HOST_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    hosting: HostOptions,
}

pub fn run(
    Arguments { listen, backend, token, hosting }: Arguments,
    common: &CommonOptions,
    output: &Output,
) -> Result<Outcome> {
    let mut running = hosting.listen(listen, "--listen", common)?;
    running.server.security = hosting.security(listen, &data_folder())?;
    if let Some(backend) = backend {
        let token = token.ok_or(Error::Input(
            "--backend needs a token, in PITWALL_HOST_TOKEN or --token".into(),
        ))?;
        hosting.register(&mut running, &backend, &token)?;
    }
    hosting.start_log();
    running.handle_signals();
    output.say(format!("hosting on {}, TCP and UDP (Ctrl-C stops)", running.address));
    let identity = running.server.security.identity.as_ref();
    if let Some(words) = hosting.tls.announcement(identity, &data_folder()) {
        output.say(words);
    }
    let fingerprint = identity.map(|identity| &identity.fingerprint);
    output.answer(json!({ "address": running.address, "fingerprint": fingerprint }), || {});
    running.run(|| Ok(())).map(|()| Outcome::Clean)
}
