//! `pitwall refs add`: takes in a user's own capture of the real game. The capture is stored in the cache. The suite
//! gets its hash, the figures measured from it, and a checker.

use std::fs::File;
use std::path::{Path, PathBuf};

use pitwall_checks::runner::Runner;
use pitwall_compare::sound::Source;
use pitwall_references::figures;
use pitwall_references::media::{self, SoundFile};
use pitwall_references::sources::{Entry, Presence, Sources};
use pitwall_references::suite::Suite;
use serde::Serialize;
use soccar::{Subject, SubjectKind};
use soccar_io::{Error, Result, files, hash, paths, text};
use toml::Value;

use crate::draft::{Draft, Flaw, Solution};
use crate::marks::{Marks, MarksFile};
use crate::media::{CaptureFile, OUR_OWN, Wanted, is_a_baseline, is_our_frame};
use crate::{checker, sound, tracking};

const LONGEST_NAME: usize = 60;

#[derive(Clone, Default)]
pub struct Request {
    pub file: PathBuf,
    /// By default, the file's.
    pub name: Option<String>,
    pub origin: Option<String>,
    pub subject: Option<Subject>,
    pub marks: Option<PathBuf>,
    /// The time of the one frame to take from a video.
    pub at_s: Option<f64>,
    /// Lets a sound replace the one of that name.
    pub replace: bool,
}

#[derive(Default, Serialize)]
pub struct Added {
    pub check: String,
    /// The checker's file.
    pub checker: String,
    pub written: Vec<String>,
    pub notes: Vec<String>,
    pub camera: Option<Solution>,
}

/// Nothing is written until everything has been read and solved.
pub fn add(runner: &Runner, request: &Request) -> Result<Added> {
    let marks_file = request.marks.as_deref().map(MarksFile::read).transpose()?;
    let mut marks = marks_file.as_ref().map_or_else(Marks::default, |file| file.marks.clone());
    marks.subjects.retain(|own| Some(own) != request.subject.as_ref());
    marks.subjects.splice(..0, request.subject.clone());
    for subject in &marks.subjects {
        crate::subject_named(runner.environment.assets(), &crate::subject_name(subject))?;
    }
    let subject = marks.subjects.first();
    let is_seen =
        subject.map_or(marks_file.is_some(), |subject| subject.kind != SubjectKind::Sound);
    let wanted = match request.at_s {
        Some(at_s) => Wanted::Frame { at_s },
        None if is_seen => Wanted::Clip,
        None => Wanted::Sound,
    };
    let capture = CaptureFile::of(&request.file, wanted)?;
    let name_the_file = |error: Error| match error {
        Error::Input(cause) => Error::Input(
            cause.replace(&paths::display(&capture.path), &paths::display(&request.file)),
        ),
        other => other,
    };
    if capture.is_a_sound() {
        return add_sound(runner, request, &capture, subject).map_err(name_the_file);
    }
    Plan::new(runner, request, &capture)?;
    if !is_seen {
        capture.frame(0.0).map_err(name_the_file)?;
        let cause = "say what the picture shows, with --subject arena/ID or menu/ID, or give its --marks FILE";
        return Err(Error::Input(cause.into()));
    }
    if capture.video.is_some()
        && marks.at.is_none()
        && !(marks.landmarks.is_empty() && marks.boxes.is_empty() && marks.colours.is_empty())
    {
        let cause = "say which frame the marks are of: with --at, or with `at` in their file to take the whole clip";
        return Err(Error::in_file(&request.file, cause));
    }
    if marks.labels.is_empty() {
        marks.labels = if marks_file.is_some() { "not stated" } else { "found by pitwall" }.into();
    }
    let draft = open_draft(runner, &capture, marks).map_err(name_the_file)?;
    let flaw = match draft.marks.first_outside(draft.size()) {
        Some(place) => Some(Flaw {
            place: Some(place),
            cause: format!(
                "this is not inside the {} x {} picture",
                draft.size()[0],
                draft.size()[1]
            ),
        }),
        None => draft.solution(&runner.environment).err(),
    };
    match (flaw, marks_file) {
        (Some(Flaw { place, cause }), Some(file)) => Err(file.error(place, &cause)),
        _ => add_draft(runner, request, &capture, &draft).map_err(name_the_file),
    }
}

/// A draft of a picture or a clip, with whatever its marks leave open filled in.
pub fn open_draft(runner: &Runner, capture: &CaptureFile, mut marks: Marks) -> Result<Draft> {
    if let Some(video) = capture.video.as_ref().filter(|_| marks.at.is_none()) {
        let is_of_an_arena =
            marks.subjects.first().is_some_and(|subject| subject.kind == SubjectKind::Arena);
        let kickoff =
            if is_of_an_arena { tracking::find_a_kickoff(runner, video, &marks)? } else { None };
        marks.at = kickoff
            .or(Some(video.time_of(video.frame_number(video.length_s.unwrap_or(0.0) / 2.0))));
    }
    let mut draft = Draft::new(runner, capture.frame(marks.at.unwrap_or(0.0))?.into(), marks)?;
    if draft.subject().is_some() {
        draft.guess(&runner.environment)?;
    }
    Ok(draft)
}

/// Writes a draft of `capture` into the suite. Of `request`, it reads the file, the name and the origin.
pub fn add_draft(
    runner: &Runner,
    request: &Request,
    capture: &CaptureFile,
    draft: &Draft,
) -> Result<Added> {
    let environment = &runner.environment;
    let mut plan = Plan::new(runner, request, capture)?;
    plan.added.camera = draft.solution(environment)?;
    let ours = draft.draw(environment)?;
    if is_our_frame(&ours.frame.picture, &draft.real) {
        return Err(Error::in_file(&request.file, OUR_OWN));
    }
    let mut real = checker::figures(draft, &ours, environment)?;
    real.about = format!("A frame of the real game: {}", plan.origin);
    real.source.clone_from(&plan.source);
    real.command = format!("pitwall refs add --name {}", plan.name);
    let notes = &mut plan.added.notes;
    notes.extend(earlier_references(runner, &capture.path)?);
    match plan.added.camera {
        Some(camera) => notes.push(camera.in_words()),
        None if draft.marks.camera.is_some() => notes.push("the camera is not solved, so only the pitch, the stands and the sky are compared, in a like view".into()),
        None if draft.is_of_a_menu() => notes.push(format!("{} of our {} marked", real.boxes.len(), text::counted(ours.boxes.len(), "rectangle"))),
        None => {}
    }
    notes.extend(draft.doubt_of_its_subject().map(String::from));
    if let Some(video) = &capture.video {
        real.at_s = draft.marks.at;
        let inside = pitwall_vision::inside_the_bars(&draft.real);
        real.inside = ([inside.width, inside.height] != real.size).then_some(inside);
        notes.push(format!(
            "the clip is taken, and compared at {}",
            media::clock(real.at_s.unwrap_or(0.0))
        ));
        if let Some(camera) = plan.added.camera {
            let track = tracking::track(
                video,
                &tracking::Start::of(&real, camera.pose),
                tracking::REACH_S,
                &|| {},
            )?;
            notes.extend(track.in_words());
            real.path = track.path();
        }
    }
    let checker = checker::text(draft, &ours, &real, &plan.name, plan.is_listed);
    let checker = checker.ok_or_else(|| {
        Error::in_file(&request.file, "it has no landmarks, boxes, colours or regions to check")
    })?;
    plan.writes.push((runner.suite.figures(&plan.name), figures::to_text(&real)));
    plan.write(&runner.suite, capture, checker)
}

fn add_sound(
    runner: &Runner,
    request: &Request,
    capture: &CaptureFile,
    subject: Option<&Subject>,
) -> Result<Added> {
    let mut plan = Plan::new(runner, request, capture)?;
    let recording = SoundFile::new(&capture.path)?;
    let frames = recording
        .open()
        .and_then(|mut stream| stream.skip_rest())
        .map_err(|refusal| Error::in_file(&request.file, refusal))?;
    if capture.has_our_mark() || is_a_baseline(&runner.suite, &recording)? {
        return Err(Error::in_file(&request.file, OUR_OWN));
    }
    let (checker, has_its_steps) = match subject.filter(|_| !plan.keeps_checker) {
        Some(subject) => {
            // This refuses a take that cannot be measured.
            pitwall_references::sounds::read_layers(&[&capture.path], Default::default())?;
            let listing = read_if_there(&runner.suite.sounds_file())?;
            if listing.parse::<toml::Table>().is_ok_and(|sounds| sounds.contains_key(&plan.name)) {
                return Err(Error::Input(format!(
                    "sounds.toml already has a `{}`: choose another --name",
                    plan.name
                )));
            }
            plan.writes.push((
                runner.suite.sounds_file(),
                listing + &sound::entry(&plan.name, &plan.source),
            ));
            sound::checker_of_a_take(runner, subject, &plan.name, frames, plan.is_listed)
        }
        None => (
            sound::checker_of_a_recording(&plan.name, &plan.source, frames, plan.is_listed),
            plan.keeps_checker,
        ),
    };
    if !has_its_steps {
        plan.added
            .notes
            .push("edit the checker's step to do what was done in the recording".into());
    }
    plan.write(&runner.suite, capture, checker)
}

/// Says so if the suite has a reference from this very file already.
pub fn earlier_references(runner: &Runner, file: &Path) -> Result<Option<String>> {
    let earlier = tracking::references_of(&runner.suite, file)?;
    let has = |real: &figures::RealFrame| {
        format!("the suite has a reference from this file already, as {}", real.source)
    };
    Ok(earlier.first().map(has))
}

fn read_if_there(path: &Path) -> Result<String> {
    if path.exists() { files::read_text(path) } else { Ok(String::new()) }
}

/// What a capture will be called, and where it will go.
struct Plan {
    name: String,
    origin: String,
    /// Its path in `sources.toml`.
    source: String,
    sha256: String,
    sources: Sources,
    /// The suite has had this very file before, so something may have been tuned to it.
    is_listed: bool,
    /// The capture that it replaces.
    earlier: Option<Entry>,
    /// A checker of that name is there already, and waits for this sound.
    keeps_checker: bool,
    writes: Vec<(PathBuf, String)>,
    added: Added,
}

impl Plan {
    fn new(runner: &Runner, request: &Request, capture: &CaptureFile) -> Result<Self> {
        let suite = &runner.suite;
        let sources = Sources { folder: runner.sources.folder.clone(), ..Sources::open(suite)? };
        let own = |name: &str| {
            sources.entries.iter().find(|entry| {
                entry.path.rsplit_once('.').is_some_and(|(stem, _)| stem == format!("own/{name}"))
            })
        };
        let is_taken = |name: &str| {
            own(name).is_some()
                || checker_path(suite, name).exists()
                || suite.figures(name).exists()
        };
        let name = match &request.name {
            Some(name) => checked_name(name)?,
            None if request.replace => name_of_file(&request.file),
            None => {
                let stem = name_of_file(&request.file);
                let sounds =
                    read_if_there(&suite.sounds_file())?.parse::<toml::Table>().unwrap_or_default();
                let mut names = [stem.clone()]
                    .into_iter()
                    .chain((2..).map(|number| format!("{stem}-{number}")));
                names
                    .find(|name| {
                        !is_taken(name) && !sounds.contains_key(name) && checked_name(name).is_ok()
                    })
                    .expect("the numbers do not end")
            }
        };
        if request.origin.as_ref().is_some_and(|origin| origin.trim().is_empty()) {
            return Err(Error::Input("--origin must say where the capture came from".into()));
        }
        let is_awaited = files::read_text(&checker_path(suite, &name))
            .is_ok_and(|checker| checker.contains(&format!("\"own/{name}\"")));
        if is_awaited && !capture.is_a_sound() {
            return Err(Error::in_file(
                &request.file,
                format!("real/{name} waits for a sound, and this is not one"),
            ));
        }
        let earlier = own(&name).cloned();
        // A frame has figures that were measured from it, and a sound has none.
        let can_replace =
            capture.is_a_sound() && earlier.is_some() && !suite.figures(&name).exists();
        let replaces = can_replace && request.replace;
        if !replaces && is_taken(&name) && (earlier.is_some() || !is_awaited) {
            let or_replace = if can_replace { ", or give --replace" } else { "" };
            return Err(Error::Input(format!(
                "there is already a reference called `{name}`: choose another --name{or_replace}"
            )));
        }
        let keeps_checker = is_awaited || replaces;
        let sha256 = hash::sha256_of_file(&capture.path)
            .map_err(|error| Error::in_file(&request.file, error))?;
        let listed = sources.entries.iter().find(|entry| entry.sha256 == sha256 && !keeps_checker);
        let file_name = request.file.file_name().unwrap_or_default().to_string_lossy();
        let origin = request
            .origin
            .clone()
            .or(listed.map(|entry| entry.origin.clone()))
            .unwrap_or(format!("the file {file_name}"));
        let checker = paths::display(&checker_path(suite, &name));
        Ok(Self {
            origin: request
                .at_s
                .map_or(origin.clone(), |at_s| format!("{origin}, at {}", media::clock(at_s))),
            source: listed
                .map_or(format!("own/{name}.{}", capture.extension()), |entry| entry.path.clone()),
            is_listed: listed.is_some(),
            added: Added {
                check: format!("real/{name}"),
                checker,
                notes: capture.note.iter().cloned().collect(),
                ..Added::default()
            },
            name,
            sha256,
            earlier,
            keeps_checker,
            writes: Vec::new(),
            sources,
        })
    }

    fn write(mut self, suite: &Suite, capture: &CaptureFile, checker: String) -> Result<Added> {
        let [name, source, sha256] = &[&self.name, &self.source, &self.sha256].map(String::clone);
        if !self.is_listed {
            let is_replaced =
                |source: &&str| source.contains(&format!("files = [{{ path = \"own/{name}."));
            let listing = format!("\n{}", read_if_there(&suite.sources_file())?);
            let listing = listing
                .split("\n[[source]]")
                .filter(|source| !is_replaced(source))
                .collect::<Vec<_>>()
                .join("\n[[source]]");
            let origin = Value::from(self.origin.as_str());
            let entry = format!("{{ path = \"{source}\", sha256 = \"{sha256}\" }}");
            let listing = format!(
                "{listing}\n[[source]]\norigin = {origin}\nlicence = \"the game's; not for sharing\"\nfiles = [{entry}]\n"
            );
            self.writes.push((suite.sources_file(), listing.trim_start().into()));
        }
        if !self.keeps_checker {
            self.writes.push((checker_path(suite, name), checker));
        } else if let Some(earlier) =
            self.earlier.as_ref().filter(|earlier| earlier.path != *source)
        {
            // The new file has another extension.
            for path in [checker_path(suite, name), suite.sounds_file()] {
                let text = read_if_there(&path)?;
                self.writes.extend(
                    text.contains(&earlier.path)
                        .then(|| (path, text.replace(&earlier.path, source))),
                );
            }
        }
        let is_here = self.is_listed
            && self
                .sources
                .below(source)
                .all(|entry| self.sources.presence(entry) == Presence::Present);
        if !is_here {
            let path = self.sources.folder.join(source);
            files::write_with(&path, |copy| {
                std::io::copy(&mut File::open(&capture.path)?, copy).map(drop)
            })?;
            self.added.written.push(paths::display(&path));
        }
        for (path, text) in self.writes {
            files::rewrite_text(&path, &text)?;
            self.added.written.push(paths::display(&path));
        }
        Ok(self.added)
    }
}

fn checker_path(suite: &Suite, name: &str) -> PathBuf {
    suite.checkers_folder().join(format!("real/{name}.toml"))
}

fn checked_name(name: &str) -> Result<String> {
    if name.is_empty()
        || name.len() > LONGEST_NAME
        || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
    {
        return Err(Error::Input(format!(
            "--name takes up to {LONGEST_NAME} letters, digits, `-` and `_`"
        )));
    }
    match paths::unfit_for_windows(name) {
        Some(why) => Err(Error::Input(format!("--name cannot be `{name}`: {why}"))),
        None => Ok(name.into()),
    }
}

/// The words of a file's name, joined by `-`, with room left for a number.
fn name_of_file(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = stem
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let name: String = words.join("-").chars().take(LONGEST_NAME - 8).collect();
    if name.is_empty() { "capture".into() } else { name }
}
