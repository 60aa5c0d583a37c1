//! The Timeline screen: scrubs a session both ways, and edits its inputs.

mod calls;
mod draw;
mod grid;
mod network;
mod video;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use grid::Grid;
use network::NetworkView;
use pitwall_session::language::{Script, Ticks, VideoConfig};
use pitwall_session::timeline::{self, ACTIONS, Timeline};
use pitwall_session::watching;
use ratatui::Frame;
use ratatui::layout::Rect;
use soccar::{ReplayCamera, Watch};
use soccar_io::{Error, Result, files, paths};

use video::VideoView;

use super::live::RenderedGame;
use super::{Keys, Request, Screen};
use crate::model::Model;
use crate::widgets::{self, Prompt, PromptEvent};
use crate::workers::LatestJob;

const NOTHING_DIVERGES: &str =
    "nothing diverges: no failure has a tick, and no edit has changed the simulation";
const REPLAY_IS_READ_ONLY: &str =
    "a replay cannot be edited: take it over in `pitwall play`, and save that as a session";
const UNSAVED_EDITS: &str =
    "these edits are not saved: s saves them, or open the other check again to drop them";
const LENSES: [ReplayCamera; 4] =
    [ReplayCamera::Player, ReplayCamera::TopDown, ReplayCamera::Goal, ReplayCamera::Director];

/// The timeline's revision, the tick, the size, and a replay's camera and player.
type FrameKey = (u64, u64, [u32; 2], Option<(usize, usize)>);

/// What a line of typing is for.
#[derive(Clone, Copy, Default)]
enum Question {
    #[default]
    SaveAs,
    Video,
    Offset,
}

#[derive(Default)]
pub struct TimelineScreen {
    /// The script as it was opened, and then after each edit.
    versions: Vec<Script>,
    /// What is on disk, and where.
    saved: (String, PathBuf),
    /// The check that it came from, and where that first failed.
    check: Option<String>,
    failed_at: Option<u64>,
    /// Changes with the script.
    revision: u64,
    played: LatestJob<u64, Arc<Timeline>>,
    original: Option<Arc<Timeline>>,
    rendered: LatestJob<FrameKey, RenderedGame>,
    /// In a replay: one of [`LENSES`], once the session's own camera has been left.
    lens: Option<usize>,
    tick: u64,
    /// While playing: the fraction of a tick that is due and not yet played.
    playing: Option<f64>,
    /// The speed is two to this power.
    speed: i32,
    /// The other end of a selection.
    anchor: Option<u64>,
    grid: Grid,
    network: NetworkView,
    video: VideoView,
    prompt: Prompt,
    question: Question,
    /// The check that a `t` would have opened, but for unsaved edits.
    held_back: Option<String>,
}

impl TimelineScreen {
    pub fn open(&mut self, script: Script, check: Option<String>, failed_at: Option<u64>) {
        self.saved = (script.document.text.clone(), script.document.path.clone());
        self.video.open(script.session.video.clone());
        self.versions = vec![script];
        self.check = check;
        self.failed_at = failed_at;
        self.tick = failed_at.unwrap_or(0);
        self.playing = None;
        self.anchor = None;
        self.original = None;
        self.grid = Grid::default();
        self.lens = None;
        self.network.is_hidden = false;
        self.revision += 1;
    }

    pub fn unsaved(&self) -> Option<String> {
        let latest = self.versions.last()?;
        self.is_unsaved().then(|| latest.document.text.clone())
    }

    fn is_unsaved(&self) -> bool {
        self.versions.last().is_some_and(|script| script.document.text != self.saved.0)
    }

    /// Opens the selected check. Unless `asked` to, it leaves edits and a session opened by name alone.
    pub fn follow_selection(&mut self, model: &mut Model, tick: Option<u64>, asked: bool) {
        let is_own = !self.versions.is_empty() && self.check.is_none();
        let Some(script) =
            model.script().filter(|script| !script.session.steps.is_empty()).cloned()
        else {
            if asked {
                model.show_error("this check plays no session, so it has no timeline");
            }
            return;
        };
        let same = self.check == model.selected
            && self.versions.iter().any(|version| version.document.text == script.document.text);
        let failed_at = model.outcome().and_then(|outcome| outcome.result.first_divergence());
        if !asked && (same || is_own || self.is_unsaved()) {
            return;
        } else if !same
            && self.is_unsaved()
            && std::mem::replace(&mut self.held_back, model.selected.clone()) != model.selected
        {
            return model.show_error(UNSAVED_EDITS);
        } else if !same {
            self.open(script, model.selected.clone(), failed_at);
        }
        if model.ran_with_other_content() {
            model.show_error(
                "the run used another --pack or --collision-meshes, so this replay may differ",
            );
        }
        self.failed_at = failed_at;
        self.held_back = None;
        self.tick = tick.or(failed_at).unwrap_or(self.tick);
    }

    fn timeline(&self) -> Option<Arc<Timeline>> {
        self.played.get(&self.revision)?.as_ref().ok().cloned()
    }

    fn divergence(&self, timeline: &Timeline) -> Option<u64> {
        let edited =
            self.original.as_ref().and_then(|original| original.first_divergence(timeline));
        if self.versions.len() > 1 { edited } else { self.failed_at }
    }

    /// The selection, or else the ticks of the cursor's column from the cursor on.
    fn selection(&self, last_tick: u64) -> Range<u64> {
        let (from, to) =
            self.anchor.map_or((self.tick, self.grid.column_end(self.tick)), |anchor| {
                (anchor.min(self.tick), anchor.max(self.tick))
            });
        from.max(1)..to.clamp(1, last_tick.max(1)) + 1
    }

    fn edit(&mut self, edited: Result<Script>, model: &mut Model) {
        match edited {
            Ok(script) => {
                self.versions.push(script);
                self.revision += 1;
                self.anchor = None;
            }
            Err(error) => model.show_error(error),
        }
    }

    fn toggle(&mut self, timeline: &Timeline, model: &mut Model) {
        let ticks = self.selection(timeline.last_tick());
        let row = self.grid.row;
        let was_held = timeline
            .records
            .get(ticks.start as usize)
            .is_some_and(|record| record.actions[row] > 0.0);
        self.edit(
            timeline::with_override(&timeline.script, ACTIONS[row], f32::from(!was_held), ticks),
            model,
        );
    }

    fn save(&mut self, name: &str) -> Result<String> {
        let text =
            self.versions.last().map(|script| script.document.text.clone()).unwrap_or_default();
        let typed = PathBuf::from(name);
        let path = if name == paths::display(&self.saved.1) { self.saved.1.clone() } else { typed };
        if path.exists() && (path != self.saved.1 || files::read_text(&path)? != self.saved.0) {
            return Err(Error::in_file(
                &path,
                "it holds something else now, which saving would lose: choose another name",
            ));
        }
        files::rewrite_text(&path, &text)?;
        self.saved = (text, path);
        Ok(format!("saved {name}"))
    }

    fn ask(&mut self, question: Question, text: &str) {
        self.question = question;
        self.prompt.open(text);
    }

    fn answer(&mut self, line: &str, model: &mut Model) {
        match self.question {
            Question::SaveAs => model.show_outcome(self.save(line)),
            Question::Video => {
                let file = std::path::absolute(widgets::pasted_path(line)).ok();
                self.video.open(file.map(|file| VideoConfig {
                    file: file.to_string_lossy().into(),
                    offset_s: None,
                }));
            }
            Question::Offset => match video::offset_of(line) {
                Ok(offset_s) => self.video.set_offset(self.tick, offset_s),
                Err(error) => model.show_error(error),
            },
        }
    }

    /// In a replay: the camera and the player that were chosen, as numbers and as an input.
    fn aim(&self) -> (Option<(usize, usize)>, Watch) {
        let watch = Watch {
            camera: self.lens.map(|lens| LENSES[lens]),
            player: self.lens.map(|_| self.grid.car as u8 + 1),
            ..Watch::default()
        };
        (self.lens.map(|lens| (lens, self.grid.car)), watch)
    }

    fn shows_network(&self, timeline: &Timeline) -> bool {
        timeline.network.is_some() && !self.network.is_hidden
    }
}

impl Screen for TimelineScreen {
    fn keys(&self) -> Keys {
        if self.timeline().is_some_and(|timeline| self.shows_network(&timeline)) {
            return &[
                ("← →", "scrub: by a column; click or drag to go anywhere"),
                (", .", "step, by one tick"),
                ("space", "play"),
                ("c", "clients: the next pair"),
                ("w", "inputs: show them, to edit"),
                ("d", "divergence: the first tick that failed, or that edits changed"),
                ("n N", "next and previous event"),
                ("[ ]", "slower and faster"),
                ("home end", "go to either end; page up and down move a second"),
            ];
        }
        if self.video.is_on() {
            return &[
                ("← →", "scrub: by a column; click or drag to go anywhere"),
                ("space", "play, with the video's sound"),
                ("m", "mode: side by side, flip, wipe; the wipe follows the mouse"),
                ("f", "flip"),
                ("< >", "offset: move the video by a frame"),
                ("o", "find the offset from the sound"),
                ("O", "type the offset"),
                (", .", "step, by one tick"),
                ("z", "zoom"),
                ("V", "another video, or with an empty line none"),
                ("n N", "next and previous event"),
                ("[ ]", "slower and faster"),
                ("c p", "in a replay: the next camera, and the next player"),
                ("↑ ↓ v e u s", "choose an input, select a stretch, edit, undo, save"),
                ("home end", "go to either end; page up and down move a second"),
            ];
        }
        &[
            ("← →", "scrub: by a column; click or drag to go anywhere"),
            (", .", "step, by one tick"),
            ("space", "play"),
            ("d", "divergence: the first tick that failed, or that edits changed"),
            ("e", "edit: flip the input under the cursor, as a right click does"),
            ("s", "save, keeping the file's comments"),
            ("↑ ↓", "choose an input"),
            ("v", "select a stretch to edit"),
            ("u", "undo an edit"),
            ("x", "add a second to the end"),
            ("n N", "next and previous event"),
            ("[ ]", "slower and faster"),
            ("c p P", "in a replay: the next camera, the next player, score physics"),
            ("w v", "the Network view, and whole calls (→) and pushes (←)"),
            ("V", "play a video of the real game beside it"),
            ("+ -", "zoom the grid"),
            ("home end", "go to either end; page up and down move a second"),
        ]
    }

    fn is_typing(&self) -> bool {
        self.prompt.is_open
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        self.draw_all(frame, area, model);
    }

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request> {
        if self.prompt.is_open {
            if let PromptEvent::Entered(line) = self.prompt.key(key, &[]) {
                self.answer(&line, model);
            }
            return None;
        }
        let timeline = self.played.newest()?.1.as_ref().ok()?.clone();
        let column = if self.shows_network(&timeline) {
            self.network.ticks_a_column(timeline.last_tick())
        } else {
            self.grid.scale()
        };
        let cars = timeline.replay_cars();
        let mut events = timeline.event_ticks();
        match key {
            KeyCode::Left | KeyCode::Char('h') => self.tick = self.tick.saturating_sub(column),
            KeyCode::Right | KeyCode::Char('l') => self.tick += column,
            KeyCode::Char(',') => self.tick = self.tick.saturating_sub(1),
            KeyCode::Char('.') => self.tick += 1,
            KeyCode::PageUp => self.tick = self.tick.saturating_sub(Ticks::SECOND.0),
            KeyCode::PageDown => self.tick += Ticks::SECOND.0,
            KeyCode::Home | KeyCode::Char('g') => self.tick = 0,
            KeyCode::End | KeyCode::Char('G') => self.tick = u64::MAX,
            KeyCode::Char('n') => self.tick = events.find(|tick| *tick > self.tick)?,
            KeyCode::Char('N') => self.tick = events.rfind(|tick| *tick < self.tick)?,
            KeyCode::Char('d') => match self.divergence(&timeline) {
                Some(tick) => self.tick = tick,
                None => model.show_message(NOTHING_DIVERGES),
            },
            KeyCode::Char(' ') if self.playing.is_some() => self.playing = None,
            KeyCode::Char(' ') => {
                self.playing = Some(0.0);
                self.tick %= timeline.last_tick().max(1);
            }
            KeyCode::Char('[') => self.speed = (self.speed - 1).max(-4),
            KeyCode::Char(']') => self.speed = (self.speed + 1).min(4),
            KeyCode::Char('v') if self.shows_network(&timeline) => {
                self.network.shows_whole_calls ^= true
            }
            KeyCode::Char('v') => self.anchor = self.anchor.xor(Some(self.tick)),
            KeyCode::Esc => self.anchor = None,
            KeyCode::Char('w') if timeline.network.is_none() => {
                model.show_message("only a session with a host has a Network view")
            }
            KeyCode::Char('w') => self.network.is_hidden ^= true,
            KeyCode::Char('c') if self.shows_network(&timeline) => self.network.next_pair(),
            KeyCode::Char('e') | KeyCode::Enter if self.shows_network(&timeline) => {
                model.show_message("w shows the inputs, which can be edited")
            }
            KeyCode::Char('c' | 'p') if cars == 0 => {
                model.show_message("only a replay has cameras and players to choose from")
            }
            KeyCode::Char('c') => {
                self.lens = Some(self.lens.map_or(0, |lens| (lens + 1) % LENSES.len()))
            }
            KeyCode::Char('p') => {
                self.grid.car = (self.grid.car + usize::from(self.lens.is_some())) % cars;
                self.lens = Some(0);
            }
            KeyCode::Char('P') => match watching::locate(&timeline.script) {
                Ok(Ok(Some(path))) => return Some(Request::Physics(path)),
                _ => model.show_message("only a replay's file has physics to score"),
            },
            KeyCode::Char('e' | 'x') | KeyCode::Enter if cars > 0 => {
                model.show_message(REPLAY_IS_READ_ONLY)
            }
            KeyCode::Char('e' | 'x') | KeyCode::Enter if self.timeline().is_none() => {
                model.show_message("the last edit is still being played")
            }
            KeyCode::Char('e') | KeyCode::Enter => self.toggle(&timeline, model),
            KeyCode::Char('x') => {
                self.edit(timeline::lengthened(&timeline.script, Ticks::SECOND), model)
            }
            KeyCode::Char('u') if self.versions.len() > 1 => {
                self.versions.pop();
                self.revision += 1;
            }
            KeyCode::Char('u') => model.show_message("there is no edit to undo"),
            KeyCode::Char('s') => self.ask(Question::SaveAs, &paths::display(&self.saved.1)),
            KeyCode::Char('V') => self.ask(Question::Video, ""),
            KeyCode::Char('O') if self.video.is_on() => self.ask(Question::Offset, ""),
            _ if self.video.key(key, self.tick) => {}
            other => self.grid.key(other),
        }
        self.tick = self.tick.min(timeline.last_tick());
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, model: &mut Model) -> Option<Request> {
        self.video.mouse(mouse);
        match mouse.kind {
            MouseEventKind::ScrollUp => return self.key(KeyCode::Left, model),
            MouseEventKind::ScrollDown => return self.key(KeyCode::Right, model),
            MouseEventKind::Down(_) | MouseEventKind::Drag(_)
                if let Some(timeline) = self.timeline()
                    && self.shows_network(&timeline) =>
            {
                self.tick = self.network.tick_at(mouse.column, timeline.last_tick())
            }
            MouseEventKind::Down(_) | MouseEventKind::Drag(_) => {
                self.tick = self.grid.point(mouse)?.min(self.timeline()?.last_tick())
            }
            _ => {}
        }
        if mouse.kind == MouseEventKind::Down(crossterm::event::MouseButton::Right) {
            return self.key(KeyCode::Enter, model);
        }
        None
    }

    fn advance(&mut self, elapsed: Duration, model: &mut Model) -> bool {
        self.video.sound((self.playing.is_some() && self.speed == 0).then_some(self.tick), model);
        let Some((due, timeline)) = self.playing.zip(self.timeline()) else { return false };
        let due = due + elapsed.as_secs_f64() * Ticks::SECOND.0 as f64 * 2_f64.powi(self.speed);
        self.tick = (self.tick + due as u64).min(timeline.last_tick());
        self.playing = (self.tick < timeline.last_tick()).then_some(due.fract());
        true
    }
}
