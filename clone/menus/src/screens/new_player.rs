//! A new player types their name.

use soccar_setup::{LONGEST_NAME, USUAL_NAME};
use soccar_ui::widgets::{Nudge, Value};

use crate::prelude::*;

pub const DEFINITION: Definition = Definition { on_tick, ..Definition::new("new-player", page) };

fn page(context: Context) -> Page {
    let mut page = sheet("WELCOME");
    page.scenery.extend([
        words("What should we call you?", 24.0, 0xffffff, 620.0).moved(36.0, 190.0),
        words("You can change it in your profile.", 16.0, PALE, 620.0).moved(36.0, 300.0),
    ]);
    let field = Widget::Field {
        text: context.menus.name.clone(),
        placeholder: USUAL_NAME.into(),
        longest: LONGEST_NAME,
    };
    let typed = handler(|cx| match cx.value.clone() {
        Value::Typed(name) => cx.menus.name = name,
        _ => cx.menus.wanted_focus = Some("continue".into()),
    });
    page.add(Control::new("NAME", sheet_row(226.0, 48.0), field, typed).bare());
    sheet_buttons(&mut page, 470.0, [button("CONTINUE", opens(Screen::FirstCar))]);
    footer(&mut page, []);
    page
}

/// With a keyboard, the field opens at once.
fn on_tick(context: Context, tick: Tick) -> Option<Handler> {
    let opens_field = handler(|cx| {
        cx.menus.reset_focus();
        cx.menus.queue(Nudge::Accept);
    });
    (tick.age == 1 && !context.input.is_on_gamepad()).then_some(opens_field)
}
