//! A tournament's games: no bots, no-shows, and the time limit.

use soccar_psynet::economy::GAME_LIMIT_S;
use soccar_psynet::facts::TOURNAMENT_JOIN_S;
use soccar_psynet::records::TieBreak;
use soccar_sim::{Stat, Tally};

use super::*;

const TOURNAMENT: u32 = 34;

#[test]
fn a_team_that_does_not_come_is_blamed_and_gets_no_bots() {
    let mut duel = Duel::in_playlist(TOURNAMENT, &["1"]);
    assert!(duel.table.clients[0].0.terms().unwrap().bots.is_none());
    duel.run(TOURNAMENT_JOIN_S);
    assert_eq!(duel.outcome(), (true, -1, &[2][..]));
}

#[test]
fn a_team_may_play_short_handed() {
    let mut duel = Duel::in_playlist(TOURNAMENT, &[]);
    duel.reserve("doubles", TOURNAMENT, &[1, 2, 3, 4]);
    for password in ["1", "2", "3"] {
        duel.table.seat(Hello { password: password.into(), ..hello("doubles", "Guest") });
    }
    duel.run(TOURNAMENT_JOIN_S + 5);
    // The duel that nobody came to is called off, and blames nobody.
    assert_eq!(duel.backend.quitters, [4]);
    assert!(duel.backend.results.iter().all(|result| result.match_guid == "duel"));
    assert!(!duel.table.clients[0].0.is_warm_up());
}

#[test]
fn at_the_time_limit_goals_decide_then_shots_then_a_coin() {
    // Nobody drives, so the clock never starts. The game began a few seconds ago.
    let mut duel = Duel::in_playlist(TOURNAMENT, &["1", "2"]);
    duel.run(GAME_LIMIT_S - 10);
    let host = duel.table.host.clone();
    let agent = duel.agent.clone();
    assert!(duel.backend.results.is_empty());
    let mut shooter = Tally::default();
    shooter.add(Stat::Shot, 1);
    for (score, orange, expected) in [
        ([1, 0], shooter, TieBreak::None),
        ([1, 1], shooter, TieBreak::Shots),
        ([1, 1], Tally::default(), TieBreak::CoinToss),
    ] {
        duel.table.host = host.clone();
        duel.agent = agent.clone();
        duel.backend = Backend::default();
        duel.table.host.stage("duel", |play| {
            play.set_score(score);
            play.set_tally(1, orange);
        });
        duel.run(12);
        let [result] = &duel.backend.results[..] else { panic!("{:?}", duel.backend.results) };
        assert_eq!((result.tie_break, result.no_contest, result.forfeit), (expected, false, false));
        assert!(
            expected == TieBreak::CoinToss
                || result.winning_team == i8::from(expected == TieBreak::Shots)
        );
    }
}
