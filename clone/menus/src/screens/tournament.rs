//! One tournament: its terms, registering and checking in.

use soccar_account::Account;
use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::records::{Bracket, Credentials, TeamSettings, TourStage, Tournament};
use soccar_psynet::services::{CheckIn, RegisterTournament};

use crate::parts::lists::duration;
use crate::parts::online_form::{colour_rows, flag, online_form};
use crate::parts::tournament_entry::{awaited, headed, team_card};
use crate::parts::tournaments::{refresh_bracket, tournament_status, tournament_terms};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(until_it_is_played),
    refresh: refresh_bracket,
    is_form: true,
    closes_when_done: true,
    ..Definition::new("tournament", page)
};

fn page(context @ Context { account, .. }: Context) -> Page {
    let Some(Screen::Tournament(id)) = context.menus.screen() else {
        return Page::default();
    };
    let Some(bracket @ Bracket { tournament: about, .. }) = account.known.tournaments.bracket(id)
    else {
        return awaited();
    };
    let mut page = headed(about);
    let player_id = account.id();
    let is_open = about.stage == TourStage::Open;
    let (status, rgb) = tournament_status(about, account.time());
    page.scenery.extend([
        words(status, 20.0, rgb, 610.0).named("status").moved(36.0, 100.0),
        words(format!("{}; {}", tournament_terms(about), series_words(about)), 15.0, PALE, 610.0)
            .moved(36.0, 128.0),
    ]);
    let mut buttons = Vec::new();
    let mut feet = Vec::new();
    let help = if let Some(team) = bracket.contender(player_id) {
        page.scenery.push(team_card(Some(team), 620.0, 0x1d5686).moved(34.0, 156.0));
        let checks_in =
            calls(CheckIn { player_id, tournament_id: id, settings: TeamSettings::default() });
        let label = match about.check_in_time - account.time() {
            _ if team.is_checked_in => "CHECKED IN".into(),
            wait_s @ 1.. => format!("CHECK IN, IN {}", duration(wait_s as u64)),
            _ => "CHECK IN".into(),
        };
        buttons.push(button(label, checks_in).with_id("check-in").enabled(!team.is_checked_in));
        feet.push(button("WITHDRAW", confirms(Question::Withdraw)));
        if team.is_checked_in {
            "You are taken to each game when it starts, even from Free Play."
        } else {
            "A team that has not checked in by the start is left out."
        }
    } else if is_open {
        let mut form = online_form(page, context, 156.0, 4);
        form.text("TEAM NAME", account.name(), LONGEST_NAME, |fields| &mut fields.team);
        colour_rows(&mut form);
        if !about.is_public {
            form.text("PASSWORD", "Its maker has it", LONGEST_NAME, |fields| &mut fields.password);
            form.mask();
        }
        let fields = form.subject;
        let tournament_id = id.to_string();
        page = form.page;
        page.scenery.push(flag(&fields.colors(), Rect::new(270.0, 196.0, 60.0, 52.0)));
        let settings = TeamSettings { colors: fields.colors(), name: fields.team };
        let registers = calls(RegisterTournament {
            player_id,
            tournament_id,
            credentials: Credentials { password: fields.password },
            settings,
        });
        buttons.push(
            button(
                if account.known.party.len() > 1 { "REGISTER YOUR PARTY" } else { "REGISTER" },
                registers,
            )
            .with_id("register"),
        );
        "If you do not fill a team, you are joined with others at the start. Check in before then."
    } else {
        buttons.extend(
            (!bracket.matches.is_empty())
                .then(|| button("BRACKET", switches_to(Screen::Bracket(id)))),
        );
        "Registration and check-in have closed."
    };
    page.scenery.push(paragraph(help, 16.0, 610.0, context).moved(38.0, 350.0));
    sheet_buttons(&mut page, 476.0, buttons);
    feet.extend(
        (is_open && about.creator_player_id == player_id)
            .then(|| button("CALL IT OFF", confirms(Question::CallOff(id)))),
    );
    footer(&mut page, feet);
    page
}

/// Once the player's own tournament is under way, its lobby takes over.
fn until_it_is_played(screen: Screen, account: &Account) -> bool {
    let is_played = account.own_tournament().is_some_and(|(own, _)| {
        own.tournament.stage == TourStage::Playing
            && screen == Screen::Tournament(own.tournament.id)
    });
    account.is_signed_in() && !is_played
}

fn series_words(about: &Tournament) -> String {
    let games = |games: Option<&u8>| {
        games
            .filter(|games| **games > 1)
            .map_or("one game".into(), |games| format!("best of {games}"))
    };
    let lengths = &about.series_round_lengths;
    match (games(lengths.first()), games(lengths.last())) {
        (last, early) if last == early => format!("each round {last}"),
        (last, _) if lengths.get(1) == lengths.first() => format!("semifinals and final {last}"),
        (last, _) => format!("the final {last}"),
    }
}
