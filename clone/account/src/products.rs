//! A backend's items as this game knows them.

use soccar_art::catalogue::Slot;
use soccar_psynet::economy::{TITLE, paint_name};
use soccar_psynet::records::{Product, ProductInfo, StaticData};
use soccar_setup::palettes::PAINTS;
use soccar_setup::{Entrant, PaintedItem};

/// One of a backend's products, with the item of this game that it stands for.
#[derive(Clone, Copy)]
pub struct ShownProduct<'a> {
    pub info: &'a ProductInfo,
    pub paint: u8,
    /// `None` for a cup, a title of the backend's own, or an item from a newer game.
    pub painted: Option<PaintedItem>,
}

impl<'a> ShownProduct<'a> {
    pub fn of(products: &'a StaticData, product: &Product) -> Option<Self> {
        let info = products.product(product.product_id)?;
        let paint = product.paint();
        let slot = Slot::ALL
            .into_iter()
            .find(|slot| slot.item(&info.asset).is_some() && slot.name() == info.slot);
        let painted = |slot: Slot| {
            let index = if slot.takes_paint() { usize::from(paint).checked_sub(1) } else { None };
            let paint = index.and_then(|index| PAINTS.get(index));
            Some(PaintedItem {
                slot,
                item: slot.item(&info.asset)?,
                paint: paint.map(|(name, _)| *name),
            })
        };
        Some(Self { info, paint, painted: slot.and_then(painted) })
    }

    pub fn is_special_title(self) -> bool {
        self.info.slot == TITLE && self.painted.is_none()
    }

    /// With its paint.
    pub fn name(self) -> String {
        paint_name(self.paint)
            .map_or(self.info.label.clone(), |paint| format!("{paint} {}", self.info.label))
    }
}

/// Takes off `car` whatever is neither free to everyone nor among `owned`. The body stays, since it is the hitbox.
pub fn remove_unowned(car: &mut Entrant, owned: &[Product], products: &StaticData) {
    let owned: Vec<_> =
        owned.iter().filter_map(|product| ShownProduct::of(products, product)?.painted).collect();
    let is_free = |slot: Slot, id: &str| {
        products.products.iter().any(|info| {
            info.is_free(0) && info.asset.eq_ignore_ascii_case(id) && info.slot == slot.name()
        })
    };
    let is_owned = |slot: Slot, id: &str| {
        owned.iter().any(|painted| painted.slot == slot && painted.item.id.eq_ignore_ascii_case(id))
    };
    car.loadout.items.retain(|slot, id| is_free(*slot, id) || is_owned(*slot, id));
    let worn = car.loadout.clone();
    let body = &Slot::Body.items()[car.hitbox as usize];
    let is_worn = |painted: &PaintedItem| {
        let item = if painted.slot == Slot::Body { Some(body) } else { worn.item(painted.slot) };
        item.is_some_and(|item| item.id == painted.item.id) && painted.has_paint_of(&worn)
    };
    car.loadout
        .paints
        .retain(|slot, _| owned.iter().any(|painted| painted.slot == *slot && is_worn(painted)));
}
