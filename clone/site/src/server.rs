//! Serves a site from memory. It opens no file, so no request can reach one.

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use soccar_io::{Error, Result};

use crate::site::{INDEX, Site};

/// A server on a thread of its own. It stops when it is dropped.
pub struct Server {
    pub address: SocketAddr,
    site: Arc<Site>,
    requested: Arc<Mutex<std::collections::BTreeSet<String>>>,
    _stop: tokio::sync::oneshot::Sender<()>,
}

fn refused(address: SocketAddr, error: std::io::Error) -> Error {
    Error::Machine {
        lack: format!("cannot listen on {address}: {error}"),
        fix: "choose another address with --listen".into(),
    }
}

fn recording_routes(
    site: Arc<Site>,
    requested: Arc<Mutex<std::collections::BTreeSet<String>>>,
) -> axum::Router {
    axum::Router::new().fallback(async move |method: Method, uri: Uri| {
        if ![Method::GET, Method::HEAD].contains(&method) {
            return StatusCode::METHOD_NOT_ALLOWED.into_response();
        }
        let path = match uri.path().trim_start_matches('/') {
            "" => INDEX,
            path => path,
        };
        match site.0.get(path) {
            Some(bytes) => {
                requested.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
                reply(path, bytes)
            }
            None => (StatusCode::NOT_FOUND, "There is no such file.").into_response(),
        }
    })
}

impl Server {
    pub fn listen(address: SocketAddr) -> Result<TcpListener> {
        TcpListener::bind(address).map_err(|error| refused(address, error))
    }

    /// The site's routes, for a server that has other routes too.
    pub fn routes(site: Arc<Site>) -> axum::Router {
        recording_routes(site, Arc::default())
    }

    pub fn start(site: Arc<Site>, address: SocketAddr) -> Result<Self> {
        let listener = Self::listen(address)?;
        let refused = |error| refused(address, error);
        let address =
            listener.set_nonblocking(true).and_then(|()| listener.local_addr()).map_err(refused)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(refused)?;
        let listener = runtime
            .block_on(async { tokio::net::TcpListener::from_std(listener) })
            .map_err(refused)?;

        let (stop, stopped) = tokio::sync::oneshot::channel();
        let server = Self { address, site: site.clone(), requested: Arc::default(), _stop: stop };
        let routes = recording_routes(site, server.requested.clone());
        std::thread::spawn(move || {
            runtime.block_on(async {
                tokio::spawn(axum::serve(listener, routes).into_future());
                let _dropped = stopped.await;
            })
        });
        Ok(server)
    }

    /// Serves on a free port of the loopback address.
    pub fn local(site: Arc<Site>) -> Result<Self> {
        Self::start(site, ([127, 0, 0, 1], 0).into())
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// The files that have been asked for, with their sizes.
    pub fn served(&self) -> Vec<(String, usize)> {
        self.requested
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .map(|path| (path.clone(), self.site.0[path].len()))
            .collect()
    }
}

fn reply(path: &str, bytes: &[u8]) -> Response {
    const FOR_GOOD: &str = "public, max-age=31536000, immutable";
    let (kind, keep) = match path.rsplit('.').next() {
        Some("html") => ("text/html; charset=utf-8", "no-cache"),
        Some("js") => ("text/javascript", FOR_GOOD),
        _ => ("application/octet-stream", FOR_GOOD),
    };
    (
        [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, keep),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ],
        bytes.to_vec(),
    )
        .into_response()
}
