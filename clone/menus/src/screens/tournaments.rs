//! The scheduled tournaments.

use soccar_account::AccountRequest;
use soccar_psynet::services::{GetSchedule, GetSubscriptions};

use crate::parts::lists::{BAD, add_list, duration};
use crate::parts::new_item::announce_new_item;
use crate::parts::tournaments::{own_button, tournament_row, tournaments_sheet};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    on_tick: announce_new_item,
    refresh,
    ..Definition::new("tournaments", page)
};

fn page(Context { account, .. }: Context) -> Page {
    let mut page = tournaments_sheet(account, Screen::Tournaments);
    let tournaments = &account.known.tournaments;
    let banned_s = tournaments.subscriptions.banned_until - account.time();
    page.scenery.extend((banned_s > 0).then(|| {
        words(format!("BANNED FOR LEAVING: {}", duration(banned_s as u64)), 15.0, BAD, 600.0)
            .moved(36.0, 516.0)
    }));
    add_list(
        &mut page,
        128.0,
        tournaments.scheduled.iter().map(|about| tournament_row(about, account)).collect(),
        "Nothing is scheduled.",
    );
    footer(&mut page, own_button(account));
    page
}

fn refresh(context: Context, tick: Tick) -> Vec<AccountRequest> {
    if tick.every(5) {
        vec![
            AccountRequest::call(GetSchedule {}),
            AccountRequest::call(GetSubscriptions { player_id: context.account.id() }),
        ]
    } else {
        Vec::new()
    }
}
