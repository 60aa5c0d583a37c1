//! The ways to play offline, and the way to a private match.

use soccar_art::catalogue::Slot;
use soccar_setup::Opening;

use crate::parts::icons;
use crate::parts::matches::wide_tile;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("play", page);

fn page(_: Context) -> Page {
    let mut page = sheet("PLAY");
    let free_play =
        handler(|cx| cx.start(Some(Opening::Loading), cx.menus.draft.free_play(cx.config)));
    page.controls.extend([
        wide_tile(
            [0, 4],
            ["EXHIBITION", "A match against bots, under your own rules", ""],
            icons::cup(),
            opens(Screen::Exhibition),
        ),
        wide_tile(
            [1, 4],
            ["FREE PLAY", "You and the ball, for as long as you like", ""],
            icons::of(Slot::Body),
            free_play,
        ),
        wide_tile(
            [2, 4],
            ["TRAINING", "Set shots for strikers, goalies and flyers", ""],
            icons::target(),
            opens(Screen::Training),
        ),
        wide_tile(
            [3, 4],
            ["PRIVATE MATCH", "Online with friends, by name and password", ""],
            icons::globe(),
            opens(Screen::PrivateMatch),
        ),
    ]);
    footer(
        &mut page,
        [button("ARENA", opens(Screen::Arenas)).about("For Free Play and exhibitions")],
    );
    page
}
