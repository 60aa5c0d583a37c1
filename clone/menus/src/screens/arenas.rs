//! The choice of an arena.

use soccar_ui::widgets::Viewport;
use soccar_ui::widgets::skin::flat;

use crate::parts::matches::arena_name;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("arenas", page);

fn page(context: Context) -> Page {
    let mut page = sheet("ARENA");
    let grid = Grid::new([34.0, 100.0, 200.0, 134.0], 3, [210.0, 143.0]);
    let whole = grid.face();
    page.viewport = Some(Viewport { rect: sheet_row(100.0, 420.0), pitch: 143.0 });
    let mut arenas: Vec<_> = context.assets.arenas().collect();
    arenas.sort_by_key(|(id, _)| !id.starts_with(soccar_art::ids::STADIUM));
    for (rect, (id, level)) in grid.cells().zip(arenas) {
        let face = [
            context.thumbnails().arena(id, level, whole),
            flat(Rect::new(0.0, 108.0, 200.0, 26.0), 0.0, rgba(0x020814, 0.8)),
            words(arena_name(id), 16.0, 0xffffff, 180.0).moved(10.0, 121.0),
        ];
        let is_chosen = id.eq_ignore_ascii_case(&context.menus.draft.game.arena);
        let own = id.clone();
        let choose = handler(move |cx| {
            cx.menus.draft.game.arena.clone_from(&own);
            cx.menus.close();
        });
        page.add(
            Control::new(
                arena_name(id),
                rect,
                Widget::Tile { face: Node::group("", face), is_chosen },
                choose,
            )
            .scrolling(),
        );
    }
    footer(&mut page, []);
    page
}
