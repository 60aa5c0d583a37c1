//! Draws movies with the game's renderer, and compares them with Ruffle's pictures of them.

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec2;
use pitwall_compare::picture::{self, Picture};
use pitwall_session::language::KnownGap;
use serde::Deserialize;
use soccar_import::mapping::{Entry, MovieEntry, Origin};
use soccar_io::{Error, Result, files};
use soccar_storage::import;

use super::{Finding, Samples, peer};
use crate::preview;
use crate::results::Status;

/// A picture matches if this share of its pixels is within this many of 255.
const SHARE: f64 = 0.99;
const WITHIN: u8 = 16;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Movies {
    /// Folders with a movie that has no script, Ruffle's picture of it, and its settings.
    pictured: Vec<String>,
    at_least: usize,
    #[serde(default)]
    differing: BTreeMap<String, Shortfall>,
}

/// Why a movie is known not to match. With only a reason and no pinned figure, it is reported as measured.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a reason, or a known gap with `why` and `measured`")]
enum Shortfall {
    Pinned(KnownGap),
    Reason(String),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exported {
    file: String,
    original: String,
}

fn drawn(path: &Path, rough: bool, size: Option<[u32; 2]>) -> Result<Picture> {
    let from = Origin { file: path.into(), object: None };
    let entry = Entry::Movie(MovieEntry { from, rough, background: true, ..Default::default() });
    preview::movie(&preview::convert(&entry)?.pack, 0, size)
}

fn likeness(ours: &Picture, theirs: &Picture) -> f64 {
    let pairs = ours.pixels().zip(theirs.pixels());
    let near =
        pairs.filter(|(a, b)| (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= WITHIN));
    near.count() as f64 / theirs.pixels().len() as f64
}

fn worded(share: f64) -> String {
    format!("{:.2}% of its pixels are within {WITHIN} of 255", 100.0 * share)
}

impl Movies {
    pub fn judge(&self, samples: &Samples) -> Result<Vec<Finding>> {
        let all: Vec<_> = samples.ending("swf").collect();
        let mut reading = peer("reading", true, format!("{} movies", all.len()));
        for error in all.iter().filter_map(|path| import::inspect(path, None).err()) {
            reading.status = Status::Fail;
            reading.details.push(error.to_string());
        }
        let mut findings = vec![reading];
        let mut matching = 0;
        for name in &self.pictured {
            let file = |own: &str| samples.get(&format!("{name}/{own}"));
            let png = file("output.expected.png")?;
            let theirs = picture::decode(&files::read(png)?)
                .map_err(|refusal| Error::in_file(png, refusal))?;
            let is_rough = files::read_text(file("test.toml")?)?.contains("quality = \"low\"");
            let share = likeness(
                &drawn(file("test.swf")?, is_rough, Some(theirs.dimensions().into()))?,
                &theirs,
            );
            matching += usize::from(share >= SHARE);
            let judged = |holds, remark: &str| {
                peer(name, holds, worded(share) + remark).with_measurement(100.0 * share)
            };
            findings.push(match self.differing.get(name) {
                Some(_) if share >= SHARE => {
                    judged(false, ": it matches now, so take it out of `differing`")
                }
                Some(Shortfall::Pinned(gap)) => judged(false, "").with_known_gap(Some(gap)),
                Some(Shortfall::Reason(reason)) => {
                    judged(true, &format!(", so it does not match: {reason}")).without_a_limit()
                }
                None => judged(share >= SHARE, ""),
            });
        }
        let summary =
            format!("{matching} of {} match (at least {})", self.pictured.len(), self.at_least);
        findings.insert(
            1,
            peer("pictures", matching >= self.at_least, summary).with_measurement(matching as f64),
        );
        Ok(findings)
    }
}

/// For each letter of each font: its advance, the corners of its outline, and the area within that, in ems.
fn letters(path: &Path) -> Result<Vec<(char, [f32; 6])>> {
    let from = Origin { file: path.into(), object: None };
    let pack = preview::convert(&Entry::Movie(MovieEntry { from, ..Default::default() }))?.pack;
    let glyphs = pack.movies.values().flat_map(|movie| &movie.fonts).flat_map(|font| &font.glyphs);
    let figures = glyphs.map(|(letter, (advance, edges))| {
        let [min, max] = [Vec2::min, Vec2::max]
            .map(|pick| edges.iter().map(|edge| edge[0]).reduce(pick).unwrap_or_default());
        let area: f32 = edges.iter().map(|[a, b, c]| a.perp_dot(*b) + b.perp_dot(*c)).sum();
        (*letter, [*advance, min.x, min.y, max.x, max.y, area.abs() / 2.0])
    });
    Ok(figures.collect())
}

impl Exported {
    /// Compares the fonts, for a movie whose picture is blank.
    fn judge_fonts(&self, samples: &Samples) -> Result<Finding> {
        /// Compacting rounds each point to a 256th of an em.
        const WITHIN_EM: f32 = 0.02;
        let ours = letters(samples.get(&self.file)?)?;
        let theirs = letters(samples.get(&self.original)?)?;
        let apart = ours
            .iter()
            .zip(&theirs)
            .flat_map(|((_, a), (_, b))| (0..6).map(|at| (a[at] - b[at]).abs()));
        let worst = apart.fold(0.0, f32::max);
        let has_all =
            !ours.is_empty() && ours.iter().map(|each| each.0).eq(theirs.iter().map(|each| each.0));
        let summary = format!(
            "its {} letters are within {worst:.3} em of the {} of {} (limit {WITHIN_EM})",
            ours.len(),
            theirs.len(),
            self.original
        );
        Ok(peer(&self.file, has_all && worst <= WITHIN_EM, summary).with_measurement(worst.into()))
    }
    pub fn judge(&self, samples: &Samples) -> Result<Finding> {
        let theirs = drawn(samples.get(&self.original)?, false, None)?;
        let ours = drawn(samples.get(&self.file)?, false, Some(theirs.dimensions().into()))?;
        if picture::is_blank(&theirs) {
            return self.judge_fonts(samples);
        }
        let share = likeness(&ours, &theirs);
        let holds = share >= SHARE;
        Ok(peer(&self.file, holds, format!("beside {}, {}", self.original, worded(share)))
            .with_measurement(100.0 * share))
    }
}
