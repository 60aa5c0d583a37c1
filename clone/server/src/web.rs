//! The backend on HTTP: the login post, the socket, health, metrics, the dashboard and the stats site.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{ConnectInfo, DefaultBodyLimit, FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use soccar_psynet::limits::{LARGEST_POST, POSTS, SILENCE_S};
use soccar_psynet::{ErrorType, LARGEST_FRAME, VERSION, build_id};
use tokio::runtime::Runtime;
use tokio::time::{Instant, timeout};

use crate::{Backend, Connection, Result, Settings, Visitor, admin, site};

const TICK: Duration = Duration::from_millis(500);
/// A socket that takes longer over one frame is closed.
const SEND_PATIENCE: Duration = Duration::from_secs(20);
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
        let address = listener.set_nonblocking(true).and_then(|()| listener.local_addr())?;
        let backend = runtime.block_on(Backend::start(settings))?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let routes = routes(backend.clone())
            .merge(others)
            .into_make_service_with_connect_info::<SocketAddr>();
        runtime.spawn(
            axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes)
                .into_future(),
        );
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

pub fn routes(backend: Arc<Backend>) -> Router {
    let metrics = async |State(backend): State<Arc<Backend>>| {
        (
            [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
            backend.metrics_text(),
        )
    };
    Router::new()
        .route("/rpc/{*service}", post(login).options(async || OPEN_TO_PAGES))
        .route("/ws", get(upgrade))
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

impl FromRequestParts<Arc<Backend>> for Visitor {
    type Rejection = StatusCode;

    async fn from_request_parts(
        parts: &mut Parts,
        backend: &Arc<Backend>,
    ) -> Result<Self, StatusCode> {
        // The last entry is the one that our own proxy added.
        let forwarded = |name| {
            text(&parts.headers, name)
                .filter(|_| backend.settings.is_behind_proxy)?
                .rsplit(',')
                .next()
                .map(str::trim)
        };
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        let authority = text(&parts.headers, "host")
            .filter(|host| host.len() < 256 && host.parse::<axum::http::uri::Authority>().is_ok());
        Ok(Self {
            address: forwarded("x-forwarded-for")
                .and_then(|text| text.parse().ok())
                .or(peer)
                .ok_or(StatusCode::BAD_REQUEST)?,
            authority: authority.ok_or(StatusCode::BAD_REQUEST)?.into(),
            is_secure: forwarded("x-forwarded-proto") == Some("https"),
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
    visitor: Visitor,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let own = build_id(VERSION).to_string();
    let answer = if text(&headers, "PsyBuildID") == Some(&own) {
        // In a task of its own, so that a client that hangs up cannot stop a change halfway.
        let answering = async move {
            backend.post(&service_at(&path), &String::from_utf8_lossy(&body), &visitor).await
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
    visitor: Visitor,
) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    if backend.spend("posts", &visitor.network(), POSTS).is_err() {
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
    match sql!("SELECT 1 FROM seasons LIMIT 1").execute(&backend.store.pool).await {
        Ok(_) => (StatusCode::OK, "ok\n"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database is not answering\n"),
    }
}

/// A browser cannot set headers, so it offers the protocols `psynet` and `SESSION.TOKEN`.
async fn upgrade(
    State(backend): State<Arc<Backend>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let offered =
        upgrade.requested_protocols().find_map(|protocol| protocol.to_str().ok()?.split_once('.'));
    let (session, token) = text(&headers, "PsySessionID")
        .zip(text(&headers, "PsyToken"))
        .or(offered)
        .unwrap_or_default();
    match backend.open(session, token).await {
        Ok(connection) => upgrade
            .protocols(["psynet"])
            .read_buffer_size(2048)
            .write_buffer_size(0)
            .max_message_size(LARGEST_FRAME)
            .max_frame_size(LARGEST_FRAME)
            .on_upgrade(|socket| converse(socket, connection)),
        Err(error) => (StatusCode::UNAUTHORIZED, backend.refusal(error)).into_response(),
    }
}

async fn converse(mut socket: WebSocket, mut connection: Connection) {
    let patience = Duration::from_secs(SILENCE_S as u64);
    let mut silence = std::pin::pin!(tokio::time::sleep(patience));
    let mut is_pinged = false;
    let reason = loop {
        let word = tokio::select! {
            push = connection.next_push() => push,
            () = &mut silence => {
                silence.as_mut().reset(Instant::now() + patience);
                if !std::mem::replace(&mut is_pinged, true) && timeout(SEND_PATIENCE, socket.send(Message::Ping(Bytes::new()))).await.is_ok() {
                    continue;
                }
                Err("Timeout")
            }
            message = socket.recv() => {
                silence.as_mut().reset(Instant::now() + patience);
                is_pinged = false;
                match message {
                    Some(Ok(Message::Text(text))) => connection.receive(&text).await,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                    Some(Ok(Message::Binary(_)) | Err(_)) => Err("MalformedFrame"),
                    Some(Ok(Message::Close(_))) | None => Err(""),
                }
            }
        };
        let text = match word {
            Ok(text) => text,
            Err(reason) => break reason,
        };
        if !matches!(timeout(SEND_PATIENCE, socket.send(text.into())).await, Ok(Ok(()))) {
            return;
        }
    };
    drop(connection);
    let farewell =
        Message::Close(Some(CloseFrame { code: close_code::NORMAL, reason: reason.into() }));
    let _gone_already = timeout(SEND_PATIENCE, socket.send(farewell)).await;
}
