//! The actors that are alive. A file's ids are small numbers that are used again, so they index a list.

use boxcars::{ActorId, ObjectId};
use soccar_sim::Team;

use crate::BodyId;

/// Real files stay below 2048.
const MOST_IDS: usize = 1 << 16;

/// A car's part that is either working or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Boost,
    Jump,
    DoubleJump,
    Dodge,
}

#[derive(Clone, Copy)]
pub(super) enum Actor {
    Ball {
        id: BodyId,
        standard: bool,
    },
    Car {
        id: BodyId,
        driver: Option<ActorId>,
        first_frame: usize,
    },
    Part {
        part: Part,
        car: Option<ActorId>,
    },
    Camera {
        seat: Option<ActorId>,
    },
    Team(Team),
    /// A player's record. It gets its place in the list once it has a name.
    Seat {
        serial: u32,
        player: Option<usize>,
    },
    Other,
}

impl Actor {
    /// An instance of `object`. No other actor of the file has the same `serial`.
    pub fn new(object: &str, serial: u32, frame: usize) -> Self {
        let id = BodyId(serial);
        // Seasons and Knockout have cars of their own, and Knockout's has parts of its own.
        let part = ["Archetypes.CarComponents.CarComponent_", ":CarArchetype."]
            .into_iter()
            .find_map(|prefix| object.split_once(prefix));
        let of_car = |part| Self::Part { part, car: None };
        match (object, part.map(|(_, name)| name)) {
            (_, Some("Boost")) => of_car(Part::Boost),
            (_, Some("Jump")) => of_car(Part::Jump),
            (_, Some("DoubleJump")) => of_car(Part::DoubleJump),
            (_, Some("Dodge")) => of_car(Part::Dodge),
            (_, Some(_)) => Self::Other,
            ("Archetypes.Teams.Team0", _) => Self::Team(Team::Blue),
            ("Archetypes.Teams.Team1", _) => Self::Team(Team::Orange),
            ("Archetypes.Ball.Ball_Default", _) => Self::Ball { id, standard: true },
            ("TAGame.Default__CameraSettingsActor_TA", _) => Self::Camera { seat: None },
            _ if object.starts_with("Archetypes.Ball.") => Self::Ball { id, standard: false },
            _ if is_car(object) => Self::Car { id, driver: None, first_frame: frame },
            _ if object.starts_with("TAGame.Default__PRI") => Self::Seat { serial, player: None },
            _ => Self::Other,
        }
    }
}

pub(super) fn is_car(object: &str) -> bool {
    object.starts_with("Archetypes.Car.") || object.ends_with(":CarArchetype")
}

/// Each with the object that it is an instance of.
#[derive(Default)]
pub(super) struct Actors(Vec<Option<(ObjectId, Actor)>>);

impl Actors {
    pub fn get(&self, id: ActorId) -> Option<(ObjectId, Actor)> {
        *self.0.get(id.0 as usize)?
    }

    /// Returns what had the id before.
    pub fn set(
        &mut self,
        id: ActorId,
        actor: Option<(ObjectId, Actor)>,
    ) -> Option<(ObjectId, Actor)> {
        let index = Some(id.0 as usize).filter(|index| *index < MOST_IDS)?;
        self.0.resize(self.0.len().max(index + 1), None);
        std::mem::replace(&mut self.0[index], actor)
    }

    pub fn all(&self) -> impl Iterator<Item = Actor> {
        self.0.iter().flatten().map(|(_, actor)| *actor)
    }
}
