//! The party bar: who is with the player, and how their search stands.

use soccar_account::Account;
use soccar_ui::widgets::STAGE;
use soccar_ui::widgets::skin::shaded;
use soccar_view::style::{initial, lettering, star};

use super::lists::{BAD, GOOD, at_right, centred, duration};
use crate::prelude::*;

pub const PARTY_BAR: &str = "party-bar";
/// With more members than this, there is room only for their initials.
const MOST_NAMED: usize = 4;

fn connection_status(account: &Account) -> Option<(String, u32)> {
    match account.searched_s() {
        Some(seconds) => Some((format!("SEARCHING {}", duration(seconds)), GOLD)),
        None if !account.is_signed_in() => account.login().map(|_| ("OFFLINE".into(), BAD)),
        None if account.own_tournament().is_some() => Some(("IN A TOURNAMENT".into(), GOLD)),
        None if !account.known.invites.is_empty() => Some(("PARTY INVITATION".into(), GOLD)),
        None => Some(("ONLINE".into(), GOOD)),
    }
}

/// In the task bar of the `whole` frame.
pub fn party_bar(Context { account, .. }: Context, whole: Rect) -> Option<Node> {
    let (state, rgb) = connection_status(account)?;
    let party = &account.known.party;
    let mut parts = vec![at_right(state, 14.0, rgb, 150.0).moved(whole.size().x - 16.0, 684.0)];
    let is_named = party.len() <= MOST_NAMED;
    let members = if party.len() > 1 { &party[..] } else { &[] };
    for (index, member) in (0_u8..).zip(members) {
        let mut chip = vec![
            shaded(
                Rect::new(0.0, 646.0, 44.0, 44.0),
                3.0,
                [rgba(0x2c6590, 1.0), rgba(0x0a2440, 1.0)],
            ),
            centred(initial(&member.user_name), 24.0, 0xffffff, 36.0).moved(22.0, 668.0),
        ];
        chip.extend((index == 0).then(|| {
            Node::shape("leader", star(5, [9.0, 4.0]), soccar_ui::Fill::Solid(rgba(GOLD, 1.0)))
                .moved(2.0, 648.0)
        }));
        chip.extend(
            is_named.then(|| words(&member.user_name, 14.0, 0xffffff, 110.0).moved(50.0, 684.0)),
        );
        parts.push(
            Node::group("", chip)
                .moved(430.0 + f32::from(index) * if is_named { 168.0 } else { 52.0 }, 0.0),
        );
    }
    Some(Node::group(PARTY_BAR, parts).moved(whole.min.x, whole.max.y - STAGE.max.y))
}

/// In play, while a search goes on.
pub fn search_reminder(account: &Account, whole: Rect) -> Option<Node> {
    let words = text(format!("SEARCHING {}", duration(account.searched_s()?)), 18.0)
        .aligned(Align::Left)
        .coloured(rgba(GOLD, 1.0));
    Some(
        Node::group("search-reminder", [lettering(words)])
            .moved(whole.min.x + 20.0, whole.max.y - 60.0),
    )
}
