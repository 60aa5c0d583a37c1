//! `pitwall serve`

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;

use pitwall_harness::site::{Server, Site};
use pitwall_harness::{Result, files};
use serde_json::json;
use soccar_server::Settings;
use soccar_server::web::Serving;
use soccar_transport::USUAL_PORT;

use super::Outcome;
use super::backend::{Storage, failure};
use super::hosting::{Hosting, address};
use crate::cli::Place;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The address and port to serve on. Browsers give no sound over plain HTTP from another machine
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
    /// Believe X-Forwarded-For and X-Forwarded-Proto. Then only the proxy must be able to reach --listen
    #[arg(long)]
    behind_proxy: bool,
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    hosting: Hosting,
}

pub fn run(arguments: Arguments, place: &Place, output: &Output) -> Result<Outcome> {
    let site = Site::build(&place.studio()?)?;
    if let Some(folder) = arguments.package {
        site.export_package(&folder)?;
        output.answer(json!({ "folder": folder.to_string_lossy() }), || {
            output.say(format!(
                "wrote the package to {}; run `npm pack` there",
                files::shown(&folder)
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
            files::shown(&folder)
        ));
        output.answer(json!({ "folder": folder.to_string_lossy(), "files": site.0.keys().collect::<Vec<_>>() }), || {});
        return Ok(Outcome::Clean);
    }
    let port = arguments.host_listen.map(|address| address.port()).filter(|port| *port != 0);
    let host = arguments.hosting.dial.clone().or(port.map(|port| format!(":{port}")));
    serve(site.dialling(&host.unwrap_or_default()).into(), &arguments, place, output)
}

fn serve(
    site: std::sync::Arc<Site>,
    arguments: &Arguments,
    place: &Place,
    output: &Output,
) -> Result<Outcome> {
    let (Arguments { listen, hosting, .. }, database) = (arguments, arguments.storage.database()?);
    hosting.start_log();
    let settings =
        Settings { is_behind_proxy: arguments.behind_proxy, ..Settings::new(database.clone()) };
    let serving = match Serving::start(
        settings,
        Server::listen(*listen)?,
        Server::routes(site.clone()),
    ) {
        Ok(serving) => serving,
        Err(error) if arguments.storage.database.is_some() => {
            return Err(failure(&database, error));
        }
        // Nobody asked for this database, so a second `serve`, or one with no home to write in, still serves the page.
        Err(error) => {
            tracing::warn!(%database, %error, "there is no backend, and the page is served alone");
            let server = Server::start(site, *listen)?;
            output.say(format!("play at {} (Ctrl-C stops)", server.url()));
            output.answer(json!({ "url": server.url() }), || {});
            loop {
                std::thread::park();
            }
        }
    };
    let on_port = |port| hosting.listen((listen.ip(), port).into(), "--host-listen", place);
    let mut running = match arguments.host_listen {
        Some(address) => hosting.listen(address, "--host-listen", place)?,
        None => on_port(USUAL_PORT).or_else(|_| on_port(0))?,
    };
    let own = match serving.address {
        SocketAddr::V4(address) if address.ip().is_unspecified() => {
            (Ipv4Addr::LOCALHOST, address.port()).into()
        }
        SocketAddr::V6(address) if address.ip().is_unspecified() => {
            (Ipv6Addr::LOCALHOST, address.port()).into()
        }
        address => address,
    };
    hosting.register(&mut running, &own.to_string(), serving.backend.own_host_token())?;
    let url = format!("http://{}/", serving.address);
    output.say(format!("play at {url} (Ctrl-C stops)"));
    output.say(format!(
        "matches are on {}, TCP and UDP, and accounts in {database}",
        running.address
    ));
    output.say(format!("the dashboard is {url}admin; `pitwall backend admin NAME` makes a login"));
    output.answer(
        json!({ "url": url, "host": running.address, "database": database.to_string() }),
        || {},
    );
    running.run().map(|()| Outcome::Clean)
}
