//! The shops. Whatever has the focus is on the turntable.

use glam::Vec2;
use soccar_account::AccountRequest;
use soccar_psynet::economy::{CREDITS, TOURNAMENT_CREDITS, thousands};
use soccar_psynet::records::{Shop, ShopItem, ShopKind};
use soccar_psynet::services::GetStandardShops;
use soccar_ui::widgets::Viewport;
use soccar_ui::widgets::skin::{BRIGHT, flat};

use crate::parts::lists::{BAD, GOOD, at_right, centred, duration};
use crate::parts::new_item::announce_new_item;
use crate::parts::online_form::flag;
use crate::parts::products;
use crate::parts::sheets::tabs;
use crate::parts::shop::{contents, is_owned, odds, price, purse, saving, turns_to};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    on_tick: announce_new_item,
    refresh,
    framing: [0.52, 380.0],
    shows_products: true,
    ..Definition::new("shop", page)
};
const KINDS: [(&str, ShopKind); 3] =
    [("FEATURED", ShopKind::Featured), ("TEAMS", ShopKind::Team), ("CUPS", ShopKind::Tournament)];

fn page(context @ Context { account, menus, .. }: Context) -> Page {
    let mut page = sheet("ITEM SHOP");
    let inventory = account.inventory();
    let (kind, chosen) = menus.online.shop;
    page.scenery.push(purse(
        account,
        if kind == ShopKind::Tournament { TOURNAMENT_CREDITS } else { CREDITS },
    ));
    tabs(
        &mut page,
        KINDS.map(|(name, own)| (name.into(), own == kind, turns_to(own))).into(),
        620.0,
    );
    let shops: Vec<_> = inventory.shops.iter().filter(|shop| shop.kind == kind).collect();
    let note = match shops.get(chosen).and_then(|shop| shop.end_date) {
        Some(end) => format!("NEW ITEMS IN {}", duration((end - account.time()).max(0) as u64)),
        None if kind == ShopKind::Tournament => {
            "A CUP HOLDS ONE ITEM. TOURNAMENTS PAY FOR THEM".into()
        }
        None => String::new(),
    };
    page.scenery.push(words(note, 14.0, PALE, 600.0).moved(36.0, 145.0));
    if kind == ShopKind::Team {
        for (index, shop) in shops.iter().enumerate() {
            page.add(team_tile(index, shop, index == chosen));
        }
    }
    page.viewport = Some(Viewport { rect: sheet_row(168.0, 360.0), pitch: 183.0 });
    let catalogue = shops.get(chosen).and_then(|shop| {
        inventory.catalogues.iter().find(|catalogue| catalogue.shop_id == shop.id)
    });
    for (index, (shop, item)) in catalogue
        .iter()
        .flat_map(|own| own.shop_items.iter().map(|item| (own.shop_id, item)))
        .enumerate()
    {
        let rect = Grid::new([34.0, 168.0, 202.0, 177.0], 3, [209.0, 183.0]).cell(index);
        page.controls.extend(
            offer_tile(context, shop, item, rect)
                .map(|tile| tile.with_id(format!("offer-{}", index + 1)).scrolling()),
        );
    }
    page.first = Some("offer-1".into());
    footer(
        &mut page,
        [button("REDEEM CODE", opens(Screen::RedeemCode)), button("WALLET", opens(Screen::Wallet))],
    );
    page
}

fn refresh(_: Context, tick: Tick) -> Vec<AccountRequest> {
    if tick.every(30) { vec![AccountRequest::call(GetStandardShops {})] } else { Vec::new() }
}

fn offer_tile(context: Context, shop: u32, item: &ShopItem, rect: Rect) -> Option<Control> {
    let inventory = context.account.inventory();
    let size = rect.size();
    let first = contents(inventory, item).next()?;
    let count = item.deliverable_products.len();
    let (tag, rgb) = if is_owned(item) {
        ("OWNED".into(), GOOD)
    } else if !item.purchasable {
        ("LOCKED".into(), BAD)
    } else {
        (thousands(price(item).amount), GOLD)
    };
    let kind = if count > 1 { format!("{count} ITEMS") } else { products::kind(first) };
    let mut face = vec![
        products::face(context, first, &item.title, size - Vec2::Y * 26.0),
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
    let opens = products::previewing(
        opens(Screen::Offer(shop, item.shop_item_id)),
        contents(inventory, item),
    );
    let about = item.deliverable_products.first().and_then(|each| odds(inventory, &each.product));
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

fn team_tile(index: usize, shop: &Shop, is_chosen: bool) -> Control {
    let face = [
        flat(
            Rect::new(0.0, 0.0, 150.5, 34.0),
            3.0,
            rgba(BRIGHT, if is_chosen { 0.35 } else { 0.1 }),
        ),
        flag(&shop.colors, Rect::new(6.0, 7.0, 20.0, 20.0)),
        words(&shop.title, 14.0, 0xffffff, 100.0).moved(31.0, 17.0),
    ];
    let rect = Rect::new(34.0 + 156.5 * index as f32, 128.0, 150.5, 34.0);
    Control::new(
        &shop.title,
        rect,
        Widget::Tile { face: Node::group("", face), is_chosen },
        handler(move |cx| cx.menus.online.shop.1 = index),
    )
}
