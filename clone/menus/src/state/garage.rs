//! Where the player is in the garage.

use soccar_art::catalogue::Slot;
use soccar_setup::{Entrant, Player};
use soccar_sim::Team;

/// Where the player is in the garage.
#[derive(Clone)]
pub struct GarageState {
    pub tab: GarageTab,
    /// The team whose colours the car is shown in.
    pub team: Team,
    pub edits_accent: bool,
    /// They apply only while they are shown.
    pub filters: Option<Filters>,
}

impl GarageState {
    pub fn slot(&self) -> Option<Slot> {
        if let GarageTab::Of(slot) = self.tab { Some(slot) } else { None }
    }

    /// The player's car, as it is shown.
    pub fn car(&self, player: &Player) -> Entrant {
        Entrant { team: self.team, ..player.car.clone() }
    }
}

/// The choices are by their indices, and the first of each lets everything through.
#[derive(Clone, Default)]
pub struct Filters {
    pub search: String,
    pub quality: usize,
    pub ownership: usize,
    pub sort: usize,
}

impl Default for GarageState {
    fn default() -> Self {
        Self {
            tab: GarageTab::Of(Slot::Body),
            team: Team::Blue,
            edits_accent: false,
            filters: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum GarageTab {
    All,
    Presets,
    Colours,
    Of(Slot),
}
