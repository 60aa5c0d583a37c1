//! The totals of the player's offline matches.

use soccar_faults::Fault;
use soccar_sim::Stat;
use soccar_ui::widgets::skin::{BRIGHT, flat};

use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("career", page);

fn page(context: Context) -> Page {
    let mut page = sheet("CAREER");
    let career = &context.player.profile.career;
    let share = |part: u32, whole: u32| {
        if whole == 0 { "-".into() } else { format!("{:.0}%", 100.0 * part as f32 / whole as f32) }
    };
    let headlines = [
        ("LEVEL", career.level().0.to_string()),
        ("MATCHES", career.matches.to_string()),
        ("WINS", career.wins.to_string()),
        ("WIN RATE", share(career.wins, career.matches)),
    ];
    let row = Grid::row([34.0, 100.0, 152.0, 92.0], 158.0);
    for (rect, (label, figure)) in row.cells().zip(headlines) {
        page.scenery.extend([
            flat(rect, 4.0, rgba(BRIGHT, 0.12)),
            Node::text("", text(label, 14.0).coloured(rgba(PALE, 1.0)))
                .moved(rect.centre().x, 120.0),
            Node::text("", heading(figure, 42.0).within(140.0).coloured(rgba(GOLD, 1.0)))
                .moved(rect.centre().x, 160.0),
        ]);
    }
    #[rustfmt::skip]
    let counted = [
        ("GOALS", Stat::Goal), ("ASSISTS", Stat::Assist), ("SAVES", Stat::Save), ("SHOTS", Stat::Shot), ("MVPS", Stat::Mvp),
        ("EPIC SAVES", Stat::EpicSave), ("AERIAL GOALS", Stat::AerialGoal), ("LONG GOALS", Stat::LongGoal), ("OVERTIME GOALS", Stat::OvertimeGoal),
        ("HAT TRICKS", Stat::HatTrick), ("CLEARS", Stat::Clear), ("CENTRES", Stat::Centre), ("DEMOLITIONS", Stat::Demolition),
        ("BALL TOUCHES", Stat::Touch), ("BOOST PADS", Stat::Pickup),
    ];
    let derived = [
        ("POINTS", career.points.to_string()),
        ("GOALS PER SHOT", share(career.count(Stat::Goal), career.count(Stat::Shot))),
        ("TIME PLAYED", format!("{} H {} MIN", career.seconds / 3600, career.seconds / 60 % 60)),
    ];
    let figure_x = context.fault.pick(Fault::CountsOverLabels, 40.0, 298.0);
    for (index, (label, figure)) in (0_u8..).zip(
        counted
            .map(|(label, stat)| (label, career.count(stat).to_string()))
            .into_iter()
            .chain(derived),
    ) {
        let row = [
            flat(Rect::new(0.0, -15.0, 310.0, 30.0), 3.0, rgba(BRIGHT, 0.06)),
            words(label, 15.0, PALE, 150.0).moved(12.0, 0.0),
            Node::text("", text(figure, 17.0).aligned(Align::Right).within(130.0))
                .moved(figure_x, 0.0),
        ];
        page.scenery.push(
            Node::group("", row)
                .moved(34.0 + 316.0 * f32::from(index / 9), 226.0 + 35.0 * f32::from(index % 9)),
        );
    }
    footer(&mut page, [button("HISTORY", opens(Screen::History))]);
    page
}
