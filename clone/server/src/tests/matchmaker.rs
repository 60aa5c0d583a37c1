//! Pairing, and a whole season of it.

use proptest::prelude::*;
use soccar_psynet::Playlist;
use soccar_psynet::rating::{Contestant, matching_mu, rate};
use soccar_psynet::records::Skill;

use super::seeded;
use crate::matchmaker::{Seeker, pass};

#[test]
fn a_search_starts_within_two_tiers_and_is_open_after_two_minutes() {
    let meet = |ratings: [f64; 2], waits_s: [u32; 2]| {
        let seekers = [0, 1].map(|index| Seeker {
            size: 1,
            mu: (ratings[index] - 100.0) / 20.0,
            waited_s: waits_s[index],
        });
        pass(Playlist::numbered(10).unwrap(), &seekers, 9).len() == 1
    };
    assert_eq!(
        [meet([490.0, 610.0], [0, 0]), meet([490.0, 670.0], [0, 0]), meet([490.0, 670.0], [6, 6])],
        [true, false, true]
    );
    assert_eq!(
        [[100, 100], [120, 0], [120, 120]].map(|waits_s| meet([0.0, 2000.0], waits_s)),
        [false, false, true]
    );
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn nobody_is_in_two_matches_and_ranked_teams_are_full(
        playlist in prop::sample::select(Playlist::all().collect::<Vec<_>>()),
        drawn in prop::collection::vec((0..3_usize, -5.0..100.0, 0..150_u32), 0..60),
        most in 0..40_usize,
    ) {
        let seekers: Vec<_> = drawn.into_iter().map(|(size, mu, waited_s)| Seeker { size: 1 + size % playlist.team_size, mu, waited_s }).collect();
        let pairings = pass(playlist, &seekers, most);
        let mut seen = std::collections::BTreeSet::new();
        prop_assert!(pairings.len() <= most);
        for pairing in pairings {
            let all = pairing.concat();
            prop_assert!(all.iter().all(|index| seen.insert(*index) && all.iter().all(|other| seekers[*index].would_meet(seekers[*other].mu))));
            let sizes = pairing.map(|team| team.iter().map(|index| seekers[*index].size).sum::<usize>());
            let is_nearly_full = sizes[0] + sizes[1] >= [2, 3, 4][playlist.team_size - 1];
            let may_have_bots = !playlist.is_ranked && (is_nearly_full || all.iter().any(|index| seekers[*index].waited_s >= 30));
            prop_assert!(sizes == [playlist.team_size; 2] || (may_have_bots && sizes.iter().all(|size| *size <= playlist.team_size)));
        }
    }
}

/// Spearman's, of values with no ties.
fn rank_correlation(pairs: &[[f64; 2]]) -> f64 {
    let rank = |pair: &[f64; 2], side: usize| {
        pairs.iter().filter(|other| other[side] < pair[side]).count() as f64
    };
    let squares: f64 = pairs.iter().map(|pair| (rank(pair, 0) - rank(pair, 1)).powi(2)).sum();
    let count = pairs.len() as f64;
    1.0 - 6.0 * squares / (count * (count * count - 1.0))
}

/// True skill is spread as the prior says, and each performance strays from it by beta. In each of 200 rounds,
/// each player searches with an even chance, so a season is about 100 matches.
#[test]
fn over_a_season_of_2000_players_rating_follows_true_skill() {
    for playlist in Playlist::all().filter(|playlist| playlist.is_ranked) {
        let mut rng = fastrand::Rng::with_seed(playlist.id.into());
        let mut coins = fastrand::Rng::with_seed(1);
        let mut normal = move || {
            (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
        };
        let truths: Vec<f64> = (0..2000).map(|_| 25.0 + 25.0 / 3.0 * normal()).collect();
        let mut skills = vec![Skill::new(playlist.id); truths.len()];
        let mut waits: Vec<Option<u32>> = vec![None; truths.len()];
        for _ in 0..200 {
            for wait in &mut waits {
                *wait = wait.map(|waited_s| waited_s + 30).or(coins.bool().then_some(0));
            }
            let seeker = |id: usize| {
                Some((id, Seeker { size: 1, mu: matching_mu(&skills[id]), waited_s: waits[id]? }))
            };
            let (ids, seekers): (Vec<_>, Vec<_>) = (0..truths.len()).filter_map(seeker).unzip();
            for pairing in pass(playlist, &seekers, usize::MAX) {
                let teams =
                    pairing.map(|team| Vec::from_iter(team.into_iter().map(|index| ids[index])));
                let [blue, orange] = teams.each_ref().map(|team| {
                    team.iter().map(|id| truths[*id] + 25.0 / 6.0 * normal()).sum::<f64>()
                });
                let sides = teams.each_ref().map(|team| {
                    Vec::from_iter(team.iter().map(|id| Contestant {
                        skill: skills[*id].clone(),
                        party: *id as i64,
                        has_left: false,
                    }))
                });
                let rated = rate(playlist, [&sides[0], &sides[1]], usize::from(orange > blue));
                for (id, skill) in teams.concat().into_iter().zip(rated.concat()) {
                    (skills[id], waits[id]) = (skill, None);
                }
            }
        }
        let correlation = rank_correlation(&Vec::from_iter(
            truths.iter().zip(&skills).map(|(truth, skill)| [*truth, skill.mu]),
        ));
        println!(
            "{playlist}: {correlation:.3}, after {} matches each",
            skills.iter().map(|skill| skill.matches_played).sum::<u32>() / 2000
        );
        assert!(correlation >= 0.9, "{playlist}: {correlation}");
    }
}
