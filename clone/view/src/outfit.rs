//! A car's loadout, looked up as the ids and colours that it is drawn and heard with.

use std::collections::BTreeMap;

use glam::Vec3;
use soccar_art::catalogue::Slot;
use soccar_content::{Coat, linear};
use soccar_faults::{Fault, SeededFault};
use soccar_setup::Entrant;
use soccar_setup::palettes::{ACCENTS, BLUE, ORANGE};
use soccar_sim::Team;

/// An item's id in the pack, and its paint.
#[derive(Clone)]
pub struct Worn {
    pub id: String,
    pub paint: Option<Vec3>,
}

/// One car's loadout, ready to draw and to play.
#[derive(Clone)]
pub struct Outfit {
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
    pub fn new(car: &Entrant, fault: SeededFault) -> Self {
        use Slot::*;
        let loadout = &car.loadout;
        let body = car.body_item();
        let paint = |slot| loadout.paint(slot);
        let wear = |slot: Slot| {
            Some((slot, Worn { id: slot.content_id(car.item(slot)?), paint: paint(slot) }))
        };
        let mut coat = Coat::painted(paint(Body));
        coat.accent = paint(Decal).unwrap_or(linear(ACCENTS[usize::from(loadout.accent)]));
        coat.finish = loadout.item(Finish).map_or(coat.finish, |item| item.finish);
        let is_blue = (car.team == Team::Blue) != fault.is(Fault::TeamColours);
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
