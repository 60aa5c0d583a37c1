//! The party, and invitations to one.

use soccar_account::AccountRequest;
use soccar_psynet::services::{JoinParty, LeaveParty};

use crate::parts::friends::friend_row;
use crate::parts::lists::{GOOD, Row, add_list, person_row};
use crate::parts::playlists::refresh_lobby;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    refresh: refresh_lobby,
    ..Definition::new("party", page)
};

fn page(Context { account, .. }: Context) -> Page {
    let mut page = sheet("PARTY");
    let known = &account.known;
    let invites = known.invites.iter().map(|invite| Row {
        id: format!("invitation-{}", invite.party_id),
        label: format!("Join {}", invite.username),
        face: person_row(&invite.username, "Invites you: select to join", GOLD),
        handler: calls(JoinParty { join_id: String::new(), party_id: invite.party_id.clone() }),
    });
    let members = known.party.iter().enumerate().map(|(index, member)| {
        friend_row(
            member.user_id,
            &member.user_name,
            if index == 0 { "Leader" } else { "Member" },
            GOOD,
        )
    });
    add_list(
        &mut page,
        100.0,
        invites.chain(members).collect(),
        "You are not in a party. Invite a friend to make one.",
    );
    let declines = known.invites.iter().fold(handler(|_| {}), |so_far, invite| {
        both(so_far, requests(AccountRequest::Decline(invite.party_id.clone())))
    });
    let is_in_one = !known.party.is_empty();
    let buttons = [
        Some(button("INVITE", opens(Screen::Friends))),
        is_in_one.then(|| button("CHAT", opens(Screen::Messages(None)))),
        is_in_one
            .then(|| button("LEAVE PARTY", calls(LeaveParty { party_id: known.party_id.clone() }))),
        (!known.invites.is_empty()).then(|| button("DECLINE", declines)),
    ];
    footer(&mut page, buttons.into_iter().flatten());
    page
}
