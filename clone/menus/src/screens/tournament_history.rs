//! The player's placings in past tournaments.

use soccar_account::AccountRequest;
use soccar_psynet::services::GetSubscriptions;

use crate::parts::lists::add_list;
use crate::parts::tournaments::{placing_row, tournaments_sheet};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    refresh,
    ..Definition::new("tournament-history", page)
};

fn page(Context { account, .. }: Context) -> Page {
    let mut page = tournaments_sheet(account, Screen::TournamentHistory);
    let rows = account
        .known
        .tournaments
        .subscriptions
        .results
        .iter()
        .map(|placing| placing_row(placing, placing.credits, account));
    add_list(
        &mut page,
        128.0,
        rows.collect(),
        "The tournaments that you play will be listed here.",
    );
    footer(&mut page, []);
    page
}

fn refresh(context: Context, tick: Tick) -> Vec<AccountRequest> {
    if tick.every(30) {
        vec![AccountRequest::call(GetSubscriptions { player_id: context.account.id() })]
    } else {
        Vec::new()
    }
}
