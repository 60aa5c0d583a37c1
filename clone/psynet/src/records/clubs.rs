//! Clubs.

use super::PlayerId;

records! {
    ClubMember { player_id as "PlayerID": PlayerId, player_name: String, created_time: i64 }
    /// Its id is 0 if there is none. Its colours are 0xRRGGBB.
    ClubDetails {
        club_id as "ClubID": i64, club_name: String, club_tag: String, primary_color: u32, accent_color: u32,
        owner_player_id as "OwnerPlayerID": PlayerId, members: Vec<ClubMember>, created_time: i64,
    }
    Club { club_details: ClubDetails }
    /// With whoever sent it.
    ClubInvite { club_id as "ClubID": i64, club_name: String, club_tag: String, player_id as "PlayerID": PlayerId, player_name: String }
    ClubInvites { club_invites: Vec<ClubInvite> }
    /// Of its members, while they were in it. A match counts once, however many of them were on the team.
    CareerStats { match_played: i64, win: i64, time_played: i64, goal: i64, assist: i64, save: i64, shot: i64, demolish: i64 }
    ClubStats { career_stats: CareerStats }
}
