//! The WebSocket of a player or a host.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use soccar_psynet::CloseReason;
use soccar_psynet::LARGEST_FRAME;
use soccar_psynet::limits::SILENCE_S;
use tokio::time::{Instant, timeout};

use super::text;
use crate::{Backend, Connection};

/// A socket that takes longer over one frame is closed.
pub(super) const SEND_TIMEOUT: Duration = Duration::from_secs(20);
pub(super) const FULL: (StatusCode, &str) =
    (StatusCode::SERVICE_UNAVAILABLE, "the backend has no room for another connection\n");

/// A browser cannot set headers, so it offers the protocols `psynet` and `SESSION.TOKEN`.
pub(super) async fn upgrade(
    State(backend): State<Arc<Backend>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Ok(file) = backend.socket_files.clone().try_acquire_owned() else {
        return FULL.into_response();
    };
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
            .on_upgrade(async move |socket| {
                serve(socket, connection).await;
                drop(file);
            }),
        Err(error) => (StatusCode::UNAUTHORIZED, backend.refusal(error)).into_response(),
    }
}

async fn serve(mut socket: WebSocket, mut connection: Connection) {
    let idle_timeout = Duration::from_secs(SILENCE_S as u64);
    let mut silence = std::pin::pin!(tokio::time::sleep(idle_timeout));
    let mut is_pinged = false;
    let reason = loop {
        let message = tokio::select! {
            push = connection.next_push() => push,
            () = &mut silence => {
                silence.as_mut().reset(Instant::now() + idle_timeout);
                if !std::mem::replace(&mut is_pinged, true) && timeout(SEND_TIMEOUT, socket.send(Message::Ping(Bytes::new()))).await.is_ok() {
                    continue;
                }
                Err(CloseReason::Timeout)
            }
            message = socket.recv() => {
                silence.as_mut().reset(Instant::now() + idle_timeout);
                is_pinged = false;
                match message {
                    Some(Ok(Message::Text(text))) => connection.receive(&text).await,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                    Some(Ok(Message::Binary(_)) | Err(_)) => Err(CloseReason::MalformedFrame),
                    Some(Ok(Message::Close(_))) | None => break String::new(),
                }
            }
        };
        let text = match message {
            Ok(text) => text,
            Err(reason) => break reason.name(),
        };
        if !matches!(timeout(SEND_TIMEOUT, socket.send(text.into())).await, Ok(Ok(()))) {
            return;
        }
    };
    drop(connection);
    let farewell =
        Message::Close(Some(CloseFrame { code: close_code::NORMAL, reason: reason.into() }));
    let _gone_already = timeout(SEND_TIMEOUT, socket.send(farewell)).await;
}
