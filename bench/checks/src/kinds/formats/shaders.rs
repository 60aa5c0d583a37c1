//! Compares our reading of compiled shaders with their compiler's listings, and our translations with vkd3d's.

use std::path::Path;

use pitwall_references::sources::Absent;
use serde::Deserialize;
use soccar_import::dxbc::Shader;
use soccar_io::{Error, Result, files};

use super::{Context, Finding, Samples, peer, vkd3d};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shaders {
    /// The shaders that are also run, and compared with vkd3d's translation.
    run: Vec<String>,
    within: f32,
}

fn parsed(path: &Path) -> Result<Shader> {
    Shader::parse(&files::read(path)?).map_err(|cause| Error::in_file(path, cause))
}

/// The first word of each instruction.
fn listed(listing: &str) -> Vec<&str> {
    let lines = listing.lines().map(str::trim).filter(|line| line.starts_with(char::is_alphabetic));
    let words = lines.skip(1).filter_map(|line| line.split([' ', '(']).next());
    // A debugger's messages are stored as data.
    words.filter(|word| !word.starts_with("dcl_") && !["printf", "errorf"].contains(word)).collect()
}

fn beside_listing(path: &Path) -> Result<(bool, String)> {
    let listing = files::read_text(&path.with_extension("asm"))?;
    let translated =
        Shader::parse(&files::read(path)?).and_then(|shader| Ok((shader.wgsl()?, shader)));
    Ok(match (translated, listing.contains("dcl_interface")) {
        (Err(cause), has_interfaces) => {
            (has_interfaces && cause.contains("interface"), format!("refused: {cause}"))
        }
        (Ok(_), true) => (false, "it has class interfaces, and was not refused".into()),
        (Ok((_, shader)), false) => {
            let ours = Vec::from_iter(shader.mnemonics());
            let theirs = listed(&listing);
            // A listing adds `_sat`, `_nz` and the like.
            let is_same = |(ours, theirs): (&&str, &&str)| {
                theirs.replace('_', "").starts_with(&ours.replace('_', ""))
            };
            if ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_same) {
                (
                    true,
                    format!(
                        "its {} instructions are the listing's, and naga validates it",
                        ours.len()
                    ),
                )
            } else {
                (false, format!("we read {ours:?}, and the listing has {theirs:?}"))
            }
        }
    })
}

impl Shaders {
    pub fn judge(&self, context: &Context, samples: &Samples) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for path in samples.ending("dxbc") {
            let (holds, summary) = beside_listing(path)?;
            findings.push(peer(samples.name(path), holds, summary));
        }
        let comparer = match vkd3d::Comparer::open() {
            Ok(comparer) => comparer,
            Err(advice) => {
                return Ok(
                    [findings, context.not_run(Absent { advice, owner_only: false })].concat()
                );
            }
        };
        for name in &self.run {
            let path = samples.get(name)?;
            let (worst, compared, distinct) = comparer
                .compare(path, &parsed(path)?)
                .map_err(|cause| Error::in_file(path, cause))?;
            let summary = format!(
                "{compared} numbers, {distinct} of them distinct, are at most {worst:.1e} apart (limit {:e})",
                self.within
            );
            findings.push(
                peer(format!("{name} beside vkd3d"), worst <= self.within && distinct > 1, summary)
                    .with_measurement(worst.into()),
            );
        }
        Ok(findings)
    }
}
