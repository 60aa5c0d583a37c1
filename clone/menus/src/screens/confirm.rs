//! A question that is asked before anything is spent, removed or ended. NO has the focus.

use soccar_account::AccountRequest;
use soccar_controls::{Bindings, Layout};
use soccar_net::protocol::{Admin, Request};
use soccar_psynet::services::{
    BlockPlayer, CancelTournament, KickPartyMembers, LeaveClub, RemoveFriend, RemoveFromClub,
    SetClubOwner,
};
use soccar_setup::Player;

use crate::command::{Command, HostRequest};
use crate::parts::account::{deletion_question, restore_question};
use crate::parts::booked_match::returns_to_playlists;
use crate::parts::confirmation::Confirmation;
use crate::parts::friends::player_name_of;
use crate::parts::in_match::restarts;
use crate::parts::inventory::{cup_question, trade_question};
use crate::parts::matches::starts_exhibition;
use crate::parts::online_match::{asks, asks_and_returns};
use crate::parts::settings::resets_tab;
use crate::parts::shop::purchase_question;
use crate::parts::tournament_entry::withdraws;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { backdrop: Backdrop::Dark, ..Definition::new("confirm", page) };
const UNCOUNTED: &str = "It will not count towards your career.";
const LEAVING_A_TOURNAMENT: &str = "You will be out of the tournament. If it pays, you lose your reward, and cannot enter another or search for a while.";

fn page(context: Context) -> Page {
    let Some(Screen::Confirm(question)) = context.menus.screen() else { return Page::default() };
    let (title, words, yes) = asked(question, context);
    let yes = handler(move |cx| {
        cx.menus.close();
        (yes.run)(cx);
    });
    let mut page = dialog(context, title, &words, vec![("YES", yes), ("NO", closes())]);
    page.first = Some("no".into());
    page
}

fn asked(question: Question, context @ Context { account, .. }: Context) -> Confirmation {
    let name_of = |id| player_name_of(id, account);
    let about_a_player = |title, words: String, handler| (title, words, both(handler, closes()));
    let (title, words, yes) = match question {
        Question::Leave if account.booking(context.config).is_some() => {
            ("LEAVE THE MATCH?", cost_of_leaving(context), returns_to_playlists())
        }
        Question::Leave => ("LEAVE THE MATCH?", cost_of_leaving(context), leaves()),
        Question::LeaveForReplay => (
            "LEAVE THE MATCH FOR THE REPLAY?",
            cost_of_leaving(context),
            handler(|cx| cx.command = Some(Command::Host(HostRequest::OpenDropped))),
        ),
        Question::Restart => ("END THIS MATCH AND RESTART?", UNCOUNTED, restarts()),
        Question::NewMatch => ("END THIS MATCH FOR A NEW ONE?", UNCOUNTED, starts_exhibition()),
        Question::Forfeit => (
            "VOTE TO FORFEIT?",
            "Your team loses the match if all its players agree.",
            both(handler(|cx| cx.command = Some(Command::Forfeit)), closes()),
        ),
        Question::Quit => (
            "QUIT THE GAME?",
            "Your profile is kept as you go.",
            handler(|cx| cx.command = Some(Command::Host(HostRequest::Quit))),
        ),
        Question::DeletePreset => (
            "DELETE THIS PRESET?",
            "Its items stay yours.",
            handler(|cx| {
                cx.player_mut().edit_presets(|presets, chosen| {
                    presets.remove(*chosen);
                    *chosen = chosen.saturating_sub(1);
                })
            }),
        ),
        Question::ForgetCareer => (
            "RESET YOUR CAREER?",
            "Your level, figures, matches and training scores go for good. Your items stay.",
            handler(|cx| {
                let profile = &mut cx.player_mut().profile;
                (profile.career, profile.history, profile.training) = Default::default();
                cx.account_requests.push(AccountRequest::KeepEarlierCopy);
            }),
        ),
        Question::ResetBindings(layout) => (
            match layout {
                Some(Layout::Classic) => "USE THE CLASSIC LAYOUT?",
                Some(Layout::Modern) => "USE THE MODERN LAYOUT?",
                None => "RESET YOUR BINDINGS?",
            },
            "Every key and button goes back to its default in the layout.",
            handler(move |cx| {
                let bindings = &mut cx.player_mut().settings.bindings;
                *bindings = Bindings::from(layout.unwrap_or(bindings.nearest_layout()));
            }),
        ),
        Question::ResetSettings(tab) => (
            "RESET THESE SETTINGS?",
            "Everything on this tab goes back to its default.",
            resets_tab(tab),
        ),
        Question::ImportProfile => return import(context),
        Question::RestoreProfile(tick) => return restore_question(tick, context),
        Question::RestartOnline => (
            "END THIS MATCH AND RESTART?",
            "The score and the clock start again for everyone.",
            asks_and_returns(Request::Admin(Admin::Restart)),
        ),
        Question::Kick(id) => {
            let member = context.online().and_then(|online| online.client.lineup().member(id));
            let name = member.map_or("They", |member| &member.driver.name);
            let words = format!("{name} will not be able to come back under that name.");
            return ("REMOVE THIS PLAYER?", words, asks(Request::Admin(Admin::Kick(id))));
        }
        Question::SignOut => (
            "SIGN OUT?",
            "You will need your password to sign in again.",
            requests(AccountRequest::SignOut),
        ),
        Question::DeleteAccount => return deletion_question(context),
        Question::RemoveFriend(player_id) => {
            let words = format!(
                "{} will have to accept a new request to be your friend again.",
                name_of(player_id)
            );
            return about_a_player("REMOVE THIS FRIEND?", words, calls(RemoveFriend { player_id }));
        }
        Question::Block(player_id) => {
            let words = format!(
                "{} will not be your friend, and cannot reach you. They are not told.",
                name_of(player_id)
            );
            return about_a_player("BLOCK THIS PLAYER?", words, calls(BlockPlayer { player_id }));
        }
        Question::RemoveFromParty(player_id) => {
            let words = format!("{} will need an invitation to come back.", name_of(player_id));
            let party_id = account.known.party_id.clone();
            let kicks =
                calls(KickPartyMembers { members: vec![player_id], kick_reason: 0, party_id });
            return about_a_player("REMOVE THEM FROM THE PARTY?", words, kicks);
        }
        Question::LeaveClub => (
            "LEAVE THE CLUB?",
            "You will need an invitation to come back. A club ends when its last member leaves.",
            calls(LeaveClub {}),
        ),
        Question::Expel(player_id) => {
            let words = format!("{} will need an invitation to come back.", name_of(player_id));
            return about_a_player(
                "EXPEL THEM FROM THE CLUB?",
                words,
                calls(RemoveFromClub { player_id }),
            );
        }
        Question::HandOverClub(player_id) => {
            let words =
                format!("{} will own it, and only they can hand it back.", name_of(player_id));
            return about_a_player(
                "HAND OVER YOUR CLUB?",
                words,
                calls(SetClubOwner { player_id }),
            );
        }
        Question::LeaveTournament => {
            ("LEAVE THE TOURNAMENT?", LEAVING_A_TOURNAMENT, withdraws(account))
        }
        Question::Withdraw => (
            "WITHDRAW FROM THE TOURNAMENT?",
            "Another team may take your place. If you registered your party, it goes with you.",
            withdraws(account),
        ),
        Question::CallOff(tournament_id) => (
            "CALL OFF THE TOURNAMENT?",
            "Everyone who has registered is told.",
            calls(CancelTournament { tournament_id }),
        ),
        Question::Buy(shop_id, id) => return purchase_question(shop_id, id, context),
        Question::TradeIn => return trade_question(context),
        Question::OpenCup(product_id) => return cup_question(product_id, account),
    };
    (title, words.into(), yes)
}

fn cost_of_leaving(context: Context) -> &'static str {
    match context.account.booking(context.config) {
        Some((_, playlist)) if playlist.is_tournament() => LEAVING_A_TOURNAMENT,
        Some((_, playlist)) if playlist.is_ranked => {
            "You will lose it, and will not be able to search for a while."
        }
        Some(_) => "Someone else will take your car.",
        None if context.online().is_some() => "A bot will take your car.",
        None => UNCOUNTED,
    }
}

fn import(context: Context) -> Confirmation {
    let theirs = context.menus.offered_profile.as_ref().map(|own| own.profile.summary());
    let words = format!(
        "Yours is {}. The file's is {}. It replaces yours, with its name and settings.",
        context.player.profile.summary(),
        theirs.unwrap_or_default()
    );
    let takes = handler(|cx| {
        if let Some(theirs) = cx.menus.offered_profile.take() {
            let profile = theirs.kept_profile();
            *cx.player_mut() = Player { profile, ..*theirs };
            cx.account_requests.push(AccountRequest::KeepEarlierCopy);
            cx.menus.replace_all(Some(Screen::MainMenu));
            cx.command = Some(Command::Host(HostRequest::KeepOldProfile));
        }
    });
    ("IMPORT THIS PROFILE?", words, takes)
}
