//! From a TCP connection that a host has accepted to a WebSocket, a step in each tick.

use std::io::{ErrorKind, Write};
use std::net::{IpAddr, SocketAddr, TcpStream};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rustls::{ServerConnection, StreamOwned};
use soccar_ports::{Security, last_forwarded};
use tungstenite::handshake::MidHandshake;
use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response, ServerHandshake};
use tungstenite::{HandshakeError, WebSocket};

use crate::greeter::Greeter;
use crate::socket::{Stream, limits};

const PATIENCE: Duration = Duration::from_secs(5);
const NEEDS_TLS: &str = "HTTP/1.1 426 Upgrade Required\r\nConnection: close\r\n\r\n\
    This host speaks TLS. Update the game.\n";

/// Takes `X-Forwarded-For` from the request.
#[derive(Clone, Default)]
struct Forwarded(Arc<OnceLock<IpAddr>>);

impl Callback for Forwarded {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let header = request.headers().get_all("x-forwarded-for").iter().next_back();
        let text = header.and_then(|header| header.to_str().ok()).unwrap_or_default();
        if let Ok(address) = last_forwarded(text).parse() {
            self.0.get_or_init(|| address);
        }
        Ok(response)
    }
}

enum Stage {
    /// Its first byte will tell whether it speaks TLS.
    Unheard(TcpStream),
    Shaking(Box<MidHandshake<ServerHandshake<Stream, Forwarded>>>),
}

pub(crate) struct Handshake {
    pub peer: IpAddr,
    reached: SocketAddr,
    began: Instant,
    forwarded: Forwarded,
    stage: Stage,
}

pub(crate) struct Opened {
    pub socket: WebSocket<Stream>,
    /// The player's address, which a proxy or a backend's relay may have passed on.
    pub player: IpAddr,
    /// This end of the TCP connection.
    pub reached: SocketAddr,
}

pub(crate) enum Progress {
    Waiting(Handshake),
    Open(Box<Opened>),
    /// It hung up, or stayed silent.
    Gone,
    Malformed,
}

impl Handshake {
    pub fn new(stream: TcpStream, peer: SocketAddr) -> std::io::Result<Self> {
        stream.set_nonblocking(true)?;
        Ok(Self {
            peer: peer.ip(),
            reached: stream.local_addr()?,
            began: Instant::now(),
            forwarded: Forwarded::default(),
            stage: Stage::Unheard(stream),
        })
    }

    pub fn is_heard(&self) -> bool {
        matches!(self.stage, Stage::Shaking(_))
    }

    /// TLS takes some arithmetic to begin, so only `starts` more may begin in this tick.
    pub fn advance(self, security: &Security, starts: &mut usize) -> Progress {
        if self.began.elapsed() > PATIENCE {
            return Progress::Gone;
        }
        let outcome = match self.stage {
            Stage::Shaking(handshake) => handshake.handshake(),
            Stage::Unheard(mut stream) => {
                let mut first = [0];
                let has_spoken = match stream.peek(&mut first) {
                    Ok(1) => true,
                    Err(error) if error.kind() == ErrorKind::WouldBlock => false,
                    _ => return Progress::Gone,
                };
                if !has_spoken || *starts == 0 {
                    return Progress::Waiting(Self { stage: Stage::Unheard(stream), ..self });
                }
                *starts -= 1;
                let stream: Stream = match security.identity_for(first[0]) {
                    Some(identity) => match ServerConnection::new(identity.config.clone()) {
                        Ok(tls) => Box::new(StreamOwned::new(tls, stream)),
                        Err(_) => return Progress::Gone,
                    },
                    None if security.allows_plain(self.peer) => Box::new(stream),
                    None => {
                        let _may_have_gone = stream.write_all(NEEDS_TLS.as_bytes());
                        return Progress::Malformed;
                    }
                };
                let stream: Stream = Box::new(Greeter::new(stream));
                tungstenite::accept_hdr_with_config(stream, self.forwarded.clone(), Some(limits()))
            }
        };
        match outcome {
            Ok(socket) => {
                let is_local = self.peer == self.reached.ip() || self.peer.is_loopback();
                let forwarded =
                    self.forwarded.0.get().filter(|_| is_local || security.is_behind_proxy);
                let player = *forwarded.unwrap_or(&self.peer);
                Progress::Open(Opened { socket, player, reached: self.reached }.into())
            }
            Err(HandshakeError::Interrupted(handshake)) => {
                Progress::Waiting(Self { stage: Stage::Shaking(handshake.into()), ..self })
            }
            Err(HandshakeError::Failure(_)) => Progress::Malformed,
        }
    }
}
