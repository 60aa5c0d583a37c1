//! An arena's scenery exists only while a game stands in it. It is made, or asked of the host, when it is first drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use soccar_content::{Level, Pack, PackError};

use crate::building::Grading;

pub(crate) type Maker = fn(&Pack, &str) -> Result<Level, PackError>;

/// The deferred levels that are in use.
#[derive(Default)]
pub(crate) struct Plots {
    /// Without one, the host brings them.
    pub maker: Option<Maker>,
    /// The ids that users' packs have, which a made level must not hide.
    pub replaced: BTreeSet<String>,
    in_use: Mutex<BTreeMap<String, Weak<Mutex<Plot>>>>,
}

#[derive(Default)]
enum Plot {
    #[default]
    Unseen,
    Wanted,
    Asked,
    Furnished(Arc<Level>),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Plots {
    pub fn new(maker: Option<Maker>, replaced: BTreeSet<String>) -> Self {
        Self { maker, replaced, ..Self::default() }
    }

    pub fn make(&self, pack: &Pack, id: &str) -> Option<Level> {
        let mut level = self.maker?(pack, id).ok()?;
        let Pack { meshes, materials, textures, .. } = &mut level.own;
        let is_replaced = |id: &String, is_shared: bool| is_shared && self.replaced.contains(id);
        meshes.retain(|id, _| !is_replaced(id, pack.meshes.contains_key(id)));
        materials.retain(|id, _| !is_replaced(id, pack.materials.contains_key(id)));
        textures.retain(|id, _| !is_replaced(id, pack.textures.contains_key(id)));
        Some(level)
    }

    fn hold(&self, id: &str) -> Arc<Mutex<Plot>> {
        let mut in_use = lock(&self.in_use);
        let plot = in_use.get(id).and_then(Weak::upgrade).unwrap_or_default();
        in_use.insert(id.into(), Arc::downgrade(&plot));
        plot
    }

    pub fn take_wanted(&self) -> Vec<String> {
        let is_wanted = |plot: Arc<Mutex<Plot>>| {
            let mut plot = lock(&plot);
            matches!(*plot, Plot::Wanted).then(|| *plot = Plot::Asked).is_some()
        };
        let in_use = lock(&self.in_use);
        let wanted = in_use.iter().filter(|(_, plot)| plot.upgrade().is_some_and(is_wanted));
        wanted.map(|(id, _)| id.clone()).collect()
    }

    /// Returns whether the level is still in use.
    pub fn deliver(&self, mut part: Pack) -> bool {
        let Some((id, level)) = part.levels.pop_first() else { return false };
        let Some(plot) = lock(&self.in_use).get(&id).and_then(Weak::upgrade) else { return false };
        let (mut plot, mut level) = (lock(&plot), Arc::unwrap_or_clone(level));
        if let Plot::Furnished(so_far) = &*plot {
            level.own = so_far.own.clone();
        }
        level.own.extend(part);
        *plot = Plot::Furnished(level.into());
        true
    }
}

/// The level that a game stands in.
#[derive(Clone)]
pub(crate) struct Ground {
    /// Enough to hear it by.
    pub header: Arc<Level>,
    deferred: Option<Arc<Deferred>>,
}

struct Deferred {
    id: String,
    pack: Arc<Pack>,
    plots: Arc<Plots>,
    plot: Arc<Mutex<Plot>>,
    grading: Grading,
    /// The plot's level, and that as it was graded. A renderer builds each new level anew.
    graded: Mutex<Option<[Arc<Level>; 2]>>,
}

impl Ground {
    pub fn new(pack: &Arc<Pack>, plots: &Arc<Plots>, id: &str, grading: Grading) -> Self {
        let header = grading.apply(pack.levels.get(id).cloned().unwrap_or_default());
        let deferred = header.is_deferred.then(|| Deferred {
            id: id.into(),
            pack: pack.clone(),
            plots: plots.clone(),
            plot: plots.hold(id),
            grading,
            graded: Mutex::default(),
        });
        Self { header, deferred: deferred.map(Arc::new) }
    }

    /// As much of it as there is to draw.
    pub fn level(&self) -> Arc<Level> {
        let Some(deferred) = &self.deferred else { return self.header.clone() };
        let mut plot = lock(&deferred.plot);
        if matches!(*plot, Plot::Unseen) {
            let made = deferred.plots.make(&deferred.pack, &deferred.id);
            *plot = made.map_or(Plot::Wanted, |level| Plot::Furnished(level.into()));
        }
        let Plot::Furnished(level) = &*plot else { return self.header.clone() };
        let mut graded = lock(&deferred.graded);
        graded.take_if(|[from, _]| !Arc::ptr_eq(from, level));
        graded.get_or_insert_with(|| [level.clone(), deferred.grading.apply(level.clone())])[1]
            .clone()
    }
}
