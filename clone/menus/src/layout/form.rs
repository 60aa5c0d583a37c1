//! A scrolling column of labelled settings, each tied to a part of some value.

use std::rc::Rc;

use soccar_ui::Rect;
use soccar_ui::widgets::{Value, Viewport, Widget};

use crate::handler::{Control, Handler, HandlerContext, Page, handler};

const PITCH: f32 = 34.0;

/// Copies one setting, from the second value to the first.
type Copier<T> = Rc<dyn Fn(&mut T, &mut T)>;

pub struct Form<T> {
    pub page: Page,
    /// A copy, to read the settings from.
    pub subject: T,
    /// Finds the real one.
    reach: for<'a> fn(&'a mut HandlerContext) -> &'a mut T,
    next: Rect,
    copiers: Vec<Copier<T>>,
}

impl<T: Clone + PartialEq + 'static> Form<T> {
    /// `rows` are seen at once, from `[x, y, width]`.
    pub fn new(
        mut page: Page,
        [x, y, width]: [f32; 3],
        rows: u8,
        subject: T,
        reach: for<'a> fn(&'a mut HandlerContext) -> &'a mut T,
    ) -> Self {
        page.viewport = Some(Viewport {
            rect: Rect::new(x, y, width, PITCH * f32::from(rows) - 4.0),
            pitch: PITCH,
        });
        Self {
            page,
            subject,
            reach,
            next: Rect::new(x, y, width, PITCH - 4.0),
            copiers: Vec::new(),
        }
    }

    pub fn row(&mut self, label: &str, about: &str, widget: Widget, handler: Handler) {
        let control = Control::new(label, self.next, widget, handler).about(about).scrolling();
        self.page.first.get_or_insert(control.id.clone());
        self.page.add(control);
        self.next = self.next.moved(0.0, PITCH);
    }

    /// Shows the last row's field as dots.
    pub fn mask(&mut self) {
        if let Some(field) = self.page.controls.last_mut() {
            field.is_secret = true;
        }
    }

    fn setting(
        &mut self,
        label: &str,
        about: &str,
        widget: Widget,
        set: impl Fn(&mut T, f32) + 'static,
    ) {
        let reach = self.reach;
        self.row(
            label,
            about,
            widget,
            handler(move |cx| {
                let number = cx.number();
                set(reach(cx), number);
            }),
        );
    }

    fn read<V: Clone>(&mut self, part: impl Fn(&mut T) -> &mut V + Copy + 'static) -> V {
        self.copiers.push(Rc::new(move |to, from| *part(to) = part(from).clone()));
        part(&mut self.subject).clone()
    }

    pub fn text(
        &mut self,
        label: &str,
        placeholder: &str,
        longest: usize,
        part: fn(&mut T) -> &mut String,
    ) {
        let text = part(&mut self.subject).clone();
        let field = Widget::Field { text, placeholder: placeholder.into(), longest };
        let reach = self.reach;
        let keeps = handler(move |cx| {
            if let Value::Typed(text) | Value::Entered(text) = cx.value.clone() {
                *part(reach(cx)) = text;
            }
        });
        self.row(label, "", field, keeps);
    }

    pub fn toggle(
        &mut self,
        label: &str,
        about: &str,
        part: impl Fn(&mut T) -> &mut bool + Copy + 'static,
    ) {
        let is_on = self.read(part);
        self.setting(label, about, Widget::Toggle(is_on), move |subject, number| {
            *part(subject) = number > 0.0
        });
    }

    /// With `%` for its unit, 1 is shown as 100.
    pub fn slider(
        &mut self,
        label: &str,
        about: &str,
        (range, step, unit): ([f32; 2], f32, &str),
        part: impl Fn(&mut T) -> &mut f32 + Copy + 'static,
    ) {
        let value = self.read(part);
        let shown = match unit {
            "%" => format!("{:.0}%", value * 100.0),
            _ if step < 1.0 => format!("{value:.2}{unit}"),
            _ => format!("{value:.0}{unit}"),
        };
        self.setting(
            label,
            about,
            Widget::Slider { value, range, step, shown },
            move |subject, number| *part(subject) = number,
        );
    }

    pub fn choice<V: Clone + PartialEq + 'static>(
        &mut self,
        label: &str,
        about: &str,
        options: &[(&str, V)],
        part: impl Fn(&mut T) -> &mut V + Copy + 'static,
    ) {
        self.read(part);
        let (names, values): (Vec<_>, Vec<_>) = options.iter().cloned().unzip();
        self.choice_by(label, about, &names, move |subject, index| {
            *part(subject) = values[index].clone()
        });
    }

    /// For an option that sets several parts. The one that would change nothing is the chosen one.
    pub fn choice_by(
        &mut self,
        label: &str,
        about: &str,
        names: &[&str],
        set: impl Fn(&mut T, usize) + 'static,
    ) {
        let mut tried = self.subject.clone();
        let chosen = (0..names.len()).find(|index| {
            set(&mut tried, *index);
            tried == self.subject
        });
        let options = names.iter().map(|name| (*name).to_owned()).collect();
        self.setting(label, about, Widget::DropDown { options, chosen }, move |subject, number| {
            set(subject, number as usize)
        });
    }

    /// Gives every setting so far the value that it has in `defaults`.
    pub fn reset_to(&self, defaults: T) -> Handler {
        let reach = self.reach;
        let copiers = self.copiers.clone();
        handler(move |cx| {
            let mut defaults = defaults.clone();
            for copy in copiers.iter() {
                copy(reach(cx), &mut defaults);
            }
        })
    }
}
