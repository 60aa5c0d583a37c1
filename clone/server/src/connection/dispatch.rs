//! From a call that has been checked to what serves it.

use serde::Serialize;
use soccar_psynet::limits::{CHAT, DEEDS, MOST_IDS};
use soccar_psynet::records::Nothing;
use soccar_psynet::services::Call;
use soccar_psynet::{ErrorType, PlayerId, envelope};

use super::Visitor;
use crate::error::{refuse, require};
use crate::{Backend, Result};

pub(super) fn result(outcome: Result<impl Serialize>) -> Result<String> {
    outcome.map(|result| envelope(Ok(&result)))
}

pub(super) fn done(outcome: Result<()>) -> Result<String> {
    result(outcome.map(|()| Nothing {}))
}

pub(super) fn own(caller: PlayerId, named: PlayerId) -> Result<PlayerId> {
    require(caller == named, ErrorType::AccessDenied, "That is another player's.").map(|()| caller)
}

pub(super) fn few<T>(ids: &[T]) -> Result<&[T]> {
    if ids.len() > MOST_IDS {
        refuse(ErrorType::InvalidParameters, format!("Name at most {MOST_IDS}."))
    } else {
        Ok(ids)
    }
}

pub(super) fn misplaced() -> Result<String> {
    refuse(ErrorType::NotAuthorized, "That service is not for this caller.")
}

impl Backend {
    pub(super) async fn answer_login(&self, call: Call, visitor: &Visitor) -> Result<String> {
        match call {
            Call::SignUp(call) => result(self.sign_up(call, visitor).await),
            Call::SignIn(call) => result(self.sign_in(call, visitor).await),
            Call::AuthPlayer(call) => result(self.authenticate(call, visitor).await),
            Call::CreateGameServer(call) => result(self.register_host(call, visitor).await),
            _ => misplaced(),
        }
    }

    /// What needs only the lobby is answered here, so that an idle socket's task stays small.
    pub(super) async fn answer_player(&self, me: PlayerId, call: Call) -> Result<String> {
        use Call::*;
        match &call {
            SendIndividualChat(_) | SendPartyChatMessage(_) => {
                self.spend("chat", &me.0.to_string(), CHAT)?
            }
            AddFriend(_)
            | AcceptFriend(_)
            | RemoveFriend(_)
            | BlockPlayer(_)
            | UnblockPlayer(_)
            | ChangePassword(_)
            | DeleteAccount(_)
            | SetStorage(_)
            | SetRichPresence(_)
            | SendPartyInvite(_)
            | JoinParty(_)
            | ChangePartyOwner(_)
            | StartMatchmaking(_)
            | SearchPrivateMatch(_)
            | FindPrivateServer(_)
            | JoinMatch(_) => self.spend("deeds", &me.0.to_string(), DEEDS)?,
            call if super::dispatch_economy::is_deed(call) => {
                self.spend("deeds", &me.0.to_string(), DEEDS)?
            }
            _ => {}
        }
        let now = self.now();
        match call {
            SetRichPresence(call) => done(self.lobby().set_presence(me, call.presence_info)),
            SendIndividualChat(call) => done(self.lobby().whisper(me, call)),
            CreateParty(_) => {
                result(self.lobby().create_party(me, [(); 2].map(|()| self.secrets.token()), now))
            }
            JoinParty(call) => result(self.lobby().join_party(me, &call, now)),
            GetPlayerPartyInfo(_) => result(Ok(self.lobby().invites(me))),
            LeaveParty(call) => done(self.lobby().quit_party(me, &call.party_id, now)),
            SendPartyInvite(call) => done(self.lobby().invite(me, &call, now)),
            ChangePartyOwner(call) => done(self.lobby().hand_over(me, &call, now)),
            KickPartyMembers(call) => done(self.lobby().kick(me, &call, now)),
            SendPartyChatMessage(call) => done(self.lobby().party_chat(me, &call, now)),
            GetActivePlaylists(_) => result(Ok(crate::games::active_playlists())),
            GetPopulation(_) => result(Ok(self.lobby().population())),
            StartMatchmaking(call) => result(self.lobby().start_search(me, &call, now)),
            CancelMatchmaking(_) => done(self.lobby().cancel_search(me)),
            SearchPrivateMatch(call) => done(self.lobby().create_private(me, call, now)),
            FindPrivateServer(call) => {
                self.count_match_guess(me, &call.server_name, &call.password)?;
                result(Ok(self.lobby().find_private(me, &call.server_name, &call.password)))
            }
            JoinMatch(call) => done(self.join_match(me, call)),
            GetPlayerSkill(call) if let Some(skills) = self.skills_at_hand(call.player_id) => {
                result(Ok(skills))
            }
            call => Box::pin(self.answer_from_store(me, call)).await,
        }
    }

    async fn answer_from_store(&self, me: PlayerId, call: Call) -> Result<String> {
        use Call::*;
        match call {
            SignOut(call) => done(self.sign_out(me, &call.auth_ticket).await),
            ChangePassword(call) => done(self.change_password(me, &call).await),
            DeleteAccount(call) => done(self.delete_account(me, &call.password).await),
            GetProfile(call) => result(self.profiles(me, few(&call.player_ids)?).await),
            GetBanStatus(call) => {
                call.players.iter().try_for_each(|named| own(me, *named).map(drop))?;
                result(self.ban_status(me))
            }
            GetStorage(call) => {
                result(self.load_saves(own(me, call.player_id)?, &call.items).await)
            }
            SetStorage(call) => done(self.save(own(me, call.player_id)?, &call).await),
            GetEarlierCopy(call) => {
                result(self.earlier_copy(own(me, call.player_id)?, &call).await)
            }
            GetFriends(_) => result(self.friends(me).await),
            AddFriend(call) => result(self.add_friend(me, &call.player_name).await),
            AcceptFriend(call) => result(self.accept_friend(me, call.player_id).await),
            RemoveFriend(call) => result(self.part_from(me, call.player_id, false).await),
            BlockPlayer(call) => result(self.part_from(me, call.player_id, true).await),
            UnblockPlayer(call) => result(self.unblock(me, call.player_id).await),
            GetPlayerSkill(call) => result(self.skills(call.player_id).await),
            GetPlayersSkills(call) => result(self.players_skills(few(&call.player_ids)?).await),
            GetSkillLeaderboard(call) => result(self.leaderboard(call.playlist).await),
            GetLeaderboardValue(call) => {
                result(self.leaderboard_value(call.playlist, call.player_id).await)
            }
            GetMatchHistory(call) => result(self.history(own(me, call.player_id)?).await),
            call => Box::pin(self.answer_economy(me, call)).await,
        }
    }

    pub(super) async fn answer_host(&self, host: &str, call: Call) -> Result<String> {
        match call {
            Call::UpdateGameServer(call) => done(self.lobby().update_host(host, call, self.now())),
            Call::ReservationsReady(call) => done(self.lobby().send_players(host, &call)),
            Call::AddQuitter(call) => done(Box::pin(self.add_quitter(host, &call)).await),
            Call::UploadReplay(call) => done(Box::pin(self.upload_replay(host, &call)).await),
            Call::RecordMatchResults(call) => {
                done(Box::pin(self.record_result(host, call.record)).await)
            }
            _ => misplaced(),
        }
    }
}
