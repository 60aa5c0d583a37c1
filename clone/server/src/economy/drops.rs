//! Drawing an item.

use fastrand::Rng;
use soccar_psynet::economy::{DROP_ODDS, PAINT_NAMES, PAINTED_ODDS, TRADE_IN_QUALITIES};
use soccar_psynet::records::*;

use super::Good;
use super::products::Stock;
use crate::Backend;

/// The odds of each quality in a drop, with zero for the qualities under `lowest`.
fn weights(lowest: u8) -> [u32; 7] {
    std::array::from_fn(|quality| if quality < lowest.into() { 0 } else { DROP_ODDS[quality] })
}

pub(super) fn any_paint(product: &ProductInfo, rng: &mut Rng) -> u8 {
    if product.is_paintable { rng.u8(1..=PAINT_NAMES.len() as u8) } else { 0 }
}

impl Stock {
    /// Every item of that quality is as likely.
    pub fn draw_of(&self, quality: u8, rng: &mut Rng) -> Good {
        let pool: Vec<_> =
            self.0.iter().filter(|each| each.drops && each.quality == quality).collect();
        let product = pool[rng.u32(..pool.len() as u32) as usize];
        let paint = if rng.u32(..100) < PAINTED_ODDS { any_paint(product, rng) } else { 0 };
        Good { product: product.product_id, paint }
    }

    /// At the stated odds, of the qualities from `lowest` up.
    pub fn draw(&self, lowest: u8, rng: &mut Rng) -> Good {
        let weights = weights(lowest);
        let mut ticket = rng.u32(..weights.iter().sum::<u32>());
        let mut quality = 0;
        while let Some(rest) = ticket.checked_sub(weights[quality]) {
            ticket = rest;
            quality += 1;
        }
        self.draw_of(quality as u8, rng)
    }

    pub fn drop_table(&self) -> DropTable {
        let odds = |cup: &ProductInfo| {
            let weights = weights(cup.quality).map(f64::from);
            let odds = weights.map(|weight| 100.0 * weight / weights.iter().sum::<f64>());
            ContainerDrop { product_id: cup.product_id, odds: odds.into() }
        };
        DropTable { container_drops: self.cups().map(odds).collect() }
    }
}

pub(crate) fn trade_in_filters() -> TradeInFilters {
    let [lowest, highest] = TRADE_IN_QUALITIES;
    let filter = TradeInFilter {
        id: 1,
        label: "Core Items".into(),
        trade_in_qualities: (lowest..=highest).collect(),
    };
    TradeInFilters { trade_in_filters: vec![filter] }
}

impl Backend {
    /// Seeded afresh each time, so that no drop tells of the next.
    pub(crate) fn rng(&self) -> Rng {
        Rng::with_seed(self.item_secrets.number())
    }
}
