//! The lists of tournaments, what they have paid, and making one.

use soccar_psynet::economy::{TOURNAMENT_CREDITS, WEEKLY_PLACINGS, thousands};
use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::records::*;
use soccar_psynet::services::{CreateTournament, GetPublicTournaments};
use soccar_psynet::tiers::TOP_TIER;

use super::{Place, *};
use crate::hud::style::GOLD;

const TABS: [(&str, Place); 4] = [
    ("SCHEDULE", Place::Schedule),
    ("CUSTOM", Place::Custom),
    ("REWARDS", Place::Rewards),
    ("HISTORY", Place::Placings),
];

/// Where it stands, in a few words.
pub(super) fn status(about: &Tournament, now: i64) -> (String, u32) {
    let left = || clock((about.start_time - now).max(0) as u64);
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

pub(super) fn terms(about: &Tournament) -> String {
    format!(
        "{0}v{0}, {1} of {2} teams",
        about.team_size, about.teams_registered, about.max_bracket_size
    )
}

fn row(about: &Tournament, account: &Account) -> Row {
    let is_own = account.contention().is_some_and(|(own, _)| own.tournament.id == about.id);
    let by = if about.creator_name.is_empty() {
        String::new()
    } else {
        format!(", by {}", about.creator_name)
    };
    let note = match () {
        () if is_own => "YOU ARE IN IT",
        () if about.is_public => "",
        () => "PASSWORD",
    };
    let (status, rgb) = status(about, account.time());
    let place = match about.stage {
        TourStage::Open => Place::Entry(about.id),
        _ if is_own => Place::Lobby,
        _ => Place::Bracket(about.id),
    };
    let face = two_lines([&about.title, &(terms(about) + &by)], [&status, note], rgb);
    Row {
        id: format!("tournament-{}", about.id),
        label: about.title.clone(),
        face,
        act: goes(place),
    }
}

fn placing_row(placing: &Placing, paid: i64, account: &Account) -> Row {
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
        act: goes(Place::Bracket(placing.tournament_id)),
    }
}

fn front(account: &Account, place: Place) -> Page {
    let mut page = sheet("TOURNAMENTS");
    page.scenery.push(shop::purse(account, TOURNAMENT_CREDITS));
    tabs(
        &mut page,
        TABS.map(|(name, own)| (name.into(), own == place, switches_to(own))).into(),
        620.0,
    );
    page
}

/// The way to the tournament that they are in.
fn own_button(account: &Account) -> Option<Control> {
    let about = &account.contention()?.0.tournament;
    Some(button(
        "YOUR TEAM",
        goes(if about.stage == TourStage::Open { Place::Entry(about.id) } else { Place::Lobby }),
    ))
}

pub(super) fn schedule(Sight { account, .. }: Sight) -> Page {
    let (mut page, contests) = (front(account, Place::Schedule), &account.known.contests);
    let banned_s = contests.subscriptions.banned_until - account.time();
    page.scenery.extend((banned_s > 0).then(|| {
        words(format!("BANNED FOR LEAVING: {}", clock(banned_s as u64)), 15.0, BAD, 600.0)
            .moved(36.0, 516.0)
    }));
    list(
        &mut page,
        128.0,
        contests.scheduled.iter().map(|about| row(about, account)).collect(),
        "Nothing is scheduled.",
    );
    footer(&mut page, own_button(account));
    page
}

pub(super) fn searches(desk: &Desk) -> Wish {
    Wish::call(GetPublicTournaments { search: TourSearch { text: desk.papers.search.clone() } })
}

pub(super) fn custom(sight @ Sight { account, .. }: Sight) -> Page {
    let mut form = papers::form(front(account, Place::Custom), sight, 128.0, 1);
    form.text("SEARCH", "Part of a title", LONGEST_NAME, |papers| &mut papers.search);
    let mut page = form.page;
    for field in page.controls.iter_mut().filter(|control| control.scrolls) {
        let asks = act(|turn| turn.menus.wishes.push(searches(&turn.menus.desk)));
        (field.scrolls, field.message) = (false, both(field.message.clone(), asks));
    }
    let rows = account.known.contests.custom.iter().map(|about| row(about, account));
    list(&mut page, 166.0, rows.collect(), "No custom tournament was found. You can create one.");
    footer(
        &mut page,
        [button("CREATE", goes(Place::NewTournament))].into_iter().chain(own_button(account)),
    );
    page
}

pub(super) fn rewards(sight @ Sight { account, .. }: Sight) -> Page {
    let (mut page, cycle) = (front(account, Place::Rewards), &account.known.contests.cycle);
    let bonus = cycle.weekly_currencies.first().map_or(0, |bonus| bonus.amount);
    let left_h = (cycle.week_end_time - account.time()).max(0) / 3600;
    figures(
        &mut page,
        128.0,
        &[
            ("THIS WEEK'S BONUS", thousands(bonus)),
            ("THE WEEK ENDS IN", format!("{} D {} H", left_h / 24, left_h % 24)),
        ],
    );
    let help = format!(
        "Scheduled tournaments pay Tournament Credits, and more for each round that you win and for a higher rank. \
        Your {WEEKLY_PLACINGS} best placings of a week earn a bonus, and a win earns a title. Spend the Credits on cups."
    );
    page.scenery.push(paragraph(&help, 15.0, 610.0, sight).moved(38.0, 228.0));
    let best = cycle
        .weeks
        .iter()
        .flat_map(|week| &week.results)
        .map(|placing| placing_row(placing, placing.weekly_bonus, account));
    list(&mut page, 304.0, best.collect(), "Win a round to earn a bonus this week.");
    footer(
        &mut page,
        [button("BUY CUPS", both(goes(Place::Shop), shop::turns_to(ShopKind::Tournament)))],
    );
    page
}

pub(super) fn history(Sight { account, .. }: Sight) -> Page {
    let mut page = front(account, Place::Placings);
    let rows = account
        .known
        .contests
        .subscriptions
        .results
        .iter()
        .map(|placing| placing_row(placing, placing.credits, account));
    list(&mut page, 128.0, rows.collect(), "The tournaments that you play will be listed here.");
    footer(&mut page, []);
    page
}

pub(super) fn create(sight: Sight) -> Page {
    let mut form = papers::form(sheet("CREATE TOURNAMENT"), sight, 100.0, 7);
    let games = [("ONE GAME", 1), ("BEST OF 3", 3), ("BEST OF 5", 5), ("BEST OF 7", 7)];
    form.text("TITLE", "What others will see", LONGEST_NAME, |papers| &mut papers.title);
    form.text("PASSWORD", "None", LONGEST_NAME, |papers| &mut papers.password);
    form.mask();
    form.number("TEAM SIZE", &[("1V1", 1), ("2V2", 2), ("3V3", 3)], |papers| &mut papers.team_size);
    form.number("MOST TEAMS", &[("2", 2), ("4", 4), ("8", 8), ("16", 16), ("32", 32)], |papers| {
        &mut papers.most_teams
    });
    form.number("EACH ROUND", &games, |papers| &mut papers.series[1]);
    form.number("THE FINAL", &games, |papers| &mut papers.series[0]);
    let waits = [
        ("2 MINUTES", 120),
        ("10 MINUTES", 600),
        ("30 MINUTES", 1800),
        ("2 HOURS", 7200),
        ("A DAY", 86_400),
    ];
    form.number("STARTS IN", &waits, |papers| &mut papers.starts_in_s);
    let (mut page, papers) = (form.page, form.subject);
    let tournament = Tournament {
        title: papers.title,
        start_time: sight.account.time() + i64::from(papers.starts_in_s),
        max_bracket_size: papers.most_teams,
        rank_max: TOP_TIER,
        team_size: papers.team_size as u8,
        series_round_lengths: papers.series.map(|games| games as u8).into(),
        ..Tournament::default()
    };
    page.scenery.push(
        words("A custom tournament pays no Tournament Credits and no title.", 15.0, PALE, 610.0)
            .moved(38.0, 366.0),
    );
    let creates = calls(CreateTournament {
        tournament,
        credentials: Credentials { password: papers.password },
    });
    column(&mut page, Rect::new(34.0, 476.0, 620.0, 48.0), [button("CREATE", creates)]);
    footer(&mut page, []);
    page
}
