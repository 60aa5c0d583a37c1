//! `pitwall refs add`: takes in a user's own capture of the real game. The capture is stored in the cache. The suite
//! gets its hash, the figures measured from it, and a checker.

mod marks;
mod media;
pub mod solve;

use std::fs::File;
use std::path::PathBuf;

use pitwall_compare::sound::{RATE_HZ, Source};
use pitwall_compare::{Kind, picture};
use pitwall_references::figures;
use pitwall_references::media::SoundFile;
use pitwall_references::sources::{self, Sources};
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::Ticks;
use serde::Serialize;
use soccar_io::{Error, Result, files, hash, paths};
use toml::Value;

pub struct Request {
    pub file: PathBuf,
    pub name: String,
    pub origin: String,
    pub marks: Option<PathBuf>,
    /// The time of the frame to take from a video.
    pub at: Option<String>,
    /// Lets a sound replace the one of that name.
    pub replace: bool,
}

#[derive(Serialize)]
pub struct Added {
    pub check: String,
    pub written: Vec<String>,
    pub notes: Vec<String>,
    pub camera: Option<solve::Solution>,
}

/// Nothing is written until everything has been read and solved.
pub fn add(suite: &Suite, environment: &Environment, request: &Request) -> Result<Added> {
    let Request { file, name, origin, .. } = request;
    if name.is_empty()
        || name.len() > 60
        || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
    {
        return Err(Error::Input("--name takes up to 60 letters, digits, `-` and `_`".into()));
    }
    if let Some(why) = paths::unfit_for_windows(name) {
        return Err(Error::Input(format!("--name cannot be `{name}`: {why}")));
    }
    if origin.trim().is_empty() {
        return Err(Error::Input("--origin must say where the capture came from".into()));
    }
    let sources = Sources::open(suite)?;
    let capture = media::CaptureFile::of(request)?;
    let is_a_sound = capture.format.kind() == Kind::Sound;
    let own = format!("own/{name}.{}", capture.format.extension());
    let checker_path = suite.checkers_folder().join(format!("real/{name}.toml"));
    let is_awaited = files::read_text(&checker_path)
        .is_ok_and(|checker| checker.contains(&format!("\"own/{name}\"")));
    if is_awaited && !is_a_sound {
        return Err(Error::in_file(
            file,
            format!("real/{name} waits for a sound, and this is not one"),
        ));
    }
    let earlier = sources.entries.iter().find(|entry| {
        entry.path.rsplit_once('.').is_some_and(|(stem, _)| stem == format!("own/{name}"))
    });
    // A frame has figures that were measured from it, and a sound has none.
    let can_replace = is_a_sound && earlier.is_some() && !suite.figures(name).exists();
    let replaces = can_replace && request.replace;
    if !replaces
        && (earlier.is_some()
            || (checker_path.exists() && !is_awaited)
            || suite.figures(name).exists())
    {
        let or_replace = if can_replace { ", or give --replace" } else { "" };
        return Err(Error::Input(format!(
            "there is already a reference called `{name}`: choose another --name{or_replace}"
        )));
    }
    let keeps_checker = is_awaited || replaces;
    let sha256 =
        hash::sha256_of_file(&capture.path).map_err(|error| Error::in_file(file, error))?;
    let listed = sources.entries.iter().find(|entry| entry.sha256 == sha256 && !keeps_checker);
    let source = listed.map_or(own, |entry| entry.path.clone());
    let ours = || {
        Error::in_file(
            file,
            "this is pitwall's own output, which is never evidence of what the real game does",
        )
    };
    let blame = |refusal| Error::in_file(file, refusal);

    let mut added = Added {
        check: format!("real/{name}"),
        written: Vec::new(),
        notes: capture.note.iter().cloned().collect(),
        camera: None,
    };
    let is_here = listed.is_some_and(|entry| sources.presence(entry) == sources::Presence::Present);
    // Nothing can have been tuned to a capture that the suite has never had.
    let is_fitted = listed.is_some();
    let mut writes: Vec<(PathBuf, String)> = Vec::new();
    let checker = if is_a_sound {
        let sound = SoundFile::new(&capture.path)?;
        let frames = sound.open().and_then(|mut stream| stream.skip_rest()).map_err(blame)?;
        if capture.has_our_mark() || media::is_a_baseline(suite, &sound)? {
            return Err(ours());
        }
        if !keeps_checker {
            added.notes.push("edit the checker's step to do what was done in the recording".into());
        }
        sound_checker(name, &source, frames, is_fitted)
    } else {
        let bytes = files::read(&capture.path)?;
        let frame = picture::decode(&bytes).map_err(blame)?;
        if picture::adapter(&bytes).is_some() {
            return Err(ours());
        }
        if picture::is_blank(&frame) {
            return Err(blame(pitwall_compare::Refusal("the frame is one colour all over".into())));
        }
        let marks = request.marks.as_ref().ok_or_else(|| {
            Error::Input(
                "a picture needs --marks FILE, with its landmarks, boxes or colours".into(),
            )
        })?;
        let marked = marks::MarkedFrame::read(marks, environment, &frame, &source, request)?;
        if media::is_our_frame(environment, &marked.checker(name, is_fitted), &frame)? {
            return Err(ours());
        }
        if let Some(camera) = &marked.camera {
            added.notes.push(format!(
                "camera solved at {:.2} px RMS; the two landmarks held out are {:.2} px RMS",
                camera.fitted_px, camera.held_out_px
            ));
        }
        writes.push((suite.figures(name), figures::to_text(&marked.figures)));
        added.camera = marked.camera;
        marked.checker(name, is_fitted)
    };

    let listing = if suite.sources_file().exists() {
        files::read_text(&suite.sources_file())?
    } else {
        String::new()
    };
    let is_replaced = |source: &&str| source.contains(&format!("files = [{{ path = \"own/{name}."));
    let listing = format!("\n{listing}")
        .split("\n[[source]]")
        .filter(|source| !is_replaced(source))
        .collect::<Vec<_>>()
        .join("\n[[source]]");
    let origin =
        Value::from(request.at.as_ref().map_or(origin.clone(), |at| format!("{origin}, at {at}")));
    let entry = format!("{{ path = \"{source}\", sha256 = \"{sha256}\" }}");
    let listing = format!(
        "{listing}\n[[source]]\norigin = {origin}\nlicence = \"the game's; not for sharing\"\nfiles = [{entry}]\n"
    );
    if listed.is_none() {
        writes.push((suite.sources_file(), listing.trim_start().into()));
    }
    if !keeps_checker {
        writes.push((checker_path, checker));
    } else if let (Some(earlier), Ok(checker)) = (earlier, files::read_text(&checker_path))
        && earlier.path != source
        && checker.contains(&earlier.path)
    {
        // The new file has another extension.
        writes.push((checker_path, checker.replace(&earlier.path, &source)));
    }
    if !is_here {
        let path = sources.folder.join(&source);
        files::write_with(&path, |copy| {
            std::io::copy(&mut File::open(&capture.path)?, copy).map(drop)
        })?;
        added.written.push(paths::display(&path));
    }
    for (path, text) in writes {
        files::write(&path, text)?;
        added.written.push(paths::display(&path));
    }
    Ok(added)
}

fn sound_checker(name: &str, source: &str, frames: usize, is_fitted: bool) -> String {
    let length = Ticks(
        (frames as f64 / f64::from(RATE_HZ) * Ticks::SECOND.0 as f64).round().max(1.0) as u64,
    );
    format!(
        "about = \"Our sound against the real `{name}`\"\n{}\n[[step]]\n# Do here what was done in the recording.\nfor = \"{length}\"\n\
         sound = \"ours\"\nbaseline = false\nexpect = [{{ sounds_like = \"{source}\" }}]\n",
        fitted_line(is_fitted)
    )
}

fn fitted_line(is_fitted: bool) -> String {
    format!("# It is true once anything has been tuned to this capture.\nfitted = {is_fitted}\n")
}
