//! A host on one port, on one thread, which wakes once a tick.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, UdpSocket};
use std::time::{Duration, Instant};

use soccar_net::{Host, PeerId};
use soccar_ports::{Files, Security, network_of, whom_to_drop};
use soccar_sim::facts::TICKS_PER_S;
use tungstenite::Message;

use crate::LARGEST_DATAGRAM;
use crate::candidates::{Candidates, Offer, Resolver};
use crate::channel::Channel;
use crate::handshake::{Handshake, Opened, Progress};
use crate::socket::Socket;

const MOST_DATAGRAMS_A_TICK: usize = 4000;
const MOST_ACCEPTED_A_TICK: usize = 32;
const MOST_HANDSHAKES_A_TICK: usize = 8;
/// While its data channel works, a WebSocket has little to say, and is read once in so many ticks.
const IDLE_SOCKET_TICKS: u64 = 8;
/// A client that has spoken over the WebSocket within so many ticks is not hearing its data channel.
const ECHO_TICKS: u64 = 30;
/// After a longer stall, time is let go.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(500);

/// A connection that is in no match. The least is the first to be dropped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stranger {
    /// These two have their index among the handshakes.
    Silent(usize),
    Shaking(usize),
    Open(PeerId),
}

struct Connection {
    socket: Socket,
    /// This end of its TCP connection.
    reached: SocketAddr,
    player: IpAddr,
    channel: Option<Channel>,
    has_offered: bool,
    offer: Option<Offer>,
    /// Where its datagrams last came from.
    source: Option<SocketAddr>,
    /// The tick until which it is answered over the WebSocket too.
    echoes_until: u64,
}

pub struct Server {
    pub host: Host,
    /// The address that clients are told to send datagrams to. Without it, the one that they dialled.
    pub advertised: Option<SocketAddr>,
    pub security: Security,
    /// Beyond it, a newcomer takes the place of a connection that is in no match.
    pub most_connections: usize,
    /// With their IP and UDP headers.
    pub datagram_bytes_sent: u64,
    listener: TcpListener,
    datagrams: UdpSocket,
    handshakes: Vec<Handshake>,
    resolver: Resolver,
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
            security: Security::default(),
            most_connections: Files::for_a_host_alone(),
            datagram_bytes_sent: 0,
            listener,
            datagrams,
            handshakes: Vec::new(),
            resolver: Resolver::default(),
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
                        connection.has_offered = true;
                        connection.offer = Some(Offer::read(&offer));
                    }
                    Message::Text(_) => self.host.dropped.malformed += 1,
                    _ => {}
                }
            }
            connection.answer(self.advertised, &mut self.resolver);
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
            if let Some(channel) = channel {
                channel.send(packet, &self.datagrams);
            }
            if self.ticks < *echoes_until || !channel.as_ref().is_some_and(Channel::is_working) {
                socket.send(&packet[..]);
            }
        }
        self.host.closed.clone().into_iter().for_each(|id| self.close(id));
    }

    fn close(&mut self, id: PeerId) {
        if let Some(connection) = self.connections.remove(&id) {
            connection.source.inspect(|source| _ = self.sources.remove(source));
            connection.socket.close();
        }
    }

    /// False if every connection is in a match.
    fn drop_a_stranger(&mut self) -> bool {
        let shaking = self.handshakes.iter().enumerate().map(|(index, handshake)| {
            let stage = if handshake.is_heard() { Stranger::Shaking } else { Stranger::Silent };
            (handshake.peer, stage(index))
        });
        let open = self.connections.iter().filter(|(id, _)| !self.host.is_in_a_match(**id));
        let open = open.map(|(id, connection)| (connection.player, Stranger::Open(*id)));
        match whom_to_drop(shaking.chain(open)) {
            Some(Stranger::Silent(index) | Stranger::Shaking(index)) => {
                self.handshakes.remove(index);
            }
            Some(Stranger::Open(id)) => {
                self.host.disconnect(id);
                self.close(id);
            }
            None => return false,
        }
        true
    }

    fn accept(&mut self) {
        for _ in 0..MOST_ACCEPTED_A_TICK {
            let Ok((stream, peer)) = self.listener.accept() else { break };
            let has_room = self.handshakes.len() + self.connections.len() < self.most_connections;
            if has_room || self.drop_a_stranger() {
                self.handshakes.extend(Handshake::new(stream, peer));
            }
        }
        let mut starts = MOST_HANDSHAKES_A_TICK;
        for handshake in std::mem::take(&mut self.handshakes) {
            match handshake.advance(&self.security, &mut starts) {
                Progress::Waiting(handshake) => self.handshakes.push(handshake),
                Progress::Open(opened) => self.admit(*opened),
                Progress::Gone => {}
                Progress::Malformed => self.host.dropped.malformed += 1,
            }
        }
    }

    fn admit(&mut self, Opened { socket, player, reached }: Opened) {
        let mut token = [0; 16];
        getrandom::fill(&mut token).expect("the system gives random bytes");
        let connection = Connection {
            socket: Socket::new(socket),
            reached,
            player,
            channel: None,
            has_offered: false,
            offer: None,
            source: None,
            echoes_until: 0,
        };
        let id = self.host.connect(u128::from_le_bytes(token), network_of(player));
        self.connections.insert(id, connection);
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
    /// Answers its offer, once the addresses for that are known.
    fn answer(&mut self, advertised: Option<SocketAddr>, resolver: &mut Resolver) {
        let Some(offer) = &self.offer else { return };
        let candidates = match advertised {
            Some(address) => Some(Candidates { addresses: vec![address], name: None }),
            None => resolver.candidates(offer, self.player, self.reached),
        };
        let Some(candidates) = candidates else { return };
        if let Some((channel, answer)) = Channel::answer(&candidates.addresses, &offer.description)
        {
            self.channel = Some(channel);
            self.socket.send(candidates.complete(answer));
        }
        self.offer = None;
    }
}
