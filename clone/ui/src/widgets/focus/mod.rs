//! Where a player is on a page, and what each thing that they do comes to.

mod drawing;
mod typing;

use glam::Vec2;

use super::popup;
use super::{Control, Edit, Field, Page, Widget};
use crate::Rect;

/// What a player does, by whichever device. Places are on the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Nudge {
    /// One of the four directions, as a unit vector.
    Move(Vec2),
    Accept,
    Back,
    /// The pointer has moved here, with its button up or with it held.
    Point(Vec2),
    Drag(Vec2),
    Click(Vec2),
    /// By this many rows, downwards.
    Scroll(isize),
    Type(char),
    Edit(Edit),
    /// To the next control (1) or the last (-1), in the page's order. A field opens.
    Tab(isize),
    /// Ends the typing, whichever key of a keyboard has the focus.
    Done,
    /// Brings one of the [`Focus::targets`] into view, and gives it the focus.
    Go(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Pressed,
    /// A toggle's 0 or 1, a slider's value, or an option's index.
    Number(f32),
    /// A field's text while it is typed, and once it is done.
    Typed(String),
    Entered(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply<T> {
    Moved,
    Opened,
    Closed,
    Operated(T, Value),
    /// There was nothing to close, so the player means to leave the page.
    Back,
}

/// A control as a player meets it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    pub id: String,
    pub label: String,
    /// What it is set to, if it has a setting.
    pub value: Option<String>,
    /// Where it is after scrolling, and where to click on it.
    pub rect: Rect,
    pub aim: Vec2,
    pub is_enabled: bool,
    pub is_in_view: bool,
    /// It is a field whose text is shown as dots.
    pub is_secret: bool,
    pub has_focus: bool,
}

#[derive(Clone, Debug)]
enum Open {
    Options(Box<Focus>),
    /// With the keyboard on the screen, and whether that is in capitals.
    Typing(Field, Option<(Box<Focus>, bool)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    Slider,
    Rail,
}

#[derive(Clone, Debug, Default)]
pub struct Focus {
    on: Option<String>,
    /// The first row in view, and the one that is drawn there as it glides.
    top_row: usize,
    shown_row: f32,
    open: Option<Open>,
    grip: Option<Grip>,
    /// A field that is opened now comes with a keyboard.
    pub lacks_keys: bool,
}

impl Focus {
    pub fn is_typing(&self) -> bool {
        matches!(self.open, Some(Open::Typing(..)))
    }

    pub fn has_popup(&self) -> bool {
        matches!(self.open, Some(Open::Options(_) | Open::Typing(_, Some(_))))
    }

    /// Call it once a tick.
    pub fn glide(&mut self) {
        let gap = self.top_row as f32 - self.shown_row;
        self.shown_row =
            if gap.abs() < 0.02 { self.top_row as f32 } else { self.shown_row + gap * 0.3 };
    }

    /// For a page whose rows are new.
    pub fn rewind(&mut self) {
        self.top_row = 0;
        self.shown_row = 0.0;
    }

    fn index<T>(&self, page: &Page<T>) -> Option<usize> {
        let find = |id: &Option<String>| {
            page.controls.iter().position(|each| each.is_enabled && Some(&each.id) == id.as_ref())
        };
        find(&self.on)
            .or_else(|| find(&page.first))
            .or_else(|| page.controls.iter().position(|each| each.is_enabled))
    }

    pub fn control<'a, T>(&self, page: &'a Page<T>) -> Option<&'a Control<T>> {
        self.index(page).map(|index| &page.controls[index])
    }

    /// Where a control is, unless it is scrolled out of view.
    fn place<T>(&self, page: &Page<T>, control: &Control<T>) -> Option<Rect> {
        let Some(row) = page.row_of(control) else {
            return Some(control.rect);
        };
        let Some(viewport) = page.viewport else {
            return Some(control.rect);
        };
        let [seen, hidden] = page.rows();
        let top = self.top_row.min(hidden);
        (top..top + seen)
            .contains(&row)
            .then(|| control.rect.moved(0.0, -viewport.pitch * top as f32))
    }

    fn options<T>(&self, page: &Page<T>) -> Page<usize> {
        match self.control(page) {
            Some(control @ Control { widget: Widget::DropDown { options, chosen }, .. }) => {
                popup::options(
                    control.well(self.place(page, control).unwrap_or(control.rect)),
                    options,
                    *chosen,
                )
            }
            _ => Page::default(),
        }
    }

    /// What can be operated now: a popup's controls, or else the page's.
    pub fn targets<T>(&self, page: &Page<T>) -> Vec<Target> {
        match &self.open {
            Some(Open::Options(inner)) => return inner.targets(&self.options(page)),
            Some(Open::Typing(_, Some((inner, capitals)))) => {
                return inner.targets(&popup::keyboard(*capitals));
            }
            _ => {}
        }
        let focused = self.index(page);
        let target = |(index, control): (usize, &Control<T>)| {
            let place = self.place(page, control);
            let rect = place.unwrap_or(control.rect);
            let value = match &control.widget {
                Widget::Toggle(is_on) => Some(if *is_on { "on" } else { "off" }.into()),
                Widget::Slider { shown: text, .. } | Widget::Field { text, .. } => {
                    Some(control.shown(text))
                }
                Widget::DropDown { options, chosen } => chosen.map(|index| options[index].clone()),
                Widget::Tab { is_open: true, .. } => Some("open".into()),
                Widget::Tile { is_chosen: true, .. } => Some("chosen".into()),
                _ => None,
            };
            Target {
                id: control.id.clone(),
                label: control.label.clone(),
                value,
                rect,
                aim: control.well(rect).centre(),
                is_enabled: control.is_enabled,
                is_in_view: place.is_some(),
                is_secret: control.is_secret,
                has_focus: focused == Some(index),
            }
        };
        page.controls.iter().enumerate().map(target).collect()
    }

    pub fn nudge<T: Clone>(&mut self, page: &Page<T>, nudge: Nudge) -> Vec<Reply<T>> {
        let Some(index) = self.index(page) else {
            return Vec::from_iter((nudge == Nudge::Back).then_some(Reply::Back));
        };
        let control = &page.controls[index];
        let open = self.open.take();
        let operated = |value| Reply::Operated(control.message.clone(), value);
        match open {
            Some(Open::Options(mut inner)) => {
                let options = self.options(page);
                let is_outside =
                    matches!(nudge, Nudge::Click(at) if inner.under(&options, at).is_none());
                match inner.nudge(&options, nudge).pop() {
                    Some(Reply::Operated(option, _)) => {
                        vec![operated(Value::Number(option as f32))]
                    }
                    reply if is_outside || reply == Some(Reply::Back) => vec![Reply::Closed],
                    reply => {
                        self.open = Some(Open::Options(inner));
                        Vec::from_iter(reply.map(|_| Reply::Moved))
                    }
                }
            }
            Some(Open::Typing(field, keys)) => self.nudge_field(page, index, (field, keys), nudge),
            None if page.is_form
                && matches!((nudge, &control.widget), (Nudge::Type(_), Widget::Field { .. })) =>
            {
                self.operate(page, index);
                self.nudge(page, nudge)
            }
            // Whoever presses Enter on what is filled in already means to go on, and may type a password next.
            None if page.is_form
                && !self.lacks_keys
                && matches!((nudge, &control.widget), (Nudge::Accept, Widget::Field { text, .. }) if !text.is_empty()) =>
            {
                Vec::from_iter(self.go_on(page, index))
            }
            None => Vec::from_iter(self.nudge_page(page, index, nudge)),
        }
    }

    fn nudge_page<T: Clone>(
        &mut self,
        page: &Page<T>,
        index: usize,
        nudge: Nudge,
    ) -> Option<Reply<T>> {
        let control = &page.controls[index];
        let hidden = page.rows()[1];
        self.top_row = self.top_row.min(hidden);
        let number = |value: f32| Reply::Operated(control.message.clone(), Value::Number(value));
        match (nudge, &control.widget) {
            (Nudge::Back, _) => Some(Reply::Back),
            (Nudge::Accept, _) => self.operate(page, index),
            (Nudge::Move(Vec2 { x, y: 0.0 }), Widget::Slider { value, step, .. }) => {
                slid(control, value + control.stride.unwrap_or(*step) * x).map(number)
            }
            (Nudge::Move(Vec2 { x, y: 0.0 }), Widget::DropDown { options, chosen })
                if !control.is_bare =>
            {
                Some(number(
                    chosen.map_or(0.0, |index| (index as f32 + x).rem_euclid(options.len() as f32)),
                ))
            }
            (Nudge::Move(way), _) => self.go(page, self.neighbour(page, index, way)?),
            (Nudge::Go(index), _) => self.go(page, index),
            (Nudge::Tab(way), _) => self.tab(page, index, way),
            (Nudge::Point(at), _) => self.go(page, self.under(page, at)?),
            (Nudge::Scroll(rows), _) => {
                self.top_row = self.top_row.saturating_add_signed(rows).min(hidden);
                None
            }
            (Nudge::Click(at), _) => {
                self.grip =
                    page.rail().filter(|rail| rail.inset(-5.0).contains(at)).map(|_| Grip::Rail);
                let index = if self.grip.is_some() { index } else { self.under(page, at)? };
                let control = &page.controls[index];
                if self.grip.is_none() && matches!(control.widget, Widget::Slider { .. }) {
                    self.go(page, index);
                    self.grip = Some(
                        control
                            .track(self.place(page, control)?)
                            .inset(-8.0)
                            .contains(at)
                            .then_some(Grip::Slider)?,
                    );
                }
                if self.grip.is_some() {
                    self.nudge_page(page, index, Nudge::Drag(at))
                } else {
                    self.operate(page, index)
                }
            }
            (Nudge::Drag(at), _) if self.grip == Some(Grip::Rail) => {
                let rail = page.rail()?;
                self.top_row = (((at.y - rail.min.y) / rail.size().y * (hidden + 1) as f32)
                    as usize)
                    .min(hidden);
                None
            }
            (Nudge::Drag(at), Widget::Slider { range: [least, most], .. })
                if self.grip.is_some() =>
            {
                let track = control.track(control.rect);
                slid(control, least + (most - least) * (at.x - track.min.x) / track.size().x)
                    .map(number)
            }
            _ => None,
        }
    }

    fn operate<T: Clone>(&mut self, page: &Page<T>, index: usize) -> Option<Reply<T>> {
        self.go(page, index);
        let control = &page.controls[index];
        self.open = Some(match &control.widget {
            Widget::Slider { .. } => return None,
            Widget::DropDown { .. } => Open::Options(Box::default()),
            Widget::Field { text, longest, .. } => {
                let mut field = Field::new(*longest);
                for letter in text.chars() {
                    field.type_in(letter);
                }
                Open::Typing(field, self.lacks_keys.then(|| (Box::default(), true)))
            }
            Widget::Toggle(is_on) => {
                return Some(Reply::Operated(
                    control.message.clone(),
                    Value::Number((!is_on).into()),
                ));
            }
            _ => return Some(Reply::Operated(control.message.clone(), Value::Pressed)),
        });
        Some(Reply::Opened)
    }

    fn go<T>(&mut self, page: &Page<T>, index: usize) -> Option<Reply<T>> {
        let control = page.controls.get(index).filter(|each| each.is_enabled)?;
        let was = self.index(page);
        if let Some(row) = page.row_of(control) {
            self.top_row = self.top_row.clamp((row + 1).saturating_sub(page.rows()[0]), row);
        }
        self.on = Some(control.id.clone());
        (was != Some(index)).then_some(Reply::Moved)
    }

    /// The index of the control at a point.
    pub fn under<T>(&self, page: &Page<T>, at: Vec2) -> Option<usize> {
        page.controls.iter().position(|each| {
            each.is_enabled && self.place(page, each).is_some_and(|rect| rect.contains(at))
        })
    }

    /// The nearest that way. A list is left only at its end, and nothing wraps round.
    fn neighbour<T>(&self, page: &Page<T>, from: usize, way: Vec2) -> Option<usize> {
        let own = &page.controls[from];
        let nearest = |start: Rect, place: &dyn Fn(&Control<T>) -> Option<Rect>| {
            let distance = |(index, control): (usize, &Control<T>)| {
                let rect = place(control).filter(|_| control.is_enabled && index != from)?;
                let offset = rect.centre() - start.centre();
                let gap = offset.abs() - (rect.size() + start.size()) / 2.0;
                let ahead = gap.dot(way.abs());
                let aside = gap.dot(way.perp().abs());
                let is_open_tab =
                    matches!(control.widget, Widget::Tab { is_open: true, .. }) && way.y < 0.0;
                let drift = if is_open_tab {
                    -1.0
                } else {
                    aside.max(0.0) * 0.02 + offset.perp_dot(way).abs() * 0.001
                };
                (offset.dot(way) > 0.0 && ahead > -1.0 && (way.x == 0.0 || aside < 0.0))
                    .then_some((index, ahead + drift * 5.0))
            };
            page.controls
                .iter()
                .enumerate()
                .filter_map(distance)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(index, _)| index)
        };
        let seen = |each: &Control<T>| self.place(page, each);
        let start = self.place(page, own).unwrap_or(own.rect);
        nearest(own.rect, &|each| (own.scrolls && each.scrolls).then_some(each.rect))
            .or_else(|| nearest(start, &seen))
    }
}

/// The step of a slider that is nearest to `wanted`, unless it is there already.
fn slid<T>(control: &Control<T>, wanted: f32) -> Option<f32> {
    let Widget::Slider { value, range: [least, most], step, .. } = control.widget else {
        return None;
    };
    let stepped = ((wanted / step).round() * step * 1000.0).round() / 1000.0;
    Some(stepped.clamp(least, most) + 0.0).filter(|next| *next != value && next.is_finite())
}
