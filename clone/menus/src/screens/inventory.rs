//! The items that the player owns on the backend.

use soccar_art::catalogue::Slot;
use soccar_psynet::economy::thousands;
use soccar_ui::widgets::skin::flat;

use crate::parts::inventory::{add_item_tile, inventory_sheet, stacks};
use crate::parts::lists::at_right;
use crate::parts::new_item::announce_new_item;
use crate::parts::new_item::uses;
use crate::parts::shop::odds;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    on_tick: announce_new_item,
    shows_products: true,
    ..Definition::new("inventory", page)
};

fn page(context @ Context { account, player, .. }: Context) -> Page {
    let mut page = inventory_sheet(account, Screen::Inventory);
    let inventory = account.inventory();
    let special = inventory.special_title().map(|(product, _)| product.product_id);
    for (shown, alike) in stacks(inventory) {
        let is_worn = match shown.painted {
            Some(painted) => {
                painted.is_worn_in(player) && (painted.slot != Slot::Title || special.is_none())
            }
            None => special == Some(shown.info.product_id),
        };
        let odds = odds(inventory, alike[0])
            .map(|odds| format!(". Open it for: {odds}"))
            .unwrap_or_default();
        let count = if alike.len() > 1 { format!("x{}", alike.len()) } else { String::new() };
        add_item_tile(
            &mut page,
            context,
            shown,
            (count, is_worn),
            uses(shown, alike[0].instance()),
            odds,
        );
    }
    let none = "Nothing yet. Each online match that you finish drops an item. Every Common item is yours already.";
    page.scenery.extend(
        inventory
            .items
            .is_empty()
            .then(|| paragraph(none, 17.0, 610.0, context).moved(38.0, 160.0)),
    );
    let xp = &inventory.xp;
    let bar = |share: f32| Rect::new(34.0, 512.0, 620.0 * share, 8.0);
    page.scenery.extend([
        words(format!("ONLINE LEVEL {}", xp.level), 17.0, GOLD, 300.0)
            .named("level")
            .moved(36.0, 494.0),
        at_right(
            format!("{} OF {} XP", thousands(xp.progress), thousands(xp.required)),
            14.0,
            PALE,
            300.0,
        )
        .moved(654.0, 495.0),
        flat(bar(1.0), 0.0, rgba(0x4a2c10, 1.0)),
        flat(
            bar((xp.progress as f32 / xp.required.max(1) as f32).min(1.0)),
            0.0,
            rgba(0xffb030, 1.0),
        ),
    ]);
    footer(
        &mut page,
        [button("REDEEM CODE", opens(Screen::RedeemCode)), button("WALLET", opens(Screen::Wallet))],
    );
    page
}
