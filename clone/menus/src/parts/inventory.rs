//! The grid of items that the inventory and the trade-in share.

use soccar_account::{Account, AccountRequest, Inventory, ShownProduct};
use soccar_psynet::economy::CREDITS;
use soccar_psynet::records::Product;
use soccar_ui::widgets::{Viewport, slug};

use super::confirmation::Confirmation;
use super::lists::at_right;
use super::products;
use super::sheets::tabs;
use super::shop::odds;
use super::shop::purse;
use crate::prelude::*;

const ITEM_TILE: Rect = Rect::new(34.0, 128.0, 118.4, 108.0);
const ITEM_COLUMNS: usize = 5;

/// Those that are alike are together, and the newest kind is first.
pub fn stacks(inventory: &Inventory) -> Vec<(ShownProduct<'_>, Vec<&Product>)> {
    let mut stacks: Vec<(ShownProduct, Vec<&Product>)> = Vec::new();
    for product in inventory.items.iter().rev() {
        match stacks.iter_mut().find(|(shown, _)| {
            (shown.info.product_id, shown.paint) == (product.product_id, product.paint())
        }) {
            Some((_, alike)) => alike.push(product),
            None => stacks.extend(inventory.shown(product).map(|shown| (shown, vec![product]))),
        }
    }
    stacks
}

pub fn inventory_sheet(account: &Account, place: Screen) -> Page {
    let mut page = sheet("INVENTORY");
    page.scenery.push(purse(account, CREDITS));
    let tab = |(name, own): (&str, Screen)| (name.into(), own == place, switches_to(own));
    tabs(
        &mut page,
        [("ITEMS", Screen::Inventory), ("TRADE IN", Screen::TradeIn)].map(tab).into(),
        620.0,
    );
    page.viewport = Some(Viewport { rect: sheet_row(128.0, 338.0), pitch: 115.0 });
    page
}

pub fn add_item_tile(
    page: &mut Page,
    context: Context,
    shown: ShownProduct,
    (count, is_chosen): (String, bool),
    handler: Handler,
    about: String,
) {
    let index = page.controls.iter().filter(|control| control.scrolls).count();
    let mut face = products::face(context, shown, &shown.info.label, ITEM_TILE.size());
    face.children.push(
        at_right(count, 14.0, GOLD, 60.0)
            .moved(ITEM_TILE.size().x - 7.0, ITEM_TILE.size().y - 34.0),
    );
    let rect = ITEM_TILE
        .moved(125.4 * (index % ITEM_COLUMNS) as f32, 115.0 * (index / ITEM_COLUMNS) as f32);
    let tile = Control::new(
        shown.name(),
        rect,
        Widget::Tile { face, is_chosen },
        products::previewing(handler, [shown]),
    );
    let tile = tile.with_id(slug(&format!(
        "{} {} {}",
        shown.info.slot,
        shown.info.asset,
        shown.painted.and_then(|own| own.paint).unwrap_or_default()
    )));
    page.first.get_or_insert(tile.id.clone());
    page.add(
        tile.about(format!("{}: {}{about}", shown.name(), products::kind(shown).to_lowercase()))
            .scrolling(),
    );
}

pub fn cup_question(product_id: u32, account: &Account) -> Confirmation {
    let inventory = account.inventory();
    let cup = inventory.items.iter().rfind(|product| product.product_id == product_id);
    let odds = cup.and_then(|cup| odds(inventory, cup)).unwrap_or_default();
    let instances = Vec::from_iter(cup.map(|cup| cup.instance().into()));
    (
        "OPEN THIS CUP?",
        format!("It is used up, and gives one item: {odds}."),
        requests(AccountRequest::Open(instances)),
    )
}

pub fn trade_question(Context { account, menus, .. }: Context) -> Confirmation {
    let is_picked =
        |product: &Product| menus.online.picked.iter().any(|own| own == product.instance());
    let picked = account.inventory().products().filter(|(product, _)| is_picked(product));
    let (instances, names): (Vec<String>, Vec<_>) =
        picked.map(|(product, shown)| (product.instance().into(), shown.name())).unzip();
    (
        "TRADE THESE IN?",
        format!("These go for good: {}.", names.join(", ")),
        requests(AccountRequest::TradeIn(instances)),
    )
}
