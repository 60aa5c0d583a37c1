//! The account itself: its password, its earlier profiles, and deleting it.

use soccar_psynet::limits::PASSWORD_LENGTHS;
use soccar_psynet::services::{ChangePassword, DeleteAccount};

use super::sign_in::password_field;
use super::*;
use crate::account::cloud::Document;
use crate::hud::style::GOLD;
use crate::menus::questions::{Asked, Question, confirms};

const WHAT_GOES: &str = "Your name, ranks, friends, items, Credits and cloud profile go for good. \
    The matches that you played stay under no name, but their replays have it for up to 30 days. \
    The profile on this machine stays too.";

pub(super) fn page(Sight { account, .. }: Sight) -> Page {
    let mut page = sheet("ACCOUNT");
    page.scenery.push(at_right(account.name(), 20.0, GOLD, 360.0).moved(654.0, 54.0));
    let buttons = [
        button("CHANGE PASSWORD", goes(Place::ChangePassword)),
        button(
            "EARLIER PROFILES",
            both(wishes(Wish::ListEarlierCopies), goes(Place::EarlierProfiles)),
        )
        .about("Go back to a career, items and controls that the cloud had before"),
        button("DELETE ACCOUNT", goes(Place::DeleteAccount)),
    ];
    column(&mut page, Rect::new(34.0, 110.0, 620.0, 48.0), buttons);
    footer(&mut page, []);
    page
}

pub(super) fn change_password(sight: Sight) -> Page {
    let (mut page, desk) = (sheet("CHANGE PASSWORD"), &sight.menus.desk);
    let least = format!("At least {} characters", PASSWORD_LENGTHS[0]);
    let [new_password, repeated] = desk.new_password.clone();
    page.controls.extend([
        password_field("PASSWORD", 0, "The one that you have", &desk.password, |desk| {
            &mut desk.password
        }),
        password_field("NEW PASSWORD", 1, &least, &new_password, |desk| &mut desk.new_password[0]),
        password_field("AGAIN", 2, "The new one", &repeated, |desk| &mut desk.new_password[1]),
    ]);
    let changes = match new_password == repeated {
        true => calls(ChangePassword { password: desk.password.clone(), new_password }),
        false => act(|turn| turn.menus.refuse("The two new passwords differ.")),
    };
    column(&mut page, Rect::new(34.0, 256.0, 620.0, 48.0), [button("CHANGE IT", changes)]);
    page.submit = Some("change-it".into());
    let help = "This machine stays signed in, and every other is signed out.";
    page.scenery.push(paragraph(help, 16.0, 610.0, sight).moved(38.0, 340.0));
    footer(&mut page, []);
    page
}

pub(super) fn delete(sight: Sight) -> Page {
    let (mut page, password) = (sheet("DELETE ACCOUNT"), &sight.menus.desk.password);
    page.add(password_field("PASSWORD", 0, "To show that it is yours", password, |desk| {
        &mut desk.password
    }));
    let deletes =
        button("DELETE IT", confirms(Question::DeleteAccount)).enabled(!password.is_empty());
    column(&mut page, Rect::new(34.0, 164.0, 620.0, 48.0), [deletes]);
    page.submit = Some("delete-it".into());
    page.scenery.push(paragraph(WHAT_GOES, 16.0, 610.0, sight).moved(38.0, 250.0));
    footer(&mut page, []);
    page
}

pub(in crate::menus) fn deletion(sight: Sight) -> Asked {
    let password = sight.menus.desk.password.clone();
    ("DELETE YOUR ACCOUNT?", WHAT_GOES.into(), calls(DeleteAccount { password }))
}

pub(super) fn earlier_profiles(Sight { account, setup, .. }: Sight) -> Page {
    let mut page = sheet("EARLIER PROFILES");
    let now = format!("Yours is now {}.", setup.profile.summary());
    page.scenery.push(words(now, 16.0, PALE, 620.0).moved(36.0, 104.0));
    let copies = account.cloud.earlier.iter().flatten();
    let rows = (1..).zip(copies).map(|(number, (copy, summary))| {
        let until = format!("Replaced {}", ago(account.time() - copy.replaced_at).to_lowercase());
        Row {
            id: format!("copy-{number}"),
            label: String::new(),
            face: two_lines([summary, &until], ["RESTORE", ""], GOLD),
            act: confirms(Question::RestoreProfile(copy.tick)),
        }
    });
    let is_known = account.cloud.earlier.is_some();
    list(&mut page, 128.0, rows.collect(), if is_known { "The cloud has none yet." } else { "" });
    footer(&mut page, []);
    page
}

pub(in crate::menus) fn restore(tick: i64, sight: Sight) -> Asked {
    let found = sight.account.cloud.earlier.iter().flatten().find(|(copy, _)| copy.tick == tick);
    let (copy, summary) = found.cloned().unwrap_or_default();
    let words = format!(
        "It is {summary}. It replaces yours, with its camera and controls. Yours is kept as an earlier profile."
    );
    let restores = act(move |turn| match Document::over(&copy.data, turn.setup) {
        Some(setup) => {
            *turn.setup = setup;
            turn.menus.wishes.push(Wish::KeepProfile { is_local: true });
            turn.menus.close();
            turn.menus.toast("That profile is yours again.");
        }
        None => turn.menus.refuse("This version of the game cannot use that profile."),
    });
    ("GO BACK TO THIS PROFILE?", words, restores)
}
