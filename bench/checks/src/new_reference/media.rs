//! Reads the capture that a user hands in, and detects one that is really our own output.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use pitwall_compare::picture::{self, Picture, Rect};
use pitwall_compare::sound::{self, Source, WAV_MARK};
use pitwall_compare::{Format, Kind};
use pitwall_references::media::{self, SoundFile};
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use pitwall_session::player::Player;
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, paths};
use tempfile::TempPath;

use super::Request;

/// The file to store as the reference. It can be read without ffmpeg.
pub(super) struct CaptureFile {
    pub path: PathBuf,
    pub format: Format,
    pub note: Option<String>,
    /// Keeps that file alive, if it was extracted from the one that was given.
    _made: Option<TempPath>,
}

impl CaptureFile {
    pub fn of(Request { file, at, marks, .. }: &Request) -> Result<Self> {
        let made = |format, note, make: &dyn Fn(&Path) -> Result<()>| {
            let temporary =
                tempfile::NamedTempFile::new().map_err(|error| Error::in_file(file, error));
            let path = temporary?.into_temp_path();
            make(&path)?;
            Ok(Self { path: path.to_path_buf(), format, note, _made: Some(path) })
        };
        let format = media::format_of(file);
        if let Some(at) = at {
            let at_s = media::seconds(at).map_err(|cause| Error::Input(format!("--at {cause}")))?;
            // ffmpeg reads more kinds of video than we recognise, so our own error counts only if it fails too.
            let frame = media::frame_at(file, at_s).map_err(|error| match (format, error) {
                (Err(named), Error::Input(_)) => named,
                (_, error) => error,
            })?;
            let frame =
                frame.ok_or_else(|| Error::in_file(file, format!("the video ends before {at}")))?;
            let png = picture::encode(&frame, None, true);
            return made(Format::Png, None, &|path| files::write(path, &png));
        }
        let format = format?;
        let given = Self { path: file.clone(), format, note: None, _made: None };
        match format.kind() {
            Kind::Picture => Ok(given),
            Kind::Trace => Err(Error::in_file(file, "it is not a picture, a sound or a video")),
            Kind::Sound if marks.is_some() => Err(Error::in_file(
                file,
                "--marks is for a picture; for a video's frame, say which moment with --at",
            )),
            Kind::Sound => {
                let sound = SoundFile::new(file)?;
                let stream = sound.open().map_err(|refusal| Error::in_file(file, refusal))?;
                let mut notes = Vec::from_iter(stream.note().map(|note| format!("it {note}")));
                if sound.is_a_video() {
                    notes.push("the video's sound is taken; for a frame, give --at".into());
                }
                let note = (!notes.is_empty()).then(|| notes.join("\n"));
                if format != Format::Container {
                    return Ok(Self { note, ..given });
                }
                // Reading it through first holds it to the limits, and finds any damage.
                { stream }.skip_rest().map_err(|refusal| Error::in_file(file, refusal))?;
                made(Format::Flac, note, &|path| sound.save_as_flac(path))
            }
        }
    }

    /// Whether it is a WAV that pitwall wrote.
    pub fn has_our_mark(&self) -> bool {
        let end = || -> io::Result<Vec<u8>> {
            let mut file = File::open(&self.path)?;
            let mut end = Vec::new();
            file.seek(SeekFrom::End(-(WAV_MARK.len() as i64)))?;
            file.read_to_end(&mut end).map(|_| end)
        };
        end().is_ok_and(|end| end == WAV_MARK)
    }
}

pub(super) fn is_a_baseline(suite: &Suite, given: &SoundFile) -> Result<bool> {
    let baselines = files::walk(&suite.baselines())?
        .into_iter()
        .filter(|path| paths::has_extension(path, "flac"));
    Ok(baselines
        .filter_map(|path| SoundFile::new(&path).ok())
        .any(|baseline| sound::is_same(&baseline, given).unwrap_or(false)))
}

/// Whether `given` is, block for block, the frame that `checker` draws. This finds a copy of our output that lost its
/// tag in another format.
pub(super) fn is_our_frame(
    environment: &Environment,
    checker: &str,
    given: &Picture,
) -> Result<bool> {
    const BLOCK: u32 = 16;
    const ALIKE_WITHIN: u8 = 10;
    const ALIKE_SHARE: f32 = 0.9;
    let script = Script::parse(Document { path: "the new checker".into(), text: checker.into() })?
        .swap_remove(0);
    let mut player = Player::new(environment, &script)?;
    for step in script.session.steps() {
        player.set_up(step);
    }
    let ours = environment.capture(&player.game, &script.session)?.picture;
    let blocks = (0..ours.height() / BLOCK).flat_map(|y| {
        (0..ours.width() / BLOCK).map(move |x| Rect::from([x, y, 1, 1].map(|n| n * BLOCK)))
    });
    let is_alike = |block: &Rect| {
        let [a, b] =
            [&ours, given].map(|each| picture::mean_colour(each, *block).unwrap_or_default());
        a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= ALIKE_WITHIN)
    };
    Ok(blocks.clone().filter(is_alike).count() as f32 > blocks.count() as f32 * ALIKE_SHARE)
}
