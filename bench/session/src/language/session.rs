//! The keys at the top of a session's file.

use serde::{Deserialize, Serialize};
use soccar_host::{Backdrop, Framing, Start};
use toml::Spanned;

use super::{Expectation, FORMAT, NetworkConfig, Override, Step};

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Session {
    format: u32,
    /// The revision of the simulation that its hashes are from.
    pub revision: Spanned<u32>,
    pub about: String,
    /// Whether the clone was tuned to the captures that this session compares it with. The default is true, so that
    /// "held out" is always an explicit claim.
    pub fitted: bool,
    pub(super) size: Spanned<[u32; 2]>,
    pub backdrop: Backdrop,
    pub hud: bool,
    pub quality: soccar_render::Quality,
    /// Also plays the session in a page that uses this graphics API, whatever `--target` says.
    pub browser: Option<Graphics>,
    pub start: Spanned<Start>,
    #[serde(rename = "step")]
    pub steps: Vec<Spanned<Step>>,
    /// Where overrides overlap, the later one wins.
    #[serde(rename = "override")]
    pub overrides: Vec<Spanned<Override>>,

    pub video: Option<VideoConfig>,
    pub mapping: Option<MappingConfig>,
    pub network: Option<Spanned<NetworkConfig>>,

    /// Preprocessing removes this key. It is listed here so that a misspelling of it gets a suggestion.
    #[serde(rename = "for_each")]
    _for_each: (),
}

/// The graphics API that a page draws with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Graphics {
    #[default]
    WebGpu,
    WebGl2,
}

/// A recording of the real game, which the timeline plays beside the session.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VideoConfig {
    /// A path relative to the session's folder, or one that `sources.toml` lists.
    pub file: String,
    /// The video's time at the session's start. Without it, it is found from the sound.
    pub offset_s: Option<f64>,
}

/// A mapping to import and play with.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MappingConfig {
    /// The mapping's path, relative to the session's folder.
    pub file: String,
    /// A folder that `sources.toml` lists. The mapping's paths start there.
    pub folder: String,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            format: FORMAT,
            revision: Spanned::new(0..0, soccar::sim::FIRST_REVISION),
            about: String::new(),
            fitted: true,
            size: Spanned::new(0..0, [640, 360]),
            backdrop: Backdrop::Arena,
            hud: true,
            quality: Default::default(),
            start: Spanned::new(0..0, Start::default()),
            steps: Vec::new(),
            overrides: Vec::new(),

            video: None,
            mapping: None,
            network: None,
            browser: None,

            _for_each: (),
        }
    }
}

impl Session {
    pub(crate) fn without_hud(size: [u32; 2]) -> Self {
        Self { size: Spanned::new(0..0, size), hud: false, ..Self::default() }
    }

    pub fn size(&self) -> [u32; 2] {
        *self.size.get_ref()
    }

    /// The session's network. One that starts online without a `[network]` gets perfect links.
    pub fn network(&self) -> Option<NetworkConfig> {
        let given = self.network.as_ref().map(|network| network.get_ref().clone());
        given.or_else(|| self.start.get_ref().online.is_some().then(NetworkConfig::default))
    }

    pub fn framing(&self) -> Framing {
        Framing { backdrop: self.backdrop, hud: self.hud }
    }

    pub fn cars(&self) -> usize {
        self.start.get_ref().setup().config.cars.len()
    }

    pub fn has_nexto(&self) -> bool {
        self.start
            .get_ref()
            .setup()
            .config
            .cars
            .iter()
            .any(|car| car.bot == Some(soccar::Bot::Nexto))
    }

    pub fn expectations(&self) -> impl Iterator<Item = &Expectation> {
        self.steps().flat_map(|step| &step.expect).map(Spanned::get_ref)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().map(Spanned::get_ref)
    }
}
