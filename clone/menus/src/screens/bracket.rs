//! A tournament's bracket. A page has up to eight series of one round, and all that they lead to.

use soccar_faults::Fault;
use soccar_psynet::records::{Bracket, Decision, TieBreak, TourGame, TourMatch, round_name};
use soccar_ui::widgets::skin::{BRIGHT, flat, frame, line, panel};

use crate::layout::card;
use crate::parts::lists::{GOOD, at_right, centred, duration};
use crate::parts::online_form::flag;
use crate::parts::sheets::tabs;
use crate::parts::tournament_entry::awaited;
use crate::parts::tournaments::{refresh_bracket, tournament_status};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    backdrop: Backdrop::Dark,
    refresh: refresh_bracket,
    ..Definition::new("bracket", page)
};
const CARD: Rect = Rect::new(0.0, 0.0, 268.0, 46.0);
const MOST_ROWS: usize = 8;
const COLUMN_PITCH: f32 = 314.6;
const AREA: Rect = Rect::new(34.0, 124.0, 1212.0, 408.0);

fn page(context @ Context { account, menus, .. }: Context) -> Page {
    let Some(Screen::Bracket(id)) = menus.screen() else { return Page::default() };
    let Some(bracket) =
        account.known.tournaments.bracket(id).filter(|bracket| !bracket.matches.is_empty())
    else {
        return awaited();
    };
    let mut page = Page::default();
    let pages = pages(bracket);
    let rounds = bracket.rounds();
    let own = bracket.team_of(account.id()).map_or(0, |team| team.team_id);
    let in_round = |round: u8| bracket.matches.iter().filter(move |series| series.round == round);
    let own_page =
        in_round(0).position(|series| own != 0 && series.teams.contains(&own)).unwrap_or(0)
            / MOST_ROWS;
    let open = Some(menus.online.bracket_page)
        .filter(|(of, _)| *of == id)
        .map_or(own_page, |(_, index)| index)
        .min(pages.len() - 1);
    let (status, rgb) =
        bracket.champion().map_or(tournament_status(&bracket.tournament, account.time()), |team| {
            (format!("WON BY {}", team.settings.name), GOLD)
        });
    page.scenery.extend([
        panel(Rect::new(16.7, 14.0, 1246.6, 526.0)),
        title(
            heading(bracket.tournament.title.to_uppercase(), 34.0)
                .aligned(Align::Left)
                .within(500.0),
        )
        .moved(34.0, 54.0),
        at_right(status, 19.0, rgb, 290.0).named("status").moved(1246.0, 54.0),
    ]);
    let tab = |(index, &(round, first)): (usize, &(u8, usize))| {
        let half = if in_round(round).count() > MOST_ROWS {
            [": TOP", ": BOTTOM"][first.min(1)]
        } else {
            ""
        };
        (
            round_name(rounds - 1 - round).to_uppercase() + half,
            index == open,
            handler(move |cx| cx.menus.online.bracket_page = (id, index)),
        )
    };
    tabs(&mut page, pages.iter().enumerate().map(tab).collect(), AREA.size().x);
    let (first_round, first) = pages[open];
    let rows = in_round(first_round).count().min(MOST_ROWS);
    for (column, round) in
        (first_round..rounds).enumerate().take_while(|(column, _)| rows >> column > 0)
    {
        let x = AREA.min.x + COLUMN_PITCH * column as f32;
        let pitch = AREA.size().y / (rows >> column) as f32;
        for (row, (index, series)) in
            in_round(round).enumerate().skip(first >> column).take(rows >> column).enumerate()
        {
            let y = AREA.min.y + pitch * (row as f32 + 0.5);
            let fork = x - (COLUMN_PITCH - CARD.size().x) / 2.0;
            let reach = x - COLUMN_PITCH + CARD.size().x;
            let joins = [-1.0, 1.0].map(|way| {
                line(
                    &[
                        [reach, y + way * pitch / 4.0],
                        [fork, y + way * pitch / 4.0],
                        [fork, y],
                        [x, y],
                    ],
                    1.5,
                    rgba(BRIGHT, 0.6),
                )
            });
            if column > 0 {
                page.scenery.extend(joins);
            }
            let mut series = series.clone();
            series.winner *= u32::from(!context.fault.is(Fault::BracketUndecided));
            let tile = card(
                format!("series-{}-{}", round + 1, index + 1),
                CARD.moved(x, y - 23.0),
                series_face(bracket, &series, own),
            );
            page.first = (own != 0 && series.teams.contains(&own))
                .then(|| tile.id.clone())
                .or(page.first.take());
            page.add(tile.about(story(&series, account.time())));
        }
    }
    footer(&mut page, []);
    page
}

/// Each as its round, and the index in that round of its first series.
fn pages(bracket: &Bracket) -> Vec<(u8, usize)> {
    let count = |round: u8| bracket.matches.iter().filter(|series| series.round == round).count();
    (0..bracket.rounds())
        .flat_map(|round| (0..count(round)).step_by(MOST_ROWS).map(move |first| (round, first)))
        .collect()
}

/// How it stands or was decided, with each game's score.
fn story(series: &TourMatch, now: i64) -> String {
    let score = |game: &TourGame| {
        let remark = match game.tie_break {
            TieBreak::Shots => " on shots",
            TieBreak::CoinToss => " on a coin toss",
            TieBreak::None if game.over_time => " in overtime",
            TieBreak::None => "",
        };
        (game.winner != 0).then(|| format!("{}-{}{remark}", game.scores[0], game.scores[1]))
    };
    let state = match series.decision {
        Decision::Bye => Some("a bye".into()),
        Decision::NoShow => Some("the losers did not come, or left".into()),
        Decision::Seed => Some("its games could not be played, so the better seed goes on".into()),
        Decision::Pending if series.live_game().is_some() => Some("a game is being played".into()),
        Decision::Pending if series.start_time > now => {
            Some(format!("next game in {}", duration((series.start_time - now) as u64)))
        }
        Decision::Pending | Decision::Played => None,
    };
    let terms =
        if series.best_of > 1 { format!("Best of {}", series.best_of) } else { "One game".into() };
    [terms]
        .into_iter()
        .chain(series.games.iter().filter_map(score))
        .chain(state)
        .collect::<Vec<_>>()
        .join(", ")
}

fn series_face(bracket: &Bracket, series: &TourMatch, own: u32) -> Node {
    let mut parts = vec![flat(CARD, 3.0, rgba(0x0a2440, 0.95))];
    for (side, id) in series.teams.into_iter().enumerate() {
        let y = 11.5 + 23.0 * side as f32;
        let Some(team) = bracket.team(id) else {
            parts.push(
                words(
                    if series.round == 0 { "Bye" } else { "To be decided" },
                    13.0,
                    0x7088a4,
                    180.0,
                )
                .moved(50.0, y),
            );
            continue;
        };
        let rgb = match series.winner {
            0 => 0xffffff,
            winner if winner == id => GOLD,
            _ => 0x8494a4,
        };
        // One game shows its goals, and a series its games.
        let figure = match series.games.iter().rfind(|game| game.winner != 0) {
            Some(game) if series.best_of == 1 => game.scores[side].to_string(),
            Some(_) => series.wins()[side].to_string(),
            None if series.decision == Decision::NoShow && series.winner != id => "OUT".into(),
            None => String::new(),
        };
        parts.extend(
            (id == own).then(|| {
                flat(Rect::new(0.0, y - 11.5, CARD.size().x, 23.0), 3.0, rgba(BRIGHT, 0.3))
            }),
        );
        parts.extend([
            centred(team.seed.to_string(), 11.0, PALE, 20.0).moved(13.0, y),
            flag(&team.settings.colors, Rect::new(26.0, y - 7.0, 17.0, 14.0)),
            words(&team.settings.name, 15.0, rgb, 150.0).moved(50.0, y),
            at_right(figure, 15.0, rgb, 28.0).moved(260.0, y),
        ]);
    }
    let is_live = series.live_game().is_some();
    parts.push(frame(CARD, 3.0, 1.2, if is_live { rgba(GOOD, 1.0) } else { rgba(BRIGHT, 0.3) }));
    parts.extend(is_live.then(|| centred("LIVE", 11.0, GOOD, 30.0).moved(218.0, 23.0)));
    Node::group("", parts)
}
