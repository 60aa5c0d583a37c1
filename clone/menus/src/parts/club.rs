//! What several screens show of a club.

use soccar_account::Account;
use soccar_psynet::PlayerId;
use soccar_psynet::records::ClubDetails;
use soccar_psynet::services::InviteToClub;

use crate::prelude::*;

pub fn tagged(club: &ClubDetails) -> String {
    format!("[{}] {}", club.club_tag, club.club_name)
}

/// What the player can do about another, for the foot of that one's page.
pub fn member_actions(player_id: PlayerId, account: &Account) -> Vec<Control> {
    match &account.known.clubs.own {
        Some(club) if club.members.iter().all(|member| member.player_id != player_id) => {
            vec![button("INVITE TO CLUB", calls(InviteToClub { player_id }))]
        }
        Some(club) if club.owner_player_id == account.id() && player_id != account.id() => vec![
            button("MAKE OWNER", confirms(Question::HandOverClub(player_id)))
                .about("Hands your club over to them"),
            button("EXPEL", confirms(Question::Expel(player_id)))
                .about("Removes them from your club"),
        ],
        _ => Vec::new(),
    }
}
