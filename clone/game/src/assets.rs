//! What games are made of.

use std::sync::{Arc, LazyLock};

use soccar_bots::Nexto;
use soccar_content::{Level, Pack, PackError};
use soccar_sim::{CollisionArena, Hitbox};

use crate::Reel;
use crate::arenas::{Ground, Maker, Plots};
use crate::building::Grading;

/// Content and collision, prepared once and shared by any number of games.
#[derive(Clone)]
pub struct Assets {
    pack: Arc<Pack>,
    plots: Arc<Plots>,
    collision: CollisionArena,
    nexto: Option<Arc<Nexto>>,
    replay: Option<(String, Arc<Reel>)>,
    replay_names: Arc<[String]>,
}

impl Assets {
    /// A name for the file that keeps the built-in pack, encoded. It changes whenever the content does.
    pub const CACHE_NAME: &str = soccar_art::cache::NAME;

    /// The built-in pack and the generated arena. The first call generates them, which takes seconds.
    pub fn built_in() -> Self {
        static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| Arc::new(soccar_art::pack()));
        Self::of(PACK.clone(), Some(soccar_art::arena::build))
    }

    fn of(pack: Arc<Pack>, maker: Option<Maker>) -> Self {
        Self {
            pack,
            plots: Plots::new(maker, Default::default()).into(),
            collision: CollisionArena::generated(),
            nexto: None,
            replay: None,
            replay_names: Arc::default(),
        }
    }

    /// A pack as bytes that only this build reads, for a host to keep or to send.
    pub fn encode(pack: &Pack) -> Vec<u8> {
        soccar_art::cache::encode(pack)
    }

    /// `None` if the bytes are damaged or from another build.
    pub fn decode(bytes: &[u8]) -> Option<Pack> {
        soccar_art::cache::decode(bytes)
    }

    /// As [`Self::encode`], in a form that loads faster and compresses worse.
    #[doc(hidden)]
    pub fn encode_plain(pack: &Pack) -> Vec<u8> {
        soccar_art::cache::plain::encode(pack)
    }

    #[doc(hidden)]
    pub fn read_plain(source: impl std::io::Read) -> Option<Pack> {
        soccar_art::cache::plain::read(source)
    }

    /// `pack` alone, with nothing generated under it, in the standard arena.
    pub fn from_pack(pack: Pack) -> Result<Self, PackError> {
        pack.validate()?;
        Ok(Self::of(pack.into(), Some(soccar_art::arena::build)))
    }

    /// The id of the mesh that only a car with this hitbox needs.
    pub fn body_of(hitbox: Hitbox) -> &'static str {
        soccar_art::ids::car_body(hitbox)
    }

    /// With `pack`'s entries in place of those that have the same ids.
    pub fn with_pack(self, pack: Pack) -> Result<Self, PackError> {
        let own = pack.meshes.keys().chain(pack.materials.keys()).chain(pack.textures.keys());
        let replaced = own.chain(&self.plots.replaced).cloned().collect();
        Ok(Self {
            pack: soccar_art::arena::overlay(Pack::clone(&self.pack), pack)?.into(),
            plots: Plots::new(self.plots.maker, replaced).into(),
            ..self
        })
    }

    /// The ids of the built-in arenas, in the order that matchmaking plays them.
    pub fn arena_rotation() -> Vec<&'static str> {
        soccar_art::arena::rotation()
    }

    /// A level, whole. One that is deferred is made at each call, which takes a moment.
    pub fn level(&self, id: &str) -> Option<Arc<Level>> {
        let listed = self.pack.levels.get(id)?;
        if listed.is_deferred {
            self.plots.make(&self.pack, id).map(Arc::new)
        } else {
            Some(listed.clone())
        }
    }

    /// The arena that a replay of this map is shown in: the one that lists its code, or else one that
    /// lists a map of the same family, or else the default.
    pub fn arena_for(&self, map: &str) -> &str {
        let family = |code: &str| code.split('_').next().unwrap_or_default().to_lowercase();
        let exact = self.arenas().find(|(id, level)| {
            level.maps.iter().chain([*id]).any(|code| code.eq_ignore_ascii_case(map))
        });
        let codes =
            self.arenas().flat_map(|(id, level)| level.maps.iter().map(move |code| (id, code)));
        let plainest = codes
            .filter(|(_, code)| family(code) == family(map))
            .min_by_key(|(_, code)| code.len());
        exact
            .map(|(id, _)| id)
            .or(plainest.map(|(id, _)| id))
            .map_or(soccar_art::ids::STADIUM, |id| id)
    }

    pub(crate) fn ground(&self, id: &str, grading: Grading) -> Ground {
        Ground::new(&self.pack, &self.plots, id, grading)
    }

    /// Bodies meet these meshes, in place of the generated arena's.
    pub fn with_collision(self, collision: CollisionArena) -> Self {
        Self { collision, ..self }
    }

    /// With the weights that [`crate::Bot::Nexto`] needs.
    pub fn with_nexto(self, nexto: Nexto) -> Self {
        Self { nexto: Some(nexto.into()), ..self }
    }

    /// With a replay for [`crate::Viewing::file`] to name, in place of any that it had.
    pub fn with_replay(self, name: impl Into<String>, reel: impl Into<Arc<Reel>>) -> Self {
        Self { replay: Some((name.into(), reel.into())), ..self }
    }

    /// With the files that the Replays menu lists. Choosing one raises [`crate::Errand::OpenReplay`].
    pub fn with_replay_names(self, names: Vec<String>) -> Self {
        Self { replay_names: names.into(), ..self }
    }

    pub(crate) fn has_replay(&self, name: &str) -> bool {
        self.replay.as_ref().is_some_and(|(own, _)| own == name)
    }

    pub(crate) fn replay(&self, name: &str) -> Option<Arc<Reel>> {
        let given =
            self.replay.as_ref().filter(|(own, _)| own == name).map(|(_, reel)| reel.clone());
        given.or_else(|| (name == Reel::SAMPLE).then(Reel::sample))
    }

    /// The one that is open comes first.
    pub(crate) fn replay_names(&self) -> impl Iterator<Item = &str> {
        let listed = self.replay_names.iter().filter(|name| !self.has_replay(name));
        self.replay
            .iter()
            .map(|(name, _)| name)
            .chain(listed)
            .map(String::as_str)
            .filter(|name| *name != Reel::SAMPLE)
    }

    pub fn nexto(&self) -> Option<&Arc<Nexto>> {
        self.nexto.as_ref()
    }

    /// What a renderer and a mixer are made from.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The levels that can be played in, by id.
    pub(crate) fn arenas(&self) -> impl Iterator<Item = (&String, &Arc<soccar_content::Level>)> {
        use soccar_art::ids::{COURT_LEVELS, MENU_LEVELS};
        self.pack
            .levels
            .iter()
            .filter(|(id, _)| !id.starts_with(MENU_LEVELS) && !id.starts_with(COURT_LEVELS))
    }

    pub fn collision(&self) -> &CollisionArena {
        &self.collision
    }
}

/// For a page, which is sent its content in parts. It serves this workspace, and may change.
#[doc(hidden)]
impl Assets {
    pub const FIELD: &[&str] = &soccar_art::ids::FIELD;
    pub const AMBIENCE_SOUNDS: &str = soccar_art::ids::AMBIENCE_SOUNDS;

    /// Its deferred levels are asked for, and never made.
    pub fn streamed(core: Pack) -> Result<Self, PackError> {
        core.validate()?;
        Ok(Self::of(core.into(), None))
    }

    pub fn with_part(self, part: Pack) -> Result<Self, PackError> {
        Ok(Self { pack: Pack::clone(&self.pack).overlaid(part)?.into(), ..self })
    }

    /// Each is named once for as long as it is in use.
    pub fn take_wanted_levels(&self) -> Vec<String> {
        self.plots.take_wanted()
    }

    /// Takes a pack of one level and more of its own content. Returns whether that level is still in use.
    pub fn deliver(&self, part: Pack) -> bool {
        self.plots.deliver(part)
    }
}
