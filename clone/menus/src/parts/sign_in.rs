//! The fields for a name and a password.

use soccar_psynet::limits::PASSWORD_LENGTHS;
use soccar_ui::widgets::Value;

use crate::prelude::*;
use crate::state::online::OnlineState;

/// In a row of a sheet, counting from 0.
pub fn sign_in_field(
    label: &str,
    row: u8,
    widget: Widget,
    keep: impl Fn(&mut OnlineState, String) + 'static,
) -> Control {
    let typed = handler(move |cx| {
        if let Value::Typed(text) = cx.value.clone() {
            keep(&mut cx.menus.online, text);
        }
    });
    Control::new(label, sheet_rows(100.0, 40.0, 46.0).cell(row.into()), widget, typed)
}

pub fn password_field(
    label: &str,
    row: u8,
    placeholder: &str,
    text: &str,
    part: fn(&mut OnlineState) -> &mut String,
) -> Control {
    let widget = Widget::Field {
        text: text.into(),
        placeholder: placeholder.into(),
        longest: PASSWORD_LENGTHS[1],
    };
    sign_in_field(label, row, widget, move |online, text| *part(online) = text).secret()
}
