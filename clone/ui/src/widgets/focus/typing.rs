//! What a player does while a field is open, and the way from one field of a form to the next.

use glam::Vec2;

use super::{Focus, Nudge, Open, Reply, Value};
use crate::widgets::caret::Window;
use crate::widgets::popup::{self, Key};
use crate::widgets::skin::Skin;
use crate::widgets::{Field, Motion, Page, Widget};

/// The keyboard on the screen, and whether it is in capitals.
type Keys = Option<(Box<Focus>, bool)>;

fn next_enabled<T>(page: &Page<T>, from: usize, way: isize) -> usize {
    let count = page.controls.len() as isize;
    let mut ahead = (1..count).map(|by| (from as isize + by * way).rem_euclid(count) as usize);
    ahead.find(|index| page.controls[*index].is_enabled).unwrap_or(from)
}

impl Focus {
    /// What is selected in the field that is open. A secret cannot be copied.
    pub fn selected<T>(&self, page: &Page<T>) -> Option<&str> {
        let Some(Open::Typing(field, _)) = &self.open else { return None };
        self.control(page).filter(|control| !control.is_secret).map(|_| field.selected())
    }

    /// The way to the place in the open field that is nearest to a point, if that is within `reach` of its box.
    pub fn motion_to<T>(&self, page: &Page<T>, at: Vec2, reach: f32, skin: Skin) -> Option<Motion> {
        let Some(Open::Typing(field, None)) = &self.open else { return None };
        let control = self.control(page)?;
        let well = control.well(self.place(page, control)?);
        let shown = control.shown_open(field);
        let is_near = well.inset(-reach).contains(at);
        is_near.then(|| Motion::To(Window::new(&shown, well, skin).characters_before(at.x)))
    }

    /// A field that is come to has all its text selected, so that typing replaces that.
    fn arrive<T: Clone>(&mut self, page: &Page<T>, index: usize) -> Option<Reply<T>> {
        let moved = self.go(page, index);
        if matches!(page.controls[index].widget, Widget::Field { .. }) && !self.lacks_keys {
            self.operate(page, index);
            self.nudge(page, Nudge::Type(Field::SELECT_ALL));
        }
        moved
    }

    pub(super) fn tab<T: Clone>(
        &mut self,
        page: &Page<T>,
        from: usize,
        way: isize,
    ) -> Option<Reply<T>> {
        self.arrive(page, next_enabled(page, from, way))
    }

    /// After Enter in a form's field.
    pub(super) fn go_on<T: Clone>(&mut self, page: &Page<T>, from: usize) -> Option<Reply<T>> {
        let next = next_enabled(page, from, 1);
        let is_last = !matches!(page.controls[next].widget, Widget::Field { .. });
        let submit = page.controls.iter().find(|each| Some(&each.id) == page.submit.as_ref());
        match submit.filter(|_| is_last && !self.lacks_keys) {
            // It stays open, so that a mistake can be typed over.
            Some(submit) => {
                self.arrive(page, from);
                submit.is_enabled.then(|| Reply::Operated(submit.message.clone(), Value::Pressed))
            }
            None => self.arrive(page, next).and(None),
        }
    }

    pub(super) fn nudge_field<T: Clone>(
        &mut self,
        page: &Page<T>,
        index: usize,
        (mut field, mut keys): (Field, Keys),
        nudge: Nudge,
    ) -> Vec<Reply<T>> {
        let operated = |value| Reply::Operated(page.controls[index].message.clone(), value);
        let pressed = keys
            .as_mut()
            .and_then(|(inner, capitals)| inner.nudge(&popup::keyboard(*capitals), nudge).pop());
        let before = field.text().to_owned();
        let entered = operated(Value::Entered(before.clone()));
        let mut reply = None;
        match (nudge, pressed) {
            (Nudge::Back, _) => return vec![Reply::Closed],
            (Nudge::Type(letter), _) | (_, Some(Reply::Operated(Key::Types(letter), _))) => {
                field.type_in(letter)
            }
            (Nudge::Edit(edit), _) => field.edit(edit),
            (_, Some(Reply::Operated(Key::Case, _))) => {
                for (_, capitals) in keys.iter_mut() {
                    *capitals ^= true;
                }
                reply = Some(Reply::Moved);
            }
            (Nudge::Accept | Nudge::Done, _) | (_, Some(Reply::Operated(Key::Done, _))) => {
                let next = if page.is_form { self.go_on(page, index) } else { None };
                return [entered].into_iter().chain(next).collect();
            }
            (Nudge::Tab(way), _) => {
                return [entered].into_iter().chain(self.tab(page, index, way)).collect();
            }
            (Nudge::Click(at), _) if self.under(page, at) != Some(index) => {
                return [entered].into_iter().chain(self.nudge(page, nudge)).collect();
            }
            (Nudge::Go(other), _) if keys.is_none() && other != index => {
                return [entered].into_iter().chain(self.nudge(page, nudge)).collect();
            }
            (Nudge::Scroll(_), _) => reply = self.nudge_page(page, index, nudge),
            (_, pressed) => reply = pressed.map(|_| Reply::Moved),
        }
        if field.text() != before {
            reply = Some(operated(Value::Typed(field.text().into())));
        }
        self.open = Some(Open::Typing(field, keys));
        Vec::from_iter(reply)
    }
}
