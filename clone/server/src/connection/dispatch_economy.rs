//! From a player's call about items, shops, tournaments or clubs to what serves it.

use soccar_psynet::PlayerId;
use soccar_psynet::records::{Club, ClubStats, TourBracket, Xp};
use soccar_psynet::services::Call;

use super::dispatch::{done, few, misplaced, own, result};
use crate::economy::{drops, experience, inventory, wallet};
use crate::{Backend, Result, clubs, tournaments};

/// It writes to the database.
pub(super) fn is_deed(call: &Call) -> bool {
    use Call::*;
    matches!(
        call,
        SetLoadout(_)
            | MarkSeen(_)
            | UnlockContainer(_)
            | TradeIn(_)
            | RedeemCode(_)
            | PurchaseItem(_)
            | RegisterTournament(_)
            | UnsubscribeTournament(_)
            | CheckIn(_)
            | CreateTournament(_)
            | CancelTournament(_)
            | CreateClub(_)
            | UpdateClub(_)
            | InviteToClub(_)
            | AcceptClubInvite(_)
            | RejectClubInvite(_)
            | LeaveClub(_)
            | RemoveFromClub(_)
            | SetClubOwner(_)
    )
}

impl Backend {
    pub(super) async fn answer_economy(&self, me: PlayerId, call: Call) -> Result<String> {
        use Call::*;
        match call {
            GetStaticDataUrl(_) => result(self.static_data_url().await),
            GetStaticData(_) => result(self.static_data().await),
            GetLoadoutProducts(call) => {
                let whose =
                    if call.loadout.is_empty() { call.player_id } else { own(me, call.player_id)? };
                result(self.loadout_products(whose, &call.loadout).await)
            }
            SetLoadout(call) => done(self.set_loadout(me, &call.loadout).await),
            MarkSeen(call) => done(self.mark_seen(me, &call.instance_ids).await),
            GetDropTable(_) => result(Ok(self.stock().drop_table())),
            UnlockContainer(call) => {
                result(self.open_cups(own(me, call.player_id)?, &call.instance_ids).await)
            }
            TradeIn(call) => {
                result(self.trade_in(own(me, call.player_id)?, &call.product_instances).await)
            }
            GetTradeInFilters(_) => result(Ok(drops::trade_in_filters())),
            RedeemCode(call) => result(self.redeem(own(me, call.player_id)?, &call.code).await),

            GetStandardShops(_) => result(Ok(self.shops())),
            GetShopCatalogue(call) => result(self.catalogues(me, few(&call.shop_ids)?).await),
            PurchaseItem(call) => result(self.purchase(own(me, call.player_id)?, &call).await),

            GetSchedule(_) => result(Ok(self.lobby().schedule())),
            GetPublicTournaments(call) => {
                result(Ok(self.lobby().custom_tournaments(&call.search.text)))
            }
            GetCycleData(call) => result(self.cycle_data(own(me, call.player_id)?).await),
            GetSubscriptions(call) => result(self.subscriptions(own(me, call.player_id)?).await),
            RegisterTournament(call) => result(self.register(own(me, call.player_id)?, call).await),
            UnsubscribeTournament(call) => {
                done(self.withdraw(own(me, call.player_id)?, &call.tournament_id).await)
            }
            CheckIn(call) => result(self.check_in(own(me, call.player_id)?, call).await),
            CreateTournament(call) => result(self.create_tournament(me, call).await),
            CancelTournament(call) => done(
                self.cancel_tournament(self.store.change().await?, call.tournament_id, Some(me))
                    .await,
            ),

            CreateClub(call) => result(self.create_club(me, call).await),
            UpdateClub(call) => result(self.update_club(me, call).await),
            GetPlayerClub(call) => result(self.club_of(call.player_id).await),
            InviteToClub(call) => done(self.invite_to_club(me, call.player_id).await),
            GetClubInvites(_) => result(self.club_invites(me).await),
            AcceptClubInvite(call) => result(self.accept_club(me, call.club_id).await),
            RejectClubInvite(call) => done(self.reject_club(me, call.club_id).await),
            LeaveClub(_) => done(self.leave_club(me).await),
            RemoveFromClub(call) => done(self.remove_from_club(me, call.player_id).await),
            SetClubOwner(call) => done(self.hand_over_club(me, call.player_id).await),
            call => self.read_economy(me, call).await,
        }
    }

    async fn read_economy(&self, me: PlayerId, call: Call) -> Result<String> {
        use Call::*;
        let db = &mut *self.store.pool.acquire().await?;
        match call {
            GetXp(call) => result(Ok(Xp { info: experience(db, own(me, call.player_id)?).await? })),
            GetPlayerProducts(call) => {
                result(inventory::page(db, own(me, call.player_id)?, call.skip).await)
            }
            GetPlayerWallet(call) => result(wallet::of(db, own(me, call.player_id)?).await),
            GetLedger(call) => result(wallet::ledger(db, own(me, call.player_id)?).await),
            GetBracket(call) => result(Ok(TourBracket {
                bracket: tournaments::load(db, call.tournament_id).await?,
            })),
            GetClubDetails(call) => {
                result(Ok(Club { club_details: clubs::numbered(db, call.club_id).await? }))
            }
            GetClubStats(_) => {
                let club = clubs::own(db, me).await?.club_id;
                result(Ok(ClubStats { career_stats: clubs::stats::of(db, club).await? }))
            }
            _ => misplaced(),
        }
    }
}
