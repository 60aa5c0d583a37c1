//! The ways into a private match: by its name and password, or by making it.

pub(super) mod admin;
pub(super) mod in_match;

use soccar_net::Status;
use soccar_net::protocol::LONGEST_NAME;
use soccar_ui::Rect;
use soccar_ui::widgets::{Value, Widget};

use super::dialogs::dialog;
use super::draft::Draft;
use super::form::Form;
use super::layout::*;
use super::{Act, Page, Screen, Sight, act, play};
use crate::account::Wish;
use crate::hud::style::PALE;
use crate::{Joining, Setup};
use soccar_psynet::services::SearchPrivateMatch;

const LONGEST_HOST: usize = 100;

fn field(
    form: &mut Form<Draft>,
    [label, about, placeholder]: [&str; 3],
    longest: usize,
    part: fn(&mut Joining) -> &mut String,
) {
    let widget = Widget::Field {
        text: part(&mut form.subject.joining).clone(),
        placeholder: placeholder.into(),
        longest,
    };
    let typed = act(move |turn| {
        if let Value::Typed(text) = &turn.value {
            part(&mut turn.menus.draft.joining).clone_from(text);
        }
    });
    form.row(label, about, widget, typed);
}

pub(super) fn backs_out() -> Act {
    act(|turn| {
        // The form is filled in for every private match, and for no other.
        let is_private = turn
            .setup
            .online
            .as_ref()
            .is_some_and(|joining| joining.name == turn.menus.draft.match_name());
        turn.start(
            Some(if is_private { crate::Opening::PrivateMatch } else { crate::Opening::Online }),
            turn.setup.alone(),
        )
    })
}

/// A backend knows where each match is, unless the player has named a host.
fn connects(create: bool, sight: Sight) -> Act {
    let asks = sight.account.is_signed_in() && sight.menus.draft.joining.host.trim().is_empty();
    act(move |turn| {
        let setup = turn.menus.draft.online(turn.setup, create);
        match setup.online.clone().filter(|_| asks) {
            Some(Joining { name: server_name, password, .. }) if create => {
                turn.menus.wishes.push(Wish::call(SearchPrivateMatch { server_name, password }))
            }
            Some(Joining { name, password, .. }) => {
                turn.menus.wishes.push(Wish::JoinPrivate(name, password))
            }
            None => turn.start(None, setup),
        }
    })
}

pub(super) fn private_match(sight: Sight) -> Page {
    let mut form = play::form("PRIVATE MATCH", 3, sight);
    field(
        &mut form,
        ["NAME", "What the match is called", &Joining::default().name],
        LONGEST_NAME,
        |joining| &mut joining.name,
    );
    field(
        &mut form,
        ["PASSWORD", "Only those who know it can join", "None"],
        LONGEST_NAME,
        |joining| &mut joining.password,
    );
    form.mask();
    field(
        &mut form,
        ["HOST", "The machine that runs pitwall host, as NAME or NAME:PORT", "The usual one"],
        LONGEST_HOST,
        |joining| &mut joining.host,
    );
    let mut page = form.page;
    let buttons = [
        button("JOIN MATCH", connects(false, sight)),
        button("CREATE MATCH", opens(Screen::CreateMatch)),
    ];
    column(&mut page, Rect::new(34.0, 230.0, 620.0, 48.0), buttons);
    let help = "Whoever creates a match is its admin. It starts once a friend has joined with the same name and password, \
                or from MATCH ADMIN. Others can come at any time.";
    page.scenery.push(paragraph(help, 17.0, 610.0, sight).moved(38.0, 366.0));
    footer(&mut page, []);
    page
}

pub(super) fn create_match(sight: Sight) -> Page {
    let mut form = play::form("CREATE MATCH", 9, sight);
    play::match_rules(&mut form, |form| {
        let levels = play::BOTS[..4].iter().map(|(name, bot)| (*name, Some(*bot)));
        let levels: Vec<_> = [("NONE", None)].into_iter().chain(levels).collect();
        form.choice("BOTS", "They take every seat that no player has", &levels, |draft| {
            &mut draft.joining.bots
        });
    });
    let mut page = play::with_start(form, button("CREATE", connects(true, sight)));
    let name = format!("MATCH: {}", sight.menus.draft.match_name());
    page.scenery.push(words(name, 17.0, PALE, 610.0).moved(38.0, 440.0));
    page
}

/// While the host is being called, and when it has said no or has gone.
pub(super) fn joining(sight: Sight) -> Page {
    let name = sight.setup.online.as_ref().map_or("", |joining| joining.name.trim());
    match sight.online.map(|online| (online.client.status(), online.cast.is_some())) {
        Some((Status::Ended(why), has_played)) => {
            let again = act(move |turn| {
                let joining = turn
                    .setup
                    .online
                    .clone()
                    .map(|joining| Joining { join: joining.join || has_played, ..joining });
                turn.start(None, Setup { online: joining, ..turn.setup.clone() })
            });

            let title = if has_played { "DISCONNECTED" } else { "CANNOT JOIN" };
            dialog(
                sight,
                title,
                &why.to_string().replace('`', "\""),
                vec![("BACK", backs_out()), ("TRY AGAIN", again)],
            )
        }
        _ => dialog(
            sight,
            "JOINING",
            &format!("Calling the host of \"{name}\"…"),
            vec![("CANCEL", backs_out())],
        ),
    }
}
