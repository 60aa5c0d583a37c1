//! A backend's items as this game knows them.

use soccar_art::catalogue::{Item, Slot};
use soccar_psynet::economy::{TITLE, paint_name};
use soccar_psynet::records::{Product, ProductInfo, StaticData};

use super::palettes::PAINTS;
use crate::game::PLAYER;
use crate::{Entrant, Loadout, Setup};

/// An item of the catalogue, in a paint.
#[derive(Clone, Copy)]
pub(crate) struct Fitting {
    pub slot: Slot,
    pub item: &'static Item,
    pub paint: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(crate) struct Ware<'a> {
    pub info: &'a ProductInfo,
    pub paint: u8,
    /// `None` for a cup, a title of the backend's own, or an item from a newer game.
    pub fitting: Option<Fitting>,
}

impl Fitting {
    /// A banner or the like leaves a car as it is.
    pub fn dress(self, car: &mut Entrant) {
        if self.slot < Slot::Banner {
            car.wear(self.slot, Some(self.item));
            car.loadout.paints.remove(&self.slot);
            car.loadout.paints.extend(self.paint.map(|paint| (self.slot, paint.into())));
        }
    }

    pub fn equip(self, setup: &mut Setup) {
        setup.wear(self.slot, Some(self.item));
        self.dress(&mut setup.cars[PLAYER]);
    }

    /// Whatever its paint.
    pub fn is_fitted_to(self, setup: &Setup) -> bool {
        setup.worn(self.slot).is_some_and(|worn| worn.id == self.item.id)
    }

    pub fn is_worn_in(self, setup: &Setup) -> bool {
        self.is_fitted_to(setup) && self.has_paint_of(&setup.cars[PLAYER].loadout)
    }

    fn has_paint_of(self, loadout: &Loadout) -> bool {
        loadout
            .paints
            .get(&self.slot)
            .map_or("", String::as_str)
            .eq_ignore_ascii_case(self.paint.unwrap_or_default())
    }
}

impl<'a> Ware<'a> {
    pub fn of(products: &'a StaticData, product: &Product) -> Option<Self> {
        let (info, paint) = (products.product(product.product_id)?, product.paint());
        let slot = Slot::ALL
            .into_iter()
            .find(|slot| slot.item(&info.asset).is_some() && slot.name() == info.slot);
        let fitting = |slot: Slot| {
            let paint = usize::from(paint)
                .checked_sub(1)
                .and_then(|index| PAINTS.get(index))
                .filter(|_| slot.takes_paint());
            Some(Fitting {
                slot,
                item: slot.item(&info.asset)?,
                paint: paint.map(|(name, _)| *name),
            })
        };
        Some(Self { info, paint, fitting: slot.and_then(fitting) })
    }

    pub fn is_special_title(self) -> bool {
        self.info.slot == TITLE && self.fitting.is_none()
    }

    /// With its paint.
    pub fn name(self) -> String {
        paint_name(self.paint)
            .map_or(self.info.label.clone(), |paint| format!("{paint} {}", self.info.label))
    }
}

impl Entrant {
    /// Takes off whatever is neither everyone's nor among `owned`. A body is a hitbox, so it stays.
    pub(crate) fn keep_only(&mut self, owned: &[Product], products: &StaticData) {
        let owned: Vec<_> =
            owned.iter().filter_map(|product| Ware::of(products, product)?.fitting).collect();
        let is_free = |slot: Slot, id: &str| {
            products.products.iter().any(|info| {
                info.is_free(0) && info.asset.eq_ignore_ascii_case(id) && info.slot == slot.name()
            })
        };
        let is_owned = |slot: Slot, id: &str| {
            owned
                .iter()
                .any(|fitting| fitting.slot == slot && fitting.item.id.eq_ignore_ascii_case(id))
        };
        self.loadout.items.retain(|slot, id| is_free(*slot, id) || is_owned(*slot, id));
        let (worn, body) = (self.loadout.clone(), &Slot::Body.items()[self.hitbox as usize]);
        let is_worn = |fitting: &Fitting| {
            let item =
                if fitting.slot == Slot::Body { Some(body) } else { worn.item(fitting.slot) };
            item.is_some_and(|item| item.id == fitting.item.id) && fitting.has_paint_of(&worn)
        };
        self.loadout.paints.retain(|slot, _| {
            owned.iter().any(|fitting| fitting.slot == *slot && is_worn(fitting))
        });
    }
}
