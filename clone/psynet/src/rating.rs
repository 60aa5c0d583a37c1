//! Weng-Lin ratings in the Bradley-Terry form, and what a new season does to them.

use crate::Playlist;
use crate::facts::*;
use crate::records::Skill;
use crate::tiers::{Rank, displayed};

/// Someone whose match is to be rated.
#[derive(Clone, Debug)]
pub struct Contestant {
    pub skill: Skill,
    /// The same for all of one party.
    pub party: i64,
    /// A leaver loses, whatever their team does.
    pub has_left: bool,
}

/// The Mu that someone is matched at: lower while they are being placed.
pub fn matching_mu(skill: &Skill) -> f64 {
    let left = PLACEMENT_MATCHES.saturating_sub(skill.placement_matches_played);
    skill.mu - PLACEMENT_SIGMAS * skill.sigma * f64::from(left) / f64::from(PLACEMENT_MATCHES)
}

/// It leans to the best of them.
pub fn party_mu(mus: &[f64], is_ranked: bool) -> f64 {
    let best = mus.iter().copied().fold(f64::MIN, f64::max);
    if mus.len() < 2 || best <= 0.0 {
        return best;
    }
    let exponent = PARTY_EXPONENTS[usize::from(is_ranked)];
    let sum: f64 = mus.iter().map(|mu| libm::pow(mu.max(0.0) / best, exponent)).sum();
    best * libm::pow(sum / mus.len() as f64, exponent.recip())
}

/// Everyone's skill after a match that the team at `winner` has won. A team's Mu and variance are its members' sums.
pub fn rate(playlist: Playlist, teams: [&[Contestant]; 2], winner: usize) -> [Vec<Skill>; 2] {
    let mu_of = |team: &[Contestant], one: &Contestant| {
        let party = team.iter().filter(|other| other.party == one.party);
        party_mu(&party.map(|other| other.skill.mu).collect::<Vec<_>>(), playlist.is_ranked)
    };
    let mus = teams.map(|team| team.iter().map(|one| mu_of(team, one)).sum::<f64>());
    let variances =
        teams.map(|team| team.iter().map(|one| one.skill.sigma * one.skill.sigma).sum::<f64>());
    let scale = (variances[0] + variances[1] + 2.0 * BETA * BETA).sqrt();
    [0, 1].map(|side| {
        let chance = 1.0 / (1.0 + libm::exp((mus[1 - side] - mus[side]) / scale));
        let certainty = variances[side].sqrt() / scale * chance * (1.0 - chance);
        let after = |Contestant { skill, has_left, .. }: &Contestant| {
            let has_won = side == winner && !has_left;
            let variance = skill.sigma * skill.sigma;
            let mu = skill.mu + variance / scale * (f64::from(has_won) - chance);
            let sigma = skill.sigma * (1.0 - certainty * variance / (scale * scale)).sqrt();
            let placed = (skill.placement_matches_played + 1).min(PLACEMENT_MATCHES);
            let has_rank = playlist.is_ranked && placed == PLACEMENT_MATCHES;
            let Rank { tier, division } =
                if has_rank { Rank::after(skill.tier, mu) } else { Rank::default() };
            Skill {
                playlist: skill.playlist,
                mu,
                sigma: sigma.max(SIGMA_FLOOR),
                tier,
                division,
                mmr: mu,
                win_streak: if has_won {
                    skill.win_streak.max(0) + 1
                } else {
                    skill.win_streak.min(0) - 1
                },
                matches_played: skill.matches_played + 1,
                placement_matches_played: placed,
            }
        };
        teams[side].iter().map(after).collect()
    })
}

/// What a ranked skill starts the next season as.
pub fn reset(skill: &Skill, median_mu: f64) -> Skill {
    let [target, cap] = RESET_RATINGS;
    let [added, highest] = RESET_SIGMA;
    let rating = (target + (displayed(skill.mu) - displayed(median_mu)) * RESET_SQUISH).min(cap);
    let mu = (rating - DISPLAY[1]) / DISPLAY[0];
    let sigma = (skill.sigma + added).min(highest).max(skill.sigma);
    Skill { mu, sigma, mmr: mu, ..Skill::new(skill.playlist) }
}

/// The level and the end of a ban for leaving at `now`, after one of `level` that ended at `until`.
pub fn leaver_ban(level: i64, until: i64, now: i64) -> (i64, i64) {
    let lapsed = (now - until).max(0) / (3600 * i64::from(LEAVER_LEVEL_H));
    let level = ((level - lapsed).max(0) + 1).min(LEAVER_BANS_MIN.len() as i64);
    (level, now + 60 * i64::from(LEAVER_BANS_MIN[level as usize - 1]))
}
