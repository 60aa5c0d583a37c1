//! Opens a sound file, or the first sound track of a video, as a stream of samples.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use pitwall_compare::sound::{Sound, Source, Stream, verify_ogg};
use pitwall_compare::{Format, Refusal};
use soccar_io::{Error, Result};

use super::{Contents, complaint, format_of, output, reading};

pub struct SoundFile {
    path: PathBuf,
    /// ffprobe's description, for a file that needs ffmpeg.
    contents: Option<Contents>,
}

impl SoundFile {
    pub fn new(path: &Path) -> Result<Self> {
        let contents = match format_of(path)? {
            Format::Container => Some(Contents::of(path)?),
            _ => None,
        };
        if contents.as_ref().is_some_and(|contents| tracks(contents).next().is_none()) {
            return Err(Error::in_file(path, "it has no sound track"));
        }
        if contents.as_ref().is_some_and(|contents| contents.format.format_name == "ogg") {
            let file = File::open(path).map_err(|error| Error::in_file(path, error))?;
            verify_ogg(file).map_err(|refusal| Error::in_file(path, refusal))?;
        }
        Ok(Self { path: path.into(), contents })
    }

    pub fn is_a_video(&self) -> bool {
        self.contents.as_ref().is_some_and(|contents| contents.video().is_some())
    }

    /// The start of the sound, up to `frames` long.
    pub fn start(&self, frames: usize) -> Result<Sound> {
        let start = self.open().and_then(|mut stream| stream.take(frames));
        start.map_err(|refusal| Error::in_file(&self.path, refusal))
    }

    /// Converts the sound to FLAC, which can be read without ffmpeg.
    pub fn save_as_flac(&self, to: &Path) -> Result<()> {
        let options = ["-map_metadata", "-1", "-bitexact", "-f", "flac", "-y"];
        output(self.ffmpeg()?.args(options).arg(to), &self.path).map(drop)
    }

    fn ffmpeg(&self) -> Result<Command> {
        let mut ffmpeg = reading("ffmpeg", &["-xerror"], &self.path)?;
        ffmpeg.args(["-map", "0:a:0"]);
        // AAC is padded to a whole packet, and MP4 states the true length.
        let mp4 = self.contents.iter().filter(|own| own.format.format_name.contains("mp4"));
        let length_s = mp4.flat_map(tracks).next().and_then(|own| own.duration.parse::<f64>().ok());
        if let Some(length_s) = length_s.filter(|length_s| *length_s > 0.0) {
            ffmpeg.args(["-af", &format!("atrim=duration={length_s}")]);
        }
        Ok(ffmpeg)
    }
}

fn tracks(contents: &Contents) -> impl Iterator<Item = &super::Track> {
    contents.streams.iter().filter(|track| track.codec_type == "audio")
}

impl Source for SoundFile {
    fn open(&self) -> std::result::Result<Stream<'_>, Refusal> {
        let refuse = |error: io::Error| Refusal(error.to_string());
        let Some(contents) = &self.contents else {
            return Stream::of_file(File::open(&self.path).map_err(refuse)?);
        };
        let mut ffmpeg = self.ffmpeg().map_err(|error| Refusal(error.to_string()))?;
        let log = tempfile::tempfile().map_err(refuse)?;
        ffmpeg.args(["-c:a", "pcm_f32le", "-f", "wav", "-"]).stdout(Stdio::piped());
        let child = ffmpeg.stderr(log.try_clone().map_err(refuse)?).spawn().map_err(refuse)?;
        // An AIFF states its length in frames, and ffmpeg says nothing if it has fewer.
        let is_aiff = contents.format.format_name == "aiff";
        let frames = match tracks(contents).next() {
            Some(track) if is_aiff && track.codec_name.starts_with("pcm_") => track.duration_ts,
            _ => 0,
        };
        Ok(Stream::of_wav(Decoding { child, log }, frames)?.with_tracks(tracks(contents).count()))
    }
}

/// ffmpeg's output, which ends in an error if ffmpeg does.
struct Decoding {
    child: Child,
    log: File,
}

impl Read for Decoding {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let read = self.child.stdout.as_mut().expect("it was piped").read(into)?;
        if read == 0 && !into.is_empty() {
            let status = self.child.wait()?;
            self.log.rewind()?;
            let said = io::read_to_string(&self.log)?;
            // Of a Matroska file that is cut short, it says so and succeeds.
            if !status.success() || said.contains("ended prematurely") {
                return Err(io::Error::other(complaint(said.as_bytes())));
            }
        }
        Ok(read)
    }
}

impl Drop for Decoding {
    fn drop(&mut self) {
        let _has_ended = (self.child.kill(), self.child.wait());
    }
}
