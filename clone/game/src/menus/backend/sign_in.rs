//! Signing in and up, and choosing between two profiles.

use soccar_psynet::limits::{LONGEST_NAME, PASSWORD_LENGTHS};
use soccar_psynet::services::{SignIn, SignUp};
use soccar_ui::widgets::Value;

use super::*;
use crate::Profile;
use crate::game::PLAYER;
use crate::menus::dialogs::dialog;
use soccar_ui::widgets::Widget;

const HELP: &str = "An account belongs to the backend that you are playing on, and to nothing else. \
    Only its admin can reset a password, so keep yours safe, and use it nowhere else.";

fn field(
    page: &mut Page,
    label: &str,
    y: f32,
    widget: Widget,
    keep: fn(&mut Desk, String),
    next: &'static str,
) {
    let typed = act(move |turn| match turn.value.clone() {
        Value::Typed(text) => keep(&mut turn.menus.desk, text),
        _ => turn.menus.wanted = Some(next.into()),
    });
    let control = Control::new(label, Rect::new(34.0, y, 620.0, 40.0), widget, typed);
    page.add(if label == "PASSWORD" { control.secret() } else { control });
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
            button("SIGN OUT", wishes(Wish::SignOut)),
        ]);
    } else {
        let player_name =
            menus.desk.name.clone().or(sight.setup.cars[PLAYER].name.clone()).unwrap_or_default();
        let (password, [shortest, longest]) = (menus.desk.password.clone(), PASSWORD_LENGTHS);
        let name = Widget::Field {
            text: player_name.clone(),
            placeholder: "What others will see".into(),
            longest: LONGEST_NAME,
        };
        field(&mut page, "NAME", 100.0, name, |desk, text| desk.name = Some(text), "password");
        let secret = Widget::Field {
            text: password.clone(),
            placeholder: format!("At least {shortest} characters"),
            longest,
        };
        field(&mut page, "PASSWORD", 146.0, secret, |desk, text| desk.password = text, "sign-in");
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
    let Cloud::Disputed(_, theirs) = &sight.account.cloud else { return Page::default() };
    let summary = |profile: &Profile| {
        let figures =
            [profile.career.matches as usize, profile.presets.len().max(1), profile.earned.len()];
        format!(
            "level {} (matches {}, presets {}, items earned {})",
            profile.career.level().0,
            figures[0],
            figures[1],
            figures[2]
        )
    };
    let body = format!(
        "Your profile here differs from the one in the cloud. Here it is {}. There it is {}. \
        The one that you keep replaces the other, with its camera and controls.",
        summary(&sight.setup.profile),
        summary(theirs)
    );
    let keeps = |is_local| wishes(Wish::KeepProfile { is_local });
    dialog(
        sight,
        "WHICH PROFILE?",
        &body,
        vec![("KEEP THE CLOUD'S", keeps(false)), ("KEEP THIS ONE", keeps(true))],
    )
}
