//! The screens over an arena: pause, the choice of team, and the results of a match or a training pack.

use glam::{Affine2, Vec2};
use soccar_sim::facts::FORFEIT_AFTER_S;
use soccar_sim::{Team, Vote};
use soccar_ui::widgets::skin::{flat, glowing, panel};
use soccar_ui::{Align, Node, Rect, rgba};

use super::dialogs::leaves;
use super::facts::*;
use super::layout::*;
use super::play::starts_pack;
use super::questions::{Question, confirms};
use super::{Act, Command, Control, Page, Screen, Sight, act};
use crate::game::PLAYER;
use crate::hud::style::{GOLD, PALE, heading, text};
use crate::hud::table::Table;
use crate::{Mode, Setup};

pub(super) const BUTTON: Rect = Rect::new(44.0, 270.0, 300.0, 36.0);

pub(super) fn headline(words: &str) -> Node {
    title(heading(words, 59.0).aligned(Align::Left).within(340.0)).moved(46.0, 220.0)
}

/// With the height of its first heading.
pub(super) fn scoreboard(sight: Sight) -> (Node, f32) {
    let table = Table { play: sight.play, setup: sight.cast(), is_choosing: false };
    let top = 360.0 - table.size().y / 2.0;
    (table.node().moved(RESULTS_TABLE_X, top), top + 31.0)
}

pub(super) fn restarts() -> Act {
    act(|turn| turn.start(None, turn.setup.clone()))
}

fn again(label: &str) -> Control {
    button(label, restarts())
}

fn back_to_replay(setup: &Setup) -> Option<Control> {
    setup
        .replay
        .clone()
        .map(|viewing| button("BACK TO THE REPLAY", super::watching::watches(viewing)))
}

pub(super) fn forfeit(play: &soccar_sim::Play) -> Control {
    let votes = act(|turn| {
        turn.command = Some(Command::Forfeit);
        turn.menus.close();
    });
    let control = match play.clock().played_s() {
        played_s @ ..FORFEIT_AFTER_S => {
            button(format!("FORFEIT IN {} S", FORFEIT_AFTER_S - played_s), votes)
        }
        _ => button("VOTE TO FORFEIT", votes),
    };
    control
        .with_id("forfeit")
        .enabled(play.is_open(Vote::Forfeit) && !play.has_voted(PLAYER, Vote::Forfeit))
}

pub(super) fn settings() -> Control {
    button("SETTINGS", opens(Screen::Settings(0)))
}

fn notice_of_item(sight: Sight, x: f32, y: f32) -> Option<Node> {
    sight.setup.profile.first_unseen().map(|_| {
        let note = words("A new item waits in the main menu.", 16.0, GOLD, 340.0).moved(8.0, 0.0);
        Node::group("", [flat(Rect::new(0.0, -13.0, 276.0, 26.0), 3.0, rgba(0x02060c, 0.85)), note])
            .moved(x, y)
    })
}

pub(super) fn pause(sight @ Sight { play, setup, .. }: Sight) -> Page {
    let mut page = Page::default();
    let (mut buttons, is_match) =
        (vec![button("RESUME GAME", closes()), settings()], setup.mode != Mode::FreePlay);
    let or_ask =
        |question, act| if sight.has_a_match_at_stake() { confirms(question) } else { act };
    page.scenery.push(headline("PAUSED"));
    if is_match {
        let choose =
            act(|turn| turn.start(None, Setup { choose_team: true, ..turn.setup.clone() }));
        let second = match setup.cars[PLAYER].is_bot() {
            true => button("CHOOSE TEAM", choose).enabled(!setup.cars[PLAYER].is_outside()),
            false => forfeit(play),
        };
        buttons.extend([
            second,
            button(
                if setup.moment.is_some() { "TRY AGAIN" } else { "RESTART MATCH" },
                or_ask(Question::Restart, restarts()),
            ),
        ]);
        page.scenery.push(scoreboard(sight).0);
    }
    buttons.extend(sight.drill.map(|_| again("RESTART PACK")));
    buttons.extend(back_to_replay(setup));
    buttons.extend([
        button(if is_match { "NEW MATCH" } else { "PLAY A MATCH" }, opens(Screen::Exhibition)),
        button("EXIT TO MAIN MENU", or_ask(Question::Leave, leaves())),
    ]);
    column(&mut page, BUTTON, buttons);
    page
}

pub(super) fn choose_team(Sight { play, setup, .. }: Sight) -> Page {
    let (mut page, [x, y, scale]) = (Page::default(), TEAM_TABLE);
    let table = Table { play, setup, is_choosing: true };
    let below = y + table.size().y * scale + 20.0;
    page.scenery.extend([
        title(heading("CHOOSE TEAM", 58.0).aligned(Align::Left).within(364.0)).moved(173.0, 139.3),
        table.node().transformed(Affine2::from_scale(Vec2::splat(scale))).moved(x, y),
        words(format!("SPECTATING: {}", setup.name(PLAYER)), 16.0, 0xffffff, 700.0).moved(x, below),
    ]);
    // The seed stays, so that the kickoff is the one that was on show.
    let becomes = |next: fn(&Setup) -> Setup| {
        act(move |turn| {
            turn.command = Some(Command::Start(Setup { screen: None, ..next(turn.setup) }.into()))
        })
    };
    let buttons = [
        button("JOIN BLUE", becomes(|setup| setup.joined(Team::Blue))),
        button("AUTO", becomes(|setup| setup.joined(Team::BOTH[(setup.seed % 2) as usize]))),
        button("JOIN ORANGE", becomes(|setup| setup.joined(Team::Orange))),
        button("SPECTATE", becomes(Setup::watched)),
        button("LEAVE MATCH", leaves()),
    ];
    column(&mut page, boxed(TEAM_BUTTON), buttons);
    page
}

pub(super) fn results(sight @ Sight { play, setup, .. }: Sight) -> Page {
    let (mut page, (table, y)) = (Page::default(), scoreboard(sight));
    let verdict = match play.winner() == Some(play.world().team(PLAYER)) {
        _ if sight.cast().is_spectating() => "RESULTS",
        true => "VICTORY",
        false => "DEFEAT",
    };
    let winner = Node::text(
        "winner",
        heading("WINNER", 33.0).aligned(Align::Right).coloured(rgba(GOLD, 1.0)),
    );
    page.scenery.extend([
        title(heading(verdict, 52.0).within(220.0)).moved(130.0, 388.0),
        table,
        glowing(winner, 4.0, rgba(GOLD, 0.6)).moved(380.0, y),
    ]);
    page.scenery.extend(notice_of_item(sight, 22.0, 562.0));
    let buttons = [
        again(if setup.moment.is_some() { "TRY AGAIN" } else { "REMATCH" }),
        back_to_replay(setup).unwrap_or(button("NEW MATCH", opens(Screen::Exhibition))),
        settings(),
        button("EXIT TO MAIN MENU", leaves()),
    ];
    column(
        &mut page,
        boxed(RESULTS_BUTTON),
        match sight.account.booking(setup) {
            Some((_, playlist)) => super::backend::matches::results_buttons(sight, playlist),
            None => sight.online.map_or(buttons, super::online::in_match::results_buttons),
        },
    );
    page
}

pub(super) fn training_results(sight: Sight) -> Page {
    let (mut page, Some(drill)) = (Page::default(), sight.drill) else { return Page::default() };
    let (pack, count) = (drill.pack, drill.pack.shots.len());
    let best = sight.setup.profile.training.get(&pack.id).copied().unwrap_or(0);
    page.scenery.extend([
        headline(&pack.name),
        panel(Rect::new(440.0, 200.0, 520.0, 260.0)),
        title(heading(format!("{} / {count}", drill.score()[0]), 96.0)).moved(700.0, 280.0),
        Node::text("", text(format!("YOUR BEST: {best}"), 18.0).coloured(rgba(PALE, 1.0)))
            .moved(700.0, 425.0),
    ]);
    for (shot, made) in (0_u8..).zip(&drill.made) {
        let (x, (rgb, mark)) = (
            702.0 + 70.0 * (f32::from(shot) - count as f32 / 2.0),
            if *made { (0x2c9a48, "MADE") } else { (0x8c2c28, "MISSED") },
        );
        page.scenery.extend([
            flat(Rect::new(x, 352.0, 66.0, 34.0), 4.0, rgba(rgb, 1.0)),
            Node::text("", text(mark, 14.0)).moved(x + 33.0, 369.0),
        ]);
    }
    page.scenery.extend(notice_of_item(sight, 46.0, 420.0));
    column(
        &mut page,
        BUTTON,
        [
            button("TRY AGAIN", starts_pack(pack)),
            button("OTHER PACKS", opens(Screen::Training)),
            button("EXIT TO MAIN MENU", leaves()),
        ],
    );
    page
}
