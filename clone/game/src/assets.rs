//! What games are made of.

use std::sync::{Arc, LazyLock};

use soccar_bots::Nexto;
use soccar_content::{Pack, PackError};
use soccar_sim::{CollisionArena, Hitbox};

/// Content and collision, prepared once and shared by any number of games.
#[derive(Clone)]
pub struct Assets {
    pack: Arc<Pack>,
    collision: CollisionArena,
    nexto: Option<Arc<Nexto>>,
}

impl Assets {
    /// A name for the file that keeps the built-in pack, encoded. It changes whenever the content does.
    pub const CACHE_NAME: &str = soccar_art::cache::NAME;

    /// The built-in pack and the generated arena. The first call generates them, which takes seconds.
    pub fn built_in() -> Self {
        static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| Arc::new(soccar_art::pack()));
        Self { pack: PACK.clone(), collision: CollisionArena::generated(), nexto: None }
    }

    /// A pack as bytes that only this build reads, for a host to keep or to send.
    pub fn encode(pack: &Pack) -> Vec<u8> {
        soccar_art::cache::encode(pack)
    }

    /// `None` if the bytes are damaged or from another build.
    pub fn decode(bytes: &[u8]) -> Option<Pack> {
        soccar_art::cache::decode(bytes)
    }

    /// `pack` alone, with nothing generated under it, in the standard arena.
    pub fn from_pack(pack: Pack) -> Result<Self, PackError> {
        pack.validate()?;
        Ok(Self { pack: Arc::new(pack), collision: CollisionArena::generated(), nexto: None })
    }

    /// The id of the mesh that only a car with this hitbox needs.
    pub fn body_of(hitbox: Hitbox) -> &'static str {
        soccar_art::ids::car_body(hitbox)
    }

    /// With `pack`'s entries in place of those that have the same ids.
    pub fn with_pack(self, pack: Pack) -> Result<Self, PackError> {
        Ok(Self { pack: Arc::new(Pack::clone(&self.pack).overlaid(pack)?), ..self })
    }

    pub fn with_collision(self, collision: CollisionArena) -> Self {
        Self { collision, ..self }
    }

    /// With the weights that [`crate::Bot::Nexto`] needs.
    pub fn with_nexto(self, nexto: Nexto) -> Self {
        Self { nexto: Some(nexto.into()), ..self }
    }

    pub fn nexto(&self) -> Option<&Arc<Nexto>> {
        self.nexto.as_ref()
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The levels that can be played in, by id.
    pub(crate) fn arenas(&self) -> impl Iterator<Item = (&String, &Arc<soccar_content::Level>)> {
        self.pack.levels.iter().filter(|(id, _)| !id.starts_with(soccar_art::ids::MENU_LEVELS))
    }

    pub fn collision(&self) -> &CollisionArena {
        &self.collision
    }
}
