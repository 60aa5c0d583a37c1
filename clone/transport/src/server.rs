//! A host on one port, on one thread, which wakes once a tick.

use std::collections::BTreeMap;
use std::io;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::time::{Duration, Instant};

use soccar_net::{Host, PeerId};
use soccar_sim::facts::TICKS_PER_S;
use tungstenite::handshake::MidHandshake;
use tungstenite::handshake::server::{NoCallback, ServerHandshake};
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::LARGEST_DATAGRAM;
use crate::channel::Channel;
use crate::socket::{Socket, Stream, limits, tcp};

const MOST_CONNECTIONS: usize = 1000;
const MOST_DATAGRAMS_A_TICK: usize = 4000;
const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(5);
/// While its data channel works, a WebSocket has little to say, and is read once in so many ticks.
const IDLE_SOCKET_TICKS: u64 = 8;
/// A client that has spoken over the WebSocket within so many ticks is not hearing its data channel.
const ECHO_TICKS: u64 = 30;
/// After a longer stall, time is let go.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(500);

type Handshake = ServerHandshake<Stream, NoCallback>;

struct Connection {
    socket: Socket,
    /// This end of its TCP connection.
    reached: SocketAddr,
    channel: Option<Channel>,
    has_offered: bool,
    /// Where its datagrams last came from.
    source: Option<SocketAddr>,
    /// The tick until which it is answered over the WebSocket too.
    echoes_until: u64,
}

pub struct Server {
    pub host: Host,
    /// The address that clients are told to send datagrams to. Without it, the one that they dialled.
    pub advertised: Option<SocketAddr>,
    /// With their IP and UDP headers.
    pub datagram_bytes_sent: u64,
    listener: TcpListener,
    datagrams: UdpSocket,
    shaking: Vec<(Instant, MidHandshake<Handshake>)>,
    connections: BTreeMap<PeerId, Connection>,
    sources: BTreeMap<SocketAddr, PeerId>,
    ticks: u64,
}

impl Server {
    pub fn listen(address: SocketAddr, host: Host) -> io::Result<Self> {
        let (listener, datagrams) = crate::listen(address)?;
        Ok(Self {
            host,
            advertised: None,
            datagram_bytes_sent: 0,
            listener,
            datagrams,
            shaking: Vec::new(),
            connections: BTreeMap::new(),
            sources: BTreeMap::new(),
            ticks: 0,
        })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Ticks in real time, for as long as `goes_on` says so after each.
    pub fn run(&mut self, mut goes_on: impl FnMut(&mut Self) -> bool) {
        let mut due = Instant::now();
        loop {
            self.tick();
            if !goes_on(self) {
                return;
            }
            let now = Instant::now();
            due = if now > due + LONGEST_CATCH_UP {
                now
            } else {
                due + Duration::from_secs(1) / TICKS_PER_S
            };
            std::thread::sleep(due.saturating_duration_since(now));
        }
    }

    fn tick(&mut self) {
        self.ticks += 1;
        self.accept();
        self.read_datagrams();
        for (id, connection) in &mut self.connections {
            let is_idle = connection.channel.as_ref().is_some_and(Channel::is_working)
                && !(self.ticks + id).is_multiple_of(IDLE_SOCKET_TICKS);
            for message in if is_idle { Vec::new() } else { connection.socket.read() } {
                match message {
                    Message::Binary(packet) => {
                        connection.echoes_until = self.ticks + ECHO_TICKS;
                        self.host.receive(*id, &packet);
                    }
                    Message::Text(offer) if !connection.has_offered => {
                        connection.answer(&offer, self.advertised)
                    }
                    Message::Text(_) => self.host.dropped.malformed += 1,
                    _ => {}
                }
            }
            if let Some(channel) = &mut connection.channel {
                channel.advance(&self.datagrams);
                channel.arrived.drain(..).for_each(|packet| self.host.receive(*id, &packet));
                self.datagram_bytes_sent += std::mem::take(&mut channel.sent_bytes);
            }
            if connection.socket.closed.is_some() {
                self.host.disconnect(*id);
            }
        }
        self.host.tick();
        for (id, packet) in &self.host.packets {
            let Some(Connection { socket, channel, echoes_until, .. }) =
                self.connections.get_mut(id)
            else {
                continue;
            };
            channel.iter_mut().for_each(|channel| channel.send(packet, &self.datagrams));
            if self.ticks < *echoes_until || !channel.as_ref().is_some_and(Channel::is_working) {
                socket.send(&packet[..]);
            }
        }
        for connection in self.host.closed.iter().filter_map(|id| self.connections.remove(id)) {
            connection.source.inspect(|source| _ = self.sources.remove(source));
            connection.socket.close();
        }
    }

    fn accept(&mut self) {
        for (began, handshake) in std::mem::take(&mut self.shaking) {
            if began.elapsed() < HANDSHAKE_PATIENCE {
                self.go_on(began, handshake.handshake());
            }
        }
        for _ in 0..16 {
            let Ok((stream, _)) = self.listener.accept() else { return };
            if self.shaking.len() + self.connections.len() < MOST_CONNECTIONS
                && stream.set_nonblocking(true).is_ok()
            {
                self.go_on(
                    Instant::now(),
                    tungstenite::accept_with_config(Stream::Plain(stream), Some(limits())),
                );
            }
        }
    }

    fn go_on(
        &mut self,
        began: Instant,
        outcome: Result<WebSocket<Stream>, HandshakeError<Handshake>>,
    ) {
        let mut token = [0; 16];
        match outcome {
            Ok(socket)
                if let Ok(reached) = tcp(&socket).and_then(std::net::TcpStream::local_addr)
                    && getrandom::fill(&mut token).is_ok() =>
            {
                let connection = Connection {
                    socket: Socket::new(socket),
                    reached,
                    channel: None,
                    has_offered: false,
                    source: None,
                    echoes_until: 0,
                };
                self.connections.insert(self.host.connect(u128::from_le_bytes(token)), connection);
            }
            Err(HandshakeError::Interrupted(handshake)) => self.shaking.push((began, handshake)),
            _ => self.host.dropped.malformed += 1,
        }
    }

    fn read_datagrams(&mut self) {
        let mut buffer = [0; LARGEST_DATAGRAM];
        for _ in 0..MOST_DATAGRAMS_A_TICK {
            let (length, from) = match self.datagrams.recv_from(&mut buffer) {
                Ok(received) => received,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                Err(_) => continue,
            };
            let takes = |connection: &mut Connection| {
                connection.channel.as_mut().is_some_and(|channel| {
                    channel.receive(from, &buffer[..length], &self.datagrams)
                })
            };
            if self
                .sources
                .get(&from)
                .and_then(|id| self.connections.get_mut(id))
                .is_some_and(takes)
            {
                continue;
            }
            match self
                .connections
                .iter_mut()
                .find_map(|(id, connection)| takes(connection).then_some((id, connection)))
            {
                Some((id, connection)) => {
                    connection
                        .source
                        .replace(from)
                        .inspect(|earlier| _ = self.sources.remove(earlier));
                    self.sources.insert(from, *id);
                }
                None => self.host.dropped.malformed += 1,
            }
        }
    }
}

impl Connection {
    /// An offer's first line is the address that was dialled, which is right behind a proxy or a forwarded port too.
    fn answer(&mut self, offer: &str, advertised: Option<SocketAddr>) {
        self.has_offered = true;
        let (dialled, description) = offer.split_once('\n').unwrap_or_default();
        let own = advertised.or(dialled.parse().ok()).unwrap_or(self.reached);
        if let Some((channel, answer)) = Channel::answer(own, description) {
            self.channel = Some(channel);
            self.socket.send(answer);
        }
    }
}
