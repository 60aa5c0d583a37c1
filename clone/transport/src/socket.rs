//! A WebSocket that never blocks and holds little. Packets are binary messages, and signalling is text.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use rustls::{ClientConnection, ServerConnection, StreamOwned};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

/// TCP, with or without TLS.
pub(crate) type Stream = Box<dyn OverTcp>;

pub(crate) trait OverTcp: Read + Write + Send + Sync + std::fmt::Debug {
    fn tcp(&self) -> &TcpStream;
}

impl OverTcp for TcpStream {
    fn tcp(&self) -> &TcpStream {
        self
    }
}

impl OverTcp for StreamOwned<ClientConnection, TcpStream> {
    fn tcp(&self) -> &TcpStream {
        &self.sock
    }
}

impl OverTcp for StreamOwned<ServerConnection, TcpStream> {
    fn tcp(&self) -> &TcpStream {
        &self.sock
    }
}

/// One end cannot keep the other reading.
const MOST_READ_AT_ONCE: usize = 400;

pub(crate) fn limits() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(4096)
        .write_buffer_size(0)
        .max_write_buffer_size(16_000)
        .max_message_size(Some(8000))
        .max_frame_size(Some(8000))
}

pub(crate) struct Socket {
    inner: WebSocket<Stream>,
    /// With the cause.
    pub closed: Option<String>,
}

impl Socket {
    pub fn new(inner: WebSocket<Stream>) -> Self {
        let stream = inner.get_ref().tcp();
        let closed = stream
            .set_nonblocking(true)
            .and(stream.set_nodelay(true))
            .err()
            .map(|error| error.to_string());
        Self { inner, closed }
    }

    fn checked<T>(&mut self, outcome: Result<T, Error>) -> Option<T> {
        match &outcome {
            Ok(_) | Err(Error::WriteBufferFull(_)) => {}
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => self.closed = Some("the connection was closed".into()),
        }
        outcome.ok()
    }

    /// If the other end has fallen behind, it is dropped, as a datagram would be.
    pub fn send(&mut self, message: impl Into<Message>) {
        let outcome = self.inner.send(message.into());
        self.checked(outcome);
    }

    pub fn read(&mut self) -> Vec<Message> {
        let next = || {
            let outcome = self.inner.read();
            self.checked(outcome)
        };
        std::iter::from_fn(next).take(MOST_READ_AT_ONCE).collect()
    }

    pub fn close(mut self) {
        let _already_closed = self.inner.close(None);
    }
}
