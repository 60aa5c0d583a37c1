//! The player's dealings with a backend: the sign-in, and a copy of all that the screens show.

pub(crate) mod cloud;
mod contests;
mod hearing;
mod holdings;

use std::collections::VecDeque;

use cloud::Cloud;
pub(crate) use holdings::Holdings;
use serde::{Deserialize, Serialize};
use soccar_psynet::facts::PRIVATE_PLAYLIST;
use soccar_psynet::pushes::MatchEnded;
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{Access, Carrier, Client, Event, Playlist, Reply, Service};
use soccar_sim::TICK_S;
use soccar_sim::facts::TICKS_PER_S;

use crate::Setup;
use crate::faults::Seeded;

/// The wait before each new try at a backend that is not answering.
const RETRIES_S: [u64; 5] = [1, 2, 5, 10, 30];

/// What signs a player in without their password. It is a secret, so no profile or recording has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Login {
    pub player: PlayerId,
    pub name: String,
    pub ticket: String,
    /// The version of the cloud's profile that this machine last agreed with, and its checksum.
    pub cloud_tick: i64,
    pub cloud_checksum: String,
    /// That of this machine's profile, as the game last left it.
    pub local_checksum: String,
    /// The backend's static data as JSON, which is fetched again only when its hash changes.
    pub static_data: String,
}

/// What a menu asks.
#[derive(Clone, Debug)]
pub(crate) enum Wish {
    Call(&'static str, Access, String),
    SignOut,
    Invite(PlayerId),
    Decline(String),
    Whisper(PlayerId, String),
    Search(Vec<u32>),
    /// With its name and password.
    JoinPrivate(String, String),
    /// Which of two profiles to keep.
    KeepProfile {
        is_local: bool,
    },
    /// The profile is about to lose something by the player's choice.
    KeepEarlierCopy,
    ListEarlierCopies,
    /// It gets its id here.
    Buy(PurchaseItem),
    Read(Option<PlayerId>),
    /// These four name instances of items.
    TradeIn(Vec<String>),
    Open(Vec<String>),
    Seen(Vec<String>),
    WearTitle(Option<String>),
}

impl Wish {
    pub fn call<S: Service>(request: S) -> Self {
        Self::Call(S::NAME, S::ACCESS, serde_json::to_string(&request).unwrap_or_default())
    }
}

/// What the game must act on.
#[derive(Clone, Debug)]
pub(crate) enum Tiding {
    Notice(String),
    /// By a friend, or in the party.
    Said(Option<PlayerId>, String),
    /// By password.
    SignedIn,
    Go(Box<Reservation>),
    MayRejoin,
    Ended,
    /// What a form asked has been done. A tournament that has been made has its id.
    Done,
    Created(i64),
    TournamentBegan,
    Banned,
}

#[derive(Clone, Debug)]
pub(crate) struct Message {
    /// The friend whom it is from or to. `None` in the party.
    pub with: Option<PlayerId>,
    pub speaker: String,
    pub text: String,
    pub is_unread: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub playlists: Vec<u32>,
    since: u64,
    pub estimate_s: Option<u32>,
}

/// What the backend has said. It is forgotten with the sign-in.
#[derive(Clone, Default)]
pub(crate) struct Known {
    pub friends: Friends,
    pub party_id: String,
    /// Its leader is first.
    pub party: Vec<PartyMember>,
    pub invites: Vec<Invite>,
    declined: Vec<Invite>,
    pub messages: VecDeque<Message>,
    pub skills: Skills,
    pub playlists: Vec<u32>,
    pub population: Vec<Crowd>,
    pub banned_until: i64,
    pub search: Option<Search>,
    /// The last that was sent.
    pub reservation: Option<Reservation>,
    pub may_rejoin: bool,
    pub ended: Option<MatchEnded>,
    pub leaderboard: Option<Leaderboard>,
    pub own_standing: LeaderboardValue,
    pub history: Option<History>,
    /// Of whoever was last looked at.
    pub looked_up: (Option<Player>, Option<PlayerSkills>),
    pub their_loadout: Vec<Product>,
    pub holdings: Holdings,
    pub contests: contests::Contests,
    pub clubs: contests::Clubs,
    presence: String,
    /// The way back into the party, after a lost connection.
    way_back: Option<JoinParty>,
    /// One that has not been answered. It is sent again with the same id, so that it counts once.
    purchase: Option<PurchaseItem>,
    /// To do once a call has succeeded, by its number.
    next: Vec<(u64, Wish)>,
}

#[derive(Clone, Default)]
pub struct Account {
    client: Client,
    login: Option<Login>,
    /// Why the player is not signed in.
    pub(crate) fault: String,
    pub(crate) known: Known,
    pub(crate) cloud: Cloud,
    pub(crate) tidings: Vec<Tiding>,
    arrived: Vec<Event>,
    /// A post that was asked for while another was under way.
    next_post: Option<Wish>,
    ticks: u64,
    /// The tries so far, and the tick of the next. Without one it waits to be asked.
    retry: (usize, Option<u64>),
}

fn read<T: serde::de::DeserializeOwned + Default>(reply: &Reply) -> T {
    reply.result().unwrap_or_default()
}

impl Account {
    pub fn login(&self) -> Option<&Login> {
        self.login.as_ref()
    }

    /// Signs in with what was kept, and again whenever the connection is lost.
    pub fn resume(&mut self, login: Login) {
        (self.login, self.retry) = (Some(login), (0, Some(0)));
    }

    pub fn is_signed_in(&self) -> bool {
        self.client.is_connected()
    }

    pub(crate) fn is_connecting(&self) -> bool {
        self.client.is_connecting()
    }

    pub fn skills(&self) -> &Skills {
        &self.known.skills
    }

    /// Friends, and members of the party.
    pub fn counts(&self) -> [usize; 2] {
        [self.known.friends.friends.len(), self.known.party.len()]
    }

    /// Sends what is waiting, and takes what has come for the next tick.
    pub fn exchange(&mut self, carrier: &mut dyn Carrier) {
        self.client.outbox.drain(..).for_each(|outgoing| carrier.carry(outgoing));
        self.arrived.extend(
            carrier.arrivals().into_iter().filter_map(|incoming| self.client.receive(incoming)),
        );
    }

    pub(crate) fn id(&self) -> PlayerId {
        self.login.as_ref().map(|login| login.player).unwrap_or_default()
    }

    pub(crate) fn name(&self) -> &str {
        self.login.as_ref().map_or("", |login| &login.name)
    }

    /// Alone, they lead too.
    pub(crate) fn leads(&self) -> bool {
        self.known.party.first().is_none_or(|leader| leader.user_id == self.id())
    }

    pub fn searched_s(&self) -> Option<u64> {
        self.known
            .search
            .as_ref()
            .map(|search| (self.ticks - search.since) / u64::from(TICKS_PER_S))
    }

    /// The backend's, in Unix seconds.
    pub(crate) fn time(&self) -> i64 {
        self.client.time()
    }

    pub(crate) fn banned_s(&self) -> i64 {
        (self.known.banned_until - self.time()).max(0)
    }

    pub(crate) fn has_blocked(&self, name: &str) -> bool {
        self.known.friends.blocked.iter().any(|blocked| blocked.player_name == name)
    }

    /// The match that `setup` plays, if the backend made it.
    pub(crate) fn booking(&self, setup: &Setup) -> Option<(&Reservation, Playlist)> {
        let (reservation, joining) = (self.known.reservation.as_ref()?, setup.online.as_ref()?);
        Some((reservation, Playlist::booked(reservation.playlist, reservation.team_size)?))
            .filter(|_| reservation.join_name == joining.name)
    }

    fn call<S: Service>(&mut self, request: S) -> Option<u64> {
        self.client.call(&request)
    }

    fn call_then<S: Service>(&mut self, request: S, next: Wish) {
        let number = self.call(request);
        self.known.next.extend(number.map(|number| (number, next)));
    }

    fn notify(&mut self, text: impl Into<String>) {
        self.tidings.push(Tiding::Notice(text.into()));
    }

    pub(crate) fn show_presence(&mut self, presence: impl FnOnce() -> String) {
        if self.is_signed_in() && self.ticks.is_multiple_of(u64::from(TICKS_PER_S) / 2) {
            let presence_info = presence();
            if std::mem::replace(&mut self.known.presence, presence_info.clone()) != presence_info {
                self.call(SetRichPresence { presence_info });
            }
        }
    }

    fn forget(&mut self, fault: String) {
        self.client.close();
        (self.login, self.known, self.cloud, self.retry) = Default::default();
        self.fault = fault;
    }

    pub(crate) fn grant(&mut self, wish: Wish) {
        let party_id = self.known.party_id.clone();
        match wish {
            Wish::Call(_, Access::Login, _) if self.client.is_posting() => {
                self.next_post = Some(wish)
            }
            Wish::Call(service, Access::Login, body) => {
                self.fault.clear();
                self.client.send(service, Access::Login, body);
            }
            Wish::SignOut => {
                self.call(SignOut::default());
                self.forget(String::new());
            }
            Wish::Read(with) => self
                .known
                .messages
                .iter_mut()
                .for_each(|message| message.is_unread &= message.with != with),
            Wish::Seen(instances) => self.mark_seen(&instances),
            Wish::WearTitle(instance) => self.wear_title(instance),
            Wish::KeepEarlierCopy => self.cloud.keeps_earlier = true,
            _ if !self.is_signed_in() => self.notify("You are not connected to the backend."),
            Wish::ListEarlierCopies => {
                self.cloud.earlier = None;
                self.fetch_earlier(i64::MAX);
            }
            Wish::Buy(purchase) => self.buy(purchase),
            Wish::Call(service, access, body) => {
                if service == LeaveParty::NAME {
                    (self.known.party_id, self.known.party) = Default::default();
                }
                self.client.send(service, access, body);
            }
            Wish::Invite(_) if party_id.is_empty() => self.call_then(CreateParty {}, wish),
            Wish::Invite(invitee_id) => _ = self.call(SendPartyInvite { invitee_id, party_id }),
            Wish::Decline(party_id) => {
                let declined =
                    self.known.invites.extract_if(.., |invite| invite.party_id == party_id);
                self.known.declined.extend(declined);
            }
            Wish::Whisper(player_id, ref message) => {
                self.call_then(SendIndividualChat { player_id, message: message.clone() }, wish)
            }
            Wish::Search(playlists) => {
                let party_members = self.known.party.iter().map(|member| member.user_id).collect();
                self.call(StartMatchmaking { playlists, party_id, party_members });
            }
            Wish::JoinPrivate(server_name, password)
                if self.known.party.len() > 1 || self.known.search.is_some() =>
            {
                self.call(JoinMatch { join_type: JOIN_PRIVATE.into(), server_name, password });
            }
            Wish::JoinPrivate(ref name, ref password) => self.call_then(
                FindPrivateServer { server_name: name.clone(), password: password.clone() },
                wish,
            ),
            Wish::KeepProfile { is_local } => self.cloud.choose(is_local),
            // A second press, before the first is answered, would only be refused.
            Wish::TradeIn(_) | Wish::Open(_)
                if self
                    .known
                    .next
                    .iter()
                    .any(|(_, wish)| matches!(wish, Wish::TradeIn(_) | Wish::Open(_))) => {}
            Wish::TradeIn(ref instances) => self.call_then(
                TradeIn { player_id: self.id(), product_instances: instances.clone() },
                wish,
            ),
            Wish::Open(ref instances) => self.call_then(
                UnlockContainer { player_id: self.id(), instance_ids: instances.clone() },
                wish,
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

    fn go_private(&mut self, servers: Servers, join_name: String, join_password: String) {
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
        self.tidings.push(Tiding::Go(reservation.into()));
    }

    pub(crate) fn tick(&mut self, seeded: Seeded) {
        self.ticks += 1;
        self.arrived.extend(self.client.advance(TICK_S));
        std::mem::take(&mut self.arrived).into_iter().for_each(|event| self.hear(event, seeded));
        // If the last post has signed them in, it is not needed.
        if let Some(wish) = self.next_post.take().filter(|_| self.login.is_none()) {
            self.grant(wish);
        }
        if self.retry.1.take_if(|at| self.ticks >= *at).is_some() {
            self.authenticate();
        }
    }

    fn authenticate(&mut self) {
        if let Some(Wish::Call(service, access, body)) =
            self.resumption().filter(|_| !self.is_signed_in() && !self.is_connecting())
        {
            self.client.send(service, access, body);
        }
    }

    fn retry_later(&mut self) {
        let wait_s = RETRIES_S[self.retry.0.min(RETRIES_S.len() - 1)];
        self.retry = (self.retry.0 + 1, Some(self.ticks + wait_s * u64::from(TICKS_PER_S)));
    }

    /// The call that signs in with what was kept.
    pub(crate) fn resumption(&self) -> Option<Wish> {
        let Login { player, ticket, .. } = self.login.clone()?;
        Some(Wish::call(AuthPlayer { player_id: player.0.to_string(), auth_ticket: ticket }))
    }
}
