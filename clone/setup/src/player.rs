//! The person at the controls: their settings, their profile and their car.

use soccar_art::catalogue::{Item, Quality, Slot};
use soccar_sim::Play;

use crate::config::MatchConfig;
use crate::entrant::Entrant;
use crate::profile::{Preset, Profile, catalogue, key};
use crate::settings::Settings;
use crate::training::TrainingPack;

/// A new player owns every item up to this quality.
const STARTING_QUALITY: Quality = Quality::Rare;

/// The person at the controls. It lasts from one match to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub settings: Settings,
    pub profile: Profile,
    /// Only its name, hitbox and loadout are used. Each match sets the team, the spot and the driver.
    pub car: Entrant,
}

impl Player {
    /// Gives `car` the player's name, hitbox and loadout.
    pub fn dress(&self, car: &mut Entrant) {
        car.name.clone_from(&self.car.name);
        car.hitbox = self.car.hitbox;
        car.loadout.clone_from(&self.car.loadout);
    }

    /// Adds a match that has just been decided to the career, and earns an item for it.
    pub fn finish_match(&mut self, config: &MatchConfig, play: &Play) {
        self.profile.add_match(config, play);
        self.earn_an_item(play.steps(), |_| true);
    }

    /// Notes a training pack's score: shots made, then shots missed. A new best with no miss earns an item.
    pub fn finish_training(&mut self, pack: &TrainingPack, [made, missed]: [u32; 2], luck: u64) {
        let best = self.profile.training.entry(pack.id.clone()).or_default();
        if made > *best {
            *best = made;
            if missed == 0 {
                self.earn_an_item(luck, |_| true);
            }
        }
    }

    /// The profile as it should be saved, with the current car as the preset in use.
    pub fn kept_profile(&self) -> Profile {
        let mut profile = self.profile.clone();
        let car = &self.car;
        if profile.presets.is_empty() {
            profile.presets.push(Preset { name: "Preset 1".into(), ..Preset::default() });
        }
        let preset = &mut profile.presets[profile.preset];
        preset.hitbox = car.hitbox;
        preset.loadout = car.loadout.clone();
        profile
    }

    /// The player's car follows whichever preset is in use afterwards.
    pub fn edit_presets(&mut self, edit: impl FnOnce(&mut Vec<Preset>, &mut usize)) {
        self.profile = self.kept_profile();
        edit(&mut self.profile.presets, &mut self.profile.preset);
        self.profile.dress(&mut self.car);
    }

    pub fn worn(&self, slot: Slot) -> Option<&'static Item> {
        if slot >= Slot::Banner { self.profile.emblem(slot) } else { self.car.item(slot) }
    }

    /// Puts `item` on. `None` empties a slot that can be empty.
    pub fn wear(&mut self, slot: Slot, item: Option<&Item>) {
        match item {
            _ if slot < Slot::Banner => self.car.wear(slot, item),
            Some(item) => _ = self.profile.emblems.insert(slot, item.id.clone()),
            None => _ = self.profile.emblems.remove(&slot),
        }
    }

    fn has_earned(&self, slot: Slot, item: &Item) -> bool {
        item.quality <= STARTING_QUALITY || self.profile.earned.contains(&key(slot, item))
    }

    pub fn owns(&self, slot: Slot, item: &Item) -> bool {
        self.settings.preferences.unlock_items
            || self.has_earned(slot, item)
            || self.worn(slot).is_some_and(|worn| worn.id == item.id)
    }

    /// Earns one of the items that are left, the commoner more often. The same `luck` picks the same.
    pub fn earn_an_item(&mut self, luck: u64, keeps: fn(Slot) -> bool) {
        let left = catalogue().filter(|(slot, item)| keeps(*slot) && !self.has_earned(*slot, item));
        let tickets = |(slot, item): (Slot, &Item)| {
            vec![key(slot, item); 1 << (Quality::BlackMarket as u8 - item.quality as u8)]
        };
        let tickets: Vec<_> = left.flat_map(tickets).collect();
        let drawn = soccar_content::random(luck as u32, self.profile.earned.len() as u32)
            * tickets.len() as f32;
        if let Some(won) = tickets.get(drawn as usize).or(tickets.last()) {
            self.profile.earned.insert(won.clone());
            self.profile.unseen.push(won.clone());
        }
    }
}
