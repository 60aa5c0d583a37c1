//! Hashes everything that a frame's pixels depend on, except the adapter. Two frames with the same digest can differ
//! only because their adapters do.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::Serialize;
use soccar::content::{Level, Pack, Scene};
use soccar::ui::{Content, Mask, Node};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::FrameInputs;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digest {
    /// It includes the frame's size and quality.
    scene: u64,
    interface: u64,
    /// It covers only the pack's entries that the frame uses.
    content: u64,
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, interface, content } = self;
        let renderer = env!("RENDERER_FINGERPRINT");
        write!(
            f,
            "scene={scene:016x} interface={interface:016x} content={content:016x} {RENDERER}={renderer}"
        )
    }
}

/// The name of the digest's part that hashes the renderer's code. It changes even with edits that change no pixel.
pub const RENDERER: &str = "renderer";

impl Digest {
    /// The names of the parts that differ from those of a stored digest.
    pub fn changes_since(&self, stored: &str) -> Vec<String> {
        let own = self.to_string();
        let changed = own.split(' ').filter(|part| !stored.split(' ').any(|old| old == *part));
        changed.filter_map(|part| Some(part.split_once('=')?.0.to_owned())).collect()
    }
}

/// Makes the digests of frames that are drawn from one pack.
pub(crate) struct Digester {
    pack: Pack,
    /// The digests of the pack's entries so far, by the address of each entry.
    entries: Mutex<BTreeMap<usize, Digested>>,
}

/// The weak pointer keeps the entry's address from being used again.
type Digested = (Weak<dyn Any + Send + Sync>, u64);

fn of_data(data: &impl Serialize) -> u64 {
    xxh3_64(&postcard::to_allocvec(data).expect("a pack's lists all know their lengths"))
}

/// `Debug` covers every field, those added later too, and writes numbers exactly.
fn add_debug(hasher: &mut Xxh3, value: impl fmt::Debug) {
    hasher.update(format!("{value:?}").as_bytes());
}

struct Hashers {
    scene: Xxh3,
    content: Xxh3,
}

impl Digester {
    pub fn new(pack: &Pack) -> Self {
        Self { pack: pack.clone(), entries: Mutex::default() }
    }

    pub fn digest(&self, FrameInputs { scene, interface, size, quality }: &FrameInputs) -> Digest {
        let mut hashers = Hashers { scene: Xxh3::new(), content: Xxh3::new() };
        add_debug(&mut hashers.scene, (size, quality));
        self.add_scene(&mut hashers, scene);
        self.add_pictures_in(&mut hashers, interface);
        let mut of_interface = Xxh3::new();
        add_debug(&mut of_interface, interface);
        Digest {
            scene: hashers.scene.digest(),
            interface: of_interface.digest(),
            content: hashers.content.digest(),
        }
    }

    fn remembered<T: Any + Send + Sync>(&self, entry: &Arc<T>, digest: fn(&T) -> u64) -> u64 {
        let entries = || self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let address = Arc::as_ptr(entry).addr();
        if let Some((_, known)) = entries().get(&address) {
            return *known;
        }
        let found = digest(entry);
        let weak = Arc::downgrade(entry);
        entries().insert(address, (weak, found));
        found
    }

    fn add_entries<'a, T: Any + Send + Sync + Serialize>(
        &self,
        hasher: &mut Xxh3,
        tables: &[&'a BTreeMap<String, Arc<T>>],
        ids: impl IntoIterator<Item = &'a str>,
    ) -> Vec<&'a T> {
        let mut found = Vec::new();
        for id in BTreeSet::from_iter(ids) {
            for entry in tables.iter().filter_map(|table| table.get(id)) {
                add_debug(hasher, (id, self.remembered(entry, of_data)));
                found.push(&**entry);
            }
        }
        found
    }

    fn add_scene(&self, hashers: &mut Hashers, scene: &Scene) {
        let mut moving = scene.clone();
        let level = std::mem::take(&mut moving.level);
        add_debug(&mut hashers.scene, moving);
        let content = &mut hashers.content;
        add_debug(content, self.remembered(&level, of_what_is_seen));

        let own = &level.own;
        let shared = &self.pack;
        let placed = level.placements.iter().map(|placement| placement.mesh.as_str());
        let mesh_ids = scene.objects.iter().map(|object| &*object.mesh).chain(placed);
        let meshes = self.add_entries(content, &[&own.meshes, &shared.meshes], mesh_ids);
        let skins =
            scene.objects.iter().filter_map(|object| Some(object.skin.as_ref()?.1.as_str()));
        let sections = meshes.iter().flat_map(|mesh| &mesh.sections);
        let material_ids = sections.map(|section| section.material.as_str()).chain(skins);
        let materials =
            self.add_entries(content, &[&own.materials, &shared.materials], material_ids);
        let lightmaps =
            level.placements.iter().filter_map(|placement| placement.lightmap.as_deref());
        let sampled = materials.iter().flat_map(|material| material.textures()).flatten();
        let texture_ids = sampled.chain(lightmaps).chain(level.post.colour_table.as_deref());
        self.add_entries(content, &[&own.textures, &shared.textures], texture_ids);
    }

    /// Adds the fonts, textures and scenes that a node and its descendants show.
    fn add_pictures_in(&self, hashers: &mut Hashers, node: &Node) {
        let Pack { fonts, textures, movies, .. } = &self.pack;
        let content = &mut hashers.content;
        // Any font may supply a letter that a text's own lacks.
        if matches!(node.content, Content::Text(_) | Content::Cel(_)) {
            self.add_entries(content, &[fonts], fonts.keys().map(String::as_str));
        }
        match &node.content {
            Content::Bitmap(id, _) => drop(self.add_entries(content, &[textures], [&**id])),
            Content::Cel(_) => {
                let ids = movies.values().flat_map(|movie| movie.textures());
                self.add_entries(content, &[textures], ids);
            }
            Content::Portrait(portrait, _) => self.add_scene(hashers, &(portrait.scene)()),
            _ => {}
        }
        if let Some(Mask::Shape(shape)) = &node.mask {
            self.add_pictures_in(hashers, shape);
        }
        for child in &node.children {
            self.add_pictures_in(hashers, child);
        }
    }
}

fn of_what_is_seen(level: &Level) -> u64 {
    let mut seen = level.clone();
    seen.crowd = Default::default();
    seen.ambience = Default::default();
    seen.maps = Default::default();
    of_data(&seen)
}
