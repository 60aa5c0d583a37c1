//! The tabs and the figures of a backend's screens.

use soccar_ui::widgets::skin::{BRIGHT, flat};
use soccar_ui::widgets::slug;

use super::lists::{ROW, at_right, centred};
use crate::layout::SHEET_LEFT;
use crate::prelude::*;

/// Under a sheet's title. Each has its name, and whether it is open.
pub fn tabs(page: &mut Page, tabs: Vec<(String, bool, Handler)>, width: f32) {
    let pitch = (width + 6.0) / tabs.len() as f32;
    let row = Grid::row([SHEET_LEFT, 88.0, pitch - 6.0, 30.0], pitch);
    for (rect, (name, is_open, handler)) in row.cells().zip(tabs) {
        let id = format!("tab-{}", slug(&name));
        page.add(
            Control::new(name, rect, Widget::Tab { is_open, icon: None }, handler).with_id(id),
        );
    }
}

/// A row of them across a sheet, each under its name.
pub fn figures(page: &mut Page, top: f32, figures: &[(&str, String)]) {
    let pitch = 626.0 / figures.len() as f32;
    for (place, (name, figure)) in (0_u8..).zip(figures) {
        let parts = [
            flat(Rect::new(3.0 - pitch / 2.0, 0.0, pitch - 6.0, 76.0), 4.0, rgba(BRIGHT, 0.12)),
            centred(*name, 13.0, PALE, pitch - 14.0).moved(0.0, 17.0),
            Node::text(
                "figure",
                heading(figure, 34.0).within(pitch - 14.0).coloured(rgba(GOLD, 1.0)),
            )
            .moved(0.0, 50.0),
        ];
        page.scenery.push(
            Node::group(slug(name), parts).moved(31.0 + pitch * (f32::from(place) + 0.5), top),
        );
    }
}

/// A list's row with a line and a remark at each end.
pub fn two_lines(left: [&str; 2], right: [&str; 2], rgb: u32) -> Node {
    let parts = [
        flat(ROW, 4.0, rgba(BRIGHT, 0.1)),
        words(left[0], 17.0, 0xffffff, 350.0).moved(12.0, 13.0),
        words(left[1], 12.5, PALE, 350.0).moved(12.0, 32.0),
        at_right(right[0], 15.0, rgb, 235.0).moved(608.0, 13.0),
        at_right(right[1], 12.5, PALE, 235.0).moved(608.0, 32.0),
    ];
    Node::group("", parts)
}

pub fn ago(seconds: i64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) => format!(
            "{} {unit}{} ago",
            seconds / length,
            if seconds < 2 * length { "" } else { "s" }
        ),
        None => "Just now".into(),
    }
}
