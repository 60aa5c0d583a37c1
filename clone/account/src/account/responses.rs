//! What each answer and each push does to what is known.

use soccar_faults::{Fault, SeededFault};
use soccar_psynet::pushes::{PartyChange, PartySystem};
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{CloseReason, Disconnect};
use soccar_psynet::{ErrorType, Event, Failure, PlayerId, Playlist, Push, Reply, Service};

use super::{Account, Login, Message, Search, read};
use crate::messages::{AccountEvent, AccountRequest};

const KEPT_MESSAGES: usize = 200;
const DELETED: &str = "Your account has been deleted. Your profile stays on this machine.";

impl Account {
    pub(super) fn handle(&mut self, event: Event, fault: SeededFault) {
        match event {
            Event::Connected => self.catch_up(),
            Event::Lost(Disconnect::ByBackend(CloseReason::AccountDeleted)) => {
                self.forget(DELETED.into())
            }
            Event::Lost(cause) => self.lose(&cause),
            Event::Replied(reply) => {
                let next =
                    self.known.next.extract_if(.., |(number, _)| *number == reply.number).next();
                // After a fault in the backend, it may have been made all the same.
                let is_settled = !matches!(&reply.outcome, Err(failure) if failure.kind == ErrorType::UnknownError);
                self.known.purchase.take_if(|_| reply.is::<PurchaseItem>() && is_settled);
                match reply.outcome.clone() {
                    Ok(_) => self.take_result(&reply, next.map(|(_, request)| request)),
                    Err(failure) => self.take_failure(&reply, failure),
                }
            }
            Event::Pushed(Push::FriendStatusUpdate(_)) if fault.is(Fault::PresenceStale) => {}
            Event::Pushed(Push::Reserved(_))
                if fault.is(Fault::PartyStaysBehind) && !self.leads() => {}
            Event::Pushed(Push::MatchEnded(mut ended)) if fault.is(Fault::RatingStale) => {
                ended.skills = self.known.skills.clone();
                self.take_push(Push::MatchEnded(ended));
            }
            Event::Pushed(push) => self.take_push(push),
        }
    }

    fn catch_up(&mut self) {
        let player_id = self.id();
        if !self.error.is_empty() {
            self.notify("Connected to the backend again.");
        }
        (self.retry, self.error) = Default::default();
        self.known.party_to_rejoin.take().map(|join| self.call(join));
        self.call(GetFriends {});
        self.call(GetPlayerSkill { player_id });
        self.call(GetActivePlaylists {});
        self.call(GetPopulation {});
        self.call(GetPlayerPartyInfo {});
        self.call(GetBanStatus { players: vec![player_id] });
        self.fetch_profile();
        self.fetch_inventory();
        self.fetch_tournaments();
    }

    /// A search ends with the socket, and so does a place in a party. A match goes on.
    fn lose(&mut self, cause: &Disconnect) {
        let known = &mut self.known;
        if known.party.len() < 2 && self.retry.0 == 0 {
            known.party_to_rejoin = None;
        }
        let ending = if known.search.is_some() { " The search has ended." } else { "" };
        (known.party_id, known.party, known.search, known.presence, known.next) =
            Default::default();
        self.cloud.state = Default::default();
        let was_connected = self.retry.0 == 0;
        self.error = match cause {
            Disconnect::ByBackend(CloseReason::DuplicateLogin) => {
                "You have signed in somewhere else.".into()
            }
            Disconnect::ByBackend(CloseReason::Maintenance) => "The backend has stopped.".into(),
            Disconnect::Closed => "The connection to the backend was lost.".into(),
            _ => format!("The connection to the backend was lost: {cause}."),
        };
        if *cause != Disconnect::ByBackend(CloseReason::DuplicateLogin) {
            self.retry_later();
        }
        match cause {
            // For these two, the next try is refused in better words.
            Disconnect::ByBackend(CloseReason::UserAuthBanned) => {
                self.events.push(AccountEvent::Banned)
            }
            Disconnect::ByBackend(CloseReason::SignedOut) => {}
            _ if was_connected => self.notify(format!("{}{ending}", self.error)),
            _ => {}
        }
    }

    fn take_failure(&mut self, reply: &Reply, Failure { kind, message }: Failure) {
        use ErrorType::*;
        match (reply.service, kind) {
            (SignUp::NAME | SignIn::NAME, _) => self.error = message,
            (AuthPlayer::NAME, UnknownError | CallLimitReached) => {
                self.error = message;
                self.retry_later();
            }
            (AuthPlayer::NAME, _) => {
                self.notify(&message);
                if kind == AuthenticationFailed {
                    self.forget(message)
                } else {
                    self.error = message
                }
            }
            (SetStorage::NAME, StorageOutOfDate) => self.fetch_profile(),
            (SetStorage::NAME, UnknownError | CallLimitReached) => self.save_again(),
            (SetRichPresence::NAME, _) => self.known.presence.clear(),
            (SetLoadout::NAME, InventoryOutOfSync) => self.fetch_items(),
            (SetLoadout::NAME, _) => self.resend_loadout(),
            (MarkSeen::NAME, _) => {}
            (StartMatchmaking::NAME, MatchInProgress) if self.known.party.len() < 2 => {
                self.offer_rejoin()
            }
            (service, _) => {
                self.known.may_rejoin &= kind != MatchHasConcluded;
                if service == JoinParty::NAME {
                    self.call(GetPlayerPartyInfo {});
                }
                match kind {
                    InventoryOutOfSync => self.fetch_items(),
                    PriceChanged | ShopItemNotFound | ShopItemPlayerPurchaseMax => {
                        self.fetch_catalogues()
                    }
                    _ => {}
                }
                self.notify(message)
            }
        }
    }

    fn offer_rejoin(&mut self) {
        self.known.may_rejoin = true;
        self.events.push(AccountEvent::MayRejoin);
    }

    fn take_result(&mut self, reply: &Reply, next: Option<AccountRequest>) {
        self.take_inventory(reply, next.as_ref());
        self.take_tournaments(reply);
        let known = &mut self.known;
        match reply.service {
            SignUp::NAME | SignIn::NAME => {
                let Ticket { player_id: player, player_name: name, auth_ticket: ticket } =
                    read(reply);
                self.forget(String::new());
                self.login = Some(Login { player, name, ticket, ..Login::default() });
                self.events.push(AccountEvent::SignedIn);
                self.authenticate();
            }
            GetFriends::NAME
            | AddFriend::NAME
            | AcceptFriend::NAME
            | RemoveFriend::NAME
            | BlockPlayer::NAME
            | UnblockPlayer::NAME => known.friends = read(reply),
            CreateParty::NAME | JoinParty::NAME => {
                let Party { info, members } = read(reply);
                known.invites.retain(|invite| invite.party_id != info.party_id);
                known.party_to_rejoin =
                    Some(JoinParty { join_id: info.join_id, party_id: info.party_id.clone() });
                known.party_id = info.party_id;
                known.party = members;
            }
            GetPlayerPartyInfo::NAME => {
                known.invites = read::<Invites>(reply).invites;
                known.declined.retain(|invite| known.invites.contains(invite));
                known.invites.retain(|invite| !known.declined.contains(invite));
            }
            SendPartyInvite::NAME => self.notify("The invitation has been sent."),
            GetActivePlaylists::NAME => {
                let ActivePlaylists { casual_playlists, ranked_playlists, .. } = read(reply);
                known.playlists = ranked_playlists
                    .iter()
                    .chain(&casual_playlists)
                    .map(|active| active.playlist)
                    .collect();
            }
            GetPopulation::NAME => known.population = read::<Population>(reply).playlists,
            GetBanStatus::NAME => {
                known.banned_until =
                    read::<Bans>(reply).ban_messages.first().map_or(0, |ban| ban.banned_until)
            }
            GetPlayerSkill::NAME => known.skills = read(reply),
            GetProfile::NAME => known.looked_up.0 = read::<Profiles>(reply).player_data.pop(),
            GetPlayersSkills::NAME => {
                known.looked_up.1 = read::<PlayersSkills>(reply).players.pop()
            }
            GetLoadoutProducts::NAME => known.their_loadout = read::<Products>(reply).product_data,
            GetSkillLeaderboard::NAME => known.leaderboard = reply.result(),
            GetLeaderboardValue::NAME => known.own_standing = read(reply),
            GetMatchHistory::NAME => known.history = reply.result(),
            StartMatchmaking::NAME => {
                let estimate_s = Some(read::<Estimate>(reply).estimated_queue_time);
                known.search = Some(Search {
                    estimate_s,
                    ..known.search.take().unwrap_or(Search {
                        playlists: Vec::new(),
                        since: self.ticks,
                        estimate_s,
                    })
                });
            }
            GetStorage::NAME => self.cloud.take(read::<Storage>(reply).items.pop()),
            SetStorage::NAME => self.profile_saved(),
            GetEarlierCopy::NAME => self.take_earlier(read(reply)),
            ChangePassword::NAME => {
                self.notify("Your password has been changed. Your other machines are signed out.");
                self.events.push(AccountEvent::FormDone);
            }
            DeleteAccount::NAME => self.forget(DELETED.into()),
            _ => {}
        }
        match next {
            Some(AccountRequest::Whisper(to, text)) => {
                self.note(Some(to), self.id(), self.name().into(), text)
            }
            Some(AccountRequest::JoinPrivate(name, password)) => {
                self.go_private(read(reply), name, password)
            }
            Some(AccountRequest::TradeIn(_) | AccountRequest::Open(_)) | None => {}
            Some(request) => self.request(request),
        }
    }

    fn note(&mut self, with: Option<PlayerId>, by: PlayerId, speaker: String, text: String) {
        let is_unread = by != self.id();
        if is_unread {
            self.events.push(AccountEvent::Message(
                with,
                format!("{}{speaker}: {text}", if with.is_some() { "" } else { "[PARTY] " }),
            ));
        }
        let messages = &mut self.known.messages;
        messages.push_back(Message { with, speaker, text, is_unread });
        messages.drain(..messages.len().saturating_sub(KEPT_MESSAGES));
    }

    fn take_push(&mut self, push: Push) {
        let known = &mut self.known;
        match push {
            Push::PartySystem(notice) => self.take_party_news(*notice),
            Push::IncomingFriendRequest(request) => {
                self.notify(format!(
                    "{} would like to be your friend.",
                    request.from_player.player_name
                ));
                self.call(GetFriends {});
            }
            Push::FriendAcceptedRequest(acceptance) => {
                self.notify(format!("{} is now your friend.", acceptance.from_player.player_name));
                self.call(GetFriends {});
            }
            Push::PlayerUnfriended(_) => _ = self.call(GetFriends {}),
            Push::FriendStatusUpdate(update) => {
                let friend = known
                    .friends
                    .friends
                    .iter_mut()
                    .find(|friend| friend.player_id == update.from_player.player_id);
                if let Some(friend) = friend {
                    *friend = update.from_player.clone();
                }
            }
            Push::IndividualChat(chat) => {
                let Player { player_id, player_name, .. } = chat.from_player;
                self.note(Some(player_id), player_id, player_name, chat.message)
            }
            Push::SearchChanged(change) => {
                let estimate_s = known.search.take().and_then(|search| search.estimate_s);
                known.search = (!change.playlists.is_empty()).then_some(Search {
                    playlists: change.playlists,
                    since: self.ticks,
                    estimate_s,
                });
                if !change.message.is_empty() {
                    self.notify(change.message);
                }
            }
            Push::Reserved(reserved) => {
                known.search = None;
                known.may_rejoin =
                    Playlist::booked(reserved.reservation.playlist, reserved.reservation.team_size)
                        .is_some();
                known.reservation = Some(reserved.reservation.clone());
                self.events.push(AccountEvent::MatchReserved(reserved.reservation.into()));
            }
            Push::MatchInProgress(_) => self.offer_rejoin(),
            Push::MatchEnded(ended) => {
                // The match of a leaver may end while they are in another.
                if known
                    .reservation
                    .as_ref()
                    .is_none_or(|last| last.join_name == ended.record.match_guid)
                {
                    known.may_rejoin = false;
                }
                known.skills = ended.skills.clone();
                known.ended = Some(*ended);
                self.events.push(AccountEvent::MatchEnded);
                self.call(GetBanStatus { players: vec![self.id()] });
            }
            Push::PlayersChanged(change) => {
                let own =
                    known.reservation.iter_mut().filter(|own| own.join_name == change.match_guid);
                for own in own {
                    own.players.clone_from(&change.players);
                }
            }
            Push::RewardDropReceived(drop) => self.take_drop(*drop),
            Push::TournamentChanged(change) => self.take_tournament_news(*change),
            Push::ClubsUpdate(update) => self.take_club_news(*update),
            Push::Reserve(_) | Push::RemovePlayer(_) => {}
        }
    }

    fn take_party_news(&mut self, notice: PartySystem) {
        let me = self.id();
        let by = &notice.from_user_name;
        if notice.notification_type == PartyChange::PartyUserInvited {
            self.call(GetPlayerPartyInfo {});
            return self.notify(format!("{by} has invited you to a party."));
        }
        if notice.party_id != self.known.party_id {
            return;
        }
        let earlier = std::mem::replace(&mut self.known.party, notice.members.clone());
        let about = earlier
            .iter()
            .find(|member| member.user_id == notice.for_user_id)
            .map_or("", |member| &member.user_name);
        let words = match notice.notification_type {
            PartyChange::PartyChat => {
                return self.note(None, notice.from_user_id, by.clone(), notice.text());
            }
            PartyChange::PartyUserKicked if notice.for_user_id == me => {
                (self.known.party_id, self.known.party) = Default::default();
                format!("{by} has removed you from the party.")
            }
            PartyChange::PartyUserKicked => format!("{about} has been removed from the party."),
            PartyChange::PartyUserJoined if notice.from_user_id == me => return,
            PartyChange::PartyUserJoined => format!("{by} has joined the party."),
            PartyChange::PartyOwnerChanged => format!("{about} now leads the party."),
            PartyChange::PartyUserDisconnected => format!("{by} has gone offline."),
            _ => format!("{by} has left the party."),
        };
        self.notify(words);
    }
}
