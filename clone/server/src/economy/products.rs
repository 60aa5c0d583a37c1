//! The kinds of item: the game's catalogue, the cups, and titles of the backend's own.

use soccar_art::catalogue::Slot;
use soccar_psynet::economy::{CUP, CUPS, TITLE, paint_name};
use soccar_psynet::records::{ProductInfo, StaticData, StaticDataUrl};
use sqlx::AnyConnection;

use super::offers::TEAMS;
use crate::secrets::digest;
use crate::{Backend, Result};

/// The quality of every title that the backend makes: Import.
const TITLE_QUALITY: u8 = 4;

/// The products that this build puts in every database, with their ids in this database.
#[derive(Debug, Default)]
pub(crate) struct Stock(pub Vec<ProductInfo>);

impl Stock {
    pub fn named(&self, slot: &str, asset: &str) -> Option<&ProductInfo> {
        self.0.iter().find(|product| product.slot == slot && product.asset == asset)
    }

    /// The cups, lowest quality first.
    pub fn cups(&self) -> impl Iterator<Item = &ProductInfo> {
        self.0.iter().filter(|product| product.is_cup())
    }

    /// Adds to the database those that it lacks.
    pub async fn register(db: &mut AnyConnection) -> Result<Self> {
        let items = Slot::ALL.into_iter().flat_map(|slot| {
            slot.items().iter().map(move |item| ProductInfo {
                slot: slot.name(),
                asset: item.id.clone(),
                label: item.name.clone(),
                quality: item.quality as u8,
                is_paintable: slot.takes_paint(),
                drops: true,
                ..ProductInfo::default()
            })
        });
        let cups = CUPS.map(|(name, _, _, quality)| ProductInfo {
            slot: CUP.into(),
            asset: name.to_lowercase(),
            label: format!("{name} Cup"),
            quality,
            ..ProductInfo::default()
        });
        let mut products: Vec<_> =
            items.chain(cups).chain(TEAMS.iter().map(|team| team.title())).collect();
        let known = all(db).await?;
        for product in &mut products {
            let same = known
                .iter()
                .find(|own| **own == ProductInfo { product_id: own.product_id, ..product.clone() });
            product.product_id = match same {
                Some(same) => same.product_id,
                None => upsert(db, product).await?,
            };
        }
        Ok(Self(products))
    }
}

/// The same words in the same colour are the same title.
pub(crate) fn title(label: &str, color: u32) -> ProductInfo {
    ProductInfo {
        slot: TITLE.into(),
        asset: format!("#{color:06x} {label}"),
        label: label.into(),
        quality: TITLE_QUALITY,
        color,
        ..ProductInfo::default()
    }
}

/// Returns its id, which is the one that it had if it was there.
pub(crate) async fn upsert(db: &mut AnyConnection, product: &ProductInfo) -> Result<u32> {
    let keeping = rows!(
        (i64,),
        "INSERT INTO products VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM products), $1, $2, $3, $4, $5, $6, $7)
            ON CONFLICT (slot, asset) DO UPDATE SET label = $3, quality = $4, paintable = $6, drops = $7 RETURNING id",
        &product.slot, &product.asset, &product.label, i64::from(product.quality), i64::from(product.color),
        i64::from(product.is_paintable), i64::from(product.drops)
    );
    Ok(keeping.fetch_one(db).await?.0 as u32)
}

pub(crate) async fn all(db: &mut AnyConnection) -> Result<Vec<ProductInfo>> {
    let rows = rows!(
        (i64, String, String, String, i64, i64, i64, i64),
        "SELECT id, slot, asset, label, quality, colour, paintable, drops FROM products ORDER BY id"
    );
    let product = |(id, slot, asset, label, quality, colour, paintable, drops)| ProductInfo {
        product_id: id as u32,
        slot,
        asset,
        label,
        quality: quality as u8,
        color: colour as u32,
        is_paintable: paintable != 0,
        drops: drops != 0,
    };
    Ok(rows.fetch_all(db).await?.into_iter().map(product).collect())
}

/// A product's display name, including its paint.
pub(crate) fn label(product: &ProductInfo, paint: u8) -> String {
    paint_name(paint).map_or(product.label.clone(), |paint| format!("{paint} {}", product.label))
}

impl Backend {
    pub(crate) fn stock(&self) -> &Stock {
        &self.stock
    }

    pub(crate) async fn static_data(&self) -> Result<StaticData> {
        let products = all(&mut *self.store.pool.acquire().await?).await?;
        Ok(StaticData {
            hash: digest(&serde_json::json!(products).to_string())[..32].into(),
            products,
        })
    }

    pub(crate) async fn static_data_url(&self) -> Result<StaticDataUrl> {
        let hash = self.static_data().await?.hash;
        Ok(StaticDataUrl { url: format!("/static/{hash}"), hash })
    }
}
