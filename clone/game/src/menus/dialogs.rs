//! Boxes with a few words, and a button or two.

use soccar_ui::Rect;
use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::panel;

use super::layout::*;
use super::{Act, Control, Page, Sight, act};
use crate::Opening;
use crate::hud::style::heading;

const LONGEST_NOTICE: usize = 600;

pub(super) fn dialog(sight: Sight, name: &str, body: &str, buttons: Vec<(&str, Act)>) -> Page {
    let (body, mut page) = (paragraph(body, 18.0, 560.0, sight), Page::default());
    let height = 150.0 + 25.2 * body.children.len() as f32;
    let top = 350.0 - height / 2.0;
    page.scenery.extend([
        panel(Rect::new(330.0, top, 620.0, height)),
        title(heading(name, 32.0).within(560.0)).moved(640.0, top + 38.0),
        body.moved(360.0, top + 86.0),
    ]);
    let left = 645.0 - 90.0 * buttons.len() as f32;
    for (place, (label, act)) in (0_u8..).zip(buttons) {
        page.add(Control::new(
            label,
            Rect::new(left + 180.0 * f32::from(place), top + height - 50.0, 170.0, 30.0),
            Widget::Plate,
            act,
        ));
    }
    page
}

pub(super) fn leaves() -> Act {
    act(|turn| turn.start(Some(Opening::MainMenu), turn.setup.alone()))
}

pub(super) fn notice(sight: Sight) -> Page {
    let body: String =
        sight.setup.notice.iter().flat_map(|text| text.chars()).take(LONGEST_NOTICE).collect();
    dialog(
        sight,
        "PLEASE NOTE",
        &body.replace(char::is_control, " ").replace('`', "\""),
        vec![("OK", closes())],
    )
}

pub(super) fn credits(sight: Sight) -> Page {
    let body = "soccar is free software, under the MIT licence, and its art and sounds are its own. The physics is RocketSim. \
        The typefaces are Exo 2 and Noto, under the Open Font License. It is not affiliated with Psyonix or Epic Games.";
    dialog(sight, "CREDITS", body, vec![("OK", closes())])
}
