//! A server's address as a player writes it, and a connection to it that is as secure as the server allows.

use std::io::ErrorKind;
use std::net::{Ipv6Addr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use rustls::pki_types::ServerName;
use rustls::{ClientConnection, StreamOwned};
use soccar_ports::{Proof, Trust};

use crate::socket::Stream;

const HTTP_PORT: u16 = 80;
const HTTPS_PORT: u16 = 443;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tls {
    /// On loopback too.
    Always,
    OffLoopback,
    /// Off loopback, unless the server does not speak it and never has.
    IfSpoken,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Address {
    /// An IPv6 address has no brackets here.
    machine: String,
    pub port: u16,
    /// With its query, and without its first slash.
    pub path: String,
    pub tls: Tls,
    pub pin: Option<String>,
}

enum Failure {
    NoTls,
    Other(String),
}

impl Address {
    /// `[SCHEME://]NAME[:PORT][/PATH][#pin=FINGERPRINT]`, where `scheme` is `ws` or `http`, with or without an `s`.
    /// `bare` is for an address that has no scheme. `#plain` lets such a one go without TLS.
    pub fn parse(text: &str, scheme: &str, bare: (u16, Tls)) -> Result<Self, String> {
        let (text, fragment) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let (rest, (usual_port, tls)) = match text.split_once("://") {
            None => (text, bare),
            Some(("ws", rest)) if scheme == "ws" => (rest, (bare.0, Tls::IfSpoken)),
            Some((own, rest)) if own == scheme => (rest, (HTTP_PORT, Tls::IfSpoken)),
            Some((own, rest)) if own.strip_suffix('s') == Some(scheme) => {
                (rest, (HTTPS_PORT, Tls::Always))
            }
            Some(_) => return Err(format!("an address is NAME, NAME:PORT or a {scheme}s:// one")),
        };
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let is_bare_v6 = authority.ends_with(']') || authority.parse::<Ipv6Addr>().is_ok();
        let (machine, port) = match authority.rsplit_once(':').filter(|_| !is_bare_v6) {
            Some((machine, port)) => {
                let number = port.parse();
                (
                    machine,
                    number
                        .map_err(|_| format!("a port is a number up to 65535, and not {port}"))?,
                )
            }
            None => (authority, usual_port),
        };
        let machine = machine.trim_matches(['[', ']']).to_lowercase();
        if machine.is_empty() {
            return Err("an address needs a machine's name".into());
        }
        let pin = fragment.split('&').find_map(|part| part.strip_prefix("pin=")).map(String::from);
        let is_digest = |pin: &String| pin.chars().filter(char::is_ascii_hexdigit).count() == 64;
        if pin.as_ref().is_some_and(|pin| !is_digest(pin)) {
            return Err("a pin is a SHA-256, of 64 hexadecimal digits".into());
        }
        let tls = match tls {
            _ if pin.is_some() => Tls::Always,
            Tls::OffLoopback if fragment == "plain" => Tls::IfSpoken,
            tls => tls,
        };
        Ok(Self { machine, port, path: path.into(), tls, pin })
    }

    /// `NAME:PORT`
    pub fn server(&self) -> String {
        match self.machine.contains(':') {
            true => format!("[{}]:{}", self.machine, self.port),
            false => format!("{}:{}", self.machine, self.port),
        }
    }

    /// The same for a `Host` header, where a proxy expects no port if it is the web's usual one.
    pub fn authority(&self) -> String {
        let server = self.server();
        let is_usual = self.port == if self.tls == Tls::Always { HTTPS_PORT } else { HTTP_PORT };
        server.rsplit_once(':').filter(|_| is_usual).map_or(&*server, |(name, _)| name).into()
    }

    fn reach(&self, patience: Duration) -> Result<TcpStream, String> {
        let mut found = (&*self.machine, self.port)
            .to_socket_addrs()
            .map_err(|_| format!("no machine is called {}", self.machine))?;
        let stream = found
            .find_map(|address| TcpStream::connect_timeout(&address, patience).ok())
            .ok_or(format!("nothing answers at {}", self.server()))?;
        stream
            .set_read_timeout(Some(patience))
            .and(stream.set_write_timeout(Some(patience)))
            .and(stream.set_nodelay(true))
            .map_err(|error| error.to_string())?;
        Ok(stream)
    }

    fn secure(&self, mut stream: TcpStream, trust: &Trust) -> Result<Stream, Failure> {
        let proof = match &self.pin {
            Some(pin) => Proof::Pin(pin.clone()),
            None if self.port == HTTPS_PORT => Proof::Authority,
            None => Proof::AsBefore(self.server()),
        };
        let other = |cause: String| Failure::Other(format!("{}: {cause}", self.server()));
        let name = ServerName::try_from(self.machine.clone()).map_err(|e| other(e.to_string()))?;
        let mut tls =
            ClientConnection::new(trust.config(proof), name).map_err(|e| other(e.to_string()))?;
        while tls.is_handshaking() {
            let Err(error) = tls.complete_io(&mut stream) else { continue };
            return Err(match error.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(rustls::Error::General(refusal)) => other(refusal.clone()),
                Some(rustls::Error::InvalidMessage(_)) => Failure::NoTls,
                Some(error) => other(error.to_string()),
                None if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                    other("it does not answer".into())
                }
                None => Failure::NoTls,
            });
        }
        Ok(Box::new(StreamOwned::new(tls, stream)))
    }

    /// It blocks. The error is in words for a player.
    pub fn connect(&self, trust: &Trust, patience: Duration) -> Result<Stream, String> {
        let stream = self.reach(patience)?;
        let is_local = stream.peer_addr().is_ok_and(|peer| peer.ip().to_canonical().is_loopback());
        if is_local && self.tls != Tls::Always {
            return Ok(Box::new(stream));
        }
        let server = self.server();
        match self.secure(stream, trust) {
            Ok(stream) => Ok(stream),
            Err(Failure::Other(cause)) => Err(cause),
            Err(Failure::NoTls) if trust.known(&server)?.is_some() => Err(format!(
                "{server} no longer speaks TLS, so it may be an impostor. If its owner has changed it, remove its line from {trust}"
            )),
            Err(Failure::NoTls) => match self.tls {
                Tls::IfSpoken => Ok(Box::new(self.reach(patience)?)),
                Tls::Always => Err(format!("{server} does not speak TLS")),
                Tls::OffLoopback => Err(format!(
                    "{server} does not speak TLS. Update it, or write {server}#plain to send your password or token in the clear"
                )),
            },
        }
    }
}
