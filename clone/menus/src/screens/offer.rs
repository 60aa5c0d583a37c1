//! One offer in a shop.

use glam::Vec2;

use crate::layout::card;
use crate::parts::lists::{GOOD, at_right, centred};
use crate::parts::products;
use crate::parts::shop::{amount, contents, find_offer, is_owned, odds, price, purse, saving};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    framing: [0.52, 380.0],
    shows_products: true,
    closes_when_done: true,
    ..Definition::new("offer", page)
};

fn page(context @ Context { account, .. }: Context) -> Page {
    let Some(Screen::Offer(shop_id, id)) = context.menus.screen() else {
        return Page::default();
    };
    let mut page = sheet("");
    let inventory = account.inventory();
    let Some(item) = find_offer(account, shop_id, id) else {
        page.scenery.push(
            words("That is no longer in the shop.", 20.0, 0xffffff, 620.0).moved(36.0, 140.0),
        );
        footer(&mut page, []);
        return page;
    };
    let price = price(item);
    let count = item.deliverable_products.len();
    page.scenery.extend([
        title(heading(item.title.to_uppercase(), 32.0).aligned(Align::Left).within(320.0))
            .moved(34.0, 54.0),
        purse(account, price.id),
    ]);
    let (columns, size) =
        if count == 1 { (1, Vec2::new(320.0, 290.0)) } else { (3, Vec2::new(202.0, 156.0)) };
    for (index, part) in item.deliverable_products.iter().enumerate() {
        let Some(shown) = inventory.shown(&part.product) else { continue };
        let min = Vec2::new(if count == 1 { 184.0 } else { 34.0 }, 94.0)
            + (size + 7.0) * Vec2::new((index % columns) as f32, (index / columns) as f32);
        let mut face = products::face(context, shown, &shown.name(), size);
        face.children.extend(
            part.is_owned.then(|| at_right("OWNED", 14.0, GOOD, 80.0).moved(size.x - 8.0, 14.0)),
        );
        let mut part = card(format!("part-{}", index + 1), Rect { min, max: min + size }, face)
            .about(products::kind(shown));
        part.message = products::previewing(part.message, [shown]);
        page.add(part);
    }
    let stated = item.deliverable_products.first().and_then(|each| odds(inventory, &each.product));
    let has_some = item.deliverable_products.iter().any(|each| each.is_owned);
    let note = match saving(item) {
        _ if !item.purchasable => item.description.clone(),
        Some(saving) if has_some => {
            format!("You do not pay for what you own: {saving}% off in all.")
        }
        Some(saving) => format!("{saving}% off."),
        None => stated.unwrap_or_default(),
    };
    page.scenery.push(centred(note, 16.0, PALE, 610.0).moved(344.0, 446.0));
    let buys = confirms(Question::Buy(shop_id, id));
    let label = if is_owned(item) { "OWNED".into() } else { format!("BUY FOR {}", amount(&price)) };
    let buy = button(label, products::previewing(buys, contents(inventory, item)))
        .with_id("buy")
        .enabled(item.purchasable);
    sheet_buttons(&mut page, 476.0, [buy]);
    footer(&mut page, []);
    page.first = Some("back".into());
    let back = page.controls.iter_mut().filter(|control| control.id == "back");
    for back in back {
        back.message = products::previewing(closes(), contents(inventory, item));
    }
    page
}
