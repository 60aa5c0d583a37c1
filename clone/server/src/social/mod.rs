//! Friends, parties and chat.

mod friends;
mod parties;

use std::collections::BTreeSet;

pub(crate) use friends::friends_and_blocked;
pub(crate) use parties::Group;
use soccar_psynet::limits::{LONGEST_MESSAGE, LONGEST_PRESENCE, is_line};
use soccar_psynet::pushes::{FriendStatusUpdate, IndividualChat};
use soccar_psynet::services::SendIndividualChat;
use soccar_psynet::{ErrorType, PlayerId};

use crate::error::{Result, refuse, require};
use crate::lobby::Lobby;

fn check_line(text: &str, longest: usize) -> Result<()> {
    if is_line(text, longest) {
        Ok(())
    } else {
        refuse(
            ErrorType::InvalidParameters,
            format!("Write 1 to {longest} characters on one line."),
        )
    }
}

impl Lobby {
    pub fn tell_friends(&mut self, id: PlayerId, name: String, friends: &BTreeSet<PlayerId>) {
        let update = FriendStatusUpdate { from_player: self.player(id, name) };
        friends.iter().for_each(|friend| self.push(*friend, update.clone()));
    }

    pub fn set_presence(&mut self, me: PlayerId, presence: String) -> Result<()> {
        if !presence.is_empty() {
            check_line(&presence, LONGEST_PRESENCE)?;
        }
        let online = self.present(me)?;
        if std::mem::replace(&mut online.presence, presence) != online.presence {
            let (name, friends) = (online.name.clone(), online.friends.clone());
            self.tell_friends(me, name, &friends);
        }
        Ok(())
    }

    pub fn whisper(
        &mut self,
        me: PlayerId,
        SendIndividualChat { player_id, message }: SendIndividualChat,
    ) -> Result<()> {
        require(
            self.present(me)?.friends.contains(&player_id),
            ErrorType::AccessDenied,
            "You can write only to friends.",
        )?;
        check_line(&message, LONGEST_MESSAGE)?;
        let from_player = self.player(me, self.name(me));
        self.present(player_id)
            .map(|friend| friend.line.push(IndividualChat { from_player, message }))
    }
}
