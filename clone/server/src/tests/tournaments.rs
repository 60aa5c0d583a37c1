//! Entering tournaments, and what is refused.

use serde_json::json;
use soccar_psynet::ErrorType::*;
use soccar_psynet::economy::*;

use super::*;

on_both!(
    a_daily_tournament_seeds_by_rank_and_refuses_the_early_the_late_and_the_unplaced,
    a_custom_one_has_a_password_a_size_and_no_pay
);

pub fn entering(peer: &Peer, id: i64, name: &str) -> RegisterTournament {
    let settings = TeamSettings {
        name: name.into(),
        colors: Colors { primary_color: 0xff0000, accent_color: 0xffffff },
    };
    RegisterTournament {
        player_id: peer.id(),
        tournament_id: id.to_string(),
        settings,
        credentials: Credentials { password: "sesame".into() },
    }
}

pub fn arriving(peer: &Peer, tournament_id: i64) -> CheckIn {
    CheckIn { player_id: peer.id(), tournament_id, ..Default::default() }
}

fn advance_to(local: &Local, time: i64) {
    local.advance(1000 * (time - local.clock().now()));
}

/// An admin's 1v1, played to its end. Whoever is first in `peers` wins every game, 2 to 1.
pub fn hold(local: &Local, host: &mut Peer, peers: &mut [Peer], title: &str) -> i64 {
    local
        .administer(
            "hold-tournament",
            &json!({ "name": title, "team_size": 1, "teams": 32, "minutes": 1 }).to_string(),
        )
        .unwrap();
    let id = *local.backend().lobby().tournaments.keys().last().unwrap();
    for peer in peers.iter_mut() {
        peer.ask(entering(peer, id, "")).and_then(|_| peer.ask(arriving(peer, id))).unwrap();
    }
    while local.backend().lobby().tournaments.contains_key(&id) {
        local.advance(30_000);
        for game in host.accept() {
            let winner = peers
                .iter()
                .map(Peer::id)
                .find(|id| game.players.iter().any(|place| place.player_id == *id))
                .unwrap();
            let mut result = won_by(&game, winner);
            (result.record.team0_score, result.record.team1_score) =
                if result.record.winning_team == 0 { (2, 1) } else { (1, 2) };
            host.ask(result).unwrap();
        }
    }
    id
}

fn a_daily_tournament_seeds_by_rank_and_refuses_the_early_the_late_and_the_unplaced(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let [mut ada, mut bea, mut cyd, mut dov, mut eli, mut fay, mut gus] = players(&local);
    for (name, rating) in [
        ("Ada", 700.0),
        ("Bea", 1500.0),
        ("Cyd", 900.0),
        ("Dov", 1000.0),
        ("Eli", 800.0),
        ("Gus", 400.0),
    ] {
        local.rate(name, 11, rating).unwrap();
    }
    let schedule = ada.ask(GetSchedule {}).unwrap().schedules;
    assert_eq!(
        schedule.iter().map(|slot| slot.time % 86_400 / 3600).collect::<Vec<_>>(),
        [20, 22, 0, 2, 4]
    );
    let Tournament { id, check_in_time, start_time, .. } = schedule[1].tournaments[0];
    assert_eq!(fay.refused(entering(&fay, id, "")), NotEligible);
    let party_id = party(&mut ada, &mut bea);
    assert_eq!(bea.refused(entering(&bea, id, "")), UserNotOwner);
    assert_eq!(ada.refused(entering(&ada, schedule[0].tournaments[0].id, "")), TeamSizeTooLarge);
    assert_eq!(ada.refused(entering(&ada, schedule[2].tournaments[0].id, "")), TourRankDisparity);
    ada.ask(entering(&ada, id, "Comets")).unwrap();
    assert_eq!(ada.refused(entering(&ada, schedule[3].tournaments[0].id, "")), AlreadyRegistered);
    assert_eq!(cyd.refused(entering(&cyd, id, "COMETS")), TeamNameNotAllowed);
    _ = [&mut cyd, &mut dov, &mut eli, &mut gus]
        .map(|peer| peer.ask(entering(peer, id, "")).unwrap());
    assert_eq!(ada.refused(arriving(&ada, id)), CheckInNotOpen);

    advance_to(&local, check_in_time);
    assert_eq!(
        [bea.refused(arriving(&bea, id)), fay.refused(arriving(&fay, id))],
        [CheckInRequiresPartyLeader, PlayerNotRegistered]
    );
    _ = [&mut ada, &mut cyd, &mut dov, &mut eli].map(|peer| peer.ask(arriving(peer, id)).unwrap());
    assert_eq!(cyd.search(10).unwrap_err().kind, MatchInProgress);
    local.clock().advance(1000 * (start_time - check_in_time));
    assert_eq!(gus.refused(arriving(&gus, id)), AlreadyStarted, "even before the bracket is drawn");
    local.advance(0);
    let bracket = gus.ask(GetBracket { tournament_id: id }).unwrap().bracket;
    let names = |team: &TourTeam| {
        team.players.iter().map(|player| &*player.player_name).collect::<String>()
    };
    assert_eq!(bracket.teams.iter().map(names).collect::<Vec<_>>(), ["AdaBea", "DovCyd", "Eli"]);
    assert_eq!(
        (bracket.matches[0].winner, bracket.matches[0].decision),
        (bracket.teams[0].team_id, Decision::Bye)
    );

    local.advance(1000 * LOBBY_S);
    let [game] = host.accept().try_into().unwrap();
    assert_eq!(
        (game.playlist, game.team_size, game.players.len(), &*game.players[0].team_settings.name),
        (34, 2, 3, "Dov")
    );
    ada.ask(UnsubscribeTournament { player_id: ada.id(), tournament_id: id.to_string() }).unwrap();
    ada.ask(LeaveParty { party_id }).unwrap();
    assert_eq!(
        ada.refused(entering(&ada, schedule[3].tournaments[0].id, "")),
        AutoTournamentBanned
    );
    assert_eq!(ada.search(10).unwrap_err().kind, MatchmakingBanned);
    let second = gus.ask(GetSchedule {}).unwrap().schedules.remove(0).tournaments.remove(0);
    assert_eq!(gus.ask(entering(&gus, second.id, "")).unwrap().tournament.second_chance_of, id);
}

fn a_custom_one_has_a_password_a_size_and_no_pay(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let [mut ada, mut bea, mut cyd] = players(&local);
    let start_time = local.clock().now() + 60;
    let credentials = Credentials { password: "sesame".into() };
    let asked = Tournament {
        title: "Ours".into(),
        start_time,
        max_bracket_size: 2,
        team_size: 1,
        series_round_lengths: vec![1],
        is_official: true,
        ..Default::default()
    };
    let making = |tournament| CreateTournament { tournament, credentials: credentials.clone() };
    for wrong in [
        Tournament { start_time: i64::MIN, ..asked.clone() },
        Tournament { max_bracket_size: 33, ..asked.clone() },
        Tournament { team_size: 0, ..asked.clone() },
        Tournament { series_round_lengths: vec![2], ..asked.clone() },
    ] {
        assert_eq!(ada.refused(making(wrong)), InvalidParameters);
    }
    let id = ada.ask(making(asked.clone())).unwrap().tournament.id;
    assert_eq!(
        [ada.refused(making(asked)), bea.refused(CancelTournament { tournament_id: id })],
        [CallLimitReached, AccessDenied]
    );
    assert_eq!(
        bea.ask(GetPublicTournaments { search: TourSearch { text: "OUR".into() } })
            .unwrap()
            .tournaments
            .len(),
        1
    );
    assert_eq!(
        bea.refused(RegisterTournament {
            credentials: Credentials::default(),
            ..entering(&bea, id, "")
        }),
        AccessDenied
    );
    _ = [&mut ada, &mut bea].map(|peer| {
        peer.ask(entering(peer, id, "")).and_then(|_| peer.ask(arriving(peer, id))).unwrap()
    });
    assert_eq!(cyd.refused(entering(&cyd, id, "")), TournamentFull);
    advance_to(&local, start_time);
    local.advance(1000 * LOBBY_S);
    let [game] = host.accept().try_into().unwrap();
    host.ask(won_by(&game, bea.id())).unwrap();
    let placing = bea.ask(GetSubscriptions { player_id: bea.id() }).unwrap().results.remove(0);
    assert_eq!(
        (game.playlist, placing.name(), bea.balance(TOURNAMENT_CREDITS)),
        (22, "Winner".into(), 0)
    );
}

#[test]
fn a_banned_player_is_out_and_earns_nothing() {
    let site = Site::sqlite();
    let local = site.start();
    let host = host(&local, "one");
    let mut peers = ["Ada", "Bea"].map(|name| player(&local, name));
    let holding = json!({ "name": "Open", "team_size": 1, "teams": 2, "minutes": 1 });
    local.administer("hold-tournament", &holding.to_string()).unwrap();
    let id = *local.backend().lobby().tournaments.keys().last().unwrap();
    for peer in &mut peers {
        peer.ask(entering(peer, id, "")).and_then(|_| peer.ask(arriving(peer, id))).unwrap();
    }
    local.advance(60_000);
    drop((host, peers));
    let mut browser = super::browser::Browser::after(local);
    browser.sign_in();
    assert_eq!(
        browser.post("ban", &[("player", "1"), ("hours", "1"), ("reason", "Cheating")]).0,
        303
    );
    let mut bea = browser.peer();
    let ticket = bea.ask(sign_in("Bea", PASSWORD)).unwrap();
    bea.resume(&ticket).unwrap();
    let placing = bea.ask(GetSubscriptions { player_id: bea.id() }).unwrap().results.remove(0);
    assert_eq!(placing.name(), "Winner");
}

#[test]
fn three_placings_a_week_earn_a_bonus_and_three_wins_a_coloured_title() {
    let local = in_memory();
    let mut host = host(&local, "one");
    let mut peers = players::<2>(&local);
    let mut earned = Vec::new();
    // It is Tuesday.
    for wait_days in [0, 0, 0, 4, 1] {
        local.advance(wait_days * 86_400_000);
        hold(&local, &mut host, &mut peers, "Open");
        earned.push(peers[0].balance(TOURNAMENT_CREDITS) - earned.iter().sum::<i64>());
    }
    assert_eq!(
        (earned, peers[1].balance(TOURNAMENT_CREDITS)),
        (vec![4500, 4500, 4500, 3000, 4500], 10_000)
    );
    let products = peers[0].ask(GetStaticData {}).unwrap();
    let titles = peers[0]
        .items()
        .into_iter()
        .map(|item| products.product(item.product_id).unwrap())
        .filter(|product| !product.drops);
    assert_eq!(
        titles.map(|title| (&*title.label, title.color != 0)).collect::<Vec<_>>(),
        [("S1 Tournament Winner", false), ("S1 Tournament Winner", true)]
    );
}
