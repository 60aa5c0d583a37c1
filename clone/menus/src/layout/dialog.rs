//! Boxes with a few words, and a button or two.

use soccar_ui::Rect;
use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::panel;
use soccar_view::style::heading;

use super::grid::Grid;
use super::{paragraph, title};
use crate::context::Context;
use crate::handler::{Control, Handler, Page};

pub fn dialog(context: Context, name: &str, body: &str, buttons: Vec<(&str, Handler)>) -> Page {
    let body = paragraph(body, 18.0, 560.0, context);
    let mut page = Page::default();
    let height = 150.0 + 25.2 * body.children.len() as f32;
    let top = 350.0 - height / 2.0;
    page.scenery.extend([
        panel(Rect::new(330.0, top, 620.0, height)),
        title(heading(name, 32.0).within(560.0)).moved(640.0, top + 38.0),
        body.moved(360.0, top + 86.0),
    ]);
    let left = 645.0 - 90.0 * buttons.len() as f32;
    let row = Grid::row([left, top + height - 50.0, 170.0, 30.0], 180.0);
    for (rect, (label, handler)) in row.cells().zip(buttons) {
        page.add(Control::new(label, rect, Widget::Plate, handler));
    }
    page
}
