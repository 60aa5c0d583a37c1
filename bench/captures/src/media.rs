//! Reads the capture that a user hands in, and detects one that is really our own output.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use pitwall_compare::picture::{self, Picture, Rect};
use pitwall_compare::sound::{self, Source, WAV_MARK};
use pitwall_compare::{Format, Kind};
use pitwall_references::media::{self, SoundFile, Video};
use pitwall_references::suite::Suite;
use pitwall_session::language::SIDES;
use soccar_io::{Error, Result, files, paths};
use tempfile::TempPath;

pub(crate) const OUR_OWN: &str =
    "this is pitwall's own output, which is never evidence of what the real game does";
/// A clip is copied into the cache whole.
const LARGEST_CLIP_BYTES: u64 = 1 << 30;

/// What is wanted of a file, if it is a video.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Sound,
    Frame { at_s: f64 },
    Clip,
}

/// The file to store as the reference.
pub struct CaptureFile {
    pub path: PathBuf,
    pub format: Format,
    /// It is there if the whole clip is taken.
    pub video: Option<Video>,
    pub note: Option<String>,
    /// Keeps that file alive, if it was extracted from the one that was given.
    _made: Option<TempPath>,
}

impl CaptureFile {
    pub fn of(file: &Path, wanted: Wanted) -> Result<Self> {
        let made = |format, note, make: &dyn Fn(&Path) -> Result<()>| {
            let temporary =
                tempfile::NamedTempFile::new().map_err(|error| Error::in_file(file, error));
            let path = temporary?.into_temp_path();
            make(&path)?;
            Ok(Self { path: path.to_path_buf(), format, video: None, note, _made: Some(path) })
        };
        let format = media::format_of(file);
        if let Wanted::Frame { at_s } = wanted {
            if format.as_ref().is_ok_and(|format| format.kind() == Kind::Picture) {
                return Err(Error::in_file(file, "it is a picture, and --at is for a video"));
            }
            // ffmpeg reads more kinds of video than we recognise, so our own error counts only if it fails too.
            let video = Video::open(file).map_err(|error| match (format, error) {
                (Err(named), Error::Input(_)) => named,
                (_, error) => error,
            })?;
            let frame = video.frame_at(at_s)?.ok_or_else(|| {
                Error::in_file(file, format!("the video ends before {}", media::clock(at_s)))
            })?;
            let png = picture::encode(&frame, None, true);
            return made(Format::Png, None, &|path| files::write(path, &png));
        }
        let format = format?;
        let given = Self { path: file.into(), format, video: None, note: None, _made: None };
        match format.kind() {
            Kind::Picture => Ok(given),
            Kind::Trace => Err(Error::in_file(file, "it is not a picture, a sound or a video")),
            Kind::Sound if wanted == Wanted::Clip && format != Format::Container => {
                Err(Error::in_file(
                    file,
                    "it is a sound, so it can have no marks, and its subject is a sound/ID",
                ))
            }
            Kind::Sound if wanted == Wanted::Clip => {
                let video = Video::open(file)?;
                if file.metadata().is_ok_and(|own| own.len() > LARGEST_CLIP_BYTES) {
                    return Err(Error::in_file(
                        file,
                        "a clip is at most 1 GB: cut it shorter, or take one frame with --at",
                    ));
                }
                Ok(Self { video: Some(video), ..given })
            }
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

    pub fn is_a_sound(&self) -> bool {
        self.video.is_none() && self.format.kind() == Kind::Sound
    }

    /// The extension to store it with.
    pub(crate) fn extension(&self) -> String {
        let own = self.path.extension().map(|own| own.to_string_lossy().to_lowercase());
        let own = own.filter(|own| {
            self.video.is_some() && own.chars().all(|letter| letter.is_ascii_alphanumeric())
        });
        own.unwrap_or(self.format.extension().into())
    }

    /// Its picture, or a clip's frame at `at_s`. It refuses one that cannot be a reference.
    pub fn frame(&self, at_s: f64) -> Result<Picture> {
        let refuse = |cause: String| Err(Error::in_file(&self.path, cause));
        let frame = media::picture_at(&self.path, self.video.as_ref().map(|_| at_s))?;
        let (width, height) = frame.dimensions();
        if self.video.is_none() && picture::adapter(&files::read(&self.path)?).is_some() {
            refuse(OUR_OWN.into())
        } else if picture::is_blank(&frame) {
            refuse("the frame is one colour all over".into())
        } else if ![width, height].iter().all(|side| SIDES.contains(side)) {
            refuse(format!("a frame must be {} to {} pixels a side", SIDES.start(), SIDES.end()))
        } else if width > 4 * height || height > 2 * width {
            refuse(format!("it is {width} x {height}, and a frame's shape must be from 1:2 to 4:1"))
        } else {
            Ok(frame)
        }
    }

    /// Whether it is a WAV that pitwall wrote.
    pub(crate) fn has_our_mark(&self) -> bool {
        let end = || -> io::Result<Vec<u8>> {
            let mut file = File::open(&self.path)?;
            let mut end = Vec::new();
            file.seek(SeekFrom::End(-(WAV_MARK.len() as i64)))?;
            file.read_to_end(&mut end).map(|_| end)
        };
        end().is_ok_and(|end| end == WAV_MARK)
    }
}

pub(crate) fn is_a_baseline(suite: &Suite, given: &SoundFile) -> Result<bool> {
    let baselines = files::walk(&suite.baselines())?
        .into_iter()
        .filter(|path| paths::has_extension(path, "flac"));
    Ok(baselines
        .filter_map(|path| SoundFile::new(&path).ok())
        .any(|baseline| sound::is_same(&baseline, given).unwrap_or(false)))
}

/// Whether `given` is, block for block, our frame. This finds a copy of our output that lost its tag in another format.
pub(crate) fn is_our_frame(ours: &Picture, given: &Picture) -> bool {
    const BLOCKS: [u32; 2] = [64, 36];
    const ALIKE_WITHIN: u8 = 10;
    const ALIKE_SHARE: f32 = 0.9;
    let blocks = (0..BLOCKS[1]).flat_map(|y| (0..BLOCKS[0]).map(move |x| [x, y]));
    let is_alike = |[x, y]: &[u32; 2]| {
        let [a, b] = [ours, given].map(|each| {
            let [width, height] = [each.width(), each.height()];
            let block = Rect::from([
                x * width / BLOCKS[0],
                y * height / BLOCKS[1],
                (width / BLOCKS[0]).max(1),
                (height / BLOCKS[1]).max(1),
            ]);
            picture::mean_colour(each, block).unwrap_or_default()
        });
        a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= ALIKE_WITHIN)
    };
    blocks.clone().filter(is_alike).count() as f32 > blocks.count() as f32 * ALIKE_SHARE
}
