//! The shops, and one offer in them. Whatever has the focus is on the turntable.

use glam::Vec2;
use soccar_psynet::economy::{CREDITS, QUALITIES, TOURNAMENT_CREDITS, sum_in_words, thousands};
use soccar_psynet::records::{Currency, Product, Shop, ShopItem, ShopKind};
use soccar_psynet::services::PurchaseItem;
use soccar_ui::widgets::Widget;

use super::*;
use crate::account::Holdings;
use crate::faults::{Fault, Seeded};
use crate::hud::style::{GOLD, heading};
use crate::items::wares::Ware;
use crate::menus::garage::wares;
use crate::menus::questions::{Asked, Question, confirms};

const KINDS: [(&str, ShopKind); 3] =
    [("FEATURED", ShopKind::Featured), ("TEAMS", ShopKind::Team), ("CUPS", ShopKind::Tournament)];

pub(super) fn amount(Currency { id, amount }: &Currency) -> String {
    sum_in_words(*id, *amount).to_uppercase()
}

/// In a sheet's top right corner.
pub(super) fn purse(account: &Account, id: u32) -> Node {
    let balance = Currency { id, amount: account.holdings().wallet.amount(id) };
    at_right(amount(&balance), 19.0, GOLD, 290.0).named("wallet").moved(654.0, 54.0)
}

/// Of a cup.
pub(super) fn odds(holdings: &Holdings, product: &Product) -> Option<String> {
    let odds = &holdings
        .odds
        .container_drops
        .iter()
        .find(|cup| cup.product_id == product.product_id)?
        .odds;
    let stated = QUALITIES
        .iter()
        .zip(odds)
        .filter(|(_, odds)| **odds > 0.0)
        .map(|(quality, odds)| format!("{quality} {odds:.0}%"));
    Some(stated.collect::<Vec<_>>().join(", "))
}

fn contents<'a>(holdings: &'a Holdings, item: &'a ShopItem) -> impl Iterator<Item = Ware<'a>> {
    item.deliverable_products.iter().filter_map(|each| holdings.ware(&each.product))
}

fn price(item: &ShopItem) -> Currency {
    item.costs.first().and_then(|cost| cost.price.first()).cloned().unwrap_or_default()
}

fn is_owned(item: &ShopItem) -> bool {
    item.deliverable_products.iter().all(|each| each.is_owned)
}

/// By how many hundredths it is under its parts' price.
fn saving(item: &ShopItem) -> Option<i64> {
    let whole = item.costs.first()?.list_price.max(1);
    Some(100 - price(item).amount.saturating_mul(100) / whole)
        .filter(|saving| *saving > 0 && !is_owned(item))
}

fn tile(sight: Sight, shop: u32, item: &ShopItem, rect: Rect) -> Option<Control> {
    let (holdings, size) = (sight.account.holdings(), rect.size());
    let (first, count) = (contents(holdings, item).next()?, item.deliverable_products.len());
    let (tag, rgb) = match () {
        () if is_owned(item) => ("OWNED".into(), GOOD),
        () if !item.purchasable => ("LOCKED".into(), BAD),
        () => (thousands(price(item).amount), GOLD),
    };
    let kind = if count > 1 { format!("{count} ITEMS") } else { wares::kind(first) };
    let mut face = vec![
        wares::face(sight, first, &item.title, size - Vec2::Y * 26.0),
        flat(Rect::new(0.0, size.y - 25.0, size.x, 25.0), 3.0, rgba(0x03060c, 0.85)),
        words(kind, 11.5, PALE, size.x - 76.0).moved(8.0, size.y - 12.0),
        at_right(tag, 16.0, rgb, 62.0).named("price").moved(size.x - 8.0, size.y - 12.5),
    ];
    face.extend(saving(item).map(|saving| {
        let parts = [
            flat(Rect::new(-25.0, -10.0, 50.0, 20.0), 3.0, rgba(0xc8372d, 1.0)),
            centred(format!("-{saving}%"), 14.0, 0xffffff, 46.0),
        ];
        Node::group("saving", parts).moved(size.x - 30.0, 15.0)
    }));
    let opens =
        wares::previewing(goes(Place::Offer(shop, item.shop_item_id)), contents(holdings, item));
    let about = item.deliverable_products.first().and_then(|each| odds(holdings, &each.product));
    Some(
        Control::new(
            &item.title,
            rect,
            Widget::Tile { face: Node::group("", face), is_chosen: false },
            opens,
        )
        .about(about.unwrap_or(item.description.clone())),
    )
}

/// Opens the shop at its first page of this kind.
pub(super) fn turns_to(kind: ShopKind) -> Act {
    act(move |turn| {
        turn.menus.desk.shop = (kind, 0);
        turn.menus.rewind();
    })
}

fn team_tile(index: usize, shop: &Shop, is_chosen: bool) -> Control {
    let face = [
        flat(
            Rect::new(0.0, 0.0, 150.5, 34.0),
            3.0,
            rgba(BRIGHT, if is_chosen { 0.35 } else { 0.1 }),
        ),
        papers::flag(&shop.colors, Rect::new(6.0, 7.0, 20.0, 20.0)),
        words(&shop.title, 14.0, 0xffffff, 100.0).moved(31.0, 17.0),
    ];
    let rect = Rect::new(34.0 + 156.5 * index as f32, 128.0, 150.5, 34.0);
    Control::new(
        &shop.title,
        rect,
        Widget::Tile { face: Node::group("", face), is_chosen },
        act(move |turn| turn.menus.desk.shop.1 = index),
    )
}

pub(super) fn page(sight @ Sight { account, menus, .. }: Sight) -> Page {
    let (mut page, holdings, (kind, chosen)) =
        (sheet("ITEM SHOP"), account.holdings(), menus.desk.shop);
    page.scenery.push(purse(
        account,
        if kind == ShopKind::Tournament { TOURNAMENT_CREDITS } else { CREDITS },
    ));
    tabs(
        &mut page,
        KINDS.map(|(name, own)| (name.into(), own == kind, turns_to(own))).into(),
        620.0,
    );
    let shops: Vec<_> = holdings.shops.iter().filter(|shop| shop.kind == kind).collect();
    let note = match shops.get(chosen).and_then(|shop| shop.end_date) {
        Some(end) => format!("NEW ITEMS IN {}", clock((end - account.time()).max(0) as u64)),
        None if kind == ShopKind::Tournament => {
            "A CUP HOLDS ONE ITEM. TOURNAMENTS PAY FOR THEM".into()
        }
        None => String::new(),
    };
    page.scenery.push(words(note, 14.0, PALE, 600.0).moved(36.0, 145.0));
    page.controls.extend(
        shops
            .iter()
            .enumerate()
            .filter(|_| kind == ShopKind::Team)
            .map(|(index, shop)| team_tile(index, shop, index == chosen)),
    );
    page.viewport = Some(Viewport { rect: Rect::new(34.0, 168.0, 620.0, 360.0), pitch: 183.0 });
    let catalogue = shops
        .get(chosen)
        .and_then(|shop| holdings.catalogues.iter().find(|catalogue| catalogue.shop_id == shop.id));
    for (index, (shop, item)) in catalogue
        .iter()
        .flat_map(|own| own.shop_items.iter().map(|item| (own.shop_id, item)))
        .enumerate()
    {
        let rect = Rect::new(
            34.0 + 209.0 * (index % 3) as f32,
            168.0 + 183.0 * (index / 3) as f32,
            202.0,
            177.0,
        );
        page.controls.extend(
            tile(sight, shop, item, rect)
                .map(|tile| tile.with_id(format!("offer-{}", index + 1)).scrolling()),
        );
    }
    page.first = Some("offer-1".into());
    footer(
        &mut page,
        [button("REDEEM CODE", goes(Place::Redeem)), button("WALLET", goes(Place::Wallet))],
    );
    page
}

fn find(account: &Account, shop_id: u32, id: i64) -> Option<&ShopItem> {
    let catalogues = account.holdings().catalogues.iter().filter(|own| own.shop_id == shop_id);
    catalogues.flat_map(|own| &own.shop_items).find(|item| item.shop_item_id == id)
}

pub(in crate::menus) fn purchase(
    shop_id: u32,
    id: i64,
    sight @ Sight { account, .. }: Sight,
) -> Asked {
    let item = find(account, shop_id, id).cloned().unwrap_or_default();
    let price = price(&item);
    let shown = Currency {
        amount: price.amount + Seeded::of(sight.setup).pick(Fault::PriceMisquoted, 1, 0),
        ..price
    };
    let buys = wishes(Wish::Buy(PurchaseItem {
        player_id: account.id(),
        shop_id,
        shop_item_cost_id: id,
        expected_price: vec![shown],
        purchase_id: String::new(),
    }));
    (
        "BUY THIS?",
        format!(
            "{} costs {}.",
            item.title,
            soccar_psynet::economy::sum_in_words(price.id, price.amount)
        ),
        buys,
    )
}

pub(super) fn offer(sight @ Sight { account, .. }: Sight) -> Page {
    let Some(Screen::Backend(Place::Offer(shop_id, id))) = sight.menus.screen() else {
        return Page::default();
    };
    let (mut page, holdings) = (sheet(""), account.holdings());
    let Some(item) = find(account, shop_id, id) else {
        page.scenery.push(
            words("That is no longer in the shop.", 20.0, 0xffffff, 620.0).moved(36.0, 140.0),
        );
        footer(&mut page, []);
        return page;
    };
    let (price, count) = (price(item), item.deliverable_products.len());
    page.scenery.extend([
        title(heading(item.title.to_uppercase(), 32.0).aligned(Align::Left).within(320.0))
            .moved(34.0, 54.0),
        purse(account, price.id),
    ]);
    let (columns, size) =
        if count == 1 { (1, Vec2::new(320.0, 290.0)) } else { (3, Vec2::new(202.0, 156.0)) };
    for (index, part) in item.deliverable_products.iter().enumerate() {
        let Some(ware) = holdings.ware(&part.product) else { continue };
        let min = Vec2::new(if count == 1 { 184.0 } else { 34.0 }, 94.0)
            + (size + 7.0) * Vec2::new((index % columns) as f32, (index / columns) as f32);
        let mut face = wares::face(sight, ware, &ware.name(), size);
        face.children.extend(
            part.is_owned.then(|| at_right("OWNED", 14.0, GOOD, 80.0).moved(size.x - 8.0, 14.0)),
        );
        let mut part = card(format!("part-{}", index + 1), Rect { min, max: min + size }, face)
            .about(wares::kind(ware));
        part.message = wares::previewing(part.message, [ware]);
        page.add(part);
    }
    let stated = item.deliverable_products.first().and_then(|each| odds(holdings, &each.product));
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
    let buy = button(label, wares::previewing(buys, contents(holdings, item)))
        .with_id("buy")
        .enabled(item.purchasable);
    column(&mut page, Rect::new(34.0, 476.0, 620.0, 48.0), [buy]);
    footer(&mut page, []);
    page.first = Some("back".into());
    let back = page.controls.iter_mut().filter(|control| control.id == "back");
    back.for_each(|back| back.message = wares::previewing(closes(), contents(holdings, item)));
    page
}
