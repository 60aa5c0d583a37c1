//! A desktop client's line.

use std::net::{SocketAddr, TcpStream, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use soccar_net::{Arrival, Line, Route};
use tungstenite::Message;

use crate::channel::Channel;
use crate::socket::{Socket, limits};
use crate::{LARGEST_DATAGRAM, USUAL_PORT};

const PATIENCE: Duration = Duration::from_secs(5);

struct Connection {
    socket: Socket,
    /// Without them, the WebSocket serves alone.
    datagrams: Option<(UdpSocket, Channel)>,
}

pub struct Dialler {
    usual_host: String,
    connecting: Option<Receiver<Result<Connection, String>>>,
    connection: Option<Connection>,
}

impl Dialler {
    /// `usual_host` is dialled when the game names none.
    pub fn new(usual_host: impl Into<String>) -> Self {
        Self { usual_host: usual_host.into(), connecting: None, connection: None }
    }
}

/// `host` is a name or an address, with or without a port and `ws://`. Or it is a whole `wss://` address.
fn addresses_of(host: &str) -> Result<Vec<SocketAddr>, String> {
    let secure = host.strip_prefix("wss://").and_then(|rest| rest.split('/').next());
    let usual_port = if secure.is_some() { 443 } else { USUAL_PORT };
    let host = secure.unwrap_or(host.trim_start_matches("ws://").trim_end_matches('/'));
    if host.contains("://") {
        return Err("a host is NAME, NAME:PORT or a wss:// address".into());
    }
    let port = host.rsplit_once(':').filter(|(name, _)| !name.contains(':')).map(|(_, port)| port);
    if let Some(port) = port.filter(|port| port.parse::<u16>().is_err()) {
        return Err(format!("a port is a number up to 65535, and not {port}"));
    }
    let found = host
        .to_socket_addrs()
        .or_else(|_| (host.trim_matches(['[', ']']), usual_port).to_socket_addrs());
    found.map(Iterator::collect).map_err(|_| format!("no machine is called {host}"))
}

fn connect(host: &str) -> Result<Connection, String> {
    let addresses = addresses_of(host)?;
    let reached = addresses
        .iter()
        .find_map(|address| Some((*address, TcpStream::connect_timeout(address, PATIENCE).ok()?)));
    let (address, stream) = reached.ok_or(format!("nothing answers at {host}"))?;
    let own = stream
        .set_read_timeout(Some(PATIENCE))
        .and(stream.local_addr())
        .map_err(|error| error.to_string())?;
    let url = if host.starts_with("wss://") { host.into() } else { format!("ws://{address}/") };
    let opened = tungstenite::client_tls_with_config(url, stream, Some(limits()), None);
    let mut socket =
        Socket::new(opened.map_err(|_| format!("what answers at {host} is not a match host"))?.0);
    let datagrams = UdpSocket::bind((own.ip(), 0)).ok().and_then(|datagrams| {
        let (channel, offer) =
            Channel::offer(datagrams.set_nonblocking(true).and(datagrams.local_addr()).ok()?)?;
        socket.send(format!("{address}\n{offer}"));
        Some((datagrams, channel))
    });
    Ok(Connection { socket, datagrams })
}

impl Line for Dialler {
    fn dial(&mut self, host: &str) {
        let (sender, receiver) = mpsc::channel();
        let host = if host.trim().is_empty() { self.usual_host.clone() } else { host.into() };
        // Looking a name up can only be done by waiting.
        std::thread::spawn(move || sender.send(connect(host.trim())).is_ok());
        self.connecting = Some(receiver);
    }

    fn hang_up(&mut self, last_words: &[Vec<u8>]) {
        self.connecting = None;
        if let Some(Connection { mut socket, .. }) = self.connection.take() {
            last_words.iter().for_each(|packet| socket.send(&packet[..]));
            socket.close();
        }
    }

    fn send(&mut self, packet: &[u8]) {
        let Some(Connection { socket, datagrams }) = &mut self.connection else { return };
        datagrams.iter_mut().for_each(|(datagrams, channel)| channel.send(packet, datagrams));
        if !datagrams.as_ref().is_some_and(|(_, channel)| channel.is_working()) {
            socket.send(packet);
        }
    }

    fn arrivals(&mut self) -> Vec<Arrival> {
        match self.connecting.as_ref().and_then(|connecting| connecting.try_recv().ok()) {
            Some(Ok(connection)) => self.connection = Some(connection),
            Some(Err(cause)) => return vec![Arrival::Closed(cause)],
            None => {}
        }
        let Some(Connection { socket, datagrams }) = &mut self.connection else {
            return Vec::new();
        };
        let mut arrivals = Vec::new();
        if let Some((datagrams, channel)) = datagrams {
            let mut buffer = [0; LARGEST_DATAGRAM];
            while let Ok((length, from)) = datagrams.recv_from(&mut buffer) {
                channel.receive(from, &buffer[..length], datagrams);
            }
            channel.advance(datagrams);
            arrivals.extend(
                channel.arrived.drain(..).map(|packet| Arrival::Packet(packet, Route::DataChannel)),
            );
        }
        for message in socket.read() {
            match (message, &mut *datagrams) {
                (Message::Binary(packet), _) => {
                    arrivals.push(Arrival::Packet(packet.into(), Route::WebSocket))
                }
                (Message::Text(answer), Some((datagrams, channel))) => {
                    channel.take_answer(&answer, datagrams)
                }
                _ => {}
            }
        }
        if let Some(cause) = socket.closed.take() {
            arrivals.push(Arrival::Closed(cause));
            self.connection = None;
        }
        arrivals
    }
}
