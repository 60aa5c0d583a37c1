//! Between a client and whatever carries its packets.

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

/// A client, or a game with one inside.
pub trait Caller {
    fn dial(&self) -> Option<Dial>;
    /// It takes effect from the next tick.
    fn receive(&mut self, arrival: Arrival);
    /// What the last tick has to send.
    fn packets(&self) -> &[Vec<u8>];
}

/// Keeps a line connected to where its caller wants it.
#[derive(Clone, Debug, Default)]
pub struct Switchboard(Option<Dial>);

impl Switchboard {
    /// Call it before a tick.
    pub fn deliver(&self, line: &mut dyn Line, caller: &mut impl Caller) {
        if self.0.is_some() && self.0 == caller.dial() {
            line.arrivals().into_iter().for_each(|arrival| caller.receive(arrival));
        }
    }

    /// Call it after each tick.
    pub fn collect(&mut self, line: &mut dyn Line, caller: &impl Caller) {
        let wanted = caller.dial();
        if wanted != self.0 {
            if self.0.is_some() {
                line.hang_up(caller.packets());
            }
            wanted.iter().for_each(|dial| line.dial(&dial.host));
            self.0 = wanted;
        } else if wanted.is_some() {
            caller.packets().iter().for_each(|packet| line.send(packet));
        }
    }
}
