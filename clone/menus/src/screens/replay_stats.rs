//! A replay's figures, with a column for each player, and their heat maps.

use glam::Vec2;
use soccar_assets::Playback;
use soccar_ui::widgets::Viewport;
use soccar_ui::widgets::skin::{BRIGHT, flat, frame, panel};
use soccar_view::style::{team_colour, team_ink};

use crate::layout::card;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("replay-stats", page);
/// These lead, as on the scoreboard. The rest follow by name.
const FIRST: [&str; 5] = ["score", "goals", "assists", "saves", "shots"];
const LABEL_WIDTH: f32 = 300.0;
const STATS_ROW: Rect = Rect::new(0.0, 0.0, 1196.0, 28.0);
const MOST_COLUMNS: usize = 10;
const STATS_TABS: [&str; 5] = ["CORE", "BOOST", "MOVEMENT", "POSITIONING", "HEAT MAPS"];

fn page(context: Context) -> Page {
    let Some(viewer) = context.viewer() else {
        return Page::default();
    };
    let Some(Screen::ReplayStats(open)) = context.menus.screen() else {
        return Page::default();
    };
    let mut page = Page::default();
    let playback = viewer.playback();
    let [blue, orange] = playback.replay().score;
    page.scenery.extend([
        panel(Rect::new(16.7, 14.0, 1246.6, 566.0)),
        title(
            heading(format!("BLUE {blue} - {orange} ORANGE"), 34.0)
                .aligned(Align::Left)
                .within(440.0),
        )
        .moved(34.0, 50.0),
    ]);
    // Without frames there is nothing but the header's totals.
    for (place, name) in STATS_TABS
        .into_iter()
        .enumerate()
        .take(if playback.replay().frames.is_empty() { 1 } else { STATS_TABS.len() })
    {
        let turn_to = handler(move |cx| {
            cx.menus.switch_tab(Screen::ReplayStats(place));
            cx.menus.rewind();
        });
        let rect = Grid::row([490.0, 36.0, 144.0, 30.0], 149.0).cell(place);
        page.add(Control::new(
            name,
            rect,
            Widget::Tab { is_open: place == open, icon: None },
            turn_to,
        ));
    }
    let mut seats: Vec<_> =
        (0..playback.seats.len()).filter(|seat| playback.stats(*seat).is_some()).collect();
    seats.sort_by_key(|seat| {
        std::cmp::Reverse(
            playback.stats(*seat).and_then(|stats| stats.core["score"]).map(|score| score as u64),
        )
    });
    let left_out = seats.len().saturating_sub(MOST_COLUMNS);
    page.scenery.extend((left_out > 0).then(|| {
        words(format!("{left_out} more, with lower scores, are not shown."), 15.0, PALE, 600.0)
            .moved(180.0, 610.0)
    }));
    seats.truncate(MOST_COLUMNS);
    seats.sort_by_key(|seat| playback.seats[*seat].entrant.team);
    if open + 1 == STATS_TABS.len() {
        heat_maps(&mut page, playback, &seats)
    } else {
        table(&mut page, playback, &seats, open)
    }
    if playback.replay().frames.is_empty()
        && let Some(why) = playback.notice()
    {
        page.scenery.push(paragraph(&why, 16.0, 1190.0, context).moved(36.0, 490.0));
    }
    footer(&mut page, []);
    page
}

fn table(page: &mut Page, playback: &Playback, seats: &[usize], tab: usize) {
    let width = (STATS_ROW.max.x - LABEL_WIDTH) / seats.len().max(1) as f32;
    let middle = |column: usize| LABEL_WIDTH + width * (column as f32 + 0.5);
    let figures = |seat: &usize| {
        let Some(stats) = playback.stats(*seat) else { return Vec::new() };
        let demos = (tab == 0)
            .then_some(&stats.demo)
            .into_iter()
            .flatten()
            .map(|(name, count)| (format!("demolitions {name}"), *count));
        let mut all: Vec<_> = stats.groups()[tab]
            .1
            .iter()
            .map(|(name, value)| (name.replace('_', " "), *value))
            .chain(demos)
            .collect();
        all.sort_by_key(|(name, _)| {
            FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len())
        });
        all
    };
    let columns: Vec<_> = seats.iter().map(figures).collect();
    for (column, seat) in seats.iter().map(|seat| &playback.seats[*seat]).enumerate() {
        let plate = flat(
            Rect::new(2.0 - width / 2.0, -14.0, width - 4.0, 28.0),
            3.0,
            team_colour(seat.entrant.team, 0.75),
        );
        page.scenery.push(
            Node::group("", [plate, Node::text("", text(seat.name(), 16.0).within(width - 12.0))])
                .moved(34.0 + middle(column), 98.0),
        );
    }
    page.viewport = Some(Viewport {
        rect: Rect::new(34.0, 118.0, STATS_ROW.max.x, 15.0 * 30.0 - 2.0),
        pitch: 30.0,
    });
    let rows = columns.first().into_iter().flatten().enumerate().map(|(row, (name, _))| {
        (
            name,
            columns
                .iter()
                .map(|figures| figures.get(row).and_then(|(_, value)| *value))
                .collect::<Vec<_>>(),
        )
    });
    let known = rows.filter(|(_, values)| values.iter().any(Option::is_some));
    for (row, (name, values)) in known.enumerate() {
        let best = values.iter().flatten().copied().fold(0.0, f64::max);
        let is_whole = best >= 1000.0 || values.iter().flatten().all(|value| value.fract() == 0.0);
        let cells = values.into_iter().enumerate().map(|(column, value)| {
            let figure =
                value.map_or("-".into(), |value| format!("{value:.*}", usize::from(!is_whole)));
            let ink = rgba(if value == Some(best) && best > 0.0 { GOLD } else { 0xffffff }, 1.0);
            Node::text("", text(figure, 16.0).coloured(ink).within(width - 8.0))
                .moved(middle(column), 14.0)
        });
        let label = [
            flat(STATS_ROW, 3.0, rgba(BRIGHT, 0.06)),
            words(name.to_uppercase(), 14.0, PALE, LABEL_WIDTH - 16.0).moved(10.0, 14.0),
        ];
        let rect = STATS_ROW.moved(34.0, 118.0 + 30.0 * row as f32);
        page.add(
            card(name.replace(' ', "-"), rect, Node::group("", label.into_iter().chain(cells)))
                .scrolling(),
        );
    }
}

/// A row for each team. Everyone attacks to the right.
fn heat_maps(page: &mut Page, playback: &Playback, seats: &[usize]) {
    page.scenery.push(
        words("Where each car spent its time. Everyone attacks to the right.", 15.0, PALE, 1000.0)
            .moved(36.0, 562.0),
    );
    for team in soccar_sim::Team::BOTH {
        let own: Vec<_> =
            seats.iter().filter(|seat| playback.seats[**seat].entrant.team == team).collect();
        let pitch = 1196.0 / own.len().max(4) as f32;
        let cell = ((pitch - 20.0) / 20.0).min(12.0);
        for (place, seat) in own.iter().enumerate() {
            let Some(heat) = playback.stats(**seat).map(|stats| stats.heat_map) else { continue };
            let most_s = heat.as_flattened().iter().copied().fold(0.0, f32::max);
            let whole = Rect::new(0.0, 0.0, 20.0 * cell, 16.0 * cell);
            let cells =
                heat.as_flattened().iter().enumerate().filter(|(_, spent_s)| **spent_s > 0.0).map(
                    |(index, spent_s)| {
                        let corner = Vec2::new((index / 16) as f32, (index % 16) as f32) * cell;
                        let share = (spent_s / most_s).sqrt();
                        let colour = team_colour(team, 0.12 + 0.88 * share)
                            .lerp(glam::Vec4::ONE, (share - 0.6).max(0.0) * 2.0);
                        flat(Rect { min: corner, max: corner + cell }, 0.0, colour)
                    },
                );
            let name = Node::text(
                "",
                text(playback.seats[**seat].name(), 16.0)
                    .coloured(team_ink(team))
                    .within(whole.max.x),
            )
            .moved(whole.centre().x, -14.0);
            let lines = [
                flat(
                    Rect::new(whole.centre().x - 0.5, 0.0, 1.0, whole.max.y),
                    0.0,
                    rgba(PALE, 0.4),
                ),
                frame(whole, 2.0, 1.2, rgba(PALE, 0.6)),
                name,
            ];
            let map = Node::group(
                format!("heat-map-{}", **seat + 1),
                [flat(whole, 2.0, rgba(0x02060c, 0.9))].into_iter().chain(cells).chain(lines),
            );
            let x =
                640.0 + pitch * (place as f32 - (own.len() - 1) as f32 / 2.0) - whole.centre().x;
            page.scenery.push(map.moved(x, 114.0 + 232.0 * team.index() as f32));
        }
    }
}
