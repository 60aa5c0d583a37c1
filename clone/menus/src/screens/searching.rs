//! The wait for a match.

use soccar_psynet::Playlist;
use soccar_psynet::facts::SEARCH_OPEN_S;
use soccar_psynet::services::CancelMatchmaking;
use soccar_setup::Opening;
use soccar_ui::widgets::skin::{BRIGHT, flat};

use crate::parts::lists::{centred, duration};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(|_, account| account.searched_s().is_some()),
    ..Definition::new("searching", page)
};

fn page(context @ Context { account, .. }: Context) -> Page {
    let mut page = sheet("SEARCHING");
    let Some(search) = &account.known.search else {
        return Page::default();
    };
    let Some(seconds) = account.searched_s() else {
        return Page::default();
    };
    let names: Vec<_> = search
        .playlists
        .iter()
        .filter_map(|id| Playlist::numbered(*id))
        .map(|playlist| playlist.to_string())
        .collect();
    let bar = |share: f32| Rect::new(144.0, 262.0, 400.0 * share.clamp(0.02, 1.0), 6.0);
    let estimate_s = search.estimate_s.map(u64::from).filter(|estimate_s| *estimate_s > seconds);
    let widening = if seconds < SEARCH_OPEN_S.into() {
        "Looking near your rank, and further as you wait"
    } else {
        "Looking at every rank"
    };
    page.scenery.extend([
        title(heading(duration(seconds), 84.0)).moved(344.0, 160.0),
        centred(
            estimate_s
                .map(|estimate_s| format!("EXPECT ABOUT {}", duration(estimate_s)))
                .unwrap_or_default(),
            15.0,
            PALE,
            600.0,
        )
        .moved(344.0, 226.0),
        flat(bar(1.0), 3.0, rgba(BRIGHT, 0.2)),
        flat(bar(seconds as f32 / SEARCH_OPEN_S as f32), 3.0, rgba(BRIGHT, 1.0)),
        centred(widening, 15.0, PALE, 600.0).moved(344.0, 286.0),
        paragraph(&names.join(", "), 18.0, 610.0, context).moved(38.0, 336.0),
    ]);
    let trains =
        handler(|cx| cx.start(Some(Opening::Loading), cx.menus.draft.free_play(cx.config)));
    sheet_buttons(
        &mut page,
        424.0,
        [
            button("FREE PLAY WHILE YOU WAIT", trains),
            button("CANCEL SEARCH", calls(CancelMatchmaking {})),
        ],
    );
    footer(&mut page, []);
    page
}
