//! Between a client and whatever carries its packets.

use crate::Client;

/// The connection that a client wants. Whenever this changes, the old one is closed and a new one made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dial {
    /// Empty for the usual one.
    pub host: String,
    pub attempt: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// Unreliable and unordered, as the protocol likes it.
    #[default]
    DataChannel,
    /// Where one lost packet holds up all that follow.
    WebSocket,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Arrival {
    Packet(Vec<u8>, Route),
    /// With the cause.
    Closed(String),
}

/// A client's end of a transport. Nothing here may block.
pub trait Line {
    fn dial(&mut self, host: &str);
    /// `last_words` go over the WebSocket, so that they arrive before it closes.
    fn hang_up(&mut self, last_words: &[Vec<u8>]);
    fn send(&mut self, packet: &[u8]);
    fn arrivals(&mut self) -> Vec<Arrival>;
}

/// What a client needs done with its [`Line`].
#[derive(Clone, Debug)]
pub enum LineRequest {
    Dial(String),
    Send(Vec<u8>),
    HangUp(Vec<Vec<u8>>),
}

impl LineRequest {
    pub fn carry_out(&self, line: &mut dyn Line) {
        match self {
            Self::Dial(host) => line.dial(host),
            Self::Send(packet) => line.send(packet),
            Self::HangUp(last_words) => line.hang_up(last_words),
        }
    }
}

/// Keeps a line connected to where its client wants it.
#[derive(Clone, Debug, Default)]
pub struct Switchboard(Option<Dial>);

impl Switchboard {
    /// Whether the line's connection is the one that `client` wants. If not, its arrivals are stale.
    pub fn is_connected_for(&self, client: &Client) -> bool {
        self.0.is_some() && self.0 == client.dial()
    }

    /// What must be done with the line after the client's last tick.
    pub fn requests(&mut self, client: &Client) -> Vec<LineRequest> {
        if self.is_connected_for(client) {
            return client.packets().iter().cloned().map(LineRequest::Send).collect();
        }
        let hang_up = self.hang_up(client);
        self.0 = client.dial();
        let dial = self.0.as_ref().map(|dial| LineRequest::Dial(dial.host.clone()));
        hang_up.into_iter().chain(dial).collect()
    }

    /// Ends the connection, if there is one, with the client's last packets.
    pub fn hang_up(&mut self, client: &Client) -> Option<LineRequest> {
        self.0.take().map(|_| LineRequest::HangUp(client.packets().into()))
    }

    /// Call it before a tick.
    pub fn deliver(&self, line: &mut dyn Line, client: &mut Client) {
        if self.is_connected_for(client) {
            for arrival in line.arrivals() {
                client.receive(arrival);
            }
        }
    }

    /// Call it after each tick.
    pub fn collect(&mut self, line: &mut dyn Line, client: &Client) {
        for request in self.requests(client) {
            request.carry_out(line);
        }
    }
}
