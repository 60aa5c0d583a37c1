//! An arena's scenery exists only while a game stands in it. It is made, or asked of the host, when it is first drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use soccar_content::{Level, Pack, PackError};
use soccar_setup::Preferences;

pub(crate) type LevelBuilder = fn(&Pack, &str) -> Result<Level, PackError>;

/// The deferred levels that are in use.
#[derive(Default)]
pub(crate) struct DeferredLevels {
    /// Without one, the host supplies the levels.
    pub builder: Option<LevelBuilder>,
    /// The ids that users' packs have, which a made level must not hide.
    pub replaced: BTreeSet<String>,
    in_use: Mutex<BTreeMap<String, Weak<Mutex<LevelState>>>>,
}

#[derive(Default)]
enum LevelState {
    #[default]
    Unseen,
    Wanted,
    Asked,
    Ready(Arc<Level>),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl DeferredLevels {
    pub fn new(builder: Option<LevelBuilder>, replaced: BTreeSet<String>) -> Self {
        Self { builder, replaced, ..Self::default() }
    }

    pub fn make(&self, pack: &Pack, id: &str) -> Option<Level> {
        let mut level = self.builder?(pack, id).ok()?;
        let Pack { meshes, materials, textures, .. } = &mut level.own;
        let is_replaced = |id: &String, is_shared: bool| is_shared && self.replaced.contains(id);
        meshes.retain(|id, _| !is_replaced(id, pack.meshes.contains_key(id)));
        materials.retain(|id, _| !is_replaced(id, pack.materials.contains_key(id)));
        textures.retain(|id, _| !is_replaced(id, pack.textures.contains_key(id)));
        Some(level)
    }

    fn hold(&self, id: &str) -> Arc<Mutex<LevelState>> {
        let mut in_use = lock(&self.in_use);
        let state = in_use.get(id).and_then(Weak::upgrade).unwrap_or_default();
        in_use.insert(id.into(), Arc::downgrade(&state));
        state
    }

    pub fn take_wanted(&self) -> Vec<String> {
        let is_wanted = |state: Arc<Mutex<LevelState>>| {
            let mut state = lock(&state);
            matches!(*state, LevelState::Wanted).then(|| *state = LevelState::Asked).is_some()
        };
        let in_use = lock(&self.in_use);
        let wanted = in_use.iter().filter(|(_, state)| state.upgrade().is_some_and(is_wanted));
        wanted.map(|(id, _)| id.clone()).collect()
    }

    /// Returns whether the level is still in use.
    pub fn deliver(&self, mut part: Pack) -> bool {
        let Some((id, level)) = part.levels.pop_first() else { return false };
        let Some(state) = lock(&self.in_use).get(&id).and_then(Weak::upgrade) else { return false };
        let mut state = lock(&state);
        let mut level = Arc::unwrap_or_clone(level);
        if let LevelState::Ready(so_far) = &*state {
            level.own = so_far.own.clone();
        }
        level.own.extend(part);
        *state = LevelState::Ready(level.into());
        true
    }
}

/// The level that a game stands in.
#[derive(Clone)]
pub struct ArenaLevel {
    /// The level without its scenery, which is all that its sound needs.
    pub header: Arc<Level>,
    deferred: Option<Arc<DeferredLevel>>,
}

struct DeferredLevel {
    id: String,
    pack: Arc<Pack>,
    levels: Arc<DeferredLevels>,
    state: Arc<Mutex<LevelState>>,
    post: PostEffects,
    /// The level as it was built, and after `post`. It is kept because a renderer rebuilds each level that is new to it.
    processed: Mutex<Option<[Arc<Level>; 2]>>,
}

impl ArenaLevel {
    pub(crate) fn new(
        pack: &Arc<Pack>,
        levels: &Arc<DeferredLevels>,
        id: &str,
        post: PostEffects,
    ) -> Self {
        let header = post.apply(pack.levels.get(id).cloned().unwrap_or_default());
        let deferred = header.is_deferred.then(|| DeferredLevel {
            id: id.into(),
            pack: pack.clone(),
            levels: levels.clone(),
            state: levels.hold(id),
            post,
            processed: Mutex::default(),
        });
        Self { header, deferred: deferred.map(Arc::new) }
    }

    /// As much of the level as has been built or has arrived.
    pub fn level(&self) -> Arc<Level> {
        let Some(deferred) = &self.deferred else { return self.header.clone() };
        let mut state = lock(&deferred.state);
        if matches!(*state, LevelState::Unseen) {
            let made = deferred.levels.make(&deferred.pack, &deferred.id);
            *state = made.map_or(LevelState::Wanted, |level| LevelState::Ready(level.into()));
        }
        let LevelState::Ready(level) = &*state else { return self.header.clone() };
        let mut processed = lock(&deferred.processed);
        processed.take_if(|[from, _]| !Arc::ptr_eq(from, level));
        processed.get_or_insert_with(|| [level.clone(), deferred.post.apply(level.clone())])[1]
            .clone()
    }
}

/// The post-processing that the player has left on.
#[derive(Clone, Copy)]
pub(crate) struct PostEffects {
    bloom: bool,
    anti_aliasing: bool,
    edit: Option<fn(&mut Level)>,
}

impl PostEffects {
    pub fn new(preferences: &Preferences, edit: Option<fn(&mut Level)>) -> Self {
        Self { bloom: preferences.bloom, anti_aliasing: preferences.anti_aliasing, edit }
    }

    fn apply(self, mut level: Arc<Level>) -> Arc<Level> {
        if !self.bloom {
            Arc::make_mut(&mut level).post.bloom = 0.0;
        }
        if !self.anti_aliasing {
            Arc::make_mut(&mut level).post.anti_aliasing = false;
        }
        if let Some(edit) = self.edit {
            edit(Arc::make_mut(&mut level));
        }
        level
    }
}
