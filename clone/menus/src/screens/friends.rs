//! The list of friends, requests and blocked players.

use soccar_account::AccountRequest;
use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::records::Player;
use soccar_psynet::records::Presence;
use soccar_psynet::services::AddFriend;
use soccar_ui::widgets::{Value, slug};

use crate::parts::friends::friend_row;
use crate::parts::lists::add_list;
use crate::parts::lists::{BAD, GOOD};
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("friends", page) };
const GREY: u32 = 0x8494a4;

fn page(Context { account, .. }: Context) -> Page {
    let mut page = sheet("FRIENDS");
    let lists = &account.known.friends;
    let adds = handler(|cx| match &cx.value {
        Value::Entered(name) if !name.trim().is_empty() => {
            cx.account_requests.push(AccountRequest::call(AddFriend { player_name: name.clone() }))
        }
        _ => {}
    });
    let field = Widget::Field {
        text: String::new(),
        placeholder: "Their name".into(),
        longest: LONGEST_NAME,
    };
    page.add(Control::new("ADD A FRIEND", sheet_row(100.0, 40.0), field, adds));
    let mut friends: Vec<_> = lists.friends.iter().collect();
    friends.sort_by_cached_key(|friend| {
        (friend.presence_state == Presence::Offline, slug(&friend.player_name))
    });
    let has_written = |friend: &Player| {
        account
            .known
            .messages
            .iter()
            .any(|message| message.is_unread && message.with == Some(friend.player_id))
    };
    let rows = (lists.incoming.iter().map(|each| (each, ("Wants to be your friend", GOLD))))
        .chain(friends.into_iter().map(|each| {
            (each, if has_written(each) { ("New message", GOLD) } else { presence(each) })
        }))
        .chain(lists.outgoing.iter().map(|each| (each, ("Request sent", GREY))))
        .chain(lists.blocked.iter().map(|each| (each, ("Blocked", BAD))));
    let rows = rows
        .map(|(player, (note, rgb))| friend_row(player.player_id, &player.player_name, note, rgb));
    add_list(
        &mut page,
        156.0,
        rows.collect(),
        "Nobody yet. Add a friend by the name of their account.",
    );
    footer(&mut page, []);
    page
}

fn presence(player: &Player) -> (&str, u32) {
    match player.presence_state {
        Presence::Online if player.presence_info.is_empty() => ("Online", GOOD),
        Presence::Online => (&player.presence_info, GOOD),
        Presence::Offline => ("Offline", GREY),
    }
}
