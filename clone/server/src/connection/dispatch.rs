//! Routes each call to its handler. There is one exhaustive match for each kind of caller, so a service that is in
//! psynet's table and not here does not compile. `reply` accepts only the result that the table declares.

use soccar_psynet::limits::{ACTIONS, CHAT, MOST_IDS};
use soccar_psynet::records::{Club, ClubStats, TourBracket, Xp};
use soccar_psynet::services::{HostCall, LoginCall, PlayerCall};
use soccar_psynet::{ErrorType, PlayerId, RateLimit};

use super::RemoteClient;
use crate::economy::{drops, experience, inventory, wallet};
use crate::error::{refuse, require};
use crate::{Backend, Result, clubs, games, tournaments};

fn require_own(caller: PlayerId, named: PlayerId) -> Result<()> {
    require(caller == named, ErrorType::AccessDenied, "That is another player's.")
}

fn bounded<T>(ids: &[T]) -> Result<&[T]> {
    if ids.len() > MOST_IDS {
        refuse(ErrorType::InvalidParameters, format!("Name at most {MOST_IDS}."))
    } else {
        Ok(ids)
    }
}

impl Backend {
    pub(super) async fn dispatch_login(
        &self,
        call: LoginCall,
        remote: &RemoteClient,
    ) -> Result<String> {
        use LoginCall::*;
        match call {
            SignUp(call, reply) => reply.with(self.sign_up(call, remote).await),
            SignIn(call, reply) => reply.with(self.sign_in(call, remote).await),
            AuthPlayer(call, reply) => reply.with(self.authenticate(call, remote).await),
            CreateGameServer(call, reply) => reply.with(self.register_host(call, remote).await),
        }
    }

    /// Applies the rate limit and the scope that the table declares for the call.
    fn enforce_rules(&self, me: PlayerId, call: &PlayerCall) -> Result<()> {
        match call.rate_limit() {
            RateLimit::Basic => {}
            RateLimit::Action => self.spend("actions", &me.0.to_string(), ACTIONS)?,
            RateLimit::Chat => self.spend("chat", &me.0.to_string(), CHAT)?,
        }
        match call.required_caller() {
            Some(named) => require_own(me, named),
            None => Ok(()),
        }
    }

    pub(super) async fn dispatch_player(&self, me: PlayerId, call: PlayerCall) -> Result<String> {
        use PlayerCall::*;
        self.enforce_rules(me, &call)?;
        let now = self.now();
        let db = || self.store.pool.acquire();
        match call {
            SignOut(call, reply) => reply.with(self.sign_out(me, &call.auth_ticket).await),
            ChangePassword(call, reply) => reply.with(self.change_password(me, &call).await),
            DeleteAccount(call, reply) => reply.with(self.delete_account(me, &call.password).await),

            GetProfile(call, reply) => {
                reply.with(self.profiles(me, bounded(&call.player_ids)?).await)
            }
            GetBanStatus(call, reply) => {
                for named in call.players {
                    require_own(me, named)?;
                }
                reply.with(self.ban_status(me))
            }
            SetRichPresence(call, reply) => {
                reply.with(self.lobby().set_presence(me, call.presence_info))
            }
            GetStorage(call, reply) => reply.with(self.load_saves(me, &call.items).await),
            SetStorage(call, reply) => reply.with(self.save(me, &call).await),
            GetEarlierCopy(call, reply) => reply.with(self.earlier_copy(me, &call).await),

            GetFriends(_, reply) => reply.with(self.friends(me).await),
            AddFriend(call, reply) => reply.with(self.add_friend(me, &call.player_name).await),
            AcceptFriend(call, reply) => reply.with(self.accept_friend(me, call.player_id).await),
            RemoveFriend(call, reply) => reply.with(self.unfriend(me, call.player_id, false).await),
            BlockPlayer(call, reply) => reply.with(self.unfriend(me, call.player_id, true).await),
            UnblockPlayer(call, reply) => reply.with(self.unblock(me, call.player_id).await),
            SendIndividualChat(call, reply) => {
                reply.with(self.lobby().send_direct_message(me, call))
            }

            CreateParty(_, reply) => {
                let ids = [self.secrets.token(), self.secrets.token()];
                reply.with(self.lobby().create_party(me, ids, now))
            }
            JoinParty(call, reply) => reply.with(self.lobby().join_party(me, &call, now)),
            GetPlayerPartyInfo(_, reply) => reply.with(Ok(self.lobby().invites(me))),
            LeaveParty(call, reply) => reply.with(self.lobby().quit_party(me, &call.party_id, now)),
            SendPartyInvite(call, reply) => reply.with(self.lobby().invite(me, &call, now)),
            ChangePartyOwner(call, reply) => {
                reply.with(self.lobby().change_party_owner(me, &call, now))
            }
            KickPartyMembers(call, reply) => reply.with(self.lobby().kick(me, &call, now)),
            SendPartyChatMessage(call, reply) => {
                reply.with(self.lobby().party_chat(me, &call, now))
            }

            GetActivePlaylists(_, reply) => reply.with(Ok(games::active_playlists())),
            GetPopulation(_, reply) => reply.with(Ok(self.lobby().population())),
            StartMatchmaking(call, reply) => reply.with(self.lobby().start_search(me, &call, now)),
            CancelMatchmaking(_, reply) => reply.with(self.lobby().cancel_search(me)),
            SearchPrivateMatch(call, reply) => {
                reply.with(self.lobby().create_private(me, call, now))
            }
            FindPrivateServer(call, reply) => {
                self.count_match_guess(me, &call.server_name, &call.password)?;
                reply.with(Ok(self.lobby().find_private(me, &call.server_name, &call.password)))
            }
            JoinMatch(call, reply) => reply.with(self.join_match(me, call)),

            GetPlayerSkill(call, reply) => reply.with(self.skills(call.player_id).await),
            GetPlayersSkills(call, reply) => {
                reply.with(self.players_skills(bounded(&call.player_ids)?).await)
            }
            GetSkillLeaderboard(call, reply) => reply.with(self.leaderboard(call.playlist).await),
            GetLeaderboardValue(call, reply) => {
                reply.with(self.leaderboard_value(call.playlist, call.player_id).await)
            }
            GetMatchHistory(_, reply) => reply.with(self.history(me).await),

            GetStaticDataUrl(_, reply) => reply.with(self.static_data_url().await),
            GetStaticData(_, reply) => reply.with(self.static_data().await),
            GetXp(_, reply) => {
                reply.with(Ok(Xp { info: experience(&mut *db().await?, me).await? }))
            }
            GetPlayerProducts(call, reply) => {
                reply.with(inventory::page(&mut *db().await?, me, call.skip).await)
            }
            GetLoadoutProducts(call, reply) => {
                // What a player wears is public, and the ids of their items are not.
                if !call.loadout.is_empty() {
                    require_own(me, call.player_id)?;
                }
                reply.with(self.loadout_products(call.player_id, &call.loadout).await)
            }
            SetLoadout(call, reply) => reply.with(self.set_loadout(me, &call.loadout).await),
            MarkSeen(call, reply) => reply.with(self.mark_seen(me, &call.instance_ids).await),
            GetDropTable(_, reply) => reply.with(Ok(self.stock().drop_table())),
            UnlockContainer(call, reply) => {
                reply.with(self.open_cups(me, &call.instance_ids).await)
            }
            TradeIn(call, reply) => reply.with(self.trade_in(me, &call.product_instances).await),
            GetTradeInFilters(_, reply) => reply.with(Ok(drops::trade_in_filters())),
            RedeemCode(call, reply) => reply.with(self.redeem(me, &call.code).await),

            GetStandardShops(_, reply) => reply.with(Ok(self.shops())),
            GetShopCatalogue(call, reply) => {
                reply.with(self.catalogues(me, bounded(&call.shop_ids)?).await)
            }
            GetPlayerWallet(_, reply) => reply.with(wallet::of(&mut *db().await?, me).await),
            GetLedger(_, reply) => reply.with(wallet::ledger(&mut *db().await?, me).await),
            PurchaseItem(call, reply) => reply.with(self.purchase(me, &call).await),

            GetSchedule(_, reply) => reply.with(Ok(self.lobby().schedule())),
            GetPublicTournaments(call, reply) => {
                reply.with(Ok(self.lobby().custom_tournaments(&call.search.text)))
            }
            GetCycleData(_, reply) => reply.with(self.cycle_data(me).await),
            GetSubscriptions(_, reply) => reply.with(self.subscriptions(me).await),
            GetBracket(call, reply) => {
                let bracket = tournaments::load(&mut *db().await?, call.tournament_id).await?;
                reply.with(Ok(TourBracket { bracket }))
            }
            RegisterTournament(call, reply) => reply.with(self.register(me, call).await),
            UnsubscribeTournament(call, reply) => {
                reply.with(self.withdraw(me, &call.tournament_id).await)
            }
            CheckIn(call, reply) => reply.with(self.check_in(me, call).await),
            CreateTournament(call, reply) => reply.with(self.create_tournament(me, call).await),
            CancelTournament(call, reply) => {
                let txn = self.store.begin_write().await?;
                reply.with(self.cancel_tournament(txn, call.tournament_id, Some(me)).await)
            }

            CreateClub(call, reply) => reply.with(self.create_club(me, call).await),
            UpdateClub(call, reply) => reply.with(self.update_club(me, call).await),
            GetClubDetails(call, reply) => {
                let club_details = clubs::by_id(&mut *db().await?, call.club_id).await?;
                reply.with(Ok(Club { club_details }))
            }
            GetPlayerClub(call, reply) => reply.with(self.club_of(call.player_id).await),
            InviteToClub(call, reply) => reply.with(self.invite_to_club(me, call.player_id).await),
            GetClubInvites(_, reply) => reply.with(self.club_invites(me).await),
            AcceptClubInvite(call, reply) => reply.with(self.accept_club(me, call.club_id).await),
            RejectClubInvite(call, reply) => reply.with(self.reject_club(me, call.club_id).await),
            LeaveClub(_, reply) => reply.with(self.leave_club(me).await),
            RemoveFromClub(call, reply) => {
                reply.with(self.remove_from_club(me, call.player_id).await)
            }
            SetClubOwner(call, reply) => reply.with(self.set_club_owner(me, call.player_id).await),
            GetClubStats(_, reply) => {
                let mut db = db().await?;
                let club = clubs::own(&mut db, me).await?.club_id;
                reply.with(Ok(ClubStats { career_stats: clubs::stats::of(&mut db, club).await? }))
            }
        }
    }

    pub(super) async fn dispatch_host(&self, host: &str, call: HostCall) -> Result<String> {
        use HostCall::*;
        match call {
            UpdateGameServer(call, reply) => {
                reply.with(self.lobby().update_host(host, call, self.now()))
            }
            ReservationsReady(call, reply) => reply.with(self.lobby().send_players(host, &call)),
            AddQuitter(call, reply) => reply.with(self.add_quitter(host, &call).await),
            RecordMatchResults(call, reply) => {
                reply.with(self.record_result(host, call.record).await)
            }
            UploadReplay(call, reply) => reply.with(self.upload_replay(host, &call).await),
        }
    }
}
