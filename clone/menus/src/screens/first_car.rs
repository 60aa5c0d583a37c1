//! A new player picks their first car.

use soccar_art::catalogue::Slot;
use soccar_setup::{USUAL_NAME, tidy_name};

use crate::parts::front::enters;
use crate::parts::tiles;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("first-car", page);

fn page(context: Context) -> Page {
    let mut page = sheet("PICK YOUR FIRST CAR");
    let grid = Grid::new([34.0, 100.0, 200.0, 204.0], 3, [210.0, 214.0]);
    for (rect, item) in grid.cells().zip(Slot::Body.items()) {
        let mut tile = tiles::item(context, Slot::Body, Some(item), rect)
            .about("All six are yours: the garage changes it");
        tile.message.run = std::rc::Rc::new(|cx| {
            let name = Some(tidy_name(&cx.menus.name)).filter(|name| !name.is_empty());
            cx.player_mut().car.name = Some(name.unwrap_or(USUAL_NAME.into()));
            cx.player_mut().wear(Slot::Body, Some(item));
            let luck = cx.menus.name.bytes().map(u64::from).sum();
            cx.player_mut().earn_an_item(luck, |slot| {
                matches!(slot, Slot::Wheels | Slot::Topper | Slot::Decal)
            });
            (enters().run)(cx);
        });
        page.add(tile);
    }
    footer(&mut page, []);
    page
}
