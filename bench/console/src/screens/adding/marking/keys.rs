//! What the keys and the mouse do while a frame is marked.

use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use glam::{DVec2, IVec2, UVec2};
use pitwall_captures::marks::Marks;
use pitwall_compare::picture::Rect;
use pitwall_references::figures::OwnerBox;
use pitwall_references::landmarks::Point;
use pitwall_references::media;
use soccar_io::{Error, Result};

use super::{Drawn, Marking, Outcome, Question, Side};
use crate::model::Model;
use crate::screens::Keys;
use crate::widgets::{Choice, Chooser, PromptEvent};

const NARROWEST_PX: f64 = 24.0;

const OF_AN_ARENA: Keys = &[
    ("enter", "add it"),
    ("click", "mark: a point in the game's frame, and then the same in ours"),
    ("l", "list the points, to choose one for the cursor's place"),
    ("s", "take suggestions: the pads that are drawn in yellow"),
    ("x u", "remove, undo: the chosen mark, and the last change"),
    ("arrows + -", "move the cursor, and zoom the magnifier"),
    ("j k .", "choose a mark, and move it to the cursor"),
    ("v t", "the next like view, and the same from the other end"),
    ("H J K L", "turn the like view"),
    ("c C b B", "place the car, turn it; place the ball, raise it"),
    ("h :", "the HUD; pose anything, such as `boost = 33`"),
    ("i", "ignore an overlay: press it at two corners"),
    ("m space", "one frame alone, and flip"),
    ("N O T", "its name, its origin, and the time in a clip"),
    ("esc D", "back, keeping the marks; discard them"),
];

const OF_A_MENU: Keys = &[
    ("enter", "add it"),
    ("click", "move a box: click it in ours, then in the game's frame"),
    ("f", "find: snap the chosen box to the edges near it"),
    ("x u", "unmark, undo"),
    ("j k", "choose a box"),
    ("arrows", "move it"),
    ("H J K L", "resize it"),
    ("+ -", "zoom the magnifier, and change the step of those keys"),
    (":", "pose it, such as `click = 'tab-wheels'`"),
    ("i", "ignore an overlay: press it at two corners"),
    ("m space", "one frame alone, and flip"),
    ("N O T", "its name, its origin, and the time in a clip"),
    ("esc D", "back, keeping the marks; discard them"),
];

fn arrow(key: KeyCode) -> Option<IVec2> {
    match key {
        KeyCode::Left | KeyCode::Char('H') => Some(IVec2::NEG_X),
        KeyCode::Right | KeyCode::Char('L') => Some(IVec2::X),
        KeyCode::Up | KeyCode::Char('K') => Some(IVec2::NEG_Y),
        KeyCode::Down | KeyCode::Char('J') => Some(IVec2::Y),
        _ => None,
    }
}

fn middle(rect: Rect) -> DVec2 {
    DVec2::new(rect.x.into(), rect.y.into())
        + DVec2::new(rect.width.into(), rect.height.into()) / 2.0
}

impl Marking {
    pub fn keys(&self) -> Keys {
        if self.is_typing() {
            &[("enter", "take it"), ("esc", "cancel")]
        } else if self.editor.draft.is_of_a_menu() {
            OF_A_MENU
        } else {
            OF_AN_ARENA
        }
    }

    pub fn key(&mut self, key: KeyCode, model: &mut Model) -> Outcome {
        self.try_key(key).unwrap_or_else(|error| {
            model.show_error(error);
            Outcome::Stay
        })
    }

    fn try_key(&mut self, key: KeyCode) -> Result<Outcome> {
        if self.prompt.is_open {
            return match self.prompt.key(key, &[]) {
                PromptEvent::Entered(line) if !line.is_empty() => self.answer(line),
                _ => Ok(Outcome::Stay),
            };
        }
        if let Some(choice) = self.points.as_mut().map(|chooser| chooser.key(key)) {
            return self.choose_point(choice).map(|()| Outcome::Stay);
        }
        let size = UVec2::from(self.editor.draft.size()).as_dvec2();
        let was_warned = std::mem::replace(&mut self.is_warned, key == KeyCode::Char('D'));
        match key {
            KeyCode::Enter => return Ok(Outcome::Add),
            KeyCode::Esc if self.is_placed || self.point.is_some() => {
                (self.is_placed, self.point) = (false, None)
            }
            KeyCode::Esc => return Ok(Outcome::Leave),
            KeyCode::Char('D') if !was_warned && self.editor.opened.marks_file.exists() => {
                return Err(Error::Input("press D again to discard the marks for good".into()));
            }
            KeyCode::Char('D') => return Ok(Outcome::Discard),
            KeyCode::Char('u') => self.editor.undo()?,
            KeyCode::Char('+' | '=') => {
                self.magnified_px = (self.magnified_px / 2.0).max(NARROWEST_PX)
            }
            KeyCode::Char('-') => self.magnified_px = (self.magnified_px * 2.0).min(size.x / 2.0),
            KeyCode::Char('m') => self.alone = self.alone.xor(Some(Side::Real)),
            KeyCode::Char(' ') => {
                self.alone =
                    Some(if self.alone == Some(Side::Real) { Side::Ours } else { Side::Real })
            }
            KeyCode::Char(':') => self.ask(Question::Keys),
            KeyCode::Char('N') => self.ask(Question::Name),
            KeyCode::Char('O') => self.ask(Question::Origin),
            KeyCode::Char('T') if self.editor.opened.capture.video.is_some() => {
                self.ask(Question::Time)
            }
            KeyCode::Char('i') => self.ignore()?,
            _ => match self.newest() {
                Some(drawn) if self.editor.draft.is_of_a_menu() => self.menu_key(key, &drawn)?,
                Some(drawn) => self.arena_key(key, &drawn)?,
                None => {}
            },
        }
        Ok(Outcome::Stay)
    }

    fn ask(&mut self, question: Question) {
        self.question = question;
        self.prompt.open("");
    }

    fn answer(&mut self, line: String) -> Result<Outcome> {
        match self.question {
            Question::Name => self.request.name = Some(line),
            Question::Origin => self.request.origin = Some(line),
            Question::Keys => {
                self.editor.set_keys(line.parse().map_err(|error: toml::de::Error| {
                    Error::Input(format!("write it as `key = value`: {}", error.message()))
                })?)?
            }
            Question::Time if self.editor.opened.marks_file.exists() => {
                return Err(Error::Input(
                    "the marks are of this frame: add it, or discard them with D".into(),
                ));
            }
            Question::Time => {
                let at_s = media::seconds(&line)
                    .map_err(|cause| Error::Input(format!("a time {cause}")))?;
                let Marks { labels, subjects, .. } = self.editor.draft.marks.clone();
                return Ok(Outcome::Reopen(
                    Marks { labels, subjects, at: Some(at_s), ..Marks::default() }.into(),
                ));
            }
        }
        Ok(Outcome::Stay)
    }

    /// How far a key moves things: one cell of the magnifier.
    fn stride(&self) -> f64 {
        (self.magnified_px / f64::from(self.magnifier.cells.width.max(1))).round().max(1.0)
    }

    fn ignore(&mut self) -> Result<()> {
        self.is_placed = false;
        let Some(first) = self.corner.take() else {
            self.corner = Some(self.cursor.0);
            return Ok(());
        };
        let [min, max] =
            [first.min(self.cursor.0), first.max(self.cursor.0)].map(|corner| corner.as_uvec2());
        if min.cmpge(max).any() {
            return Err(Error::Input(
                "press i at one corner of the overlay, and again at the opposite one".into(),
            ));
        }
        self.editor.edit(|draft| {
            draft.marks.ignore.push([min.x, min.y, max.x - min.x, max.y - min.y].into())
        })
    }

    fn arena_key(&mut self, key: KeyCode, drawn: &Drawn) -> Result<()> {
        let Drawn { ours, landmarks, .. } = drawn;
        let chosen = landmarks.get(self.list.index).map(|mark| mark.owner.as_str());
        let pixel = self.cursor.0;
        if matches!(key, KeyCode::Char('c' | 'C' | 'b' | 'B' | '.')) {
            self.is_placed = false;
        }
        match (key, arrow(key)) {
            (KeyCode::Char('H' | 'J' | 'K' | 'L' | 'v'), _) if ours.solution.is_some() => {
                Err(Error::Input("the camera is solved from the marks; D discards them".into()))
            }
            (KeyCode::Char(_), Some(way)) => {
                self.editor.turn(&ours.camera, [f64::from(-way.y), f64::from(way.x) * 10.0])
            }
            (_, Some(way)) => {
                let last = UVec2::from(self.editor.draft.size()).as_dvec2() - 0.5;
                self.cursor = (
                    (pixel + way.as_dvec2() * self.stride()).clamp(DVec2::ZERO, last),
                    self.stride(),
                );
                self.is_placed = true;
                Ok(())
            }
            (KeyCode::Char('l'), _) => {
                self.points = Some(Chooser::default());
                Ok(())
            }
            (KeyCode::Char('s'), _) if drawn.suggestions.is_empty() => Err(Error::Input(
                "there are no suggestions: they are the pads that glow where a solved camera puts them".into(),
            )),
            (KeyCode::Char('s'), _) => self.editor.edit(|draft| {
                for (point, pixel) in &drawn.suggestions {
                    draft.mark(&point.name, *pixel);
                }
            }),
            (KeyCode::Char('x'), _) => self.editor.edit(|draft| {
                draft
                    .marks
                    .landmarks
                    .retain(|mark| mark.point.as_deref().or(mark.owner.as_deref()) != chosen)
            }),
            (KeyCode::Char('.'), _) => {
                chosen.map_or(Ok(()), |name| self.editor.edit(|draft| draft.mark(name, pixel)))
            }
            (KeyCode::Char('v'), _) => self.editor.next_view(),
            (KeyCode::Char('t'), _) => self.editor.edit(|draft| draft.turn_round()),
            (KeyCode::Char('h'), _) => {
                self.editor.edit(|draft| draft.marks.hud = Some(draft.marks.hud != Some(true)))
            }
            (KeyCode::Char('c'), _) => self.editor.pose("car", ours, pixel, 0.0, 0.0),
            (KeyCode::Char('C'), _) => self.editor.pose("car", ours, pixel, 0.0, 22.5),
            (KeyCode::Char('b'), _) => self.editor.pose("ball", ours, pixel, 0.0, 0.0),
            (KeyCode::Char('B'), _) => self.editor.pose("ball", ours, pixel, 100.0, 0.0),
            _ => {
                self.list.key(key);
                if let Some(mark) = landmarks
                    .get(self.list.index)
                    .filter(|mark| Some(mark.owner.as_str()) != chosen)
                {
                    self.cursor = (mark.pixel.into(), 0.0);
                }
                Ok(())
            }
        }
    }

    fn menu_key(&mut self, key: KeyCode, drawn: &Drawn) -> Result<()> {
        let Some(ours) = drawn.ours.boxes.get(self.list.index) else { return Ok(()) };
        let rect = self.editor.marked(&ours.owner).unwrap_or(ours.rect);
        match (key, arrow(key).map(|way| way * self.stride() as i32)) {
            (KeyCode::Char(_), Some(by)) => self.editor.move_box(ours, [IVec2::ZERO, by])?,
            (_, Some(by)) => self.editor.move_box(ours, [by; 2])?,
            (KeyCode::Char('x'), _) => self.editor.set_box(&ours.owner, None)?,
            (KeyCode::Char('f'), _) => {
                let found =
                    self.editor.draft.find_boxes(&[OwnerBox { rect, ..ours.clone() }]).pop();
                let found = found.ok_or_else(|| {
                    Error::Input("the game's frame has no clear box near there".into())
                })?;
                self.editor.set_box(&ours.owner, Some(found.rect))?;
            }
            _ => self.list.key(key),
        }
        // The magnifier shows the corner that is being moved.
        if let Some(ours) = drawn.ours.boxes.get(self.list.index) {
            let rect = self.editor.marked(&ours.owner).unwrap_or(ours.rect);
            let corner = DVec2::new(rect.x.into(), rect.y.into());
            let is_resizing = matches!(key, KeyCode::Char('H' | 'J' | 'K' | 'L'));
            self.cursor.0 = if is_resizing { middle(rect) * 2.0 - corner - 0.5 } else { corner };
        }
        Ok(())
    }

    fn choose_point(&mut self, choice: Choice) -> Result<()> {
        let Some((chooser, drawn)) =
            self.points.take_if(|_| !matches!(choice, Choice::Open)).zip(self.newest())
        else {
            return Ok(());
        };
        match choice {
            Choice::Made(index) => {
                self.pair(self.listed_points(&chooser, &drawn).get(index).cloned(), &drawn)
            }
            Choice::Cancelled | Choice::Open => Ok(()),
        }
    }

    /// Marks the point at the cursor, or else keeps it until a place is clicked.
    fn pair(&mut self, point: Option<Point>, drawn: &Drawn) -> Result<()> {
        self.point = point;
        let Some(point) = self.point.take_if(|_| self.is_placed) else { return Ok(()) };
        self.is_placed = false;
        self.editor.mark(&point, self.cursor.0, self.cursor.1, &drawn.ours.camera)?;
        let marks = &self.editor.draft.marks.landmarks;
        self.list.index = marks.len() - 1;
        self.cursor = (marks[marks.len() - 1].pixel.into(), 0.0);
        Ok(())
    }

    pub fn mouse(&mut self, mouse: MouseEvent, model: &mut Model) {
        if let Err(error) = self.try_mouse(mouse) {
            model.show_error(error);
        }
    }

    fn try_mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        let panes = self.panes.iter().copied().chain([(Side::Real, self.magnifier)]);
        let under = panes
            .into_iter()
            .find_map(|(side, pane)| Some((side, pane.place_of(mouse.column, mouse.row)?)));
        let Some(((side, place), drawn)) = under.zip(self.newest()) else {
            if let Some(choice) = self.points.as_mut().map(|chooser| chooser.mouse(mouse)) {
                return self.choose_point(choice);
            }
            self.list.mouse(mouse);
            return Ok(());
        };
        let is_of_a_menu = self.editor.draft.is_of_a_menu();
        match (mouse.kind, side) {
            (MouseEventKind::ScrollUp, _) => self.try_key(KeyCode::Char('+')).map(drop),
            (MouseEventKind::ScrollDown, _) => self.try_key(KeyCode::Char('-')).map(drop),
            (MouseEventKind::Down(_), Side::Ours) if is_of_a_menu => {
                let nearest = drawn
                    .ours
                    .boxes
                    .iter()
                    .enumerate()
                    .min_by_key(|(_, own)| middle(own.rect).distance(place.0) as u64);
                self.list.index = nearest.map_or(0, |(index, _)| index);
                self.is_placed = true;
                Ok(())
            }
            (MouseEventKind::Down(_), Side::Real) if is_of_a_menu => {
                self.cursor = place;
                // Only a box that was just chosen in ours is moved, so that a click can also aim the magnifier.
                let Some(ours) = drawn
                    .ours
                    .boxes
                    .get(self.list.index)
                    .filter(|_| std::mem::take(&mut self.is_placed))
                else {
                    return Ok(());
                };
                let by = (place.0 - middle(self.editor.marked(&ours.owner).unwrap_or(ours.rect)))
                    .round()
                    .as_ivec2();
                self.editor.move_box(ours, [by; 2])?;
                let _no_clear_box = self.menu_key(KeyCode::Char('f'), &drawn);
                Ok(())
            }
            (MouseEventKind::Down(_), Side::Ours) => {
                self.pair(self.editor.draft.point_near(&drawn.ours, place.0), &drawn)
            }
            (MouseEventKind::Down(_), Side::Real) => {
                self.cursor = place;
                self.is_placed = true;
                self.pair(self.point.clone(), &drawn)
            }
            _ => Ok(()),
        }
    }
}
