//! The tournaments that players have made.

use soccar_account::AccountRequest;
use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::records::TourSearch;
use soccar_psynet::services::GetPublicTournaments;

use crate::parts::lists::add_list;
use crate::parts::online_form::online_form;
use crate::parts::tournaments::{own_button, tournament_row, tournaments_sheet};
use crate::prelude::*;
use crate::state::online::OnlineState;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    refresh,
    ..Definition::new("custom-tournaments", page)
};

fn page(context @ Context { account, .. }: Context) -> Page {
    let mut form =
        online_form(tournaments_sheet(account, Screen::CustomTournaments), context, 128.0, 1);
    form.text("SEARCH", "Part of a title", LONGEST_NAME, |fields| &mut fields.search);
    let mut page = form.page;
    for field in page.controls.iter_mut().filter(|control| control.scrolls) {
        let asks = handler(|cx| cx.account_requests.push(search_tournaments(&cx.menus.online)));
        field.scrolls = false;
        field.message = both(field.message.clone(), asks);
    }
    let rows = account.known.tournaments.custom.iter().map(|about| tournament_row(about, account));
    add_list(
        &mut page,
        166.0,
        rows.collect(),
        "No custom tournament was found. You can create one.",
    );
    footer(
        &mut page,
        [button("CREATE", opens(Screen::CreateTournament))].into_iter().chain(own_button(account)),
    );
    page
}

fn refresh(context: Context, tick: Tick) -> Vec<AccountRequest> {
    if tick.every(5) { vec![search_tournaments(&context.menus.online)] } else { Vec::new() }
}

fn search_tournaments(online: &OnlineState) -> AccountRequest {
    AccountRequest::call(GetPublicTournaments {
        search: TourSearch { text: online.fields.search.clone() },
    })
}
