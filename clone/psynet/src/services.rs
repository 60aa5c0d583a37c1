//! The table of services. Its sections say who may call: `player_login` and `host_login` are HTTP posts, and
//! `player` and `host` are calls on that caller's socket.
//!
//! A row has these parts, in order. None has a default.
//!
//! | Part | Values |
//! |---|---|
//! | A doc comment | the service's description in `docs/protocol.md` |
//! | [`Origin`](crate::Origin) | `Game` if the real game has a service of this name, or else `Ours` |
//! | [`RateLimit`](crate::RateLimit), in `player` only | `Basic`, `Action` or `Chat` |
//! | Scope, in `player` only | `Own` refuses a call whose `player_id` is not the caller's. `Any` leaves all checks to the handler |
//! | The name on the wire | with its version |
//! | The request and the result | the request's type and fields, `->`, and the result's type |
//!
//! After you add a row, the backend does not compile until `connection/dispatch.rs` handles the call, and its tests
//! do not compile until `tests/access.rs` says what the call does for the wrong player. To rewrite the tables in
//! `docs/protocol.md`, run `UPDATE_DOCS=1 cargo test -p soccar-psynet protocol_page`.

use crate::records::*;

services! {
    player_login {
        /// Makes an account.
        Ours "Auth/SignUp v1" SignUp { player_name: String, password: String } -> Ticket;
        /// Signs in to an account.
        Ours "Auth/SignIn v1" SignIn { player_name: String, password: String } -> Ticket;
        /// Exchanges a ticket for a Grant. PlayerID may be the bare number, as text.
        Game "Auth/AuthPlayer v2" AuthPlayer { player_id as "PlayerID": String, auth_ticket: String } -> Grant;
    }

    player {
        /// Revokes that ticket or, if none is given, the ticket that opened this socket.
        Ours Basic Any "Auth/SignOut v1" SignOut { auth_ticket: String } -> Nothing;
        /// Also revokes every ticket except the one that opened this socket.
        Ours Action Any "Auth/ChangePassword v1" ChangePassword { password: String, new_password: String } -> Nothing;
        /// Refused during a match or a tournament.
        Ours Action Any "Auth/DeleteAccount v1" DeleteAccount { password: String } -> Nothing;

        /// Names of any players. Presence is filled in only for the caller and their friends.
        Game Basic Any "Players/GetProfile v1" GetProfile { player_ids as "PlayerIDs": Vec<PlayerId> } -> Profiles;
        /// The caller's matchmaking ban. Players is a list of ids, and may name only the caller.
        Game Basic Any "Players/GetBanStatus v3" GetBanStatus { players: Vec<PlayerId> } -> Bans;
        /// Sets the status that friends see.
        Ours Action Any "Players/SetRichPresence v1" SetRichPresence { presence_info: String } -> Nothing;
        /// Loads the categories in Items, or all if Items is empty. Data is left out where the request's Checksum
        /// matches.
        Game Basic Own "GenericStorage/GetPlayerGenericStorage v1" GetStorage { player_id as "PlayerID": PlayerId, items: Vec<Stored> } -> Storage;
        /// Saves. Each Tick must be higher than the stored one. With bKeepEarlier, the replaced copy is [kept for
        /// longer](backend.md#your-profile).
        Game Action Own "GenericStorage/SetPlayerGenericStorage v2" SetStorage {
            player_id as "PlayerID": PlayerId, items: Vec<Stored>, keeps_earlier as "bKeepEarlier": bool,
        } -> Nothing;
        /// The latest replaced copy before that tick. The result's Tick is 0 if there is none.
        Ours Basic Own "GenericStorage/GetEarlierCopy v1" GetEarlierCopy { player_id as "PlayerID": PlayerId, category: String, before_tick: i64 } -> EarlierCopy;

        /// Friends, requests in both directions, and blocked players.
        Ours Basic Any "Friends/GetFriends v1" GetFriends {} -> Friends;
        /// Sends a friend request, or accepts one from that player.
        Ours Action Any "Friends/AddFriend v1" AddFriend { player_name: String } -> Friends;
        /// Accepts a friend request.
        Ours Action Any "Friends/AcceptFriend v1" AcceptFriend { player_id as "PlayerID": PlayerId } -> Friends;
        /// Ends a friendship, or a request in either direction.
        Ours Action Any "Friends/RemoveFriend v1" RemoveFriend { player_id as "PlayerID": PlayerId } -> Friends;
        /// Blocks a player, and ends any friendship.
        Ours Action Any "Friends/BlockPlayer v1" BlockPlayer { player_id as "PlayerID": PlayerId } -> Friends;
        /// Lifts a block.
        Ours Action Any "Friends/UnblockPlayer v1" UnblockPlayer { player_id as "PlayerID": PlayerId } -> Friends;
        /// Writes to a friend who is online.
        Ours Chat Any "Chat/SendIndividualChat v1" SendIndividualChat { player_id as "PlayerID": PlayerId, message: String } -> Nothing;

        /// Makes a party, or returns the one that the caller is in.
        Game Basic Any "Party/CreateParty v1" CreateParty {} -> Party;
        /// Needs an invitation or the party's JoinID. A kick invalidates the JoinID.
        Game Action Any "Party/JoinParty v1" JoinParty { join_id as "JoinID": String, party_id as "PartyID": String } -> Party;
        /// The caller's party invitations.
        Game Basic Any "Party/GetPlayerPartyInfo v1" GetPlayerPartyInfo {} -> Invites;
        /// Leaves the party.
        Game Basic Any "Party/LeaveParty v1" LeaveParty { party_id as "PartyID": String } -> Nothing;
        /// Any member may invite anyone who is online.
        Game Action Any "Party/SendPartyInvite v2" SendPartyInvite { invitee_id as "InviteeID": PlayerId, party_id as "PartyID": String } -> Nothing;
        /// Leader only.
        Game Action Any "Party/ChangePartyOwner v1" ChangePartyOwner { new_owner_id as "NewOwnerID": PlayerId, party_id as "PartyID": String } -> Nothing;
        /// Leader only. Members is a list of ids.
        Game Basic Any "Party/KickPartyMembers v1" KickPartyMembers { members: Vec<PlayerId>, kick_reason: i32, party_id as "PartyID": String } -> Nothing;
        /// Message is plain text.
        Game Chat Any "Party/SendPartyChatMessage v1" SendPartyChatMessage { message: String, party_id as "PartyID": String } -> Nothing;

        /// Casual 1v1, 2v2 and 3v3 are playlists 1, 2 and 3. The ranked ones are 10, 11 and 13.
        Game Basic Any "Playlists/GetActivePlaylists v1" GetActivePlaylists {} -> ActivePlaylists;
        /// Counts players who are searching or playing.
        Game Basic Any "Population/GetPopulation v1" GetPopulation {} -> Population;
        /// The leader searches for the whole party. PartyID and PartyMembers may be left out. The estimate is in
        /// seconds.
        Game Action Any "Matchmaking/StartMatchmaking v2" StartMatchmaking { playlists: Vec<u32>, party_id as "PartyID": String, party_members: Vec<PlayerId> } -> Estimate;
        /// Any member may cancel the party's search.
        Game Basic Any "Matchmaking/PlayerCancelMatchmaking v1" CancelMatchmaking {} -> Nothing;
        /// Finds a host on which to make a private match.
        Game Action Any "Matchmaking/PlayerSearchPrivateMatch v1" SearchPrivateMatch { server_name: String, password: String } -> Nothing;
        /// Looks up a private match.
        Game Action Any "GameServer/FindPrivateServer v1" FindPrivateServer { server_name: String, password: String } -> Servers;
        /// JoinType is `JoinPrivate`, with which a leader brings their party, or `Reconnect`.
        Game Action Any "Reservations/JoinMatch v1" JoinMatch { join_type: String, server_name: String, password: String } -> Nothing;

        /// Ratings in playlists 0 (casual), 10, 11 and 13.
        Game Basic Any "Skills/GetPlayerSkill v1" GetPlayerSkill { player_id as "PlayerID": PlayerId } -> Skills;
        /// The ratings of several players.
        Game Basic Any "Skills/GetPlayersSkills v1" GetPlayersSkills { player_ids as "PlayerIDs": Vec<PlayerId> } -> PlayersSkills;
        /// A ranked playlist's best players. Value is the tier.
        Game Basic Any "Skills/GetSkillLeaderboard v1" GetSkillLeaderboard { playlist: u32 } -> Leaderboard;
        /// One player's rating and tier in a ranked playlist.
        Game Basic Any "Skills/GetSkillLeaderboardValueForUser v1" GetLeaderboardValue { playlist: u32, player_id as "PlayerID": PlayerId } -> LeaderboardValue;
        /// The last 20 matches. ReplayUrl is public, and is empty while there is no [recording](stats.md#recordings).
        Game Basic Own "Matches/GetMatchHistory v1" GetMatchHistory { player_id as "PlayerID": PlayerId } -> History;

        /// URL is a path on the backend. It serves the result of `GetStaticData` until Hash changes.
        Game Basic Any "Settings/GetStaticDataURL v1" GetStaticDataUrl {} -> StaticDataUrl;
        /// The item catalogue. Quality counts from 0, which is Common.
        Ours Basic Any "Settings/GetStaticData v1" GetStaticData {} -> StaticData;
        /// The caller's level.
        Game Basic Own "Players/GetXP v1" GetXp { player_id as "PlayerID": PlayerId } -> Xp;
        /// The inventory, oldest first, 400 items at a time.
        Game Basic Own "Products/GetPlayerProducts v2" GetPlayerProducts { player_id as "PlayerID": PlayerId, skip: u32 } -> Products;
        /// Loadout is a list of the caller's own instance ids. If it is empty, the result is what that player wears,
        /// and PlayerID may be anyone's.
        Game Basic Any "Products/GetLoadoutProducts v2" GetLoadoutProducts { player_id as "PlayerID": PlayerId, loadout: Vec<String> } -> Products;
        /// Wears these instance ids, one for each slot.
        Ours Action Any "Products/SetLoadout v1" SetLoadout { loadout: Vec<String> } -> Nothing;
        /// Clears bNew on these items.
        Ours Action Any "Products/MarkSeen v1" MarkSeen { instance_ids as "InstanceIDs": Vec<String> } -> Nothing;
        /// Each cup's odds in percent, by quality.
        Game Basic Any "Products/GetContainerDropTable v2" GetDropTable {} -> DropTable;
        /// Opens cups.
        Game Action Own "Products/UnlockContainer v2" UnlockContainer { player_id as "PlayerID": PlayerId, instance_ids as "InstanceIDs": Vec<String> } -> Drops;
        /// Trades five items for one of the next quality.
        Game Action Own "Products/TradeIn v2" TradeIn { player_id as "PlayerID": PlayerId, product_instances: Vec<String> } -> Drops;
        /// The qualities that can be traded in.
        Game Basic Any "Drop/GetTradeInFilters v1" GetTradeInFilters {} -> TradeInFilters;
        /// Redeems a gift code.
        Game Action Own "Codes/RedeemCode v2" RedeemCode { player_id as "PlayerID": PlayerId, code: String } -> Redeemed;

        /// Type is `Featured`, `Team` or `Tournament`.
        Game Basic Any "Shops/GetStandardShops v1" GetStandardShops {} -> Shops;
        /// What those shops sell, at the caller's prices.
        Game Basic Any "Shops/GetShopCatalogue v2" GetShopCatalogue { shop_ids as "ShopIDs": Vec<u32> } -> Catalogues;
        /// The caller's balances.
        Game Basic Own "Shops/GetPlayerWallet v1" GetPlayerWallet { player_id as "PlayerID": PlayerId } -> Wallet;
        /// The wallet's last 50 changes.
        Ours Basic Own "Shops/GetLedger v1" GetLedger { player_id as "PlayerID": PlayerId } -> Ledger;
        /// Send the Price that was shown, and a PurchaseID of your choice. Repeating the id of any of your last 50
        /// purchases returns the same products and costs nothing. CurrencyData has the balances.
        Ours Action Own "Shops/PurchaseItemFromShop v1" PurchaseItem {
            player_id as "PlayerID": PlayerId, shop_id as "ShopID": u32, shop_item_cost_id as "ShopItemCostID": i64, expected_price: Vec<Currency>,
            purchase_id as "PurchaseID": String,
        } -> Purchase;

        /// The official tournaments, which pay rewards.
        Game Basic Any "Tournaments/Search/GetSchedule v1" GetSchedule {} -> Schedules;
        /// The custom tournaments.
        Game Basic Any "Tournaments/Search/GetPublicTournaments v1" GetPublicTournaments { search: TourSearch } -> Tournaments;
        /// This week's bonus.
        Game Basic Own "Tournaments/Status/GetCycleData v1" GetCycleData { player_id as "PlayerID": PlayerId } -> CycleData;
        /// The caller's current tournament, placings and ban.
        Game Basic Own "Tournaments/Status/GetTournamentSubscriptions v1" GetSubscriptions { player_id as "PlayerID": PlayerId } -> Subscriptions;
        /// A tournament's teams and series.
        Ours Basic Any "Tournaments/Status/GetBracket v1" GetBracket { tournament_id as "TournamentID": i64 } -> TourBracket;
        /// The leader registers the party. TournamentID is text here.
        Game Action Own "Tournaments/Registration/RegisterTournament v1" RegisterTournament {
            player_id as "PlayerID": PlayerId, tournament_id as "TournamentID": String, credentials: Credentials, settings: TeamSettings,
        } -> Registered;
        /// Withdraws. After the start, this counts as leaving. TournamentID is text here.
        Game Action Own "Tournaments/Registration/UnsubscribeTournament v1" UnsubscribeTournament { player_id as "PlayerID": PlayerId, tournament_id as "TournamentID": String } -> Nothing;
        /// Checks the team in. Settings may be left out.
        Ours Action Own "Tournaments/Registration/CheckIn v1" CheckIn { player_id as "PlayerID": PlayerId, tournament_id as "TournamentID": i64, settings: TeamSettings } -> CheckedIn;
        /// Reads Title, StartTime, MaxBracketSize, RankMin, RankMax, TeamSize and SeriesRoundLengths from Tournament.
        Ours Action Any "Tournaments/Custom/CreateTournament v1" CreateTournament { tournament: Tournament, credentials: Credentials } -> Registered;
        /// Creator only, before the start.
        Ours Action Any "Tournaments/Custom/CancelTournament v1" CancelTournament { tournament_id as "TournamentID": i64 } -> Nothing;

        /// Founds a club.
        Game Action Any "Clubs/CreateClub v1" CreateClub { club_name: String, club_tag: String, primary_color: u32, accent_color: u32 } -> Club;
        /// Owner only. A field that is left out keeps its value.
        Game Action Any "Clubs/UpdateClub v2" UpdateClub { club_name: Option<String>, club_tag: Option<String>, primary_color: Option<u32>, accent_color: Option<u32> } -> Club;
        /// Any club.
        Game Basic Any "Clubs/GetClubDetails v1" GetClubDetails { club_id as "ClubID": i64 } -> Club;
        /// Any player's club. ClubID is 0 if they have none.
        Game Basic Any "Clubs/GetPlayerClubDetails v2" GetPlayerClub { player_id as "PlayerID": PlayerId } -> Club;
        /// Any member may invite any player. An invitation lasts a week.
        Game Action Any "Clubs/InviteToClub v4" InviteToClub { player_id as "PlayerID": PlayerId } -> Nothing;
        /// The caller's club invitations.
        Game Basic Any "Clubs/GetClubInvites v1" GetClubInvites {} -> ClubInvites;
        /// Joins that club.
        Game Action Any "Clubs/AcceptClubInvite v2" AcceptClubInvite { club_id as "ClubID": i64 } -> Club;
        /// Declines an invitation.
        Game Action Any "Clubs/RejectClubInvite v1" RejectClubInvite { club_id as "ClubID": i64 } -> Nothing;
        /// Leaves the caller's club.
        Game Action Any "Clubs/LeaveClub v1" LeaveClub {} -> Nothing;
        /// The owner removes another member.
        Ours Action Any "Clubs/RemoveFromClub v1" RemoveFromClub { player_id as "PlayerID": PlayerId } -> Nothing;
        /// The owner hands the club to another member.
        Ours Action Any "Clubs/SetClubOwner v1" SetClubOwner { player_id as "PlayerID": PlayerId } -> Nothing;
        /// The totals of the caller's club.
        Game Basic Any "Clubs/GetStats v1" GetClubStats {} -> ClubStats;
    }

    host_login {
        /// A host's login. IP is the address that players dial; `:PORT` stands for the address that the host calls
        /// from. Fingerprint is the SHA-256, in hex, of a certificate for players to pin. Port is where the host
        /// listens.
        Ours "GameServer/CreateGameServer v1" CreateGameServer {
            host_token: String, machine_id: String, address as "IP": String, fingerprint: String, port: u16,
        } -> Grant;
    }

    host {
        /// Reports the host's load and matches. A match that goes unlisted for 30 s is cancelled.
        Ours "GameServer/UpdateGameServer v1" UpdateGameServer {
            max_matches: u32, num_players: u32, is_draining as "bDraining": bool, matches: Vec<Hosted>, custom_matches: Vec<CustomMatch>,
        } -> Nothing;
        /// Confirms a `GameServer/Reserve` push, within 10 s.
        Ours "GameServer/ReservationsReady v1" ReservationsReady { match_guid: String, reservation_id as "ReservationID": String } -> Nothing;
        /// Reports that a player has abandoned a match.
        Ours "GameServer/AddQuitter v1" AddQuitter { match_guid: String, player_id as "PlayerID": PlayerId } -> Nothing;
        /// Reports a result. Send it until it is answered: it counts once.
        Ours "GameServer/RecordMatchResults v1" RecordMatchResults { record as "Match": Match } -> Nothing;
        /// Uploads the match's [recording](stats.md#recordings), after its result. Size is that of the whole file.
        /// Parts count from 0 and go in order, each until it is answered. Data is Base64 of 49,152 bytes, or of the
        /// remainder.
        Ours "GameServer/UploadReplay v1" UploadReplay { match_guid: String, size: u32, part: u32, data: String } -> Nothing;
    }
}

/// The two values of `JoinType` that are served.
pub const JOIN_PRIVATE: &str = "JoinPrivate";
pub const RECONNECT: &str = "Reconnect";
