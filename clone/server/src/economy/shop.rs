//! The shops as one player sees them, and buying.

use std::collections::BTreeSet;

use soccar_psynet::ErrorType::*;
use soccar_psynet::economy::{CREDITS, sum_in_words};
use soccar_psynet::limits::{REMEMBERED_PURCHASES, is_line};
use soccar_psynet::records::*;
use soccar_psynet::services::PurchaseItem;
use soccar_psynet::tiers::{RANKS, Rank};
use sqlx::AnyConnection;

use super::offers::*;
use super::{Gift, Good, inventory, management, wallet};
use crate::error::{Result, refuse, require, required};
use crate::store::from_json;
use crate::{Backend, ranks};

const LONGEST_PURCHASE_ID: usize = 64;

async fn bought_before(
    db: &mut AnyConnection,
    me: PlayerId,
    id: &str,
) -> Result<Option<Vec<Product>>> {
    let row =
        rows!((String,), "SELECT products FROM purchases WHERE account = $1 AND id = $2", me.0, id);
    row.fetch_optional(db).await?.map(|(products,)| from_json(&products)).transpose()
}

async fn remember(
    db: &mut AnyConnection,
    me: PlayerId,
    id: &str,
    products: &[Product],
) -> Result<()> {
    let adding = rows!(
        (i64,),
        "INSERT INTO purchases VALUES ($1, (SELECT COALESCE(MAX(number), 0) + 1 FROM purchases WHERE account = $1), $2, $3) RETURNING number",
        me.0,
        id,
        serde_json::json!(products).to_string()
    );
    let (number,) = adding.fetch_one(&mut *db).await?;
    let forgetting = sql!(
        "DELETE FROM purchases WHERE account = $1 AND number <= $2",
        me.0,
        number - REMEMBERED_PURCHASES
    );
    Ok(forgetting.execute(db).await.map(drop)?)
}

/// What a price depends on.
struct Customer {
    owned: BTreeSet<Good>,
    rank: u8,
    sale: i64,
}

impl Customer {
    fn owns(&self, (product, paint): &(ProductInfo, u8)) -> bool {
        product.is_free(*paint)
            || (!product.is_cup()
                && self.owned.contains(&Good { product: product.product_id, paint: *paint }))
    }

    /// A bundle is cheaper by the share of it that is owned.
    fn price_offer(&self, offer: &Offer) -> ShopItem {
        let whole: i64 = offer.goods.iter().map(list_price).sum();
        let lacking: i64 = offer.goods.iter().filter(|good| !self.owns(good)).map(list_price).sum();
        let is_in_credits = offer.price.id == CREDITS;
        let amount =
            offer.price.amount * lacking * (100 - if is_in_credits { self.sale } else { 0 })
                / (100 * whole.max(1));
        // Rounding down never makes a thing free.
        let amount = amount.max(lacking.min(1));
        let description = match offer.rank {
            _ if lacking == 0 => "You own this already.".into(),
            rank if rank > self.rank => format!(
                "Reach {} in a ranked playlist to unlock this.",
                RANKS[usize::from(rank) - 1]
            ),
            _ => String::new(),
        };
        let deliverable = |good: &(ProductInfo, u8)| Deliverable {
            product: Product::of(good.0.product_id, good.0.quality, good.1),
            is_owned: self.owns(good),
        };
        let list_price = if is_in_credits { whole } else { amount };
        ShopItem {
            shop_item_id: offer.id(),
            title: offer.title.clone(),
            purchasable: description.is_empty(),
            description,
            deliverable_products: offer.goods.iter().map(deliverable).collect(),
            costs: vec![Cost {
                shop_item_cost_id: offer.id(),
                price: vec![Currency { id: offer.price.id, amount }],
                list_price,
            }],
        }
    }
}

impl Backend {
    pub(crate) fn shops(&self) -> Shops {
        let shop =
            |id, kind, title: &str| Shop { id, kind, title: title.into(), ..Shop::default() };
        let featured = Shop {
            end_date: Some((self.now() / DAY_S + 1) * DAY_S),
            ..shop(FEATURED, ShopKind::Featured, "Featured")
        };
        let teams = (FIRST_TEAM_SHOP..).zip(&TEAMS).map(
            |(id, Team { name, colours: [primary_color, accent_color], .. })| Shop {
                colors: Colors { primary_color: *primary_color, accent_color: *accent_color },
                ..shop(id, ShopKind::Team, name)
            },
        );
        Shops {
            shops: [featured]
                .into_iter()
                .chain(teams)
                .chain([shop(CUP_SHOP, ShopKind::Tournament, "Cups")])
                .collect(),
        }
    }

    async fn offers(&self, db: &mut AnyConnection, shop: u32) -> Result<Vec<Offer>> {
        Ok(match shop {
            FEATURED => {
                let mut offers = self
                    .stock()
                    .featured(management::shop_terms(db).await?.seed, self.now() / DAY_S);
                offers.extend(
                    management::added_offers(db, self.now())
                        .await?
                        .into_iter()
                        .map(|added| added.offer),
                );
                offers
            }
            CUP_SHOP => self.stock().cup_offers(),
            _ => {
                let team =
                    shop.checked_sub(FIRST_TEAM_SHOP).and_then(|index| TEAMS.get(index as usize));
                self.stock().of_team(required(team, ShopItemNotFound, "There is no such shop.")?)
            }
        })
    }

    async fn customer(&self, db: &mut AnyConnection, me: PlayerId) -> Result<Customer> {
        let season = self.lobby().season;
        let tier = ranks::load(db, season, me)
            .await?
            .skills
            .iter()
            .map(|skill| skill.tier)
            .max()
            .unwrap_or(0);
        Ok(Customer {
            owned: inventory::goods(db, me).await?,
            rank: Rank { tier, division: 0 }.level(),
            sale: management::shop_terms(db).await?.sale,
        })
    }

    pub(crate) async fn catalogues(&self, me: PlayerId, shops: &[u32]) -> Result<Catalogues> {
        let mut db = self.store.pool.acquire().await?;
        let customer = self.customer(&mut db, me).await?;
        let mut catalogues = Vec::new();
        for shop_id in BTreeSet::from_iter(shops.iter().copied()) {
            let shop_items = self
                .offers(&mut db, shop_id)
                .await?
                .iter()
                .map(|offer| customer.price_offer(offer))
                .collect();
            catalogues.push(Catalogue { shop_id, shop_items });
        }
        Ok(Catalogues { catalogues })
    }

    /// At the price that the buyer was shown, or not at all. One that has an id counts once.
    pub(crate) async fn purchase(&self, me: PlayerId, call: &PurchaseItem) -> Result<Purchase> {
        let purchase_id = &call.purchase_id;
        require(
            purchase_id.is_empty() || is_line(purchase_id, LONGEST_PURCHASE_ID),
            InvalidParameters,
            &format!("A PurchaseID has at most {LONGEST_PURCHASE_ID} characters."),
        )?;
        let mut txn = self.store.begin_write().await?;
        if let Some(product_data) = bought_before(txn.db(), me, purchase_id).await? {
            let currency_data = wallet::of(txn.db(), me).await?.currencies;
            return Ok(Purchase { product_data, currency_data });
        }
        let offer = self
            .offers(txn.db(), call.shop_id)
            .await?
            .into_iter()
            .find(|offer| offer.id() == call.shop_item_cost_id);
        let offer = required(offer, ShopItemNotFound, "That is no longer in the shop.")?;
        let item = self.customer(txn.db(), me).await?.price_offer(&offer);
        let lacking = item.deliverable_products.iter().filter(|each| !each.is_owned);
        let goods: Vec<_> = lacking
            .map(|each| Good { product: each.product.product_id, paint: each.product.paint() })
            .collect();
        require(
            item.purchasable,
            if goods.is_empty() { ShopItemPlayerPurchaseMax } else { NotEligible },
            &item.description,
        )?;
        let price = &item.costs[0].price;
        let Currency { id, amount } = price[0];
        if call.expected_price != *price {
            let price = sum_in_words(id, amount);
            let message = format!("The price has changed to {price}. Nothing was bought.");
            return refuse(PriceChanged, message);
        }
        let gift = Gift { goods, currencies: vec![Currency { id, amount: -amount }] };
        let (_, given) = self.give(txn.db(), me, &gift, &format!("Bought {}", item.title)).await?;
        if !purchase_id.is_empty() {
            remember(txn.db(), me, purchase_id, &given.product_data).await?;
        }
        let currency_data = wallet::of(txn.db(), me).await?.currencies;
        txn.commit().await.map(|_| Purchase { product_data: given.product_data, currency_data })
    }
}
