//! The title screen.

use soccar_ui::{Ease, Key, Timeline};

use crate::parts::front::{enters, logo};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    back: Back::Never,
    on_tick,
    framing: [0.0, 440.0],
    has_hints: |_| false,
    ..Definition::new("title", page)
};
const PULSE: Timeline = Timeline {
    rate_hz: 30.0,
    keys: &[Key::at(0, Ease::Jump), Key::at(24, Ease::InOut).faded(0.35), Key::at(48, Ease::InOut)],
    loops: true,
};

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let prompt =
        Node::text("prompt", text("PRESS ANY BUTTON", 17.0).tracked(3.0).coloured(rgba(PALE, 1.0)));
    page.scenery.extend([
        logo(124.0).moved(640.0, 130.0),
        prompt.animated(&PULSE, context.age_s).moved(640.0, 650.0),
    ]);
    page.add(Control::new("START", Rect::new(540.0, 588.0, 200.0, 34.0), Widget::Plate, enters()));
    page
}

fn on_tick(context: Context, _: Tick) -> Option<Handler> {
    context.input.newly_down.is_some().then(enters)
}
