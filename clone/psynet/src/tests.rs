//! The worked figures of the sources, and what any frame may be.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::rating::*;
use crate::records::*;
use crate::tiers::{Rank, displayed};
use crate::*;

fn mu(rating: f64) -> f64 {
    (rating - 100.0) / 20.0
}

fn settled(mu: f64, party: i64) -> Contestant {
    let skill = Skill { mu, sigma: 2.5, placement_matches_played: 10, ..Skill::new(10) };
    Contestant { skill, party, has_left: false }
}

fn duel() -> Playlist {
    Playlist::numbered(10).unwrap()
}

#[test]
fn build_ids_are_those_of_two_real_versions() {
    assert_eq!(
        ["260316.80791.512269", "260506.26700.517210"].map(build_id),
        [1210528741, -1652286008]
    );
}

#[test]
fn even_matches_move_by_the_worked_figures() {
    for (size, points) in [(1, "9.10"), (2, "8.09"), (3, "7.35")] {
        let team: Vec<_> = (0..size).map(|party| settled(25.0, party)).collect();
        let [won, lost] = rate(duel(), [&team, &team], 0).map(|team| displayed(team[0].mu) - 600.0);
        assert_eq!([format!("{won:.2}"), format!("{:.2}", -lost)], [points; 2]);
    }
}

#[test]
fn a_recorded_first_win_leaves_the_worked_sigma() {
    // The record has Mu 25.6839, which tells how weak its opponent was.
    let new = Contestant { skill: Skill::new(10), party: 0, has_left: false };
    let after = |other: i32| {
        rate(duel(), [std::slice::from_ref(&new), &[settled(f64::from(other) / 100.0, 1)]], 0)[0][0]
            .clone()
    };
    let skill = (0..2500).map(after).find(|skill| skill.mu >= 25.6839).unwrap();
    assert_eq!(format!("{:.3}", skill.sigma), "8.138");
    assert_eq!(format!("{:.2}", matching_mu(&new.skill)), "8.33");
    assert_eq!(matching_mu(&settled(30.0, 0).skill), 30.0);
}

#[test]
fn a_party_leans_to_its_best() {
    let mean =
        |is_ranked| format!("{:.1}", displayed(party_mu(&[mu(500.0), mu(1000.0)], is_ranked)));
    assert_eq!([mean(false), mean(true)], ["915.5", "959.4"]);
    assert_eq!(party_mu(&[-3.0, -1.0], true), -1.0);
}

#[test]
fn tiers_follow_the_table_and_protect_from_demotion() {
    let rank = |from, rating| {
        let Rank { tier, division } = Rank::after(from, mu(rating));
        (tier, division)
    };
    let rows = [
        (2, [179.0, 198.0, 217.0]),
        (13, [844.0, 868.0, 892.0]),
        (18, [1334.0, 1368.0, 1402.0]),
        (21, [1744.0, 1788.0, 1832.0]),
    ];
    for (tier, starts) in rows {
        for (division, start) in (1..).zip(starts) {
            assert_eq!(
                [rank(tier, start - 1.0), rank(tier, start)],
                [(tier, division - 1), (tier, division)]
            );
        }
    }
    assert_eq!(
        [rank(8, 594.0), rank(8, 595.0), rank(9, 580.0), rank(9, 579.0)],
        [(8, 3), (9, 0), (9, 0), (8, 3)]
    );
    assert_eq!([rank(0, -50.0), rank(0, 1875.0)], [(1, 0), (22, 0)]);
    let names = [0, 9, 19, 22].map(|tier| Rank { tier, division: 0 }.tier_name());
    assert_eq!(names, ["Unranked", "Gold III", "Grand Champion I", "Supersonic Legend"]);
}

#[test]
fn leaver_bans_climb_and_lapse() {
    let mut ban = (0, 0);
    let mut minutes = Vec::new();
    for _ in 0..8 {
        let now = ban.1 + 3600;
        ban = leaver_ban(ban.0, ban.1, now);
        minutes.push((ban.1 - now) / 60);
    }
    assert_eq!(minutes, [5, 10, 20, 40, 60, 120, 1440, 1440]);
    assert_eq!([11, 13, 25, 500].map(|hours| leaver_ban(3, 0, hours * 3600).0), [4, 3, 2, 1]);
}

#[test]
fn rewards_stop_at_a_players_own_rank() {
    let mut rewards = RewardLevels::default();
    for _ in 0..45 {
        rewards.win(4);
    }
    assert_eq!(rewards, RewardLevels { season_level: 2, season_level_wins: 0 });
}

#[test]
fn a_reset_squishes_caps_and_unsettles() {
    let after = |rating| reset(&settled(mu(rating), 0).skill, mu(700.0));
    assert_eq!(
        [700.0, 1200.0, 2000.0].map(|rating| displayed(after(rating).mu).round()),
        [610.0, 1010.0, 1490.0]
    );
    assert_eq!((after(700.0).sigma, after(700.0).placement_matches_played), (3.0, 0));
    assert_eq!(reset(&Skill::new(10), 25.0).sigma, 8.333);
}

#[test]
fn the_protocol_page_has_every_service_field_and_push() {
    let page = include_str!("../../../docs/protocol.md");
    for service in services::ALL {
        let mark = if service.origin == Origin::Ours { "*" } else { "" };
        let row =
            page.lines().find(|line| line.starts_with(&format!("| `{}`{mark} ", service.name)));
        for field in (service.blanks)().iter().flat_map(|blank| blank.as_object().unwrap().keys()) {
            let row = row.expect(service.name);
            let is_in_a_record = page.lines().any(|line| {
                line.contains(field)
                    && line
                        .split('|')
                        .nth(1)
                        .is_some_and(|name| !name.contains('`') && row.contains(name.trim()))
            });
            assert!(row.contains(field) || is_in_a_record, "{} lacks {field}", service.name);
        }
        assert!(row.is_some(), "{}", service.name);
    }
    for (name, _) in pushes::ALL {
        assert!(page.contains(&format!("| `{name}`")), "{name}");
    }
    let example =
        Keys::new("0123456789abcdef0123456789abcdef", "").request(2, "Party/CreateParty v1", "{}");
    assert!(page.contains(&example.replace("\r\n", "\n")), "{example}");
    assert!(page.contains(&build_id(VERSION).to_string()), "{}", build_id(VERSION));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_request_comes_back_whole_and_no_edit_keeps_its_signature(number: u64, body in "(\\PC|\r\n){0,60}", at: prop::sample::Index) {
        let keys = Keys::new("a", "b");
        let text = keys.request(number, "A/B v1", &body);
        let frame = Frame::parse(&text).unwrap();
        prop_assert_eq!((frame.number("PsyRequestID"), frame.body), (Some(number), &*body));
        prop_assert!(keys.is_clients(&frame) && !keys.is_backends(&frame) && !Keys::new("c", "b").is_clients(&frame));
        let mut letters: Vec<char> = text.chars().collect();
        *at.get_mut(&mut letters) = '\u{1}';
        let edited: String = letters.into_iter().collect();
        prop_assert!(!Frame::parse(&edited).is_some_and(|frame| keys.is_clients(&frame)));
    }

    #[test]
    fn nothing_unsigned_is_taken_for_a_push(text in "(PsyService: Party/System\r\n|PsyTime: 1\r\n|PsySig: A*=?\r\n|\r\n|\\{\\}|\\PC){0,12}") {
        let mut client = Client::default();
        client.call(&services::AuthPlayer::default());
        client.receive(Incoming::Posted(Ok(envelope(Ok(&Grant { use_web_socket: true, ..Grant::default() })))));
        client.receive(Incoming::Opened);
        prop_assert!(matches!(client.receive(Incoming::Text(text)), Some(Event::Lost(_))));
    }
}
