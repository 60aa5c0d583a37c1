//! What the player owns on the backend: wearing it, trading it in, codes, and the wallet's ledger.

use soccar_psynet::economy::{CREDITS, QUALITIES, TOURNAMENT_CREDITS, TRADE_IN_COUNT, thousands};
use soccar_psynet::limits::CODE_LENGTHS;
use soccar_psynet::records::{Currency, Product};
use soccar_psynet::services::RedeemCode;
use soccar_ui::widgets::{Widget, slug};

use super::*;
use crate::account::Holdings;
use crate::hud::style::GOLD;
use crate::items::wares::Ware;
use crate::menus::garage::{reveal, wares};
use crate::menus::questions::{Asked, Question, confirms};

const TILE: Rect = Rect::new(34.0, 128.0, 118.4, 108.0);
const COLUMNS: usize = 5;

/// Those that are alike are together, and the newest kind is first.
fn stacks(holdings: &Holdings) -> Vec<(Ware<'_>, Vec<&Product>)> {
    let mut stacks: Vec<(Ware, Vec<&Product>)> = Vec::new();
    for product in holdings.items.iter().rev() {
        match stacks.iter_mut().find(|(ware, _)| {
            (ware.info.product_id, ware.paint) == (product.product_id, product.paint())
        }) {
            Some((_, alike)) => alike.push(product),
            None => stacks.extend(holdings.ware(product).map(|ware| (ware, vec![product]))),
        }
    }
    stacks
}

fn shelves(account: &Account, place: Place) -> Page {
    let mut page = sheet("INVENTORY");
    page.scenery.push(shop::purse(account, CREDITS));
    let tab = |(name, own): (&str, Place)| (name.into(), own == place, switches_to(own));
    tabs(
        &mut page,
        [("ITEMS", Place::Inventory), ("TRADE IN", Place::TradeIn)].map(tab).into(),
        620.0,
    );
    page.viewport = Some(Viewport { rect: Rect::new(34.0, 128.0, 620.0, 338.0), pitch: 115.0 });
    page
}

fn shelve(
    page: &mut Page,
    sight: Sight,
    ware: Ware,
    (count, is_chosen): (String, bool),
    act: Act,
    about: String,
) {
    let index = page.controls.iter().filter(|control| control.scrolls).count();
    let mut face = wares::face(sight, ware, &ware.info.label, TILE.size());
    face.children
        .push(at_right(count, 14.0, GOLD, 60.0).moved(TILE.size().x - 7.0, TILE.size().y - 34.0));
    let rect = TILE.moved(125.4 * (index % COLUMNS) as f32, 115.0 * (index / COLUMNS) as f32);
    let tile = Control::new(
        ware.name(),
        rect,
        Widget::Tile { face, is_chosen },
        wares::previewing(act, [ware]),
    );
    let tile = tile.with_id(slug(&format!(
        "{} {} {}",
        ware.info.slot,
        ware.info.asset,
        ware.fitting.and_then(|own| own.paint).unwrap_or_default()
    )));
    page.first.get_or_insert(tile.id.clone());
    page.add(
        tile.about(format!("{}: {}{about}", ware.name(), wares::kind(ware).to_lowercase()))
            .scrolling(),
    );
}

pub(super) fn items(sight @ Sight { account, setup, .. }: Sight) -> Page {
    let (mut page, holdings) = (shelves(account, Place::Inventory), account.holdings());
    let special = holdings.special_title().map(|(product, _)| product.product_id);
    for (ware, alike) in stacks(holdings) {
        let is_worn = match ware.fitting {
            Some(fitting) => {
                fitting.is_worn_in(setup)
                    && (fitting.slot != crate::Slot::Title || special.is_none())
            }
            None => special == Some(ware.info.product_id),
        };
        let odds = shop::odds(holdings, alike[0])
            .map(|odds| format!(". Open it for: {odds}"))
            .unwrap_or_default();
        let count = if alike.len() > 1 { format!("x{}", alike.len()) } else { String::new() };
        shelve(
            &mut page,
            sight,
            ware,
            (count, is_worn),
            reveal::uses(ware, alike[0].instance()),
            odds,
        );
    }
    let none = "Nothing yet. Each online match that you finish drops an item. Every Common item is yours already.";
    page.scenery.extend(
        holdings.items.is_empty().then(|| paragraph(none, 17.0, 610.0, sight).moved(38.0, 160.0)),
    );
    let (xp, bar) = (&holdings.xp, |share: f32| Rect::new(34.0, 512.0, 620.0 * share, 8.0));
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
        [button("REDEEM CODE", goes(Place::Redeem)), button("WALLET", goes(Place::Wallet))],
    );
    page
}

pub(in crate::menus) fn opening(product_id: u32, account: &Account) -> Asked {
    let holdings = account.holdings();
    let cup = holdings.items.iter().rfind(|product| product.product_id == product_id);
    let odds = cup.and_then(|cup| shop::odds(holdings, cup)).unwrap_or_default();
    let instances = Vec::from_iter(cup.map(|cup| cup.instance().into()));
    (
        "OPEN THIS CUP?",
        format!("It is used up, and gives one item: {odds}."),
        wishes(Wish::Open(instances)),
    )
}

pub(in crate::menus) fn trade(Sight { account, menus, .. }: Sight) -> Asked {
    let is_picked =
        |product: &Product| menus.desk.picked.iter().any(|own| own == product.instance());
    let picked = account.holdings().wares().filter(|(product, _)| is_picked(product));
    let (instances, names): (Vec<String>, Vec<_>) =
        picked.map(|(product, ware)| (product.instance().into(), ware.name())).unzip();
    (
        "TRADE THESE IN?",
        format!("These go for good: {}.", names.join(", ")),
        wishes(Wish::TradeIn(instances)),
    )
}

pub(super) fn trade_in(sight @ Sight { account, menus, .. }: Sight) -> Page {
    let (mut page, holdings) = (shelves(account, Place::TradeIn), account.holdings());
    let is_picked = |product: &&Product| {
        menus.desk.picked.iter().any(|instance| instance == product.instance())
    };
    let picked: Vec<String> =
        holdings.items.iter().filter(is_picked).map(|product| product.instance().into()).collect();
    let quality = holdings.items.iter().find(is_picked).map(Product::quality);
    let mut stacks = stacks(holdings);
    stacks.retain(|(ware, _)| {
        ware.info.drops && holdings.tradable_qualities.contains(&ware.info.quality)
    });
    stacks.sort_by_key(|(ware, _)| ware.info.quality);
    page.scenery.extend(stacks.is_empty().then(|| {
        words("You have nothing that can be traded in.", 17.0, PALE, 610.0).moved(38.0, 160.0)
    }));
    for (ware, alike) in stacks {
        let (taken, left): (Vec<&Product>, Vec<_>) = alike.iter().copied().partition(is_picked);
        // A press picks one more, and the press after the last puts them all back.
        let next = match left.first().filter(|_| picked.len() < TRADE_IN_COUNT) {
            Some(one) => [&picked[..], &[one.instance().into()]].concat(),
            None => picked
                .iter()
                .filter(|instance| taken.iter().all(|own| own.instance() != *instance))
                .cloned()
                .collect(),
        };
        let picks = match quality {
            Some(quality) if quality != ware.info.quality => {
                act(|turn| turn.menus.refuse("The items of a trade-in are of one quality."))
            }
            _ => act(move |turn| turn.menus.desk.picked.clone_from(&next)),
        };
        let worn = if ware.fitting.is_some_and(|fitting| fitting.is_worn_in(sight.setup)) {
            ", and you are wearing it"
        } else {
            ""
        };
        shelve(
            &mut page,
            sight,
            ware,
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
    column(
        &mut page,
        Rect::new(34.0, 476.0, 620.0, 48.0),
        [button(label, confirms(Question::TradeIn)).with_id("trade").enabled(is_ready)],
    );
    footer(&mut page, [button("CLEAR", act(|turn| turn.menus.desk.picked.clear()))]);
    page
}

pub(super) fn redeem(sight @ Sight { account, menus, .. }: Sight) -> Page {
    let mut form = papers::form(sheet("REDEEM CODE"), sight, 110.0, 1);
    form.text("CODE", "Letters and digits", 2 * CODE_LENGTHS[1], |papers| &mut papers.code);
    let (mut page, code) = (form.page, menus.desk.papers.code.clone());
    let help = "Codes come from whoever runs this backend. Each works once for you. Case, spaces and dashes do not matter.";
    page.scenery.push(paragraph(help, 16.0, 610.0, sight).moved(38.0, 250.0));
    let is_typed = !code.trim().is_empty();
    column(
        &mut page,
        Rect::new(34.0, 164.0, 620.0, 48.0),
        [button("REDEEM", calls(RedeemCode { player_id: account.id(), code })).enabled(is_typed)],
    );
    page.submit = Some("redeem".into());
    footer(&mut page, []);
    page
}

pub(super) fn wallet(Sight { account, .. }: Sight) -> Page {
    let (mut page, holdings) = (sheet("WALLET"), account.holdings());
    let balance = |(name, id)| (name, thousands(holdings.wallet.amount(id)));
    figures(
        &mut page,
        90.0,
        &[("CREDITS", CREDITS), ("TOURNAMENT CREDITS", TOURNAMENT_CREDITS)].map(balance),
    );
    let rows = holdings.ledger.entries.iter().enumerate().map(|(index, entry)| {
        let change = shop::amount(&Currency { id: entry.currency_id, amount: entry.amount });
        let (change, rgb) =
            if entry.amount < 0 { (change, BAD) } else { (format!("+{change}"), GOOD) };
        let face = two_lines(
            [&entry.cause, &ago(account.time() - entry.time)],
            [&change, &format!("BALANCE {}", thousands(entry.balance))],
            rgb,
        );
        Row::to_read(format!("entry-{}", index + 1), face)
    });
    list(
        &mut page,
        176.0,
        rows.collect(),
        "Matches, tournaments and codes pay into it. No real money does.",
    );
    footer(&mut page, []);
    page
}
