//! A car in a match, and who drives it.

use serde::{Deserialize, Serialize};
use soccar_art::catalogue::{Item, Slot};
use soccar_bots::Bot;
use soccar_sim::{Hitbox, KickoffSpot, MAX_CARS, Team};

use crate::items::Loadout;

/// A car, its driver, and where it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entrant {
    /// Without one, it gets a name that suits its driver.
    pub name: Option<String>,
    pub team: Team,
    pub hitbox: Hitbox,
    /// Only Free Play uses it. A match draws the spots at each kickoff.
    pub spot: KickoffSpot,
    pub loadout: Loadout,
    pub bot: Option<Bot>,
    /// The id of the outside bot that may drive it.
    pub agent: Option<String>,
}

impl Entrant {
    /// Whether a program outside the game drives it.
    pub fn is_outside(&self) -> bool {
        self.bot == Some(Bot::Outside) || self.agent.is_some()
    }

    pub fn is_bot(&self) -> bool {
        self.bot.is_some() || self.is_outside()
    }

    /// What its driver is called, if it is car number `index` counting from 0.
    pub fn shown_name(&self, index: usize) -> String {
        match (&self.name, self.bot) {
            (Some(name), _) => name.clone(),
            (None, Some(Bot::Nexto)) => format!("Nexto {}", index + 1),
            _ if self.is_outside() => format!("Guest {}", index + 1),
            (None, Some(_)) => bot_name(index).into(),
            (None, None) => format!("Player {}", index + 1),
        }
    }

    /// The body that goes with its hitbox.
    pub fn body_item(&self) -> &'static Item {
        &Slot::Body.items()[self.hitbox as usize]
    }

    /// What it wears in `slot`.
    pub fn item(&self, slot: Slot) -> Option<&'static Item> {
        if slot == Slot::Body { Some(self.body_item()) } else { self.loadout.item(slot) }
    }

    /// Puts `item` on. `None` empties a slot that can be empty.
    pub fn wear(&mut self, slot: Slot, item: Option<&Item>) {
        match item {
            Some(item) if slot == Slot::Body => {
                if let Some(index) = slot.items().iter().position(|body| body.id == item.id) {
                    self.hitbox = Hitbox::ALL[index];
                }
            }
            Some(item) => _ = self.loadout.items.insert(slot, item.id.clone()),
            None => {
                self.loadout.items.remove(&slot);
                self.loadout.paints.remove(&slot);
            }
        }
    }
}

const BOT_NAMES: [&str; MAX_CARS] =
    ["Autopilot", "Gasket", "Camber", "Sprocket", "Torque", "Dynamo", "Piston", "Flywheel"];

pub fn bot_name(car: usize) -> &'static str {
    BOT_NAMES[car % MAX_CARS]
}
