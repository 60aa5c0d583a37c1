//! Carries a page's WebSocket on to a match host. A browser accepts the backend's certificate once, and has no
//! way to accept each host's. Datagrams do not come this way.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::future::select_ok;
use futures_util::{SinkExt, StreamExt};
use soccar_ports::{Proof, Trust};
use soccar_psynet::limits::POSTS;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message as HostMessage;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::socket::{FULL, SEND_TIMEOUT};
use crate::{Backend, RemoteClient};

const TIMEOUT: Duration = Duration::from_secs(5);
/// An offer of a data channel is the largest.
const LARGEST_MESSAGE: usize = 8000;

type HostSocket = WebSocketStream<TlsStream<TcpStream>>;

/// The pin makes sure that whatever answers is the host.
async fn call(
    address: &str,
    fingerprint: &str,
    remote: &RemoteClient,
) -> Result<HostSocket, Box<dyn std::error::Error + Send + Sync>> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let config = Trust::default().config(Proof::Pin(fingerprint.into()));
    let stream =
        TlsConnector::from(config).connect(stream.peer_addr()?.ip().into(), stream).await?;
    let mut request = format!("ws://{address}/").into_client_request()?;
    request.headers_mut().insert("X-Forwarded-For", remote.address.to_string().parse()?);
    let limits =
        WebSocketConfig::default().read_buffer_size(4096).max_message_size(Some(LARGEST_MESSAGE));
    Ok(tokio_tungstenite::client_async_with_config(request, stream, Some(limits)).await?.0)
}

pub(super) async fn upgrade(
    State(backend): State<Arc<Backend>>,
    Path(id): Path<String>,
    remote: RemoteClient,
    upgrade: WebSocketUpgrade,
) -> Response {
    if backend.spend("relays", &remote.network(), POSTS).is_err() {
        return StatusCode::TOO_MANY_REQUESTS.into_response();
    }
    let Some((fingerprint, addresses)) = backend.lobby().relay_target(&id) else {
        return (StatusCode::NOT_FOUND, "there is no such host\n").into_response();
    };
    let Ok(files) = backend.socket_files.clone().try_acquire_many_owned(2) else {
        return FULL.into_response();
    };
    let calls = addresses.iter().map(|address| Box::pin(call(address, &fingerprint, &remote)));
    let Ok(Ok((host, _))) = timeout(TIMEOUT, select_ok(calls)).await else {
        return (StatusCode::BAD_GATEWAY, "the host does not answer\n").into_response();
    };
    let upgrade = upgrade.read_buffer_size(4096).write_buffer_size(0);
    upgrade.max_message_size(LARGEST_MESSAGE).on_upgrade(async move |page| {
        forward(page, host).await;
        drop(files);
    })
}

/// Until either end closes. The host closes on a page that has gone silent.
async fn forward(mut page: WebSocket, mut host: HostSocket) {
    loop {
        let sent = tokio::select! {
            message = page.recv() => match message {
                Some(Ok(Message::Binary(bytes))) => is_sent(host.send(bytes.into())).await,
                Some(Ok(Message::Text(text))) => is_sent(host.send(text.as_str().into())).await,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => true,
                _ => false,
            },
            message = host.next() => match message {
                Some(Ok(HostMessage::Binary(bytes))) => is_sent(page.send(bytes.into())).await,
                Some(Ok(HostMessage::Text(text))) => is_sent(page.send(text.as_str().into())).await,
                _ => false,
            },
        };
        if !sent {
            return;
        }
    }
}

async fn is_sent<E>(sending: impl Future<Output = Result<(), E>>) -> bool {
    matches!(timeout(SEND_TIMEOUT, sending).await, Ok(Ok(())))
}
