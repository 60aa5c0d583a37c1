//! What a player owns and wears, and what they turn it into.

use std::collections::BTreeSet;

use soccar_psynet::ErrorType::{InvalidParameters, InventoryOutOfSync};
use soccar_psynet::economy::{CUP, TRADE_IN_COUNT, TRADE_IN_QUALITIES};
use soccar_psynet::limits::{MOST_IDS, PRODUCTS_AT_ONCE};
use soccar_psynet::records::*;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::{Gift, Good};
use crate::Backend;
use crate::accounts::Account;
use crate::error::{Result, refuse, require, required};

pub(crate) struct Owned {
    pub item: Product,
    pub slot: String,
    drops: bool,
}

/// `rest` follows a condition on the account, which is `$1`. It may use `text` as `$2`.
async fn select(
    db: &mut AnyConnection,
    id: PlayerId,
    rest: &str,
    text: Option<&str>,
) -> Result<Vec<Owned>> {
    let statement = format!(
        "SELECT instance, product, paint, added_at, seen, worn, quality, slot, drops FROM items JOIN products ON id = product
            WHERE account = $1 {rest}"
    );
    let query =
        rows!((String, i64, i64, i64, i64, i64, i64, String, i64), AssertSqlSafe(statement), id.0);
    let owned =
        |(instance, product, paint, added_timestamp, seen, worn, quality, slot, drops)| Owned {
            item: Product {
                instance_id: Some(instance),
                added_timestamp,
                is_new: seen == 0,
                is_equipped: worn != 0,
                ..Product::of(product as u32, quality as u8, paint as u8)
            },
            slot,
            drops: drops != 0,
        };
    let query = text.into_iter().fold(query, |query, text| query.bind(text.replace('\0', " ")));
    Ok(query.fetch_all(db).await?.into_iter().map(owned).collect())
}

/// The items with these ids. Refuses unless the player owns each, and each is named once.
pub(crate) async fn named(
    db: &mut AnyConnection,
    id: PlayerId,
    instances: &[String],
) -> Result<Vec<Owned>> {
    if instances.len() > MOST_IDS || BTreeSet::from_iter(instances).len() < instances.len() {
        return refuse(InvalidParameters, format!("Name at most {MOST_IDS} items, each once."));
    }
    let mut all = Vec::new();
    for instance in instances {
        let owned = select(db, id, "AND instance = $2", Some(instance)).await?.pop();
        all.push(required(owned, InventoryOutOfSync, "That item is not in your inventory.")?);
    }
    Ok(all)
}

/// One page of a player's inventory, oldest first.
pub(crate) async fn page(db: &mut AnyConnection, id: PlayerId, skip: u32) -> Result<Products> {
    let rest = format!("ORDER BY number LIMIT {} OFFSET {skip}", PRODUCTS_AT_ONCE + 1);
    let owned = select(db, id, &rest, None).await?;
    let has_more = owned.len() > PRODUCTS_AT_ONCE;
    Ok(Products {
        product_data: owned.into_iter().take(PRODUCTS_AT_ONCE).map(|own| own.item).collect(),
        has_more,
    })
}

/// The items that a player wears, as others may see them: with no instance id and no date.
pub(crate) async fn worn(db: &mut AnyConnection, id: PlayerId) -> Result<Vec<Product>> {
    let owned = select(db, id, "AND worn = 1 ORDER BY product", None).await?;
    Ok(owned
        .iter()
        .map(|Owned { item, .. }| Product::of(item.product_id, item.quality(), item.paint()))
        .collect())
}

pub(crate) async fn goods(db: &mut AnyConnection, id: PlayerId) -> Result<BTreeSet<Good>> {
    let rows =
        rows!((i64, i64), "SELECT DISTINCT product, paint FROM items WHERE account = $1", id.0)
            .fetch_all(db)
            .await?;
    Ok(rows
        .into_iter()
        .map(|(product, paint)| Good { product: product as u32, paint: paint as u8 })
        .collect())
}

pub(super) async fn add(
    db: &mut AnyConnection,
    id: PlayerId,
    good: Good,
    instance: String,
    now: i64,
) -> Result<Product> {
    sql!(
        "INSERT INTO items VALUES ($1, $2, (SELECT COALESCE(MAX(number), 0) + 1 FROM items WHERE account = $2), $3, $4, $5, 0, 0)",
        &instance, id.0, i64::from(good.product), i64::from(good.paint), now
    )
    .execute(&mut *db)
    .await?;
    Ok(named(db, id, &[instance]).await?.remove(0).item)
}

pub(super) async fn remove(db: &mut AnyConnection, owned: &[Owned]) -> Result<()> {
    for own in owned {
        sql!("DELETE FROM items WHERE instance = $1", own.item.instance())
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

impl Backend {
    /// The player's items with these ids or, if `instances` is empty, the items that the player wears.
    pub(crate) async fn loadout_products(
        &self,
        id: PlayerId,
        instances: &[String],
    ) -> Result<Products> {
        let mut db = self.store.pool.acquire().await?;
        Account::by_id(&mut db, id).await?;
        let product_data = match instances {
            [] => worn(&mut db, id).await?,
            _ => named(&mut db, id, instances).await?.into_iter().map(|own| own.item).collect(),
        };
        Ok(Products { product_data, has_more: false })
    }

    pub(crate) async fn set_loadout(&self, me: PlayerId, instances: &[String]) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let owned = named(txn.db(), me, instances).await?;
        let slots: BTreeSet<_> =
            owned.iter().map(|own| &*own.slot).filter(|slot| *slot != CUP).collect();
        require(
            slots.len() == owned.len(),
            InvalidParameters,
            "A loadout has one item to a slot, and no cup.",
        )?;
        sql!("UPDATE items SET worn = 0 WHERE account = $1 AND worn = 1", me.0)
            .execute(txn.db())
            .await?;
        for instance in instances {
            sql!("UPDATE items SET worn = 1 WHERE instance = $1", instance)
                .execute(txn.db())
                .await?;
        }
        txn.commit().await.map(drop)
    }

    pub(crate) async fn mark_seen(&self, me: PlayerId, instances: &[String]) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        for own in named(txn.db(), me, instances).await? {
            sql!("UPDATE items SET seen = 1 WHERE instance = $1", own.item.instance())
                .execute(txn.db())
                .await?;
        }
        txn.commit().await.map(drop)
    }

    /// Takes `instances`, and gives whatever `make` makes of them.
    async fn exchange(
        &self,
        me: PlayerId,
        instances: &[String],
        make: impl FnOnce(&[Owned]) -> Result<Vec<Good>>,
    ) -> Result<Drops> {
        let mut txn = self.store.begin_write().await?;
        let owned = named(txn.db(), me, instances).await?;
        let gift = Gift { goods: make(&owned)?, ..Gift::default() };
        let (_, given) = self.give(txn.db(), me, &gift, "").await?;
        remove(txn.db(), &owned).await?;
        txn.commit().await.map(|_| Drops { drops: given.product_data })
    }

    pub(crate) async fn trade_in(&self, me: PlayerId, instances: &[String]) -> Result<Drops> {
        self.exchange(me, instances, |owned| {
            let quality = owned.first().map_or(0, |own| own.item.quality());
            let [lowest, highest] = TRADE_IN_QUALITIES;
            let is_set = owned.len() == TRADE_IN_COUNT
                && owned.iter().all(|own| own.item.quality() == quality);
            if !is_set || !(lowest..=highest).contains(&quality) {
                return refuse(
                    InvalidParameters,
                    format!(
                        "Trade in {TRADE_IN_COUNT} items of one quality, from Uncommon to Exotic."
                    ),
                );
            }
            require(
                owned.iter().all(|own| own.drops),
                InvalidParameters,
                "Cups and special titles cannot be traded in.",
            )?;
            Ok(vec![self.stock().draw_of(quality + 1, &mut self.rng())])
        })
        .await
    }

    pub(crate) async fn open_cups(&self, me: PlayerId, instances: &[String]) -> Result<Drops> {
        self.exchange(me, instances, |owned| {
            require(
                !owned.is_empty() && owned.iter().all(|own| own.slot == CUP),
                InvalidParameters,
                "Only a cup can be opened.",
            )?;
            Ok(owned
                .iter()
                .map(|cup| self.stock().draw(cup.item.quality(), &mut self.rng()))
                .collect())
        })
        .await
    }
}
