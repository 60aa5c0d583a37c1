//! Loads the game's assets: paths to a user's pack, collision meshes and bot weights go in, and `Assets` come out.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use soccar::Assets;
use soccar::content::{Pack, PackError};
use soccar::sim::{CollisionArena, MeshError};
use soccar_io::{Error, Result, files, hash, paths, text};
use xxhash_rust::xxh3::Xxh3;

use crate::cache;

/// The user's files that replace or add to the built-in content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContentPaths {
    pub pack: Option<PathBuf>,
    pub collision_meshes: Option<PathBuf>,
    /// Nexto's weights.
    pub nexto: Option<PathBuf>,
}

impl ContentPaths {
    pub const FLAGS: [&str; 3] = ["--pack", "--collision-meshes", "--nexto"];

    /// Fills the paths that are not given from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            pack: self.pack.or(other.pack),
            collision_meshes: self.collision_meshes.or(other.collision_meshes),
            nexto: self.nexto.or(other.nexto),
        }
    }

    /// Makes the paths absolute, and drops those that do not exist on this machine.
    pub fn found_here(&self) -> Self {
        let find = |path: &Option<PathBuf>| {
            path.as_ref()?.canonicalize().ok().filter(|path| path.to_str().is_some())
        };
        Self {
            pack: find(&self.pack),
            collision_meshes: find(&self.collision_meshes),
            nexto: find(&self.nexto),
        }
    }

    /// The command-line options for these paths, each with a space before it. `shown` formats a path.
    pub fn arguments(&self, shown: impl Fn(&Path) -> String) -> String {
        let given = Self::FLAGS.iter().zip([&self.pack, &self.collision_meshes, &self.nexto]);
        given
            .filter_map(|(flag, path)| {
                Some(format!(" {flag} {}", text::quoted(&shown(path.as_ref()?))))
            })
            .collect()
    }
}

/// The assets that a game is played with.
pub struct LoadedContent {
    pub assets: Assets,
    /// For each of [`ContentPaths::FLAGS`] that was given, a digest of the files that it named.
    pub digests: BTreeMap<String, String>,
}

/// The built-in assets, with the user's files laid over them.
pub fn load(content: &ContentPaths) -> Result<LoadedContent> {
    let [pack_flag, collision_flag, nexto_flag] = ContentPaths::FLAGS;
    let hashers = RefCell::new(BTreeMap::<&str, Xxh3>::new());
    let add_to_digest = |flag, bytes: &[u8]| {
        hashers.borrow_mut().entry(flag).or_default().update(&hash::with_unix_lines(bytes));
    };
    let mut assets = cache::assets();
    if let Some(folder) = &content.pack {
        let read = |path: &str| {
            let bytes = files::read_up_to(&folder.join(path), files::MAX_BYTES)?;
            add_to_digest(pack_flag, &bytes);
            Ok(bytes)
        };
        assets = with_pack(assets, read)
            .map_err(|error| Error::in_file(&folder.join(&error.file), error.cause))?;
    }
    if let Some(folder) = &content.collision_meshes {
        assets = assets.with_collision(collision_meshes(folder)?);
        for (_, bytes) in collision_files(folder)? {
            add_to_digest(collision_flag, &bytes);
        }
    }
    if let Some(path) = &content.nexto {
        assets = assets.with_nexto(nexto(path)?);
        add_to_digest(nexto_flag, &files::read(path)?);
    }
    let hashers = hashers.into_inner().into_iter();
    let digests = hashers.map(|(flag, hasher)| (flag.into(), format!("{:016x}", hasher.digest())));
    Ok(LoadedContent { assets, digests: digests.collect() })
}

/// Loads a pack through `read`, and lays it over `assets`.
pub(crate) fn with_pack(
    assets: Assets,
    read: impl Fn(&str) -> std::io::Result<Vec<u8>>,
) -> std::result::Result<Assets, PackError> {
    let pack = Pack::load(read)?;
    match mistyped_id(&pack, assets.pack()) {
        Some(cause) => Err(PackError::new(soccar::content::MANIFEST, cause)),
        None => assets.with_pack(pack),
    }
}

/// Looks for a mistyped id: an entry that replaces nothing, that nothing uses, and that is one edit from an id of
/// `base`.
fn mistyped_id(pack: &Pack, base: &Pack) -> Option<String> {
    fn ids(pack: &Pack) -> [Vec<&String>; 5] {
        [
            pack.effects.keys().collect(),
            pack.materials.keys().collect(),
            pack.meshes.keys().collect(),
            pack.sounds.keys().collect(),
            pack.fonts.keys().collect(),
        ]
    }
    let materials =
        pack.meshes.values().flat_map(|mesh| &mesh.sections).map(|section| &section.material);
    let used: Vec<_> = materials
        .chain(
            pack.levels
                .values()
                .flat_map(|level| &level.placements)
                .map(|placement| &placement.mesh),
        )
        .collect();
    ids(pack).into_iter().zip(ids(base)).find_map(|(own, known)| {
        own.into_iter().filter(|id| !known.contains(id) && !used.contains(id)).find_map(|id| {
            let near = known.iter().find(|near| strsim::damerau_levenshtein(id, near) == 1)?;
            Some(format!("`{id}` replaces nothing, and nothing uses it; did you mean `{near}`?"))
        })
    })
}

pub fn nexto(path: &Path) -> Result<soccar::Nexto> {
    soccar::Nexto::parse(&files::read(path)?).map_err(|error| Error::in_file(path, error))
}

/// The name and bytes of each `.cmf` file in `folder`, or in its `soccar` subfolder if it has one.
pub fn collision_files(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let folder = Some(folder.join("soccar"))
        .filter(|inner| inner.is_dir())
        .unwrap_or_else(|| folder.to_owned());
    if !folder.is_dir() {
        return Err(Error::in_file(&folder, "there is no such folder"));
    }
    let paths = files::walk(&folder)?
        .into_iter()
        .filter(|path| paths::has_extension(path, "cmf") && path.parent() == Some(&folder));
    paths.map(|path| Ok((paths::display(&path), files::read(&path)?))).collect()
}

pub fn collision_meshes(folder: &Path) -> Result<CollisionArena> {
    let meshes = collision_files(folder)?;
    CollisionArena::from_cmf(meshes.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())))
        .map_err(|error| match error {
            MeshError::Invalid { .. } => Error::Input(error.to_string()),
            _ => Error::in_file(folder, error),
        })
}
