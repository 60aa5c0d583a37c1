//! A message from the host, shown when the game opens.

use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { backdrop: Backdrop::Dark, ..Definition::new("notice", page) };
const LONGEST_NOTICE: usize = 600;

fn page(context: Context) -> Page {
    let body: String =
        context.launch.notice.iter().flat_map(|text| text.chars()).take(LONGEST_NOTICE).collect();
    dialog(
        context,
        "PLEASE NOTE",
        &body.replace(char::is_control, " ").replace('`', "\""),
        vec![("OK", closes())],
    )
}
