//! A bad connection for real: a port on loopback that passes datagrams and TCP on to a host, through seeded links.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use soccar_net::{Conditions, Link};

use crate::LARGEST_DATAGRAM;

const POLL_EVERY: Duration = Duration::from_millis(1);

/// It stops when it is dropped.
pub struct Proxy {
    pub address: SocketAddr,
    relay: Arc<Mutex<Relay>>,
}

struct Relay {
    began: Instant,
    host: SocketAddr,
    listener: TcpListener,
    front: UdpSocket,
    /// A socket for each client, so that the host can tell them apart.
    backs: BTreeMap<SocketAddr, UdpSocket>,
    /// Up, then down, each datagram with its client.
    links: [Link<(SocketAddr, Vec<u8>)>; 2],
    streams: Vec<Stream>,
    passed: u64,
}

/// The client's end and then the host's, each with what it has sent. Nothing at all stands for its closing.
type Stream = [(TcpStream, Link<Vec<u8>>); 2];

impl Proxy {
    pub fn open(host: SocketAddr, conditions: Conditions, seed: u64) -> io::Result<Self> {
        let (listener, front) = crate::listen((Ipv4Addr::LOCALHOST, 0).into())?;
        let address = listener.local_addr()?;
        let links = [0, 1].map(|way| Link::new(conditions, seed.wrapping_mul(2).wrapping_add(way)));
        let relay = Relay {
            began: Instant::now(),
            host,
            listener,
            front,
            backs: BTreeMap::new(),
            links,
            streams: Vec::new(),
            passed: 0,
        };
        let relay = Arc::new(Mutex::new(relay));
        let shared = Arc::downgrade(&relay);
        std::thread::spawn(move || {
            while let Some(relay) = shared.upgrade() {
                relay.lock().unwrap_or_else(PoisonError::into_inner).poll();
                std::thread::sleep(POLL_EVERY);
            }
        });
        Ok(Self { address, relay })
    }

    fn relay(&self) -> MutexGuard<'_, Relay> {
        self.relay.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_conditions(&self, conditions: Conditions) {
        self.relay().links.iter_mut().for_each(|link| link.conditions = conditions);
    }

    /// Nothing gets through, either way, for so long from now.
    pub fn black_out(&self, for_s: f64) {
        let mut relay = self.relay();
        let until_s = relay.began.elapsed().as_secs_f64() + for_s;
        relay.links.iter_mut().for_each(|link| link.dark_until_s = until_s);
    }

    /// Breaks every TCP connection, so that both ends know.
    pub fn cut(&self) {
        self.relay().streams.clear();
    }

    /// How many datagrams have gone through.
    pub fn passed(&self) -> u64 {
        self.relay().passed
    }
}

impl Relay {
    fn poll(&mut self) {
        let (now_s, mut buffer) = (self.began.elapsed().as_secs_f64(), [0; LARGEST_DATAGRAM]);
        while let Ok((length, client)) = self.front.recv_from(&mut buffer) {
            if !self.backs.contains_key(&client) {
                let back = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))
                    .and_then(|back| back.set_nonblocking(true).map(|()| back));
                self.backs.extend(back.map(|back| (client, back)));
            }
            self.links[0].send(now_s, (client, buffer[..length].into()));
        }
        for (client, back) in &self.backs {
            while let Ok(length) = back.recv(&mut buffer) {
                self.links[1].send(now_s, (*client, buffer[..length].into()));
            }
        }
        while let Some((client, datagram)) = self.links[0].take(now_s) {
            self.passed += u64::from(
                self.backs
                    .get(&client)
                    .is_some_and(|back| back.send_to(&datagram, self.host).is_ok()),
            );
        }
        while let Some((client, datagram)) = self.links[1].take(now_s) {
            self.passed += u64::from(self.front.send_to(&datagram, client).is_ok());
        }
        while let Ok((client, _)) = self.listener.accept() {
            let stream = self.join(client);
            self.streams.extend(stream);
        }
        self.streams
            .retain_mut(|stream| (0..2).all(|way| pass_on(stream, way, &self.links[way], now_s)));
    }

    fn join(&self, client: TcpStream) -> io::Result<Stream> {
        let ends = [client, TcpStream::connect(self.host)?];
        ends.iter().try_for_each(|end| end.set_nonblocking(true).and(end.set_nodelay(true)))?;
        Ok(ends.map(|end| (end, Link::new(Conditions::default(), self.passed))))
    }
}

/// False once the stream has closed. `like` has the conditions.
fn pass_on<T>(stream: &mut Stream, way: usize, like: &Link<T>, now_s: f64) -> bool {
    let ((from, link), mut buffer) = (&mut stream[way], [0; 16_000]);
    (link.conditions, link.dark_until_s) = (like.conditions, like.dark_until_s);
    match from.read(&mut buffer) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => {}
        read => link.stream(now_s, buffer[..read.unwrap_or(0)].into()),
    }
    let due: Vec<_> = std::iter::from_fn(|| link.take(now_s)).collect();
    due.iter().all(|bytes| !bytes.is_empty() && stream[1 - way].0.write_all(bytes).is_ok())
}
