//! Forms for tournaments, clubs and codes.

use soccar_psynet::economy::PAINT_NAMES;
use soccar_psynet::records::Colors;
use soccar_setup::palettes::PAINTS;
use soccar_ui::widgets::Value;
use soccar_ui::widgets::skin::flat;

use crate::layout::form::Form;
use crate::prelude::*;
use crate::state::online::FormFields;

/// `rows` are seen, from `top`.
pub fn online_form(page: Page, context: Context, top: f32, rows: u8) -> Form<FormFields> {
    Form::new(page, [34.0, top, 620.0], rows, context.menus.online.fields.clone(), |cx| {
        &mut cx.menus.online.fields
    })
}

impl Form<FormFields> {
    pub fn text(
        &mut self,
        label: &str,
        placeholder: &str,
        longest: usize,
        part: fn(&mut FormFields) -> &mut String,
    ) {
        let field = Widget::Field {
            text: part(&mut self.subject).clone(),
            placeholder: placeholder.into(),
            longest,
        };
        let keeps = handler(move |cx| {
            if let Value::Typed(text) | Value::Entered(text) = cx.value.clone() {
                *part(&mut cx.menus.online.fields) = text;
            }
        });
        self.row(label, "", field, keeps);
    }

    pub fn number(
        &mut self,
        label: &str,
        options: &[(&str, u32)],
        part: fn(&mut FormFields) -> &mut u32,
    ) {
        self.choice(label, "", options, part);
    }

    pub fn colours(&mut self) {
        let names = PAINT_NAMES.map(str::to_uppercase);
        let options: Vec<_> =
            names.iter().zip(PAINTS).map(|(name, (_, rgb))| (&**name, rgb)).collect();
        self.number("FIRST COLOUR", &options, |fields| &mut fields.colours[0]);
        self.number("SECOND COLOUR", &options, |fields| &mut fields.colours[1]);
    }
}

/// A team's two colours, as a flag.
pub fn flag(colors: &Colors, rect: Rect) -> Node {
    let band = Rect { min: rect.min.with_y(rect.max.y - rect.size().y * 0.35), ..rect };
    let edge = soccar_ui::widgets::skin::frame(rect, 2.0, 1.0, rgba(0xffffff, 0.35));
    Node::group(
        "flag",
        [
            flat(rect, 2.0, rgba(colors.primary_color, 1.0)),
            flat(band, 2.0, rgba(colors.accent_color, 1.0)),
            edge,
        ],
    )
}
