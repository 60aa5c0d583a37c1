//! The messages with a friend, or with the party.

use soccar_account::AccountRequest;
use soccar_psynet::limits::LONGEST_MESSAGE;
use soccar_psynet::services::SendPartyChatMessage;
use soccar_ui::widgets::Value;

use crate::parts::lists::at_right;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("messages", page) };
const LINES: usize = 16;

fn page(context @ Context { account, .. }: Context) -> Page {
    let Some(Screen::Messages(with)) = context.menus.screen() else {
        return Page::default();
    };
    let mut page = sheet(if with.is_some() { "MESSAGES" } else { "PARTY CHAT" });
    let known = &account.known;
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
        let indent = speaker.width(context.assets.pack());
        let rows = text(&message.text, 17.0).aligned(Align::Left).wrapped(
            610.0,
            indent,
            context.assets.pack(),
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
    let sends = handler(move |cx| match (cx.value.clone(), with) {
        (Value::Entered(text), _) if text.trim().is_empty() => {}
        (Value::Entered(text), Some(friend)) => {
            cx.account_requests.push(AccountRequest::Whisper(friend, text))
        }
        (Value::Entered(message), None) => {
            cx.account_requests.push(AccountRequest::call(SendPartyChatMessage {
                message,
                party_id: party_id.clone(),
            }))
        }
        _ => {}
    });
    let field = Widget::Field {
        text: String::new(),
        placeholder: "Write a message".into(),
        longest: LONGEST_MESSAGE,
    };
    page.add(Control::new("MESSAGE", sheet_row(486.0, 36.0), field, sends).bare());
    footer(&mut page, []);
    page
}
