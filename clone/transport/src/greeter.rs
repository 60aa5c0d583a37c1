//! Answers a browser that has come to a host to accept its certificate. tungstenite hangs up on such a request.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::socket::{OverTcp, Stream};

const GREETING: &str = "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 43\r\nConnection: close\r\n\r\n\
    This is a match host. Go back to the game.\n";

/// It greets when it is dropped, if it has heard a request and said nothing.
#[derive(Debug)]
pub(crate) struct Greeter {
    stream: Stream,
    is_owed: Option<bool>,
}

impl Greeter {
    pub fn new(stream: Stream) -> Self {
        Self { stream, is_owed: None }
    }
}

impl OverTcp for Greeter {
    fn tcp(&self) -> &TcpStream {
        self.stream.tcp()
    }
}

impl Read for Greeter {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.is_owed.get_or_insert(buffer[..length].starts_with(b"GET "));
        Ok(length)
    }
}

impl Write for Greeter {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.is_owed = Some(false);
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.stream.flush()
    }
}

impl Drop for Greeter {
    fn drop(&mut self) {
        if self.is_owed == Some(true) {
            let _may_have_gone =
                self.stream.write_all(GREETING.as_bytes()).and_then(|()| self.stream.flush());
        }
    }
}
