//! The party with its invitations, and messages to it or to a friend.

use soccar_psynet::limits::LONGEST_MESSAGE;
use soccar_psynet::services::{JoinParty, LeaveParty, SendPartyChatMessage};
use soccar_ui::widgets::{Value, Widget};

use super::*;
use crate::hud::style::GOLD;

const LINES: usize = 16;

pub(super) fn page(Sight { account, .. }: Sight) -> Page {
    let (mut page, known) = (sheet("PARTY"), &account.known);
    let invites = known.invites.iter().map(|invite| Row {
        id: format!("invitation-{}", invite.party_id),
        label: format!("Join {}", invite.username),
        face: person_row(&invite.username, "Invites you: select to join", GOLD),
        act: calls(JoinParty { join_id: String::new(), party_id: invite.party_id.clone() }),
    });
    let members = known.party.iter().enumerate().map(|(index, member)| {
        friends::row(
            member.user_id,
            &member.user_name,
            if index == 0 { "Leader" } else { "Member" },
            GOOD,
        )
    });
    list(
        &mut page,
        100.0,
        invites.chain(members).collect(),
        "You are not in a party. Invite a friend to make one.",
    );
    let declines = known.invites.iter().fold(act(|_| {}), |so_far, invite| {
        both(so_far, wishes(Wish::Decline(invite.party_id.clone())))
    });
    let is_in_one = !known.party.is_empty();
    let buttons = [
        Some(button("INVITE", goes(Place::Friends))),
        is_in_one.then(|| button("CHAT", goes(Place::Messages(None)))),
        is_in_one
            .then(|| button("LEAVE PARTY", calls(LeaveParty { party_id: known.party_id.clone() }))),
        (!known.invites.is_empty()).then(|| button("DECLINE", declines)),
    ];
    footer(&mut page, buttons.into_iter().flatten());
    page
}

pub(super) fn messages(sight @ Sight { account, .. }: Sight) -> Page {
    let Some(Screen::Backend(Place::Messages(with))) = sight.menus.screen() else {
        return Page::default();
    };
    let (mut page, known) =
        (sheet(if with.is_some() { "MESSAGES" } else { "PARTY CHAT" }), &account.known);
    let friend = known.friends.friends.iter().find(|friend| Some(friend.player_id) == with);
    page.scenery.extend(
        friend.map(|friend| at_right(&friend.player_name, 20.0, GOLD, 340.0).moved(654.0, 54.0)),
    );
    let mut lines = Vec::new();
    for message in known.messages.iter().rev().filter(|message| message.with == with).take(LINES) {
        let ink = if message.speaker == account.name() { PALE } else { GOLD };
        let speaker = text(format!("{}: ", message.speaker), 17.0)
            .aligned(Align::Left)
            .within(280.0)
            .coloured(rgba(ink, 1.0));
        let indent = speaker.width(sight.assets.pack());
        let rows = text(&message.text, 17.0).aligned(Align::Left).wrapped(
            610.0,
            indent,
            sight.assets.pack(),
        );
        lines.extend(rows.into_iter().enumerate().rev().map(|(index, row)| match index {
            0 => Node::group(
                "",
                [Node::text("", speaker.clone()), Node::text("", row).moved(indent, 0.0)],
            ),
            _ => Node::text("", row),
        }));
    }
    page.scenery.extend(lines.is_empty().then(|| {
        words("Messages are kept only until you close the game.", 17.0, PALE, 610.0)
            .moved(38.0, 456.0)
    }));
    let placed = (0_u8..)
        .zip(lines)
        .take(LINES)
        .map(|(index, line)| line.moved(38.0, 456.0 - 23.0 * f32::from(index)));
    page.scenery.push(Node::group("log", placed));
    let party_id = known.party_id.clone();
    let sends = act(move |turn| match (turn.value.clone(), with) {
        (Value::Entered(text), _) if text.trim().is_empty() => {}
        (Value::Entered(text), Some(friend)) => turn.menus.wishes.push(Wish::Whisper(friend, text)),
        (Value::Entered(message), None) => turn
            .menus
            .wishes
            .push(Wish::call(SendPartyChatMessage { message, party_id: party_id.clone() })),
        _ => {}
    });
    let field = Widget::Field {
        text: String::new(),
        placeholder: "Write a message".into(),
        longest: LONGEST_MESSAGE,
    };
    page.add(Control::new("MESSAGE", Rect::new(34.0, 486.0, 620.0, 36.0), field, sends).bare());
    footer(&mut page, []);
    page
}
