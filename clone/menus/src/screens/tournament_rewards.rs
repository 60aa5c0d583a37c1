//! What the scheduled tournaments pay.

use soccar_account::AccountRequest;
use soccar_psynet::economy::{WEEKLY_PLACINGS, thousands};
use soccar_psynet::records::ShopKind;
use soccar_psynet::services::GetCycleData;

use crate::parts::lists::add_list;
use crate::parts::new_item::announce_new_item;
use crate::parts::sheets::figures;
use crate::parts::shop::turns_to;
use crate::parts::tournaments::{placing_row, tournaments_sheet};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    on_tick: announce_new_item,
    refresh,
    ..Definition::new("tournament-rewards", page)
};

fn page(context @ Context { account, .. }: Context) -> Page {
    let mut page = tournaments_sheet(account, Screen::TournamentRewards);
    let cycle = &account.known.tournaments.cycle;
    let bonus = cycle.weekly_currencies.first().map_or(0, |bonus| bonus.amount);
    let left_h = (cycle.week_end_time - account.time()).max(0) / 3600;
    figures(
        &mut page,
        128.0,
        &[
            ("THIS WEEK'S BONUS", thousands(bonus)),
            ("THE WEEK ENDS IN", format!("{} D {} H", left_h / 24, left_h % 24)),
        ],
    );
    let help = format!(
        "Scheduled tournaments pay Tournament Credits, and more for each round that you win and for a higher rank. \
        Your {WEEKLY_PLACINGS} best placings of a week earn a bonus, and a win earns a title. Spend the Credits on cups."
    );
    page.scenery.push(paragraph(&help, 15.0, 610.0, context).moved(38.0, 228.0));
    let best = cycle
        .weeks
        .iter()
        .flat_map(|week| &week.results)
        .map(|placing| placing_row(placing, placing.weekly_bonus, account));
    add_list(&mut page, 304.0, best.collect(), "Win a round to earn a bonus this week.");
    footer(
        &mut page,
        [button("BUY CUPS", both(opens(Screen::Shop), turns_to(ShopKind::Tournament)))],
    );
    page
}

fn refresh(context: Context, tick: Tick) -> Vec<AccountRequest> {
    if tick.every(30) {
        vec![AccountRequest::call(GetCycleData { player_id: context.account.id() })]
    } else {
        Vec::new()
    }
}
