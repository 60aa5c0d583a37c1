//! What most screens need. A screen's file begins with `use crate::prelude::*;`.

pub use soccar_ui::widgets::Widget;
pub use soccar_ui::{Align, Node, Rect, rgba};
pub use soccar_view::style::{GOLD, PALE, heading, text};

pub use crate::context::Context;
pub use crate::definition::{Back, Backdrop, Card, Definition, Tick, while_signed_in};
pub use crate::handler::{
    Control, Handler, Page, asks_host, both, calls, closes, confirms, handler, leaves, opens,
    requests, switches_to,
};
pub use crate::layout::dialog::dialog;
pub use crate::layout::form::Form;
pub use crate::layout::grid::Grid;
pub use crate::layout::{
    boxed, button, column, footer, paragraph, sheet, sheet_buttons, sheet_row, sheet_rows, title,
    words,
};
pub use crate::question::Question;
pub use crate::screen::Screen;
