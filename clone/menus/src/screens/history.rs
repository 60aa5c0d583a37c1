//! The player's last offline matches.

use soccar_ui::widgets::Viewport;
use soccar_ui::widgets::skin::flat;

use crate::layout::card;
use crate::parts::matches::{BOTS, MODES, name_of};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("history", page);

fn page(context: Context) -> Page {
    let mut page = sheet("MATCH HISTORY");
    let history = &context.player.profile.history;
    let column_x = |column: u8| 378.0 + 54.0 * f32::from(column);
    if history.is_empty() {
        let hint = words("The matches that you finish will be listed here.", 18.0, PALE, 620.0);
        page.scenery.push(hint.moved(36.0, 130.0));
    } else {
        for (column, name) in (0..).zip(["SCORE", "GOALS", "ASSISTS", "SAVES", "SHOTS"]) {
            let heading = Node::text("", text(name, 12.0).coloured(rgba(PALE, 1.0)));
            page.scenery.push(heading.moved(34.0 + column_x(column), 100.0));
        }
    }
    page.viewport = Some(Viewport { rect: sheet_row(116.0, 410.0), pitch: 46.0 });
    let rows = sheet_rows(116.0, 42.0, 46.0);
    let whole = rows.face();
    for (index, record) in history.iter().enumerate() {
        let (verdict, rgb) = if record.won { ("WIN", 0x6ce08c) } else { ("LOSS", 0xff8a70) };
        let mut face = vec![
            flat(whole, 4.0, rgba(rgb, 0.12)),
            words(verdict, 18.0, rgb, 60.0).moved(12.0, 21.0),
            words(format!("{} - {}", record.score[0], record.score[1]), 20.0, 0xffffff, 84.0)
                .moved(76.0, 21.0),
            words(
                format!("{0}V{0} {1}", record.team_size, name_of(&MODES, record.mode)),
                15.0,
                0xffffff,
                170.0,
            )
            .moved(170.0, 14.0),
            words(format!("{} BOTS", name_of(&BOTS, record.bots)), 12.0, PALE, 170.0)
                .moved(170.0, 31.0),
        ];
        let figures =
            (0..).zip([record.points, record.goals, record.assists, record.saves, record.shots]);
        face.extend(figures.map(|(column, figure)| {
            Node::text("", text(figure.to_string(), 17.0).within(50.0))
                .moved(column_x(column), 21.0)
        }));
        page.add(
            card(format!("match-{}", index + 1), rows.cell(index), Node::group("", face))
                .scrolling(),
        );
    }
    footer(&mut page, []);
    page
}
