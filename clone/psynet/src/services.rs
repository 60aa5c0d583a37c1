//! Every service: whose name it has, who may call it, its request and its result.

use crate::records::*;

services! {
    Ours Login "Auth/SignUp v1" SignUp { player_name: String, password: String } -> Ticket;
    Ours Login "Auth/SignIn v1" SignIn { player_name: String, password: String } -> Ticket;
    Game Login "Auth/AuthPlayer v2" AuthPlayer { player_id as "PlayerID": String, auth_ticket: String } -> Grant;
    Ours Player "Auth/SignOut v1" SignOut { auth_ticket: String } -> Nothing;

    Game Player "Players/GetProfile v1" GetProfile { player_ids as "PlayerIDs": Vec<PlayerId> } -> Profiles;
    Game Player "Players/GetBanStatus v3" GetBanStatus { players: Vec<PlayerId> } -> Bans;
    Ours Player "Players/SetRichPresence v1" SetRichPresence { presence_info: String } -> Nothing;
    Game Player "GenericStorage/GetPlayerGenericStorage v1" GetStorage { player_id as "PlayerID": PlayerId, items: Vec<Stored> } -> Storage;
    Game Player "GenericStorage/SetPlayerGenericStorage v2" SetStorage { player_id as "PlayerID": PlayerId, items: Vec<Stored> } -> Nothing;

    Ours Player "Friends/GetFriends v1" GetFriends {} -> Friends;
    Ours Player "Friends/AddFriend v1" AddFriend { player_name: String } -> Friends;
    Ours Player "Friends/AcceptFriend v1" AcceptFriend { player_id as "PlayerID": PlayerId } -> Friends;
    Ours Player "Friends/RemoveFriend v1" RemoveFriend { player_id as "PlayerID": PlayerId } -> Friends;
    Ours Player "Friends/BlockPlayer v1" BlockPlayer { player_id as "PlayerID": PlayerId } -> Friends;
    Ours Player "Friends/UnblockPlayer v1" UnblockPlayer { player_id as "PlayerID": PlayerId } -> Friends;
    Ours Player "Chat/SendIndividualChat v1" SendIndividualChat { player_id as "PlayerID": PlayerId, message: String } -> Nothing;

    Game Player "Party/CreateParty v1" CreateParty {} -> Party;
    Game Player "Party/JoinParty v1" JoinParty { join_id as "JoinID": String, party_id as "PartyID": String } -> Party;
    Game Player "Party/GetPlayerPartyInfo v1" GetPlayerPartyInfo {} -> Invites;
    Game Player "Party/LeaveParty v1" LeaveParty { party_id as "PartyID": String } -> Nothing;
    Game Player "Party/SendPartyInvite v2" SendPartyInvite { invitee_id as "InviteeID": PlayerId, party_id as "PartyID": String } -> Nothing;
    Game Player "Party/ChangePartyOwner v1" ChangePartyOwner { new_owner_id as "NewOwnerID": PlayerId, party_id as "PartyID": String } -> Nothing;
    Game Player "Party/KickPartyMembers v1" KickPartyMembers { members: Vec<PlayerId>, kick_reason: i32, party_id as "PartyID": String } -> Nothing;
    Game Player "Party/SendPartyChatMessage v1" SendPartyChatMessage { message: String, party_id as "PartyID": String } -> Nothing;

    Game Player "Playlists/GetActivePlaylists v1" GetActivePlaylists {} -> ActivePlaylists;
    Game Player "Population/GetPopulation v1" GetPopulation {} -> Population;
    Game Player "Matchmaking/StartMatchmaking v2" StartMatchmaking { playlists: Vec<u32>, party_id as "PartyID": String, party_members: Vec<PlayerId> } -> Estimate;
    Game Player "Matchmaking/PlayerCancelMatchmaking v1" CancelMatchmaking {} -> Nothing;
    Game Player "Matchmaking/PlayerSearchPrivateMatch v1" SearchPrivateMatch { server_name: String, password: String } -> Nothing;
    Game Player "GameServer/FindPrivateServer v1" FindPrivateServer { server_name: String, password: String } -> Servers;
    Game Player "Reservations/JoinMatch v1" JoinMatch { join_type: String, server_name: String, password: String } -> Nothing;

    Game Player "Skills/GetPlayerSkill v1" GetPlayerSkill { player_id as "PlayerID": PlayerId } -> Skills;
    Game Player "Skills/GetPlayersSkills v1" GetPlayersSkills { player_ids as "PlayerIDs": Vec<PlayerId> } -> PlayersSkills;
    Game Player "Skills/GetSkillLeaderboard v1" GetSkillLeaderboard { playlist: u32 } -> Leaderboard;
    Game Player "Skills/GetSkillLeaderboardValueForUser v1" GetLeaderboardValue { playlist: u32, player_id as "PlayerID": PlayerId } -> LeaderboardValue;
    Game Player "Matches/GetMatchHistory v1" GetMatchHistory { player_id as "PlayerID": PlayerId } -> History;

    Ours Login "GameServer/CreateGameServer v1" CreateGameServer { host_token: String, machine_id: String, address as "IP": String } -> Grant;
    Ours Host "GameServer/UpdateGameServer v1" UpdateGameServer {
        max_matches: u32, num_players: u32, is_draining as "bDraining": bool, matches: Vec<Hosted>, custom_matches: Vec<CustomMatch>,
    } -> Nothing;
    Ours Host "GameServer/ReservationsReady v1" ReservationsReady { match_guid: String, reservation_id as "ReservationID": String } -> Nothing;
    Ours Host "GameServer/AddQuitter v1" AddQuitter { match_guid: String, player_id as "PlayerID": PlayerId } -> Nothing;
    Ours Host "GameServer/RecordMatchResults v1" RecordMatchResults { record as "Match": Match } -> Nothing;
}

/// The two values of `JoinType` that are served.
pub const JOIN_PRIVATE: &str = "JoinPrivate";
pub const RECONNECT: &str = "Reconnect";
