//! The player's balances, and their ledger.

use soccar_account::AccountRequest;
use soccar_psynet::economy::{CREDITS, TOURNAMENT_CREDITS, thousands};
use soccar_psynet::records::Currency;
use soccar_psynet::services::GetLedger;

use crate::parts::lists::{BAD, GOOD, Row, add_list};
use crate::parts::sheets::{ago, figures, two_lines};
use crate::parts::shop::amount;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), refresh, ..Definition::new("wallet", page) };

fn page(Context { account, .. }: Context) -> Page {
    let mut page = sheet("WALLET");
    let inventory = account.inventory();
    let balance = |(name, id)| (name, thousands(inventory.wallet.amount(id)));
    figures(
        &mut page,
        90.0,
        &[("CREDITS", CREDITS), ("TOURNAMENT CREDITS", TOURNAMENT_CREDITS)].map(balance),
    );
    let rows = inventory.ledger.entries.iter().enumerate().map(|(index, entry)| {
        let change = amount(&Currency { id: entry.currency_id, amount: entry.amount });
        let (change, rgb) =
            if entry.amount < 0 { (change, BAD) } else { (format!("+{change}"), GOOD) };
        let face = two_lines(
            [&entry.cause, &ago(account.time() - entry.time)],
            [&change, &format!("BALANCE {}", thousands(entry.balance))],
            rgb,
        );
        Row::to_read(format!("entry-{}", index + 1), face)
    });
    add_list(
        &mut page,
        176.0,
        rows.collect(),
        "Matches, tournaments and codes pay into it. No real money does.",
    );
    footer(&mut page, []);
    page
}

fn refresh(context: Context, tick: Tick) -> Vec<AccountRequest> {
    if tick.every(10) {
        vec![AccountRequest::call(GetLedger { player_id: context.account.id() })]
    } else {
        Vec::new()
    }
}
