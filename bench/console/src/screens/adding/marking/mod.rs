//! The real frame beside ours, with a magnifier and the list of marks.

mod keys;

use std::sync::Arc;

use glam::{DVec2, UVec2};
use pitwall_captures::add::Request;
use pitwall_captures::draft::MISS_LIMIT_PX;
use pitwall_captures::marks::Marks;
use pitwall_checks::results::MarkPair;
use pitwall_references::landmarks::Point;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Stage;
use super::canvas::{Canvas, Ink, Pane};
use super::editor::{Drawn, Editor};
use crate::App;
use crate::model::Model;
use crate::widgets::{self, Chooser, Cursor, Fit, Prompt, plain};
use crate::workers::LatestJob;

const MARKED: Ink = MarkPair::INKS[0];
const OURS: Ink = MarkPair::INKS[1];
const MISS: Ink = [255, 40, 40];
const SUGGESTED: Ink = [255, 240, 0];
const CHOSEN: Ink = [255, 0, 255];
const IGNORED: Ink = [150, 150, 150];

/// What the screen round it should do next.
pub(super) enum Outcome {
    Stay,
    Leave,
    Discard,
    /// Start again from these marks, as for another frame of a clip.
    Reopen(Box<Marks>),
    Add,
}

/// What a line of typing is for.
#[derive(Clone, Copy)]
enum Question {
    Keys,
    Name,
    Origin,
    Time,
}

#[derive(Clone, Copy, Hash, PartialEq, Eq)]
enum Side {
    Real,
    Ours,
}

pub(super) struct Marking {
    pub editor: Editor,
    /// The name and the origin, if they have been typed.
    pub request: Request,
    drawn: LatestJob<u64, Arc<Drawn>>,
    /// In the real frame's pixels, with how far from there the click may have been meant.
    cursor: (DVec2, f64),
    /// The cursor is on a place that waits for its point.
    is_placed: bool,
    /// A point that waits for its place.
    point: Option<Point>,
    /// The first corner of a rectangle to ignore.
    corner: Option<DVec2>,
    /// The last key was a `D`, which a second one confirms.
    is_warned: bool,
    list: Cursor,
    points: Option<Chooser>,
    prompt: Prompt,
    question: Question,
    /// The magnifier shows this many of the real frame's pixels across.
    magnified_px: f64,
    /// One side alone, or else both.
    alone: Option<Side>,
    panes: Vec<(Side, Pane)>,
    magnifier: Pane,
}

impl Marking {
    pub fn new(editor: Editor) -> Self {
        let size = UVec2::from(editor.draft.size()).as_dvec2();
        Self {
            editor,
            request: Request::default(),
            drawn: LatestJob::default(),
            cursor: (size / 2.0, 0.0),
            is_placed: false,
            point: None,
            corner: None,
            is_warned: false,
            list: Cursor::default(),
            points: None,
            prompt: Prompt::default(),
            question: Question::Keys,
            magnified_px: size.x / 12.0,
            alone: None,
            panes: Vec::new(),
            magnifier: Pane::default(),
        }
    }

    pub fn is_typing(&self) -> bool {
        self.prompt.is_open || self.points.is_some()
    }

    fn newest(&self) -> Option<Arc<Drawn>> {
        self.drawn.newest()?.1.as_ref().ok().cloned()
    }

    /// The points that fit what is typed. Those that our camera has nearest to the cursor come first.
    fn listed_points(&self, chooser: &Chooser, drawn: &Drawn) -> Vec<Point> {
        let mut points = self.editor.draft.points();
        points.retain(|point| chooser.admits(&format!("{} {}", point.name, point.about)));
        points.sort_by_key(|point| {
            drawn
                .ours
                .camera
                .project(point.world)
                .map_or(u64::MAX, |at| at.distance(self.cursor.0) as u64)
        });
        points
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        fn place(app: &mut App) -> &mut LatestJob<u64, Arc<Drawn>> {
            match &mut app.adding.stage {
                Stage::Marking(marking) => &mut marking.drawn,
                _ => &mut app.adding.abandoned,
            }
        }
        self.drawn.request(self.editor.revision, &model.workers, place, || {
            let draft = self.editor.draft.clone();
            let environment = model.runner.environment.clone();
            move || Drawn::of(&draft, &environment).map(Arc::new)
        });
        let (revision, drawn) = match self.drawn.newest() {
            Some((revision, Ok(drawn))) => (*revision, drawn.clone()),
            Some((_, Err(error))) => {
                return widgets::note(
                    frame,
                    area,
                    &format!("{error}\n\nu undoes the last change."),
                );
            }
            None => return widgets::note(frame, area, "Drawing ours…"),
        };

        let size @ [width, height] = self.editor.draft.size();
        let fit = Fit::Shaped(width, height);
        let sides = self.alone.map_or(vec![Side::Real, Side::Ours], |side| vec![side]);
        let columns = |area: Rect| {
            Layout::horizontal(vec![Constraint::Fill(1); sides.len()]).spacing(1).split(area)
        };
        let tallest = Rect { height: area.height.saturating_sub(8), ..area };
        let rows = model.viewer.place(columns(tallest)[0], fit).height;
        let [labels, stage, status, lower] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(rows),
            Constraint::Length(1),
            Constraint::Fill(1),
        ])
        .areas(area);
        let whole = UVec2::from(size).as_dvec2();
        self.panes.clear();
        for (index, side) in sides.iter().enumerate() {
            frame.render_widget(
                Line::from(if *side == Side::Real { "the game" } else { "ours" }).dim().centered(),
                columns(labels)[index],
            );
            let pane = Pane {
                cells: model.viewer.place(columns(stage)[index], fit),
                corner: DVec2::ZERO,
                span: whole,
            };
            self.draw_pane(frame, model, (revision, &drawn), *side, pane);
            self.panes.push((*side, pane));
        }

        let [lens, list] = Layout::horizontal([
            Constraint::Length((lower.height * 4).min(lower.width / 2)),
            Constraint::Fill(1),
        ])
        .spacing(1)
        .areas(lower);
        let pixels = UVec2::from(model.viewer.pixels_in(lens)).max(UVec2::ONE).as_dvec2();
        let span = (pixels * self.magnified_px / pixels.x).round().clamp(DVec2::ONE, whole);
        self.magnifier = Pane {
            cells: lens,
            corner: (self.cursor.0 - span / 2.0).round().clamp(DVec2::ZERO, whole - span),
            span,
        };
        self.draw_pane(frame, model, (revision, &drawn), Side::Real, self.magnifier);

        let words = match &self.point {
            Some(point) => format!("now click {} in the game's frame", point.name),
            None if self.is_placed && !self.editor.draft.is_of_a_menu() => {
                "now click the same point in ours, or press l; the magnifier refines it".into()
            }
            None => drawn.status.clone(),
        };
        frame.render_widget(Line::from(plain(&words).bold()), status);
        if self.prompt.is_open {
            self.prompt.draw(
                frame,
                status,
                ["pose: ", "name: ", "origin: ", "time: "][self.question as usize],
            );
        }
        if let Some(mut chooser) = self.points.take() {
            let row = |point: &Point| {
                Line::from(vec![plain(&format!("{:24}", point.name)), plain(&point.about).dim()])
            };
            let rows = self.listed_points(&chooser, &drawn).iter().map(row).collect();
            chooser.draw(frame, list, "point: ", rows);
            self.points = Some(chooser);
        } else {
            let rows = self.rows(&drawn);
            self.list.draw(frame, list, rows);
        }
    }

    /// The boxes of a menu, or the landmarks of an arena, each with its miss.
    fn rows(&self, drawn: &Drawn) -> Vec<Line<'static>> {
        let draft = &self.editor.draft;
        if draft.is_of_a_menu() {
            let row = |ours: &pitwall_references::figures::OwnerBox| {
                let name =
                    plain(&format!("{:22.22} ", ours.owner.rsplit('/').next().unwrap_or_default()));
                let Some(real) = self.editor.marked(&ours.owner) else {
                    return Line::from(vec![name, "no mark".dim()]);
                };
                let sides = |own: pitwall_compare::picture::Rect| {
                    [own.x, own.y, own.x + own.width, own.y + own.height]
                };
                let miss = sides(real)
                    .into_iter()
                    .zip(sides(ours.rect))
                    .map(|(a, b)| a.abs_diff(b))
                    .max()
                    .unwrap_or(0);
                Line::from(vec![name, format!("{miss} px off").into()])
            };
            return drawn.ours.boxes.iter().map(row).collect();
        }
        let row = |mark: &pitwall_references::figures::Landmark| {
            let miss = drawn.best.map(|camera| mark.mark().miss_px(&camera));
            let words = miss
                .map(|px| {
                    format!("{px:.1} px off{}", if mark.held_out { ", held out" } else { "" })
                })
                .unwrap_or_default();
            let is_wrong = miss.is_some_and(|px| px > MISS_LIMIT_PX * draft.scale());
            Line::from(vec![
                plain(&format!("{:22} ", mark.owner)),
                if is_wrong { words.red() } else { words.into() },
            ])
        };
        drawn.landmarks.iter().map(row).collect()
    }

    fn draw_pane(
        &self,
        frame: &mut Frame,
        model: &mut Model,
        (revision, drawn): (u64, &Drawn),
        side: Side,
        pane: Pane,
    ) {
        let draft = &self.editor.draft;
        let pixels = model.viewer.pixels_in(pane.cells);
        let numbers =
            [self.cursor.0, pane.corner, pane.span].map(|own| own.to_array().map(f64::to_bits));
        let key = (
            &self.editor.opened.marks_file,
            draft.marks.at.map(f64::to_bits),
            [revision, self.editor.revision],
            side,
            numbers,
            self.list.index,
            self.point.as_ref().map(|point| &point.name),
        );
        let paint = || {
            let mut canvas = Canvas::new(
                if side == Side::Real { &draft.real } else { &drawn.ours.frame.picture },
                draft.size(),
                pane,
                pixels,
            );
            for rect in &draft.marks.ignore {
                canvas.outline(*rect, IGNORED);
            }
            if draft.is_of_a_menu() {
                self.paint_boxes(&mut canvas, drawn, side);
            } else {
                self.paint_landmarks(&mut canvas, drawn, side);
            }
            if side == Side::Real {
                canvas.sight(self.cursor.0, CHOSEN);
            }
            canvas.picture
        };
        model.viewer.draw(frame.buffer_mut(), pane.cells, Fit::Stretched, key, paint);
    }

    fn paint_boxes(&self, canvas: &mut Canvas, drawn: &Drawn, side: Side) {
        let boxes = drawn.ours.boxes.iter().enumerate();
        for (index, ours) in boxes.clone().chain(boxes.skip(self.list.index).take(1)) {
            let marked = self.editor.marked(&ours.owner);
            if side == Side::Ours || marked.is_none() {
                canvas.outline(ours.rect, if index == self.list.index { CHOSEN } else { OURS });
            }
            if let Some(rect) = marked {
                canvas.outline(
                    rect,
                    if index == self.list.index && side == Side::Real { CHOSEN } else { MARKED },
                );
            }
        }
    }

    fn paint_landmarks(&self, canvas: &mut Canvas, drawn: &Drawn, side: Side) {
        let camera = &drawn.ours.camera;
        if side == Side::Ours {
            for point in self.editor.draft.points() {
                let is_chosen = self.point.as_ref().is_some_and(|own| own.name == point.name);
                if let Some(at) = camera.sees(point.world) {
                    canvas.mark(at, if is_chosen { CHOSEN } else { OURS });
                }
            }
        }
        for (_, pixel) in &drawn.suggestions {
            canvas.mark(*pixel, SUGGESTED);
        }
        for (index, mark) in drawn.landmarks.iter().enumerate() {
            let is_same_view = drawn.ours.solution.is_some();
            let fitted = drawn.best.and_then(|best| best.project(mark.world.into()));
            if let Some(at) = fitted.filter(|_| side == Side::Real || is_same_view) {
                canvas.line(mark.pixel.into(), at, MISS);
            }
            let at = if side == Side::Real || is_same_view {
                Some(mark.pixel.into())
            } else {
                camera.sees(mark.world.into())
            };
            if let Some(at) = at {
                canvas.mark(at, if index == self.list.index { CHOSEN } else { MARKED });
            }
        }
    }
}
