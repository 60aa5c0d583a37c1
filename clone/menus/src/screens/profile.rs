//! The player's name, banner, border, title and anthem.

use glam::{Affine2, Vec2};
use soccar_art::catalogue::Slot;
use soccar_controls::PLAYER;
use soccar_setup::{LONGEST_NAME, tidy_name};
use soccar_ui::widgets::Value;

use crate::parts::card::player_emblems;
use crate::parts::tiles;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("profile", page);

fn page(context: Context) -> Page {
    let mut page = sheet("PROFILE");
    let open = context.menus.emblem;
    let large = Node::group("card", player_emblems(context))
        .moved(-13.0, -631.0)
        .transformed(Affine2::from_scale(Vec2::splat(1.4)));
    page.scenery.push(large.moved(284.0, 26.0));
    let rename = handler(|cx| match cx.value.clone() {
        Value::Entered(name) if tidy_name(&name).is_empty() => {
            cx.menus.refuse("A name cannot be empty.")
        }
        Value::Entered(name) => cx.player_mut().car.name = Some(tidy_name(&name)),
        _ => {}
    });
    let field = Widget::Field {
        text: context.config.name(PLAYER),
        placeholder: String::new(),
        longest: LONGEST_NAME,
    };
    page.add(Control::new("NAME", sheet_row(116.0, 36.0), field, rename));
    let tabs = Grid::row([34.0, 170.0, 150.5, 30.0], 156.5);
    for (rect, slot) in tabs.cells().zip([Slot::Banner, Slot::Border, Slot::Title, Slot::Anthem]) {
        let tab = Widget::Tab { is_open: slot == open, icon: None };
        page.add(
            Control::new(
                tiles::slot_name(slot),
                rect,
                tab,
                handler(move |cx| cx.menus.emblem = slot),
            )
            .with_id(format!("tab-{}", slot.name())),
        );
    }
    let grid = Grid::new([34.0, 216.0, 307.0, 98.0], 2, [313.0, 104.0]);
    for (rect, item) in grid.cells().zip(tiles::choices(open)) {
        page.add(tiles::item(context, open, item, rect));
    }
    page.first = Some(tiles::id(open, context.player.worn(open)));
    footer(&mut page, []);
    page
}
