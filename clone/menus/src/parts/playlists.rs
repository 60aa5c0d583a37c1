//! The playlists that are chosen, and ranks in words.

use soccar_account::{Account, AccountRequest};
use soccar_psynet::Playlist;
use soccar_psynet::facts::PLACEMENT_MATCHES;
use soccar_psynet::records::Skill;
use soccar_psynet::services::{GetBanStatus, GetPlayerPartyInfo, GetPlayerSkill, GetPopulation};
use soccar_psynet::tiers::Rank;
use soccar_sim::facts::TICKS_PER_S;

use crate::prelude::*;

/// Its tier, and under that its division or its placements.
pub fn rank_words(skill: &Skill) -> [String; 2] {
    let rank = Rank { tier: skill.tier, division: skill.division };
    let placements =
        format!("{} of {PLACEMENT_MATCHES} placements", skill.placement_matches_played);
    [
        rank.tier_name(),
        if skill.tier == 0 { placements } else { rank.division_name().unwrap_or_default() },
    ]
    .map(|words| words.to_uppercase())
}

pub fn fits(playlist: Playlist, account: &Account) -> bool {
    account.known.party.len() <= playlist.team_size
        && account.known.playlists.contains(&playlist.id)
}

/// Those that are ticked, and that the party can play.
pub fn chosen_playlists(Context { menus, account, .. }: Context) -> Vec<u32> {
    Playlist::all()
        .filter(|each| menus.online.playlists.contains(&each.id) && fits(*each, account))
        .map(|each| each.id)
        .collect()
}

/// For a screen's `refresh`: asks for what changes with no push from the backend, half a second after the screen
/// opens and then every ten seconds.
pub fn refresh_lobby(context: Context, tick: Tick) -> Vec<AccountRequest> {
    let player_id = context.account.id();
    if tick.age % (10 * TICKS_PER_S) != TICKS_PER_S / 2 {
        return Vec::new();
    }
    vec![
        AccountRequest::call(GetPopulation {}),
        AccountRequest::call(GetPlayerPartyInfo {}),
        AccountRequest::call(GetPlayerSkill { player_id }),
        AccountRequest::call(GetBanStatus { players: vec![player_id] }),
    ]
}
