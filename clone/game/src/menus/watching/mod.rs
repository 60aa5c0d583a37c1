//! The screens about replays: the list of them, and the viewer's own menu and its choice of a car.

pub(super) mod stats;
pub(super) mod transport;

use soccar_ui::widgets::skin::{BRIGHT, flat, panel};
use soccar_ui::widgets::{Viewport, Widget};
use soccar_ui::{Align, Node, Rect, rgba};

use super::dialogs::{dialog, leaves};
use super::layout::*;
use super::play::BOTS;
use super::{Act, Command, Control, Page, Screen, Sight, act};
use crate::hud::style::{GOLD, PALE, heading, team_ink, text};
use crate::viewer::{KEYS, Viewer};
use crate::{Bot, Errand, Opening, Reel, Setup, Viewing};

fn sends(errand: Errand) -> Act {
    act(move |turn| turn.command = Some(Command::Errand(errand.clone())))
}

pub(super) fn watches(viewing: Viewing) -> Act {
    act(move |turn| turn.start(None, turn.setup.watching(viewing.clone())))
}

pub(super) fn list(sight: Sight) -> Page {
    let (mut page, names) = (sheet("REPLAYS"), sight.assets.replay_names());
    let hint = "Or drop a .replay file here. It is read on this machine, and sent nowhere.";
    page.scenery.push(words(hint, 15.0, PALE, 620.0).moved(36.0, 518.0));
    page.viewport = Some(Viewport { rect: Rect::new(34.0, 92.0, 620.0, 410.0), pitch: 46.0 });
    let sample = ("A match between bots", "", watches(Viewing::default()));
    let files = names.map(|name| {
        let (folder, file) = name.rsplit_once(['/', '\\']).unwrap_or(("", name));
        let is_open = sight.assets.has_replay(name);
        (
            file,
            folder,
            if is_open {
                watches(Viewing::of(name))
            } else {
                sends(Errand::OpenReplay(Some(name.into())))
            },
        )
    });
    let rows: Vec<_> = files.chain([sample]).collect();
    for (index, (file, folder, act)) in (0_u16..).zip(rows.iter().cloned()) {
        let whole = Rect::new(0.0, 0.0, 620.0, 42.0);
        let face = [
            flat(whole, 4.0, rgba(BRIGHT, 0.1)),
            words(file, 18.0, 0xffffff, 596.0)
                .moved(12.0, if folder.is_empty() { 21.0 } else { 14.0 }),
            words(folder, 12.0, PALE, 596.0).moved(12.0, 32.0),
        ];
        let tile = Widget::Tile { face: Node::group("", face), is_chosen: false };
        let id = if usize::from(index) + 1 == rows.len() {
            Reel::SAMPLE.into()
        } else {
            format!("replay-{}", index + 1)
        };
        page.add(
            Control::new(file, whole.moved(34.0, 92.0 + 46.0 * f32::from(index)), tile, act)
                .with_id(id)
                .scrolling(),
        );
    }
    footer(&mut page, [button("OPEN A FILE", sends(Errand::OpenReplay(None)))]);
    page
}

/// The car that a saved moment gives the player.
fn usual_seat(viewer: &Viewer, seats: &[usize]) -> usize {
    viewer.followed().filter(|seat| seats.contains(seat)).unwrap_or(seats[0])
}

pub(super) fn menu(sight: Sight) -> Page {
    let (mut page, Some(viewer)) = (Page::default(), sight.viewer) else { return Page::default() };
    page.scenery.extend([
        title(heading("REPLAY", 59.0).aligned(Align::Left)).moved(46.0, 170.0),
        panel(Rect::new(470.0, 130.0, 770.0, 446.0)),
    ]);
    for (row, [keys, buttons, does]) in (0_u8..).zip(KEYS) {
        let cells = [
            words(keys, 15.0, GOLD, 130.0),
            words(buttons, 13.0, PALE, 150.0).moved(136.0, 0.0),
            words(does, 16.0, 0xffffff, 430.0).moved(296.0, 0.0),
        ];
        page.scenery.push(Node::group("", cells).moved(496.0, 161.0 + 32.0 * f32::from(row)));
    }
    let (owned, taken) = (viewer.clone_lightly(), viewer.takeable());
    let save = act(move |turn| match &taken {
        Ok(seats) => {
            let mut setup = Setup {
                replay: None,
                ..owned.taken_over(
                    turn.setup,
                    usual_seat(&owned, seats),
                    usual_bot(turn.menus.draft.game.bots),
                )
            };
            setup.moment.iter_mut().for_each(|moment| moment.waits = false);
            turn.command = Some(Command::Errand(Errand::SaveMoment(setup.into())));
        }
        Err(why) => turn.menus.refuse(*why),
    });
    let buttons = [
        button("RESUME", closes()),
        button("STATS", opens(Screen::ReplayStats(0))).about("Each player's figures and heat map"),
        button("TAKE OVER", opens(Screen::TakeOver)).about("Play on from here, against bots"),
        button("SAVE AS A SESSION", save).about("A file that pitwall plays from this moment"),
        button("COPY A LINK", sends(Errand::Link(viewer.viewing())))
            .about("To this moment, through this camera"),
        button("SETTINGS", opens(Screen::Settings(0))),
        button("OTHER REPLAYS", act(|turn| turn.start(Some(Opening::Replays), turn.setup.alone()))),
        button("EXIT TO MAIN MENU", leaves()),
    ];
    column(&mut page, Rect::new(44.0, 220.0, 300.0, 36.0), buttons);
    page
}

/// One of ours, whatever the last match was against.
fn usual_bot(chosen: Bot) -> Bot {
    if chosen == Bot::Outside { Bot::Rookie } else { chosen }
}

pub(super) fn take_over(sight: Sight) -> Page {
    let Some(viewer) = sight.viewer else { return Page::default() };
    let seats = match viewer.takeable() {
        Ok(seats) => seats,
        Err(why) => return dialog(sight, "TAKE OVER", why, vec![("OK", closes())]),
    };
    let (mut page, reel) = (sheet("TAKE OVER"), viewer.reel());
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
    for seat in seats.iter().copied() {
        let (car, owned, whole) = (
            reel.car(seat, viewer.tick()),
            viewer.clone_lightly(),
            Rect::new(0.0, 0.0, 305.0, 68.0),
        );
        let state = format!(
            "{:.0} BOOST     {}",
            car.boost.floor(),
            sight.setup.preferences.speed(car.body.velocity.length())
        );
        let face = [
            flat(whole, 4.0, team_ink(car.team).with_w(0.22)),
            Node::text("", text(reel.seats[seat].name(), 21.0).aligned(Align::Left).within(280.0))
                .moved(12.0, 23.0),
            words(if car.demolished { "RESPAWNING".into() } else { state }, 14.0, PALE, 280.0)
                .moved(12.0, 50.0),
        ];
        let start = act(move |turn| {
            turn.start(
                Some(Opening::Loading),
                owned.taken_over(turn.setup, seat, usual_bot(turn.menus.draft.game.bots)),
            )
        });
        let (side, tile) =
            (car.team.index(), Widget::Tile { face: Node::group("", face), is_chosen: false });
        let rect = whole.moved(34.0 + 315.0 * side as f32, 136.0 + rows[side]);
        page.add(
            Control::new(reel.seats[seat].name(), rect, tile, start)
                .with_id(format!("car-{}", seat + 1)),
        );
        rows[side] += 76.0;
    }
    page.first = Some(format!("car-{}", usual_seat(viewer, &seats) + 1));
    let levels: Vec<_> = BOTS
        .into_iter()
        .filter(|(_, bot)| {
            *bot != Bot::Outside && (*bot != Bot::Nexto || sight.assets.nexto().is_some())
        })
        .collect();
    let chosen = levels.iter().position(|(_, bot)| *bot == usual_bot(sight.menus.draft.game.bots));
    let widget = Widget::DropDown {
        options: levels.iter().map(|(name, _)| (*name).into()).collect(),
        chosen,
    };
    let choose = act(move |turn| turn.menus.draft.game.bots = levels[turn.number() as usize].1);
    page.add(Control::new("BOTS", Rect::new(34.0, 470.0, 620.0, 30.0), widget, choose));
    footer(&mut page, []);
    page
}
