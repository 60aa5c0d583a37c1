//! The wait before each game of a tournament.

use soccar_account::Account;
use soccar_psynet::records::{Bracket, TourMatch, TourStage, TourTeam, round_name};

use crate::parts::booked_match::rejoins;
use crate::parts::lists::{at_right, centred, duration};
use crate::parts::tournament_entry::{awaited, headed, team_card};
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("tournament-lobby", page) };

fn page(Context { account, .. }: Context) -> Page {
    let tournaments = &account.known.tournaments;
    let own = tournaments
        .own
        .as_ref()
        .and_then(|bracket| Some((bracket, bracket.team_of(account.id())?)));
    let Some(((bracket, team), series)) =
        own.and_then(|own| Some((own, own.0.match_of(own.1.team_id)?)))
    else {
        return awaited();
    };
    let mut page = headed(&bracket.tournament);
    let id = bracket.tournament.id;
    let [blue, orange] = series.wins();
    let [verdict, line] = outlook(bracket, series, team, account);
    let round = round_name(bracket.rounds() - 1 - series.round).to_uppercase();
    page.scenery.extend([
        words(round, 20.0, GOLD, 300.0).named("round").moved(36.0, 100.0),
        at_right(
            if series.best_of > 1 {
                format!("BEST OF {}", series.best_of)
            } else {
                "ONE GAME".into()
            },
            17.0,
            PALE,
            200.0,
        )
        .moved(654.0, 100.0),
        team_card(bracket.team(series.teams[0]), 270.0, 0x1c58c8).moved(34.0, 128.0),
        team_card(bracket.team(series.teams[1]), 270.0, 0xc8641c).moved(384.0, 128.0),
        centred(format!("{blue} - {orange}"), 26.0, 0xffffff, 72.0)
            .named("wins")
            .moved(344.0, 208.0),
        title(heading(verdict, 60.0).within(600.0)).moved(344.0, 356.0),
        centred(line, 17.0, PALE, 600.0).moved(344.0, 412.0),
    ]);
    let second = tournaments
        .scheduled
        .iter()
        .find(|about| about.second_chance_of == id && about.stage == TourStage::Open);
    let action = match second {
        Some(second) if series.round == 0 && series.winner != 0 => {
            Some(button("SECOND CHANCE", switches_to(Screen::Tournament(second.id))))
        }
        _ => (account.known.may_rejoin && series.live_game().is_some())
            .then(|| button("REJOIN YOUR GAME", rejoins())),
    };
    sheet_buttons(
        &mut page,
        476.0,
        [action.unwrap_or(button("BRACKET", opens(Screen::Bracket(id))))],
    );
    footer(
        &mut page,
        account.own_tournament().map(|_| button("LEAVE", confirms(Question::LeaveTournament))),
    );
    page
}

/// What comes next for `team`, in a heading and a line under it.
fn outlook(
    bracket: &Bracket,
    series: &TourMatch,
    team: &TourTeam,
    account: &Account,
) -> [String; 2] {
    let played = series.games.iter().filter(|game| game.winner != 0).count();
    let game = if series.best_of > 1 {
        format!("GAME {} OF {}", played + 1, series.best_of)
    } else {
        "THE GAME".into()
    };
    let [heading, line] = match series.start_time - account.time() {
        _ if bracket.champion() == Some(team) => ["CHAMPIONS", "You have won the tournament."],
        _ if bracket.tournament.stage == TourStage::Cancelled => {
            ["CANCELLED", "This tournament has been called off."]
        }
        _ if account.own_tournament().is_none() => {
            ["ELIMINATED", "You have no more to play in this tournament."]
        }
        _ if series.teams.contains(&0) => {
            ["WAITING", "Your opponents' series is still being played."]
        }
        _ if series.live_game().is_some() => ["LIVE", "Your game is being played."],
        wait_s @ 1.. => return [duration(wait_s as u64), format!("UNTIL {game}")],
        _ => ["WAITING", "Your game starts as soon as a host has room."],
    };
    [heading.into(), line.into()]
}
