//! The results of a training pack.

use soccar_ui::widgets::skin::{flat, panel};

use crate::parts::in_match::{BUTTON, headline, notice_of_item};
use crate::parts::matches::starts_pack;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { back: Back::Never, ..Definition::new("training-results", page) };

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let Some(training) = context.training() else {
        return Page::default();
    };
    let pack = training.pack;
    let count = training.pack.shots.len();
    let best = context.player.profile.training.get(&pack.id).copied().unwrap_or(0);
    let verdict = if training.score()[0] >= pack.pass {
        "PASSED".into()
    } else {
        format!("{} TO PASS", pack.pass)
    };
    page.scenery.extend([
        headline(&pack.name),
        panel(Rect::new(440.0, 200.0, 520.0, 260.0)),
        title(heading(format!("{} / {count}", training.score()[0]), 96.0)).moved(700.0, 280.0),
        Node::text(
            "",
            text(format!("{verdict}     YOUR BEST: {best}"), 18.0).coloured(rgba(PALE, 1.0)),
        )
        .moved(700.0, 425.0),
    ]);
    for (shot, made) in (0_u8..).zip(&training.made) {
        let x = 701.0 + 50.0 * (f32::from(shot) - count as f32 / 2.0);
        let (rgb, mark) = if *made { (0x2c9a48, "MADE") } else { (0x8c2c28, "MISSED") };
        page.scenery.extend([
            flat(Rect::new(x, 352.0, 48.0, 34.0), 4.0, rgba(rgb, 1.0)),
            Node::text("", text(mark, 12.0).within(44.0)).moved(x + 24.0, 369.0),
        ]);
    }
    page.scenery.extend(notice_of_item(context, 46.0, 420.0));
    column(
        &mut page,
        BUTTON,
        [
            button("TRY AGAIN", starts_pack(pack)),
            button("OTHER PACKS", opens(Screen::Training)),
            button("EXIT TO MAIN MENU", leaves()),
        ],
    );
    page
}
