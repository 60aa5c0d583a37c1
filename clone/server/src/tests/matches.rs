//! From a search to a rating.

use soccar_psynet::facts::{BOTS_AFTER_S, PLACEMENT_MATCHES};
use soccar_psynet::limits::{HOST_GRACE_S, RESERVATION_S};
use soccar_psynet::tiers::displayed;

use super::*;
use ErrorType::*;

on_both!(
    a_result_counts_once_across_a_restart,
    a_dead_hosts_players_are_told_and_lose_nothing,
    a_leaver_loses_and_is_banned_for_longer_each_time,
    placements_lead_to_a_tier_a_leaderboard_rewards_and_a_soft_reset,
);

fn reservation(peer: &mut Peer) -> Reservation {
    let reserved = peer
        .heard()
        .into_iter()
        .find_map(|push| if let Push::Reserved(reserved) = push { Some(reserved) } else { None });
    reserved.expect("no reservation").reservation
}

fn a_result_counts_once_across_a_restart(site: &Site) {
    let (tickets, game, token) = {
        let local = site.start();
        let token = local.wait(local.backend().store.new_host_token("far")).unwrap();
        let mut host = stranger(&local);
        let mut duellists = players::<2>(&local);
        host.register(&token, "one").unwrap();
        let game = book(&local, &mut host, &mut duellists, 10);
        let [ada, bea] = duellists.each_mut().map(reservation);
        assert_eq!((&*ada.server_address, &ada.join_name), ("bench:7777", &game.match_guid));
        assert!(
            ada.join_password != bea.join_password
                && ada.players.iter().all(|place| place.join_password.is_empty())
        );
        (duellists.map(|peer| peer.ticket), game, token)
    };
    let local = site.start();
    let [mut host, mut ada, mut bea] = [(); 3].map(|()| stranger(&local));
    host.register(&token, "one").unwrap();
    ada.resume(&tickets[0]).unwrap();
    assert_eq!(
        (ada.heard_names(), ada.search(10).unwrap_err().kind),
        (vec!["Matches/MatchInProgress"], MatchInProgress)
    );
    ada.ask(JoinMatch { join_type: RECONNECT.into(), ..Default::default() }).unwrap();
    assert_eq!(host.accept()[0].players[0].join_password, reservation(&mut ada).join_password);

    for _ in 0..3 {
        _ = host.ask(won_by(&game, ada.id())).unwrap();
    }
    assert_eq!(host.refused(won_by(&game, tickets[1].player_id)), MatchHasConcluded);
    bea.resume(&tickets[1]).unwrap();
    let won = ada.skill(10);
    let lost = bea.skill(10);
    assert_eq!(
        (won.matches_played, lost.matches_played, won.win_streak, lost.win_streak),
        (1, 1, 1, -1)
    );
    assert!(won.mu > 27.0 && (won.mu + lost.mu - 50.0).abs() < 1e-9);
    assert_eq!(ada.heard_names(), ["Matches/MatchEnded", "Products/RewardDropReceived"]);
    assert_eq!(bea.ask(GetMatchHistory { player_id: bea.id() }).unwrap().matches.len(), 1);
}

fn a_dead_hosts_players_are_told_and_lose_nothing(site: &Site) {
    let local = site.start();
    let mut dying = host(&local, "one");
    let mut duellists = players::<2>(&local);
    local.rate("Ada", 10, 300.0).unwrap();
    let before = duellists[0].skill(10);
    let game = book(&local, &mut dying, &mut duellists, 10);
    drop(dying);
    local.advance(1000 * (HOST_GRACE_S - 1));
    assert!(!duellists[0].heard_names().contains(&"Matches/MatchEnded"), "it may yet come back");
    local.advance(2000);
    let [Push::MatchEnded(ended)] = &duellists[0].heard()[..] else { panic!("they were not told") };
    assert!(ended.record.no_contest && ended.message.contains("host has gone"));
    let mut risen = host(&local, "one");
    assert_eq!(risen.refused(won_by(&game, duellists[1].id())), MatchHasConcluded);
    assert_eq!((duellists[0].skill(10), duellists[1].skill(10)), (before, Skill::new(10)));

    for duellist in &mut duellists {
        _ = duellist.search(10).unwrap();
    }
    for ms in [500, 1000 * (RESERVATION_S + 1)] {
        local.advance(ms);
    }
    assert_eq!(
        duellists[0].heard_names().last(),
        Some(&"Matches/MatchEnded"),
        "a host that does not answer is no better"
    );
}

fn a_leaver_loses_and_is_banned_for_longer_each_time(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let mut four = players::<4>(&local);
    for minutes in [5, 10] {
        let game = book(&local, &mut host, &mut four, 11);
        let leaver = four[0].id();
        let mu = four[0].skill(11).mu;
        for _ in 0..2 {
            _ = host
                .ask(AddQuitter { match_guid: game.match_guid.clone(), player_id: leaver })
                .unwrap();
        }
        let mut result = won_by(&game, leaver);
        result.record.players.push(MatchPlayer {
            player_id: leaver,
            abandoned: true,
            ..Default::default()
        });
        host.ask(result).unwrap();
        assert!(four[0].skill(11).mu < mu, "whatever their team does");
        local.advance(60_000 * minutes - 2000);
        assert_eq!(four[0].search(2).unwrap_err().kind, MatchmakingBanned);
        local.advance(2000);
        assert!(four[0].ask(GetBanStatus::default()).unwrap().ban_messages.is_empty());
    }
}

fn placements_lead_to_a_tier_a_leaderboard_rewards_and_a_soft_reset(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let mut duellists = players::<2>(&local);
    let leaders = |peer: &mut Peer| {
        peer.ask(GetSkillLeaderboard { playlist: 10 }).unwrap().platforms.remove(0).players
    };
    for played in 0..2 * PLACEMENT_MATCHES {
        assert_eq!(
            leaders(&mut duellists[0]).len(),
            if played < PLACEMENT_MATCHES { 0 } else { 2 }
        );
        for duellist in &mut duellists {
            _ = duellist.search(10).unwrap();
        }
        local.advance(120_000);
        let game = host.accept().remove(0);
        host.ask(won_by(&game, duellists[1].id())).unwrap();
    }
    let [_, bea] = &mut duellists;
    let before = bea.ask(GetPlayerSkill { player_id: bea.id() }).unwrap();
    let top = leaders(bea).remove(0);
    assert_eq!(
        (top.player_id, top.value, top.mmr),
        (bea.id(), before.of(10).tier, before.of(10).mu)
    );
    assert_eq!(before.reward_levels, RewardLevels { season_level: 1, season_level_wins: 1 });

    local
        .wait(async {
            local.backend().next_season(local.backend().store.begin_write().await?).await
        })
        .unwrap();
    let after = bea.ask(GetPlayerSkill { player_id: bea.id() }).unwrap();
    assert_eq!(
        (after.season, after.of(10).tier, after.reward_levels.season_level, leaders(bea).len()),
        (2, 0, 0, 0)
    );
    assert_eq!(after.past_rewards, [SeasonReward { season: 1, level: 1 }]);
    assert!(
        (displayed(after.of(10).mu) - (610.0 + 0.8 * (displayed(before.of(10).mu) - 600.0))).abs()
            < 1e-6
    );
}

#[test]
fn a_party_is_one_team_and_must_be_close_in_rank_unless_it_fills_one() {
    let local = in_memory();
    let mut host = host(&local, "one");
    let [mut ada, mut bea, cyd, dov] = players(&local);
    for (name, rating) in [("Ada", 500.0), ("Bea", 1000.0), ("Cyd", 960.0), ("Dov", 960.0)] {
        for playlist in [11, 13] {
            local.rate(name, playlist, rating).unwrap();
        }
    }
    party(&mut ada, &mut bea);
    assert_eq!(ada.search(13).unwrap_err().kind, PartyRankDisparity);
    let game = book(&local, &mut host, &mut [ada, cyd, dov], 11);
    let team =
        |name: &str| game.players.iter().find(|place| place.player_name == name).unwrap().team;
    assert!(team("Ada") == team("Bea") && team("Cyd") == team("Dov") && team("Ada") != team("Cyd"));
    assert_eq!(reservation(&mut bea).join_name, game.match_guid);
}

#[test]
fn a_casual_match_starts_with_bots_and_takes_newcomers_while_it_has_time() {
    let local = in_memory();
    let mut host = host(&local, "one");
    let [mut ada, mut bea, mut cyd] = players(&local);
    ada.search(2).unwrap();
    local.advance(1000 * i64::from(BOTS_AFTER_S - 1));
    assert!(host.accept().is_empty());
    local.advance(1000);
    let game = host.accept().remove(0);
    for (time_remaining, newcomer) in [(200, &mut bea), (30, &mut cyd)] {
        let matches = vec![Hosted {
            match_guid: game.match_guid.clone(),
            time_remaining,
            ..Default::default()
        }];
        host.ask(UpdateGameServer { max_matches: 4, matches, ..Default::default() }).unwrap();
        newcomer.search(2).unwrap();
        local.advance(500);
    }
    let [backfill] = host.accept().try_into().unwrap();
    assert_eq!(
        (
            &backfill.match_guid,
            backfill.is_new,
            backfill.players[0].player_id,
            backfill.players[0].team
        ),
        (&game.match_guid, false, bea.id(), 1)
    );
    host.ask(won_by(&game, ada.id())).unwrap();
    assert_eq!(ada.skill(0), Skill::new(0), "a match with bots is not rated");
}

#[test]
fn matches_go_to_the_emptiest_host_and_never_to_one_that_drains() {
    let local = in_memory();
    let mut six = players::<6>(&local);
    assert_eq!(six[0].search(10).unwrap_err().kind, NoServers);
    let mut hosts = ["small", "large", "draining"].map(|machine| host(&local, machine));
    for (host, (max_matches, is_draining)) in
        hosts.iter_mut().zip([(1, false), (1, false), (9, true)])
    {
        host.ask(UpdateGameServer { max_matches, is_draining, ..Default::default() }).unwrap();
    }
    for searcher in &mut six {
        _ = searcher.search(10).unwrap();
    }
    local.advance(500);
    assert_eq!(hosts.each_mut().map(|host| host.accept().len()), [1, 1, 0]);
    assert_eq!(local.backend().lobby().searches.len(), 2);
}

#[test]
fn a_party_follows_its_leader_into_a_private_match_once_that_is_there() {
    let local = in_memory();
    let mut host = host(&local, "one");
    let [mut ada, mut bea, mut cyd] = players(&local);
    party(&mut ada, &mut bea);
    ada.ask(SearchPrivateMatch { server_name: "Friday".into(), password: "sesame".into() })
        .unwrap();
    assert!(reservation(&mut ada).create && bea.heard().is_empty());
    let custom_matches = vec![CustomMatch {
        custom_server_name: "friday".into(),
        custom_server_password: "sesame".into(),
    }];
    host.ask(UpdateGameServer { max_matches: 4, custom_matches, ..Default::default() }).unwrap();
    assert_eq!(reservation(&mut bea).join_password, "sesame");
    let found = ["sesame", "Sesame"].map(|password| {
        cyd.ask(FindPrivateServer { server_name: "FRIDAY".into(), password: password.into() })
            .unwrap()
            .servers
            .len()
    });
    assert_eq!(found, [1, 0]);
}

#[test]
fn guesses_at_a_private_matchs_password_are_slowed_and_its_key_opens_it() {
    let local = in_memory();
    let mut host = host(&local, "one");
    let [mut guesser, mut friend] = players(&local);
    let custom_matches = vec![CustomMatch {
        custom_server_name: "friday".into(),
        custom_server_password: "sesame".into(),
    }];
    host.ask(UpdateGameServer { max_matches: 4, custom_matches, ..Default::default() }).unwrap();
    let finding = |password: &str| FindPrivateServer {
        server_name: "Friday".into(),
        password: password.into(),
    };
    let (tries, wait_ms) = soccar_psynet::limits::GUESSES[0];
    for _ in 0..tries {
        assert_eq!(guesser.ask(finding("a guess")).unwrap().servers, []);
    }
    assert_eq!(guesser.refused(finding("sesame")), ErrorType::CallLimitReached);
    let key = soccar_psynet::invitation::key("Friday", "sesame");
    assert_eq!(friend.ask(finding(&key)).unwrap().servers.len(), 1);
    local.clock().advance(wait_ms);
    assert_eq!(guesser.ask(finding("sesame")).unwrap().servers.len(), 1);
}
