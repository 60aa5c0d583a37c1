//! `pitwall diff`: compares two pictures, sounds or traces.

mod like;
mod like_pictures;
mod recording;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use pitwall_checks::results::Status;
use pitwall_compare::picture::{self, Pair, Rect};
use pitwall_compare::{Format, Kind, Unreadable, Verdict, sound, trace};
use pitwall_references::media::SoundFile;
use serde_json::{Value, json};
use soccar_io::{Error, Result, files, paths};
use tempfile::NamedTempFile;

pub use recording::InStep;

use super::Outcome;
use crate::cli::CommonOptions;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A picture (PNG, JPEG, WebP, BMP, TGA), a sound, a video for its sound, or a trace (JSON lines)
    #[arg(value_name = "A")]
    reference: PathBuf,
    /// Another of the same kind. With --like, also a session, a replay, or a subject such as arena/stadium
    #[arg(value_name = "B")]
    actual: PathBuf,
    /// How far a pixel's channel may move, out of 255 [default: 2], or a trace's number [default: 0]
    #[arg(long, value_name = "N", value_parser = amount)]
    tolerance: Option<f64>,

    /// Changed pixels allowed in all [default: 0]
    #[arg(long, value_name = "N", help_heading = "Pictures")]
    pixels: Option<u32>,
    /// Changed pixels allowed in any 32 x 32 tile
    #[arg(long, value_name = "N", help_heading = "Pictures")]
    tile_pixels: Option<u32>,
    /// The least similarity of any tile, from 0 to 1 [default: 0.9]
    #[arg(long, value_name = "S", value_parser = amount, help_heading = "Pictures")]
    tile_score: Option<f64>,
    /// The largest mean difference, out of 255 [default: 1]
    #[arg(long, value_name = "N", value_parser = amount, help_heading = "Pictures")]
    mean: Option<f64>,
    /// A rectangle to ignore; may be repeated
    #[arg(long = "mask", value_name = "X,Y,W,H", value_parser = rect, help_heading = "Pictures")]
    masks: Vec<Rect>,
    /// Write a PNG that shows where they differ
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    heat_map: Option<PathBuf>,

    /// Of two videos, compare the sound alone
    #[arg(long, help_heading = "Sounds")]
    sound: bool,
    /// How far the sound, its end or an onset may move [default: 5]
    #[arg(long, value_name = "MS", value_parser = amount, help_heading = "Sounds")]
    timing_ms: Option<f64>,
    /// How far the loudness may change [default: 0.5]
    #[arg(long, value_name = "DB", value_parser = amount, help_heading = "Sounds")]
    loudness_db: Option<f64>,
    /// How far any band may change at any moment [default: 3]
    #[arg(long, value_name = "DB", value_parser = amount, help_heading = "Sounds")]
    band_db: Option<f64>,
    /// How far the pitch may change [default: 10]
    #[arg(long, value_name = "CENTS", value_parser = amount, help_heading = "Sounds")]
    pitch_cents: Option<f64>,

    #[command(flatten)]
    like: like::Arguments,
    #[command(flatten, next_help_heading = "A video against a session or a replay")]
    in_step: InStep,
}

impl Arguments {
    fn option_unfit_for(&self, kind: Kind) -> Option<&'static str> {
        let picture = kind == Kind::Picture && !self.like.is_asked_for;
        let sound = kind == Kind::Sound;
        let options = [
            ("--tolerance", self.tolerance.is_some(), !sound),
            ("--pixels", self.pixels.is_some(), picture),
            ("--tile-pixels", self.tile_pixels.is_some(), picture),
            ("--tile-score", self.tile_score.is_some(), picture),
            ("--mean", self.mean.is_some(), picture),
            ("--mask", !self.masks.is_empty(), picture),
            ("--heat-map", self.heat_map.is_some(), picture),
            ("--like", self.like.is_asked_for, kind != Kind::Trace),
            ("--variant, --layer, --onset or --for", self.like.cuts_a_sound(), sound),
            ("--sound", self.sound, sound),
            ("--timing-ms", self.timing_ms.is_some(), sound),
            ("--loudness-db", self.loudness_db.is_some(), sound),
            ("--band-db", self.band_db.is_some(), sound),
            ("--pitch-cents", self.pitch_cents.is_some(), sound),
        ];
        options.into_iter().find(|(_, given, fits)| *given && !fits).map(|(option, ..)| option)
    }
}

pub(super) fn amount(text: &str) -> std::result::Result<f64, String> {
    text.parse()
        .ok()
        .filter(|amount: &f64| amount.is_finite() && *amount >= 0.0)
        .ok_or_else(|| "it must be a number, zero or more".into())
}

fn rect(text: &str) -> std::result::Result<Rect, String> {
    let numbers: Option<Vec<u32>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| <[u32; 4]>::try_from(numbers).ok());
    numbers.map(Rect::from).ok_or_else(|| "write it as x,y,width,height, in pixels".into())
}

type Found = (Verdict, Value, Vec<String>);

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    if arguments.like.is_asked_for && like_pictures::is_of_the_clone(&arguments.actual) {
        if let Some(option) = arguments.option_unfit_for(Kind::Picture) {
            return Err(Error::Input(format!(
                "{option} does not apply to a session, a replay or a subject"
            )));
        }
        let found = like_pictures::with_the_clone(&arguments, common)?;
        return Ok(answer(found, Kind::Picture, &arguments, output));
    }
    if arguments.in_step.is_given() {
        return Err(Error::Input(
            "--offset and --player are for --like, with a video and a session or a replay".into(),
        ));
    }
    if arguments.like.is_asked_for && arguments.actual.is_dir() {
        return Err(Error::in_file(&arguments.actual, "a folder of variants comes first, as A"));
    }
    if arguments.like.is_asked_for && arguments.reference.is_dir() {
        let b = read(&arguments.actual)?;
        let found = like::compare(
            &arguments.like,
            &like::sounds_in(&arguments.reference)?,
            b.sound_path(),
        )?;
        return Ok(answer(found, Kind::Sound, &arguments, output));
    }
    // Both are read at once, since they may be pipes that one program is filling.
    let (a, b) = std::thread::scope(|threads| {
        let actual = threads.spawn(|| read(&arguments.actual));
        (read(&arguments.reference), actual.join().expect("reading does not panic"))
    });
    let a = a?;
    let b = b?;
    if a.kind != b.kind {
        return Err(Error::in_file(
            b.path,
            format!("it is a {}, but {} is a {}", b.kind, paths::display(a.path), a.kind),
        ));
    }
    if let Some(option) = arguments.option_unfit_for(a.kind) {
        return Err(Error::Input(format!("{option} does not apply to a {}", a.kind)));
    }
    let is_input = |path: &PathBuf| {
        [a.path, b.path].iter().any(|input| input.canonicalize().ok() == path.canonicalize().ok())
    };
    if let Some(path) = arguments.heat_map.as_ref().filter(|path| path.exists() && is_input(path)) {
        return Err(Error::in_file(path, "the heat map would replace one of the pictures"));
    }
    let found = match a.kind {
        Kind::Sound if arguments.like.is_asked_for => {
            like::compare(&arguments.like, &[a.sound_path().into()], b.sound_path())?
        }
        Kind::Picture if arguments.like.is_asked_for => {
            like_pictures::compare(&arguments, common, &a, &b)?
        }
        Kind::Picture => pictures(&arguments, &a, &b)?,
        Kind::Sound => sounds(&arguments, &a, &b)?,
        Kind::Trace => {
            let tolerance = arguments.tolerance.unwrap_or(0.0);
            let found = trace::compare_streams(a.stream(), b.stream(), tolerance);
            let found = found.map_err(|unreadable| blame(unreadable, &a, &b))?;
            (found.verdict, json!(found), found.exceeded)
        }
    };
    Ok(answer(found, a.kind, &arguments, output))
}

fn answer(
    (verdict, mut document, lines): Found,
    kind: Kind,
    arguments: &Arguments,
    output: &Output,
) -> Outcome {
    document["kind"] = json!(kind);
    output.answer(document, || {
        let status = if verdict == Verdict::Different { Status::Fail } else { Status::Pass };
        output.labelled(
            status,
            &verdict.to_string(),
            &format!(
                "{} and {}",
                paths::display(&arguments.reference),
                paths::display(&arguments.actual)
            ),
        );
        for line in &lines {
            output.say(format!("{:11}{line}", ""));
        }
    });
    Outcome::of(verdict != Verdict::Different)
}

struct InputFile<'a> {
    path: &'a Path,
    /// All of a picture, and at least the start of anything else.
    bytes: Vec<u8>,
    rest: Option<File>,
    /// A sound that came through a pipe.
    spool: Option<NamedTempFile>,
    kind: Kind,
}

impl InputFile<'_> {
    fn sound_path(&self) -> &Path {
        self.spool.as_ref().map_or(self.path, NamedTempFile::path)
    }

    fn stream(&self) -> impl BufRead {
        let rest: Box<dyn Read> = match &self.rest {
            Some(file) => Box::new(file),
            None => Box::new(std::io::empty()),
        };
        self.bytes.as_slice().chain(BufReader::with_capacity(1 << 16, rest))
    }
}

/// A pipe is read to its end, since its writer may not begin the other until then.
fn read(path: &Path) -> Result<InputFile<'_>> {
    let start = || {
        let file = File::open(path)?;
        let mut bytes = files::read_start(&file, Format::START_BYTES)?;
        let is_a_file = file.metadata()?.is_file();
        match Format::of(&bytes).map(Format::kind) {
            Ok(Kind::Trace | Kind::Sound) if is_a_file => Ok((bytes, Some(file), None)),
            Ok(Kind::Sound) => {
                let mut spool = NamedTempFile::new()?;
                let mut whole = bytes.as_slice().chain(file).take(files::MAX_BYTES + 1);
                if io::copy(&mut whole, &mut spool)? > files::MAX_BYTES {
                    return Err(io::Error::other(
                        "a pipe is limited to 1024 MB; save it as a file",
                    ));
                }
                Ok((bytes, None, Some(spool)))
            }
            _ => {
                files::read_rest(&file, &mut bytes, files::MAX_BYTES).map(|()| (bytes, None, None))
            }
        }
    };
    let (mut bytes, rest, spool) = start().map_err(|error| Error::in_file(path, error))?;
    if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        bytes =
            files::decode_text(&bytes).map_err(|cause| Error::in_file(path, cause))?.into_bytes();
    }
    let kind = Format::of(&bytes).map_err(|refusal| Error::in_file(path, refusal))?.kind();
    Ok(InputFile { path, bytes, rest, spool, kind })
}

fn blame(unreadable: Unreadable, a: &InputFile, b: &InputFile) -> Error {
    match unreadable {
        Unreadable::Reference(refusal) => Error::in_file(a.path, refusal),
        Unreadable::Actual(refusal) => Error::in_file(b.path, refusal),
    }
}

fn pictures(arguments: &Arguments, a: &InputFile, b: &InputFile) -> Result<Found> {
    let &Arguments { tolerance, pixels, tile_pixels, tile_score, mean, .. } = arguments;
    let limits = picture::Limits {
        tolerance: tolerance.map(|tolerance| tolerance as u8),
        pixels,
        tile_pixels,
        tile_score,
        mean,
    };
    let rules = picture::Rules { limits, masks: arguments.masks.clone(), ..Default::default() };
    let whole = || {
        let pair =
            Pair::decode(&a.bytes, &b.bytes).map_err(|unreadable| blame(unreadable, a, b))?;
        let found = pair.compare(&rules).map_err(|refusal| Error::in_file(a.path, refusal))?;
        if let Some(path) = &arguments.heat_map {
            let map = picture::heat_map(&pair.reference, &pair.actual);
            files::write(path, picture::encode(&map, None, false))?;
        }
        Result::Ok(found)
    };
    let found = if arguments.heat_map.is_none()
        && let Some(found) = picture::compare_files(&a.bytes, &b.bytes, &rules)
    {
        found
    } else {
        whole()?
    };
    let mut document = json!(found);
    document["thresholds"] = json!(picture::THRESHOLDS);
    Ok((found.verdict, document, found.explain()))
}

fn sounds(arguments: &Arguments, a: &InputFile, b: &InputFile) -> Result<Found> {
    let reference = SoundFile::new(a.sound_path())?;
    let actual = SoundFile::new(b.sound_path())?;
    if reference.is_a_video() && actual.is_a_video() && !arguments.sound {
        let cause = "both are videos, whose pictures cannot be compared; to compare their sound alone, add --sound";
        return Err(Error::Input(cause.into()));
    }
    let mut limits = sound::Limits::default();
    for (limit, given) in [
        (&mut limits.timing_ms, arguments.timing_ms),
        (&mut limits.loudness_db, arguments.loudness_db),
        (&mut limits.band_db, arguments.band_db),
        (&mut limits.pitch_cents, arguments.pitch_cents),
    ] {
        *limit = given.map_or(*limit, |given| given as f32);
    }
    let found = sound::compare_sources(&reference, &actual, &limits)
        .map_err(|unreadable| blame(unreadable, a, b))?;
    let [was, now] = found
        .loudness_lufs
        .map(|lufs| lufs.map_or("none".into(), |lufs| format!("{lufs:.1} LUFS")));
    let summary = format!(
        "loudness {was} and {now}; offset {:+.1} ms; largest band difference {:+.1} dB",
        found.offset_ms, found.band_db
    );
    Ok((found.verdict, json!(found), [found.exceeded, vec![summary], found.notes].concat()))
}
