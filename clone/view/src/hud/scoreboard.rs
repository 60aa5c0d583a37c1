//! The scoreboard: each team's goals, and each player's figures.

use glam::{Affine2, Vec2};
use soccar_art::catalogue::Slot;
use soccar_controls::PLAYER;
use soccar_faults::{Fault, SeededFault};
use soccar_setup::Player;
use soccar_sim::{Stat, Tableau, Team};
use soccar_ui::widgets::skin::{flat, frame, glowing, shaded};
use soccar_ui::{Align, Fill, Mask, Node, Outline, Rect, rgba};

use crate::facts::{TABLE, TABLE_COLUMNS};
use crate::roster::{Role, Roster};
use crate::style::*;

const WIDTH: f32 = TABLE[0];
const HEADING: f32 = TABLE[1];
const ROW: f32 = TABLE[2];
const COLUMNS: [&str; 6] = ["SCORE", "GOALS", "ASSISTS", "SAVES", "SHOTS", "PING"];

#[derive(Clone, Copy)]
pub struct Scoreboard<'a> {
    pub tableau: &'a Tableau,
    pub roster: &'a Roster,
    pub player: &'a Player,
    pub fault: SeededFault,
    /// The player is choosing a team, and is on neither.
    pub is_choosing: bool,
}

impl Scoreboard<'_> {
    fn cars(self, team: Team) -> Vec<usize> {
        self.tableau
            .ranked(team)
            .into_iter()
            .filter(|car| !self.is_choosing || *car != PLAYER || self.roster.online.is_some())
            .collect()
    }

    fn block(self, team: Team) -> f32 {
        HEADING + ROW * (self.cars(team).len() as f32).max(1.2)
    }

    pub fn size(self) -> Vec2 {
        Vec2::new(WIDTH, self.block(Team::Blue) + self.block(Team::Orange) + 15.0)
    }

    fn column_x(self, column: usize) -> f32 {
        TABLE_COLUMNS[usize::from(self.is_choosing)][column]
    }

    /// From its top left corner. The winners come first, or else the player's team.
    pub fn node(self) -> Node {
        let own = if self.is_choosing { Team::Blue } else { self.tableau.cars[PLAYER].team };
        let first = self.tableau.winner.unwrap_or(own);
        let whole = Rect { min: Vec2::ZERO, max: self.size() };
        let tints = [first, first.other()]
            .map(|team| team_colour(team, 1.0).lerp(rgba(0x0c0e16, 0.93), 0.8));
        let mut parts = vec![shaded(whole, 9.0, tints).named("panel")];
        for (team, y) in [(first, 0.0), (first.other(), self.block(first))] {
            let rows = (0_u8..).zip(self.cars(team)).map(|(row, car)| {
                self.row(car)
                    .named(format!("row{}", row + 1))
                    .moved(0.0, HEADING + ROW * (f32::from(row) + 0.25))
            });
            parts.push(
                Node::group(
                    team_name(team).to_lowercase(),
                    self.heading(team).into_iter().chain(rows),
                )
                .moved(0.0, y),
            );
        }
        Node::group("scoreboard", parts)
    }

    fn heading(self, team: Team) -> Vec<Node> {
        let ink = team_ink(team);
        let goals = self.tableau.score[team.index()];
        let ball = [Outline::sector(43.0, 44.5, 0.0, 360.0), star(5, [17.0, 13.7])]
            .map(|outline| Node::shape("", outline, Fill::Solid(ink.with_w(0.09))));
        let fade = Fill::Radial {
            centre: Vec2::new(-20.0, -20.0),
            radius: 90.0,
            colours: [1.0, 0.0].map(|alpha| rgba(0, alpha)),
        };
        let mut parts = vec![
            Node::group("", ball)
                .masked(Mask::Shape(Node::shape("", Outline::circle(46.0), fade).into()))
                .moved(48.0, 54.0),
            Node::text("total", text(goals.to_string(), 30.0).within(44.0)).moved(29.0, 31.0),
            glowing(
                Node::text(
                    "name",
                    heading(self.roster.team_name(team), 28.5)
                        .within(self.column_x(0) - 90.0)
                        .coloured(ink)
                        .aligned(Align::Left),
                ),
                4.0,
                team_colour(team, 0.9),
            )
            .moved(56.0, 31.0),
        ];
        parts.extend(COLUMNS.into_iter().enumerate().map(|(column, name)| {
            let narrow =
                Node::text(name.to_lowercase(), text(name, 12.5).coloured(rgba(0xe0e4ea, 1.0)));
            narrow
                .transformed(Affine2::from_scale(Vec2::new(0.84, 1.0)))
                .moved(self.column_x(column), 40.0)
        }));
        parts
    }

    /// From the middle of its left end.
    fn row(self, car: usize) -> Node {
        let tally = self.tableau.tally(car);
        let team = self.tableau.cars[car].team;
        let is_bot = self.roster.cars[car].is_bot();
        let [saves, shots] = self.fault.pick(
            Fault::ColumnsSwapped,
            [Stat::Shot, Stat::Save],
            [Stat::Save, Stat::Shot],
        );
        let figures = [
            tally.points,
            tally.count(Stat::Goal),
            tally.count(Stat::Assist),
            tally.count(saves),
            tally.count(shots),
        ];
        let is_own = self.roster.is_own(car);
        let name = self.roster.name(car);
        let badge = self.roster.badge(car).filter(|badge| !badge.title.is_empty());
        let own = if is_own { self.player.profile.emblem(Slot::Title) } else { None };
        let title =
            badge.map(|badge| (&badge.title, badge.title_rgb)).or(own.map(|item| (&item.name, 0)));
        let (ink, strength) = if is_own {
            (rgba(0xffffff, 1.0), 0.75)
        } else {
            (team_ink(team).lerp(rgba(0xffffff, 1.0), 0.3), 0.42)
        };
        let avatar = Rect::new(58.0, -17.0, 34.0, 34.0);
        let mut parts = vec![
            shaded(
                Rect::new(58.0, -17.0, WIDTH - 64.0, 34.0),
                3.0,
                [strength, strength * 0.55].map(|alpha| team_colour(team, alpha)),
            ),
            flat(avatar, 3.0, rgba(0x0c1018, 0.9)),
            frame(avatar, 3.0, 1.6, ink),
            Node::text(
                "",
                text(self.roster.tagged_name(car), 18.0)
                    .within(222.0)
                    .coloured(ink)
                    .aligned(Align::Left),
            )
            .moved(102.0, if title.is_some() { -6.0 } else { 0.0 }),
        ];
        let ping = match &self.roster.online {
            _ if is_bot => "BOT".into(),
            Some(online) => online.pings_ms[car].to_string(),
            None if self.roster.role == Role::ReplayViewer => "-".into(),
            None => "0".into(),
        };
        let cells = figures.map(|figure| figure.to_string()).into_iter().chain([ping]);
        parts.extend(cells.enumerate().map(|(column, cell)| {
            Node::text("", text(cell, if column == 5 { 13.0 } else { 18.0 }).coloured(ink))
                .moved(self.column_x(column), 0.0)
        }));
        parts.push(
            Node::text(
                "",
                text(if is_bot { "AI" } else { initial(&name) }, 17.0).within(28.0).coloured(ink),
            )
            .moved(75.0, 0.0),
        );
        parts.extend(title.map(|(title, rgb)| {
            let ink = rgba(if rgb == 0 { 0xffffff } else { rgb }, 1.0);
            Node::text(
                "",
                text(title.to_uppercase(), 10.5).aligned(Align::Left).within(222.0).coloured(ink),
            )
            .faded(0.75)
            .moved(102.0, 9.5)
        }));
        parts.extend((tally.count(Stat::Mvp) > 0).then(|| {
            glowing(
                Node::shape("mvp", star(5, [12.0, 5.2]), Fill::Solid(rgba(GOLD, 1.0))),
                3.0,
                rgba(GOLD, 0.7),
            )
            .moved(340.0, 1.0)
        }));
        Node::group("", parts)
    }
}
