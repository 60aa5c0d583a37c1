//! The content, the collision meshes and the files that games share.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use soccar_art::catalogue::Slot;
use soccar_art::ids::{COURT_LEVELS, MENU_LEVELS};
use soccar_bots::Nexto;
use soccar_content::{Level, Pack, PackError};
use soccar_setup::{Entrant, Preferences, SetupError, Viewing};
use soccar_sim::{CollisionArena, Hitbox};

use crate::levels::{ArenaLevel, DeferredLevels, LevelBuilder, PostEffects};
use crate::playback::Playback;

/// Content and collision, prepared once and shared by any number of games.
#[derive(Clone)]
pub struct Assets {
    pack: Arc<Pack>,
    deferred: Arc<DeferredLevels>,
    edit_level: Option<fn(&mut Level)>,
    collision: CollisionArena,
    nexto: Option<Arc<Nexto>>,
    replay: Option<(String, Arc<Playback>)>,
    replay_names: Arc<[String]>,
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Assets").finish_non_exhaustive()
    }
}

/// The slots whose items each have a mesh of their own.
const MESH_SLOTS: [Slot; 4] = [Slot::Body, Slot::Wheels, Slot::Topper, Slot::Antenna];

impl Assets {
    /// The built-in pack and the generated arena. The first call generates them, which takes seconds.
    pub fn built_in() -> Self {
        static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| Arc::new(soccar_art::pack()));
        Self::of(PACK.clone(), Some(soccar_art::arena::build))
    }

    fn of(pack: Arc<Pack>, builder: Option<LevelBuilder>) -> Self {
        Self {
            pack,
            deferred: DeferredLevels::new(builder, Default::default()).into(),
            edit_level: None,
            collision: CollisionArena::generated(),
            nexto: None,
            replay: None,
            replay_names: Arc::default(),
        }
    }

    /// `pack` alone, with nothing generated under it, in the standard arena.
    pub fn from_pack(pack: Pack) -> Result<Self, PackError> {
        pack.validate()?;
        Ok(Self::of(pack.into(), Some(soccar_art::arena::build)))
    }

    /// With `pack`'s entries in place of those that have the same ids.
    pub fn with_pack(self, pack: Pack) -> Result<Self, PackError> {
        let own = pack.meshes.keys().chain(pack.materials.keys()).chain(pack.textures.keys());
        let replaced = own.chain(&self.deferred.replaced).cloned().collect();
        Ok(Self {
            pack: soccar_art::arena::overlay(Pack::clone(&self.pack), pack)?.into(),
            deferred: DeferredLevels::new(self.deferred.builder, replaced).into(),
            ..self
        })
    }

    /// A level, whole. One that is deferred is made at each call, which takes a moment.
    pub fn level(&self, id: &str) -> Option<Arc<Level>> {
        let listed = self.pack.levels.get(id)?;
        if listed.is_deferred {
            self.deferred.make(&self.pack, id).map(Arc::new)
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

    /// Bodies meet these meshes, in place of the generated arena's.
    pub fn with_collision(self, collision: CollisionArena) -> Self {
        Self { collision, ..self }
    }

    /// With the weights that Nexto needs.
    pub fn with_nexto(self, nexto: Nexto) -> Self {
        Self { nexto: Some(nexto.into()), ..self }
    }

    /// With a replay for [`Viewing::file`] to name, in place of any that it had.
    pub fn with_replay(self, name: impl Into<String>, playback: impl Into<Arc<Playback>>) -> Self {
        Self { replay: Some((name.into(), playback.into())), ..self }
    }

    /// With the files that the Replays menu lists. When the player chooses one, the game asks its host to open it.
    pub fn with_replay_names(self, names: Vec<String>) -> Self {
        Self { replay_names: names.into(), ..self }
    }

    pub fn nexto(&self) -> Option<&Arc<Nexto>> {
        self.nexto.as_ref()
    }

    /// What a renderer and a mixer are made from.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn collision(&self) -> &CollisionArena {
        &self.collision
    }
}

/// What the game's own crates read.
#[doc(hidden)]
impl Assets {
    /// The levels that can be played in, by id.
    pub fn arenas(&self) -> impl Iterator<Item = (&String, &Arc<Level>)> {
        let is_arena = |id: &str| !id.starts_with(MENU_LEVELS) && !id.starts_with(COURT_LEVELS);
        self.pack.levels.iter().filter(move |(id, _)| is_arena(id))
    }

    /// The id of the arena that `asked` names in any letter case. A replay's court can be named too, though bodies
    /// still collide with the standard arena.
    pub fn arena_id(&self, asked: &str) -> Result<&str, SetupError> {
        let mut ids = self.pack.levels.keys().filter(|id| !id.starts_with(MENU_LEVELS));
        let unknown = || SetupError::UnknownArena {
            asked: asked.into(),
            known: self.arenas().map(|(id, _)| id.clone()).collect(),
        };
        ids.find(|id| id.eq_ignore_ascii_case(asked)).map(String::as_str).ok_or_else(unknown)
    }

    /// The level with this id, without the effects that the player has turned off.
    pub fn arena_level(&self, id: &str, preferences: &Preferences) -> ArenaLevel {
        let post = PostEffects::new(preferences, self.edit_level);
        ArenaLevel::new(&self.pack, &self.deferred, id, post)
    }

    pub fn has_replay(&self, name: &str) -> bool {
        self.replay.as_ref().is_some_and(|(own, _)| own == name)
    }

    pub fn replay(&self, name: &str) -> Option<Arc<Playback>> {
        match &self.replay {
            Some((own, playback)) if own == name => Some(playback.clone()),
            _ => (name == Viewing::SAMPLE).then(Playback::sample),
        }
    }

    /// The one that is open comes first.
    pub fn replay_names(&self) -> impl Iterator<Item = &str> {
        let open = self.replay.iter().map(|(name, _)| name);
        let listed = self.replay_names.iter().filter(|name| !self.has_replay(name));
        open.chain(listed).map(String::as_str).filter(|name| *name != Viewing::SAMPLE)
    }
}

/// For a bench that seeds a fault in the content.
#[doc(hidden)]
impl Assets {
    pub fn with_pack_edited(mut self, edit: fn(&mut Pack)) -> Self {
        edit(Arc::make_mut(&mut self.pack));
        self
    }

    /// `edit` is applied to each level as it is used, since most are only built then.
    pub fn with_levels_edited(self, edit: fn(&mut Level)) -> Self {
        Self { edit_level: Some(edit), ..self }
    }
}

/// For a host that caches the content, and for a page, which is sent it in parts.
#[doc(hidden)]
impl Assets {
    /// A name for the file that keeps the built-in pack, encoded. It changes whenever the content does.
    pub const CACHE_NAME: &str = soccar_art::cache::NAME;

    pub const FIELD: &[&str] = &soccar_art::ids::FIELD;
    pub const AMBIENCE_SOUNDS: &str = soccar_art::ids::AMBIENCE_SOUNDS;

    /// A pack as bytes that only this build reads, for a host to keep or to send.
    pub fn encode(pack: &Pack) -> Vec<u8> {
        soccar_art::cache::encode(pack)
    }

    /// `None` if the bytes are damaged or from another build.
    pub fn decode(bytes: &[u8]) -> Option<Pack> {
        soccar_art::cache::decode(bytes)
    }

    /// As [`Self::encode`], in a form that loads faster and compresses worse.
    pub fn encode_plain(pack: &Pack) -> Vec<u8> {
        soccar_art::cache::plain::encode(pack)
    }

    pub fn read_plain(source: impl std::io::Read) -> Option<Pack> {
        soccar_art::cache::plain::read(source)
    }

    /// The ids of the built-in arenas, in the order that matchmaking plays them.
    pub fn arena_rotation() -> Vec<&'static str> {
        soccar_art::arena::rotation()
    }

    /// The id of the mesh that only a car with this hitbox needs.
    pub fn body_of(hitbox: Hitbox) -> &'static str {
        soccar_art::ids::car_body(hitbox)
    }

    /// The fonts that only text in another script needs.
    pub fn optional_fonts(&self) -> impl Iterator<Item = &String> {
        self.pack().fonts.keys().filter(|id| id.starts_with("script/"))
    }

    /// The optional fonts that may have this character.
    pub fn fonts_for(character: char) -> &'static [&'static str] {
        soccar_art::fonts::likely_to_have(character)
    }

    /// The meshes that only a car which wears them needs.
    pub fn optional_meshes() -> impl Iterator<Item = String> {
        let ids = |slot: Slot| slot.items().iter().map(move |item| slot.content_id(item));
        MESH_SLOTS.into_iter().flat_map(ids)
    }

    /// The optional meshes that these cars wear, and that a bot would.
    pub fn meshes_for(cars: &[Entrant]) -> BTreeSet<String> {
        let worn =
            |car: &Entrant| MESH_SLOTS.map(|slot| car.item(slot).map(|item| slot.content_id(item)));
        cars.iter().chain([&Entrant::default()]).flat_map(worn).flatten().collect()
    }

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
        self.deferred.take_wanted()
    }

    /// Takes a pack of one level and more of its own content. Returns whether that level is still in use.
    pub fn deliver(&self, part: Pack) -> bool {
        self.deferred.deliver(part)
    }
}
