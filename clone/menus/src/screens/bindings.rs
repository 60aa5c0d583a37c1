//! The list of actions with their buttons.

use soccar_controls::{Action, Bindings, Button};
use soccar_ui::widgets::skin::{BRIGHT, flat};
use soccar_ui::widgets::{Viewport, slug};

use crate::parts::bindings::action_name;
use crate::parts::settings::settings_window;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    backdrop: Backdrop::Light,
    card: Card::Never,
    ..Definition::new("bindings", page)
};

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let columns = [(false, "KEYBOARD", 540.0), (true, "GAMEPAD", 793.0)];
    page.viewport = Some(Viewport { rect: Rect::new(240.0, 178.0, 800.0, 404.0), pitch: 34.0 });
    page.scenery.extend(columns.map(|(_, device, x)| {
        Node::text("", text(device, 14.0).coloured(rgba(PALE, 1.0))).moved(x + 123.5, 160.0)
    }));
    // The menus' own buttons stay as they are, so that no change can lock a player out.
    for (row, (action, _)) in
        (0_u8..).zip(Bindings::default().iter().filter(|(action, _)| *action < Action::MenuUp))
    {
        for (on_gamepad, device, x) in columns {
            let whole = Rect::new(0.0, 0.0, 247.0, 30.0);
            let bound = context
                .player
                .settings
                .bindings
                .on_device(action, on_gamepad)
                .map_or("-".into(), Button::label);
            let mut face =
                Vec::from_iter((!on_gamepad).then(|| {
                    words(action_name(action), 15.0, 0xc8dcec, 280.0).moved(-288.0, 15.0)
                }));
            face.extend([
                flat(whole, 3.0, rgba(BRIGHT, 0.14)),
                Node::text("", text(bound, 15.0)).moved(123.5, 15.0),
            ]);
            let tile = Widget::Tile { face: Node::group("", face), is_chosen: false };
            let label = format!("{} {device}", action_name(action));
            let rect = whole.moved(x, 178.0 + 34.0 * f32::from(row));
            page.add(
                Control::new(&label, rect, tile, opens(Screen::Binding { action, on_gamepad }))
                    .with_id(slug(&label))
                    .scrolling(),
            );
        }
    }
    page.first = context.input.is_on_gamepad().then(|| "throttle-gamepad".into());
    settings_window(&mut page, "BINDINGS", confirms(Question::ResetBindings(None)));
    page
}
