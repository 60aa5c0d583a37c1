//! Every service: whose name it has, who may call it, its request and its result.

use crate::records::*;

services! {
    Ours Login "Auth/SignUp v1" SignUp { player_name: String, password: String } -> Ticket;
    Ours Login "Auth/SignIn v1" SignIn { player_name: String, password: String } -> Ticket;
    Game Login "Auth/AuthPlayer v2" AuthPlayer { player_id as "PlayerID": String, auth_ticket: String } -> Grant;
    Ours Player "Auth/SignOut v1" SignOut { auth_ticket: String } -> Nothing;
    Ours Player "Auth/ChangePassword v1" ChangePassword { password: String, new_password: String } -> Nothing;
    Ours Player "Auth/DeleteAccount v1" DeleteAccount { password: String } -> Nothing;

    Game Player "Players/GetProfile v1" GetProfile { player_ids as "PlayerIDs": Vec<PlayerId> } -> Profiles;
    Game Player "Players/GetBanStatus v3" GetBanStatus { players: Vec<PlayerId> } -> Bans;
    Ours Player "Players/SetRichPresence v1" SetRichPresence { presence_info: String } -> Nothing;
    Game Player "GenericStorage/GetPlayerGenericStorage v1" GetStorage { player_id as "PlayerID": PlayerId, items: Vec<Stored> } -> Storage;
    Game Player "GenericStorage/SetPlayerGenericStorage v2" SetStorage {
        player_id as "PlayerID": PlayerId, items: Vec<Stored>, keeps_earlier as "bKeepEarlier": bool,
    } -> Nothing;
    Ours Player "GenericStorage/GetEarlierCopy v1" GetEarlierCopy { player_id as "PlayerID": PlayerId, category: String, before_tick: i64 } -> EarlierCopy;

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

    Game Player "Settings/GetStaticDataURL v1" GetStaticDataUrl {} -> StaticDataUrl;
    Ours Player "Settings/GetStaticData v1" GetStaticData {} -> StaticData;
    Game Player "Players/GetXP v1" GetXp { player_id as "PlayerID": PlayerId } -> Xp;
    Game Player "Products/GetPlayerProducts v2" GetPlayerProducts { player_id as "PlayerID": PlayerId, skip: u32 } -> Products;
    Game Player "Products/GetLoadoutProducts v2" GetLoadoutProducts { player_id as "PlayerID": PlayerId, loadout: Vec<String> } -> Products;
    Ours Player "Products/SetLoadout v1" SetLoadout { loadout: Vec<String> } -> Nothing;
    Ours Player "Products/MarkSeen v1" MarkSeen { instance_ids as "InstanceIDs": Vec<String> } -> Nothing;
    Game Player "Products/GetContainerDropTable v2" GetDropTable {} -> DropTable;
    Game Player "Products/UnlockContainer v2" UnlockContainer { player_id as "PlayerID": PlayerId, instance_ids as "InstanceIDs": Vec<String> } -> Drops;
    Game Player "Products/TradeIn v2" TradeIn { player_id as "PlayerID": PlayerId, product_instances: Vec<String> } -> Drops;
    Game Player "Drop/GetTradeInFilters v1" GetTradeInFilters {} -> TradeInFilters;
    Game Player "Codes/RedeemCode v2" RedeemCode { player_id as "PlayerID": PlayerId, code: String } -> Redeemed;

    Game Player "Shops/GetStandardShops v1" GetStandardShops {} -> Shops;
    Game Player "Shops/GetShopCatalogue v2" GetShopCatalogue { shop_ids as "ShopIDs": Vec<u32> } -> Catalogues;
    Game Player "Shops/GetPlayerWallet v1" GetPlayerWallet { player_id as "PlayerID": PlayerId } -> Wallet;
    Ours Player "Shops/GetLedger v1" GetLedger { player_id as "PlayerID": PlayerId } -> Ledger;
    Ours Player "Shops/PurchaseItemFromShop v1" PurchaseItem {
        player_id as "PlayerID": PlayerId, shop_id as "ShopID": u32, shop_item_cost_id as "ShopItemCostID": i64, expected_price: Vec<Currency>,
        purchase_id as "PurchaseID": String,
    } -> Purchase;

    Game Player "Tournaments/Search/GetSchedule v1" GetSchedule {} -> Schedules;
    Game Player "Tournaments/Search/GetPublicTournaments v1" GetPublicTournaments { search: TourSearch } -> Tournaments;
    Game Player "Tournaments/Status/GetCycleData v1" GetCycleData { player_id as "PlayerID": PlayerId } -> CycleData;
    Game Player "Tournaments/Status/GetTournamentSubscriptions v1" GetSubscriptions { player_id as "PlayerID": PlayerId } -> Subscriptions;
    Ours Player "Tournaments/Status/GetBracket v1" GetBracket { tournament_id as "TournamentID": i64 } -> TourBracket;
    Game Player "Tournaments/Registration/RegisterTournament v1" RegisterTournament {
        player_id as "PlayerID": PlayerId, tournament_id as "TournamentID": String, credentials: Credentials, settings: TeamSettings,
    } -> Registered;
    Game Player "Tournaments/Registration/UnsubscribeTournament v1" UnsubscribeTournament { player_id as "PlayerID": PlayerId, tournament_id as "TournamentID": String } -> Nothing;
    Ours Player "Tournaments/Registration/CheckIn v1" CheckIn { player_id as "PlayerID": PlayerId, tournament_id as "TournamentID": i64, settings: TeamSettings } -> CheckedIn;
    Ours Player "Tournaments/Custom/CreateTournament v1" CreateTournament { tournament: Tournament, credentials: Credentials } -> Registered;
    Ours Player "Tournaments/Custom/CancelTournament v1" CancelTournament { tournament_id as "TournamentID": i64 } -> Nothing;

    Game Player "Clubs/CreateClub v1" CreateClub { club_name: String, club_tag: String, primary_color: u32, accent_color: u32 } -> Club;
    Game Player "Clubs/UpdateClub v2" UpdateClub { club_name: Option<String>, club_tag: Option<String>, primary_color: Option<u32>, accent_color: Option<u32> } -> Club;
    Game Player "Clubs/GetClubDetails v1" GetClubDetails { club_id as "ClubID": i64 } -> Club;
    Game Player "Clubs/GetPlayerClubDetails v2" GetPlayerClub { player_id as "PlayerID": PlayerId } -> Club;
    Game Player "Clubs/InviteToClub v4" InviteToClub { player_id as "PlayerID": PlayerId } -> Nothing;
    Game Player "Clubs/GetClubInvites v1" GetClubInvites {} -> ClubInvites;
    Game Player "Clubs/AcceptClubInvite v2" AcceptClubInvite { club_id as "ClubID": i64 } -> Club;
    Game Player "Clubs/RejectClubInvite v1" RejectClubInvite { club_id as "ClubID": i64 } -> Nothing;
    Game Player "Clubs/LeaveClub v1" LeaveClub {} -> Nothing;
    Ours Player "Clubs/RemoveFromClub v1" RemoveFromClub { player_id as "PlayerID": PlayerId } -> Nothing;
    Ours Player "Clubs/SetClubOwner v1" SetClubOwner { player_id as "PlayerID": PlayerId } -> Nothing;
    Game Player "Clubs/GetStats v1" GetClubStats {} -> ClubStats;

    Ours Login "GameServer/CreateGameServer v1" CreateGameServer {
        host_token: String, machine_id: String, address as "IP": String, fingerprint: String, port: u16,
    } -> Grant;
    Ours Host "GameServer/UpdateGameServer v1" UpdateGameServer {
        max_matches: u32, num_players: u32, is_draining as "bDraining": bool, matches: Vec<Hosted>, custom_matches: Vec<CustomMatch>,
    } -> Nothing;
    Ours Host "GameServer/ReservationsReady v1" ReservationsReady { match_guid: String, reservation_id as "ReservationID": String } -> Nothing;
    Ours Host "GameServer/AddQuitter v1" AddQuitter { match_guid: String, player_id as "PlayerID": PlayerId } -> Nothing;
    Ours Host "GameServer/RecordMatchResults v1" RecordMatchResults { record as "Match": Match } -> Nothing;
    Ours Host "GameServer/UploadReplay v1" UploadReplay { match_guid: String, size: u32, part: u32, data: String } -> Nothing;
}

/// The two values of `JoinType` that are served.
pub const JOIN_PRIVATE: &str = "JoinPrivate";
pub const RECONNECT: &str = "Reconnect";
