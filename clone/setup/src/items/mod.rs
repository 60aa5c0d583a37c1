//! What a car wears.

pub mod palettes;

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use soccar_art::catalogue::{Item, Slot};
use soccar_content::linear;

use palettes::*;

/// A car's items and colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Loadout {
    /// Swatches, counting along the palettes' rows from 0.
    pub blue: u8,
    pub orange: u8,
    pub accent: u8,
    /// Ids. The body is not among them: it follows from the hitbox.
    #[serde(flatten)]
    pub items: BTreeMap<Slot, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub paints: BTreeMap<Slot, String>,
}

impl Default for Loadout {
    fn default() -> Self {
        let [blue, orange, accent] = DEFAULT_SWATCHES;
        Self { blue, orange, accent, items: BTreeMap::new(), paints: BTreeMap::new() }
    }
}

impl Loadout {
    /// `None` for an empty slot, or an id that the catalogue lacks.
    pub fn item(&self, slot: Slot) -> Option<&'static Item> {
        self.items.get(&slot).map_or(slot.default_item(), |id| slot.item(id))
    }

    /// The colour that the item in `slot` is painted, if it is.
    pub fn paint(&self, slot: Slot) -> Option<Vec3> {
        let name = self.paints.get(&slot)?;
        PAINTS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, colour)| linear(*colour))
    }

    pub fn validate(&self) -> Result<(), String> {
        for (name, swatch, count) in [
            ("blue", self.blue, BLUE.len()),
            ("orange", self.orange, ORANGE.len()),
            ("accent", self.accent, ACCENTS.len()),
        ] {
            if usize::from(swatch) >= count {
                return Err(format!("`{name}` is a swatch from 0 to {}", count - 1));
            }
        }
        if self.items.contains_key(&Slot::Body) {
            return Err("the `body` follows from `hitbox`: set that instead".into());
        }
        if let Some((slot, _)) = self.items.range(Slot::Banner..).next() {
            return Err(format!(
                "the `{}` is the player's: it goes in `profile.emblems`",
                slot.name()
            ));
        }
        if let Some((slot, id)) = self.items.iter().find(|(slot, _)| self.item(**slot).is_none()) {
            let known: Vec<_> = slot.items().iter().map(|item| item.id.as_str()).collect();
            return Err(format!(
                "there is no `{}` called `{id}`; there are: {}",
                slot.name(),
                known.join(", ")
            ));
        }
        for (slot, name) in &self.paints {
            if !slot.takes_paint() || self.item(*slot).is_none() {
                return Err(format!(
                    "`paints` names the {}, which is empty or takes no paint",
                    slot.name()
                ));
            }
            if self.paint(*slot).is_none() {
                return Err(format!(
                    "`paints` has no `{name}`; there are: {}",
                    PAINTS.map(|(name, _)| name).join(", ")
                ));
            }
        }
        Ok(())
    }
}
