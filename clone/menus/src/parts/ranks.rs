//! What several screens show of ranks.

use soccar_account::Account;
use soccar_psynet::records::SkillChange;
use soccar_psynet::services::{GetLeaderboardValue, GetSkillLeaderboard};
use soccar_psynet::tiers::displayed;

use crate::prelude::*;

pub fn fetches_leaderboard(playlist: u32, account: &Account) -> Handler {
    both(
        calls(GetSkillLeaderboard { playlist }),
        calls(GetLeaderboardValue { playlist, player_id: account.id() }),
    )
}

/// In displayed points, with its sign.
pub fn rating_change(change: &SkillChange) -> String {
    format!("{:+.0}", displayed(change.mu).round() - displayed(change.prev_mu).round())
}
