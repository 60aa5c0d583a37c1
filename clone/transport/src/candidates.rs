//! Where a host tells a client to send its datagrams. Behind NAT or a forwarded port, the host's own address is
//! of no use, and only the client knows which one it dialled. A page knows only the name.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A client's packets go over its WebSocket while it waits for this.
const LOOKUP_PATIENCE: Duration = Duration::from_secs(2);
const REMEMBERED_FOR: Duration = Duration::from_secs(60);
const MOST_REMEMBERED: usize = 64;
const MOST_ADDRESSES: usize = 4;
const LONGEST_NAME: usize = 253;

pub(crate) struct Candidates {
    /// The best is first. There is always one.
    pub addresses: Vec<SocketAddr>,
    /// With its port, for a browser that looks names up itself. Its answer may differ from the host's.
    pub name: Option<(String, u16)>,
}

/// A client's offer, until it can be answered.
pub(crate) struct Offer {
    dialled: String,
    pub description: String,
    since: Instant,
}

impl Offer {
    /// Its first line is what was dialled.
    pub fn read(text: &str) -> Self {
        let (dialled, description) = text.split_once('\n').unwrap_or_default();
        Self { dialled: dialled.into(), description: description.into(), since: Instant::now() }
    }

    fn name(&self) -> Option<(String, u16)> {
        let (name, port) = self.dialled.rsplit_once(':')?;
        let is_name = (1..=LONGEST_NAME).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
        Some((name.to_ascii_lowercase(), port.parse().ok()?)).filter(|_| is_name)
    }
}

/// 0 on this machine, 1 on a private network, and 2 on the internet.
fn scope(address: IpAddr) -> u8 {
    match address.to_canonical() {
        address if address.is_loopback() => 0,
        IpAddr::V4(address) if address.is_private() || address.is_link_local() => 1,
        IpAddr::V6(address) if address.is_unique_local() || address.is_unicast_link_local() => 1,
        _ => 2,
    }
}

/// Looks up one name at a time, since clients choose the names.
#[derive(Default)]
pub(crate) struct Resolver {
    known: BTreeMap<String, (Vec<IpAddr>, Instant)>,
    running: Option<(String, JoinHandle<Vec<IpAddr>>)>,
}

impl Resolver {
    /// `None` until it is known.
    fn look_up(&mut self, name: &str) -> Option<Vec<IpAddr>> {
        self.known.retain(|_, (_, since)| since.elapsed() < REMEMBERED_FOR);
        if let Some((name, thread)) = self.running.take_if(|(_, thread)| thread.is_finished()) {
            if self.known.len() >= MOST_REMEMBERED {
                self.known.pop_first();
            }
            self.known.insert(name, (thread.join().unwrap_or_default(), Instant::now()));
        }
        let known = self.known.get(name).map(|(addresses, _)| addresses.clone());
        if known.is_none() && self.running.is_none() {
            let wanted = (name.to_owned(), 0);
            let thread = std::thread::spawn(move || {
                let found = wanted.to_socket_addrs().into_iter().flatten();
                found.map(|address| address.ip()).take(MOST_ADDRESSES).collect()
            });
            self.running = Some((name.into(), thread));
        }
        known
    }

    /// `None` while a name is being looked up. `reached` is this end of the client's TCP connection.
    pub fn candidates(
        &mut self,
        offer: &Offer,
        player: IpAddr,
        reached: SocketAddr,
    ) -> Option<Candidates> {
        if let Ok(address) = offer.dialled.parse() {
            return Some(Candidates { addresses: vec![address], name: None });
        }
        let name = offer.name();
        let mut addresses = Vec::new();
        if let Some((name, port)) = &name {
            let is_overdue = offer.since.elapsed() > LOOKUP_PATIENCE;
            let found = self.look_up(name).or(is_overdue.then(Vec::new))?;
            // An outsider learns nothing of the private network's names.
            let usable = found.into_iter().filter(|address| scope(*address) >= scope(player));
            addresses.extend(usable.map(|address| SocketAddr::new(address, *port)));
        }
        let reached = SocketAddr::new(reached.ip().to_canonical(), reached.port());
        if !addresses.contains(&reached) {
            addresses.push(reached);
        }
        Some(Candidates { addresses, name })
    }
}

impl Candidates {
    /// An answer that has the addresses, with the name added.
    pub fn complete(&self, answer: String) -> String {
        let Some((name, port)) = &self.name else { return answer };
        let named = format!("a=candidate:name 1 udp {} {name} {port} typ host\r\n", i32::MAX);
        answer.replacen("a=candidate:", &format!("{named}a=candidate:"), 1)
    }
}
