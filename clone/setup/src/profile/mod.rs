//! What a player has: presets, emblems, items, and a career.

pub mod career;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use soccar_art::catalogue::{Item, Slot};
use soccar_sim::Hitbox;

use crate::entrant::Entrant;
use crate::items::Loadout;
use career::{Career, MatchRecord};

soccar_facts::ledger! {
    area "profile";
    /// The most presets that a player keeps.
    MOST_PRESETS: usize = 50, Confirmed, "the game's constant MaxLoadoutSets";
}

/// What a player has earned and chosen. A host keeps it by serialising it. The player's name and their current car
/// are not here: those are the first [`Entrant`]'s.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// The index of the one in use.
    pub preset: usize,
    /// Items that were earned, each as `SLOT/ID`.
    pub earned: BTreeSet<String>,
    /// Those of them that have yet to be shown.
    pub unseen: Vec<String>,
    /// The banner, border, title and anthem.
    pub emblems: BTreeMap<Slot, String>,
    /// The most shots made, by training pack.
    pub training: BTreeMap<String, u32>,
    pub career: Career,
    pub presets: Vec<Preset>,
    /// The latest first.
    pub history: Vec<MatchRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preset {
    pub name: String,
    pub hitbox: Hitbox,
    pub loadout: Loadout,
}

impl Preset {
    pub fn dress(&self, car: &mut Entrant) {
        car.hitbox = self.hitbox;
        car.loadout = self.loadout.clone();
    }
}

pub(crate) fn key(slot: Slot, item: &Item) -> String {
    format!("{}/{}", slot.name(), item.id)
}

pub(crate) fn catalogue() -> impl Iterator<Item = (Slot, &'static Item)> {
    Slot::ALL.into_iter().flat_map(|slot| slot.items().iter().map(move |item| (slot, item)))
}

impl Profile {
    pub fn emblem(&self, slot: Slot) -> Option<&'static Item> {
        self.emblems.get(&slot).map_or(slot.default_item(), |id| slot.item(id))
    }

    pub fn first_unseen(&self) -> Option<(Slot, &'static Item)> {
        self.unseen
            .first()
            .and_then(|first| catalogue().find(|(slot, item)| key(*slot, item) == *first))
    }

    /// Whether it has everything that was earned in `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let totals = |Career { matches, wins, points, seconds, .. }: &Career| {
            [*matches, *wins, *points, *seconds]
        };
        let is_matched = |(pack, best)| self.training.get(pack).is_some_and(|own| own >= best);
        totals(&self.career)
            .into_iter()
            .zip(totals(&other.career))
            .all(|(own, theirs)| own >= theirs)
            && self.earned.is_superset(&other.earned)
            && other.training.iter().all(is_matched)
    }

    /// In words, for a player who is choosing between two.
    pub fn summary(&self) -> String {
        format!(
            "level {} (matches {}, presets {}, items earned {})",
            self.career.level().0,
            self.career.matches,
            self.presets.len().max(1),
            self.earned.len()
        )
    }

    /// Puts the preset that is in use on `car`, if there is one.
    pub fn dress(&self, car: &mut Entrant) {
        if let Some(preset) = self.presets.get(self.preset) {
            preset.dress(car);
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        if self.presets.len() > MOST_PRESETS || self.history.len() > career::MOST_RECORDS {
            return Err(format!(
                "it holds at most {MOST_PRESETS} presets and {} matches",
                career::MOST_RECORDS
            ));
        }
        if self.preset >= self.presets.len().max(1) {
            return Err(format!("`preset` counts from 0, and there are {}", self.presets.len()));
        }
        for (number, preset) in (1..).zip(&self.presets) {
            preset.loadout.validate().map_err(|cause| format!("preset {number}: {cause}"))?;
        }
        if let Some((slot, id)) =
            self.emblems.iter().find(|(slot, id)| **slot < Slot::Banner || slot.item(id).is_none())
        {
            return Err(format!("`emblems` has no `{}` called `{id}`", slot.name()));
        }
        let is_known = |own: &&String| catalogue().any(|(slot, item)| key(slot, item) == **own);
        self.earned
            .iter()
            .chain(&self.unseen)
            .find(|own| !is_known(own))
            .map_or(Ok(()), |own| Err(format!("there is no item `{own}`")))
    }
}
