//! Every push. Only the first has a name that was recovered; the others' fields follow the game's where it has them.

use serde::{Deserialize, Serialize};

use crate::records::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartyChange {
    #[default]
    PartyChat,
    PartyUserInvited,
    PartyUserJoined,
    PartyUserLeft,
    PartyUserDisconnected,
    PartyOwnerChanged,
    PartyUserKicked,
}

pushes! {
    Game "Party/System" PartySystem {
        party_id as "PartyID": String, notification_type: PartyChange,
        /// Base64.
        content: String,
        from_user_id: PlayerId, from_user_name: String, created_at: i64, for_user_id: PlayerId, kick_reason: i32,
        /// After the change.
        members: Vec<PartyMember>,
    }
    Ours "Friends/IncomingFriendRequest" IncomingFriendRequest { from_player: Player }
    Ours "Friends/FriendAcceptedRequest" FriendAcceptedRequest { from_player: Player }
    Ours "Friends/FriendStatusUpdate" FriendStatusUpdate { from_player: Player }
    Ours "Friends/PlayerUnfriended" PlayerUnfriended { player_id as "PlayerID": PlayerId }
    Ours "Chat/IndividualChat" IndividualChat { from_player: Player, message: String }
    Ours "Matchmaking/SearchChanged" SearchChanged {
        /// Empty once the search has been given up.
        playlists: Vec<u32>, message: String,
    }
    Ours "Reservations/ClientReservationMessage" Reserved { reservation: Reservation }
    Ours "Matches/MatchInProgress" MatchInProgress { playlist: u32 }
    Ours "Matches/MatchEnded" MatchEnded { record as "Match": Match, skills: Skills, message: String }
    Ours "GameServer/Reserve" Reserve {
        match_guid: String, reservation_id as "ReservationID": String, playlist: u32, players: Vec<Place>,
        /// Otherwise they are for a match that is being played: a backfill, or someone who reconnects.
        is_new as "bNewGame": bool,
        team_size: u8,
    }
    Ours "GameServer/RemovePlayer" RemovePlayer { match_guid: String, player_id as "PlayerID": PlayerId }
    Ours "Matches/PlayersChanged" PlayersChanged { match_guid: String, players: Vec<Place> }
    Ours "Products/RewardDropReceived" RewardDropReceived {
        product_data: Vec<Product>, currency_drops: Vec<Currency>, xp as "XP": i64, source: String,
        /// The instances that an admin has taken back.
        removed: Vec<String>,
    }
    Ours "Tournaments/TournamentChanged" TournamentChanged { bracket: Bracket, message: String }
    Ours "Clubs/ClubsUpdate" ClubsUpdate { club_details: ClubDetails, message: String }
}

impl PartySystem {
    pub fn encoded(text: &str) -> String {
        base64::Engine::encode(&base64::engine::general_purpose::STANDARD, text)
    }

    pub fn text(&self) -> String {
        let bytes =
            base64::Engine::decode(&base64::engine::general_purpose::STANDARD, &self.content);
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into()
    }
}
