//! A desktop client's line.

use std::net::UdpSocket;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use soccar_net::{Arrival, Line, Route};
use soccar_ports::Trust;
use tungstenite::Message;

use crate::address::{Address, Tls};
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
    trust: Trust,
    connecting: Option<Receiver<Result<Connection, String>>>,
    connection: Option<Connection>,
}

impl Dialler {
    /// `usual_host` is dialled when the game names none.
    pub fn new(usual_host: impl Into<String>, trust: Trust) -> Self {
        Self { usual_host: usual_host.into(), trust, connecting: None, connection: None }
    }
}

fn connect(host: &str, trust: &Trust) -> Result<Connection, String> {
    let host = Address::parse(host, "ws", (USUAL_PORT, Tls::OffLoopback))?;
    let stream = host.connect(trust, PATIENCE)?;
    let own = stream.tcp().local_addr().map_err(|error| error.to_string())?;
    let address = stream.tcp().peer_addr().map_err(|error| error.to_string())?;
    let url = format!("ws://{}/{}", host.authority(), host.path);
    let (opened, _) = tungstenite::client::client_with_config(url, stream, Some(limits()))
        .map_err(|_| format!("what answers at {} is not a match host", host.server()))?;
    let mut socket = Socket::new(opened);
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
        let trust = self.trust.clone();
        // Looking a name up can only be done by waiting.
        std::thread::spawn(move || sender.send(connect(&host, &trust)).is_ok());
        self.connecting = Some(receiver);
    }

    fn hang_up(&mut self, last_words: &[Vec<u8>]) {
        self.connecting = None;
        if let Some(Connection { mut socket, .. }) = self.connection.take() {
            for packet in last_words {
                socket.send(&packet[..]);
            }
            socket.close();
        }
    }

    fn send(&mut self, packet: &[u8]) {
        let Some(Connection { socket, datagrams }) = &mut self.connection else { return };
        if let Some((datagrams, channel)) = datagrams {
            channel.send(packet, datagrams);
        }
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
