//! `pitwall serve`

use std::net::SocketAddr;
use std::path::PathBuf;

use pitwall_harness::site::{Server, Site};
use pitwall_harness::{Result, files};
use serde_json::json;

use super::Outcome;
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
    let server = Server::start(site.into(), arguments.listen)?;
    output.say(format!("play at {} (Ctrl-C stops)", server.url()));
    output.answer(json!({ "url": server.url() }), || {});
    loop {
        std::thread::park();
    }
}
