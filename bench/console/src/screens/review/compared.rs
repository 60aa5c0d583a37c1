//! Loads the pictures, sounds or text that a finding compared, from its run's folder.

use std::path::Path;

use image::imageops;
use pitwall_checks::results::MarkPair;
use pitwall_checks::runner::Runner;
use pitwall_checks::sound_pair::side_by_side;
use pitwall_compare::picture::{self, Picture};
use pitwall_compare::sound::{RATE_HZ, Sound};
use pitwall_compare::{Refusal, Verdict};
use pitwall_references::media::{self, SoundFile};
use pitwall_session::language::CaptureKind;
use soccar_io::{Error, Result, files, hash, paths, text};

use super::sounds::SoundView;
use crate::model::Outcome;
use crate::widgets::Pictures;

/// How much more of a reference is shown than there is of our sound, in frames. It may be a long recording.
const BEYOND_OURS: usize = 60 * RATE_HZ as usize;

pub enum Compared {
    Pictures(Pictures),
    /// The reference, if there is one, then ours.
    Sounds(Vec<SoundView>),
    Text(String),
}

fn decoded<T>(path: &Path, decode: fn(&[u8]) -> std::result::Result<T, Refusal>) -> Result<T> {
    decode(&files::read(path)?).map_err(|refusal| Error::in_file(path, refusal))
}

/// Outlines the game's marks and ours, thickly enough to show in a terminal.
fn marked(mut picture: Picture, marks: &[MarkPair]) -> Picture {
    let [width, height] = [picture.width(), picture.height()].map(|side| side as f32);
    let thick = (height / 150.0).max(1.0);
    for pair in marks {
        for (sides, [red, green, blue]) in [pair.game, pair.ours].into_iter().zip(MarkPair::INKS) {
            let [left, top, right, bottom] = sides.map(|side| side.clamp(-0.1, 1.1));
            let [left, top] = [left * width - 2.0 * thick, top * height - 2.0 * thick];
            let [right, bottom] = [right * width + thick, bottom * height + thick];
            let across = [right - left + thick, thick];
            let down = [thick, bottom - top + thick];
            for (x, y, size) in
                [(left, top, across), (left, bottom, across), (left, top, down), (right, top, down)]
            {
                let bar = Picture::from_pixel(
                    size[0] as u32,
                    size[1] as u32,
                    [red, green, blue, u8::MAX].into(),
                );
                imageops::replace(&mut picture, &bar, x as i64, y as i64);
            }
        }
    }
    picture
}

impl Compared {
    pub fn load(runner: &Runner, outcome: &Outcome, index: usize) -> Result<Self> {
        let finding = &outcome.result.findings[index];
        let real = finding
            .source
            .as_ref()
            .and_then(|source| Some((source, files::inside(&runner.sources.folder, source).ok()?)));
        let is_sound = real.as_ref().is_some_and(|(_, path)| {
            ["wav", "flac", "ogg", "mp3"].iter().any(|kind| paths::has_extension(path, kind))
        });
        let kind = if is_sound || finding.like.is_some() {
            CaptureKind::Sound
        } else {
            CaptureKind::Frame
        };
        let capture = match (&finding.capture, outcome.result.capture_judged_by(index, kind)) {
            (Some(capture), _) => capture,
            (None, Some(earlier)) if real.is_some() || finding.like.is_some() => earlier,
            _ => return Ok(Self::Text(String::new())),
        };

        let actual = files::inside(&outcome.folder, &capture.actual)?;
        let bytes = files::read(&actual)?;
        if hash::sha256(&bytes) != capture.sha256 {
            return Err(Error::in_file(&actual, "it has changed since the run that made it"));
        }
        let in_run = |name: &Option<String>| {
            name.as_ref().map(|name| files::inside(&outcome.folder, name)).transpose()
        };
        let (label, reference) = match real {
            Some((_, path)) => ("the game", Some(path).filter(|path| path.exists())),
            None => ("reference", in_run(&capture.reference)?),
        };
        let refuse = |refusal| Error::in_file(&actual, refusal);
        Ok(match capture.kind {
            CaptureKind::Frame => Self::Pictures(Pictures {
                actual: marked(picture::decode(&bytes).map_err(refuse)?, &finding.marks),
                reference: reference
                    .map(|path| media::picture_at(&path, finding.source_at_s))
                    .transpose()?
                    .map(|picture| (label, marked(picture, &finding.marks))),
                heat_map: match in_run(&capture.heat_map)? {
                    Some(path) if finding.source.is_none() => {
                        Some(decoded(&path, picture::decode)?)
                    }
                    _ => None,
                },
                worst: if capture.verdict == Some(Verdict::Same) {
                    None
                } else {
                    capture.worst_region
                },
            }),
            CaptureKind::Sound => {
                let ours = Sound::decode(&bytes).map_err(refuse)?;
                if let Some(pair) = &finding.like {
                    return Ok(Self::Sounds(
                        side_by_side(pair, &ours).map(SoundView::of_side).into(),
                    ));
                }
                let reference = reference
                    .map(|path| SoundFile::new(&path)?.start(ours.frames() + BEYOND_OURS))
                    .transpose()?
                    .map(|sound| SoundView::new(label, sound));
                Self::Sounds(
                    reference.into_iter().chain([SoundView::new("actual", ours)]).collect(),
                )
            }
            CaptureKind::Values | CaptureKind::Ui => Self::Text(text::printable(
                &String::from_utf8_lossy(&bytes).lines().take(200).collect::<Vec<_>>().join("\n"),
            )),
        })
    }
}
