//! Friends, parties and chat.

mod friends;
mod parties;

use std::collections::BTreeSet;

pub(crate) use friends::friends_and_blocked;
pub(crate) use parties::LiveParty;
use soccar_psynet::ErrorType::*;
use soccar_psynet::PlayerId;
use soccar_psynet::limits::{LONGEST_MESSAGE, LONGEST_PRESENCE, is_line};
use soccar_psynet::pushes::{FriendStatusUpdate, IndividualChat};
use soccar_psynet::services::SendIndividualChat;

use crate::error::{Result, refuse, require};
use crate::lobby::Lobby;

fn check_line(text: &str, longest: usize) -> Result<()> {
    if is_line(text, longest) {
        Ok(())
    } else {
        refuse(InvalidParameters, format!("Write 1 to {longest} characters on one line."))
    }
}

impl Lobby {
    pub fn tell_friends(&mut self, id: PlayerId, name: String, friends: &BTreeSet<PlayerId>) {
        let update = FriendStatusUpdate { from_player: self.player(id, name) };
        for friend in friends {
            self.push(*friend, update.clone());
        }
    }

    pub fn set_presence(&mut self, me: PlayerId, presence: String) -> Result<()> {
        if !presence.is_empty() {
            check_line(&presence, LONGEST_PRESENCE)?;
        }
        let online = self.online_mut(me)?;
        if std::mem::replace(&mut online.presence, presence) != online.presence {
            let name = online.name.clone();
            let friends = online.friends.clone();
            self.tell_friends(me, name, &friends);
        }
        Ok(())
    }

    pub fn send_direct_message(
        &mut self,
        me: PlayerId,
        SendIndividualChat { player_id, message }: SendIndividualChat,
    ) -> Result<()> {
        require(
            self.online_mut(me)?.friends.contains(&player_id),
            AccessDenied,
            "You can write only to friends.",
        )?;
        check_line(&message, LONGEST_MESSAGE)?;
        let from_player = self.player(me, self.name(me));
        self.online_mut(player_id)
            .map(|friend| friend.outbox.push(IndividualChat { from_player, message }))
    }
}
