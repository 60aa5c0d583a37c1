//! Carrying out what the menus ask.

use soccar_psynet::facts::PRIVATE_PLAYLIST;
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{Access, Service};

use super::Account;
use crate::messages::{AccountEvent, AccountRequest};

impl Account {
    pub fn request(&mut self, request: AccountRequest) {
        let party_id = self.known.party_id.clone();
        match request {
            AccountRequest::Call(_, Access::Login, _) if self.client.is_posting() => {
                self.next_post = Some(request)
            }
            AccountRequest::Call(service, Access::Login, body) => {
                self.error.clear();
                self.client.send(service, Access::Login, body);
            }
            AccountRequest::SignOut => {
                self.call(SignOut::default());
                self.forget(String::new());
            }
            AccountRequest::Read(with) => {
                for message in self.known.messages.iter_mut().filter(|message| message.with == with)
                {
                    message.is_unread = false;
                }
            }
            AccountRequest::Seen(instances) => self.mark_seen(&instances),
            AccountRequest::WearTitle(instance) => self.wear_title(instance),
            AccountRequest::KeepEarlierCopy => self.cloud.keeps_earlier = true,
            _ if !self.is_signed_in() => self.notify("You are not connected to the backend."),
            AccountRequest::ListEarlierCopies => {
                self.cloud.earlier = None;
                self.fetch_earlier(i64::MAX);
            }
            AccountRequest::Buy(purchase) => self.buy(purchase),
            AccountRequest::Call(service, access, body) => {
                if service == LeaveParty::NAME {
                    (self.known.party_id, self.known.party) = Default::default();
                }
                self.client.send(service, access, body);
            }
            AccountRequest::Invite(_) if party_id.is_empty() => {
                self.call_then(CreateParty {}, request)
            }
            AccountRequest::Invite(invitee_id) => {
                _ = self.call(SendPartyInvite { invitee_id, party_id })
            }
            AccountRequest::Decline(party_id) => {
                let declined =
                    self.known.invites.extract_if(.., |invite| invite.party_id == party_id);
                self.known.declined.extend(declined);
            }
            AccountRequest::Whisper(player_id, ref message) => {
                self.call_then(SendIndividualChat { player_id, message: message.clone() }, request)
            }
            AccountRequest::Search(playlists) => {
                let party_members = self.known.party.iter().map(|member| member.user_id).collect();
                self.call(StartMatchmaking { playlists, party_id, party_members });
            }
            AccountRequest::JoinPrivate(server_name, password)
                if self.known.party.len() > 1 || self.known.search.is_some() =>
            {
                self.call(JoinMatch { join_type: JOIN_PRIVATE.into(), server_name, password });
            }
            AccountRequest::JoinPrivate(ref name, ref password) => self.call_then(
                FindPrivateServer { server_name: name.clone(), password: password.clone() },
                request,
            ),
            AccountRequest::KeepProfile { is_local } => self.cloud.choose(is_local),
            // A second press, before the first is answered, would only be refused.
            AccountRequest::TradeIn(_) | AccountRequest::Open(_)
                if self.known.next.iter().any(|(_, request)| {
                    matches!(request, AccountRequest::TradeIn(_) | AccountRequest::Open(_))
                }) => {}
            AccountRequest::TradeIn(ref instances) => self.call_then(
                TradeIn { player_id: self.id(), product_instances: instances.clone() },
                request,
            ),
            AccountRequest::Open(ref instances) => self.call_then(
                UnlockContainer { player_id: self.id(), instance_ids: instances.clone() },
                request,
            ),
        }
    }

    fn buy(&mut self, mut purchase: PurchaseItem) {
        let is_same =
            |earlier: &PurchaseItem| earlier.shop_item_cost_id == purchase.shop_item_cost_id;
        purchase.purchase_id = match self.known.purchase.take().filter(is_same) {
            Some(earlier) => earlier.purchase_id,
            None => format!("{}-{}", self.time(), self.ticks),
        };
        self.call(purchase.clone());
        self.known.purchase = Some(purchase);
    }

    pub(super) fn go_private(
        &mut self,
        servers: Servers,
        join_name: String,
        join_password: String,
    ) {
        let Some(Server { server_address, .. }) = servers.servers.into_iter().next() else {
            return self.notify("No match has that name and password.");
        };
        let reservation = Reservation {
            server_address,
            join_name,
            join_password,
            playlist: PRIVATE_PLAYLIST,
            ..Reservation::default()
        };
        self.events.push(AccountEvent::MatchReserved(reservation.into()));
    }
}
