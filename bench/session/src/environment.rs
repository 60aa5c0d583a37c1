//! What all the games of one run share: the assets, the seeded fault, the renderer and the browser.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use pitwall_references::sources::{Absent, Entry, Sources};
use soccar::sim::{CollisionArena, Play, World};
use soccar::{Assets, Game, Setup};
use soccar_io::{Error, Result, files, hash};
use soccar_site::Site;
use soccar_storage::cache;
use soccar_storage::content::{self, ContentPaths, LoadedContent};
use soccar_storage::import::Import;

use crate::browser::Chromium;
use crate::faults::Seed;
use crate::language::{Graphics, MappingConfig, Script, Session};
use crate::render::{Frame, FrameInputs, FrameRenderer};

/// Games are made and captured through this. A clone shares the renderers and the browser.
#[derive(Clone)]
pub struct Environment {
    content: ContentPaths,
    content_digests: BTreeMap<String, String>,
    assets: Assets,
    fault: Option<Seed>,
    /// If set, every session is also played in a page that uses this graphics API.
    pub browser: Option<Graphics>,
    /// The server that outside bots connect to.
    pub bot_server: Option<Arc<Mutex<soccar_rlbot::Server>>>,
    chromium: Arc<OnceLock<Result<Chromium>>>,
    renderer: Arc<FrameRenderer>,
}

impl Environment {
    pub fn open(content: &ContentPaths) -> Result<Self> {
        let LoadedContent { assets, digests } = content::load(content)?;
        Ok(Self {
            content: content.clone(),
            content_digests: digests,
            bot_server: None,
            renderer: FrameRenderer::new(assets.pack(), content.pack.clone()),
            assets,
            fault: None,
            browser: None,
            chromium: Arc::default(),
        })
    }

    pub fn with_fault(&self, fault: Seed) -> Self {
        let assets = match fault {
            Seed::Level(edit) => self.assets.clone().with_levels_edited(edit),
            Seed::Materials(edit) => {
                let edited = self.with_assets(self.assets.clone().with_pack_edited(edit));
                return Self { fault: Some(fault), ..edited };
            }
            Seed::Pack(edit) => self.assets.clone().with_pack_edited(edit),
            _ => self.assets.clone(),
        };
        Self { fault: Some(fault), assets, ..self.clone() }
    }

    pub fn with_collision(&self, collision: CollisionArena) -> Self {
        Self { assets: self.assets.clone().with_collision(collision), ..self.clone() }
    }

    pub fn with_assets(&self, assets: Assets) -> Self {
        let renderer = FrameRenderer::new(assets.pack(), self.content.pack.clone());
        Self { assets, chromium: Arc::default(), renderer, ..self.clone() }
    }

    /// With Nexto's weights from `path`. A page that is built afterwards has them too.
    pub fn with_nexto(&self, path: &Path) -> Result<Self> {
        let content = ContentPaths { nexto: Some(path.into()), ..self.content.clone() };
        Ok(Self {
            assets: self.assets.clone().with_nexto(content::nexto(path)?),
            content,
            chromium: Arc::default(),
            ..self.clone()
        })
    }

    /// The environment for `script`. If the session has a `mapping`, that is imported and used as the pack. The inner
    /// error names a file of the mapping that is absent.
    pub fn for_script(
        &self,
        script: &Script,
        sources: &Sources,
    ) -> Result<std::result::Result<Self, Absent>> {
        let Some(MappingConfig { file, folder }) = &script.session.mapping else {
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
        let out =
            cache::folder().join("imports").join(&hash::sha256(&files::read(&mapping)?)[..16]);
        Import::open(&mapping, Some(&sources.folder.join(folder)))?.run(&out, false, |_| {})?;
        let environment = Self::open(&ContentPaths { pack: Some(out), ..self.content.clone() })?;
        let environment =
            Self { browser: self.browser, bot_server: self.bot_server.clone(), ..environment };
        Ok(Ok(self.fault.map_or(environment.clone(), |fault| environment.with_fault(fault))))
    }

    pub fn content(&self) -> &ContentPaths {
        &self.content
    }

    /// For each of [`ContentPaths::FLAGS`] that was given, a digest of the files that it named.
    pub fn content_digests(&self) -> &BTreeMap<String, String> {
        &self.content_digests
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The first call builds the site and starts the browser.
    pub fn chromium(&self) -> Result<&Chromium> {
        self.chromium
            .get_or_init(|| Chromium::launch(Site::build(&self.assets, &self.content)?.into(), &[]))
            .as_ref()
            .map_err(Error::clone)
    }

    /// `setup`, with the seeded fault if there is one.
    pub fn with_seeded_fault(&self, mut setup: Setup) -> Setup {
        match self.fault {
            Some(Seed::Setup(edit)) => edit(&mut setup),
            Some(Seed::Code(bug)) => setup.fault = bug.into(),
            _ => {}
        }
        setup
    }

    /// A game with this content and the seeded fault.
    pub fn new_game(&self, setup: Setup) -> Result<Game> {
        Game::new(&self.assets, self.with_seeded_fault(setup))
            .map_err(|error| Error::Input(error.to_string()))
    }

    /// A world with a ball and no cars, with the seeded fault if there is one.
    pub fn empty_world(&self) -> World {
        let mut world =
            self.with_seeded_fault(Setup::default()).config.world(self.assets.collision());
        if let Some(Seed::Force(force)) = self.fault {
            world.skew(force, 1.02);
        }
        world
    }

    /// Free Play in [`Environment::empty_world`].
    pub fn empty_play(&self) -> Result<Play> {
        let flaw = self.new_game(Setup::default())?.play().flaw();
        Ok(Play::free(self.empty_world()).with_flaw(flaw))
    }

    pub fn fault(&self) -> Option<Seed> {
        self.fault
    }

    /// Applies the seeded fault to a replay, if it is a fault of the replay reader.
    pub fn seed_fault_in_replay(&self, replay: &mut soccar_replay::Replay) {
        if let Some(Seed::Replay(edit)) = self.fault {
            edit(replay);
        }
    }

    /// Renders the game's current frame, with the size and framing that `session` asks for.
    pub fn capture(&self, game: &Game, session: &Session) -> Result<Frame> {
        self.capture_at(game, session, session.size())
    }

    pub fn capture_at(&self, game: &Game, session: &Session, size: [u32; 2]) -> Result<Frame> {
        self.renderer.render(inputs(game, session, size), false)
    }

    /// Like [`Self::capture`], and draws the id buffer in the same pass, for a caller that will read it.
    pub fn capture_with_owners(&self, game: &Game, session: &Session) -> Result<Frame> {
        self.renderer.render(inputs(game, session, session.size()), true)
    }
}

fn inputs(game: &Game, session: &Session, size: [u32; 2]) -> FrameInputs {
    let (scene, interface) = session.framing().frame(game, 1.0, size);
    FrameInputs { scene, interface, size, quality: session.quality }
}
