//! What several screens are laid out with.

use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::{BRIGHT, glowing, panel};
use soccar_ui::{Align, Node, Rect, Text, rgba};

use super::facts::{BACK_BUTTON, GARAGE_PANEL};
use super::{Act, Control, Page, Screen, Sight, act};
use crate::hud::style::{PALE, heading, text};

pub(super) const fn boxed([x, y, width, height]: [f32; 4]) -> Rect {
    Rect::new(x, y, width, height)
}

pub(super) fn opens(screen: Screen) -> Act {
    act(move |turn| turn.menus.open(screen))
}

pub(super) fn closes() -> Act {
    act(|turn| {
        turn.menus.close();
        turn.menus.sounds = vec![soccar_art::ids::BACK_SOUND];
    })
}

pub(super) fn title(words: Text) -> Node {
    let sigma = words.size / 9.0;
    glowing(Node::text("title", words.coloured(rgba(0xe6f6ff, 1.0))), sigma, rgba(BRIGHT, 0.9))
}

/// From its left.
pub(super) fn words(words: impl Into<String>, size: f32, rgb: u32, widest: f32) -> Node {
    Node::text("", text(words, size).aligned(Align::Left).coloured(rgba(rgb, 1.0)).within(widest))
}

/// From the left of its first row.
pub(super) fn paragraph(words: &str, size: f32, width: f32, sight: Sight) -> Node {
    let rows = text(words, size).aligned(Align::Left).coloured(rgba(PALE, 1.0)).wrapped(
        width,
        0.0,
        sight.assets.pack(),
    );
    Node::group(
        "",
        (0_u16..)
            .zip(rows)
            .map(|(index, row)| Node::text("", row).moved(0.0, f32::from(index) * size * 1.4)),
    )
}

/// A button that [`column`] will place.
pub(super) fn button(label: impl Into<String>, act: Act) -> Control {
    Control::new(label, Rect::default(), Widget::Button, act)
}

pub(super) fn column(page: &mut Page, first: Rect, buttons: impl IntoIterator<Item = Control>) {
    for (row, mut button) in (0_u8..).zip(buttons) {
        button.rect = first.moved(0.0, f32::from(row) * (first.size().y + 3.6));
        page.add(button);
    }
}

/// The row of buttons under a screen, which starts with BACK.
pub(super) fn footer(page: &mut Page, more: impl IntoIterator<Item = Control>) {
    for (place, mut button) in (0_u8..).zip([button("BACK", closes())].into_iter().chain(more)) {
        button.rect = boxed(BACK_BUTTON).moved(f32::from(place) * 139.8, 0.0);
        page.add(button);
    }
}

/// A page with the garage's panel, under a title.
pub(super) fn sheet(name: &str) -> Page {
    let mut page = Page::default();
    page.scenery.extend([
        panel(boxed(GARAGE_PANEL)),
        title(heading(name, 42.0).aligned(Align::Left)).moved(34.0, 54.0),
    ]);
    page
}

/// A tile that is only there to be read.
pub(super) fn card(id: String, rect: Rect, face: Node) -> Control {
    Control::new(
        "",
        rect,
        Widget::Tile { face, is_chosen: false },
        act(|turn| turn.menus.sounds.clear()),
    )
    .with_id(id)
}
