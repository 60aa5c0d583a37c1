//! What every game of one run shares: the content, the collision meshes and the renderer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};
use soccar::content::{Pack, PackError};
use soccar::sim::{CollisionArena, MeshError};

use soccar::{Assets, Fault, Game, Setup};
use soccar_render::{Gpu, RenderError};
use xxhash_rust::xxh3::Xxh3;

use crate::browser::{Chromium, Graphics};
pub use crate::darkroom::Frame;
use crate::darkroom::{Darkroom, Shot};
use crate::import::Import;
use crate::session::{Mapped, Script, Session};
use crate::site::Site;
use crate::sources::{Absent, Entry, Sources};
use crate::{Error, Result, files, suite, text};

pub const SOFTWARE_ADAPTER_FIX: &str = "install a software Vulkan driver: on Debian or Ubuntu, `apt-get install mesa-vulkan-drivers libvulkan1`";

/// The options of every command that runs the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    pub pack: Option<PathBuf>,
    pub collision_meshes: Option<PathBuf>,
    /// Nexto's weights.
    pub nexto: Option<PathBuf>,
}

impl Content {
    pub const FLAGS: [&str; 3] = ["--pack", "--collision-meshes", "--nexto"];

    /// With `other`'s paths where this has none.
    pub fn or(self, other: Self) -> Self {
        Self {
            pack: self.pack.or(other.pack),
            collision_meshes: self.collision_meshes.or(other.collision_meshes),
            nexto: self.nexto.or(other.nexto),
        }
    }

    /// With absolute paths, and without those that this machine lacks.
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

    /// As they would be typed, each with a space before it, and each path as `shown` gives it.
    pub fn arguments(&self, shown: impl Fn(&Path) -> String) -> String {
        let given = Self::FLAGS.iter().zip([&self.pack, &self.collision_meshes, &self.nexto]);
        given
            .filter_map(|(flag, path)| {
                Some(format!(" {flag} {}", text::quoted(&shown(path.as_ref()?))))
            })
            .collect()
    }
}

/// Cloning shares the renderers and the browser.
#[derive(Clone)]
pub struct Studio {
    content: Content,
    content_digests: BTreeMap<String, String>,
    assets: Assets,
    fault: Option<Fault>,
    /// Plays every session in a page that draws with this.
    pub browser: Option<Graphics>,
    /// Where outside bots connect.
    pub outside: Option<Arc<Mutex<soccar_rlbot::Server>>>,
    chromium: Arc<OnceLock<Result<Chromium>>>,
    darkroom: Arc<Darkroom>,
}

impl Studio {
    pub fn open(content: &Content) -> Result<Self> {
        let mut assets = crate::cache::assets();
        let hashers = Content::FLAGS.map(|_| RefCell::new(None));
        let note = |flag: usize, bytes: &Vec<u8>| {
            hashers[flag]
                .borrow_mut()
                .get_or_insert_with(Xxh3::new)
                .update(&suite::with_unix_lines(bytes));
        };
        if let Some(folder) = &content.pack {
            let blame = |error: PackError| Error::in_file(&folder.join(&error.file), error.cause);
            let read = |path: &str| {
                files::read_up_to(&folder.join(path), files::MAX_BYTES)
                    .inspect(|bytes| note(0, bytes))
            };
            assets = with_pack(assets, read).map_err(blame)?;
        }
        if let Some(folder) = &content.collision_meshes {
            assets = assets.with_collision(collision_meshes(folder)?);
            collision_files(folder)?.iter().for_each(|(_, bytes)| note(1, bytes));
        }
        if let Some(path) = &content.nexto {
            assets = assets.with_nexto(nexto(path)?);
            note(2, &files::read(path)?);
        }
        let digests = Content::FLAGS.into_iter().zip(hashers).filter_map(|(flag, hasher)| {
            Some((flag.into(), format!("{:016x}", hasher.into_inner()?.digest())))
        });
        Ok(Self {
            content: content.clone(),
            content_digests: digests.collect(),
            outside: None,
            darkroom: Darkroom::new(assets.pack(), content.pack.clone()),
            assets,
            fault: None,
            browser: None,
            chromium: Arc::default(),
        })
    }

    pub fn with_fault(&self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self.clone() }
    }

    pub fn with_collision(&self, collision: CollisionArena) -> Self {
        Self { assets: self.assets.clone().with_collision(collision), ..self.clone() }
    }

    pub(crate) fn with_assets(&self, assets: Assets) -> Self {
        let darkroom = Darkroom::new(assets.pack(), self.content.pack.clone());
        Self { assets, chromium: Arc::default(), darkroom, ..self.clone() }
    }

    /// A page that it builds has them too.
    pub fn with_nexto(&self, path: &Path) -> Result<Self> {
        let content = Content { nexto: Some(path.into()), ..self.content.clone() };
        Ok(Self {
            assets: self.assets.clone().with_nexto(nexto(path)?),
            content,
            chromium: Arc::default(),
            ..self.clone()
        })
    }

    /// With the pack that a session's `mapping` makes of listed files, in place of its own.
    pub fn for_script(
        &self,
        script: &Script,
        sources: &Sources,
    ) -> Result<std::result::Result<Self, Absent>> {
        let Some(Mapped { file, folder }) = &script.session.mapping else {
            return Ok(Ok(self.clone()));
        };
        let is_needed =
            |entry: &&Entry| entry.address.is_some() && Path::new(&entry.path).starts_with(folder);
        for entry in sources.entries.iter().filter(is_needed) {
            if let Err(absent) = sources.locate(&entry.path)? {
                return Ok(Err(absent));
            }
        }
        let mapping = script.document.path.with_file_name(file);
        let out = crate::cache::folder()
            .join("imports")
            .join(&crate::sources::sha256(&files::read(&mapping)?)[..16]);
        Import::open(&mapping, Some(&sources.folder.join(folder)))?.run(&out, false, |_| {})?;
        let studio = Self::open(&Content { pack: Some(out), ..self.content.clone() })?;
        Ok(Ok(Self {
            fault: self.fault,
            browser: self.browser,
            outside: self.outside.clone(),
            ..studio
        }))
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// A digest of the files that each of [`Content::FLAGS`] named, if it was given.
    pub fn content_digests(&self) -> &BTreeMap<String, String> {
        &self.content_digests
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The first call builds the site and starts the browser.
    pub fn chromium(&self) -> Result<&Chromium> {
        self.chromium
            .get_or_init(|| Chromium::launch(Site::build(self)?.into(), &[]))
            .as_ref()
            .map_err(Error::clone)
    }

    /// `setup`, with this studio's fault if it has one.
    pub fn seeded(&self, mut setup: Setup) -> Setup {
        setup.fault = self.fault;
        setup
    }

    /// Seeds this studio's fault in a replay, if it is one of the reader's.
    pub fn spoil(&self, replay: &mut soccar_replay::Replay) {
        if self.fault == Some(Fault::VelocitiesLost) {
            replay
                .frames
                .iter_mut()
                .flat_map(|frame| &mut frame.samples)
                .for_each(|sample| sample.body.velocity *= 0.1);
        }
    }

    /// The game as it stands, framed as `session` asks.
    pub fn capture(&self, game: &Game, session: &Session) -> Result<Frame> {
        self.capture_at(game, session, session.size())
    }

    pub fn capture_at(&self, game: &Game, session: &Session, size: [u32; 2]) -> Result<Frame> {
        self.darkroom.develop(shot(game, session, size), false)
    }

    /// For a caller that will ask who owns its pixels.
    pub fn capture_with_owners(&self, game: &Game, session: &Session) -> Result<Frame> {
        self.darkroom.develop(shot(game, session, session.size()), true)
    }
}

fn shot(game: &Game, session: &Session, size: [u32; 2]) -> Shot {
    let (scene, interface) = session.framing().frame(game, 1.0, size);
    Shot { scene, interface, size, quality: session.quality }
}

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

/// An entry that replaces nothing, that nothing uses, and that is a slip away from one of `base`'s.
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

fn nexto(path: &Path) -> Result<soccar::Nexto> {
    soccar::Nexto::parse(&files::read(path)?).map_err(|error| Error::in_file(path, error))
}

pub(crate) fn machine_error(error: RenderError) -> Error {
    Error::Machine { lack: error.to_string(), fix: SOFTWARE_ADAPTER_FIX.into() }
}

static GPU: OnceLock<Result<Gpu>> = OnceLock::new();

/// The adapter's name, if anything has been drawn.
pub fn adapter_in_use() -> Option<String> {
    Some(GPU.get()?.as_ref().ok()?.adapter())
}

/// The adapter that checks draw with, opened once.
pub fn gpu() -> Result<Gpu> {
    GPU.get_or_init(|| Gpu::reproducible().map_err(machine_error)).clone()
}

/// `folder` holds the standard arena's `.cmf` files, or a `soccar` folder that does.
pub fn collision_files(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let folder = Some(folder.join("soccar"))
        .filter(|inner| inner.is_dir())
        .unwrap_or_else(|| folder.to_owned());
    if !folder.is_dir() {
        return Err(Error::in_file(&folder, "there is no such folder"));
    }
    let paths = files::walk(&folder)?
        .into_iter()
        .filter(|path| files::has_extension(path, "cmf") && path.parent() == Some(&folder));
    paths.map(|path| Ok((files::shown(&path), files::read(&path)?))).collect()
}

pub fn collision_meshes(folder: &Path) -> Result<CollisionArena> {
    let meshes = collision_files(folder)?;
    CollisionArena::from_cmf(meshes.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())))
        .map_err(|error| match error {
            MeshError::Invalid { .. } => Error::Input(error.to_string()),
            _ => Error::in_file(folder, error),
        })
}
