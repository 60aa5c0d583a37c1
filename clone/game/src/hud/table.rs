//! The scoreboard: each team's goals, and each player's figures.

use soccar_content::Pack;
use soccar_sim::{Stat, Team};
use soccar_ui::{Align, Fill, Node, rgba};

use super::Sight;
use super::style::*;
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;

const HALF_WIDTH: f32 = 350.0;
const HEADING: f32 = 58.0;
const ROW: f32 = 38.0;
const COLUMNS: [&str; 5] = ["SCORE", "GOALS", "ASSISTS", "SAVES", "SHOTS"];

/// About its middle. The winners come first, or else the player's team.
pub(super) fn table(sight: &Sight, pack: &Pack, seeded: Seeded) -> Node {
    let first = sight.play.winner().unwrap_or(sight.play.world().team(PLAYER));
    let half_height = HEADING + 14.0 + ROW * sight.setup.cars.len() as f32 / 2.0;
    let (mut parts, mut y) = (
        vec![panel(
            [-HALF_WIDTH - 14.0, -half_height],
            [HALF_WIDTH + 14.0, half_height],
            10.0,
            rgba(0x040c1a, 0.88),
        )],
        10.0 - half_height,
    );
    for team in [first, first.other()] {
        parts.push(heading(sight, team).moved(0.0, y + HEADING / 2.0));
        y += HEADING;
        for car in sight.play.ranked(team) {
            parts.push(row(sight, car, pack, seeded).moved(0.0, y + ROW / 2.0));
            y += ROW;
        }
        y += 4.0;
    }
    Node::group("scoreboard", parts)
}

fn column_x(column: u8) -> f32 {
    -10.0 + 79.0 * f32::from(column)
}

fn heading(sight: &Sight, team: Team) -> Node {
    let (ink, goals) = (team_ink(team), sight.play.score()[team.index()]);
    let mut parts = vec![
        Node::text("", text(goals.to_string(), 40.0)).moved(28.0 - HALF_WIDTH, 0.0),
        Node::text("", text(team_name(team), 26.0).coloured(ink).aligned(Align::Left))
            .moved(64.0 - HALF_WIDTH, 0.0),
    ];
    parts.extend((sight.play.winner() == Some(team)).then(|| {
        Node::text("winner", text("WINNER", 16.0).coloured(rgba(GOLD, 1.0))).moved(-115.0, 2.0)
    }));
    parts.extend((0..).zip(COLUMNS).map(|(column, name)| {
        Node::text("", text(name, 14.0).coloured(ink)).moved(column_x(column), 14.0)
    }));
    Node::group("", parts)
}

fn row(sight: &Sight, car: usize, pack: &Pack, seeded: Seeded) -> Node {
    let (tally, team) = (sight.play.tally(car), sight.play.world().team(car));
    let [saves, shots] =
        seeded.pick(Fault::ColumnsSwapped, [Stat::Shot, Stat::Save], [Stat::Save, Stat::Shot]);
    let figures = [
        tally.points,
        tally.count(Stat::Goal),
        tally.count(Stat::Assist),
        tally.count(saves),
        tally.count(shots),
    ];
    let strength = if car == PLAYER && !sight.setup.cars[car].is_bot() { 0.95 } else { 0.5 };
    let mut parts = vec![
        fading(
            2.0 * HALF_WIDTH,
            ROW / 2.0 - 2.0,
            [strength, strength * 0.4].map(|alpha| team_colour(team, alpha)),
        )
        .moved(-HALF_WIDTH, 0.0),
        Node::text("", fitted(text(sight.setup.name(car), 20.0), 205.0, pack).aligned(Align::Left))
            .moved(40.0 - HALF_WIDTH, 0.0),
    ];
    parts.extend((tally.count(Stat::Mvp) > 0).then(|| {
        Node::shape("mvp", star(5, [12.0, 5.2]), Fill::Solid(rgba(GOLD, 1.0)))
            .moved(20.0 - HALF_WIDTH, 1.0)
    }));
    parts.extend(sight.setup.cars[car].is_bot().then(|| {
        Node::text("", text("BOT", 12.0).coloured(rgba(0xffffff, 0.6))).moved(-78.0, 0.0)
    }));
    parts.extend((0..).zip(figures).map(|(column, figure)| {
        Node::text("", text(figure.to_string(), 20.0)).moved(column_x(column), 0.0)
    }));
    Node::group("", parts)
}
