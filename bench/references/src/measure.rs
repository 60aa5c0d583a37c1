//! Measures the figures in `references/game/` again from the real captures. The clone plays no part in it.

use std::path::PathBuf;

use pitwall_compare::sound::like::{self, Profile};
use pitwall_vision::look;
use pitwall_windows::Class;
use rayon::prelude::*;
use soccar::sim::Body;
use soccar_io::{Error, Result, files};
use soccar_replay::Replay;
use toml::Spanned;

use crate::fidelity::recording::Recording;
use crate::fidelity::{Motions, ball};
use crate::figures::{self, BALL_FLIGHTS, CARS, CURVES, Curve, Curves, FORMAT, RealFrame, to_text};
use crate::media;
use crate::sounds::{RealSounds, SoundFigures, Take};
use crate::sources::Sources;
use crate::suite::Suite;

const COMMAND: &str = "pitwall refs measure";
const MATCHES: [&str; 4] = ["2025-final", "2026-doubles", "2026-duel", "2026-standard"];
const POINT_EVERY_TICKS: u64 = 6;

type Read = fn(&Body) -> f32;

/// For each curve: its name, its recording, the session value that it is compared with, and how to read that from the
/// log.
const RECORDED: [(&str, &str, &str, Read); 7] = [
    ("throttle", "throttle", "car.velocity.y", |body| body.velocity.y),
    ("boost", "boost", "car.velocity.y", |body| body.velocity.y),
    ("coast", "coast", "car.velocity.y", |body| body.velocity.y),
    ("jump", "jump", "car.position.z", |body| body.position.z),
    ("air-pitch", "air_rotate_pitch_accel", "car.spin.y", |body| body.spin.y),
    ("air-yaw", "air_rotate_yaw_accel", "car.spin.z", |body| body.spin.z),
    ("air-roll", "air_rotate_roll_accel", "car.spin.x", |body| body.spin.x),
];

/// Each file of figures, with the text that it should hold. Figures whose captures are absent stay as they are, unless
/// `needs_all`: that is then an error.
pub fn remeasure(
    suite: &Suite,
    sources: &Sources,
    needs_all: bool,
) -> Result<Vec<(PathBuf, String)>> {
    let is_measured = |folder: &str| -> Result<bool> {
        Ok(sources.below(folder).next().is_some() && (needs_all || sources.locate(folder)?.is_ok()))
    };
    let mut texts = Vec::new();
    if is_measured("replays/match")? {
        let [flights, cars] = motions(sources)?;
        texts.push((suite.figures(BALL_FLIGHTS), to_text(&flights)));
        texts.push((suite.figures(CARS), to_text(&cars)));
    }
    if is_measured("recordings/scenarios")? {
        texts.push((suite.figures(CURVES), to_text(&curves(sources)?)));
    }
    if suite.sounds_file().exists() {
        texts.push((suite.figures(figures::SOUNDS), to_text(&sound_figures(suite, needs_all)?)));
    }
    let frames = figures::real_frames(suite)?.into_par_iter().map(|(path, real)| {
        Ok(with_new_looks(real, sources, needs_all)?.map(|real| (path, to_text(&real))))
    });
    texts.extend(frames.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?);
    if texts.is_empty() {
        return Err(Error::Input(
            "none of the captures that figures are measured from is here; `pitwall refs fetch` gets those that the suite lists".into(),
        ));
    }
    Ok(texts)
}

/// `None` if the frame has no regions to measure, or its capture is absent.
fn with_new_looks(
    mut real: RealFrame,
    sources: &Sources,
    needs_all: bool,
) -> Result<Option<RealFrame>> {
    /// Another decoder may round a pixel the other way, which is no change.
    const SAME_WITHIN_STEPS: f64 = 0.05;
    if real.regions.is_empty() {
        return Ok(None);
    }
    match sources.locate(&real.source)? {
        Err(absent) if needs_all && !absent.owner_only => return Err(Error::Input(absent.advice)),
        Err(_) => return Ok(None),
        Ok(_) => {}
    }
    let picture = media::picture_at(&sources.require(&real.source)?, real.at_s)?;
    let looks = look::measure(&picture, &real.regions);
    let differences = look::differences(&real.looks, &looks);
    if !looks.keys().eq(real.looks.keys())
        || differences.iter().any(|each| each.distance > SAME_WITHIN_STEPS)
    {
        real.looks = looks;
    }
    Ok(Some(real))
}

fn sound_figures(suite: &Suite, needs_all: bool) -> Result<SoundFigures> {
    /// Another processor or decoder may round a figure the other way, which is no change.
    const SAME_WITHIN_DB: f32 = 0.25;
    let real = RealSounds::open(suite)?;
    let takes: Vec<_> =
        real.references.values().flat_map(|reference| &reference.variants).collect();
    let figures = |take: &&Spanned<Take>| {
        let key = real.key(take.get_ref());
        let is_same = |old: &Profile, new: &Profile| {
            like::distance(old, new).db().max((old.level_db - new.level_db).abs()) < SAME_WITHIN_DB
        };
        let profile = match (real.measure_listed(take)?, real.figures.get(&key)) {
            (Ok(new), Some(old)) if is_same(old, &new) => old.clone(),
            (Ok(new), _) => new,
            (Err(absent), Some(old)) if absent.owner_only || !needs_all => old.clone(),
            (Err(absent), _) => return Err(Error::Input(absent.advice)),
        };
        Ok((key, profile))
    };
    let about = "Coarse figures of each take in sounds.toml: its envelope, its pitch, its texture, and its level by half octave in slices of 20 ms or more.";
    Ok(SoundFigures {
        format: FORMAT,
        about: about.into(),
        command: COMMAND.into(),
        takes: takes.par_iter().map(figures).collect::<Result<_>>()?,
    })
}

/// The ball's flights, and a sample of the cars' windows.
fn motions(sources: &Sources) -> Result<[Motions; 2]> {
    /// Windows are kept at even steps through their class, whatever their errors.
    const SAMPLED: [(Class, usize); 9] = [
        (Class::Driving, 60),
        (Class::Wall, 40),
        (Class::Powerslide, 40),
        (Class::Jump, 60),
        (Class::Dodge, 80),
        (Class::Touch, 40),
        (Class::Bump, 20),
        (Class::Demolition, 20),
        (Class::Passing, 20),
    ];
    let names = MATCHES.map(|name| format!("replays/match/{name}.replay")).to_vec();
    let mut flights = Vec::new();
    let mut all = Vec::new();
    for name in &names {
        let path = sources.require(name)?;
        let replay =
            Replay::parse(&files::read(&path)?).map_err(|error| Error::in_file(&path, error))?;
        flights.extend(ball::flights(&replay));
        all.extend(pitwall_windows::cut(&replay));
    }
    let sample = |(class, most): (Class, usize)| {
        let own: Vec<_> = all.iter().filter(|window| window.class == class).collect();
        (0..most.min(own.len()))
            .map(move |index| own[index * own.len() / most.min(own.len())].clone())
    };
    let windows = SAMPLED.into_iter().flat_map(sample).collect();
    let headed = |about: &str| Motions {
        format: FORMAT,
        about: about.into(),
        sources: names.clone(),
        command: COMMAND.into(),
        ..Motions::default()
    };
    Ok([
        Motions {
            flights,
            ..headed(
                "Every second in which the ball is left alone: its state, and where it was that many ticks later.",
            )
        },
        Motions {
            windows,
            ..headed(
                "Cars from one packet to the next, with their inputs: an even sample of each of the main classes.",
            )
        },
    ])
}

fn curves(sources: &Sources) -> Result<Curves> {
    let curve = |(name, file, value, read): (&str, &str, &str, Read)| {
        let source = format!("recordings/scenarios/{file}.csv");
        let path = sources.require(&source)?;
        let rows = Recording::from_csv(&files::read_text(&path)?)
            .map_err(|cause| Error::in_file(&path, cause))?
            .rows;
        let motion = |index: usize| (rows[index].cars[0].1.velocity, rows[index].cars[0].1.spin);
        let changed = |index: &usize| {
            motion(*index).0.distance(motion(0).0) > 1.0
                || motion(*index).1.distance(motion(0).1) > 0.02
        };
        let origin = (1..rows.len())
            .find(changed)
            .ok_or_else(|| Error::in_file(&path, "the car's motion never changes"))?
            - 1;
        let change = |body: &Body| {
            (f64::from(read(body) - read(&rows[origin].cars[0].1)) * 1000.0).round() / 1000.0
        };
        let points = rows[origin + 1..]
            .iter()
            .map(|row| (u64::from(row.tick - rows[origin].tick), change(&row.cars[0].1)));
        let points = points.filter(|(tick, _)| tick.is_multiple_of(POINT_EVERY_TICKS)).collect();
        Ok((name.to_owned(), Curve { source, value: value.into(), points }))
    };
    let about = "An Octane under one steady control. Tick 1 is the first row in which its logged motion changes.";
    Ok(Curves {
        format: FORMAT,
        about: about.into(),
        command: COMMAND.into(),
        curves: RECORDED.into_iter().map(curve).collect::<Result<_>>()?,
    })
}
