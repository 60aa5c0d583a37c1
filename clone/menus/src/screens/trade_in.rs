//! Trading five items in for a better one.

use soccar_psynet::economy::{QUALITIES, TRADE_IN_COUNT};
use soccar_psynet::records::Product;

use crate::parts::inventory::{add_item_tile, inventory_sheet, stacks};
use crate::parts::new_item::announce_new_item;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    on_tick: announce_new_item,
    shows_products: true,
    ..Definition::new("trade-in", page)
};

fn page(context @ Context { account, menus, .. }: Context) -> Page {
    let mut page = inventory_sheet(account, Screen::TradeIn);
    let inventory = account.inventory();
    let is_picked = |product: &&Product| {
        menus.online.picked.iter().any(|instance| instance == product.instance())
    };
    let picked: Vec<String> =
        inventory.items.iter().filter(is_picked).map(|product| product.instance().into()).collect();
    let quality = inventory.items.iter().find(is_picked).map(Product::quality);
    let mut stacks = stacks(inventory);
    stacks.retain(|(shown, _)| {
        shown.info.drops && inventory.tradable_qualities.contains(&shown.info.quality)
    });
    stacks.sort_by_key(|(shown, _)| shown.info.quality);
    page.scenery.extend(stacks.is_empty().then(|| {
        words("You have nothing that can be traded in.", 17.0, PALE, 610.0).moved(38.0, 160.0)
    }));
    for (shown, alike) in stacks {
        let (taken, left): (Vec<&Product>, Vec<_>) = alike.iter().copied().partition(is_picked);
        // A press picks one more, and the press after the last puts them all back.
        let next = match left.first() {
            Some(one) if picked.len() < TRADE_IN_COUNT => {
                [&picked[..], &[one.instance().into()]].concat()
            }
            _ => picked
                .iter()
                .filter(|instance| taken.iter().all(|own| own.instance() != *instance))
                .cloned()
                .collect(),
        };
        let picks = match quality {
            Some(quality) if quality != shown.info.quality => {
                handler(|cx| cx.menus.refuse("The items of a trade-in are of one quality."))
            }
            _ => handler(move |cx| cx.menus.online.picked.clone_from(&next)),
        };
        let worn = if shown.painted.is_some_and(|painted| painted.is_worn_in(context.player)) {
            ", and you are wearing it"
        } else {
            ""
        };
        add_item_tile(
            &mut page,
            context,
            shown,
            (format!("{}/{}", taken.len(), alike.len()), !taken.is_empty()),
            picks,
            worn.into(),
        );
    }
    let label = match quality.and_then(|quality| QUALITIES.get(usize::from(quality) + 1)) {
        Some(next) => format!(
            "TRADE {} OF {TRADE_IN_COUNT} FOR ONE {} ITEM",
            picked.len(),
            next.to_uppercase()
        ),
        None => format!("PICK {TRADE_IN_COUNT} ITEMS OF ONE QUALITY"),
    };
    let is_ready = picked.len() == TRADE_IN_COUNT;
    sheet_buttons(
        &mut page,
        476.0,
        [button(label, confirms(Question::TradeIn)).with_id("trade").enabled(is_ready)],
    );
    footer(&mut page, [button("CLEAR", handler(|cx| cx.menus.online.picked.clear()))]);
    page
}
