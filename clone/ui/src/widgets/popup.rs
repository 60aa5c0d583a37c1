//! What opens over a page: a drop-down's options, and a keyboard for a gamepad.

use glam::Vec2;

use super::{Control, Field, Page, STAGE, Widget, slug};
use crate::Rect;

const MOST_ROWS: usize = 12;
const KEYS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm._!"];

/// Below `well`, or as near as the stage allows. Each message is an option's index.
pub(super) fn options(well: Rect, options: &[String], chosen: Option<usize>) -> Page<usize> {
    let columns = options.len().div_ceil(MOST_ROWS).max(1);
    let wide = well.size().x.min((STAGE.size().x - 16.0) / columns as f32);
    let rows = options.len().div_ceil(columns);
    let cell = Vec2::new(wide, 26.0);
    let size = cell * Vec2::new(columns as f32, rows as f32);
    let corner =
        Vec2::new(well.min.x, well.max.y + 5.0).min(STAGE.max - Vec2::new(8.0, 30.0) - size);
    let mut page = Page { first: chosen.map(|index| slug(&options[index])), ..Page::default() };
    for (index, option) in options.iter().enumerate() {
        let min = corner + cell * Vec2::new((index / rows) as f32, (index % rows) as f32);
        page.add(Control::new(
            option,
            Rect { min, max: min + cell }.inset(1.0),
            Widget::Plate,
            index,
        ));
    }
    page
}

#[derive(Clone, Copy)]
pub(super) enum Key {
    Types(char),
    Case,
    Done,
}

pub(super) fn keyboard(in_capitals: bool) -> Page<Key> {
    let mut page = Page { first: Some("key-q".into()), ..Page::default() };
    let key = |column: usize, row: usize, wide: f32| {
        Rect::new(720.0 + 46.0 * column as f32, 484.0 + 38.0 * row as f32, 46.0 * wide - 4.0, 34.0)
    };
    for (row, letters) in KEYS.into_iter().enumerate() {
        for (column, letter) in letters.chars().enumerate() {
            let typed = if in_capitals { letter.to_ascii_uppercase() } else { letter };
            page.add(
                Control::new(typed, key(column, row, 1.0), Widget::Plate, Key::Types(typed))
                    .with_id(format!("key-{letter}")),
            );
        }
    }
    for (label, column, wide, message) in [
        ("CASE", 0, 2.0, Key::Case),
        ("SPACE", 2, 4.0, Key::Types(' ')),
        ("ERASE", 6, 2.0, Key::Types(Field::ERASE)),
        ("DONE", 8, 2.0, Key::Done),
    ] {
        page.add(Control::new(label, key(column, KEYS.len(), wide), Widget::Plate, message));
    }
    page
}
