//! Who plays whom in one playlist. It knows nothing of players, hosts or time.

use soccar_psynet::Playlist;
use soccar_psynet::facts::{BOTS_AFTER_S, CASUAL_SEATS_PER_BOT, SEARCH_OPEN_S, SEARCH_TIERS};
use soccar_psynet::tiers::{Rank, TOP_TIER};

/// A search looks at so many of its nearest in rating, so that a pass costs little more than a sort.
const NEIGHBOURS: usize = 24;
const NOBODY: usize = usize::MAX;

/// A player or a party that is searching.
#[derive(Clone, Copy, Debug)]
pub struct Seeker {
    pub size: usize,
    pub mu: f64,
    pub waited_s: u32,
}

/// For each team, its seekers' indices.
pub type Pairing = [Vec<usize>; 2];

/// How many tiers away a search will look.
fn reach(waited_s: u32) -> u8 {
    SEARCH_TIERS
        + (u32::from(TOP_TIER - SEARCH_TIERS) * waited_s.min(SEARCH_OPEN_S) / SEARCH_OPEN_S) as u8
}

fn tier(mu: f64) -> u8 {
    Rank::after(0, mu).tier
}

impl Seeker {
    pub fn would_meet(&self, mu: f64) -> bool {
        tier(self.mu).abs_diff(tier(mu)) <= reach(self.waited_s)
    }
}

/// A seeker, among those who are left, in the order of their ratings.
#[derive(Clone, Copy)]
struct Link {
    index: usize,
    seeker: Seeker,
    tier: u8,
    reach: u8,
    /// The next below and above.
    next: [usize; 2],
    is_taken: bool,
}

/// The fairest way to put a group in two teams, as a bit for each member. Numbers come before ratings.
fn split(group: &[(usize, Link)], team_size: usize) -> Option<u32> {
    let gap = |mask: u32| {
        let mut sizes = [0, 0];
        let mut mus = [0.0, 0.0];
        for (place, (_, Link { seeker, .. })) in group.iter().enumerate() {
            let team = (mask >> place & 1) as usize;
            sizes[team] += seeker.size;
            mus[team] += seeker.mu * seeker.size as f64;
        }
        (sizes[0].max(sizes[1]) <= team_size)
            .then(|| (sizes[0].abs_diff(sizes[1]), (mus[0] - mus[1]).abs(), mask))
    };
    // The first member is always blue.
    let gaps = (0..1_u32 << group.len()).step_by(2).filter_map(gap);
    gaps.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, mask)| mask)
}

/// `anchor`, and as many of its nearest as suit each other and fit in one match.
fn gather(
    links: &[Link],
    anchor: usize,
    team_size: usize,
    group: &mut Vec<(usize, Link)>,
) -> usize {
    let own = links[anchor];
    let mut next = own.next;
    let mut players = own.seeker.size;
    group.clear();
    group.push((anchor, own));
    for _ in 0..NEIGHBOURS {
        if players >= 2 * team_size {
            break;
        }
        let distance = |place: usize| {
            links.get(place).map_or(f64::INFINITY, |link| (link.seeker.mu - own.seeker.mu).abs())
        };
        let side = usize::from(distance(next[1]) < distance(next[0]));
        let Some(&link) = links.get(next[side]) else { break };
        let suits = group
            .iter()
            .all(|(_, other)| link.tier.abs_diff(other.tier) <= link.reach.min(other.reach));
        group.push((std::mem::replace(&mut next[side], link.next[side]), link));
        if suits && split(group, team_size).is_some() {
            players += link.seeker.size;
        } else {
            group.pop();
        }
    }
    players
}

/// At most `most` matches, for those who have waited longest first.
pub fn pass(playlist: Playlist, seekers: &[Seeker], most: usize) -> Vec<Pairing> {
    let mut by_rating: Vec<_> = seekers.iter().map(|seeker| seeker.mu).zip(0..).collect();
    by_rating.sort_by(|a, b| a.0.total_cmp(&b.0));
    let link = |(place, (mu, index)): (usize, (f64, usize))| {
        let seeker = seekers[index];
        let next = [place.checked_sub(1).unwrap_or(NOBODY), place + 1];
        Link { index, seeker, tier: tier(mu), reach: reach(seeker.waited_s), next, is_taken: false }
    };
    let mut links: Vec<Link> = by_rating.into_iter().enumerate().map(link).collect();
    let mut by_wait: Vec<_> = links.iter().map(|link| link.seeker.waited_s).zip(0..).collect();
    by_wait.sort_by_key(|(waited_s, _)| std::cmp::Reverse(*waited_s));

    let mut pairings = Vec::new();
    let mut group = Vec::new();
    for (waited_s, anchor) in by_wait {
        if links[anchor].is_taken || pairings.len() >= most {
            continue;
        }
        let seats = 2 * playlist.team_size;
        let empty = seats - gather(&links, anchor, playlist.team_size, &mut group);
        let takes_bots = empty <= seats / CASUAL_SEATS_PER_BOT || waited_s >= BOTS_AFTER_S;
        let goes_ahead = empty == 0 || (!playlist.is_ranked && takes_bots);
        if !goes_ahead {
            continue;
        }
        let Some(mask) = split(&group, playlist.team_size) else { continue };
        let mut pairing = Pairing::default();
        for (bit, (place, link)) in group.iter().enumerate() {
            pairing[(mask >> bit & 1) as usize].push(link.index);
            links[*place].is_taken = true;
            let next = links[*place].next;
            for side in [0, 1] {
                if let Some(beside) = links.get_mut(next[side]) {
                    beside.next[1 - side] = next[1 - side];
                }
            }
        }
        pairings.push(pairing);
    }
    pairings
}
