//! The frame round the screens: the tabs, the message line, the help, and the keys that work everywhere.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind,
};
use pitwall_checks::results::Status;
use pitwall_checks::runner::Runner;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};
use soccar_io::{files, paths};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::InitialView;
use crate::model::Model;
use crate::screens::{
    Adding, Assets, Checks, Coverage, Drive, Facts, Fidelity, Keys, Physics, Request, Review,
    Screen, Source, Tab, TimelineScreen,
};
use crate::watch::Watch;
use crate::widgets::{self, Viewer, plain};
use crate::workers::{Update, Workers};

const SMALLEST: (u16, u16) = (62, 18);
const EVERYWHERE: Keys = &[
    ("0-7, tab", "switch screens"),
    ("?", "this help"),
    ("q", "quit"),
    ("ctrl-c", "quit at once"),
];

pub struct App {
    pub(crate) model: Model,
    pub(crate) watch: Watch,
    pub(crate) fidelity: Fidelity,
    pub(crate) adding: Adding,
    pub(crate) checks: Checks,
    pub(crate) review: Review,
    pub(crate) timeline: TimelineScreen,
    pub(crate) physics: Physics,
    pub(crate) drive: Drive,
    pub(crate) coverage: Coverage,
    facts: Facts,
    pub(crate) assets: Assets,
    /// The width of the last frame.
    width: u16,
    pub(crate) updates: UnboundedReceiver<Update>,
    pub(crate) tab: Tab,
    help: bool,
    /// The last key was a `q`, which did not quit because work is unsaved.
    warned: bool,
    done: bool,
}

impl App {
    pub fn new(runner: Runner, initial_view: InitialView, viewer: Viewer) -> Self {
        let (workers, updates) = Workers::new();
        let mut model = Model::new(runner, workers, viewer);
        let mut timeline = TimelineScreen::default();
        let mut physics = Physics::default();
        let mut tab = Tab::Checks;
        let mut assets = Assets::at(".".as_ref());
        match initial_view {
            InitialView::Assets(path) => {
                assets = Assets::at(&path);
                tab = Tab::Assets;
            }
            InitialView::Run(folder, report) => model.open_run(&folder, *report),
            InitialView::Session(script) => {
                timeline.open(*script, None, None);
                tab = Tab::Timeline;
            }
            InitialView::Physics(paths) => {
                physics.open(Source::Files(paths), Tab::Physics);
                tab = Tab::Physics;
            }
            InitialView::Suite => {
                model.open_earlier_runs();
                tab = Tab::Fidelity;
            }
        }
        Self {
            model,
            watch: Watch::default(),
            fidelity: Fidelity::default(),
            adding: Adding::default(),
            checks: Checks::default(),
            review: Review::default(),
            timeline,
            physics,
            drive: Drive::default(),
            coverage: Coverage::default(),
            facts: Facts::default(),
            assets,
            width: 0,
            updates,
            tab,
            help: false,
            warned: false,
            done: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    /// Writes unsaved work among the reports, and says where.
    pub fn save_unsaved_work(&self) -> Vec<String> {
        let keep = |(name, text): (&str, Option<String>)| {
            let path = (1..)
                .map(|number| {
                    self.model.runner.suite.reports().join(format!("unsaved-{name}-{number}.toml"))
                })
                .find(|path| !path.exists())?;
            let kept = files::write(&path, text?)
                .map(|()| format!("the unsaved {name} is kept in {}", paths::display(&path)));
            Some(kept.unwrap_or_else(|error| format!("the unsaved {name} is lost: {error}")))
        };
        [("edit", self.timeline.unsaved()), ("drive", self.drive.unsaved())]
            .into_iter()
            .filter_map(keep)
            .chain(self.adding.kept_marks())
            .collect()
    }

    /// Blocks until some work finishes, and takes its result. Returns false if none was under way.
    pub fn wait(&mut self) -> bool {
        if !self.model.workers.is_busy() {
            return false;
        }
        let Some(update) = self.updates.blocking_recv() else { return false };
        update(self);
        true
    }

    fn screen(&mut self) -> (&mut dyn Screen, &mut Model) {
        let screen: &mut dyn Screen = match self.tab {
            Tab::Fidelity => &mut self.fidelity,
            Tab::Adding => &mut self.adding,
            Tab::Checks => &mut self.checks,
            Tab::Review => &mut self.review,
            Tab::Timeline => &mut self.timeline,
            Tab::Physics => &mut self.physics,
            Tab::Drive => &mut self.drive,
            Tab::Coverage => &mut self.coverage,
            Tab::Facts => &mut self.facts,
            Tab::Assets => &mut self.assets,
        };
        (screen, &mut self.model)
    }

    /// Lets time pass. Returns whether there is anything new to draw.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        self.watch.advance(elapsed, &self.model);
        let (screen, model) = self.screen();
        screen.advance(elapsed, model)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => self.drive.release(key.code),
            Event::Key(key) => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Paste(text) => {
                // A file that is dropped on the first screen is one to add.
                if self.tab == Tab::Fidelity && !self.fidelity.is_typing() {
                    self.tab = Tab::Adding;
                }
                let (screen, model) = self.screen();
                screen.paste(&text, model);
            }
            _ => {}
        }
    }

    fn key(&mut self, mut key: KeyEvent) {
        if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('u') {
            key = widgets::CLEAR_LINE.into();
        }
        let warned = std::mem::take(&mut self.warned);
        self.model.message = None;
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        if control && key.code == KeyCode::Char('c') {
            self.done = true;
        }
        if std::mem::take(&mut self.help) || control {
            return;
        }
        let is_typing = self.screen().0.is_typing();
        let neighbour =
            |step: usize| Tab::ALL[(self.tab.parent() as usize + step) % Tab::ALL.len()];
        let request = match key.code {
            KeyCode::Char(digit @ '0'..='7') if !is_typing => {
                Some(Request::Show(Tab::ALL[digit as usize - '0' as usize]))
            }
            KeyCode::Tab if !is_typing => Some(Request::Show(neighbour(1))),
            KeyCode::BackTab if !is_typing => Some(Request::Show(neighbour(Tab::ALL.len() - 1))),
            KeyCode::Char('?') if !is_typing => return self.help = true,
            KeyCode::Char('q') if !is_typing => return self.quit(warned),
            _ => {
                let (screen, model) = self.screen();
                screen.key(key.code, model)
            }
        };
        self.handle_request(request);
    }

    fn quit(&mut self, warned: bool) {
        let unsaved = [
            (self.timeline.unsaved().is_some(), "the timeline's edits are"),
            (self.drive.unsaved().is_some(), "the drive is"),
        ];
        match unsaved.into_iter().find(|(unsaved, _)| *unsaved && !warned) {
            Some((_, what)) => {
                self.warned = true;
                self.model
                    .show_error(format!("{what} not saved; press q again to quit all the same"));
            }
            None => self.done = true,
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let request = if mouse.row == 0 && matches!(mouse.kind, MouseEventKind::Down(_)) {
            let mut edge = 0;
            let passes = |tab: &Tab| {
                edge += tab.label(self.width, self.tab).len() as u16;
                mouse.column < edge
            };
            Tab::ALL.into_iter().find(passes).map(Request::Show)
        } else {
            let (screen, model) = self.screen();
            screen.mouse(mouse, model)
        };
        self.handle_request(request);
    }

    fn handle_request(&mut self, request: Option<Request>) {
        let tab = match request {
            None => return,
            Some(Request::ToggleWatch) => return self.watch.toggle(),
            Some(Request::Show(Tab::Timeline)) if self.physics.is_open() => Tab::Physics,
            Some(Request::Show(tab)) => {
                if tab == Tab::Timeline {
                    self.timeline.follow_selection(&mut self.model, None, false);
                }
                tab
            }
            Some(Request::Physics(path)) => {
                self.physics.open(Source::Files(vec![path]), self.tab);
                Tab::Physics
            }
            Some(Request::Scrub(_))
                if let Some(checker) = self.model.checker()
                    && let Some(check) = checker.physics() =>
            {
                self.physics.open(
                    Source::Check(
                        checker.id.clone(),
                        checker.script.document.path.clone(),
                        check.clone(),
                    ),
                    self.tab,
                );
                Tab::Physics
            }
            Some(Request::Scrub(tick)) => {
                self.physics.close();
                self.timeline.follow_selection(&mut self.model, tick, true);
                Tab::Timeline
            }
            Some(Request::Review(what)) => {
                self.review.open(self.model.selected.clone().unwrap_or_default(), what);
                Tab::Review
            }
            Some(Request::InChecks(key)) => {
                self.tab = Tab::Checks;
                let request = self.checks.key(key, &mut self.model);
                return self.handle_request(request);
            }
            Some(Request::Select(id)) => {
                self.checks.reveal(id);
                Tab::Checks
            }
        };
        self.model.speaker.stop();
        self.drive.pause();
        self.tab = tab;
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        self.width = area.width;
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let words = format!(
                "The console needs {} x {} cells, and has {} x {}.",
                SMALLEST.0, SMALLEST.1, area.width, area.height
            );
            return frame.render_widget(Paragraph::new(words).wrap(Wrap { trim: true }), area);
        }
        let message = self.model.message.clone().map(|(message, is_bad)| {
            let style = if is_bad { Color::Red } else { Color::Cyan };
            // Lines after the first quote a file under a caret, and must not move.
            let (summary, quoted) = message.split_once('\n').unwrap_or((&message, ""));
            let lines = [widgets::wrapped(summary, area.width), widgets::wrapped(quoted, u16::MAX)]
                .concat();
            lines
                .into_iter()
                .take(5)
                .map(|line| Line::from(line).fg(style).bold())
                .collect::<Vec<_>>()
        });
        let footer_rows = message.as_ref().map_or(1, Vec::len) as u16;
        let [header, body, _] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
                .areas(area);
        self.draw_header(frame, header);
        let help = self.help;
        let (screen, model) = self.screen();
        let keys = screen.keys();
        if help {
            draw_help(frame, body, keys);
        } else {
            screen.draw(frame, body, model);
        }
        // A long message is drawn over the screen, so that the layout does not move.
        let footer = Rect { y: area.bottom() - footer_rows, height: footer_rows, ..area };
        frame.render_widget(Clear, footer);
        frame.render_widget(
            Paragraph::new(message.unwrap_or_else(|| vec![hints(keys, area.width)])),
            footer,
        );
        self.model.viewer.end_frame(frame.buffer_mut());
    }

    fn draw_header(&self, frame: &mut Frame, area: Rect) {
        let tab = |tab: Tab| {
            let label = tab.label(area.width, self.tab);
            if tab == self.tab.parent() { label.reversed().bold() } else { label.into() }
        };
        let tabs = Line::from(Tab::ALL.map(tab).to_vec());
        let count = |status| {
            self.model.outcomes.values().filter(|outcome| outcome.result.status == status).count()
        };
        let undecided = Some(Status::Undecided).filter(|status| count(*status) > 0);
        let counts = [Status::Pass, Status::Fail].into_iter().chain(undecided).map(|status| {
            let (mark, colour) = widgets::mark(status);
            format!(" {mark}{}", count(status)).fg(colour)
        });
        let running = (!self.model.running.is_empty())
            .then(|| format!(" …{}", self.model.running.len()).yellow());
        let state = Line::from_iter(
            self.watch.on.then(|| "watch".cyan()).into_iter().chain(running).chain(counts),
        );
        if tabs.width() + state.width() <= area.width.into() {
            frame.render_widget(state.right_aligned(), area);
        }
        frame.render_widget(tabs, area);
    }
}

/// The footer: as many key hints as fit, and then the key for help.
fn hints(keys: Keys, width: u16) -> Line<'static> {
    let mut line = Line::default();
    let help = ["?".bold(), " help".dim()];
    for (key, action) in keys {
        let words = action.split([',', ':']).next().unwrap_or_default();
        let hint = [Span::from(*key).bold(), format!(" {words}  ").dim()];
        if line.width() + hint.iter().chain(&help).map(Span::width).sum::<usize>() > width.into() {
            break;
        }
        line.extend(hint);
    }
    line.extend(help);
    line
}

fn draw_help(frame: &mut Frame, area: Rect, keys: Keys) {
    let line = |(key, action): &(&str, &str)| {
        Line::from(vec![format!("{key:>12}  ").bold(), plain(action)])
    };
    frame.render_widget(
        Paragraph::new(keys.iter().chain(EVERYWHERE).map(line).collect::<Vec<_>>())
            .block(widgets::pane("Keys: press any to go back")),
        area,
    );
}
