//! The list of items, from `items/catalogue.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::ids;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Slot {
    Body,
    Decal,
    Finish,
    Wheels,
    Boost,
    Topper,
    Antenna,
    Explosion,
    Trail,
    Engine,
    /// This and the rest are the player's, and not a car's.
    Banner,
    Border,
    Title,
    Anthem,
}

/// From the commonest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Quality {
    Common,
    Uncommon,
    Rare,
    VeryRare,
    Import,
    Exotic,
    BlackMarket,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    /// Unique within its slot. A body's is its hitbox's name.
    pub id: String,
    pub name: String,
    pub quality: Quality,
    /// A body's, for its topper and its antenna.
    #[serde(default)]
    pub sockets: [Vec3; 2],
    /// A finish's roughness, metal and clear coat.
    #[serde(default)]
    pub finish: Vec3,
    /// A boost's colour at the nozzle, unless it is fire.
    pub flame: Option<Vec3>,
}

impl Slot {
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = [
        Self::Body, Self::Decal, Self::Finish, Self::Wheels, Self::Boost, Self::Topper, Self::Antenna,
        Self::Explosion, Self::Trail, Self::Engine, Self::Banner, Self::Border, Self::Title, Self::Anthem,
    ];

    /// Letter case does not matter.
    pub fn item(self, id: &str) -> Option<&'static Item> {
        self.items().iter().find(|item| item.id.eq_ignore_ascii_case(id))
    }
    pub fn items(self) -> &'static [Item] {
        static ALL: LazyLock<BTreeMap<Slot, Vec<Item>>> = LazyLock::new(|| {
            toml::from_str(include_str!("../items/catalogue.toml")).expect("every game reads it")
        });
        &ALL[&self]
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// What a car has when nothing is chosen.
    pub fn default_item(self) -> Option<&'static Item> {
        self.items()
            .first()
            .filter(|_| !matches!(self, Self::Topper | Self::Antenna | Self::Anthem))
    }

    pub fn takes_paint(self) -> bool {
        self != Self::Finish && self < Self::Engine
    }

    /// The id in a pack of an item's mesh, material, effect or sound.
    pub fn content_id(self, item: &Item) -> String {
        match (self, self.default_item().is_some_and(|default| default.id == item.id)) {
            (Self::Body, _) => format!("car/{}", item.id),
            (Self::Decal, true) => ids::PAINT.into(),
            (Self::Wheels, true) => ids::WHEEL.into(),
            (Self::Boost, true) => ids::BOOST_EFFECT.into(),
            (Self::Trail, true) => ids::SUPERSONIC_EFFECT.into(),
            (Self::Explosion, true) => ids::GOAL_EFFECT.into(),
            (Self::Engine, true) => soccar_sounds::ids::ENGINE.into(),
            _ => format!("{}/{}", self.name(), item.id),
        }
    }
}
