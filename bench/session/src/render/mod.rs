//! Renders a scene and a display list to a captured frame. There is one renderer for each quality.

mod digest;
mod gpu;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use digest::Digester;
pub use digest::{Digest, RENDERER};
pub use gpu::{SOFTWARE_ADAPTER_FIX, adapter_in_use, gpu, machine_error};
use pitwall_compare::picture::Picture;
use soccar::content::{Pack, Scene};
use soccar::ui::Node;
use soccar_io::{Error, Result};
use soccar_render::{Owners, Quality, RenderError, Renderer};

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// A captured frame.
#[derive(Clone, Debug)]
pub struct Frame {
    pub picture: Picture,
    /// The id buffer. Unless it was captured with the frame, it is drawn when first read, and is empty if that fails.
    pub owners: Arc<Lazy<Owners>>,
    pub digest: Arc<Lazy<Digest>>,
    /// The name of the adapter that drew it, which a baseline records.
    pub adapter: String,
    /// It was drawn natively and in software, so it may become a baseline.
    pub reproducible: bool,
    /// For a page's frame, the native frame that it is compared with.
    pub native: Option<Box<Self>>,
}

/// All that a frame is drawn from, apart from the pack.
pub(crate) struct FrameInputs {
    pub scene: Scene,
    pub interface: Node,
    pub size: [u32; 2],
    pub quality: Quality,
}

pub(crate) struct FrameRenderer {
    pack: Pack,
    digester: Digester,
    /// The folder of the user's pack, if there is one. Such a pack is compiled whole, so that any error in it shows at
    /// once.
    folder: Option<PathBuf>,
    /// One for each quality, created when its first frame is asked for.
    renderers: [OnceLock<Result<Mutex<Renderer>>>; Quality::ALL.len()],
}

impl FrameRenderer {
    pub fn new(pack: &Pack, folder: Option<PathBuf>) -> Arc<Self> {
        Arc::new(Self {
            pack: pack.clone(),
            digester: Digester::new(pack),
            folder,
            renderers: Default::default(),
        })
    }

    pub fn render(self: &Arc<Self>, inputs: FrameInputs, with_owners: bool) -> Result<Frame> {
        let [width, height] = inputs.size;
        let inputs = Arc::new(inputs);
        let own = self.clone();
        let drawn = inputs.clone();
        let digest: Box<dyn FnOnce() -> Digest + Send> =
            Box::new(move || own.digester.digest(&drawn));
        let (rgba, owners): (_, Box<dyn FnOnce() -> Owners + Send>) = if with_owners {
            let capture = self.draw(&inputs, Renderer::capture)?;
            (capture.rgba, Box::new(move || capture.owners))
        } else {
            let rgba = self.draw(&inputs, Renderer::capture_pixels)?;
            let own = self.clone();
            let again = move || own.draw(&inputs, Renderer::capture);
            (rgba, Box::new(move || again().map(|capture| capture.owners).unwrap_or_default()))
        };
        let gpu = gpu()?;
        Ok(Frame {
            picture: Picture::from_raw(width, height, rgba).expect("a capture has all its pixels"),
            owners: Arc::new(LazyLock::new(owners)),
            digest: Arc::new(LazyLock::new(digest)),
            native: None,
            adapter: gpu.adapter(),
            reproducible: gpu.is_software(),
        })
    }

    fn draw<T>(
        &self,
        FrameInputs { scene, interface, size, quality }: &FrameInputs,
        capture: impl FnOnce(
            &mut Renderer,
            &Scene,
            &Node,
            [u32; 2],
        ) -> std::result::Result<T, RenderError>,
    ) -> Result<T> {
        let renderer = self.renderers[*quality as usize].get_or_init(|| {
            let start = if self.folder.is_some() { Renderer::new } else { Renderer::on_demand };
            start(&gpu()?, &self.pack, *quality)
                .map(Mutex::new)
                .map_err(|error| self.explain(error))
        });
        let mut renderer =
            renderer.as_ref().map_err(Error::clone)?.lock().unwrap_or_else(PoisonError::into_inner);
        capture(&mut renderer, scene, interface, *size).map_err(|error| self.explain(error))
    }

    fn explain(&self, error: RenderError) -> Error {
        match (&error, &self.folder) {
            (RenderError::Material { id, .. }, Some(pack)) => {
                let design = id.split_once('/').and_then(|(arena, _)| self.pack.arenas.get(arena));
                let own = design.map(|design| pack.join(&design.file)).filter(|file| file.exists());
                Error::in_file(&own.unwrap_or(pack.join(soccar::content::MANIFEST)), error)
            }
            _ => machine_error(error),
        }
    }
}
