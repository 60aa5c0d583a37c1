//! What stays round a screen: the player's card, the strip of hints, and a toast.

use glam::{Affine2, Vec2};
use soccar_ui::widgets::skin::{BRIGHT, flat, frame, shaded};
use soccar_ui::widgets::{Focus, STAGE, Widget};
use soccar_ui::{Ease, Key, Node, Rect, Timeline, rgba};

use super::facts::{AVATAR, BANNER, STRIP_Y};
use super::layout::{boxed, paragraph, words};
use super::{Page, Screen, Sight};
use crate::game::PLAYER;
use crate::hud::overlays::label;
use crate::hud::style::{GOLD, PALE, initial, lettering, text};
use crate::items::palettes::ACCENTS;
use crate::{Action, Item, Slot};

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

/// Round `rect`. Its corners grow with `weight`, and only its sides stretch.
pub(super) fn border(item: &Item, rect: Rect, weight: f32) -> Node {
    let side = 48.0 * weight;
    let picture = Node::bitmap("", Slot::Border.content_id(item), Rect::new(0.0, 0.0, side, side));
    picture
        .sliced(Rect::new(0.0, 0.0, side, side).inset(side / 3.0))
        .transformed(Affine2::from_scale(rect.size() / side))
        .moved(rect.min.x, rect.min.y)
}

/// The player's avatar and banner, where the stage's task bar has them.
pub(super) fn emblems(sight: Sight) -> Vec<Node> {
    let (profile, name, avatar, banner) =
        (&sight.setup.profile, sight.setup.name(PLAYER), boxed(AVATAR), boxed(BANNER));
    let accent = rgba(ACCENTS[usize::from(sight.setup.cars[PLAYER].loadout.accent)], 1.0);
    let tints = [0.6, 0.9].map(|share| accent.lerp(rgba(0x06204a, 1.0), share));
    let left = |words: String, size: f32| {
        lettering(text(words, size).aligned(soccar_ui::Align::Left).within(banner.size().x - 16.0))
    };
    let mut parts = Vec::from_iter(
        profile
            .emblem(Slot::Banner)
            .map(|item| Node::bitmap("banner", Slot::Banner.content_id(item), banner)),
    );
    let face = [
        shaded(avatar.inset(2.0), 3.0, tints),
        Node::text("", text(initial(&name), 28.0).within(40.0))
            .moved(avatar.centre().x, avatar.centre().y),
    ];
    parts.push(Node::group(
        "avatar",
        face.into_iter().chain(profile.emblem(Slot::Border).map(|item| border(item, avatar, 1.0))),
    ));
    parts.push(left(name.clone(), 17.0).moved(banner.min.x + 8.0, banner.min.y + 14.0));
    let special = sight
        .account
        .holdings()
        .special_title()
        .map(|(_, ware)| (&ware.info.label, ware.info.color));
    parts.extend(special.or(profile.emblem(Slot::Title).map(|item| (&item.name, 0))).map(
        |(label, rgb)| {
            let mut title = left(label.to_uppercase(), 11.0);
            title.colour.multiply = rgba(if rgb == 0 { 0xffffff } else { rgb }, 1.0);
            title.faded(0.85).moved(banner.min.x + 8.0, banner.min.y + 32.0)
        },
    ));
    parts
}

/// In the bottom left corner of the `whole` frame.
pub(super) fn card(sight: Sight, whole: Rect) -> Node {
    let ((level, share), banner) = (sight.setup.profile.career.level(), boxed(BANNER));
    let bar =
        |share: f32| Rect::new(banner.min.x + 2.0, 684.0, (banner.size().x - 2.0) * share, 5.0);
    let mut parts = vec![flat(
        Rect::new(-2.0, 671.0, whole.size().x + 4.0, STRIP_Y - 671.0),
        0.0,
        rgba(0x02060c, 0.6),
    )];
    parts.extend(emblems(sight));
    parts.extend([
        flat(bar(1.0), 0.0, rgba(0x4a2c10, 1.0)),
        flat(bar(share), 0.0, rgba(0xffb030, 1.0)),
        words(format!("LEVEL {level}"), 14.0, GOLD, 130.0).moved(banner.max.x + 10.0, 684.0),
    ]);
    Node::group("task-bar", parts).moved(whole.min.x, whole.max.y - STAGE.max.y)
}

/// Along the bottom: help on the control that has the focus, and the buttons of the device in use.
pub(super) fn strip(sight: Sight, page: &Page, focus: &Focus, whole: Rect) -> Option<Node> {
    let screen = sight.menus.screen().filter(|screen| {
        let is_hidden =
            *screen == Screen::Viewer && sight.viewer.is_some_and(|viewer| !viewer.shows_controls);
        !is_hidden && !matches!(screen, Screen::Title | Screen::Loading | Screen::Binding { .. })
    })?;
    let (control, width, y) = (focus.control(page), whole.size().x, STRIP_Y + 12.5);
    let is_open = focus.has_popup() || focus.is_typing();
    let has_tabs = !is_open
        && page.controls.iter().any(|control| matches!(control.widget, Widget::Tab { .. }));
    let slides = control.is_some_and(|control| matches!(control.widget, Widget::Slider { .. }));
    let hints: [(&[Action], _, _); 4] = [
        (
            &[Action::Back],
            if screen == Screen::Viewer && !is_open { "MENU" } else { "BACK" },
            is_open || screen.back(sight.setup, sight.account).is_some(),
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
        x -= text(does, 13.0).width(sight.assets.pack());
        parts.push(words(does, 13.0, 0xffffff, 200.0).moved(x, y));
        for button in actions
            .iter()
            .filter_map(|action| sight.setup.bindings.nearest(*action, sight.on_gamepad))
        {
            let name =
                text(label(button).trim_start_matches("PAD "), 11.0).coloured(rgba(GOLD, 1.0));
            let half = Vec2::new((name.width(sight.assets.pack()) / 2.0 + 5.0).max(9.0), 9.0);
            x -= 2.0 * half.x + 6.0;
            let cap = frame(
                Rect { min: -half, max: half },
                if sight.on_gamepad { 9.0 } else { 3.0 },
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
pub(super) fn toast(message: &str, age_s: f32, sight: Sight) -> Node {
    let body = paragraph(&message.chars().take(200).collect::<String>(), 15.0, 380.0, sight);
    let plate = Rect::new(860.0, 14.0, 406.0, 16.0 + 21.0 * body.children.len() as f32);
    let parts = [
        flat(plate, 4.0, rgba(0x04121f, 0.97)),
        frame(plate, 4.0, 1.3, rgba(GOLD, 0.9)),
        body.moved(873.0, 32.5),
    ];
    Node::group("toast", parts).animated(&TOAST, age_s)
}
