//! The Drive screen: plays the game from the keyboard, takes typed steps, and records both as a session.

mod held_keys;

use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::KeyCode;
use held_keys::HeldKeys;
use pitwall_checks::judge::SessionJudge;
use pitwall_checks::results::Status;
use pitwall_session::language::{Probe, Script, Step, Ticks};
use pitwall_session::player::Player;
use pitwall_session::recorder::{Recorder, SHORT_KEYS};
use pitwall_session::timeline::ACTIONS;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use soccar_io::text::name_of;
use soccar_io::{Error, Result, files, paths};

use super::live::{self, RenderedGame};
use super::{Keys, Request, Screen};
use crate::model::Model;
use crate::widgets::{self, Prompt, PromptEvent, plain};
use crate::workers::LatestJob;

/// After a stall the game falls behind rather than leaping.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);
const COMMANDS: [&str; 3] = ["save", "check", "reset"];
const TABLE_KEYS: [&str; 12] = [
    "ball", "car", "camera", "sticks", "expect", "position", "rotation", "velocity", "spin",
    "look_at", "value", "event",
];

#[derive(Default)]
pub struct Drive {
    /// Whether the terminal says when a key is let go.
    pub reports_releases: bool,
    /// The player is `None` while a typed step plays on another thread.
    session: Option<(Script, Option<Player>)>,
    recorder: Recorder,
    unsaved: bool,
    /// Files that this drive wrote, and so may write again.
    written: Vec<PathBuf>,
    held_keys: HeldKeys,
    /// While running: the fraction of a tick that is due and not yet played.
    running: Option<f64>,
    /// Changes with the game.
    revision: u64,
    rendered: LatestJob<(u64, [u32; 2]), RenderedGame>,
    command: Prompt,
}

impl Drive {
    pub fn unsaved(&self) -> Option<String> {
        self.unsaved.then(|| self.recorder.session())
    }

    pub fn pause(&mut self) {
        self.running = None;
        self.held_keys = HeldKeys::default();
    }

    pub fn release(&mut self, key: KeyCode) {
        self.held_keys.release(key);
    }

    fn player(&mut self) -> Option<&mut Player> {
        self.session.as_mut()?.1.as_mut()
    }

    fn restart(&mut self, model: &Model) -> Result<String> {
        let script = Recorder::start()?;
        self.session =
            Some((script.clone(), Some(Player::new(&model.runner.environment, &script)?)));
        self.recorder = Recorder::default();
        self.unsaved = false;
        self.written = Vec::new();
        self.revision += 1;
        Ok("back at the kickoff, with nothing recorded".into())
    }

    fn run_command(&mut self, line: &str, model: &mut Model) -> Result<String> {
        let busy = || Error::Input("the last step is still playing".into());
        let hash = self.player().ok_or_else(busy)?.game.play().state_hash();
        let (word, name) =
            line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let (path, text) = match word {
            "reset" if self.unsaved => {
                return Err(Error::Input("the drive is not saved; `reset!` drops it".into()));
            }
            "reset" | "reset!" => return self.restart(model),
            "save" | "check" if name.is_empty() => {
                return Err(Error::Input(format!("`{word}` needs a name after it")));
            }
            "save" | "check" if self.recorder.is_empty() => {
                return Err(Error::Input("nothing has been recorded yet".into()));
            }
            "save" => (PathBuf::from(name), self.recorder.session()),
            "check" => (
                files::inside(&model.runner.suite.checkers_folder(), name)?,
                self.recorder.checker(hash),
            ),
            _ => return self.play_step(line, model),
        };
        let path = if paths::has_extension(&path, "toml") {
            path
        } else {
            path.with_added_extension("toml")
        };
        if path.exists() && !self.written.contains(&path) {
            return Err(Error::in_file(&path, "it is already there: choose another name"));
        }
        files::write(&path, text)?;
        let next = if word == "check" { "; run it, then accept its frame" } else { "" };
        let message = format!("saved {}, ending on {hash}{next}", paths::display(&path));
        self.written.push(path);
        self.unsaved = false;
        // A run of no checks reads the suite again, so the new checker is listed.
        model.run(Vec::new());
        Ok(message)
    }

    fn play_step(&mut self, line: &str, model: &Model) -> Result<String> {
        let (recorder, script) = self.recorder.with_step(line)?;
        let runner = model.runner.clone();
        let player = self
            .session
            .as_mut()
            .and_then(|(_, player)| player.take())
            .expect("checked by the caller");
        let job = move || {
            let played = SessionJudge::new(&runner.environment, Some(&runner.suite), &script)
                .and_then(|each| each.play_last(player.clone()));
            (played, player)
        };
        model.workers.spawn(job, move |app, (played, mut player)| {
            let drive = &mut app.drive;
            match played {
                // A step that fails would make the saved session fail, or stop short, so it is taken back.
                Ok((findings, after)) => {
                    match findings.iter().find(|finding| finding.status == Status::Fail) {
                        Some(failed) => app.model.show_error(format!(
                            "not recorded: {}: {}",
                            failed.what,
                            failed.details.join("; ")
                        )),
                        None => {
                            player = after;
                            drive.recorder = recorder;
                            drive.unsaved = true;
                            app.model.message = findings.last().map(|finding| {
                                (format!("{}: {}", finding.what, finding.details.join("; ")), false)
                            });
                        }
                    }
                }
                Err(error) => app.model.show_error(error),
            }
            drive.revision += 1;
            if let Some((_, slot)) = &mut drive.session {
                *slot = Some(player);
            }
        });
        Ok("playing…".into())
    }
}

fn vocabulary() -> Vec<String> {
    let fixed = COMMANDS
        .into_iter()
        .chain(SHORT_KEYS)
        .chain(TABLE_KEYS)
        .chain(soccar::sim::Event::NAMES.iter().copied())
        .chain(Probe::names());
    let words: std::collections::BTreeSet<_> =
        fixed.map(String::from).chain(ACTIONS.map(name_of)).collect();
    words.into_iter().collect()
}

impl Screen for Drive {
    fn keys(&self) -> Keys {
        &[
            ("w s", "throttle, and reverse"),
            ("a d", "steer"),
            ("b", "boost"),
            ("space", "jump"),
            (":", "type a step: `hold boost for 1s`, or `ball.spin = [0, 0, 5]`"),
            ("enter", "pause, or go on"),
            ("c", "switch cameras"),
            ("f", "powerslide"),
            ("↑ ↓", "pitch"),
            ("z x", "air roll"),
            (":save FILE", "save the drive as a session"),
            (":check ID", "save it as a checker of its last frame and hash"),
            (":reset", "start again"),
            ("", "Where the terminal cannot tell a key's release, w, s, b and f"),
            ("", "stay on until they are pressed again."),
        ]
    }

    fn is_typing(&self) -> bool {
        self.command.is_open
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        let inside =
            widgets::framed(frame, area, if self.unsaved { "drive (not saved)" } else { "drive" });
        if self.session.is_none()
            && let Err(error) = self.restart(model)
        {
            return widgets::note(frame, inside, &error.to_string());
        }
        let [stage, status, steps, command] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(3),
            Constraint::Length(1),
        ])
        .areas(inside);
        if let Some((script, Some(player))) = &self.session {
            let size = model.viewer.render_size(live::panes(stage)[0], script.session.size());
            self.rendered.request(
                (self.revision, size),
                &model.workers,
                |app| &mut app.drive.rendered,
                || {
                    let environment = model.runner.environment.clone();
                    let game = player.game.clone();
                    let session = script.session.clone();
                    move || {
                        Ok(RenderedGame {
                            picture: environment.capture_at(&game, &session, size)?.picture,
                            game,
                        })
                    }
                },
            );
            let held = self
                .held_keys
                .held()
                .into_iter()
                .map(|action| format!("  {}", name_of(action)).cyan());
            let state = format!(
                "{} tick {}",
                if self.running.is_some() { "▶" } else { "■" },
                player.tick()
            )
            .bold();
            frame.render_widget(Line::from_iter([state].into_iter().chain(held)), status);
        } else {
            frame.render_widget("… playing the step".yellow(), status);
        }
        live::draw(frame, stage, &mut model.viewer, self.rendered.newest());
        let recorded = self.recorder.summary();
        let latest = recorded.iter().skip(recorded.len().saturating_sub(steps.height.into()));
        frame.render_widget(
            Paragraph::new(latest.map(|step| Line::from(plain(step))).collect::<Vec<_>>()).dim(),
            steps,
        );
        if self.command.is_open {
            self.command.draw(frame, command, ":");
        }
    }

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request> {
        if self.command.is_open {
            match self.command.key(key, &vocabulary()) {
                PromptEvent::Entered(line) if !line.is_empty() => {
                    let message = self.run_command(&line, model);
                    model.show_outcome(message);
                }
                PromptEvent::Choices(choices) => {
                    model.show_message(choices.join(" ").chars().take(78).collect::<String>())
                }
                _ => {}
            }
            return None;
        }
        match key {
            KeyCode::Char(':') => {
                self.pause();
                self.command.open("");
            }
            KeyCode::Enter | KeyCode::Esc if self.running.is_some() => self.pause(),
            KeyCode::Enter => self.running = Some(0.0),
            _ => {
                if self.held_keys.press(key, self.reports_releases) {
                    self.running.get_or_insert(0.0);
                }
            }
        }
        None
    }

    fn advance(&mut self, elapsed: Duration, model: &mut Model) -> bool {
        let Some((due, tick)) = self.running.zip(self.player().map(|player| player.tick())) else {
            return false;
        };
        let due = due + elapsed.min(LONGEST_CATCH_UP).as_secs_f64() * Ticks::SECOND.0 as f64;
        self.running = Some(due.fract());
        for tick in tick..tick + due as u64 {
            if tick >= Ticks::MAX.0 {
                self.pause();
                model.show_error(format!(
                    "a session is limited to {}: save it, then reset",
                    Ticks::MAX
                ));
                break;
            }
            let held = self.held_keys.held();
            self.recorder.hold(&held, Ticks(1));
            if let Some(player) = self.player() {
                player.run(&Step::holding(held, Ticks(1)), &mut |_| {});
            }
            self.held_keys.tick();
            self.unsaved = true;
            self.revision += 1;
        }
        true
    }
}
