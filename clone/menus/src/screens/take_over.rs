//! The choice of a car to drive from the moment that the viewer shows.

use soccar_bots::Bot;
use soccar_setup::Opening;
use soccar_ui::widgets::skin::flat;
use soccar_view::style::team_ink;

use crate::parts::matches::BOTS;
use crate::parts::replays::{usual_bot, usual_seat};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("take-over", page);

fn page(context: Context) -> Page {
    let Some(viewer) = context.viewer() else { return Page::default() };
    let take_over = match viewer.take_over() {
        Ok(take_over) => take_over,
        Err(why) => return dialog(context, "TAKE OVER", why, vec![("OK", closes())]),
    };
    let mut page = sheet("TAKE OVER");
    let playback = viewer.playback();
    page.scenery.push(
        words(
            "Pick a car. Bots drive the rest, and nothing moves until you do.",
            17.0,
            PALE,
            620.0,
        )
        .moved(36.0, 106.0),
    );
    let mut rows = [0.0; 2];
    for seat in take_over.seats.iter().copied() {
        let car = playback.car(seat, viewer.tick());
        let owned = take_over.clone();
        let whole = Rect::new(0.0, 0.0, 305.0, 68.0);
        let state = format!(
            "{:.0} BOOST     {}",
            car.boost.floor(),
            context.player.settings.preferences.speed(car.body.velocity.length())
        );
        let face = [
            flat(whole, 4.0, team_ink(car.team).with_w(0.22)),
            Node::text(
                "",
                text(playback.seats[seat].name(), 21.0).aligned(Align::Left).within(280.0),
            )
            .moved(12.0, 23.0),
            words(if car.demolished { "RESPAWNING".into() } else { state }, 14.0, PALE, 280.0)
                .moved(12.0, 50.0),
        ];
        let start = handler(move |cx| {
            cx.start(
                Some(Opening::Loading),
                owned.config(cx.config, seat, usual_bot(cx.menus.draft.game.bots)),
            )
        });
        let side = car.team.index();
        let tile = Widget::Tile { face: Node::group("", face), is_chosen: false };
        let rect = whole.moved(34.0 + 315.0 * side as f32, 136.0 + rows[side]);
        page.add(
            Control::new(playback.seats[seat].name(), rect, tile, start)
                .with_id(format!("car-{}", seat + 1)),
        );
        rows[side] += 76.0;
    }
    page.first = Some(format!("car-{}", usual_seat(viewer, &take_over.seats) + 1));
    let levels: Vec<_> = BOTS
        .into_iter()
        .filter(|(_, bot)| {
            *bot != Bot::Outside && (*bot != Bot::Nexto || context.assets.nexto().is_some())
        })
        .collect();
    let chosen =
        levels.iter().position(|(_, bot)| *bot == usual_bot(context.menus.draft.game.bots));
    let widget = Widget::DropDown {
        options: levels.iter().map(|(name, _)| (*name).into()).collect(),
        chosen,
    };
    let choose = handler(move |cx| cx.menus.draft.game.bots = levels[cx.number() as usize].1);
    page.add(Control::new("BOTS", sheet_row(470.0, 30.0), widget, choose));
    footer(&mut page, []);
    page
}
