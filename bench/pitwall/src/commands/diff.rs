//! `pitwall diff`

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use pitwall_compare::picture::{self, Rect};
use pitwall_compare::sound::{self, Sound};
use pitwall_compare::trace::{self, Unreadable};
use pitwall_compare::{Kind, Refusal, Verdict};
use pitwall_harness::check::Status;
use pitwall_harness::{Error, Result, files};
use serde_json::{Value, json};

use super::Outcome;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A picture (PNG, JPEG, WebP), a sound (WAV, FLAC, Ogg Vorbis, MP3) or a trace (JSON lines)
    #[arg(value_name = "A")]
    reference: PathBuf,
    /// Another of the same kind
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
}

impl Arguments {
    fn option_unfit_for(&self, kind: Kind) -> Option<&'static str> {
        let (picture, sound) = (kind == Kind::Picture, kind == Kind::Sound);
        let options = [
            ("--tolerance", self.tolerance.is_some(), !sound),
            ("--pixels", self.pixels.is_some(), picture),
            ("--tile-pixels", self.tile_pixels.is_some(), picture),
            ("--tile-score", self.tile_score.is_some(), picture),
            ("--mean", self.mean.is_some(), picture),
            ("--mask", !self.masks.is_empty(), picture),
            ("--heat-map", self.heat_map.is_some(), picture),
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

pub fn run(arguments: Arguments, output: &Output) -> Result<Outcome> {
    // At once, since one program may be filling both, as pipes.
    let (a, b) = std::thread::scope(|threads| {
        let actual = threads.spawn(|| read(&arguments.actual));
        (read(&arguments.reference), actual.join().expect("reading does not panic"))
    });
    let (a, b) = (a?, b?);
    if a.kind != b.kind {
        return Err(Error::in_file(
            b.path,
            format!("it is a {}, but {} is a {}", b.kind, files::shown(a.path), a.kind),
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
    let (verdict, mut document, lines) = match a.kind {
        Kind::Picture => pictures(&arguments, &a, &b)?,
        Kind::Sound => sounds(&arguments, &a, &b)?,
        Kind::Trace => {
            let tolerance = arguments.tolerance.unwrap_or(0.0);
            let found = trace::compare_streams(a.stream(), b.stream(), tolerance);
            let found = found.map_err(|unreadable| match unreadable {
                Unreadable::Reference(refusal) => Error::in_file(a.path, refusal),
                Unreadable::Actual(refusal) => Error::in_file(b.path, refusal),
            })?;
            (found.verdict, json!(found), found.exceeded)
        }
    };
    document["kind"] = json!(a.kind);
    output.answer(document, || {
        let status = if verdict == Verdict::Different { Status::Fail } else { Status::Pass };
        output.labelled(
            status,
            &verdict.to_string(),
            &format!("{} and {}", files::shown(a.path), files::shown(b.path)),
        );
        lines.iter().for_each(|line| output.say(format!("{:11}{line}", "")));
    });
    Ok(Outcome::of(verdict != Verdict::Different))
}

struct Given<'a> {
    path: &'a Path,
    /// All of it, or of a trace's file only the start.
    bytes: Vec<u8>,
    rest: Option<File>,
    kind: Kind,
}

impl Given<'_> {
    fn stream(&self) -> impl BufRead {
        let rest: Box<dyn Read> = match &self.rest {
            Some(file) => Box::new(file),
            None => Box::new(std::io::empty()),
        };
        self.bytes.as_slice().chain(BufReader::with_capacity(1 << 16, rest))
    }
}

/// A pipe is read to its end, since its writer may not begin the other until then.
fn read(path: &Path) -> Result<Given<'_>> {
    let start = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(64).read_to_end(&mut bytes)?;
        if Kind::of(&bytes) == Some(Kind::Trace) && file.metadata()?.is_file() {
            return Ok((Some(file), bytes));
        }
        files::read_rest(&file, &mut bytes, files::MAX_BYTES).map(|()| (None, bytes))
    };
    let (rest, mut bytes) = start().map_err(|error| Error::in_file(path, error))?;
    if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        bytes =
            files::decode_text(&bytes).map_err(|cause| Error::in_file(path, cause))?.into_bytes();
    }
    let cause = match bytes.trim_ascii().len() {
        0 => "the file is empty",
        _ => {
            "byte 0: not a picture (PNG, JPEG, WebP), a sound (WAV, FLAC, Ogg Vorbis, MP3) or a trace (JSON lines)"
        }
    };
    let kind = Kind::of(&bytes).ok_or_else(|| Error::in_file(path, cause))?;
    Ok(Given { path, bytes, rest, kind })
}

fn decode_both<'a, T: Send>(
    a: &'a Given,
    b: &'a Given,
    decode: fn(&'a [u8]) -> std::result::Result<T, Refusal>,
) -> Result<(T, T)> {
    let one = |given: &'a Given| {
        decode(&given.bytes).map_err(|refusal| Error::in_file(given.path, refusal))
    };
    let (first, second) = rayon::join(|| one(a), || one(b));
    Ok((first?, second?))
}

fn pictures(arguments: &Arguments, a: &Given, b: &Given) -> Result<Found> {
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
        let (reference, actual) = decode_both(a, b, picture::decode)?;
        let found = picture::compare(&reference, &actual, &rules)
            .map_err(|refusal| Error::in_file(a.path, refusal))?;
        if let Some(path) = &arguments.heat_map {
            files::write(
                path,
                picture::encode(&picture::heat_map(&reference, &actual), None, false),
            )?;
        }
        Ok(found)
    };
    let quick =
        arguments.heat_map.is_none().then(|| picture::compare_files(&a.bytes, &b.bytes, &rules));
    let found = quick.flatten().map_or_else(whole, Ok)?;
    let mut document = json!(found);
    document["thresholds"] = json!(picture::THRESHOLDS);
    Ok((found.verdict, document, found.explain()))
}

fn sounds(arguments: &Arguments, a: &Given, b: &Given) -> Result<Found> {
    let (reference, actual) = decode_both(a, b, Sound::decode)?;
    let mut limits = sound::Limits::default();
    for (limit, given) in [
        (&mut limits.timing_ms, arguments.timing_ms),
        (&mut limits.loudness_db, arguments.loudness_db),
        (&mut limits.band_db, arguments.band_db),
        (&mut limits.pitch_cents, arguments.pitch_cents),
    ] {
        *limit = given.map_or(*limit, |given| given as f32);
    }
    let found = sound::compare(&reference, &actual, &limits);
    let [was, now] = found
        .loudness_lufs
        .map(|lufs| lufs.map_or("none".into(), |lufs| format!("{lufs:.1} LUFS")));
    let summary = format!(
        "loudness {was} and {now}; offset {:+.1} ms; largest band difference {:+.1} dB",
        found.offset_ms, found.band_db
    );
    Ok((found.verdict, json!(found), found.exceeded.into_iter().chain([summary]).collect()))
}
