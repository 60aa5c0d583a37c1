//! What an admin does to items, codes and the shop. Each is a part of the caller's transaction, and checks what it is given.

use soccar_psynet::ErrorType::*;
use soccar_psynet::economy::{CREDITS, PAINT_NAMES, TOURNAMENT_CREDITS};
use soccar_psynet::limits::{CODE_LENGTHS, LARGEST_BALANCE, LONGEST_NAME};
use soccar_psynet::pushes::RewardDropReceived;
use soccar_psynet::records::*;
use sqlx::AnyConnection;

use super::offers::Offer;
use super::{Delivery, Gift, Good, codes, inventory, products};
use crate::accounts::Account;
use crate::error::{Result, refuse, require, required};
use crate::store::from_json;
use crate::{Backend, names};

/// The most items in a gift or an offer.
pub(crate) const MOST_GOODS: usize = 6;
const MOST_OFFERS: usize = 12;
pub(crate) const LARGEST_SALE: i64 = 90;
const HIGHEST_PRICE: i64 = 1_000_000;

pub(crate) struct ShopTerms {
    pub seed: i64,
    /// The discount, in percent.
    pub sale: i64,
}

pub(crate) struct AddedOffer {
    pub id: i64,
    pub offer: Offer,
    pub ends_at: i64,
}

async fn described(db: &mut AnyConnection, goods: &[Good]) -> Result<Vec<(ProductInfo, u8)>> {
    if goods.len() > MOST_GOODS {
        return refuse(InvalidParameters, format!("Choose at most {MOST_GOODS} items."));
    }
    let all = products::all(db).await?;
    let describe = |good: &Good| {
        let product = required(
            all.iter().find(|each| each.product_id == good.product),
            InvalidParameters,
            "There is no such item.",
        )?;
        if good.paint > 0 && !(product.is_paintable && usize::from(good.paint) <= PAINT_NAMES.len())
        {
            return refuse(
                InvalidParameters,
                format!("{} does not come in that paint.", product.label),
            );
        }
        Ok((product.clone(), good.paint))
    };
    goods.iter().map(describe).collect()
}

async fn check(db: &mut AnyConnection, gift: &Gift) -> Result<()> {
    let parts = described(db, &gift.goods).await?;
    let is_free = parts.iter().any(|(product, paint)| product.is_free(*paint));
    require(!is_free, InvalidParameters, "Everyone has that item already, unless it is painted.")?;
    let is_sound = |each: &Currency| {
        [CREDITS, TOURNAMENT_CREDITS].contains(&each.id)
            && (-LARGEST_BALANCE..=LARGEST_BALANCE).contains(&each.amount)
    };
    require(
        gift.currencies.iter().all(is_sound),
        InvalidParameters,
        "That amount is out of range.",
    )?;
    let has_any = !gift.goods.is_empty() || gift.currencies.iter().any(|each| each.amount != 0);
    require(has_any, InvalidParameters, "Choose an item or an amount.")
}

fn accept_title(typed: &str, what: &str) -> Result<String> {
    names::accept(typed).map_err(|_| {
        NameInvalid
            .because(format!("{what} is 1 to {LONGEST_NAME} characters, in one script."))
            .into()
    })
}

impl Backend {
    /// A negative amount is taken. Hand what is returned to `Lobby::deliver` after the commit.
    pub(crate) async fn give_as_admin(
        &self,
        db: &mut AnyConnection,
        to: PlayerId,
        gift: &Gift,
        cause: &str,
    ) -> Result<Delivery> {
        Account::by_id(db, to).await?;
        check(db, gift).await?;
        self.give(db, to, gift, cause).await
    }
}

pub(crate) async fn take_back(
    db: &mut AnyConnection,
    from: PlayerId,
    instance: &str,
) -> Result<Delivery> {
    let removed = vec![instance.to_owned()];
    let owned = inventory::named(db, from, &removed).await?;
    inventory::remove(db, &owned).await?;
    Ok((from, RewardDropReceived { removed, ..Default::default() }))
}

/// Returns its product's id. `colour` is 0xRRGGBB, or 0 for the usual one.
pub(crate) async fn make_title(db: &mut AnyConnection, label: &str, colour: u32) -> Result<u32> {
    products::upsert(db, &products::title(&accept_title(label, "A title")?, colour & 0xff_ffff))
        .await
}

/// Returns it as it is stored.
pub(crate) async fn add_code(
    db: &mut AnyConnection,
    typed: &str,
    gift: &Gift,
    uses: i64,
    expires_at: i64,
    now: i64,
) -> Result<String> {
    let [shortest, longest] = CODE_LENGTHS;
    let code = required(
        codes::normal(typed),
        InvalidParameters,
        &format!("A code is {shortest} to {longest} letters and digits."),
    )?;
    check(db, gift).await?;
    let is_sound =
        uses > 0 && expires_at > now && gift.currencies.iter().all(|each| each.amount >= 0);
    require(
        is_sound,
        InvalidParameters,
        "A code has at least one use, some time to run, and takes nothing away.",
    )?;
    let adding = sql!(
        "INSERT INTO codes VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
        &code,
        serde_json::json!(gift).to_string(),
        uses,
        expires_at,
        now
    );
    require(
        adding.execute(db).await?.rows_affected() > 0,
        NameTaken,
        "There is such a code already.",
    )
    .map(|()| code)
}

pub(crate) async fn withdraw_code(db: &mut AnyConnection, typed: &str, now: i64) -> Result<()> {
    let ending = sql!(
        "UPDATE codes SET expires_at = $1 WHERE code = $2 AND expires_at > $1",
        now,
        codes::normal(typed).unwrap_or_default()
    );
    require(
        ending.execute(db).await?.rows_affected() > 0,
        CodeIsNotValid,
        "No such code is running.",
    )
}

/// A database keeps the seed that it was first given.
pub(crate) async fn init_shop(db: &mut AnyConnection, seed: u32) -> Result<()> {
    let opening = sql!(
        "INSERT INTO shop SELECT $1, 0 WHERE NOT EXISTS (SELECT 1 FROM shop)",
        i64::from(seed)
    );
    Ok(opening.execute(db).await.map(drop)?)
}

pub(crate) async fn shop_terms(db: &mut AnyConnection) -> Result<ShopTerms> {
    let (seed, sale) = rows!((i64, i64), "SELECT seed, sale FROM shop")
        .fetch_optional(db)
        .await?
        .unwrap_or_default();
    Ok(ShopTerms { seed, sale })
}

pub(crate) async fn set_shop_terms(
    db: &mut AnyConnection,
    ShopTerms { seed, sale }: ShopTerms,
) -> Result<()> {
    require(
        (0..=LARGEST_SALE).contains(&sale),
        InvalidParameters,
        &format!("A sale takes off 0 to {LARGEST_SALE}%."),
    )?;
    sql!("DELETE FROM shop").execute(&mut *db).await?;
    Ok(sql!("INSERT INTO shop VALUES ($1, $2)", seed, sale).execute(db).await.map(drop)?)
}

/// The offers that admins have added, and that have not ended.
pub(crate) async fn added_offers(db: &mut AnyConnection, now: i64) -> Result<Vec<AddedOffer>> {
    let rows = rows!(
        (i64, String, String, i64, i64),
        "SELECT id, title, goods, price, ends_at FROM offers WHERE ends_at > $1 ORDER BY id",
        now
    );
    let mut added = Vec::new();
    for (id, title, goods, amount, ends_at) in rows.fetch_all(&mut *db).await? {
        let goods = described(db, &from_json::<Vec<Good>>(&goods)?).await?;
        added.push(AddedOffer {
            id,
            offer: Offer { title, goods, price: Currency { id: CREDITS, amount }, rank: 0 },
            ends_at,
        });
    }
    Ok(added)
}

/// `price` is in Credits.
pub(crate) async fn add_offer(
    db: &mut AnyConnection,
    title: &str,
    goods: &[Good],
    price: i64,
    ends_at: i64,
    now: i64,
) -> Result<()> {
    let title = accept_title(title, "An offer's title")?;
    let running = added_offers(db, now).await?;
    let parts = described(db, goods).await?;
    let is_sold = |(product, paint): &(ProductInfo, u8)| !product.is_free(*paint);
    let is_set = !goods.is_empty()
        && std::collections::BTreeSet::from_iter(goods).len() == goods.len()
        && parts.iter().all(is_sold);
    require(
        is_set,
        InvalidParameters,
        "An offer has items, each once, and none that everyone owns.",
    )?;
    let is_sound = (1..=HIGHEST_PRICE).contains(&price) && ends_at > now;
    require(
        is_sound,
        InvalidParameters,
        &format!("An offer costs 1 to {HIGHEST_PRICE} Credits, and has some time to run."),
    )?;
    require(
        running.iter().all(|each| each.offer.title != title),
        NameTaken,
        "An offer has that title already.",
    )?;
    require(
        running.len() < MOST_OFFERS,
        InvalidParameters,
        &format!("At most {MOST_OFFERS} offers can be added."),
    )?;
    let adding = sql!(
        "INSERT INTO offers VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM offers), $1, $2, $3, $4)",
        title,
        serde_json::json!(goods).to_string(),
        price,
        ends_at
    );
    Ok(adding.execute(db).await.map(drop)?)
}

/// Returns its title.
pub(crate) async fn end_offer(db: &mut AnyConnection, id: i64, now: i64) -> Result<String> {
    let ending = rows!(
        (String,),
        "UPDATE offers SET ends_at = $1 WHERE id = $2 AND ends_at > $1 RETURNING title",
        now,
        id
    );
    Ok(required(ending.fetch_optional(db).await?, ShopItemNotFound, "No such offer is running.")?.0)
}
