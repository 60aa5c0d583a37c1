//! Forms for tournaments, clubs and codes.

use soccar_psynet::economy::PAINT_NAMES;
use soccar_psynet::records::Colors;
use soccar_setup::palettes::PAINTS;
use soccar_ui::widgets::skin::flat;

use crate::prelude::*;
use crate::state::online::FormFields;

/// `rows` are seen, from `top`.
pub fn online_form(page: Page, context: Context, top: f32, rows: u8) -> Form<FormFields> {
    Form::new(page, [34.0, top, 620.0], rows, context.menus.online.fields.clone(), |cx| {
        &mut cx.menus.online.fields
    })
}

/// Adds the rows for a team's two colours.
pub fn colour_rows(form: &mut Form<FormFields>) {
    let names = PAINT_NAMES.map(str::to_uppercase);
    let options: Vec<_> = names.iter().zip(PAINTS).map(|(name, (_, rgb))| (&**name, rgb)).collect();
    form.choice("FIRST COLOUR", "", &options, |fields| &mut fields.colours[0]);
    form.choice("SECOND COLOUR", "", &options, |fields| &mut fields.colours[1]);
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
