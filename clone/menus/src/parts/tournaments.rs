//! The sheet and the rows that the lists of tournaments share.

use soccar_account::{Account, AccountRequest};
use soccar_psynet::economy::{TOURNAMENT_CREDITS, thousands};
use soccar_psynet::records::{Placing, TourStage, Tournament};
use soccar_psynet::services::GetBracket;

use super::lists::{BAD, GOOD, Row, duration};
use super::sheets::{ago, tabs, two_lines};
use super::shop::purse;
use crate::prelude::*;

const TOURNAMENT_TABS: [(&str, Screen); 4] = [
    ("SCHEDULE", Screen::Tournaments),
    ("CUSTOM", Screen::CustomTournaments),
    ("REWARDS", Screen::TournamentRewards),
    ("HISTORY", Screen::TournamentHistory),
];

/// Where it stands, in a few words.
pub fn tournament_status(about: &Tournament, now: i64) -> (String, u32) {
    let left = || duration((about.start_time - now).max(0) as u64);
    match about.stage {
        TourStage::Open if about.start_time == 0 => ("CHECK-IN IS OPEN".into(), GOOD),
        TourStage::Open if now >= about.check_in_time => {
            (format!("CHECK-IN ENDS IN {}", left()), GOOD)
        }
        TourStage::Open => (format!("STARTS IN {}", left()), PALE),
        TourStage::Playing => ("LIVE".into(), GOLD),
        TourStage::Finished => ("FINISHED".into(), PALE),
        TourStage::Cancelled => ("CANCELLED".into(), BAD),
    }
}

pub fn tournament_terms(about: &Tournament) -> String {
    format!(
        "{0}v{0}, {1} of {2} teams",
        about.team_size, about.teams_registered, about.max_bracket_size
    )
}

pub fn tournament_row(about: &Tournament, account: &Account) -> Row {
    let is_own = account.own_tournament().is_some_and(|(own, _)| own.tournament.id == about.id);
    let by = if about.creator_name.is_empty() {
        String::new()
    } else {
        format!(", by {}", about.creator_name)
    };
    let note = if is_own {
        "YOU ARE IN IT"
    } else if about.is_public {
        ""
    } else {
        "PASSWORD"
    };
    let (status, rgb) = tournament_status(about, account.time());
    let place = match about.stage {
        TourStage::Open => Screen::Tournament(about.id),
        _ if is_own => Screen::TournamentLobby,
        _ => Screen::Bracket(about.id),
    };
    let face = two_lines([&about.title, &(tournament_terms(about) + &by)], [&status, note], rgb);
    Row {
        id: format!("tournament-{}", about.id),
        label: about.title.clone(),
        face,
        handler: opens(place),
    }
}

pub fn placing_row(placing: &Placing, paid: i64, account: &Account) -> Row {
    let paid = if paid > 0 { format!("+{}", thousands(paid)) } else { String::new() };
    let face = two_lines(
        [&placing.title, &ago(account.time() - placing.time)],
        [&placing.name().to_uppercase(), &paid],
        GOLD,
    );
    Row {
        id: format!("placing-{}", placing.tournament_id),
        label: placing.title.clone(),
        face,
        handler: opens(Screen::Bracket(placing.tournament_id)),
    }
}

pub fn tournaments_sheet(account: &Account, place: Screen) -> Page {
    let mut page = sheet("TOURNAMENTS");
    page.scenery.push(purse(account, TOURNAMENT_CREDITS));
    tabs(
        &mut page,
        TOURNAMENT_TABS.map(|(name, own)| (name.into(), own == place, switches_to(own))).into(),
        620.0,
    );
    page
}

/// The way to the tournament that they are in.
pub fn own_button(account: &Account) -> Option<Control> {
    let about = &account.own_tournament()?.0.tournament;
    Some(button(
        "YOUR TEAM",
        opens(if about.stage == TourStage::Open {
            Screen::Tournament(about.id)
        } else {
            Screen::TournamentLobby
        }),
    ))
}

/// For the `refresh` of a screen that is opened on a tournament.
pub fn refresh_bracket(context: Context, tick: Tick) -> Vec<AccountRequest> {
    match context.menus.screen() {
        Some(Screen::Tournament(tournament_id) | Screen::Bracket(tournament_id))
            if tick.every(3) =>
        {
            vec![AccountRequest::call(GetBracket { tournament_id })]
        }
        _ => Vec::new(),
    }
}
