//! The actors that are alive. A file's ids are small numbers that are used again, so they index a list.

use boxcars::{ActorId, ObjectId};

use super::Actor;

/// Real files stay below 2048.
const MOST_IDS: usize = 1 << 16;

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
