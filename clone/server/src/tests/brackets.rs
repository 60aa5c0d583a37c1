//! Whole tournaments, with no-shows, lost hosts and restarts at random.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::json;
use soccar_psynet::economy::*;

use super::*;
use crate::Settings;

on_both!(thirty_two_teams_and_their_second_chance_are_each_paid_once);

/// A backend that can be restarted, with its host and its players.
struct Venue {
    settings: Settings,
    running: Option<(Local, Peer, Vec<Peer>)>,
    rng: fastrand::Rng,
}

impl Venue {
    fn restart(&mut self) {
        let tickets: Vec<_> = self
            .running
            .take()
            .into_iter()
            .flat_map(|(_, _, peers)| peers)
            .map(|peer| peer.ticket)
            .collect();
        self.settings.seed = Some(self.rng.u64(..));
        let local = Local::start(self.settings.clone()).unwrap();
        let resumed = |ticket| {
            let mut peer = stranger(&local);
            peer.resume(ticket).map(|_| peer).unwrap()
        };
        let peers = tickets.iter().map(resumed).collect();
        let host = host(&local, "one");
        self.running = Some((local, host, peers));
    }

    fn parts(&mut self) -> (&Local, &mut Peer, &mut Vec<Peer>, &mut fastrand::Rng) {
        let (local, host, peers) = self.running.as_mut().unwrap();
        (local, host, peers, &mut self.rng)
    }

    fn bracket(&mut self, tournament_id: i64) -> Bracket {
        self.parts().2[0].ask(GetBracket { tournament_id }).unwrap().bracket
    }

    /// Does to each live game what a host might. Returns those who were reported to have left.
    fn host_games(&mut self) -> Vec<PlayerId> {
        let (local, host, _, rng) = self.parts();
        let mut leavers = Vec::new();
        host.accept();
        let live: Vec<_> =
            local.backend().lobby().matches.values().map(|live| live.record.clone()).collect();
        for mut record in live {
            let fate = rng.u8(..12);
            let side = rng.u8(..2);
            record.winning_team = side as i8;
            record.no_contest = fate < 3;
            // One team stays away, or both, or a loser leaves.
            for player in &mut record.players {
                player.abandoned =
                    (player.last_team != side && matches!(fate, 0 | 3)) || (fate == 1 && side == 0);
                leavers.extend(player.abandoned.then_some(player.player_id));
            }
            if fate == 3 {
                let player_id = leavers[leavers.len() - 1];
                host.ask(AddQuitter { match_guid: record.match_guid.clone(), player_id }).unwrap();
            }
            // Sometimes the host is lost, and sometimes it says it twice.
            for _ in 0..if fate == 4 { 0 } else { rng.u8(1..=2) } {
                host.ask(RecordMatchResults { record: record.clone() }).unwrap();
            }
        }
        leavers
    }

    /// Those who are still free come, and most of them check in.
    fn enter(&mut self, id: i64, must_come: usize) {
        let (_, _, peers, rng) = self.parts();
        for (index, peer) in peers.iter_mut().enumerate() {
            let entry = RegisterTournament {
                player_id: peer.id(),
                tournament_id: id.to_string(),
                ..Default::default()
            };
            if peer.ask(entry).is_ok() && (index < must_come || rng.u8(..8) > 0) {
                peer.ask(CheckIn { player_id: peer.id(), tournament_id: id, ..Default::default() })
                    .unwrap();
            }
        }
    }
}

/// Returns what each player is owed for it, without the weekly bonus, and the rounds that they won.
fn judge(bracket: &Bracket, leavers: &[PlayerId]) -> Vec<(PlayerId, i64, i64)> {
    let teams = bracket.teams.len();
    let rounds = i64::from(bracket.rounds());
    assert_eq!(
        (bracket.tournament.stage, bracket.matches.len() + 1),
        (TourStage::Finished, teams.next_power_of_two())
    );
    assert_eq!(
        bracket.matches.iter().filter(|series| series.decision == Decision::Bye).count(),
        teams.next_power_of_two() - teams
    );
    let mut owed = Vec::new();
    let mut unbeaten = Vec::new();
    for team in &bracket.teams {
        let played: Vec<_> =
            bracket.matches.iter().filter(|series| series.teams.contains(&team.team_id)).collect();
        let wins = played.iter().take_while(|series| series.winner == team.team_id).count() as i64;
        assert!(
            played.iter().map(|series| i64::from(series.round)).eq(0..(wins + 1).min(rounds)),
            "one series a round, until it loses"
        );
        unbeaten.extend((wins == rounds).then_some(team));
        let pay =
            (2000 + 1000 * wins) / if bracket.tournament.second_chance_of == 0 { 1 } else { 2 };
        let has_played = played.iter().any(|series| series.wins() != [0, 0]);
        let pay =
            if has_played || played.last().unwrap().decision != Decision::Seed { pay } else { 0 };
        assert!(
            team.players
                .iter()
                .all(|player| !player.has_left || leavers.contains(&player.player_id))
        );
        owed.extend(team.stayers().map(|player| (player.player_id, pay, wins)));
    }
    assert_eq!(unbeaten, [bracket.champion().unwrap()]);
    for series in bracket.matches.iter().filter(|series| series.decision == Decision::Played) {
        let needed = if i64::from(series.round) + 2 >= rounds { 2 } else { 1 };
        assert!(series.wins().iter().zip(series.teams).all(|(wins, team)| {
            if team == series.winner { *wins == needed } else { *wins < needed }
        }));
    }
    owed
}

fn play(site: &Site, teams: usize, team_size: usize, seed: u64) {
    let settings = Settings { limits_rates: false, ..Local::settings(site.database.clone(), 0) };
    let mut venue = Venue { settings, running: None, rng: fastrand::Rng::with_seed(seed) };
    venue.restart();
    let (local, _, peers, _) = venue.parts();
    peers.extend((0..teams * team_size).map(|number| player(local, &format!("Player {number}"))));
    local
        .administer(
            "hold-tournament",
            &json!({ "name": "Open", "team_size": team_size, "teams": 32, "minutes": 2 })
                .to_string(),
        )
        .unwrap();
    let id = peers[0].ask(GetSchedule {}).unwrap().schedules[0].tournaments[0].id;
    venue.enter(id, if seed.is_multiple_of(2) { teams * team_size } else { 2 * team_size });

    let mut leavers = Vec::new();
    let mut second = None;
    let mut restarts = 0;
    for step in 0.. {
        assert!(step < 300, "it does not end: {:?}", venue.bracket(id));
        for peer in venue.parts().2.iter_mut() {
            drop(peer.heard());
        }
        venue.parts().0.advance(31_000);
        // Between a booking and its result, or after the result.
        for is_hosting in [false, true] {
            leavers.extend(if is_hosting { venue.host_games() } else { Vec::new() });
            if venue.rng.u8(..8) == 0 || step == 4 {
                restarts += 1;
                venue.restart();
            }
        }
        let open: Vec<_> = venue
            .parts()
            .0
            .backend()
            .lobby()
            .tournaments
            .values()
            .map(|tour| tour.about().clone())
            .collect();
        if let Some(about) = open
            .iter()
            .find(|about| about.second_chance_of == id && about.start_time > 0 && second.is_none())
        {
            venue.enter(*second.insert(about.id), 0);
        }
        if open.iter().all(|about| about.is_scheduling_tournament) {
            break;
        }
    }
    let main = venue.bracket(id);
    let mut owed = BTreeMap::<_, (i64, usize)>::new();
    let second = second
        .map(|id| venue.bracket(id))
        .filter(|second| second.tournament.stage != TourStage::Cancelled);
    assert!(restarts >= 2 && (!seed.is_multiple_of(2) || main.teams.len() == teams));
    for (player, pay, wins) in
        [&main].into_iter().chain(&second).flat_map(|bracket| judge(bracket, &leavers))
    {
        let (credits, placings) = owed.entry(player).or_default();
        (*credits, *placings) =
            (*credits + pay + if wins > 0 { pay / 2 } else { 0 }, *placings + 1);
    }
    let (_, _, peers, _) = venue.parts();
    let products = peers[0].ask(GetStaticData {}).unwrap();
    for peer in peers {
        let player_id = peer.id();
        let has_left = leavers.contains(&peer.id());
        let status = peer.ask(GetSubscriptions { player_id }).unwrap();
        assert_eq!(
            (peer.balance(TOURNAMENT_CREDITS), status.results.len()),
            owed.get(&player_id).copied().unwrap_or_default()
        );
        let is_title = |item: &&Product| {
            products.product(item.product_id).unwrap().label.ends_with("Tournament Winner")
        };
        let is_champion =
            main.champion().unwrap().stayers().any(|player| player.player_id == player_id)
                && owed[&player_id].0 > 0;
        assert_eq!(
            (peer.items().iter().filter(is_title).count(), status.banned_until > 0),
            (usize::from(is_champion), has_left)
        );
    }
}

fn thirty_two_teams_and_their_second_chance_are_each_paid_once(site: &Site) {
    play(site, 32, 1, 2);
}

#[test]
fn every_size_of_bracket_has_one_winner() {
    for teams in 2..32 {
        play(&Site::sqlite(), teams, 1, 2 * teams as u64);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, max_shrink_iters: 8, ..seeded() })]

    #[test]
    fn any_bracket_has_one_winner_and_pays_each_reward_once(teams in 2..=32_usize, team_size in 1..=3_usize, seed: u64) {
        play(&Site::sqlite(), teams, team_size.min(1 + 32 / teams), seed);
    }
}
