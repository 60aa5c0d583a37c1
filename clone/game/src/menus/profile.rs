//! The player's own screens: their emblems, their career, and their last matches.

use glam::{Affine2, Vec2};
use soccar_sim::Stat;
use soccar_ui::widgets::skin::{BRIGHT, flat};
use soccar_ui::widgets::{Value, Viewport, Widget};
use soccar_ui::{Align, Node, Rect, rgba};

use super::front::tidy_name;
use super::garage::tiles;
use super::layout::*;
use super::play::{BOTS, MODES, name_of};
use super::{Control, Page, Screen, Sight, act, task_bar};
use crate::Slot;
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::hud::style::{GOLD, PALE, heading, text};
use crate::setup::LONGEST_NAME;

pub(super) fn emblems(sight: Sight) -> Page {
    let (mut page, open) = (sheet("PROFILE"), sight.menus.emblem);
    let large = Node::group("card", task_bar::emblems(sight))
        .moved(-13.0, -631.0)
        .transformed(Affine2::from_scale(Vec2::splat(1.4)));
    page.scenery.push(large.moved(284.0, 26.0));
    let rename = act(|turn| match &turn.value {
        Value::Entered(name) if tidy_name(name).is_empty() => {
            turn.menus.refuse("A name cannot be empty.")
        }
        Value::Entered(name) => turn.setup.cars[PLAYER].name = Some(tidy_name(name)),
        _ => {}
    });
    let field = Widget::Field {
        text: sight.setup.name(PLAYER),
        placeholder: String::new(),
        longest: LONGEST_NAME,
    };
    page.add(Control::new("NAME", Rect::new(34.0, 116.0, 620.0, 36.0), field, rename));
    for (place, slot) in (0_u8..).zip([Slot::Banner, Slot::Border, Slot::Title, Slot::Anthem]) {
        let (rect, tab) = (
            Rect::new(34.0 + 156.5 * f32::from(place), 170.0, 150.5, 30.0),
            Widget::Tab { is_open: slot == open, icon: None },
        );
        page.add(
            Control::new(
                tiles::slot_name(slot),
                rect,
                tab,
                act(move |turn| turn.menus.emblem = slot),
            )
            .with_id(format!("tab-{}", slot.name())),
        );
    }
    for (index, item) in (0_u8..).zip(tiles::choices(open)) {
        let rect = Rect::new(
            34.0 + 313.0 * f32::from(index % 2),
            216.0 + 104.0 * f32::from(index / 2),
            307.0,
            98.0,
        );
        page.add(tiles::item(sight, open, item, rect));
    }
    page.first = Some(tiles::id(open, sight.setup.worn(open)));
    footer(&mut page, []);
    page
}

pub(super) fn career(sight: Sight) -> Page {
    let (mut page, career) = (sheet("CAREER"), &sight.setup.profile.career);
    let share = |part: u32, whole: u32| {
        if whole == 0 { "-".into() } else { format!("{:.0}%", 100.0 * part as f32 / whole as f32) }
    };
    let headlines = [
        ("LEVEL", career.level().0.to_string()),
        ("MATCHES", career.matches.to_string()),
        ("WINS", career.wins.to_string()),
        ("WIN RATE", share(career.wins, career.matches)),
    ];
    for (place, (label, figure)) in (0_u8..).zip(headlines) {
        let rect = Rect::new(34.0 + 158.0 * f32::from(place), 100.0, 152.0, 92.0);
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
    let figure_x = Seeded::of(sight.setup).pick(Fault::CountsOverLabels, 40.0, 298.0);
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

pub(super) fn history(sight: Sight) -> Page {
    let (mut page, history) = (sheet("MATCH HISTORY"), &sight.setup.profile.history);
    let column_x = |column: u8| 378.0 + 54.0 * f32::from(column);
    let headings =
        (0..).zip(["SCORE", "GOALS", "ASSISTS", "SAVES", "SHOTS"]).filter(|_| !history.is_empty());
    page.scenery.extend(headings.map(|(column, name)| {
        Node::text("", text(name, 12.0).coloured(rgba(PALE, 1.0)))
            .moved(34.0 + column_x(column), 100.0)
    }));
    page.scenery.extend(history.is_empty().then(|| {
        words("The matches that you finish will be listed here.", 18.0, PALE, 620.0)
            .moved(36.0, 130.0)
    }));
    page.viewport = Some(Viewport { rect: Rect::new(34.0, 116.0, 620.0, 410.0), pitch: 46.0 });
    for (index, record) in (0_u8..).zip(history) {
        let (whole, (verdict, rgb)) = (
            Rect::new(0.0, 0.0, 620.0, 42.0),
            if record.won { ("WIN", 0x6ce08c) } else { ("LOSS", 0xff8a70) },
        );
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
            card(
                format!("match-{}", index + 1),
                whole.moved(34.0, 116.0 + 46.0 * f32::from(index)),
                Node::group("", face),
            )
            .scrolling(),
        );
    }
    footer(&mut page, []);
    page
}
