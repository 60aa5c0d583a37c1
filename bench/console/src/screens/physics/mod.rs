//! The Timeline's view of physics: the groups that `pitwall physics` reports, and the worst windows of each.

mod groups;
mod plan;
mod window;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{KeyCode, MouseEvent};
use pitwall_checks::checker::PhysicsCheck;
use pitwall_checks::runner::Runner;
use pitwall_references::fidelity::{self, Class, Measurement};
use pitwall_session::environment::Environment;
use ratatui::Frame;
use ratatui::layout::Rect;
use soccar_io::{Error, Result, paths, text};
use window::WindowView;

use super::{Keys, Request, Screen, Tab};
use crate::model::Model;
use crate::widgets::{self, Cursor};
use crate::workers::LatestJob;

/// What is measured.
#[derive(Clone)]
pub enum Source {
    Files(Vec<PathBuf>),
    /// A check, with its id and its file.
    Check(String, PathBuf, PhysicsCheck),
}

pub struct Measured {
    measurement: Measurement,
    environment: Environment,
}

impl Source {
    fn name(&self) -> String {
        match self {
            Self::Check(id, ..) => id.clone(),
            Self::Files(paths) if paths.len() == 1 => {
                paths[0].file_name().unwrap_or_default().to_string_lossy().into()
            }
            Self::Files(paths) => text::counted(paths.len(), "file"),
        }
    }

    fn measure(self, runner: &Runner) -> Result<Measured> {
        let (paths, environment) = match self {
            Self::Files(paths) => (paths, runner.environment.clone()),
            Self::Check(_, file, check) => check
                .inputs(&file, &runner.suite, &runner.sources, &runner.environment)?
                .map_err(|absent| Error::Input(absent.advice))?,
        };
        Ok(Measured {
            measurement: fidelity::measure(&environment.empty_world(), &paths, &Class::ALL)?,
            environment,
        })
    }
}

#[derive(Default)]
pub struct Physics {
    /// With the screen that it was opened from, or its own if the console began with it.
    opened: Option<(Source, Tab)>,
    /// Changes with the source.
    revision: u64,
    measured: LatestJob<u64, Arc<Measured>>,
    groups: Cursor,
    shows_window: bool,
    window: WindowView,
}

impl Physics {
    pub fn open(&mut self, source: Source, from: Tab) {
        self.opened = Some((source, from));
        self.revision += 1;
        self.groups = Cursor::default();
        self.shows_window = false;
    }

    pub fn close(&mut self) {
        self.opened = None;
    }

    pub fn is_open(&self) -> bool {
        self.opened.is_some()
    }

    fn measured(&self) -> Option<Arc<Measured>> {
        self.measured.get(&self.revision)?.as_ref().ok().cloned()
    }

    fn open_window(&mut self, measured: &Measured, rank: usize) {
        self.window.open(
            &measured.environment,
            &measured.measurement.groups[self.groups.index],
            rank,
        );
        self.shows_window = true;
    }

    fn save(&self, measured: &Measured, model: &mut Model) {
        let group = &measured.measurement.groups[self.groups.index];
        let meshes = match &self.opened {
            Some((Source::Check(.., check), _)) => check.collision_meshes(),
            _ => None,
        };
        let suite = &model.runner.suite;
        let saved = pitwall_captures::window::save(
            suite,
            &measured.environment.empty_world(),
            meshes,
            group,
            &group.examples[self.window.rank],
        );
        if saved.is_ok() {
            // A run of no checks reads the suite again, so the new checker is listed.
            model.run(Vec::new());
        }
        let folder = paths::display(&model.runner.suite.checkers_folder());
        model.show_outcome(saved.map(|id| format!("saved the checker {id}, in {folder}")));
    }
}

impl Screen for Physics {
    fn keys(&self) -> Keys {
        if !self.shows_window {
            const KEYS: Keys = &[
                ("enter", "see its worst windows"),
                ("↑ ↓", "choose a group"),
                ("esc", "go back"),
            ];
            let has_way_back = self.opened.as_ref().is_some_and(|(_, from)| *from != Tab::Physics);
            return if has_way_back { KEYS } else { &KEYS[..2] };
        }
        &[
            ("← →", "scrub: by a tick; click the plot to go anywhere"),
            ("n N", "next window: the next worst, and the one before"),
            ("s", "save as a checker"),
            ("space", "play, at a tenth of the speed"),
            ("esc", "groups"),
            ("m", "measure: plot the error of position, velocity or rotation"),
            ("c C", "camera: swing it round"),
            ("home end", "go to either end"),
        ]
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        let Some((source, _)) = &self.opened else { return };
        self.measured.request(
            self.revision,
            &model.workers,
            |app| &mut app.physics.measured,
            || {
                let source = source.clone();
                let runner = model.runner.clone();
                move || source.measure(&runner).map(Arc::new)
            },
        );
        if let Some(measured) = self.measured().filter(|_| self.shows_window) {
            let group = &measured.measurement.groups[self.groups.index];
            return self.window.draw(frame, area, model, &measured.environment, group);
        }
        let inside = widgets::framed(frame, area, &format!("physics of {}", source.name()));
        match self.measured.get(&self.revision) {
            None => widgets::note(frame, inside, "Scoring every window…"),
            Some(Err(error)) => widgets::note(frame, inside, &error.to_string()),
            Some(Ok(measured)) => {
                groups::draw(frame, inside, &mut self.groups, &measured.measurement)
            }
        }
    }

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request> {
        if key == KeyCode::Esc && !std::mem::take(&mut self.shows_window) {
            return self
                .opened
                .take_if(|(_, from)| *from != Tab::Physics)
                .map(|(_, from)| Request::Show(from));
        }
        let measured = self.measured()?;
        let examples = measured.measurement.groups[self.groups.index].examples.len();
        match key {
            KeyCode::Enter | KeyCode::Char('t') if !self.shows_window => {
                self.open_window(&measured, 0)
            }
            _ if !self.shows_window => self.groups.key(key),
            KeyCode::Char('n') | KeyCode::Down => {
                self.open_window(&measured, (self.window.rank + 1) % examples)
            }
            KeyCode::Char('N') | KeyCode::Up => {
                self.open_window(&measured, (self.window.rank + examples - 1) % examples)
            }
            KeyCode::Char('s') => self.save(&measured, model),
            _ => self.window.key(key),
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, model: &mut Model) -> Option<Request> {
        if self.shows_window {
            self.window.mouse(mouse);
        } else if self.groups.mouse(mouse) {
            return self.key(KeyCode::Enter, model);
        }
        None
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Model) -> bool {
        self.shows_window && self.window.advance(elapsed)
    }
}
