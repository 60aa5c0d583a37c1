//! The console driven by keys, against pictures of its screen. It waits on work, never on time.

mod adding;
mod driving;
mod fidelity;
mod looking;
mod physics;
mod reviewing;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use pitwall_checks::runner::Runner;
use pitwall_console::{App, InitialView, Viewer};
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use soccar_io::files;
use soccar_storage::content::ContentPaths;

const DIAL: &str = "about = 'The boost dial'\nsize = [320, 180]\nbackdrop = 'plain'\n[[step]]\nboost = 40\nfor = '10t'\nframe = 'dial'\n";
const DRIVE: &str = "# Flat out.\n[[step]]\nhold = ['throttle']\nfor = '1s'\nvalues = 'path'\nfields = ['car.speed']\n";

struct Seat {
    folder: tempfile::TempDir,
    terminal: Terminal<TestBackend>,
    app: App,
}

impl Seat {
    /// On the Checks screen.
    fn new(checkers: &[(&str, &str)]) -> Self {
        let mut seat = Self::on_the_first_screen(checkers);
        seat.keys("1");
        seat
    }

    fn on_the_first_screen(checkers: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("checkers")).unwrap();
        for (id, text) in checkers {
            files::write(&folder.path().join(format!("checkers/{id}.toml")), text).unwrap();
        }
        let app = open(&folder, InitialView::Suite, true);
        let mut seat =
            Self { folder, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(), app };
        seat.settle();
        seat
    }

    fn reopen(&mut self, initial_view: InitialView, colour: bool) -> &mut Self {
        let is_of_the_suite = matches!(initial_view, InitialView::Suite);
        self.app = open(&self.folder, initial_view, colour);
        if is_of_the_suite {
            self.app.handle(Event::Key(KeyCode::Char('1').into()));
        }
        self.settle()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&mut self, name: &str, text: &str) -> &mut Self {
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn settle(&mut self) -> &mut Self {
        loop {
            self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
            if !self.app.wait() {
                return self;
            }
        }
    }

    fn press(&mut self, key: KeyCode) -> &mut Self {
        self.app.handle(Event::Key(key.into()));
        self.settle()
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |seat, key| {
            seat.press(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(key),
            })
        })
    }

    fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.app.handle(Event::Mouse(MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self.settle()
    }

    fn paste(&mut self, path: &std::path::Path) -> &mut Self {
        self.app.handle(Event::Paste(format!("'{}' ", path.display())));
        self.settle()
    }

    fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
        self.settle()
    }

    /// The screen without its figures, which follow the adapter's pixels, and without its last line.
    fn outline(&self) -> String {
        let screen = self.screen().replace(|letter: char| letter.is_ascii_digit(), "9");
        screen.rsplit_once('\n').unwrap().0.into()
    }

    fn pass(&mut self, milliseconds: u64) -> &mut Self {
        self.app.advance(Duration::from_millis(milliseconds));
        self.settle()
    }

    fn screen(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(buffer.area.width.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.screen().contains(words), "no `{words}` in:\n{}", self.screen());
        self
    }
}

fn open(folder: &tempfile::TempDir, initial_view: InitialView, colour: bool) -> App {
    let suite = Suite::find(Some(folder.path())).unwrap();
    let environment = Environment::open(&ContentPaths::default()).unwrap();
    let mut runner = Runner::open(suite, environment).unwrap();
    runner.sources.folder = folder.path().join("cache");
    App::new(runner, initial_view, Viewer::text(colour))
}
