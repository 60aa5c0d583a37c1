//! `pitwall serve`: serves the page with a backend and a match host, or exports it.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;

use serde_json::json;
use soccar_io::{Result, paths};
use soccar_ports::Security;
use soccar_server::web::{OWN_HOST, Serving, serve_alone};
use soccar_server::{Database, Settings};
use soccar_site::{Server, Site};
use soccar_storage::content;
use soccar_transport::USUAL_PORT;

use super::Outcome;
use super::backend::{Storage, failure};
use super::host_loop::RunningHost;
use super::hosting::{HostOptions, address};
use super::tls::data_folder;
use crate::cli::CommonOptions;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The address and port to serve on. Use 0.0.0.0:8120 to let other machines in, over TLS
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8120")]
    listen: SocketAddr,
    /// Write the site to this folder, for any static host, instead of serving it
    #[arg(long, value_name = "DIR", conflicts_with = "listen")]
    export: Option<PathBuf>,
    /// Write the replay viewer to this folder as an npm package, for `npm pack`, instead of serving the site
    #[arg(long, value_name = "DIR", conflicts_with_all = ["listen", "export"])]
    package: Option<PathBuf>,
    /// Where the match host listens, on TCP and UDP [default: port 7777 of --listen's address, or a free one]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    host_listen: Option<SocketAddr>,
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    hosting: HostOptions,
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let content = common.content();
    let site = Site::build(&content::load(&content)?.assets, &content)?;
    if let Some(folder) = arguments.package {
        soccar_site::export_package(&site, &folder)?;
        output.answer(json!({ "folder": folder.to_string_lossy() }), || {
            output.say(format!(
                "wrote the package to {}; run `npm pack` there",
                paths::display(&folder)
            ))
        });
        return Ok(Outcome::Clean);
    }
    if let Some(folder) = arguments.export {
        site.export(&folder)?;
        let megabytes = site.0.values().map(Vec::len).sum::<usize>() as f64 / 1e6;
        output.say(format!(
            "wrote {} files, {megabytes:.1} MB, to {}",
            site.0.len(),
            paths::display(&folder)
        ));
        output.answer(json!({ "folder": folder.to_string_lossy(), "files": site.0.keys().collect::<Vec<_>>() }), || {});
        return Ok(Outcome::Clean);
    }
    serve(site, &arguments, common, output)
}

/// What a page dials for a match that names no host. With `running`, it may go through the backend's relay.
fn usual_host(arguments: &Arguments, running: Option<&RunningHost>) -> String {
    let hosting = &arguments.hosting;
    if let Some(running) = running.filter(|running| hosting.pin(running).is_some()) {
        return format!("{}#relay={OWN_HOST}", hosting.dialled(running));
    }
    let port = arguments.host_listen.map(|address| address.port()).filter(|port| *port != 0);
    hosting.dial.clone().or(port.map(|port| format!(":{port}"))).unwrap_or_default()
}

/// Where this process reaches its own backend.
fn own_backend(mut address: SocketAddr, security: &Security) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    match &security.identity {
        Some(identity) => format!("https://{address}#pin={}", identity.fingerprint),
        None => format!("http://{address}"),
    }
}

fn serve(
    site: Site,
    arguments: &Arguments,
    common: &CommonOptions,
    output: &Output,
) -> Result<Outcome> {
    let Arguments { listen, hosting, .. } = arguments;
    let database = arguments.storage.database()?;
    hosting.start_log();
    // The certificate is kept beside the database, so that a volume which preserves one preserves both. Players have
    // pinned it.
    let folder = match &database {
        Database::Sqlite(path) => path.parent().unwrap_or(path).to_owned(),
        _ => data_folder(),
    };
    let identity = hosting.tls.identity(!listen.ip().is_loopback(), &folder)?;
    let fingerprint = identity.as_ref().map(|identity| identity.fingerprint.clone());
    let announcement = hosting.tls.announcement(identity.as_ref(), &folder);
    let scheme = if identity.is_some() { "https" } else { "http" };
    let security = Security { identity, is_behind_proxy: hosting.tls.behind_proxy };
    let settings = Settings { security, ..Settings::new(database.clone()) };

    let listener = Server::listen(*listen)?;
    let on_port = |port| hosting.listen((listen.ip(), port).into(), "--host-listen", common);
    let mut running = match arguments.host_listen {
        Some(address) => hosting.listen(address, "--host-listen", common)?,
        None => on_port(USUAL_PORT).or_else(|_| on_port(0))?,
    };
    running.server.security = hosting.security(running.address, &folder)?;
    running.server.most_connections = settings.files.matches;
    let announce = |address: SocketAddr| {
        let url = format!("{scheme}://{address}/");
        output.say(format!("play at {url} (Ctrl-C stops)"));
        if let Some(words) = &announcement {
            output.say(words);
        }
        url
    };
    let routes = |site: Site, host: String| Server::routes(site.with_match_host(&host).into());
    let pages = routes(site.clone(), usual_host(arguments, Some(&running)));
    let serving = match Serving::start(settings.clone(), listener, pages) {
        Ok(serving) => serving,
        Err(error) if arguments.storage.database.is_some() => {
            return Err(failure(&database, error));
        }
        // Nobody asked for this database, so a second `serve`, or one with no home to write in, still serves the page.
        Err(error) => {
            tracing::warn!(%database, %error, "there is no backend, and the page is served alone");
            drop(running);
            let listener = Server::listen(*listen)?;
            let url = announce(listener.local_addr().unwrap_or(*listen));
            output.answer(json!({ "url": url, "fingerprint": fingerprint }), || {});
            let served =
                serve_alone(&settings, listener, routes(site, usual_host(arguments, None)));
            return served.map(|()| Outcome::Clean).map_err(|error| failure(&database, error));
        }
    };
    drop(site);
    running.handle_signals();
    let backend = own_backend(serving.address, &settings.security);
    hosting.register(&mut running, &backend, serving.backend.own_host_token())?;
    let url = announce(serving.address);
    let host = running.address;
    output.say(format!("matches are on {host}, TCP and UDP, and accounts in {database}"));
    output.say(format!("the dashboard is {url}admin; `pitwall backend admin NAME` makes a login"));
    let answer = json!({ "url": url, "host": host, "database": database.to_string(), "fingerprint": fingerprint });
    output.answer(answer, || {});
    let check = || {
        if serving.backend.is_superseded() {
            Err(failure(&database, soccar_server::Error::InUse))
        } else {
            Ok(())
        }
    };
    running.run(check).map(|()| Outcome::Clean)
}
