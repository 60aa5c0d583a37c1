//! `[formats]`: runs the importer on real files, and compares what it reads with answers from other tools.

mod movies;
mod packages;
mod shaders;
mod sounds;
mod spirv;
mod vkd3d;

use std::path::PathBuf;

use serde::Deserialize;
use soccar_io::{Error, Result, paths};

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormatsCheck {
    /// A folder that `sources.toml` lists. Every other path is below it.
    folder: String,
    #[serde(default, rename = "answer")]
    answers: Vec<packages::Answer>,
    /// A file with another reader's description of each package.
    second_reader: Option<String>,
    #[serde(default, rename = "picture")]
    pictures: Vec<packages::Original>,
    shaders: Option<shaders::Shaders>,
    movies: Option<movies::Movies>,
    /// Each Scaleform movie, and the SWF that it was exported from.
    #[serde(default)]
    exported: Vec<movies::Exported>,
    bank: Option<sounds::Listed>,
}

/// The verified files of a check.
struct Samples {
    folder: PathBuf,
    files: Vec<PathBuf>,
}

impl Samples {
    fn get(&self, name: &str) -> Result<&PathBuf> {
        let found = self.files.iter().find(|path| self.name(path).eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::Input(format!("references/sources.toml does not list `{name}`")))
    }

    fn name(&self, path: &std::path::Path) -> String {
        paths::relative(path, &self.folder)
    }

    fn ending(&self, extension: &str) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(move |path| paths::has_extension(path, extension))
    }
}

fn peer(what: impl Into<String>, holds: bool, summary: impl Into<String>) -> Finding {
    Finding::new(what, Evidence::Peer, holds, summary)
}

impl Check for FormatsCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Peer
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let samples = match context.sources.locate(&self.folder)? {
            Ok(files) => Samples { folder: context.sources.folder.join(&self.folder), files },
            Err(absent) => return Ok(context.not_run(absent)),
        };
        let mut findings = Vec::new();
        for answer in &self.answers {
            findings.extend(answer.judge(&samples)?);
        }
        for original in &self.pictures {
            findings.push(original.judge(context, &samples)?);
        }
        for exported in &self.exported {
            findings.push(exported.judge(&samples)?);
        }
        if let Some(account) = &self.second_reader {
            findings.extend(packages::beside_second_reader(&samples, account)?);
        }
        if let Some(shaders) = &self.shaders {
            findings.extend(shaders.judge(context, &samples)?);
        }
        if let Some(movies) = &self.movies {
            findings.extend(movies.judge(&samples)?);
        }
        if let Some(bank) = &self.bank {
            findings.extend(bank.judge(&samples)?);
        }
        Ok(findings)
    }
}
