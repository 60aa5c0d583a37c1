//! Parties. One lasts while it has a member, and any change of its members or its leader ends its search.

use std::collections::BTreeMap;

use soccar_psynet::ErrorType::*;
use soccar_psynet::facts::{INVITE_S, LARGEST_PARTY};
use soccar_psynet::limits::{LONGEST_MESSAGE, MOST_IDS};
use soccar_psynet::pushes::PartyChange::{self, *};
use soccar_psynet::pushes::PartySystem;
use soccar_psynet::records::*;
use soccar_psynet::services::*;

use super::check_line;
use crate::error::{Result, refuse, require, required};
use crate::lobby::Lobby;
use crate::secrets::digest;

const CHANGED: &str = "The party has changed, so the search has ended.";

pub(crate) struct LiveParty {
    /// The leader is the first member.
    party: Party,
    invites: BTreeMap<PlayerId, Invite>,
}

impl LiveParty {
    pub fn members(&self) -> Vec<PlayerId> {
        self.party.members.iter().map(|member| member.user_id).collect()
    }

    pub fn expire_invites(&mut self, now: i64) {
        self.invites.retain(|_, invite| invite.invited_at + i64::from(INVITE_S) > now);
    }

    pub fn shift_invites(&mut self, step_s: i64) {
        for invite in self.invites.values_mut() {
            invite.invited_at += step_s;
        }
    }

    fn lead(&mut self, index: usize) {
        self.party.members[..=index].rotate_right(1);
        for (place, member) in self.party.members.iter_mut().enumerate() {
            member.role = if place == 0 { Role::Owner } else { Role::Member };
        }
    }
}

impl Lobby {
    /// The members of a player's party, leader first, or only that player if they have no party.
    pub fn party_or_self(&self, id: PlayerId) -> Vec<PlayerId> {
        let party =
            self.online.get(&id).and_then(|online| self.parties.get(online.party.as_ref()?));
        party.map_or(vec![id], LiveParty::members)
    }

    fn own_party(&mut self, me: PlayerId, party_id: &str) -> Result<&mut LiveParty> {
        let group = self.parties.get_mut(party_id).filter(|group| group.members().contains(&me));
        required(group, PartyNotFound, "You are not in that party.")
    }

    fn led_party(&mut self, me: PlayerId, party_id: &str) -> Result<&mut LiveParty> {
        let group = self.own_party(me, party_id)?;
        require(group.members()[0] == me, UserNotOwner, "Only the party's leader can do that.")
            .map(|()| group)
    }

    fn notice(
        &self,
        party_id: &str,
        change: PartyChange,
        [from, about]: [PlayerId; 2],
        now: i64,
    ) -> PartySystem {
        PartySystem {
            party_id: party_id.into(),
            notification_type: change,
            from_user_id: from,
            from_user_name: self.name(from),
            created_at: now,
            for_user_id: about,
            members: self
                .parties
                .get(party_id)
                .map(|group| group.party.members.clone())
                .unwrap_or_default(),
            ..PartySystem::default()
        }
    }

    fn tell_party(&mut self, notice: &PartySystem) {
        for member in &notice.members {
            self.push(member.user_id, notice.clone());
        }
    }

    /// Someone who has a party already gets that one.
    pub fn create_party(
        &mut self,
        me: PlayerId,
        [party_id, join_id]: [String; 2],
        now: i64,
    ) -> Result<Party> {
        if let Some(own) = self.online_mut(me)?.party.clone() {
            return Ok(self.own_party(me, &own)?.party.clone());
        }
        let info =
            PartyInfo { party_id: party_id.clone(), created_at: now, created_by: me, join_id };
        self.parties.insert(
            party_id.clone(),
            LiveParty { party: Party { info, members: Vec::new() }, invites: BTreeMap::new() },
        );
        self.enter(me, &party_id, now)
    }

    fn enter(&mut self, me: PlayerId, party_id: &str, now: i64) -> Result<Party> {
        self.stop_search(me, CHANGED);
        self.leave_party(me, PartyUserLeft, now);
        let online = self.online_mut(me)?;
        online.party = Some(party_id.into());
        let user_name = online.name.clone();
        let group =
            required(self.parties.get_mut(party_id), PartyNotFound, "That party has broken up.")?;
        group.invites.remove(&me);
        group.party.members.push(PartyMember {
            party_id: party_id.into(),
            user_id: me,
            user_name,
            joined_at: now,
            role: Role::Member,
        });
        group.lead(0);
        Ok(group.party.clone())
    }

    /// Needs an invitation, or the party's `JoinID`, which only its members know.
    pub fn join_party(&mut self, me: PlayerId, call: &JoinParty, now: i64) -> Result<Party> {
        let group =
            required(self.parties.get(&call.party_id), PartyNotFound, "That party has broken up.")?;
        let members = group.members();
        if members.contains(&me) {
            return Ok(group.party.clone());
        }
        let knows_the_way =
            !call.join_id.is_empty() && digest(&call.join_id) == digest(&group.party.info.join_id);
        require(
            knows_the_way || group.invites.contains_key(&me),
            MissingOrExpiredInvite,
            "You have no invitation to that party.",
        )?;
        require(members.len() < LARGEST_PARTY, PartyIsFull, "That party is full.")?;
        self.stop_search(members[0], CHANGED);
        let party = self.enter(me, &call.party_id, now)?;
        self.tell_party(&self.notice(&call.party_id, PartyUserJoined, [me, me], now));
        Ok(party)
    }

    pub fn invites(&self, me: PlayerId) -> Invites {
        Invites {
            invites: self
                .parties
                .values()
                .filter_map(|group| group.invites.get(&me).cloned())
                .collect(),
        }
    }

    pub fn invite(
        &mut self,
        me: PlayerId,
        SendPartyInvite { invitee_id, party_id }: &SendPartyInvite,
        now: i64,
    ) -> Result<()> {
        let members = self.own_party(me, party_id)?.members();
        require(
            !members.contains(invitee_id),
            InvalidParameters,
            "That player is in your party already.",
        )?;
        require(members.len() < LARGEST_PARTY, PartyIsFull, "Your party is full.")?;
        if !self.online_mut(*invitee_id)?.blocked.contains(&me) {
            let invite = Invite {
                user_id: me,
                username: self.name(me),
                party_id: party_id.clone(),
                invited_at: now,
            };
            self.own_party(me, party_id)?.invites.insert(*invitee_id, invite);
            self.push(*invitee_id, self.notice(party_id, PartyUserInvited, [me, *invitee_id], now));
        }
        Ok(())
    }

    pub fn quit_party(&mut self, me: PlayerId, party_id: &str, now: i64) -> Result<()> {
        self.own_party(me, party_id)?;
        self.leave_party(me, PartyUserLeft, now);
        Ok(())
    }

    /// Returns the party that they were in.
    fn take_out(&mut self, id: PlayerId) -> Option<String> {
        self.online.get(&id)?.party.as_ref()?;
        self.stop_search(id, CHANGED);
        let party_id = self.online.get_mut(&id)?.party.take()?;
        let group = self.parties.get_mut(&party_id)?;
        group.party.members.retain(|member| member.user_id != id);
        if group.party.members.is_empty() {
            self.parties.remove(&party_id);
        } else {
            group.lead(0);
        }
        Some(party_id)
    }

    pub fn leave_party(&mut self, id: PlayerId, how: PartyChange, now: i64) {
        if let Some(party_id) = self.take_out(id) {
            self.tell_party(&self.notice(&party_id, how, [id, id], now));
        }
    }

    pub fn change_party_owner(
        &mut self,
        me: PlayerId,
        call: &ChangePartyOwner,
        now: i64,
    ) -> Result<()> {
        let index = self
            .led_party(me, &call.party_id)?
            .members()
            .iter()
            .position(|id| *id == call.new_owner_id);
        let index = required(index, MemberNotFound, "That player is not in your party.")?;
        self.stop_search(me, CHANGED);
        self.own_party(me, &call.party_id)?.lead(index);
        self.tell_party(&self.notice(
            &call.party_id,
            PartyOwnerChanged,
            [me, call.new_owner_id],
            now,
        ));
        Ok(())
    }

    /// The party's `JoinID` stops working, since those who were kicked know it.
    pub fn kick(&mut self, me: PlayerId, call: &KickPartyMembers, now: i64) -> Result<()> {
        let group = self.led_party(me, &call.party_id)?;
        let members = group.members();
        require(!call.members.contains(&me), CannotKickSelf, "You cannot kick yourself.")?;
        if call.members.len() > MOST_IDS || !call.members.iter().all(|id| members.contains(id)) {
            return refuse(MemberNotFound, "That player is not in your party.");
        }
        group.party.info.join_id.clear();
        for id in &call.members {
            if self.take_out(*id).is_some() {
                let notice = PartySystem {
                    kick_reason: call.kick_reason,
                    ..self.notice(&call.party_id, PartyUserKicked, [me, *id], now)
                };
                self.tell_party(&notice);
                self.push(*id, notice);
            }
        }
        Ok(())
    }

    /// The sender gets the message too, so that everyone sees the same order.
    pub fn party_chat(
        &mut self,
        me: PlayerId,
        call: &SendPartyChatMessage,
        now: i64,
    ) -> Result<()> {
        let members = self.own_party(me, &call.party_id)?.members();
        check_line(&call.message, LONGEST_MESSAGE)?;
        let notice = self.notice(&call.party_id, PartyChat, [me, PlayerId::default()], now);
        let notice = PartySystem { content: PartySystem::encoded(&call.message), ..notice };
        for id in members {
            if !self.has_blocked(id, me) {
                self.push(id, notice.clone());
            }
        }
        Ok(())
    }
}
