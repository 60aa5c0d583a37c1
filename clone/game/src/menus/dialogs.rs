//! Boxes with a few words, and a button or two.

use soccar_ui::Rect;
use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::panel;

use super::layout::*;
use super::{Act, Command, Control, Page, Screen, Sight, act};
use crate::hud::style::heading;
use crate::{Action, Opening};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Leave,
    Quit,
    DeletePreset,
    ForgetCareer,
    SignOut,
    LeaveTournament,
    LeaveClub,
}

const LEAVING_A_TOURNAMENT: &str = "You will be out of the tournament. If it pays, you lose your reward, and cannot enter another or search for a while.";
const LONGEST_NOTICE: usize = 600;

pub(super) fn dialog(sight: Sight, name: &str, body: &str, buttons: Vec<(&str, Act)>) -> Page {
    let (body, mut page) = (paragraph(body, 18.0, 560.0, sight), Page::default());
    let height = 150.0 + 25.2 * body.children.len() as f32;
    let top = 350.0 - height / 2.0;
    page.scenery.extend([
        panel(Rect::new(330.0, top, 620.0, height)),
        title(heading(name, 32.0).within(560.0)).moved(640.0, top + 38.0),
        body.moved(360.0, top + 86.0),
    ]);
    let left = 645.0 - 90.0 * buttons.len() as f32;
    for (place, (label, act)) in (0_u8..).zip(buttons) {
        page.add(Control::new(
            label,
            Rect::new(left + 180.0 * f32::from(place), top + height - 50.0, 170.0, 30.0),
            Widget::Plate,
            act,
        ));
    }
    page
}

pub(super) fn leaves() -> Act {
    act(|turn| turn.start(Some(Opening::MainMenu), turn.setup.alone()))
}

pub(super) fn confirm(sight: Sight) -> Page {
    let Some(Screen::Confirm(question)) = sight.menus.screen() else { return Page::default() };
    let (name, body, yes) = match question {
        Question::Leave if let Some((_, playlist)) = sight.account.booking(sight.setup) => {
            let penalty = "You will lose it, and will not be able to search for a while.";
            (
                "LEAVE THE MATCH?",
                match () {
                    () if playlist.is_tournament() => LEAVING_A_TOURNAMENT,
                    () if playlist.is_ranked => penalty,
                    () => "Someone else will take your car.",
                },
                super::backend::matches::returns(),
            )
        }
        Question::LeaveTournament => (
            "LEAVE THE TOURNAMENT?",
            LEAVING_A_TOURNAMENT,
            super::backend::entry::withdraws(sight.account),
        ),
        Question::LeaveClub => (
            "LEAVE THE CLUB?",
            "You will need an invitation to come back. A club ends when its last member leaves.",
            super::backend::wishes(crate::account::Wish::call(
                soccar_psynet::services::LeaveClub {},
            )),
        ),
        Question::SignOut => (
            "SIGN OUT?",
            "You will need your password to sign in again.",
            super::backend::wishes(crate::account::Wish::SignOut),
        ),
        Question::Leave if sight.online.is_some() => {
            ("LEAVE THE MATCH?", "A bot will take your car.", leaves())
        }
        Question::Leave => ("LEAVE THE MATCH?", "It will not count towards your career.", leaves()),
        Question::Quit => (
            "QUIT THE GAME?",
            "Your profile is kept as you go.",
            act(|turn| turn.command = Some(Command::Press(Action::Quit))),
        ),
        Question::DeletePreset => (
            "DELETE THIS PRESET?",
            "Its items stay yours.",
            act(|turn| {
                turn.setup.edit_presets(|presets, chosen| {
                    presets.remove(*chosen);
                    *chosen = chosen.saturating_sub(1);
                })
            }),
        ),
        Question::ForgetCareer => (
            "RESET YOUR CAREER?",
            "Your level, figures, matches and training scores go for good. Your items stay.",
            act(|turn| {
                let profile = &mut turn.setup.profile;
                (profile.career, profile.history, profile.training) = Default::default();
            }),
        ),
    };
    let yes = act(move |turn| {
        turn.menus.close();
        (yes.run)(turn);
    });
    let mut page = dialog(sight, name, body, vec![("YES", yes), ("NO", closes())]);
    page.first = Some("no".into());
    page
}

pub(super) fn notice(sight: Sight) -> Page {
    let body: String =
        sight.setup.notice.iter().flat_map(|text| text.chars()).take(LONGEST_NOTICE).collect();
    dialog(
        sight,
        "PLEASE NOTE",
        &body.replace(char::is_control, " ").replace('`', "\""),
        vec![("OK", closes())],
    )
}

pub(super) fn credits(sight: Sight) -> Page {
    let body = "soccar is free software, under the MIT licence, and its art and sounds are its own. The physics is RocketSim. \
        The typefaces are Exo 2 and Noto, under the Open Font License. It is not affiliated with Psyonix or Epic Games.";
    dialog(sight, "CREDITS", body, vec![("OK", closes())])
}
