//! Prices, and what an offer holds.

use soccar_account::{Account, AccountRequest, Inventory, ShownProduct};
use soccar_faults::Fault;
use soccar_psynet::economy::{QUALITIES, sum_in_words};
use soccar_psynet::records::{Currency, Product, ShopItem, ShopKind};
use soccar_psynet::services::PurchaseItem;

use super::confirmation::Confirmation;
use super::lists::at_right;
use crate::prelude::*;

pub fn amount(Currency { id, amount }: &Currency) -> String {
    sum_in_words(*id, *amount).to_uppercase()
}

/// In a sheet's top right corner.
pub fn purse(account: &Account, id: u32) -> Node {
    let balance = Currency { id, amount: account.inventory().wallet.amount(id) };
    at_right(amount(&balance), 19.0, GOLD, 290.0).named("wallet").moved(654.0, 54.0)
}

/// Of a cup.
pub fn odds(inventory: &Inventory, product: &Product) -> Option<String> {
    let odds = &inventory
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

pub fn contents<'a>(
    inventory: &'a Inventory,
    item: &'a ShopItem,
) -> impl Iterator<Item = ShownProduct<'a>> {
    item.deliverable_products.iter().filter_map(|each| inventory.shown(&each.product))
}

pub fn price(item: &ShopItem) -> Currency {
    item.costs.first().and_then(|cost| cost.price.first()).cloned().unwrap_or_default()
}

pub fn is_owned(item: &ShopItem) -> bool {
    item.deliverable_products.iter().all(|each| each.is_owned)
}

/// By how many hundredths it is under its parts' price.
pub fn saving(item: &ShopItem) -> Option<i64> {
    let whole = item.costs.first()?.list_price.max(1);
    Some(100 - price(item).amount.saturating_mul(100) / whole)
        .filter(|saving| *saving > 0 && !is_owned(item))
}

/// Opens the shop at its first page of this kind.
pub fn turns_to(kind: ShopKind) -> Handler {
    handler(move |cx| {
        cx.menus.online.shop = (kind, 0);
        cx.menus.rewind();
    })
}

pub fn find_offer(account: &Account, shop_id: u32, id: i64) -> Option<&ShopItem> {
    let catalogues = account.inventory().catalogues.iter().filter(|own| own.shop_id == shop_id);
    catalogues.flat_map(|own| &own.shop_items).find(|item| item.shop_item_id == id)
}

pub fn purchase_question(
    shop_id: u32,
    id: i64,
    context @ Context { account, .. }: Context,
) -> Confirmation {
    let item = find_offer(account, shop_id, id).cloned().unwrap_or_default();
    let price = price(&item);
    let shown = Currency {
        amount: price.amount + context.fault.pick(Fault::PriceMisquoted, 1, 0),
        ..price
    };
    let buys = requests(AccountRequest::Buy(PurchaseItem {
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
