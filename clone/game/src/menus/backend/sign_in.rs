//! Signing in and up, and choosing between two profiles.

use soccar_psynet::limits::{LONGEST_NAME, PASSWORD_LENGTHS};
use soccar_psynet::services::{SignIn, SignUp};
use soccar_ui::widgets::{Value, Widget};

use super::*;
use crate::account::cloud::State;
use crate::game::PLAYER;
use crate::menus::dialogs::dialog;
use crate::menus::questions::{Question, confirms};

const HELP: &str = "An account belongs to the backend that you are playing on, and to nothing else. \
    If you forget your password, only its admin can reset it. Keep it safe, and use it nowhere else.";

/// In a row of a sheet, counting from 0.
fn field(
    label: &str,
    row: u8,
    widget: Widget,
    keep: impl Fn(&mut Desk, String) + 'static,
) -> Control {
    let typed = act(move |turn| {
        if let Value::Typed(text) = turn.value.clone() {
            keep(&mut turn.menus.desk, text);
        }
    });
    Control::new(label, Rect::new(34.0, 100.0 + 46.0 * f32::from(row), 620.0, 40.0), widget, typed)
}

pub(super) fn password_field(
    label: &str,
    row: u8,
    placeholder: &str,
    text: &str,
    part: fn(&mut Desk) -> &mut String,
) -> Control {
    let widget = Widget::Field {
        text: text.into(),
        placeholder: placeholder.into(),
        longest: PASSWORD_LENGTHS[1],
    };
    field(label, row, widget, move |desk, text| *part(desk) = text).secret()
}

pub(super) fn page(sight @ Sight { account, menus, .. }: Sight) -> Page {
    let (mut page, is_busy) = (sheet("SIGN IN"), account.is_connecting());
    let mut buttons = Vec::new();
    if let Some(resumption) = account.resumption() {
        page.scenery.push(
            words(
                format!("You are {}, and are not connected.", account.name()),
                20.0,
                0xffffff,
                620.0,
            )
            .moved(36.0, 140.0),
        );
        buttons.extend([
            button("CONNECT", wishes(resumption)).enabled(!is_busy),
            button("SIGN OUT", confirms(Question::SignOut)),
        ]);
    } else {
        let player_name =
            menus.desk.name.clone().or(sight.setup.cars[PLAYER].name.clone()).unwrap_or_default();
        let password = menus.desk.password.clone();
        let name = Widget::Field {
            text: player_name.clone(),
            placeholder: "What others will see".into(),
            longest: LONGEST_NAME,
        };
        let least = format!("At least {} characters", PASSWORD_LENGTHS[0]);
        page.controls.extend([
            field("NAME", 0, name, |desk, text| desk.name = Some(text)),
            password_field("PASSWORD", 1, &least, &password, |desk| &mut desk.password),
        ]);
        page.submit = Some("sign-in".into());
        buttons.extend([
            button(
                "SIGN IN",
                calls(SignIn { player_name: player_name.clone(), password: password.clone() }),
            ),
            button("CREATE ACCOUNT", calls(SignUp { player_name, password })),
        ]);
    }
    column(&mut page, Rect::new(34.0, 210.0, 620.0, 48.0), buttons);
    let mut status = paragraph(
        if is_busy { "Calling the backend…" } else { &account.fault },
        18.0,
        610.0,
        sight,
    );
    status.children.truncate(4);
    status.colour.multiply =
        if is_busy { status.colour.multiply } else { rgba(BAD, 1.0) / rgba(PALE, 1.0) };
    page.scenery.extend([
        status.moved(38.0, 345.0),
        paragraph(HELP, 15.0, 610.0, sight).moved(38.0, 470.0),
    ]);
    footer(&mut page, []);
    page
}

pub(super) fn cloud_choice(sight: Sight) -> Page {
    let State::Disputed(_, theirs) = &sight.account.cloud.state else { return Page::default() };
    let body = format!(
        "Your profile here differs from the one in the cloud. Here it is {}. There it is {}. \
        The one that you keep replaces the other, with its camera and controls. \
        The other goes to ACCOUNT, EARLIER PROFILES.",
        sight.setup.profile.summary(),
        theirs.summary()
    );
    let keeps = |is_local| wishes(Wish::KeepProfile { is_local });
    let mut page = dialog(
        sight,
        "WHICH PROFILE?",
        &body,
        vec![("KEEP THE CLOUD'S", keeps(false)), ("KEEP THIS ONE", keeps(true))],
    );
    let has_more = sight.setup.profile.career.matches > theirs.career.matches;
    page.first = has_more.then(|| "keep-this-one".into());
    page
}
