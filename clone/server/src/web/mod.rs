//! The backend on HTTP: the login post, the socket, health, metrics, the dashboard and the stats site.

mod listener;
mod plain;
mod relay;
mod socket;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use listener::{Link, Listener};
use soccar_ports::last_forwarded;
use soccar_psynet::limits::{LARGEST_POST, POSTS};
use soccar_psynet::{ErrorType, VERSION, build_id};
use tokio::runtime::Runtime;

pub use crate::games::OWN_HOST;
use crate::secrets::digest;
use crate::{Backend, RemoteClient, Result, Settings, admin, site};

const TICK: Duration = Duration::from_millis(500);
const HEALTH_TIMEOUT: Duration = Duration::from_secs(2);
/// No cookie is read at `/rpc`, so a page from anywhere may post there.
const OPEN_TO_PAGES: [(header::HeaderName, &str); 2] =
    [(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (header::ACCESS_CONTROL_ALLOW_HEADERS, "*")];

/// A backend on a port, on threads of its own. It stops when dropped.
pub struct Serving {
    pub backend: Arc<Backend>,
    pub address: SocketAddr,
    runtime: Runtime,
}

impl Serving {
    /// `others` has every path that is not the backend's.
    pub fn start(settings: Settings, listener: TcpListener, others: Router) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        let address = listener.local_addr()?;
        let backend = runtime.block_on(Backend::start(settings))?;
        let routes = routes(backend.clone()).merge(others);
        let listener =
            runtime.block_on(async { Listener::new(listener, routes, &backend.settings) })?;
        runtime.spawn(listener.run());
        let ticking = backend.clone();
        runtime.spawn(async move {
            loop {
                tokio::time::sleep(TICK).await;
                ticking.tick().await;
            }
        });
        Ok(Self { backend, address, runtime })
    }

    pub fn wait<T>(&self, future: impl Future<Output = T>) -> T {
        self.runtime.block_on(future)
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.runtime.block_on(self.backend.stop());
    }
}

/// Serves `routes` with no backend, on the same terms, for as long as the process lasts.
pub fn serve_alone(settings: &Settings, listener: TcpListener, routes: Router) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    runtime.block_on(async {
        Listener::new(listener, routes, settings)?.run().await;
        Ok(())
    })
}

fn routes(backend: Arc<Backend>) -> Router {
    Router::new()
        .route("/rpc/{*service}", post(login).options(async || OPEN_TO_PAGES))
        .route("/ws", get(socket::upgrade))
        .route("/match/{host}", get(relay::upgrade))
        .route("/static/{hash}", get(static_data))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .merge(admin::routes())
        .merge(site::routes())
        .layer(DefaultBodyLimit::max(LARGEST_POST))
        .with_state(backend)
}

pub(crate) fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get_all(name).iter().next_back()?.to_str().ok()
}

/// The name and port that a request was sent to.
fn authority(headers: &HeaderMap) -> Option<&str> {
    text(headers, "host")
        .filter(|host| host.len() < 256 && host.parse::<axum::http::uri::Authority>().is_ok())
}

impl FromRequestParts<Arc<Backend>> for RemoteClient {
    type Rejection = StatusCode;

    async fn from_request_parts(
        parts: &mut Parts,
        backend: &Arc<Backend>,
    ) -> Result<Self, StatusCode> {
        let is_behind_proxy = backend.settings.security.is_behind_proxy;
        let forwarded = |name| {
            if is_behind_proxy { text(&parts.headers, name).map(last_forwarded) } else { None }
        };
        let link = parts.extensions.get::<Link>().ok_or(StatusCode::BAD_REQUEST)?;
        Ok(Self {
            address: forwarded("x-forwarded-for")
                .and_then(|text| text.parse().ok())
                .unwrap_or(link.peer),
            authority: authority(&parts.headers).ok_or(StatusCode::BAD_REQUEST)?.into(),
            is_secure: link.is_tls || forwarded("x-forwarded-proto") == Some("https"),
        })
    }
}

/// `Auth/AuthPlayer/v2` is `Auth/AuthPlayer v2`.
pub(crate) fn service_at(path: &str) -> String {
    path.rsplit_once('/').map(|(name, version)| format!("{name} {version}")).unwrap_or_default()
}

/// An error travels with status 200, as the game's do.
async fn login(
    State(backend): State<Arc<Backend>>,
    Path(path): Path<String>,
    remote: RemoteClient,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let own = build_id(VERSION).to_string();
    let answer = if text(&headers, "PsyBuildID") == Some(&own) {
        // In a task of its own, so that a client that hangs up cannot stop a change halfway.
        let answering = async move {
            backend.post(&service_at(&path), &String::from_utf8_lossy(&body), &remote).await
        };
        tokio::spawn(answering).await.unwrap_or_default()
    } else {
        let advice = format!(
            "This backend speaks {VERSION}, whose PsyBuildID is {own}. Update the older of the two."
        );
        backend.refusal(ErrorType::VersionMismatch.because(advice).into())
    };
    (
        OPEN_TO_PAGES,
        [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")],
        answer,
    )
        .into_response()
}

/// Only the current data is served, so what is under a hash never changes.
async fn static_data(
    State(backend): State<Arc<Backend>>,
    Path(hash): Path<String>,
    remote: RemoteClient,
) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    if backend.spend("posts", &remote.network(), POSTS).is_err() {
        return StatusCode::TOO_MANY_REQUESTS.into_response();
    }
    match backend.static_data().await {
        Ok(data) if data.hash == hash => {
            (OPEN_TO_PAGES, headers, serde_json::json!(data).to_string()).into_response()
        }
        Ok(_) => {
            (StatusCode::NOT_FOUND, "that is not the hash of the static data\n").into_response()
        }
        Err(error) => (StatusCode::SERVICE_UNAVAILABLE, backend.refusal(error)).into_response(),
    }
}

async fn health(State(backend): State<Arc<Backend>>) -> (StatusCode, &'static str) {
    let asking = sql!("SELECT 1 FROM seasons LIMIT 1").execute(&backend.store.pool);
    match tokio::time::timeout(HEALTH_TIMEOUT, asking).await {
        Ok(Ok(_)) if backend.is_superseded() => {
            (StatusCode::SERVICE_UNAVAILABLE, "another backend has the database\n")
        }
        Ok(Ok(_)) => (StatusCode::OK, "ok\n"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the database is not answering\n"),
    }
}

/// Open to this machine, and to anyone with a host token. Behind a proxy, the proxy controls access.
async fn metrics(
    State(backend): State<Arc<Backend>>,
    remote: RemoteClient,
    headers: HeaderMap,
) -> Response {
    let has_token = async {
        let token = text(&headers, "authorization")?.strip_prefix("Bearer ")?.trim();
        let mut db = backend.store.pool.acquire().await.ok()?;
        backend.host_token_name(&mut db, &digest(token)).await.ok()
    };
    let is_local = remote.address.to_canonical().is_loopback();
    if !(is_local || backend.settings.security.is_behind_proxy || has_token.await.is_some()) {
        let advice = "Off loopback, send a token from `pitwall backend token NAME` as a Bearer.\n";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], advice)
            .into_response();
    }
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, kind)], backend.metrics_text()).into_response()
}
