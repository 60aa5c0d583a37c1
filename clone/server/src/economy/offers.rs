//! What is on sale, before anyone's inventory is looked at. A day's featured page follows from the day and a seed.

use fastrand::Rng;
use soccar_psynet::economy::*;
use soccar_psynet::records::*;

use super::Good;
use super::drops::any_paint;
use super::products::{self, Stock};
use crate::secrets::{digest, leading_number};

pub(crate) const DAY_S: i64 = 86_400;
pub(crate) const FEATURED: u32 = 1;
pub(crate) const CUP_SHOP: u32 = 2;
pub(super) const FIRST_TEAM_SHOP: u32 = 100;
/// The lowest and highest quality of each of a day's single items.
const SINGLES: [[u8; 2]; 6] = [[5, 6], [4, 5], [3, 4], [2, 3], [1, 2], [0, 1]];
const BUNDLE_SLOTS: [&str; 4] = ["body", "wheels", "boost", "topper"];

/// An invented team, whose kit the shop sells.
pub(crate) struct Team {
    pub name: &'static str,
    pub colours: [u32; 2],
    /// Each item's slot, asset and paint.
    kit: [(&'static str, &'static str, &'static str); 4],
}

#[rustfmt::skip]
pub(crate) const TEAMS: [Team; 4] = [
    Team { name: "Harbour Comets", colours: [0x00b5e8, 0xffffff],
        kit: [("decal", "twin", "Sky Blue"), ("wheels", "turbine", "Titanium White"), ("antenna", "pennant", "Sky Blue"), ("boost", "ion", "Sky Blue")] },
    Team { name: "Cinder Foxes", colours: [0xff5d00, 0x262626],
        kit: [("decal", "flames", "Orange"), ("wheels", "star", "Black"), ("antenna", "pennant", "Orange"), ("boost", "sparkler", "Orange")] },
    Team { name: "Verdant Wasps", colours: [0xa9ff00, 0x006600],
        kit: [("decal", "hive", "Lime"), ("wheels", "mesh", "Lime"), ("antenna", "pennant", "Lime"), ("boost", "steam", "Forest Green")] },
    Team { name: "Midnight Herons", colours: [0xae7fff, 0xff38f8],
        kit: [("decal", "chequer", "Purple"), ("wheels", "disc", "Pink"), ("antenna", "pennant", "Purple"), ("boost", "ripple", "Pink")] },
];

impl Team {
    pub fn title(&self) -> ProductInfo {
        products::title(&format!("{} Fan", self.name), self.colours[0])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer {
    pub title: String,
    pub goods: Vec<(ProductInfo, u8)>,
    /// The price for someone who owns none of the goods, outside a sale.
    pub price: Currency,
    /// The rank that unlocks it.
    pub rank: u8,
}

pub(super) fn list_price((product, paint): &(ProductInfo, u8)) -> i64 {
    PRICES[usize::from(product.quality)] + if *paint > 0 { PAINT_PRICE } else { 0 }
}

impl Offer {
    fn single(good: (ProductInfo, u8)) -> Self {
        let price = Currency { id: CREDITS, amount: list_price(&good) };
        Self { title: products::label(&good.0, good.1), goods: vec![good], price, rank: 0 }
    }

    fn bundle(title: String, goods: Vec<(ProductInfo, u8)>) -> Self {
        let amount = goods.iter().map(list_price).sum::<i64>() * BUNDLE_PERCENT / 100;
        Self { title, goods, price: Currency { id: CREDITS, amount }, rank: 0 }
    }

    /// A hash of the contents, so that an id from before a rotation cannot buy something else. It fits a JavaScript number.
    pub fn id(&self) -> i64 {
        let goods: Vec<_> = self
            .goods
            .iter()
            .map(|(product, paint)| Good { product: product.product_id, paint: *paint })
            .collect();
        let described = serde_json::json!((&self.title, goods)).to_string();
        (leading_number(&digest(&described)) >> 16) as i64
    }
}

impl Stock {
    fn pick(&self, rng: &mut Rng, suits: impl Fn(&ProductInfo) -> bool) -> Option<ProductInfo> {
        let pool: Vec<_> =
            self.0.iter().filter(|product| product.drops && suits(product)).collect();
        pool.get(rng.u32(..pool.len().max(1) as u32) as usize).map(|product| (*product).clone())
    }

    /// A bundle in one paint, and then single items, the rarest first.
    pub fn featured(&self, seed: i64, day: i64) -> Vec<Offer> {
        let mixed = leading_number(&digest(&format!("{seed} {day}")));
        let mut rng = Rng::with_seed(mixed);
        let mut offers = Vec::new();
        let paint = rng.u8(1..=PAINT_NAMES.len() as u8);
        let parts = BUNDLE_SLOTS
            .into_iter()
            .filter_map(|slot| Some((self.pick(&mut rng, |product| product.slot == slot)?, paint)));
        let parts: Vec<_> = parts.collect();
        offers.push(Offer::bundle(format!("{} Pack", products::label(&parts[0].0, paint)), parts));
        for [lowest, highest] in SINGLES {
            let suits = |product: &ProductInfo| {
                (lowest..=highest).contains(&product.quality)
                    && (product.is_paintable || !product.is_free(0))
                    && !offers
                        .iter()
                        .flat_map(|offer: &Offer| &offer.goods)
                        .any(|(own, _)| own == product)
            };
            if let Some(product) = self.pick(&mut rng, suits) {
                let paint = if rng.bool() || product.is_free(0) {
                    any_paint(&product, &mut rng)
                } else {
                    0
                };
                offers.push(Offer::single((product, paint)));
            }
        }
        offers
    }

    pub(super) fn of_team(&self, team: &Team) -> Vec<Offer> {
        let painted = |(slot, asset, paint): (&str, &str, &str)| {
            Some((
                self.named(slot, asset)?.clone(),
                PAINT_NAMES.iter().position(|name| *name == paint)? as u8 + 1,
            ))
        };
        let title = self.named(TITLE, &team.title().asset).map(|title| (title.clone(), 0));
        let goods: Vec<_> = team.kit.into_iter().filter_map(painted).chain(title).collect();
        [Offer::bundle(format!("{} Kit", team.name), goods.clone())]
            .into_iter()
            .chain(goods.into_iter().map(Offer::single))
            .collect()
    }

    pub(super) fn cup_offers(&self) -> Vec<Offer> {
        let offer = |(cup, (_, amount, rank, _)): (&ProductInfo, (&str, i64, u8, u8))| Offer {
            title: cup.label.clone(),
            goods: vec![(cup.clone(), 0)],
            price: Currency { id: TOURNAMENT_CREDITS, amount },
            rank,
        };
        self.cups().zip(CUPS).map(offer).collect()
    }
}
