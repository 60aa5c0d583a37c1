//! `pitwall diff --like`: how alike two independent takes of a sound are.

use std::path::{Path, PathBuf};

use pitwall_compare::sound::RATE_HZ;
use pitwall_compare::sound::like::{self, Excerpt, LONGEST_TAKE_S, Likeness, Profile};
use pitwall_compare::{Kind, Verdict};
use pitwall_references::{media, sounds};
use rayon::prelude::*;
use serde_json::json;
use soccar_io::{Error, Result, files, paths, text};

use super::{Found, amount};

/// Every pair of them is compared, for their spread.
const MOST_VARIANTS: usize = 64;

#[derive(clap::Args)]
#[group(id = "takes")]
#[command(next_help_heading = "Different takes, or different art")]
pub struct Arguments {
    /// Ask how alike two sounds or two pictures are, and not whether they are the same. A may be a folder of a sound's variants
    #[arg(long = "like", conflicts_with_all = ["tolerance", "timing_ms", "loudness_db", "band_db", "pitch_cents"])]
    pub is_asked_for: bool,
    /// Another take of A's sound; may be repeated. The limit is then 1.5 times their spread
    #[arg(long = "variant", value_name = "FILE", requires = "is_asked_for")]
    variants: Vec<PathBuf>,
    /// A sound that plays together with A, and with each variant; may be repeated
    #[arg(long = "layer", value_name = "FILE", requires = "is_asked_for")]
    layers: Vec<PathBuf>,
    /// Where in A the sound starts, or which frame of A to take, such as 83.5 or 1:23.5
    #[arg(long, value_name = "TIME", value_parser = media::seconds, requires = "is_asked_for", conflicts_with_all = ["variants", "layers"])]
    pub at: Option<f64>,
    /// Start at A's Nth onset, counting from 1, and from --at if that is given
    #[arg(long, value_name = "N", requires = "is_asked_for", conflicts_with_all = ["variants", "layers"])]
    onset: Option<usize>,
    /// How many seconds of A to take [default: up to the next onset with --onset, and otherwise up to 20]
    #[arg(long = "for", value_name = "TIME", value_parser = length, requires = "is_asked_for")]
    length: Option<f64>,
    /// The limit on the distance [default: 1 step for a picture. In dB, by the variants' spread, or else 5, or 3 for a steady sound]
    #[arg(long, value_name = "N", value_parser = amount, requires = "is_asked_for")]
    pub within: Option<f64>,
}

impl Arguments {
    pub fn cuts_a_sound(&self) -> bool {
        !self.variants.is_empty()
            || !self.layers.is_empty()
            || self.onset.is_some()
            || self.length.is_some()
    }
}

fn length(text: &str) -> std::result::Result<f64, String> {
    let length_s = media::seconds(text)?;
    let is_in_range = (0.02..=LONGEST_TAKE_S.into()).contains(&length_s);
    is_in_range
        .then_some(length_s)
        .ok_or_else(|| format!("it must be from 0.02 to {LONGEST_TAKE_S} seconds"))
}

/// The sounds and videos of a folder. Its other files are passed over.
pub(super) fn sounds_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = files::walk(folder)?;
    found.retain(|path| media::format_of(path).is_ok_and(|format| format.kind() == Kind::Sound));
    if found.is_empty() {
        return Err(Error::in_file(folder, "it has no sounds"));
    }
    Ok(found)
}

pub(super) fn compare(
    arguments: &Arguments,
    references: &[PathBuf],
    actual: &Path,
) -> Result<Found> {
    let references = [references, &arguments.variants].concat();
    if references.len() > MOST_VARIANTS {
        return Err(Error::Input(format!(
            "a reference has at most {MOST_VARIANTS} variants, not {}",
            references.len()
        )));
    }
    if let Some(path) =
        references.iter().chain(&arguments.layers).find(|path| path.exists() && !path.is_file())
    {
        return Err(Error::in_file(
            path,
            "a variant or a layer must be a file, and not a folder or a pipe",
        ));
    }
    let excerpt = Excerpt {
        at_s: arguments.at.map(|at_s| at_s as f32),
        onset: arguments.onset,
        length_s: arguments.length.map(|length_s| length_s as f32),
    };
    let variant = |path: &PathBuf| {
        sounds::read_layers(&[std::slice::from_ref(path), &arguments.layers].concat(), excerpt)
    };
    let (variants, actual) = rayon::join(
        || references.par_iter().map(variant).collect::<Result<Vec<_>>>(),
        || sounds::read_layers(&[actual], Excerpt::default()),
    );
    let (cuttings, variants): (Vec<_>, Vec<_>) = variants?.into_iter().unzip();
    let (actual_cutting, actual) = actual?;
    let found = Likeness::of(&variants, &actual).expect("there is a reference");
    let spread_db = like::spread_db(&variants);
    let limit_db = arguments.within.map_or(like::limit_db(&variants), |within| within as f32);
    let nearest = &variants[found.nearest];

    let mut lines = vec![format!(
        "{:.1} dB apart (limit {limit_db:.1}): {:.1} in band levels, {:.1} in tonality and {:.1} in crackle",
        found.distance, found.parts.levels_db, found.parts.tonality_db, found.parts.crackle_db
    )];
    if let Some(spread_db) = spread_db {
        lines[0] = format!(
            "{:.1} dB from {} on average (limit {limit_db:.1}), which are {spread_db:.1} dB from each other",
            found.distance,
            text::counted(variants.len(), "variant"),
        );
        lines.push(format!(
            "the nearest is {}, at {:.1} dB",
            paths::display(&references[found.nearest]),
            found.parts.db()
        ));
    }
    let cutting = &cuttings[found.nearest];
    let for_s = cutting.sound.frames() as f32 / RATE_HZ as f32;
    if excerpt != Excerpt::default() {
        let rest = if cutting.is_cut { ", and B only for as long" } else { "" };
        lines.push(format!("A is taken from {:.2} s for {for_s:.2} s{rest}", cutting.from_s));
    }
    lines.extend(found.differences.iter().cloned());
    for (name, highest_hz) in [("A", cutting.highest_hz), ("B", actual_cutting.highest_hz)] {
        if highest_hz < 16_000 {
            lines.push(format!(
                "{name} has nothing above {highest_hz} Hz, because of its sample rate"
            ));
        }
    }
    lines.push(format!(
        "their loudest moments, which are ignored, are {:.1} dB and {:.1} dB",
        nearest.level_db, actual.level_db
    ));
    let verdict = match found.distance {
        distance if distance > limit_db => Verdict::Different,
        0.0 => Verdict::Same,
        _ => Verdict::Within,
    };
    let document = json!({
        "verdict": verdict,
        "distance": found.distance,
        "unit": "dB",
        "limit": limit_db,
        "spread": spread_db,
        "differences": found.differences,
        "nearest": paths::display(&references[found.nearest]),
        "from_s": cutting.from_s,
        "for_s": for_s,
        "parts": found.parts,
        "reference": figures(nearest),
        "actual": figures(&actual),
    });
    Ok((verdict, document, lines))
}

fn figures(profile: &Profile) -> serde_json::Value {
    let mut figures = json!(profile);
    figures["brightness_hz"] = json!(profile.brightness_hz().round());
    figures
}
