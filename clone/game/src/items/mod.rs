//! What a car wears: a loadout as a player writes it, and the content that it comes to.

pub(crate) mod palettes;
pub(crate) mod wares;

use std::collections::BTreeMap;

use glam::Vec3;
use palettes::*;
use serde::{Deserialize, Serialize};
use soccar_art::catalogue::{Item, Slot};
use soccar_content::{Coat, linear};
use soccar_sim::Team;

use crate::faults::{Fault, Seeded};
use crate::{Entrant, Setup};

/// A car's items and colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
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
    pub(crate) fn item(&self, slot: Slot) -> Option<&'static Item> {
        self.items.get(&slot).map_or(slot.default_item(), |id| slot.item(id))
    }

    fn paint(&self, slot: Slot) -> Option<Vec3> {
        let name = self.paints.get(&slot)?;
        PAINTS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, colour)| linear(*colour))
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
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

impl Entrant {
    /// `None` is for a slot that can be empty.
    pub(crate) fn wear(&mut self, slot: Slot, item: Option<&Item>) {
        match item {
            Some(item) if slot == Slot::Body => {
                let bodies = soccar_sim::Hitbox::ALL.into_iter().zip(slot.items());
                bodies
                    .filter(|(_, body)| body.id == item.id)
                    .for_each(|(hitbox, _)| self.hitbox = hitbox);
            }
            Some(item) => _ = self.loadout.items.insert(slot, item.id.clone()),
            None => _ = (self.loadout.items.remove(&slot), self.loadout.paints.remove(&slot)),
        }
    }
}

/// An item's id in the pack, and its paint.
#[derive(Clone)]
pub(crate) struct Worn {
    pub id: String,
    pub paint: Option<Vec3>,
}

/// One car's loadout, ready to draw and to play.
#[derive(Clone)]
pub(crate) struct Outfit {
    worn: BTreeMap<Slot, Worn>,
    pub colour: Vec3,
    pub coat: Coat,
    /// For the topper and the antenna.
    pub sockets: [Vec3; 2],
    /// Unless it is plain fire.
    pub flame: Option<Vec3>,
}

impl Outfit {
    /// The loadout must be valid.
    pub fn new(car: &Entrant, seeded: Seeded) -> Self {
        use Slot::*;
        let (loadout, body) = (&car.loadout, &Body.items()[car.hitbox as usize]);
        let paint = |slot| loadout.paint(slot).filter(|_| !seeded.is(Fault::PaintIgnored));
        let wear = |slot: Slot| {
            Some((
                slot,
                Worn {
                    id: slot.content_id(if slot == Body { body } else { loadout.item(slot)? }),
                    paint: paint(slot),
                },
            ))
        };
        let mut coat = Coat::painted(paint(Body));
        coat.accent = paint(Decal).unwrap_or(linear(ACCENTS[usize::from(loadout.accent)]));
        coat.finish = loadout.item(Finish).map_or(coat.finish, |item| item.finish);
        let is_blue = (car.team == Team::Blue) != seeded.is(Fault::TeamColours);
        Self {
            worn: [Body, Decal, Wheels, Boost, Topper, Antenna, Explosion, Trail, Engine]
                .into_iter()
                .filter_map(wear)
                .collect(),
            colour: linear(if is_blue {
                BLUE[usize::from(loadout.blue)]
            } else {
                ORANGE[usize::from(loadout.orange)]
            }),
            coat,
            sockets: body.sockets,
            flame: paint(Boost).or(loadout.item(Boost).and_then(|item| item.flame)),
        }
    }

    /// `None` only for a topper or an antenna.
    pub fn get(&self, slot: Slot) -> Option<&Worn> {
        self.worn.get(&slot)
    }

    /// Empty, and so naming nothing, for an empty slot.
    pub fn id(&self, slot: Slot) -> String {
        self.get(slot).map(|worn| worn.id.clone()).unwrap_or_default()
    }
}

const MESH_SLOTS: [Slot; 4] = [Slot::Body, Slot::Wheels, Slot::Topper, Slot::Antenna];

impl crate::Assets {
    /// The fonts that only text in another script needs.
    pub fn optional_fonts(&self) -> impl Iterator<Item = &String> {
        self.pack().fonts.keys().filter(|id| id.starts_with("script/"))
    }

    /// Those of them that may have this character.
    pub fn fonts_for(character: char) -> &'static [&'static str] {
        soccar_art::fonts::likely_to_have(character)
    }

    /// The meshes that only a car which wears them needs.
    pub fn optional_meshes() -> impl Iterator<Item = String> {
        MESH_SLOTS
            .into_iter()
            .flat_map(|slot| slot.items().iter().map(move |item| slot.content_id(item)))
    }
}

impl Setup {
    pub(crate) fn outfits(&self) -> std::sync::Arc<[Outfit]> {
        let outfit = |mut car: Entrant| {
            if self.preferences.default_team_colours {
                [car.loadout.blue, car.loadout.orange, _] = DEFAULT_SWATCHES;
            }
            Outfit::new(&car, Seeded::of(self))
        };
        self.entrants().map(outfit).collect()
    }

    /// Those of [`crate::Assets::optional_meshes`] that its cars wear, and that a bot would. It must be valid.
    pub fn meshes(&self) -> std::collections::BTreeSet<String> {
        let outfits = self
            .cars
            .iter()
            .chain([&Entrant::default()])
            .map(|car| Outfit::new(car, Seeded::of(self)))
            .collect::<Vec<_>>();
        outfits
            .iter()
            .flat_map(|outfit| {
                MESH_SLOTS.into_iter().filter_map(|slot| Some(outfit.get(slot)?.id.clone()))
            })
            .collect()
    }
}
