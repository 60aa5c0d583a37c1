//! What pages are laid out with. Everything is placed on a stage of 1280 by 720, which is scaled to fit the frame.

pub mod dialog;
pub mod form;
pub mod grid;

use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::{BRIGHT, glowing, panel};
use soccar_ui::{Align, Node, Rect, Text, rgba};
use soccar_view::style::{PALE, heading, text};

use crate::context::Context;
use crate::facts::{BACK_BUTTON, GARAGE_PANEL};
use crate::handler::{Control, Handler, Page, closes, handler};
use grid::Grid;

pub const fn boxed([x, y, width, height]: [f32; 4]) -> Rect {
    Rect::new(x, y, width, height)
}

pub fn title(words: Text) -> Node {
    let sigma = words.size / 9.0;
    glowing(Node::text("title", words.coloured(rgba(0xe6f6ff, 1.0))), sigma, rgba(BRIGHT, 0.9))
}

/// A line of text, from its left end. It is squeezed if it would be wider than `widest`.
pub fn words(words: impl Into<String>, size: f32, rgb: u32, widest: f32) -> Node {
    Node::text("", text(words, size).aligned(Align::Left).coloured(rgba(rgb, 1.0)).within(widest))
}

/// Text that wraps at `width`, from the left end of its first row.
pub fn paragraph(words: &str, size: f32, width: f32, context: Context) -> Node {
    let rows = text(words, size).aligned(Align::Left).coloured(rgba(PALE, 1.0)).wrapped(
        width,
        0.0,
        context.assets.pack(),
    );
    Node::group(
        "",
        (0_u16..)
            .zip(rows)
            .map(|(index, row)| Node::text("", row).moved(0.0, f32::from(index) * size * 1.4)),
    )
}

/// A button with no place yet. [`column()`], [`sheet_buttons`] and [`footer`] give it one.
pub fn button(label: impl Into<String>, handler: Handler) -> Control {
    Control::new(label, Rect::default(), Widget::Button, handler)
}

/// Places `buttons` one under another, the first at `first`.
pub fn column(page: &mut Page, first: Rect, buttons: impl IntoIterator<Item = Control>) {
    for (row, mut button) in (0_u8..).zip(buttons) {
        button.rect = first.moved(0.0, f32::from(row) * (first.size().y + 3.6));
        page.add(button);
    }
}

/// The row of buttons under a screen, which starts with BACK.
pub fn footer(page: &mut Page, more: impl IntoIterator<Item = Control>) {
    for (place, mut button) in (0_u8..).zip([button("BACK", closes())].into_iter().chain(more)) {
        button.rect = boxed(BACK_BUTTON).moved(f32::from(place) * 139.8, 0.0);
        page.add(button);
    }
}

/// A page with a panel on the left and a title. The car in the showroom stands to its right.
pub fn sheet(name: &str) -> Page {
    let mut page = Page::default();
    page.scenery.extend([
        panel(boxed(GARAGE_PANEL)),
        title(heading(name, 42.0).aligned(Align::Left)).moved(34.0, 54.0),
    ]);
    page
}

/// A tile that is only there to be read.
pub fn card(id: String, rect: Rect, face: Node) -> Control {
    Control::new(
        "",
        rect,
        Widget::Tile { face, is_chosen: false },
        handler(|cx| cx.menus.sounds.clear()),
    )
    .with_id(id)
}

/// Where the rows of a [`sheet`] begin, and how wide they are.
pub const SHEET_LEFT: f32 = 34.0;
pub const SHEET_WIDTH: f32 = 620.0;

/// A column of tall buttons across a [`sheet`], from `top`.
pub fn sheet_buttons(page: &mut Page, top: f32, buttons: impl IntoIterator<Item = Control>) {
    column(page, Rect::new(SHEET_LEFT, top, SHEET_WIDTH, 48.0), buttons);
}

/// A row across a [`sheet`].
pub const fn sheet_row(top: f32, height: f32) -> Rect {
    Rect::new(SHEET_LEFT, top, SHEET_WIDTH, height)
}

/// A column of rows across a [`sheet`], from `top`.
pub const fn sheet_rows(top: f32, height: f32, pitch: f32) -> Grid {
    Grid::column([SHEET_LEFT, top, SHEET_WIDTH, height], pitch)
}
