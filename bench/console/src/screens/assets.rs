//! The Assets screen: browses an owner's folders and files, and previews one item.

use std::path::{Path, PathBuf};

use crossterm::event::{KeyCode, MouseEvent};
use pitwall_checks::preview::{Preview, preview};
use pitwall_compare::sound::{RATE_HZ, Sound};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::canvas::{self, Canvas};
use soccar_io::{Error, Result, paths, text};
use soccar_storage::import::{self, Item, Kind};

use super::{Keys, Request, Screen};
use crate::model::Model;
use crate::widgets::{self, Cursor, Fit, Prompt, PromptEvent, plain};
use crate::workers::LatestJob;

/// A file, one of its items, and how far that is turned or played.
type Shown = (PathBuf, String, u32);

pub struct Assets {
    /// A folder or a file.
    place: PathBuf,
    listing: LatestJob<PathBuf, Listing>,
    shown: LatestJob<Shown, (Preview, Vec<String>)>,
    cursor: Cursor,
    /// The row to put the cursor on, once there is a listing.
    came_from: Option<String>,
    filter: Prompt,
    step: u32,
}

struct Listing {
    is_folder: bool,
    /// The file's items, or the folder's entries.
    items: Vec<Item>,
    evidence: String,
}

fn list(place: &Path) -> Result<Listing> {
    if !place.is_dir() {
        let inspected = import::inspect(place, None)?;
        let items = import::items(&inspected);
        let evidence = inspected["evidence"].as_str();

        return Ok(Listing {
            is_folder: false,
            items,
            evidence: evidence.unwrap_or_default().into(),
        });
    }
    let entry = |entry: std::fs::DirEntry| {
        let slash = if entry.path().is_dir() { "/" } else { "" };
        Item {
            name: format!("{}{slash}", entry.file_name().display()),
            kind: Kind::Other,
            about: String::new(),
        }
    };
    let entries = place.read_dir().map_err(|error| Error::in_file(place, error))?;
    let mut items: Vec<_> =
        entries.flatten().map(entry).filter(|item| !item.name.starts_with('.')).collect();
    items.sort_by_key(|item| (!item.name.ends_with('/'), item.name.to_lowercase()));
    Ok(Listing { is_folder: true, items, evidence: String::new() })
}

fn draw_waveform(frame: &mut Frame, area: Rect, sound: &Sound, position_s: Option<f64>) {
    let samples = &sound.channels[0];
    let columns = 2 * usize::from(area.width).max(1);
    let stride = samples.len().div_ceil(columns).max(1);
    let peaks: Vec<_> = samples
        .chunks(stride)
        .map(|part| part.iter().fold(0.0, |peak, each| each.abs().max(peak)))
        .collect();
    let top = f64::from(peaks.iter().copied().fold(1e-6, f32::max));
    let waveform =
        Canvas::default().x_bounds([0.0, columns as f64]).y_bounds([-top, top]).paint(|context| {
            let bars =
                (0..).zip(&peaks).map(|(x, peak)| (f64::from(x), f64::from(*peak), Color::Cyan));
            let needle = position_s
                .map(|at_s| (at_s * f64::from(RATE_HZ) / stride as f64, top, Color::Yellow));
            for (x, y, colour) in bars.chain(needle) {
                context.draw(&canvas::Line::new(x, -y, x, y, colour));
            }
        });
    frame.render_widget(waveform, area);
}

impl Assets {
    pub fn at(place: &Path) -> Self {
        let place = place.canonicalize().unwrap_or(place.into());
        Self {
            place,
            listing: LatestJob::default(),
            shown: LatestJob::default(),
            cursor: Cursor::default(),
            came_from: None,
            filter: Prompt::default(),
            step: 0,
        }
    }

    fn go(&mut self, place: PathBuf, came_from: Option<String>) {
        self.place = place;
        self.came_from = came_from;
        self.cursor = Cursor::default();
        self.filter = Prompt::default();
        self.step = 0;
    }

    /// The listing, and those of its items that pass the filter.
    fn rows(&self) -> Option<(&Listing, Vec<&Item>)> {
        let listing = self.listing.get(&self.place)?.as_ref().ok()?;
        let wanted = self.filter.text().to_lowercase();
        let passes =
            |item: &&Item| format!("{} {}", item.name, item.about).to_lowercase().contains(&wanted);
        Some((listing, listing.items.iter().filter(passes).collect()))
    }

    fn enter(&mut self, model: &mut Model) {
        let Some((listing, rows)) = self.rows() else { return };
        let Some(item) = rows.get(self.cursor.index) else { return };
        if listing.is_folder {
            self.go(self.place.join(item.name.trim_end_matches('/')), None);
        } else if model.speaker.position_s().is_some() {
            model.speaker.stop();
        } else if let Some(Ok((Preview::Sound(sound), _))) =
            self.shown.get(&(self.place.clone(), item.name.clone(), self.step))
        {
            model.speaker.play(sound.clone(), &model.workers);
        }
    }

    fn draw_preview(&mut self, frame: &mut Frame, area: Rect, item: Item, model: &mut Model) {
        let moves = matches!(item.kind, Kind::Mesh | Kind::Material | Kind::Level | Kind::Movie);
        let key = (self.place.clone(), item.name.clone(), if moves { self.step } else { 0 });
        let place = self.place.clone();
        let inside = widgets::framed(frame, area, &item.about);
        let step = key.2;
        self.shown.request(
            key.clone(),
            &model.workers,
            |app| &mut app.assets.shown,
            || move || preview(&place, &item, step),
        );
        let newest =
            self.shown.newest().filter(|((file, name, _), _)| (file, name) == (&key.0, &key.1));
        let (key, (shown, notes)) = match newest {
            Some((key, Ok(done))) => (key, done),
            Some((_, Err(error))) => return widgets::note(frame, inside, &error.to_string()),
            None => return widgets::note(frame, inside, "Reading…"),
        };
        let rows = widgets::wrapped(&notes.join("\n"), inside.width)
            .len()
            .min((inside.height / 2).into()) as u16;
        let [inside, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(inside);
        widgets::note(frame, below, &notes.join("\n"));
        match shown {
            Preview::Picture(picture) => {
                let fit = Fit::Shaped(picture.width(), picture.height());
                model.viewer.draw(frame.buffer_mut(), inside, fit, key, || picture.clone());
            }
            Preview::Sound(sound) => {
                draw_waveform(frame, inside, sound, model.speaker.position_s())
            }
            Preview::Text(words) => {
                let skipped = self.step as usize * usize::from(inside.height / 2);
                widgets::note(
                    frame,
                    inside,
                    &words
                        .lines()
                        .skip(skipped)
                        .take(inside.height.into())
                        .collect::<Vec<_>>()
                        .join("\n"),
                );
            }
        }
    }
}

impl Screen for Assets {
    fn keys(&self) -> Keys {
        &[
            ("enter", "open or play"),
            ("backspace", "up"),
            ("← →", "turn, step or scroll: a mesh, a movie or text"),
            ("/", "filter"),
            ("m", "mapping, to say how one names this"),
            ("↑ ↓ j k", "move"),
        ]
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        let place = self.place.clone();
        self.listing.request(
            place.clone(),
            &model.workers,
            |app| &mut app.assets.listing,
            || move || list(&place),
        );
        let [left, right] =
            Layout::horizontal([Constraint::Percentage(40), Constraint::Fill(1)]).areas(area);
        let name =
            self.place.file_name().unwrap_or(self.place.as_os_str()).to_string_lossy().into_owned();
        let filters = self.filter.is_open || !self.filter.text().is_empty();
        let [inside, line] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(filters.into())])
                .areas(widgets::framed(frame, left, &name));
        if filters {
            self.filter.draw(frame, line, "/");
        }
        let Some((listing, rows)) = self.rows() else {
            let refusal = self.listing.get(&self.place).and_then(|listing| listing.as_ref().err());
            let inside = widgets::framed(frame, right, "Preview");
            return widgets::note(
                frame,
                inside,
                &refusal.map_or("Reading…".into(), Error::to_string),
            );
        };
        let is_folder = listing.is_folder;
        let evidence = listing.evidence.clone();
        let rows: Vec<_> = rows.into_iter().cloned().collect();
        if let Some(name) = self.came_from.take() {
            self.cursor.index =
                rows.iter().position(|item| item.name.trim_end_matches('/') == name).unwrap_or(0);
        }
        let line = |item: &Item| {
            if is_folder {
                Line::from(plain(&item.name))
            } else {
                Line::from(vec![
                    format!("{:9}", text::name_of(item.kind)).dim(),
                    plain(if item.name.is_empty() { &name } else { &item.name }),
                ])
            }
        };
        self.cursor.draw(frame, inside, rows.iter().map(line).collect());
        match rows.get(self.cursor.index) {
            Some(item) if !is_folder => {
                let height = widgets::wrapped(&evidence, right.width).len() as u16;
                let [above, below] = Layout::vertical([
                    Constraint::Fill(1),
                    Constraint::Length(if height <= right.height / 6 { height } else { 0 }),
                ])
                .areas(right);
                widgets::note(frame, below, &evidence);
                self.draw_preview(frame, above, item.clone(), model);
            }
            _ => {
                let inside = widgets::framed(frame, right, "Preview");
                widgets::note(
                    frame,
                    inside,
                    "Open a package, a glTF, a picture, a shader, a movie, a bank or a sound.",
                );
            }
        }
    }

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request> {
        if self.filter.is_open {
            if let PromptEvent::Cancelled = self.filter.key(key, &[]) {
                self.filter = Prompt::default();
            }
            return None;
        }
        match key {
            KeyCode::Enter | KeyCode::Char(' ') => self.enter(model),
            KeyCode::Backspace | KeyCode::Esc => {
                let name = self.place.file_name()?.to_string_lossy().into();
                self.go(self.place.parent()?.into(), Some(name));
            }
            KeyCode::Right => self.step += 1,
            KeyCode::Left => self.step = self.step.saturating_sub(1),
            KeyCode::Char('/') => self.filter.open(""),
            KeyCode::Char('m') => {
                let (_, rows) = self.rows().filter(|(listing, _)| !listing.is_folder)?;
                let name = &rows.get(self.cursor.index)?.name;
                model.show_message(format!(
                    "from = '{}{}{name}'",
                    paths::display(&self.place),
                    if name.is_empty() { "" } else { "#" }
                ));
            }
            other => {
                self.cursor.key(other);
                self.step = 0;
                model.speaker.stop();
            }
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, model: &mut Model) -> Option<Request> {
        if self.cursor.mouse(mouse) {
            self.enter(model);
        }
        None
    }

    fn is_typing(&self) -> bool {
        self.filter.is_open
    }

    fn advance(&mut self, _: std::time::Duration, model: &mut Model) -> bool {
        model.speaker.position_s().is_some()
    }
}
