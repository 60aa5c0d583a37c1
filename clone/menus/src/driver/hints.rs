//! The strip of hints under a screen, and the toast over it.

use glam::Vec2;
use soccar_controls::Action;
use soccar_ui::widgets::skin::{BRIGHT, flat, frame};
use soccar_ui::widgets::{Focus, STAGE, Widget};
use soccar_ui::{Ease, Key, Node, Rect, Timeline, rgba};
use soccar_view::style::{GOLD, PALE, text};

use crate::context::Context;
use crate::facts::STRIP_Y;
use crate::handler::Page;
use crate::layout::{paragraph, words};
use crate::screen::Screen;
use crate::screens::definition_of;

/// Along the bottom: help on the control that has the focus, and the buttons of the device in use.
pub fn hints_strip(context: Context, page: &Page, focus: &Focus, whole: Rect) -> Option<Node> {
    let screen =
        context.menus.screen().filter(|screen| (definition_of(*screen).has_hints)(context))?;
    let control = focus.control(page);
    let width = whole.size().x;
    let y = STRIP_Y + 12.5;
    let is_open = focus.has_popup() || focus.is_typing();
    let has_tabs = !is_open
        && page.controls.iter().any(|control| matches!(control.widget, Widget::Tab { .. }));
    let slides = control.is_some_and(|control| matches!(control.widget, Widget::Slider { .. }));
    let hints: [(&[Action], _, _); 4] = [
        (
            &[Action::Back],
            if screen == Screen::Viewer && !is_open { "MENU" } else { "BACK" },
            is_open || definition_of(screen).back(context).is_some(),
        ),
        (
            &[Action::Accept],
            if focus.is_typing() && !focus.has_popup() { "DONE" } else { "SELECT" },
            !slides,
        ),
        (&[Action::MenuRight, Action::MenuLeft], "ADJUST", slides),
        (&[Action::NextTab, Action::PreviousTab], "TABS", has_tabs),
    ];
    let strip = Rect::new(-2.0, STRIP_Y, width + 4.0, STAGE.max.y - STRIP_Y + 2.0);
    let mut parts = vec![Node::group(
        "strip",
        [
            flat(strip, 0.0, rgba(0x02060c, 0.94)),
            flat(Rect { max: strip.max.with_y(STRIP_Y + 1.5), ..strip }, 0.0, rgba(BRIGHT, 0.6)),
        ],
    )];
    let mut x = width - 16.0;
    for (actions, does, _) in hints.into_iter().filter(|(.., applies)| *applies) {
        x -= text(does, 13.0).width(context.assets.pack());
        parts.push(words(does, 13.0, 0xffffff, 200.0).moved(x, y));
        for button in actions.iter().filter_map(|action| {
            context.player.settings.bindings.nearest(*action, context.input.is_on_gamepad())
        }) {
            let name =
                text(button.label().trim_start_matches("PAD "), 11.0).coloured(rgba(GOLD, 1.0));
            let half = Vec2::new((name.width(context.assets.pack()) / 2.0 + 5.0).max(9.0), 9.0);
            x -= 2.0 * half.x + 6.0;
            let cap = frame(
                Rect { min: -half, max: half },
                if context.input.is_on_gamepad() { 9.0 } else { 3.0 },
                1.2,
                rgba(GOLD, 0.8),
            );
            parts.push(Node::group("", [cap, Node::text("", name)]).moved(x + half.x, y));
        }
        x -= 20.0;
    }
    parts.extend(control.map(|control| words(&control.about, 14.0, PALE, x - 16.0).moved(16.0, y)));
    Some(Node::group("hints", parts).moved(whole.min.x, whole.max.y - STAGE.max.y))
}

/// In the stage's top right corner, which no screen uses.
pub fn toast_node(message: &str, age_s: f32, context: Context) -> Node {
    let body = paragraph(&message.chars().take(200).collect::<String>(), 15.0, 380.0, context);
    let plate = Rect::new(860.0, 14.0, 406.0, 16.0 + 21.0 * body.children.len() as f32);
    let parts = [
        flat(plate, 4.0, rgba(0x04121f, 0.97)),
        frame(plate, 4.0, 1.3, rgba(GOLD, 0.9)),
        body.moved(873.0, 32.5),
    ];
    Node::group("toast", parts).animated(&TOAST, age_s)
}

const TOAST: Timeline = Timeline {
    rate_hz: 30.0,
    keys: &[
        Key::at(0, Ease::Jump).moved(0.0, -8.0).faded(0.2),
        Key::at(6, Ease::Out),
        Key::at(110, Ease::Linear),
        Key::at(120, Ease::Linear).faded(0.0),
    ],
    loops: false,
};
