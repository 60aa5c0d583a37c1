//! A line in virtual time: two seeded links, and the host at their far end.

use crate::{Arrival, Conditions, Host, Line, Link, PeerId, Route};

#[derive(Clone, Debug)]
enum Carried {
    Open,
    Packet(Vec<u8>),
    Close,
}

#[derive(Clone, Debug)]
pub struct Wire {
    /// Up, then down. What they carry is marked with the connection that it belongs to.
    links: [Link<(u64, Carried)>; 2],
    now_s: f64,
    connection: u64,
    /// The host's end, with the connection that it belongs to.
    peer: Option<(u64, PeerId)>,
    seed: u64,
}

impl Wire {
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        let links = [0, 1].map(|way| Link::new(conditions, seed.wrapping_mul(2).wrapping_add(way)));
        Self { links, now_s: 0.0, connection: 0, peer: None, seed }
    }

    pub fn set_conditions(&mut self, conditions: Conditions) {
        for link in &mut self.links {
            link.conditions = conditions;
        }
    }

    /// Nothing gets through, either way, for so long from now.
    pub fn black_out(&mut self, for_s: f64) {
        for link in &mut self.links {
            link.dark_until_s = self.now_s + for_s;
        }
    }

    /// Breaks the connection, so that both ends know.
    pub fn cut(&mut self) {
        for link in &mut self.links {
            link.stream(self.now_s, (self.connection, Carried::Close));
        }
    }

    pub fn set_time(&mut self, now_s: f64) {
        self.now_s = now_s;
    }

    fn carry(&mut self, way: usize, connection: u64, packet: &[u8]) {
        let link = &mut self.links[way];
        let carried = (connection, Carried::Packet(packet.into()));
        if link.conditions.blocks_udp {
            link.stream(self.now_s, carried)
        } else {
            link.send(self.now_s, carried)
        }
    }

    /// Call it before the host's tick.
    pub fn bring(&mut self, host: &mut Host) {
        while let Some((connection, carried)) = self.links[0].take(self.now_s) {
            match (carried, self.peer.filter(|(own, _)| *own == connection)) {
                (Carried::Open, _) => {
                    let token = u128::from(self.seed) << 64 | u128::from(connection);
                    let network = std::net::Ipv4Addr::from_bits(self.seed as u32);
                    self.peer = Some((connection, host.connect(token, network.into())))
                }
                (Carried::Packet(packet), Some((_, peer))) => host.receive(peer, &packet),
                (Carried::Close, Some((_, peer))) => host.disconnect(peer),
                _ => {}
            }
        }
    }

    /// Call it after the host's tick.
    pub fn take(&mut self, host: &Host) {
        let Some((connection, own)) = self.peer else { return };
        for (_, packet) in host.packets.iter().filter(|(peer, _)| *peer == own) {
            self.carry(1, connection, packet);
        }
        if host.closed.contains(&own) {
            self.links[1].stream(self.now_s, (connection, Carried::Close));
        }
    }
}

impl Line for Wire {
    fn dial(&mut self, _: &str) {
        self.connection += 1;
        self.links[0].stream(self.now_s, (self.connection, Carried::Open));
    }

    fn hang_up(&mut self, last_words: &[Vec<u8>]) {
        for carried in last_words.iter().cloned().map(Carried::Packet).chain([Carried::Close]) {
            self.links[0].stream(self.now_s, (self.connection, carried));
        }
    }

    fn send(&mut self, packet: &[u8]) {
        self.carry(0, self.connection, packet);
    }

    fn arrivals(&mut self) -> Vec<Arrival> {
        let route =
            if self.links[1].conditions.blocks_udp { Route::WebSocket } else { Route::DataChannel };
        let arrived = std::iter::from_fn(|| self.links[1].take(self.now_s));
        let own = arrived.filter(|(connection, _)| *connection == self.connection);
        own.map(|(_, carried)| match carried {
            Carried::Packet(packet) => Arrival::Packet(packet, route),
            _ => Arrival::Closed("the connection was closed".into()),
        })
        .collect()
    }
}
