//! The kinds of check. A checker's file has one of them, as a table such as `[physics]`, or else has steps.
//!
//! To add a kind, write a module with a struct that implements [`Check`], give [`Kind`] a variant, and give
//! [`Kind::check`] an arm.

// So that a kind which is left out of `Kind` does not compile.
#![deny(dead_code)]

mod bots;
mod clip;
mod context;
mod coverage;
mod crawl;
mod formats;
mod live;
mod pacing;
mod physics;
mod playback;
mod replay;
mod rules;
mod soak;
mod stats;
mod steps;

pub(crate) use context::Context;
pub use physics::PhysicsCheck;
use pitwall_session::language::Script;
use serde::Deserialize;
use soccar_io::Result;
use soccar_io::document::{self, Document};
use toml::Spanned;
use toml::de::DeTable;

use crate::results::{Evidence, Finding};

/// A variant's name, in snake case, is the name of its table in a checker's file.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Physics(physics::PhysicsCheck),
    Clip(clip::ClipCheck),
    Replay(replay::ReplayCheck),
    Playback(playback::PlaybackCheck),
    Pacing(pacing::PacingCheck),
    Live(live::LiveCheck),
    Rules(rules::RulesCheck),
    Stats(stats::StatsCheck),
    Bots(bots::BotsCheck),
    Crawl(crawl::CrawlCheck),
    Soak(soak::SoakCheck),
    Formats(formats::FormatsCheck),
    Coverage(coverage::CoverageCheck),
    /// `[[step]]` belongs to the session language, so it is read with the session.
    #[serde(skip)]
    Steps(steps::StepsCheck),
}

/// What each kind of check implements.
pub(crate) trait Check {
    /// The best grade of evidence among its findings. A check that could not run is reported with this grade.
    fn evidence(&self) -> Evidence;

    /// An `Err` stops the whole run, so it is for a mistake in the checker. A check that fails returns a failing finding.
    fn run(&self, context: &Context) -> Result<Vec<Finding>>;

    /// Whether it needs Nexto's weights. Without them it is not run.
    fn needs_nexto(&self) -> bool {
        false
    }

    /// Whether it needs Chromium. Without that it is not run.
    fn needs_browser(&self) -> bool {
        false
    }
}

impl Kind {
    pub fn check(&self) -> &dyn Check {
        match self {
            Self::Physics(check) => check,
            Self::Clip(check) => check,
            Self::Replay(check) => check,
            Self::Playback(check) => check,
            Self::Pacing(check) => check,
            Self::Live(check) => check,
            Self::Rules(check) => check,
            Self::Stats(check) => check,
            Self::Bots(check) => check,
            Self::Crawl(check) => check,
            Self::Soak(check) => check,
            Self::Formats(check) => check,
            Self::Coverage(check) => check,
            Self::Steps(check) => check,
        }
    }

    /// Every variant of a checker's file, each with its kind.
    pub fn parse(document: Document) -> Result<Vec<(Script, Self)>> {
        Script::parse_with(document, document::keys_of::<Self>(), Self::from_tables)
    }

    fn from_tables(script: &Script, tables: DeTable) -> Result<Self> {
        let mut kinds = Vec::new();
        for (key, value) in tables {
            let table = Spanned::new(value.span(), DeTable::from_iter([(key, value)]));
            let kind: Self = script.document.interpret(table)?;
            if !matches!(kind, Self::Coverage(coverage::CoverageCheck { is_on: false })) {
                kinds.push(kind);
            }
        }
        if kinds.is_empty() {
            script.require_steps()?;
            return Ok(Self::Steps(steps::StepsCheck::of(&script.session)));
        }
        if kinds.len() > 1 || !script.session.steps.is_empty() {
            let tables = document::keys_of::<Self>().iter().filter(|key| **key != "coverage");
            let tables: String = tables.map(|key| format!(", [{key}]")).collect();
            let cause = format!("a file has one of [[step]]{tables} and `coverage`");
            return Err(script.document.error(0..0, &cause));
        }
        Ok(kinds.swap_remove(0))
    }
}
