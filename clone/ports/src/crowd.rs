//! How many connections a process can hold, and which to drop when more come.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};

/// For the database, the log and the like.
const RESERVED_FILES: usize = 64;
const MOST_REQUESTS: usize = 4096;
const MOST_MATCH_CONNECTIONS: usize = 1000;
/// Assumed where the system does not say.
const USUAL_LIMIT: u64 = 1024;
const WANTED_LIMIT: u64 = 1 << 20;

/// Shares of the process's limit on open files. Each kind of connection keeps to its own, so a flood of one
/// kind cannot stop another.
#[derive(Clone, Copy, Debug)]
pub struct Files {
    /// HTTP connections.
    pub requests: usize,
    /// Those to a match host.
    pub matches: usize,
    /// WebSockets to the backend, and through it to a host.
    pub sockets: usize,
}

impl Files {
    /// Raises the limit as far as the system allows first.
    fn spare() -> usize {
        let limit = rlimit::increase_nofile_limit(WANTED_LIMIT).unwrap_or(USUAL_LIMIT);
        (limit.min(WANTED_LIMIT) as usize).saturating_sub(RESERVED_FILES).max(RESERVED_FILES)
    }

    /// For a process with a backend and a host.
    pub fn shared() -> Self {
        let spare = Self::spare();
        let requests = (spare / 4).min(MOST_REQUESTS);
        let matches = (spare / 4).min(MOST_MATCH_CONNECTIONS);
        Self { requests, matches, sockets: spare - requests - matches }
    }

    /// The connections of a match host that has its process to itself.
    pub fn for_a_host_alone() -> usize {
        Self::spare().min(MOST_MATCH_CONNECTIONS)
    }
}

/// What limits are counted by. One subscriber has a whole IPv6 /64.
pub fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// The least key of the network that has the most connections, so that a flood pushes out only its own.
pub fn whom_to_drop<K: Ord + Copy>(connections: impl Iterator<Item = (IpAddr, K)>) -> Option<K> {
    let mut networks = BTreeMap::<IpAddr, (usize, K)>::new();
    for (address, key) in connections {
        let (count, least) = networks.entry(network_of(address)).or_insert((0, key));
        *count += 1;
        *least = key.min(*least);
    }
    let busiest =
        networks.into_values().max_by_key(|(count, key)| (*count, std::cmp::Reverse(*key)));
    busiest.map(|(_, key)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_from_one_network_pushes_out_its_own_oldest() {
        let addresses = ["192.0.2.1", "2001:db8::1", "2001:db8::2", "192.0.2.2"];
        let numbered = addresses.into_iter().map(|text| text.parse().unwrap()).zip(0..);
        assert_eq!(whom_to_drop(numbered.clone()), Some(1));
        assert_eq!(whom_to_drop(numbered.filter(|(_, key)| *key != 2)), Some(0));
    }
}
