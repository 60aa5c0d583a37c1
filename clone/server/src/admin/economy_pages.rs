//! The dashboard's pages of items, codes, the shop and tournaments.

use maud::{Markup, html};
use soccar_psynet::economy::*;
use soccar_psynet::limits::{CODE_LENGTHS, LONGEST_MESSAGE, LONGEST_NAME, NOTICE_S};
use soccar_psynet::records::*;
use sqlx::AnyConnection;

use super::economy_actions::{contents, key};
use super::pages::{ROWS, confirmed_form, form, hidden, pager, window};
use super::{Admin, FormFields};
use crate::economy::management::{self, LARGEST_SALE, MOST_GOODS};
use crate::economy::offers::{DAY_S, Offer};
use crate::economy::{experience, inventory, products, wallet};
use crate::markup::{date, table};
use crate::store::from_json;
use crate::{Backend, Result};

fn number(label: &str, name: &str, value: i64, [least, most]: [i64; 2]) -> Markup {
    html! { label.field { (label) input name=(name) type="number" value=(value) min=(least) max=(most) required; } }
}

fn line(label: &str, name: &str, longest: usize, is_required: bool) -> Markup {
    html! { label.field { (label) input name=(name) maxlength=(longest) required[is_required]; } }
}

fn item_choice(all: &[ProductInfo], name: &str) -> Markup {
    let mut sorted: Vec<_> = all.iter().collect();
    sorted.sort_by_key(|product| &product.slot);
    html! {
        label.field { "Item" select name=(name) {
            option value="" { "None" }
            @for slot in sorted.chunk_by(|a, b| a.slot == b.slot) {
                optgroup label=(slot[0].slot) { @for product in slot { option value=(key(product)) { (product.label) @if product.color != 0 { (format!(", in #{:06x}", product.color)) } } } }
            }
        } }
    }
}

fn paint_choice() -> Markup {
    html! { label.field { "Paint" select name="paint" { option value="" { "None" } @for name in PAINT_NAMES { option { (name) } } } } }
}

/// A negative amount is taken, unless `least` is 0.
fn gift_inputs(all: &[ProductInfo], least: i64) -> Markup {
    const MOST: i64 = 1_000_000;
    html! {
        (item_choice(all, "item")) (paint_choice()) (number("How many", "count", 1, [1, MOST_GOODS as i64]))
        (number("Credits", "credits", 0, [least * MOST, MOST])) (number("Tournament Credits", "tournament_credits", 0, [least * MOST, MOST]))
    }
}

fn hours(usual: i64) -> Markup {
    number("Hours it runs", "hours", usual, [1, 87_600])
}

/// A part of a player's page.
pub(super) async fn holdings(
    db: &mut AnyConnection,
    admin: &Admin,
    id: PlayerId,
    fields: &FormFields,
) -> Result<Markup> {
    let all = products::all(db).await?;
    let wallet = wallet::of(db, id).await?;
    let level = experience(db, id).await?.level;
    let owned =
        inventory::page(db, id, fields.page.saturating_mul(ROWS as u32)).await?.product_data;
    let ledger = wallet::ledger(db, id).await?;
    let items = owned.iter().take(ROWS).filter_map(|item| {
        let product = all.iter().find(|product| product.product_id == item.product_id)?;
        let taking = html! { (hidden("player", id.0)) (hidden("instance", item.instance())) };
        Some(html! {
            td { bdi { (products::label(product, item.paint())) } @if item.is_equipped { span.quiet { " worn" } } } td { (product.slot) }
            td { (date(item.added_timestamp)) } td { (confirmed_form(admin, "take-item", taking, "Take back")) }
        })
    });
    let entries = ledger.entries.iter().map(|entry| html! {
        td { (date(entry.time)) } td { bdi { (entry.cause) } } td { (format!("{:+}", entry.amount)) " " (currency_name(entry.currency_id)) } td { (thousands(entry.balance)) }
    });
    let giving = html! { (hidden("player", id.0)) (gift_inputs(&all, -1)) (line("Reason, which they will see", "reason", LONGEST_MESSAGE, false)) };
    Ok(html! {
        h2 #inventory { "Inventory" }
        dl.counts {
            div { dd { (level) } dt { "level" } }
            @for currency in &wallet.currencies { div { dd { (thousands(currency.amount)) } dt { (currency_name(currency.id)) } } }
        }
        (confirmed_form(admin, "give", giving, "Give"))
        p.quiet { "A negative amount is taken." }
        (table(&["Item", "Slot", "Since", ""], items, "They own nothing but what everyone has."))
        (pager(fields, owned.len()))
        h2 { "Ledger" }
        (table(&["When", "Cause", "Change", "Balance"], entries, "Nothing has been paid in or out."))
    })
}

pub(super) async fn items(db: &mut AnyConnection, admin: &Admin) -> Result<Markup> {
    let counts = rows!((i64, i64), "SELECT product, COUNT(*) FROM items GROUP BY product")
        .fetch_all(&mut *db)
        .await?;
    let all = products::all(db).await?;
    let rows = all.iter().rev().map(|product| html! {
        td { bdi { (product.label) } @if product.color != 0 { " " input type="color" value=(format!("#{:06x}", product.color)) aria-label="Its colour" disabled; } }
        td { (product.slot) } td { (QUALITIES[usize::from(product.quality)]) }
        td { (counts.iter().find(|(id, _)| *id == i64::from(product.product_id)).map_or(0, |(_, count)| *count)) }
    });
    let title = html! { (line("A new title", "name", LONGEST_NAME, true)) label.field { "Colour" input name="colour" type="color" value="#ffffff"; } };
    Ok(html! {
        (form(admin, "make-title", title, "Make it"))
        p.quiet { "Give an item or a title from a player's page, in a code, or in an offer." }
        (table(&["Item", "Slot", "Quality", "In inventories"], rows, ""))
    })
}

pub(super) async fn codes(
    db: &mut AnyConnection,
    admin: &Admin,
    fields: &FormFields,
    now: i64,
) -> Result<Markup> {
    let all = products::all(db).await?;
    let (limit, offset) = window(fields);
    let mut rows = Vec::new();
    let codes = rows!(
        (String, String, i64, i64, i64),
        "SELECT code, gift, (SELECT COUNT(*) FROM redemptions WHERE redemptions.code = codes.code), uses, expires_at FROM codes
            ORDER BY created_at DESC, code LIMIT $1 OFFSET $2",
        limit, offset
    );
    let codes = codes.fetch_all(db).await?;
    for (code, gift, used, uses, expires_at) in codes.iter().take(ROWS) {
        rows.push(html! {
            td { code { (code) } } td { bdi { (contents(&all, &from_json(gift)?)) } } td { (used) " of " (uses) } td { (date(*expires_at)) }
            td { @if *expires_at > now { (confirmed_form(admin, "withdraw-code", hidden("name", code), "Withdraw")) } @else { "ended" } }
        });
    }
    let inputs = html! {
        (line("Code, or none for a random one", "name", CODE_LENGTHS[1], false)) (gift_inputs(&all, 0))
        (number("Players who may use it", "uses", 1, [1, 1_000_000])) (hours(720))
    };
    Ok(
        html! { (form(admin, "add-code", inputs, "Make the code")) (table(&["Code", "Gives", "Used", "Until", ""], rows, "There are no codes.")) (pager(fields, codes.len())) },
    )
}

fn offer_cells(offer: &Offer) -> Markup {
    let goods: Vec<_> =
        offer.goods.iter().map(|(product, paint)| products::label(product, *paint)).collect();
    html! { td { bdi { (offer.title) } } td { bdi { (goods.join(", ")) } } td { (thousands(offer.price.amount)) } }
}

pub(super) async fn shop(
    backend: &Backend,
    db: &mut AnyConnection,
    admin: &Admin,
) -> Result<Markup> {
    let all = products::all(db).await?;
    let terms = management::shop_terms(db).await?;
    let now = backend.now();
    let added = management::added_offers(db, now).await?;
    let added = added.iter().map(|added| html! { (offer_cells(&added.offer)) td { (date(added.ends_at)) } td { (confirmed_form(admin, "end-offer", hidden("id", added.id), "End")) } });
    let setting = html! { (number("Sale, % off", "sale", terms.sale, [0, LARGEST_SALE])) (number("Seed of the rotation", "seed", terms.seed, [0, u32::MAX.into()])) };
    let offering = html! {
        (line("Title", "name", LONGEST_NAME, true)) @for name in ["item", "item2", "item3", "item4"] { (item_choice(&all, name)) } (paint_choice())
        (number("Price in Credits", "credits", 500, [1, 1_000_000])) (hours(24))
    };
    Ok(html! {
        (form(admin, "set-shop", setting, "Set"))
        h2 { "Your own offers" }
        (table(&["Offer", "Has", "Credits", "Until", ""], added, "None is running."))
        (form(admin, "add-offer", offering, "Add the offer"))
        @for (ahead, day) in (0..).zip(["Featured today", "Featured tomorrow"]) {
            h2 { (day) }
            (table(&["Offer", "Has", "Credits, outside a sale"], backend.stock().featured(terms.seed, now / DAY_S + ahead).iter().map(offer_cells), ""))
        }
    })
}

pub(super) fn tournaments(backend: &Backend, admin: &Admin) -> Markup {
    let mut all: Vec<_> =
        backend.lobby().tournaments.values().map(|tour| tour.about().clone()).collect();
    all.sort_by_key(|about| about.start_time);
    let rows = all.iter().map(|about| html! {
        td { a href={ "/stats/tournaments/" (about.id) } { bdi { (about.title) } } }
        td { @if about.is_official { "official" } @else { "by " bdi { (about.creator_name) } } }
        td { (about.team_size) "v" (about.team_size) } td { (about.teams_registered) " of " (about.max_bracket_size) }
        td { @if about.stage == TourStage::Playing { "being played" } @else if about.start_time == 0 { "after the first round" } @else { (date(about.start_time)) } }
        td { (confirmed_form(admin, "cancel-tournament", hidden("id", about.id), "Cancel")) }
    });
    let inputs = html! {
        (line("Title", "name", LONGEST_NAME, true)) (number("Players in a team", "team_size", 1, [1, 3]))
        (number("Most teams", "teams", LARGEST_BRACKET.into(), [2, LARGEST_BRACKET.into()])) (number("Minutes to its start", "minutes", 30, NOTICE_S.map(|seconds| seconds / 60)))
    };
    html! {
        (table(&["Tournament", "Kind", "Teams of", "Entered", "Starts", ""], rows, "None is open."))
        h2 { "Hold one" }
        p { "It pays as the daily ones do, and needs no placement matches." }
        (form(admin, "hold-tournament", inputs, "Open it"))
    }
}
