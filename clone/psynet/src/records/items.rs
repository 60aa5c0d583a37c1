//! Items, currencies and shops. A quality counts from 0 for Common, and a paint from 1, with 0 for none.

use crate::economy::{CUP, STARTING_QUALITY};

const PAINTED: &str = "Painted";
const QUALITY: &str = "Quality";

records! {
    /// A kind of item. `slot` and `asset` name it in the game's catalogue, unless it is a cup or the backend's own title.
    ProductInfo {
        product_id as "ProductID": u32, slot: String, asset: String, label: String, quality: u8,
        /// A title's, as 0xRRGGBB, or 0 for the usual one.
        color: u32,
        is_paintable as "bPaintable": bool,
        /// It can drop, and be traded in.
        drops as "bDrops": bool,
    }
    StaticData { hash: String, products: Vec<ProductInfo> }
    StaticDataUrl { url as "URL": String, hash: String }

    Attribute { key: String, value: u8 }
    /// An item. In a catalogue it has no instance.
    Product {
        product_id as "ProductID": u32, instance_id as "InstanceID": Option<String>, attributes: Vec<Attribute>,
        added_timestamp: i64,
        /// Its owner has yet to be shown it.
        is_new as "bNew": bool,
        is_equipped as "bEquipped": bool,
    }
    Products { product_data: Vec<Product>, has_more as "bMore": bool }
    Drops { drops: Vec<Product> }
    /// `odds` is in hundredths, for each quality.
    ContainerDrop { product_id as "ProductID": u32, odds: Vec<f64> }
    DropTable { container_drops: Vec<ContainerDrop> }
    TradeInFilter { id as "ID": u32, label: String, trade_in_qualities: Vec<u8> }
    TradeInFilters { trade_in_filters: Vec<TradeInFilter> }
    XpInfo {
        total_xp as "TotalXP": i64, level as "XPLevel": i64, progress as "XPProgressInCurrentLevel": i64,
        required as "XPRequiredForNextLevel": i64,
    }
    Xp { info as "XPInfoResponse": XpInfo }

    Currency { id as "ID": u32, amount: i64 }
    Wallet { currencies: Vec<Currency> }
    LedgerEntry { time: i64, currency_id as "CurrencyID": u32, amount: i64, balance: i64, cause: String }
    Ledger { entries: Vec<LedgerEntry> }

    /// Each as 0xRRGGBB.
    Colors { primary_color: u32, accent_color: u32 }
    Shop { id as "ID": u32, kind as "Type": ShopKind, title: String, end_date: Option<i64>, colors: Colors }
    Shops { shops: Vec<Shop> }
    Deliverable { product: Product, is_owned: bool }
    /// `price` is what the caller would pay, and `list_price` what its parts cost one by one.
    Cost { shop_item_cost_id as "ShopItemCostID": i64, price: Vec<Currency>, list_price: i64 }
    /// `description` says why, if it cannot be bought.
    ShopItem {
        shop_item_id as "ShopItemID": i64, title: String, description: String, purchasable: bool,
        deliverable_products: Vec<Deliverable>, costs: Vec<Cost>,
    }
    Catalogue { shop_id as "ShopID": u32, shop_items: Vec<ShopItem> }
    Catalogues { catalogues: Vec<Catalogue> }
    /// With the balances that are left.
    Purchase { product_data: Vec<Product>, currency_data: Vec<Currency> }
    Redeemed { drops: Vec<Product>, currency_drops: Vec<Currency> }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ShopKind {
    Team,
    Tournament,
    #[default]
    #[serde(other)]
    Featured,
}

impl ProductInfo {
    pub fn is_cup(&self) -> bool {
        self.slot == CUP
    }

    /// Everyone has it, with no instance.
    pub fn is_free(&self, paint: u8) -> bool {
        self.drops && self.quality == STARTING_QUALITY && paint == 0
    }
}

impl StaticData {
    pub fn product(&self, id: u32) -> Option<&ProductInfo> {
        self.products.iter().find(|product| product.product_id == id)
    }
}

impl Product {
    pub fn of(product_id: u32, quality: u8, paint: u8) -> Self {
        let attribute = |key: &str, value| Attribute { key: key.into(), value };
        let mut attributes = vec![attribute(QUALITY, quality)];
        if paint > 0 {
            attributes.push(attribute(PAINTED, paint));
        }
        Self { product_id, attributes, ..Self::default() }
    }

    fn attribute(&self, key: &str) -> u8 {
        self.attributes.iter().find(|each| each.key == key).map_or(0, |each| each.value)
    }

    pub fn paint(&self) -> u8 {
        self.attribute(PAINTED)
    }

    pub fn quality(&self) -> u8 {
        self.attribute(QUALITY)
    }

    /// Empty in a catalogue.
    pub fn instance(&self) -> &str {
        self.instance_id.as_deref().unwrap_or_default()
    }
}

impl Wallet {
    pub fn amount(&self, id: u32) -> i64 {
        self.currencies.iter().find(|each| each.id == id).map_or(0, |each| each.amount)
    }
}
