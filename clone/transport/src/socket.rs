//! A WebSocket that never blocks and holds little. Packets are binary messages, and signalling is text.

use std::io::ErrorKind;
use std::net::TcpStream;

use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

pub(crate) type Stream = MaybeTlsStream<TcpStream>;

pub(crate) fn tcp(socket: &WebSocket<Stream>) -> std::io::Result<&TcpStream> {
    match socket.get_ref() {
        Stream::Plain(stream) => Ok(stream),
        Stream::Rustls(stream) => Ok(stream.get_ref()),
        _ => Err(ErrorKind::Unsupported.into()),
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
        let closed = tcp(&inner)
            .and_then(|stream| stream.set_nonblocking(true).and(stream.set_nodelay(true)))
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
