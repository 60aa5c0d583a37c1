//! Reads sounds and video frames from files. Formats that `pitwall-compare` cannot decode go through ffmpeg.

mod sound;
mod video;

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use pitwall_compare::Format;
use serde::Deserialize;
use soccar_io::{Error, Result, files, paths};
pub use sound::SoundFile;
pub use video::{Frames, Video, picture_at};

use crate::programs;

/// The file's format, as told from its first bytes.
pub fn format_of(path: &Path) -> Result<Format> {
    let start = File::open(path).and_then(|file| files::read_start(&file, Format::START_BYTES));
    let start = start.map_err(|error| Error::in_file(path, error))?;
    Format::of(&start).map_err(|refusal| Error::in_file(path, refusal))
}

/// A time in a recording, as a person types it.
pub fn seconds(typed: &str) -> std::result::Result<f64, String> {
    let add = |total: f64, part: &str| {
        let part =
            part.trim().parse().ok().filter(|part: &f64| part.is_finite() && *part >= 0.0)?;
        Some(total * 60.0 + part)
    };
    let total = typed.trim_end_matches('s').split(':').try_fold(0.0, add);
    total.ok_or_else(|| {
        format!("takes seconds or minutes and seconds, such as 83.5 or 1:23.5, not `{typed}`")
    })
}

/// The same, which may have a minus before it.
pub fn signed_seconds(typed: &str) -> std::result::Result<f64, String> {
    typed.strip_prefix('-').map_or_else(|| seconds(typed), |rest| seconds(rest).map(|own| -own))
}

/// A time as a person would write it: 3.5 s, or 1:23.5.
pub fn clock(time_s: f64) -> String {
    let time_s = (time_s * 100.0).round() / 100.0;
    let seconds = soccar_io::text::figure(time_s % 60.0);
    match (time_s / 60.0) as u64 {
        0 => format!("{seconds} s"),
        minutes => format!("{minutes}:{}{seconds}", if time_s % 60.0 < 10.0 { "0" } else { "" }),
    }
}

/// What ffprobe says of a file.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Contents {
    streams: Vec<Track>,
    format: Container,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Container {
    format_name: String,
    duration: String,
}

/// A tag that the file lacks is empty, or `unknown`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Track {
    index: usize,
    codec_type: String,
    codec_name: String,
    duration: String,
    duration_ts: u64,
    width: u32,
    height: u32,
    sample_aspect_ratio: String,
    side_data_list: Vec<SideData>,
    has_b_frames: u32,
    avg_frame_rate: String,
    r_frame_rate: String,
    color_space: String,
    color_transfer: String,
    color_primaries: String,
    disposition: Disposition,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SideData {
    rotation: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Disposition {
    attached_pic: u8,
}

impl Contents {
    fn of(file: &Path) -> Result<Self> {
        let mut ffprobe = reading("ffprobe", &[], file)?;
        let listing = output(ffprobe.args(["-show_streams", "-show_format", "-of", "json"]), file)?;
        serde_json::from_slice(&listing).map_err(|error| Error::in_file(file, error))
    }

    /// The first video track. An album's cover does not count as one.
    fn video(&self) -> Option<&Track> {
        let is_video =
            |track: &&Track| track.codec_type == "video" && track.disposition.attached_pic == 0;
        self.streams.iter().find(is_video)
    }
}

/// A command that reads `file`. The absolute path and the protocol whitelist stop ffmpeg from treating a name or a
/// playlist as a URL.
fn reading(program: &str, input_options: &[&str], file: &Path) -> Result<Command> {
    let path = file.canonicalize().map_err(|error| Error::in_file(file, error))?;
    let mut command = Command::new(program);
    command.args(["-v", "error", "-protocol_whitelist", "file"]).args(input_options);
    command.arg("-i").arg(path).stdin(Stdio::null());
    Ok(command)
}

fn complaint(stderr: &[u8]) -> String {
    let said = String::from_utf8_lossy(stderr);
    format!("ffmpeg cannot read it: {}", said.lines().last().unwrap_or_default())
}

fn output(command: &mut Command, file: &Path) -> Result<Vec<u8>> {
    match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::Machine {
            lack: format!("reading {} needs ffmpeg", paths::display(file)),
            fix: programs::FFMPEG.fix(),
        }),
        Err(error) => Err(Error::in_file(file, format!("cannot run ffmpeg: {error}"))),
        Ok(run) if !run.status.success() => Err(Error::in_file(file, complaint(&run.stderr))),
        Ok(run) => Ok(run.stdout),
    }
}
