//! The capture that a user hands in: a picture, a sound, or one frame of a video.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use pitwall_compare::Kind;
use pitwall_compare::picture::{self, Picture, Rect};
use pitwall_compare::sound::Sound;

use crate::document::Document;
use crate::player::Player;
use crate::session::Script;
use crate::studio::Studio;
use crate::suite::Suite;
use crate::{Error, Result, files};

/// The bytes to keep, and the extension for them.
pub(super) fn read(file: &Path, at: Option<&str>) -> Result<(Vec<u8>, &'static str)> {
    if let Some(at) = at {
        return Ok((video_frame(file, at)?, "png"));
    }
    let bytes = files::read(file)?;
    let extension = match (Kind::of(&bytes), bytes.first()) {
        (Some(Kind::Picture), Some(0x89)) => "png",
        (Some(Kind::Picture), Some(0xff)) => "jpg",
        (Some(Kind::Picture), _) => "webp",
        (Some(Kind::Sound), Some(b'R')) => "wav",
        (Some(Kind::Sound), Some(b'f')) => "flac",
        (Some(Kind::Sound), Some(b'O')) => "ogg",
        (Some(Kind::Sound), _) => "mp3",
        _ => {
            return Err(Error::in_file(
                file,
                "byte 0: not a picture or a sound; for a video, say which moment with --at",
            ));
        }
    };
    Ok((bytes, extension))
}

fn video_frame(file: &Path, at: &str) -> Result<Vec<u8>> {
    let part = |total: f64, part: &str| {
        part.trim()
            .parse()
            .ok()
            .filter(|part: &f64| part.is_finite() && *part >= 0.0)
            .map(|part| total * 60.0 + part)
    };
    let seconds = at.trim_end_matches('s').split(':').try_fold(0.0, part);
    let seconds = seconds.ok_or_else(|| {
        Error::Input(format!(
            "--at takes seconds or minutes and seconds, such as 83.5 or 1:23.5, not `{at}`"
        ))
    })?;
    // An absolute path and one protocol keep ffmpeg from reading a name, or a playlist, as an address.
    let path = file.canonicalize().map_err(|error| Error::in_file(file, error))?;
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args(["-v", "error", "-protocol_whitelist", "file", "-ss", &seconds.to_string(), "-i"])
        .arg(path);
    ffmpeg.args(["-frames:v", "1", "-c:v", "png", "-f", "image2pipe", "-"]).stdin(Stdio::null());
    match ffmpeg.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::Machine {
            lack: "reading a video needs ffmpeg".into(),
            fix: "install it: on Debian or Ubuntu, `apt-get install ffmpeg`".into(),
        }),
        Err(error) => Err(Error::in_file(file, format!("cannot run ffmpeg: {error}"))),
        Ok(run) if !run.status.success() => {
            let complaint = String::from_utf8_lossy(&run.stderr);
            Err(Error::in_file(
                file,
                format!(
                    "ffmpeg cannot read it as a video: {}",
                    complaint.lines().last().unwrap_or_default()
                ),
            ))
        }
        Ok(run) if run.stdout.is_empty() => {
            Err(Error::in_file(file, format!("the video ends before {at}")))
        }
        Ok(run) => Ok(run.stdout),
    }
}

pub(super) fn is_a_baseline(suite: &Suite, sound: &Sound) -> Result<bool> {
    let baselines = files::walk(&suite.baselines())?
        .into_iter()
        .filter(|path| files::has_extension(path, "flac"));
    Ok(baselines
        .filter_map(|path| Sound::decode(&files::read(&path).ok()?).ok())
        .any(|baseline| baseline == *sound))
}

/// Whether it is, block for block, what `checker` draws. A copy that lost its mark to another format is.
pub(super) fn is_our_frame(studio: &Studio, checker: &str, given: &Picture) -> Result<bool> {
    const BLOCK: u32 = 16;
    const ALIKE_WITHIN: u8 = 10;
    const ALIKE_SHARE: f32 = 0.9;
    let script = Script::parse(Document { path: "the new checker".into(), text: checker.into() })?
        .swap_remove(0);
    let mut player = Player::new(studio, &script)?;
    script.session.steps().for_each(|step| player.place(step));
    let ours = studio.capture(&player.game, &script.session)?.picture;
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
