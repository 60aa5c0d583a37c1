//! The lists and the text of a backend's screens.

use soccar_ui::widgets::Viewport;
use soccar_ui::widgets::skin::{BRIGHT, flat};

use crate::prelude::*;

pub const GOOD: u32 = 0x6ce08c;
pub const BAD: u32 = 0xff8a70;
pub const ROW: Rect = Rect::new(0.0, 0.0, 620.0, 42.0);
const PITCH: f32 = 46.0;

pub fn duration(seconds: u64) -> String {
    match seconds {
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

pub fn centred(words: impl Into<String>, size: f32, rgb: u32, widest: f32) -> Node {
    Node::text("", text(words, size).coloured(rgba(rgb, 1.0)).within(widest))
}

pub fn at_right(words: impl Into<String>, size: f32, rgb: u32, widest: f32) -> Node {
    Node::text("", text(words, size).aligned(Align::Right).coloured(rgba(rgb, 1.0)).within(widest))
}

/// A player in a list, with a note on them.
pub fn person_row(name: &str, note: &str, rgb: u32) -> Node {
    let parts = [
        flat(ROW, 4.0, rgba(BRIGHT, 0.1)),
        flat(Rect::new(12.0, 16.0, 10.0, 10.0), 5.0, rgba(rgb, 1.0)),
        words(name, 19.0, 0xffffff, 300.0).moved(34.0, 21.0),
        at_right(note, 15.0, rgb, 260.0).moved(608.0, 21.0),
    ];
    Node::group("", parts)
}

pub struct Row {
    pub id: String,
    pub label: String,
    pub face: Node,
    pub handler: Handler,
}

impl Row {
    pub fn to_read(id: String, face: Node) -> Self {
        Self { id, label: String::new(), face, handler: handler(|cx| cx.menus.sounds.clear()) }
    }
}

/// It scrolls, from `top` to the foot of the sheet.
pub fn add_list(page: &mut Page, top: f32, rows: Vec<Row>, if_empty: &str) {
    let seen = ((532.0 - top) / PITCH).floor();
    page.viewport = Some(Viewport { rect: sheet_row(top, seen * PITCH - 4.0), pitch: PITCH });
    page.scenery.extend(
        rows.is_empty().then(|| words(if_empty, 17.0, PALE, 620.0).moved(36.0, top + 20.0)),
    );
    for (rect, Row { id, label, face, handler }) in
        sheet_rows(top, ROW.size().y, PITCH).cells().zip(rows)
    {
        let tile = Widget::Tile { face, is_chosen: false };
        page.add(Control::new(label, rect, tile, handler).with_id(id).scrolling());
    }
}
