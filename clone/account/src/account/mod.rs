//! The player's account on a backend: the sign-in, and a copy of everything that the screens show.

pub mod cloud;
pub mod inventory;
mod requests;
mod responses;
mod tournaments;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use soccar_faults::SeededFault;
use soccar_psynet::pushes::MatchEnded;
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{Client, Event, Incoming, Outgoing, PlayerId, Playlist, Reply, Service};
use soccar_setup::MatchConfig;
use soccar_sim::TICK_S;
use soccar_sim::facts::TICKS_PER_S;

use crate::messages::{AccountEvent, AccountRequest};
use cloud::Cloud;
use inventory::Inventory;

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

#[derive(Clone, Debug)]
pub struct Message {
    /// The friend whom it is from or to. `None` in the party.
    pub with: Option<PlayerId>,
    pub speaker: String,
    pub text: String,
    pub is_unread: bool,
}

#[derive(Clone, Debug)]
pub struct Search {
    pub playlists: Vec<u32>,
    since: u64,
    pub estimate_s: Option<u32>,
}

/// What the backend has said. It is forgotten with the sign-in.
#[derive(Clone, Default)]
pub struct Known {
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
    /// The last reservation that the backend sent.
    pub reservation: Option<Reservation>,
    pub may_rejoin: bool,
    pub ended: Option<MatchEnded>,
    pub leaderboard: Option<Leaderboard>,
    pub own_standing: LeaderboardValue,
    pub history: Option<History>,
    /// Of whoever was last looked at.
    pub looked_up: (Option<Player>, Option<PlayerSkills>),
    pub their_loadout: Vec<Product>,
    pub inventory: Inventory,
    pub tournaments: tournaments::KnownTournaments,
    pub clubs: tournaments::Clubs,
    presence: String,
    /// The way back into the party, after a lost connection.
    party_to_rejoin: Option<JoinParty>,
    /// A purchase that has not been answered. It is sent again with the same id, so that it counts once.
    purchase: Option<PurchaseItem>,
    /// To do once a call has succeeded, by its number.
    next: Vec<(u64, AccountRequest)>,
}

/// The player's account on a backend.
#[derive(Clone, Default)]
pub struct Account {
    client: Client,
    login: Option<Login>,
    /// Why the player is not signed in.
    pub error: String,
    pub known: Known,
    pub cloud: Cloud,
    pub events: Vec<AccountEvent>,
    arrived: Vec<Event>,
    /// A post that was asked for while another was under way.
    next_post: Option<AccountRequest>,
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
        self.login = Some(login);
        self.retry = (0, Some(0));
    }

    pub fn is_signed_in(&self) -> bool {
        self.client.is_connected()
    }

    pub fn is_connecting(&self) -> bool {
        self.client.is_connecting()
    }

    pub fn skills(&self) -> &Skills {
        &self.known.skills
    }

    /// How many friends the player has, and how many are in their party.
    pub fn counts(&self) -> [usize; 2] {
        [self.known.friends.friends.len(), self.known.party.len()]
    }

    /// Takes what the backend has sent. It is acted on in the next tick.
    pub fn receive(&mut self, incoming: Incoming) {
        self.arrived.extend(self.client.receive(incoming));
    }

    /// What is waiting to be sent to the backend.
    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.client.outbox)
    }

    pub fn id(&self) -> PlayerId {
        self.login.as_ref().map(|login| login.player).unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.login.as_ref().map_or("", |login| &login.name)
    }

    /// Whether the player leads their party. One who has no party does.
    pub fn leads(&self) -> bool {
        self.known.party.first().is_none_or(|leader| leader.user_id == self.id())
    }

    pub fn searched_s(&self) -> Option<u64> {
        self.known
            .search
            .as_ref()
            .map(|search| (self.ticks - search.since) / u64::from(TICKS_PER_S))
    }

    /// The backend's time, in Unix seconds.
    pub fn time(&self) -> i64 {
        self.client.time()
    }

    pub fn banned_s(&self) -> i64 {
        (self.known.banned_until - self.time()).max(0)
    }

    pub fn has_blocked(&self, name: &str) -> bool {
        self.known.friends.blocked.iter().any(|blocked| blocked.player_name == name)
    }

    /// The reservation for the match of `config`, if the backend made that match.
    pub fn booking(&self, config: &MatchConfig) -> Option<(&Reservation, Playlist)> {
        let reservation = self.known.reservation.as_ref()?;
        let joining = config.online.as_ref()?;
        let playlist = Playlist::booked(reservation.playlist, reservation.team_size)?;
        (reservation.join_name == joining.name).then_some((reservation, playlist))
    }

    fn call<S: Service>(&mut self, request: S) -> Option<u64> {
        self.client.call(&request)
    }

    fn call_then<S: Service>(&mut self, request: S, next: AccountRequest) {
        let number = self.call(request);
        self.known.next.extend(number.map(|number| (number, next)));
    }

    fn notify(&mut self, text: impl Into<String>) {
        self.events.push(AccountEvent::Notice(text.into()));
    }

    /// True twice a second, while the player is signed in.
    pub fn is_presence_due(&self) -> bool {
        self.is_signed_in() && self.ticks.is_multiple_of(u64::from(TICKS_PER_S) / 2)
    }

    /// Tells the backend what the player is doing, unless it already knows.
    pub fn send_presence(&mut self, presence_info: String) {
        if self.known.presence != presence_info {
            self.known.presence.clone_from(&presence_info);
            self.call(SetRichPresence { presence_info });
        }
    }

    fn forget(&mut self, error: String) {
        self.client.close();
        (self.login, self.known, self.cloud, self.retry) = Default::default();
        self.error = error;
    }

    pub fn tick(&mut self, fault: SeededFault) {
        self.ticks += 1;
        self.arrived.extend(self.client.advance(TICK_S));
        for event in std::mem::take(&mut self.arrived) {
            self.handle(event, fault);
        }
        // If the last post has signed them in, it is not needed.
        if let Some(request) = self.next_post.take()
            && self.login.is_none()
        {
            self.request(request);
        }
        if self.retry.1.take_if(|at| self.ticks >= *at).is_some() {
            self.authenticate();
        }
    }

    fn authenticate(&mut self) {
        if let Some(AccountRequest::Call(service, access, body)) = self.resumption()
            && !self.is_signed_in()
            && !self.is_connecting()
        {
            self.client.send(service, access, body);
        }
    }

    fn retry_later(&mut self) {
        let wait_s = RETRIES_S[self.retry.0.min(RETRIES_S.len() - 1)];
        self.retry = (self.retry.0 + 1, Some(self.ticks + wait_s * u64::from(TICKS_PER_S)));
    }

    /// The call that signs in with what was kept.
    pub fn resumption(&self) -> Option<AccountRequest> {
        let Login { player, ticket, .. } = self.login.clone()?;
        Some(AccountRequest::call(AuthPlayer {
            player_id: player.0.to_string(),
            auth_ticket: ticket,
        }))
    }
}
