//! What is asked before anything is spent, removed or ended. NO has the focus.

use soccar_net::protocol::{Admin, MemberId, Request};
use soccar_psynet::PlayerId;
use soccar_psynet::services::*;

use super::backend::{self, calls, wishes};
use super::dialogs::{dialog, leaves};
use super::layout::{closes, opens};
use super::online::in_match::{asks, asks_and_returns};
use super::{Act, Command, Page, Screen, Sight, act, play, settings};
use crate::account::Wish;
use crate::{Action, Bindings, Errand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Leave,
    LeaveForReplay,
    Restart,
    NewMatch,
    Quit,
    DeletePreset,
    ForgetCareer,
    ResetBindings,
    /// With its tab.
    ResetSettings(usize),
    ImportProfile,
    /// With the copy's tick.
    RestoreProfile(i64),
    RestartOnline,
    Kick(MemberId),
    SignOut,
    DeleteAccount,
    RemoveFriend(PlayerId),
    Block(PlayerId),
    RemoveFromParty(PlayerId),
    LeaveClub,
    Expel(PlayerId),
    HandOverClub(PlayerId),
    LeaveTournament,
    Withdraw,
    CallOff(i64),
    /// With its shop, and its id there.
    Buy(u32, i64),
    TradeIn,
    /// With its product's id.
    OpenCup(u32),
}

/// A title, a few words, and what YES does.
pub(super) type Asked = (&'static str, String, Act);

const LEAVING_A_TOURNAMENT: &str = "You will be out of the tournament. If it pays, you lose your reward, and cannot enter another or search for a while.";
const UNCOUNTED: &str = "It will not count towards your career.";

pub(super) fn confirms(question: Question) -> Act {
    opens(Screen::Confirm(question))
}

fn cost_of_leaving(sight: Sight) -> &'static str {
    match sight.account.booking(sight.setup) {
        Some((_, playlist)) if playlist.is_tournament() => LEAVING_A_TOURNAMENT,
        Some((_, playlist)) if playlist.is_ranked => {
            "You will lose it, and will not be able to search for a while."
        }
        Some(_) => "Someone else will take your car.",
        None if sight.online.is_some() => "A bot will take your car.",
        None => UNCOUNTED,
    }
}

fn import(sight: Sight) -> Asked {
    let theirs = sight.menus.offered_profile.as_ref().map(|own| own.profile.summary());
    let words = format!(
        "Yours is {}. The file's is {}. It replaces yours, with its name and settings.",
        sight.setup.profile.summary(),
        theirs.unwrap_or_default()
    );
    let takes = act(|turn| {
        if let Some(theirs) = turn.menus.offered_profile.take() {
            *turn.setup = turn.setup.with_player_of(&theirs);
            turn.menus.wishes.push(Wish::KeepEarlierCopy);
            turn.menus.replace_all(Some(Screen::Main));
            turn.command = Some(Command::Errand(Errand::KeepOldProfile));
        }
    });
    ("IMPORT THIS PROFILE?", words, takes)
}

fn asked(question: Question, sight @ Sight { account, .. }: Sight) -> Asked {
    let name_of = |id| backend::friends::name_of(id, account);
    let about_a_player = |title, words: String, act| (title, words, backend::both(act, closes()));
    let (title, words, yes) = match question {
        Question::Leave if account.booking(sight.setup).is_some() => {
            ("LEAVE THE MATCH?", cost_of_leaving(sight), backend::matches::returns())
        }
        Question::Leave => ("LEAVE THE MATCH?", cost_of_leaving(sight), leaves()),
        Question::LeaveForReplay => (
            "LEAVE THE MATCH FOR THE REPLAY?",
            cost_of_leaving(sight),
            act(|turn| turn.command = Some(Command::Errand(Errand::OpenDropped))),
        ),
        Question::Restart => ("END THIS MATCH AND RESTART?", UNCOUNTED, super::in_game::restarts()),
        Question::NewMatch => {
            ("END THIS MATCH FOR A NEW ONE?", UNCOUNTED, play::starts_exhibition())
        }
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
                turn.menus.wishes.push(Wish::KeepEarlierCopy);
            }),
        ),
        Question::ResetBindings => (
            "RESET YOUR BINDINGS?",
            "Every key and button goes back to its default.",
            act(|turn| turn.setup.bindings = Bindings::default()),
        ),
        Question::ResetSettings(tab) => (
            "RESET THESE SETTINGS?",
            "Everything on this tab goes back to its default.",
            settings::resets(tab),
        ),
        Question::ImportProfile => return import(sight),
        Question::RestoreProfile(tick) => return backend::account::restore(tick, sight),
        Question::RestartOnline => (
            "END THIS MATCH AND RESTART?",
            "The score and the clock start again for everyone.",
            asks_and_returns(Request::Admin(Admin::Restart)),
        ),
        Question::Kick(id) => {
            let member = sight.online.and_then(|online| online.client.lineup().member(id));
            let name = member.map_or("They", |member| &member.driver.name);
            let words = format!("{name} will not be able to come back under that name.");
            return ("REMOVE THIS PLAYER?", words, asks(Request::Admin(Admin::Kick(id))));
        }
        Question::SignOut => {
            ("SIGN OUT?", "You will need your password to sign in again.", wishes(Wish::SignOut))
        }
        Question::DeleteAccount => return backend::account::deletion(sight),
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
            ("LEAVE THE TOURNAMENT?", LEAVING_A_TOURNAMENT, backend::entry::withdraws(account))
        }
        Question::Withdraw => (
            "WITHDRAW FROM THE TOURNAMENT?",
            "Another team may take your place. If you registered your party, it goes with you.",
            backend::entry::withdraws(account),
        ),
        Question::CallOff(tournament_id) => (
            "CALL OFF THE TOURNAMENT?",
            "Everyone who has registered is told.",
            calls(CancelTournament { tournament_id }),
        ),
        Question::Buy(shop_id, id) => return backend::shop::purchase(shop_id, id, sight),
        Question::TradeIn => return backend::inventory::trade(sight),
        Question::OpenCup(product_id) => return backend::inventory::opening(product_id, account),
    };
    (title, words.into(), yes)
}

pub(super) fn page(sight: Sight) -> Page {
    let Some(Screen::Confirm(question)) = sight.menus.screen() else { return Page::default() };
    let (title, words, yes) = asked(question, sight);
    let yes = act(move |turn| {
        turn.menus.close();
        (yes.run)(turn);
    });
    let mut page = dialog(sight, title, &words, vec![("YES", yes), ("NO", closes())]);
    page.first = Some("no".into());
    page
}
