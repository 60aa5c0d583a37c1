//! The stats site's players, boards and matches, over HTTP on loopback.

use soccar_psynet::limits::PAGES;

use super::browser::{Browser, HOSTILE, assert_shows, words};
use super::*;
use crate::Store;

on_both!(
    profiles_boards_and_matches_show_what_was_played_and_nothing_private,
    a_search_takes_its_text_letter_for_letter,
    a_search_ignores_accents_and_takes_no_letter_for_another,
    the_latest_matches_reach_back_past_those_that_were_called_off,
    a_bad_address_gets_a_page_that_says_so,
    matches_from_before_the_site_count_in_totals,
    a_bracket_leads_to_its_matches_and_a_club_to_its_members
);

/// The first wins 2 to 1, with both goals.
fn duel(local: &Local, host: &mut Peer, duellists: &mut [Peer]) -> String {
    local.clock().advance(60_000);
    let game = book(local, host, duellists, 10);
    let player_id = duellists[0].id();
    let mut result = won_by(&game, player_id);
    let record = &mut result.record;
    (record.team0_score, record.team1_score) =
        if record.winning_team == 0 { (2, 1) } else { (1, 2) };
    let score = 432;
    let goals = 2;
    let saves = 1;
    let shots = 5;
    let is_mvp = true;
    record.players =
        vec![MatchPlayer { player_id, score, goals, saves, shots, is_mvp, ..Default::default() }];
    host.ask(result).unwrap();
    game.match_guid
}

fn profiles_boards_and_matches_show_what_was_played_and_nothing_private(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let mut duellists = [player(&local, HOSTILE), player(&local, "Bea")];
    befriend(&mut duellists[0], &mut player(&local, "Confidant"));
    let mut guid = String::new();
    for _ in 0..23 {
        for name in &[HOSTILE, "Bea"] {
            local.rate(name, 10, 900.0).unwrap();
        }
        guid = duel(&local, &mut host, &mut duellists);
    }
    let rating = soccar_psynet::tiers::displayed(duellists[0].skill(10).mu).round();
    let live = book(&local, &mut host, &mut duellists, 10).match_guid;
    drop((host, duellists));
    let mut browser = Browser::after(local);

    let profile = browser.page("/stats/players/1");
    assert_shows(
        &profile,
        &["&lt;img src=x", "Matches 23 Wins 23 Win rate 100% MVPs 23 Goals 46 Assists 0 Saves 23"],
    );
    assert!(profile.contains(&format!("the last 23 matches: from {rating} to {rating}")));
    assert!(profile.contains(&guid) && !profile.contains(&live) && !profile.contains("Confidant"));
    let older = browser.page("/stats/players/1?page=2");
    assert_eq!([&profile, &older].map(|page| words(page).matches("Win 2 – 1").count()), [20, 3]);
    assert_eq!([&profile, &older].map(|page| page.contains("rel=\"next\"")), [true, false]);
    assert_shows(&browser.page("/stats/players/2"), &["Wins 0 Win rate 0%", "Loss 1 – 2"]);
    assert_shows(&browser.page("/stats/players/3"), &["Win rate –", "There are no matches here."]);

    let game = browser.page(&format!("/stats/matches/{guid}"));
    let change = format!("{rating} +{} 432 2 0 1 5 0", rating - 900.0);
    assert_shows(&game, &["Ranked 1v1 Duel", "Winners", "MVP", &change, "It has no recording."]);
    assert_eq!(browser.get(&format!("/stats/matches/{live}")).0, 404);

    let board = words(&browser.page("/stats/leaderboards/10"));
    assert!(board.find("&lt;img").unwrap() < board.find("Bea").unwrap(), "{board}");
    assert!(browser.page("/stats").contains("/stats/players/1"));
    browser.sign_in();
    browser.post("ban", &[("player", "1"), ("hours", "1"), ("reason", "a secret")]);
    for path in ["/stats", "/stats/leaderboards/10", "/stats/search?q=img"] {
        assert!(!browser.page(path).contains("/stats/players/1"), "{path}");
    }
    assert!(!browser.page("/stats/players/1").contains("a secret"));
}

fn a_search_takes_its_text_letter_for_letter(site: &Site) {
    let local = site.start();
    for name in ["Adalbert", "Ada", "100%", "a_b!", "דנה", HOSTILE] {
        player(&local, name);
    }
    let mut browser = Browser::after(local);
    let mut found = |typed: &str| {
        let page = browser.page(&format!("/stats/search?q={typed}"));
        assert!(!page.contains(['\u{202e}', '\u{2069}', '\0']));
        let ids = page.split("href=\"/stats/players/").skip(1);
        ids.map(|rest| &rest[..1]).collect::<String>()
    };
    let typed =
        ["+ADA+", "%25", "_", "!", "%D7%93", "%3CIMG", "%E2%81%A9%E2%80%AEa%00z", "%FF", ""];
    assert_eq!(typed.map(&mut found), ["21", "3", "4", "4", "5", "6", "", "", ""]);
    assert!(browser.page("/stats/players/5").contains("<h1><bdi>דנה</bdi></h1>"));
}

fn a_bad_address_gets_a_page_that_says_so(site: &Site) {
    let local = site.start();
    player(&local, "Ada");
    let mut browser = Browser::after(local);
    let long = format!("search?q={}", "x".repeat(33));
    for (path, status, message) in [
        ("players/2", 404, "There is no such player"),
        ("players/-1", 404, "There is no such player"),
        ("players/99999999999999999999", 404, "There is no such player"),
        ("players/%FF%00", 404, "There is no such player"),
        ("players/1?page=0", 400, "Pages are numbered from 1."),
        ("players/1?page=99999999999", 400, "Pages are numbered from 1."),
        ("players/1?page=65535", 200, "There are no matches here."),
        ("leaderboards/1", 404, "That is no ranked playlist."),
        ("leaderboards/x", 404, "There is no such leaderboard."),
        ("matches/'%00", 404, "No match with that id has ended."),
        ("replays/x.replay", 404, "There is no such recording"),
        ("players/1/friends", 404, "There is no such page."),
        (&long, 400, "A name has at most 32 characters."),
    ] {
        let (answer, page) = browser.get(&format!("/stats/{path}"));
        assert_eq!(answer, status, "{path}");
        assert_shows(&page, &[message]);
    }
}

fn matches_from_before_the_site_count_in_totals(site: &Site) {
    wait(Store::restore(&site.database, &include_bytes!("backup-1.jsonl")[..])).unwrap();
    drop(site.start());
    let profile = Browser::after(site.start()).page("/stats/players/1");
    assert_shows(&profile, &["Zoë", "Matches 1 Wins 1", "against Bea"]);
}

#[test]
fn a_page_may_load_nothing_else_and_an_address_may_ask_only_so_fast() {
    let site = Site::sqlite();
    let mut browser = Browser::with(Local::settings(site.database.clone(), 0));
    let url = format!("http://{}/stats", browser.serving.address);
    let answer = ureq::get(url).config().proxy(None).build().call().unwrap();
    let policy = answer.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'; style-src 'self';"));
    let served = (0..2 * PAGES.0).filter(|_| browser.get("/stats/search").0 == 200).count();
    let (status, page) = browser.get("/stats");
    assert_eq!((served as u32, status), (PAGES.0 - 1, 429));
    assert_shows(&page, &["Wait 1 second."]);
    browser.serving.backend.settings.clock.advance(PAGES.1);
    browser.page("/stats");
}

fn a_bracket_leads_to_its_matches_and_a_club_to_its_members(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let mut peers = [HOSTILE, "Bea", "Cyd"].map(|name| player(&local, name));
    peers[0].ask(super::clubs::founding(HOSTILE, "HC")).unwrap();
    let id = super::tournaments::hold(&local, &mut host, &mut peers, HOSTILE);
    drop((host, peers));
    let mut browser = Browser::after(local);
    assert_shows(&browser.page("/stats/tournaments"), &["Daily 1v1", "Won by &lt;img"]);
    let bracket = browser.page(&format!("/stats/tournaments/{id}"));
    assert_shows(&bracket, &["Semifinals, best of 3", "Bye", "2 Bea 2 3 Cyd 0 2–1 2–1"]);
    let game = bracket
        .split("href=\"")
        .find(|rest| rest.starts_with("/stats/matches/"))
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    assert_shows(&browser.page(game), &["Tournament 1v1 Duel", "Its bracket"]);
    assert_shows(&browser.page("/stats/players/2"), &["Tournaments &lt;img", "Final"]);
    assert!(
        ["/stats/search?q=hc", "/stats/players/1"]
            .iter()
            .all(|path| browser.page(path).contains("/stats/clubs/1"))
    );
    assert_shows(&browser.page("/stats/clubs/1"), &["[HC] &lt;img", "Matches 2 Wins 2", "Owner"]);
    assert_eq!(
        ["clubs/2", "tournaments/99", "tournaments/x"]
            .map(|path| browser.get(&format!("/stats/{path}")).0),
        [404; 3]
    );
}

#[test]
fn static_data_is_served_under_its_hash_which_follows_its_content() {
    let site = Site::sqlite();
    let mut browser = Browser::new(&site);
    let mut ada = browser.player("Ada");
    let first = ada.ask(GetStaticDataUrl {}).unwrap();
    assert_eq!(
        serde_json::from_str::<StaticData>(&browser.page(&first.url)).unwrap(),
        ada.ask(GetStaticData {}).unwrap()
    );
    browser.sign_in();
    assert_eq!(browser.post("make-title", &[("name", "Founder")]).0, 303);
    assert_ne!(ada.ask(GetStaticDataUrl {}).unwrap().hash, first.hash);
    assert_eq!(browser.get(&first.url).0, 404);
}

fn a_search_ignores_accents_and_takes_no_letter_for_another(site: &Site) {
    let local = site.start();
    let mut players = ["Müller", "Vern", "Søren", "B0b"].map(|name| player(&local, name));
    players[1].ask(super::clubs::founding("Équipe", "EQ")).unwrap();
    drop(players);
    let mut browser = Browser::after(local);
    let found = |typed: &str| {
        let page = browser.page(&format!("/stats/search?q={typed}"));
        let links = page.split("href=\"/stats/").skip(1).filter_map(|rest| rest.split('"').next());
        links
            .filter(|link| link.starts_with("players/") || link.starts_with("clubs/"))
            .collect::<String>()
    };
    assert_eq!(
        ["muller", "M%C3%9CLL", "m", "rn", "soren", "bob", "equipe"].map(found),
        ["players/1", "players/1", "players/1", "players/2", "players/3", "", "clubs/1"]
    );
}

fn the_latest_matches_reach_back_past_those_that_were_called_off(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let mut duellists = players::<2>(&local);
    let played = duel(&local, &mut host, &mut duellists);
    for _ in 0..10 {
        local.clock().advance(60_000);
        let game = book(&local, &mut host, &mut duellists, 10);
        let mut result = won_by(&game, duellists[0].id());
        result.record.no_contest = true;
        host.ask(result).unwrap();
    }
    drop((host, duellists));
    let home = Browser::after(local).page("/stats");
    assert_eq!((home.matches("/stats/matches/").count(), home.contains(&played)), (1, true));
}
