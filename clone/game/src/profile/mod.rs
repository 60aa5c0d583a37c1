//! What a player has: presets, emblems, items, and a career.

mod career;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use career::{Career, MatchRecord};
use serde::{Deserialize, Serialize};
use soccar_sim::Hitbox;

use crate::game::PLAYER;
use crate::{Entrant, Item, Loadout, Quality, Setup, Slot};

soccar_facts::ledger! {
    area "profile";
    /// The most presets that a player keeps.
    MOST_PRESETS: usize = 50, Confirmed, "the game's constant MaxLoadoutSets";
}

/// A new player owns every item up to this.
const STARTING_QUALITY: Quality = Quality::Rare;

/// It is kept by serialising it. The player's name and the car in use are those of the first [`Entrant`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// The index of the one in use.
    pub(crate) preset: usize,
    /// Items that were earned, each as `SLOT/ID`.
    pub(crate) earned: BTreeSet<String>,
    /// Those of them that have yet to be shown.
    pub(crate) unseen: Vec<String>,
    /// The banner, border, title and anthem.
    pub(crate) emblems: BTreeMap<Slot, String>,
    /// The most shots made, by training pack.
    pub(crate) training: BTreeMap<String, u32>,
    pub(crate) career: Career,
    pub(crate) presets: Vec<Preset>,
    /// The latest first.
    pub(crate) history: Vec<MatchRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Preset {
    pub name: String,
    pub hitbox: Hitbox,
    pub loadout: Loadout,
}

impl Preset {
    pub fn dress(&self, car: &mut Entrant) {
        (car.hitbox, car.loadout) = (self.hitbox, self.loadout.clone());
    }
}

fn key(slot: Slot, item: &Item) -> String {
    format!("{}/{}", slot.name(), item.id)
}

fn catalogue() -> impl Iterator<Item = (Slot, &'static Item)> {
    Slot::ALL.into_iter().flat_map(|slot| slot.items().iter().map(move |item| (slot, item)))
}

impl Profile {
    pub(crate) fn emblem(&self, slot: Slot) -> Option<&'static Item> {
        self.emblems.get(&slot).map_or(slot.default_item(), |id| slot.item(id))
    }

    pub(crate) fn first_unseen(&self) -> Option<(Slot, &'static Item)> {
        self.unseen
            .first()
            .and_then(|first| catalogue().find(|(slot, item)| key(*slot, item) == *first))
    }

    /// Nothing that was earned in `other` is missing here.
    pub(crate) fn covers(&self, other: &Self) -> bool {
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
    pub(crate) fn summary(&self) -> String {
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
        self.presets.get(self.preset).inspect(|preset| preset.dress(car));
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

impl Setup {
    /// Its profile, with the player's car as the preset in use.
    pub fn kept_profile(&self) -> Profile {
        let (mut profile, car) = (self.profile.clone(), &self.cars[PLAYER]);
        if profile.presets.is_empty() {
            profile.presets.push(Preset { name: "Preset 1".into(), ..Preset::default() });
        }
        let preset = &mut profile.presets[profile.preset];
        (preset.hitbox, preset.loadout) = (car.hitbox, car.loadout.clone());
        profile
    }

    /// The player's car follows whichever preset is in use afterwards.
    pub(crate) fn edit_presets(&mut self, edit: impl FnOnce(&mut Vec<Preset>, &mut usize)) {
        self.profile = self.kept_profile();
        edit(&mut self.profile.presets, &mut self.profile.preset);
        self.profile.dress(&mut self.cars[PLAYER]);
    }

    pub(crate) fn worn(&self, slot: Slot) -> Option<&'static Item> {
        match slot {
            Slot::Body => Some(&slot.items()[self.cars[PLAYER].hitbox as usize]),
            _ if slot >= Slot::Banner => self.profile.emblem(slot),
            _ => self.cars[PLAYER].loadout.item(slot),
        }
    }

    /// `None` is for a slot that can be empty.
    pub(crate) fn wear(&mut self, slot: Slot, item: Option<&Item>) {
        match item {
            _ if slot < Slot::Banner => self.cars[PLAYER].wear(slot, item),
            Some(item) => _ = self.profile.emblems.insert(slot, item.id.clone()),
            None => _ = self.profile.emblems.remove(&slot),
        }
    }

    fn has_earned(&self, slot: Slot, item: &Item) -> bool {
        item.quality <= STARTING_QUALITY || self.profile.earned.contains(&key(slot, item))
    }

    pub(crate) fn owns(&self, slot: Slot, item: &Item) -> bool {
        self.preferences.unlock_items
            || self.has_earned(slot, item)
            || self.worn(slot).is_some_and(|worn| worn.id == item.id)
    }

    /// Earns one of the items that are left, the commoner more often. The same `luck` picks the same.
    pub(crate) fn earn_an_item(&mut self, luck: u64, keeps: fn(Slot) -> bool) {
        let left = catalogue().filter(|(slot, item)| keeps(*slot) && !self.has_earned(*slot, item));
        let tickets = |(slot, item): (Slot, &Item)| {
            vec![key(slot, item); 1 << (Quality::BlackMarket as u8 - item.quality as u8)]
        };
        let tickets: Vec<_> = left.flat_map(tickets).collect();
        let drawn = soccar_art::random(luck as u32, self.profile.earned.len() as u32)
            * tickets.len() as f32;
        if let Some(won) = tickets.get(drawn as usize).or(tickets.last()) {
            self.profile.earned.insert(won.clone());
            self.profile.unseen.push(won.clone());
        }
    }
}
