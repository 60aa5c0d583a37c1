//! Accepts HTTP connections, with or without TLS. None may stay silent for long, and their number is limited.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::http::{Request, StatusCode};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use hyper_util::rt::{TokioIo, TokioTimer};
use soccar_ports::{Security, whom_to_drop};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{Instant, timeout};
use tokio_rustls::TlsAcceptor;
use tower_service::Service;

use super::plain;
use crate::Settings;

/// Applies separately to the first byte, the TLS handshake and each request's head.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// For a request's body and the work that it asks for.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// For an answer to be read, which may be megabytes on a slow line.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(600);
const SWEEP_EVERY: Duration = Duration::from_secs(10);
const LARGEST_HEAD: usize = 64 << 10;

/// How a request came.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub peer: IpAddr,
    pub is_tls: bool,
}

struct Open {
    peer: IpAddr,
    /// When its last request began, if it has made one.
    asked: Option<Instant>,
    task: AbortHandle,
}

#[derive(Clone)]
struct Shared {
    routes: Router,
    security: Security,
    /// Connections, in order of arrival. One that becomes a WebSocket is removed.
    open: Arc<Mutex<BTreeMap<u64, Open>>>,
}

pub(super) struct Listener {
    socket: TcpListener,
    shared: Shared,
    most: usize,
}

impl Listener {
    /// Call it within a runtime.
    pub fn new(
        socket: std::net::TcpListener,
        routes: Router,
        settings: &Settings,
    ) -> std::io::Result<Self> {
        socket.set_nonblocking(true)?;
        let shared = Shared { routes, security: settings.security.clone(), open: Arc::default() };
        Ok(Self { socket: TcpListener::from_std(socket)?, shared, most: settings.files.requests })
    }

    pub async fn run(self) {
        let mut tasks = JoinSet::new();
        let mut sweeps = tokio::time::interval(SWEEP_EVERY);
        for number in 0.. {
            let accepted = tokio::select! {
                accepted = self.socket.accept() => accepted,
                _ = sweeps.tick() => {
                    self.shared.drop_stalled();
                    continue;
                }
            };
            let Ok((stream, peer)) = accepted else {
                // The process or the system has no file left.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            while tasks.try_join_next().is_some() {}
            if tasks.len() >= self.most {
                self.shared.drop_one();
                // Its file is closed only when its task has ended.
                tasks.join_next().await;
            }
            let shared = self.shared.clone();
            let peer = peer.ip();
            let mut open = self.shared.open();
            let task = tasks.spawn(async move {
                shared.accept(number, stream, peer).await;
                shared.open().remove(&number);
            });
            open.insert(number, Open { peer, asked: None, task });
        }
    }
}

impl Shared {
    fn open(&self) -> MutexGuard<'_, BTreeMap<u64, Open>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Drops a connection to make room. Connections that have made no request go first.
    fn drop_one(&self) {
        let mut open = self.open();
        let all = open.iter().map(|(number, each)| (each.peer, (each.asked, *number)));
        if let Some(dropped) = whom_to_drop(all).and_then(|(_, number)| open.remove(&number)) {
            dropped.task.abort();
        }
    }

    fn drop_stalled(&self) {
        let is_stalled = |open: &Open| open.asked.is_some_and(|at| at.elapsed() > ANSWER_TIMEOUT);
        for (_, open) in self.open().extract_if(.., |_, open| is_stalled(open)) {
            open.task.abort();
        }
    }

    async fn accept(&self, number: u64, stream: TcpStream, peer: IpAddr) {
        let mut first = [0];
        let Ok(Ok(1)) = timeout(HEAD_TIMEOUT, stream.peek(&mut first)).await else { return };
        let _only_for_speed = stream.set_nodelay(true);
        match self.security.identity_for(first[0]) {
            None => self.serve(number, stream, Link { peer, is_tls: false }).await,
            Some(identity) => {
                let shaking = TlsAcceptor::from(identity.config.clone()).accept(stream);
                if let Ok(Ok(stream)) = timeout(HEAD_TIMEOUT, shaking).await {
                    self.serve(number, stream, Link { peer, is_tls: true }).await;
                }
            }
        }
    }

    async fn serve<S>(&self, number: u64, stream: S, link: Link)
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let answer = |request| {
            self.open().entry(number).and_modify(|open| open.asked = Some(Instant::now()));
            self.clone().answer(request, link)
        };
        let _how_it_ended = hyper::server::conn::http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIMEOUT)
            .max_buf_size(LARGEST_HEAD)
            .serve_connection(TokioIo::new(stream), hyper::service::service_fn(answer))
            .with_upgrades()
            .await;
    }

    async fn answer(
        mut self,
        request: Request<Incoming>,
        link: Link,
    ) -> Result<Response, Infallible> {
        let (mut head, body) = request.into_parts();
        if !link.is_tls
            && !self.security.allows_plain(link.peer)
            && let Some(response) = plain::answer(&head)
        {
            return Ok(response);
        }
        head.extensions.insert(link);
        let answering = timeout(REQUEST_TIMEOUT, self.routes.call(Request::from_parts(head, body)));
        answering.await.unwrap_or_else(|_| Ok(StatusCode::REQUEST_TIMEOUT.into_response()))
    }
}
