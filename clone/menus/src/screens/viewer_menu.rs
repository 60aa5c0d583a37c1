//! The viewer's menu, with the list of its keys.

use soccar_activities::VIEWER_KEYS;
use soccar_setup::Opening;
use soccar_ui::widgets::skin::panel;

use crate::command::{Command, HostRequest};
use crate::parts::replays::{usual_bot, usual_seat};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("viewer-menu", page);

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let Some(viewer) = context.viewer() else {
        return Page::default();
    };
    page.scenery.extend([
        title(heading("REPLAY", 59.0).aligned(Align::Left)).moved(46.0, 170.0),
        panel(Rect::new(470.0, 130.0, 770.0, 446.0)),
    ]);
    for (row, [keys, buttons, does]) in (0_u8..).zip(VIEWER_KEYS) {
        let cells = [
            words(keys, 15.0, GOLD, 130.0),
            words(buttons, 13.0, PALE, 150.0).moved(136.0, 0.0),
            words(does, 16.0, 0xffffff, 430.0).moved(296.0, 0.0),
        ];
        page.scenery.push(Node::group("", cells).moved(496.0, 161.0 + 32.0 * f32::from(row)));
    }
    let save = match viewer.take_over() {
        Ok(take_over) => {
            let seat = usual_seat(viewer, &take_over.seats);
            handler(move |cx| {
                let mut config =
                    take_over.config(cx.config, seat, usual_bot(cx.menus.draft.game.bots));
                config.replay = None;
                if let Some(moment) = &mut config.moment {
                    moment.waits = false;
                }
                cx.command = Some(Command::SaveMoment(config.into()));
            })
        }
        Err(why) => handler(move |cx| cx.menus.refuse(why)),
    };
    let buttons = [
        button("RESUME", closes()),
        button("STATS", opens(Screen::ReplayStats(0))).about("Each player's figures and heat map"),
        button("TAKE OVER", opens(Screen::TakeOver)).about("Play on from here, against bots"),
        button("SAVE AS A SESSION", save).about("A file that pitwall plays from this moment"),
        button("COPY A LINK", asks_host(HostRequest::Link(viewer.viewing())))
            .about("To this moment, through this camera"),
        button("SETTINGS", opens(Screen::Settings(0))),
        button(
            "OTHER REPLAYS",
            handler(|cx| cx.start(Some(Opening::Replays), cx.config.free_play())),
        ),
        button("EXIT TO MAIN MENU", leaves()),
    ];
    column(&mut page, Rect::new(44.0, 220.0, 300.0, 36.0), buttons);
    page
}
