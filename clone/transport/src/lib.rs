//! Sockets for `soccar-net`. A client opens a WebSocket, and packets flow over that at once. It then
//! offers a WebRTC data channel on the same port's UDP side, and they move there for as long as that works.

mod address;
mod candidates;
mod channel;
mod courier;
mod dialler;
mod greeter;
mod handshake;
mod post;
mod proxy;
mod server;
mod socket;
#[cfg(test)]
mod tests;

use std::io;
use std::net::{SocketAddr, TcpListener, UdpSocket};

pub use courier::Courier;
pub use dialler::Dialler;
pub use proxy::Proxy;
pub use server::Server;

/// Where a host listens, unless it is told otherwise.
pub const USUAL_PORT: u16 = 7777;
const LARGEST_DATAGRAM: usize = 2000;

/// Both sides of one port. With port 0, a free one.
fn listen(address: SocketAddr) -> io::Result<(TcpListener, UdpSocket)> {
    let attempt = || {
        let listener = TcpListener::bind(address)?;
        let datagrams = UdpSocket::bind(listener.local_addr()?)?;
        listener
            .set_nonblocking(true)
            .and(datagrams.set_nonblocking(true))
            .map(|()| (listener, datagrams))
    };
    // The port that TCP was given may be taken on the UDP side.
    (0..if address.port() == 0 { 8 } else { 0 })
        .find_map(|_| attempt().ok())
        .map_or_else(attempt, Ok)
}
