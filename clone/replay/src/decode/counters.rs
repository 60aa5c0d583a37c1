//! From the words of a player's counters to their awards. Key frames repeat a counter, a host can lower one for a
//! moment, and a player who rejoins gets a new seat, whose counters either carry on or start afresh.

use std::collections::BTreeMap;

use crate::Award;

/// What a seat's counter read in a frame.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub frame: usize,
    pub player: usize,
    /// Never reused.
    pub seat: u32,
    pub stat: &'a str,
    pub count: u32,
}

/// `readings` are in the order of their frames.
pub(super) fn awards(readings: &[Reading]) -> Vec<Award> {
    let mut by_player = BTreeMap::<_, Vec<_>>::new();
    for reading in readings {
        by_player.entry(reading.player).or_default().push(*reading);
    }
    by_player.values().flat_map(|own| awards_of_one(own)).collect()
}

fn awards_of_one(readings: &[Reading]) -> Vec<Award> {
    let readings = news(readings);
    let restarts = restarts(&readings);
    let mut highest = BTreeMap::new();
    let mut awards = Vec::new();
    for &Reading { frame, player, stat, count, .. } in &readings {
        let run = restarts.partition_point(|restart| *restart <= frame);
        let highest = highest.entry((run, stat)).or_insert(0);
        if count > *highest {
            awards.push(Award { frame, player, stat: stat.to_owned(), amount: count - *highest });
            *highest = count;
        }
    }
    awards
}

/// Leaves out repeats, such as those of a seat that the player has left.
fn news<'a>(readings: &[Reading<'a>]) -> Vec<Reading<'a>> {
    let mut last = BTreeMap::new();
    let is_news =
        |each: &Reading<'a>| last.insert((each.seat, each.stat), each.count) != Some(each.count);
    readings.iter().copied().filter(is_news).collect()
}

/// The frames from which the counters count from nothing. Only the score can tell, as the others are too small.
fn restarts(readings: &[Reading]) -> Vec<usize> {
    let scores: Vec<_> = readings.iter().filter(|each| each.stat == "Score").collect();
    let mut restarts = Vec::new();
    let mut highest = 0;
    for (index, score) in scores.iter().enumerate() {
        let is_new_seat = index > 0 && scores[index - 1].seat != score.seat;
        let recovers = scores.get(index + 1).is_some_and(|next| next.count >= highest);
        let starts_afresh = if is_new_seat {
            score.count < highest && (score.count > 0 || !recovers)
        } else {
            score.count < highest / 2 && !recovers
        };
        if starts_afresh {
            // A new seat can count a shot before the points for it.
            let first = readings.iter().find(|each| is_new_seat && each.seat == score.seat);
            restarts.push(first.unwrap_or(score).frame);
            highest = 0;
        }
        highest = highest.max(score.count);
    }
    restarts.sort_unstable();
    restarts
}
