//! The rules of single elimination, free of storage and clocks: entries and results go in, and a bracket moves on.

use std::cmp::Reverse;

use soccar_psynet::economy::{LOBBY_S, MOST_ABORTED};
use soccar_psynet::records::*;

fn best_mmr(team: &TourTeam) -> f64 {
    team.players.iter().map(|player| player.mmr).fold(f64::MIN, f64::max)
}

/// Joins entries into as few teams as can be, like with like. A team has the name of its largest entry.
pub(super) fn merged<'a>(
    entries: impl IntoIterator<Item = &'a TourTeam>,
    team_size: u8,
) -> Vec<TourTeam> {
    let mut entries = Vec::from_iter(entries);
    let mut teams = Vec::<TourTeam>::new();
    entries.sort_by(|a, b| best_mmr(b).total_cmp(&best_mmr(a)));
    entries.sort_by_key(|entry| Reverse(entry.players.len()));
    for entry in entries {
        match teams
            .iter_mut()
            .find(|team| team.players.len() + entry.players.len() <= team_size.into())
        {
            Some(team) => team.players.extend(entry.players.clone()),
            None => teams.push(entry.clone()),
        }
    }
    teams
}

/// The seeds from the top of a bracket down, so that the best two can meet only in the final.
fn seed_order(size: usize) -> Vec<usize> {
    match size {
        ..=1 => vec![1],
        _ => seed_order(size / 2).into_iter().flat_map(|seed| [seed, size + 1 - seed]).collect(),
    }
}

/// Starts it with those who have checked in, or cancels it if they make under two teams.
pub(super) fn draw(bracket: &mut Bracket, now: i64) {
    let Bracket { tournament, teams, matches } = bracket;
    *teams = merged(teams.iter().filter(|entry| entry.is_checked_in), tournament.team_size);
    if teams.len() < 2 {
        tournament.stage = TourStage::Cancelled;
        return;
    }
    teams.sort_by(|a, b| best_mmr(b).total_cmp(&best_mmr(a)));
    for (seed, team) in (1..).zip(teams.iter_mut()) {
        team.seed = seed;
    }
    let size = teams.len().next_power_of_two();
    let order = seed_order(size);
    let rounds = size.ilog2() as usize;
    let lengths = &tournament.series_round_lengths;
    for round in 0..rounds {
        let best_of = lengths.get(rounds - 1 - round).or(lengths.last()).copied().unwrap_or(1);
        for index in 0..size >> (round + 1) {
            let seeded = |side: usize| match teams.get(order[2 * index + side] - 1) {
                Some(team) if round == 0 => team.team_id,
                _ => 0,
            };
            matches.push(TourMatch {
                round: round as u8,
                teams: [0, 1].map(seeded),
                best_of,
                ..TourMatch::default()
            });
        }
    }
    tournament.stage = TourStage::Playing;
    settle(bracket, now);
}

/// The winner of a series whose teams are known, if it has one.
fn verdict(bracket: &Bracket, series: &TourMatch) -> Option<(u32, Decision)> {
    let [Some(blue), Some(orange)] = series.teams.map(|id| bracket.team(id)) else {
        return Some((series.teams[0], Decision::Bye));
    };
    if let Some(side) =
        series.wins().iter().position(|wins| *wins > usize::from(series.best_of / 2))
    {
        return Some((series.teams[side], Decision::Played));
    }
    let better_seed = if blue.seed < orange.seed { blue } else { orange }.team_id;
    let aborted = series.games.iter().filter(|game| game.is_aborted).count();
    match [blue, orange].map(|team| team.stayers().next().is_some()) {
        _ if series.live_game().is_some() => None,
        [true, false] => Some((blue.team_id, Decision::NoShow)),
        [false, true] => Some((orange.team_id, Decision::NoShow)),
        [false, false] => Some((better_seed, Decision::NoShow)),
        [true, true] => (aborted >= MOST_ABORTED).then_some((better_seed, Decision::Seed)),
    }
}

/// Decides every series that can be, sends its winner on, and times the next game of the others.
pub(super) fn settle(bracket: &mut Bracket, now: i64) {
    let in_first_round = bracket.matches.len().div_ceil(2);
    for index in 0..bracket.matches.len() {
        let series = &bracket.matches[index];
        if series.winner != 0 || (series.round > 0 && series.teams.contains(&0)) {
            continue;
        }
        let verdict = verdict(bracket, series);
        let matches = &mut bracket.matches;
        match verdict {
            Some((winner, decision)) => {
                matches[index].winner = winner;
                matches[index].decision = decision;
                match matches.get_mut(in_first_round + index / 2) {
                    Some(next) => next.teams[index % 2] = winner,
                    None => bracket.tournament.stage = TourStage::Finished,
                }
            }
            None if matches[index].start_time == 0 => matches[index].start_time = now + LOBBY_S,
            None => {}
        }
    }
}

/// The series whose next game is to be played now.
pub(super) fn due(bracket: &Bracket, now: i64) -> impl Iterator<Item = usize> {
    let is_due = move |series: &TourMatch| {
        series.winner == 0 && series.live_game().is_none() && (1..=now).contains(&series.start_time)
    };
    bracket
        .matches
        .iter()
        .enumerate()
        .filter(move |(_, series)| is_due(series))
        .map(|(index, _)| index)
}

/// Removes a player before the draw. A leader takes their whole entry with them.
pub(super) fn remove_entry(bracket: &mut Bracket, id: PlayerId) {
    bracket.teams.retain(|team| team.players[0].player_id != id);
    for team in &mut bracket.teams {
        team.players.retain(|player| player.player_id != id);
    }
}

pub(super) fn mark_left(bracket: &mut Bracket, id: PlayerId) {
    let players = bracket.teams.iter_mut().flat_map(|team| &mut team.players);
    for player in players.filter(|player| player.player_id == id) {
        player.has_left = true;
    }
}

/// A game that has ended, or has been lost with its host.
pub(super) fn record(bracket: &mut Bracket, record: &Match) {
    let is_its = |series: &&mut TourMatch| {
        series.live_game().is_some_and(|game| game.match_guid == record.match_guid)
    };
    let Some(series) = bracket.matches.iter_mut().find(is_its) else { return };
    series.start_time = 0;
    series.games.pop();
    series.games.push(TourGame {
        match_guid: record.match_guid.clone(),
        winner: match series.teams.get(record.winning_team as usize) {
            Some(team) if !record.no_contest => *team,
            _ => 0,
        },
        scores: [record.team0_score, record.team1_score],
        over_time: record.over_time,
        is_aborted: record.no_contest,
        tie_break: record.tie_break,
    });
}

/// Whether nothing shows that a team came: it finished no game, and its last series was decided by seed.
pub(super) fn never_played(bracket: &Bracket, team: &TourTeam) -> bool {
    let own = bracket.matches.iter().filter(|series| series.teams.contains(&team.team_id));
    own.flat_map(|series| &series.games).all(|game| game.winner == 0)
        && bracket.match_of(team.team_id).is_some_and(|last| last.decision == Decision::Seed)
}

/// The teams that have no more to play, each with the rounds that it won. A bye is a win.
pub(super) fn finishers(bracket: &Bracket) -> impl Iterator<Item = (&TourTeam, u8)> {
    bracket.teams.iter().filter_map(|team| {
        let last = bracket.match_of(team.team_id).filter(|last| last.winner != 0)?;
        Some((team, last.round + u8::from(last.winner == team.team_id)))
    })
}
