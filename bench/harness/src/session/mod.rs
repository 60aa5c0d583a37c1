//! The session language, which `docs/sessions.md` describes: text in, validated steps out.

mod expect;
mod prepare;
mod probe;

mod step;
mod ticks;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use expect::{Aspect, Bounds, Expectation, KnownGap, Test};
pub(crate) use prepare::variants;
pub use probe::{Probe, Reading, subject};
use serde::Deserialize;
pub use soccar_host::{Backdrop, Framing, Start};
pub use step::{Amounts, CameraPlacement, CaptureKind, Override, Placement, Step};
pub use ticks::Ticks;
use toml::Spanned;

use crate::Result;
use crate::browser::Graphics;
use crate::check::{
    BotsCheck, CrawlCheck, Evidence, FormatsCheck, LiveCheck, PacingCheck, PhysicsCheck,
    PlaybackCheck, ReplayCheck, RulesCheck, StatsCheck,
};
use crate::document::Document;
use crate::network::Network;
use crate::network::soak::Soak;

/// The newest version of the language.
pub const FORMAT: u32 = 1;
pub const SIDES: std::ops::RangeInclusive<u32> = 16..=4096;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Session {
    format: u32,
    pub about: String,
    /// Whether we were tuned to the captures of the game that it is held to. That they were held out must be said.
    pub fitted: bool,
    size: Spanned<[u32; 2]>,
    pub backdrop: Backdrop,
    pub hud: bool,
    pub quality: soccar_render::Quality,
    /// Plays in a page that draws with this, whatever the target.
    pub browser: Option<Graphics>,
    pub start: Spanned<Start>,
    #[serde(rename = "step")]
    pub steps: Vec<Spanned<Step>>,
    /// Later ones win.
    #[serde(rename = "override")]
    pub overrides: Vec<Spanned<Override>>,
    pub physics: Option<PhysicsCheck>,
    pub replay: Option<ReplayCheck>,
    pub playback: Option<PlaybackCheck>,
    pub pacing: Option<PacingCheck>,
    pub live: Option<LiveCheck>,
    pub rules: Option<RulesCheck>,
    pub stats: Option<StatsCheck>,
    pub bots: Option<BotsCheck>,
    pub crawl: Option<CrawlCheck>,
    pub soak: Option<Soak>,
    pub formats: Option<FormatsCheck>,
    pub mapping: Option<Mapped>,
    pub network: Option<Spanned<Network>>,
    /// Makes this the check that every subject has a check.
    pub coverage: bool,
    /// Taken out before the rest is read. It is listed so that a misspelling of it is recognised.
    #[serde(rename = "for_each")]
    _for_each: (),
}

/// A mapping to import and play with.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mapped {
    /// From the session's folder.
    pub file: String,
    /// One that `sources.toml` lists, where the mapping's paths begin.
    pub folder: String,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            format: FORMAT,
            about: String::new(),
            fitted: true,
            size: Spanned::new(0..0, [640, 360]),
            backdrop: Backdrop::Arena,
            hud: true,
            quality: Default::default(),
            start: Spanned::new(0..0, Start::default()),
            steps: Vec::new(),
            overrides: Vec::new(),
            physics: None,
            replay: None,
            playback: None,
            pacing: None,
            live: None,
            rules: None,
            stats: None,
            bots: None,
            crawl: None,
            soak: None,
            formats: None,
            mapping: None,
            network: None,
            browser: None,
            coverage: false,
            _for_each: (),
        }
    }
}

/// A session for one combination of its `for_each` values.
#[derive(Clone, Debug)]
pub struct Script {
    /// The values, joined by `/`. Empty without `for_each`.
    pub variant: String,
    pub session: Session,
    pub document: Arc<Document>,
}

impl Script {
    /// Every variant of the session in `document`. There is at least one.
    pub fn parse(document: Document) -> Result<Vec<Self>> {
        let document = Arc::new(document);
        let parse = |(variant, table)| {
            let script =
                Self { variant, session: document.interpret(table)?, document: document.clone() };
            script.validate().map(|()| script)
        };
        prepare::variants(&document)?.into_iter().map(parse).collect()
    }

    /// Where the first key that `cause` quotes is set, or else where `[start]` is.
    fn place_in_start(&self, cause: &str) -> std::ops::Range<usize> {
        let (start, text) = (self.session.start.span(), &self.document.text);
        let is_set = |(at, key): &(usize, &str)| {
            *at >= start.start
                && text[at + key.len()..].trim_start().starts_with('=')
                && !text[..*at].ends_with('_')
        };
        let found = cause.split('`').nth(1).and_then(|key| text.match_indices(key).find(is_set));
        found.map_or(start, |(at, key)| at..at + key.len())
    }

    fn validate(&self) -> Result<()> {
        let session = &self.session;
        let refuse = |span, cause: &str| Err(self.document.error(span, cause));
        if !session.size().iter().all(|side| SIDES.contains(side)) {
            return refuse(
                session.size.span(),
                &format!("each side must be {} to {} pixels", SIDES.start(), SIDES.end()),
            );
        }
        match [
            !session.steps.is_empty(),
            session.physics.is_some(),
            session.replay.is_some(),
            session.playback.is_some(),
            session.pacing.is_some(),
            session.live.is_some(),
            session.rules.is_some(),
            session.stats.is_some(),
            session.bots.is_some(),
            session.crawl.is_some(),
            session.soak.is_some(),
            session.formats.is_some(),
            session.coverage,
        ]
        .map(u8::from)
        .iter()
        .sum::<u8>()
        {
            0 => return refuse(0..0, "there is nothing to do: add a [[step]]"),
            1 => {}
            _ => {
                return refuse(
                    0..0,
                    "a file has one of [[step]], [physics], [replay], [playback], [pacing], [live], [rules], [stats], [bots], [crawl], [soak], [formats] and `coverage`",
                );
            }
        }
        session
            .start
            .get_ref()
            .validate()
            .or_else(|cause| refuse(self.place_in_start(&cause), &cause))?;

        let (mut names, mut length, cars) =
            (BTreeSet::new(), 0, session.start.get_ref().setup().cars);
        // How many cars a replay has is known only once it is open.
        let watches = session.start.get_ref().setup().viewing().is_some();
        let (network, first) = (session.network(), session.start.get_ref().setup());
        if let Some(network) = &session.network {
            network.get_ref().validate(&first).or_else(|cause| refuse(network.span(), &cause))?;
        }
        if network.is_some() && session.browser.is_some() {
            return refuse(0..0, "a session with a host is played natively: leave out `browser`");
        }
        let has_backend = network.as_ref().is_some_and(|network| network.backend.is_some());
        let clients = network.map_or(0, |network| 1 + network.guests(&first).len());
        let count = if watches
            || clients > 0
            || session.start.get_ref().screen == Some(soccar::Opening::Replays)
        {
            usize::MAX
        } else {
            cars.len()
        };
        for spanned in &session.steps {
            let step = spanned.get_ref();
            step.validate(count)
                .and(step.validate_network(clients))
                .and(step.validate_backend(has_backend))
                .or_else(|cause| refuse(spanned.span(), &cause))?;
            if !step.drives().all(|drive| {
                drive.and_then(|(car, _)| cars.get(car)).is_some_and(soccar::Entrant::is_outside)
            }) {
                return refuse(
                    spanned.span(),
                    "`drive` is for a car that has `bot = \"outside\"`, named as in `drive.car2`",
                );
            }
            let steers =
                !step.hold.0.is_empty() || !step.press.0.is_empty() || !step.tap.is_empty();
            if steers
                && step.driver() > 0
                && cars.get(step.driver()).is_some_and(soccar::Entrant::is_bot)
            {
                return refuse(
                    spanned.span(),
                    "a bot drives this car, so its actions would have no effect",
                );
            }
            let [width, height] = session.size();
            step.frame_rules
                .validate(width, height)
                .or_else(|refusal| refuse(spanned.span(), &refusal.0))?;
            for expectation in &step.expect {
                let mut result = expectation.get_ref().validate(step, count);
                if let Test::LouderThan { sound, .. } = &expectation.get_ref().test
                    && !names.contains(&(CaptureKind::Sound, sound.to_lowercase()))
                {
                    result = Err(format!("no earlier step captures a sound called `{sound}`"));
                }
                result.or_else(|cause| refuse(expectation.span(), &cause))?;
            }
            // Some file systems ignore case, and each capture is a file.
            if let Some((_, name)) =
                step.captures().find(|(kind, name)| !names.insert((*kind, name.to_lowercase())))
            {
                return refuse(
                    spanned.span(),
                    &format!("an earlier step already captures `{name}`"),
                );
            }
            length += step.operating().0 + step.longest().0;
            if length > Ticks::MAX.0 {
                return refuse(
                    spanned.span(),
                    &format!("this step takes the session past its limit of {}", Ticks::MAX),
                );
            }
        }
        for spanned in &session.overrides {
            let Override { at, set, .. } = spanned.get_ref();
            if at.0 >= length {
                return refuse(
                    spanned.span(),
                    &format!("it starts at {at}, and the session is over by then"),
                );
            }
            if set.0.values().any(|amount| !(0.0..=1.0).contains(amount)) {
                return refuse(spanned.span(), "an action's amount runs from 0 to 1");
            }
        }
        Ok(())
    }
}

impl Session {
    pub fn size(&self) -> [u32; 2] {
        *self.size.get_ref()
    }

    /// An online start without a `[network]` has a perfect one.
    pub fn network(&self) -> Option<Network> {
        let given = self.network.as_ref().map(|network| network.get_ref().clone());
        given.or_else(|| self.start.get_ref().online.is_some().then(Network::default))
    }

    pub fn framing(&self) -> Framing {
        Framing { backdrop: self.backdrop, hud: self.hud }
    }

    pub fn cars(&self) -> usize {
        self.start.get_ref().setup().cars.len()
    }

    pub fn has_nexto(&self) -> bool {
        self.start.get_ref().setup().cars.iter().any(|car| car.bot == Some(soccar::Bot::Nexto))
            || self.bots.as_ref().is_some_and(BotsCheck::has_nexto)
    }

    /// The grade that its check has when it runs.
    pub fn best_evidence(&self) -> Evidence {
        let reads_the_game = self.physics.is_some()
            || self.replay.is_some()
            || self.rules.is_some()
            || self.stats.is_some();
        if reads_the_game || self.expectations().any(|each| each.test.is_against_the_game()) {
            Evidence::Game
        } else if let Some(playback) = &self.playback {
            playback.best_evidence()
        } else if self.formats.is_some() || self.bots.as_ref().is_some_and(BotsCheck::has_a_peer) {
            Evidence::Peer
        } else {
            Evidence::Baseline
        }
    }

    pub fn expectations(&self) -> impl Iterator<Item = &Expectation> {
        self.steps().flat_map(|step| &step.expect).map(Spanned::get_ref)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().map(Spanned::get_ref)
    }
}
