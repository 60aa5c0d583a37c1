//! Adding a reference: choose a file, say what it shows, and mark it beside ours.

mod canvas;
mod editor;
mod files;
mod marking;

use std::path::PathBuf;
use std::sync::Arc;

use crossterm::event::{KeyCode, MouseEvent};
use editor::Editor;
use marking::{Marking, Outcome};
use pitwall_captures::add::{self, Added, Request as AddRequest};
use pitwall_captures::marks::{Marks, MarksFile};
use pitwall_captures::media::{CaptureFile, Wanted};
use pitwall_captures::subject_name;
use pitwall_compare::picture::Picture;
use pitwall_compare::{Format, Kind};
use pitwall_references::media::{self, Video};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use soccar::{Subject, SubjectKind};
use soccar_io::{Result, hash, paths};

use super::{Keys, Request, Screen, Tab};
use crate::App;
use crate::model::Model;
use crate::widgets::{self, Choice, Chooser, Fit, plain};
use crate::workers::LatestJob;

/// A file that has been read.
pub struct Opened {
    file: PathBuf,
    capture: CaptureFile,
    /// A frame of it, unless it is a sound.
    preview: Option<Picture>,
    /// Where its marks are kept until it is added.
    marks_file: PathBuf,
}

#[derive(Default)]
enum Stage {
    #[default]
    File,
    Subject(Arc<Opened>),
    Marking(Box<Marking>),
}

#[derive(Default)]
pub struct Adding {
    stage: Stage,
    chooser: Chooser,
    /// What a job is doing. No key is taken meanwhile.
    busy: Option<&'static str>,
    /// The files that were last listed.
    entries: files::Listing,
    /// Where a drawing goes that finishes after its draft was closed.
    abandoned: LatestJob<u64, Arc<editor::Drawn>>,
}

impl Adding {
    /// Says where the marks of a capture that was not added are.
    pub fn kept_marks(&self) -> Option<String> {
        let Stage::Marking(marking) = &self.stage else { return None };
        let Opened { file, marks_file, .. } = &*marking.editor.opened;
        marks_file.exists().then(|| {
            format!(
                "the marks are kept in {}: add {} again to go on",
                paths::display(marks_file),
                paths::display(file)
            )
        })
    }

    /// Runs a job, and gives its result to `then` unless it fails.
    fn work<T: Send + 'static>(
        &mut self,
        what: &'static str,
        model: &Model,
        job: impl FnOnce() -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        self.busy = Some(what);
        model.workers.spawn(job, |app, outcome| {
            app.adding.busy = None;
            match outcome {
                Ok(done) => then(app, done),
                Err(error) => app.model.show_error(error),
            }
        });
    }

    fn open(&mut self, file: PathBuf, model: &Model) {
        if file.is_dir() {
            return self.chooser.set(&format!("{}/", file.to_string_lossy().trim_end_matches('/')));
        }
        let folder = model.runner.suite.reports().join("marks");
        let runner = model.runner.clone();
        let job = move || {
            let format = media::format_of(&file)?;
            let video = if format == Format::Container { Some(Video::open(&file)) } else { None };
            // A container may hold only sound, and then it has no frames to refuse.
            let is_a_clip = video.is_some_and(|video| {
                video.is_ok() || media::SoundFile::new(&file).is_ok_and(|sound| sound.is_a_video())
            });
            let capture =
                CaptureFile::of(&file, if is_a_clip { Wanted::Clip } else { Wanted::Sound })?;
            let middle_s =
                capture.video.as_ref().and_then(|video| video.length_s).unwrap_or(0.0) / 2.0;
            let preview = (is_a_clip || format.kind() == Kind::Picture)
                .then(|| capture.frame(middle_s))
                .transpose()?;
            let sha256 = hash::sha256_of_file(&file)
                .map_err(|error| soccar_io::Error::in_file(&file, error))?;
            let marks_file = folder.join(format!("{sha256:.12}.toml"));
            let earlier = marks_file.exists().then(|| MarksFile::read(&marks_file)).transpose()?;
            let note = add::earlier_references(&runner, &file)?;
            Ok((
                Arc::new(Opened { file, capture, preview, marks_file }),
                earlier.map(|file| file.marks),
                note,
            ))
        };
        self.work("Reading the file…", model, job, |app, (opened, earlier, note)| {
            app.model.message = note.map(|note| (note, false));
            app.adding.chooser.set("");
            app.adding.stage = Stage::Subject(Arc::clone(&opened));
            if let Some(marks) = earlier {
                app.model.show_message("these are the marks that you left; D discards them");
                app.adding.start_marking(opened, marks, &app.model);
            }
        });
    }

    fn start_marking(&mut self, opened: Arc<Opened>, marks: Marks, model: &Model) {
        let runner = model.runner.clone();
        let job =
            move || Ok(Editor::new(add::open_draft(&runner, &opened.capture, marks)?, opened));
        self.work("Looking for the same view in ours…", model, job, |app, editor| {
            app.adding.stage = Stage::Marking(Marking::new(editor).into())
        });
    }

    fn choose_subject(&mut self, opened: Arc<Opened>, subject: Subject, model: &Model) {
        if subject.kind != SubjectKind::Sound {
            let marks = Marks {
                labels: "found by pitwall".into(),
                subjects: vec![subject],
                ..Marks::default()
            };
            return self.start_marking(opened, marks, model);
        }
        let runner = model.runner.clone();
        let request = AddRequest {
            file: opened.file.clone(),
            subject: Some(subject),
            ..AddRequest::default()
        };
        self.work("Adding it…", model, move || add::add(&runner, &request), added);
    }

    /// The subjects that fit the file and what is typed. Those that its name mentions come first.
    fn subjects(&self, opened: &Opened, model: &Model) -> Vec<Subject> {
        let mut all = pitwall_captures::subjects(model.runner.environment.assets());
        all.retain(|subject| {
            let fits = opened.capture.video.is_some()
                || opened.preview.is_some() != (subject.kind == SubjectKind::Sound);
            fits && self.chooser.admits(&subject_name(subject))
        });
        let name = opened
            .file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
            .replace([' ', '_'], "-");
        let usual = soccar::Setup::default().config.arena;
        let typed = self.chooser.typed();
        all.sort_by_key(|subject| {
            let mentioned = if name.contains(&subject.id) && subject.kind != SubjectKind::Sound
                || name.starts_with(&subject.id)
            {
                subject.id.len()
            } else {
                0
            };
            std::cmp::Reverse((subject.id == typed.trim(), mentioned, subject.id == usual))
        });
        all
    }

    fn act(&mut self, choice: Choice, model: &mut Model) -> Option<Request> {
        match (choice, &self.stage) {
            (Choice::Cancelled, Stage::File) => return Some(Request::Show(Tab::Fidelity)),
            (Choice::Cancelled, _) => *self = Self::default(),
            (Choice::Made(index), Stage::File) => {
                let typed = widgets::pasted_path(&self.chooser.typed());
                let listed = self
                    .entries
                    .of(&self.chooser.typed(), &model.runner)
                    .get(index)
                    .map(|(_, path)| path.clone());
                self.open(listed.filter(|_| !typed.is_file()).unwrap_or(typed), model);
            }
            (Choice::Made(index), Stage::Subject(opened)) => {
                match self.subjects(opened, model).get(index) {
                    Some(subject) => self.choose_subject(opened.clone(), subject.clone(), model),
                    None => model.show_error("no subject has those words in its name"),
                }
            }
            _ => {}
        }
        None
    }

    fn follow(&mut self, outcome: Outcome, model: &Model) -> Option<Request> {
        let Stage::Marking(marking) = &self.stage else { return None };
        let opened = marking.editor.opened.clone();
        match outcome {
            Outcome::Stay => {}
            Outcome::Leave => {
                *self = Self::default();
                return Some(Request::Show(Tab::Fidelity));
            }
            Outcome::Discard => {
                let _never_written = std::fs::remove_file(&opened.marks_file);
                self.stage = Stage::Subject(opened);
            }
            Outcome::Reopen(marks) => self.start_marking(opened, *marks, model),
            Outcome::Add => {
                let runner = model.runner.clone();
                let draft = marking.editor.draft.clone();
                let request = AddRequest { file: opened.file.clone(), ..marking.request.clone() };
                let job = move || {
                    let done = add::add_draft(&runner, &request, &opened.capture, &draft)?;
                    let _never_written = std::fs::remove_file(&opened.marks_file);
                    Ok(done)
                };
                self.work("Measuring it, and writing its checker…", model, job, added);
            }
        }
        None
    }
}

/// Runs the new check, and shows where it ranks.
fn added(app: &mut App, added: Added) {
    app.adding = Adding::default();
    if app.tab == Tab::Adding {
        app.tab = Tab::Fidelity;
    }
    app.fidelity.reveal(added.check.clone());
    let message = format!("wrote {}; {}", added.checker, added.notes.join("; "));
    app.model.show_message(&message);
    app.model.cause_of_run = Some(message);
    app.model.selected = Some(added.check.clone());
    app.model.run(vec![added.check]);
}

impl Screen for Adding {
    fn keys(&self) -> Keys {
        match &self.stage {
            Stage::Marking(marking) => marking.keys(),
            _ => &[
                ("enter", "choose"),
                ("↑ ↓", "move"),
                ("esc", "back"),
                ("ctrl-u", "clear the line"),
            ],
        }
    }

    fn is_typing(&self) -> bool {
        match &self.stage {
            _ if self.busy.is_some() => false,
            Stage::Marking(marking) => marking.is_typing(),
            _ => true,
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        let name = |opened: &Opened| {
            opened.file.file_name().unwrap_or_default().to_string_lossy().into_owned()
        };
        let title = match &self.stage {
            Stage::File => "add a capture of the real game: a picture, a clip or a sound".into(),
            Stage::Subject(opened) => format!("what does {} show?", name(opened)),
            Stage::Marking(marking) => format!(
                "{} as {}",
                name(&marking.editor.opened),
                marking.editor.draft.subject().map(subject_name).unwrap_or_default()
            ),
        };
        let inside = widgets::framed(frame, area, &title);
        if let Some(what) = self.busy {
            return widgets::note(frame, inside, what);
        }
        if let Stage::Subject(opened) = &self.stage {
            let rows = self
                .subjects(opened, model)
                .iter()
                .map(|subject| Line::from(plain(&subject_name(subject))))
                .collect();
            let [list, side] =
                Layout::horizontal([Constraint::Length(32), Constraint::Fill(1)]).areas(inside);
            if let Some(picture) = &opened.preview {
                model.viewer.draw(
                    frame.buffer_mut(),
                    side,
                    Fit::Shaped(picture.width(), picture.height()),
                    &opened.marks_file,
                    || picture.clone(),
                );
            }
            self.chooser.draw(frame, list, "subject: ", rows);
        } else if let Stage::Marking(marking) = &mut self.stage {
            marking.draw(frame, inside, model);
        } else {
            let rows = self
                .entries
                .of(&self.chooser.typed(), &model.runner)
                .iter()
                .map(|(shown, _)| Line::from(plain(shown)))
                .collect();
            self.chooser.draw(frame, inside, "type or paste its path: ", rows);
        }
    }

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request> {
        match &mut self.stage {
            _ if self.busy.is_some() => None,
            Stage::Marking(marking) => {
                let outcome = marking.key(key, model);
                self.follow(outcome, model)
            }
            _ => {
                let choice =
                    self.chooser.key(if key == KeyCode::Tab { KeyCode::Enter } else { key });
                self.act(choice, model)
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, model: &mut Model) -> Option<Request> {
        match &mut self.stage {
            _ if self.busy.is_some() => None,
            Stage::Marking(marking) => {
                marking.mouse(mouse, model);
                None
            }
            _ => {
                let choice = self.chooser.mouse(mouse);
                self.act(choice, model)
            }
        }
    }

    fn paste(&mut self, text: &str, model: &mut Model) {
        let path = widgets::pasted_path(text);
        if self.busy.is_none()
            && path.exists()
            && (matches!(self.stage, Stage::File) || !self.is_typing())
        {
            self.stage = Stage::File;
            return self.open(path, model);
        }
        super::type_in(self, text, model);
    }
}
