//! An item in a paint, and putting it on.

use soccar_art::catalogue::{Item, Slot};

use crate::entrant::Entrant;
use crate::items::Loadout;
use crate::player::Player;

/// An item of the catalogue, in a paint.
#[derive(Clone, Copy)]
pub struct PaintedItem {
    pub slot: Slot,
    pub item: &'static Item,
    pub paint: Option<&'static str>,
}

impl PaintedItem {
    /// Puts it on `car`. A banner, a border, a title or an anthem leaves the car as it is.
    pub fn dress(self, car: &mut Entrant) {
        if self.slot < Slot::Banner {
            car.wear(self.slot, Some(self.item));
            car.loadout.paints.remove(&self.slot);
            car.loadout.paints.extend(self.paint.map(|paint| (self.slot, paint.into())));
        }
    }

    pub fn equip(self, player: &mut Player) {
        player.wear(self.slot, Some(self.item));
        self.dress(&mut player.car);
    }

    /// Whether the player wears the item, in any paint.
    pub fn is_fitted_to(self, player: &Player) -> bool {
        player.worn(self.slot).is_some_and(|worn| worn.id == self.item.id)
    }

    pub fn is_worn_in(self, player: &Player) -> bool {
        self.is_fitted_to(player) && self.has_paint_of(&player.car.loadout)
    }

    pub fn has_paint_of(self, loadout: &Loadout) -> bool {
        loadout
            .paints
            .get(&self.slot)
            .map_or("", String::as_str)
            .eq_ignore_ascii_case(self.paint.unwrap_or_default())
    }
}
