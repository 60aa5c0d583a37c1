//! From a rating to a tier and a division, and from wins to season rewards.

use crate::facts::*;
use crate::records::RewardLevels;

/// Each has three tiers, but for the last.
pub const RANKS: [&str; 8] = [
    "Bronze",
    "Silver",
    "Gold",
    "Platinum",
    "Diamond",
    "Champion",
    "Grand Champion",
    "Supersonic Legend",
];
pub const TOP_TIER: u8 = TIER_FLOORS.len() as u8;
const NUMERALS: [&str; 4] = ["I", "II", "III", "IV"];

pub fn displayed(mu: f64) -> f64 {
    DISPLAY[0] * mu + DISPLAY[1]
}

/// Tier 0 is unranked, and divisions count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub tier: u8,
    pub division: u8,
}

fn floor(tier: u8) -> f64 {
    TIER_FLOORS[usize::from(tier) - 1].into()
}

impl Rank {
    /// Of someone who was in `tier`, and now has this Mu.
    pub fn after(tier: u8, mu: f64) -> Self {
        let rating = displayed(mu).round();
        let mut tier = tier.clamp(1, TOP_TIER);
        while tier < TOP_TIER && rating >= floor(tier + 1) + f64::from(PROMOTION_GAP) {
            tier += 1;
        }
        while tier > 1 && rating < floor(tier) {
            tier -= 1;
        }
        if tier == TOP_TIER {
            return Self { tier, division: 0 };
        }
        let step = (floor(tier + 1) - floor(tier) + f64::from(DIVISION_SLACK)) / 4.0;
        Self { tier, division: ((rating - floor(tier)) / step).clamp(0.0, 3.0) as u8 }
    }

    /// Its place in [`RANKS`], from 1. Zero if unranked.
    pub fn level(self) -> u8 {
        self.tier.min(TOP_TIER).div_ceil(3)
    }

    pub fn tier_name(self) -> String {
        match (self.tier, usize::from(self.level())) {
            (0, _) => "Unranked".into(),
            (TOP_TIER.., level) => RANKS[level - 1].into(),
            (tier, level) => {
                format!("{} {}", RANKS[level - 1], NUMERALS[usize::from(tier - 1) % 3])
            }
        }
    }

    pub fn division_name(self) -> Option<String> {
        if !(1..TOP_TIER).contains(&self.tier) {
            return None;
        }
        let numeral = NUMERALS.get(usize::from(self.division));
        numeral.map(|numeral| format!("Division {numeral}"))
    }
}

impl RewardLevels {
    /// Counts a ranked win by someone of `tier`.
    pub fn win(&mut self, tier: u8) {
        if (Rank { tier, division: 0 }).level() > self.season_level {
            self.season_level_wins += 1;
        }
        if self.season_level_wins >= REWARD_WINS {
            *self = Self { season_level: self.season_level + 1, season_level_wins: 0 };
        }
    }
}
