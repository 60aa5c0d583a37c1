//! Awards as they are made: everyone's in the feed, and the player's own with their points.

use std::collections::VecDeque;

use glam::{Vec2, Vec4};
use soccar_controls::PLAYER;
use soccar_setup::StatDisplay;
use soccar_sim::{Event, Stat, TICK_S, Tableau};
use soccar_ui::{Align, Fill, Node, Outline, rgba};

use super::context::HudContext;
use crate::facts::{FEED_ROWS, FEED_S, POP_UP_S};
use crate::style::*;

#[derive(Clone, Copy)]
struct Entry {
    car: usize,
    stat: Stat,
    victim: Option<usize>,
    age_s: f32,
}

#[derive(Clone, Default)]
pub(super) struct Feed {
    rows: Vec<Entry>,
    /// The player's own awards that have yet to finish popping up: the main ones, and all of them. The first of each is on
    /// screen, if that is the kind that the player wants.
    pop_ups: [VecDeque<Entry>; 2],
}

fn is_main(stat: Stat) -> bool {
    stat <= Stat::Shot || matches!(stat, Stat::Demolition | Stat::Mvp)
}

impl Feed {
    pub fn advance(&mut self, tableau: &Tableau) {
        if tableau.events.contains(&Event::Replay) {
            *self = Self::default();
        }
        for queue in &mut self.pop_ups {
            queue.pop_front_if(|entry| {
                entry.age_s += TICK_S;
                entry.age_s >= POP_UP_S
            });
        }
        self.rows.retain_mut(|entry| {
            entry.age_s += TICK_S;
            entry.age_s < FEED_S
        });
        let victim_of = |attacker| {
            tableau.events.iter().find_map(|event| match *event {
                Event::Demolition { car, victim } if car == attacker => Some(victim),
                _ => None,
            })
        };
        for event in &tableau.events {
            if let Event::Award { car, stat } = *event
                && stat.is_announced()
            {
                let victim = if stat == Stat::Demolition { victim_of(car) } else { None };
                let entry = Entry { car, stat, victim, age_s: 0.0 };
                self.rows.extend((!matches!(stat, Stat::Centre | Stat::Clear)).then_some(entry));
                if car == PLAYER {
                    self.pop_ups[0].extend(is_main(stat).then_some(entry));
                    self.pop_ups[1].push_back(entry);
                }
            }
        }
    }

    /// From its top right corner.
    pub fn feed(&self, context: &HudContext) -> Node {
        let pack = context.pack;
        let line = |(row, entry): (f32, Entry)| {
            let named = |car: usize| {
                text(context.roster.name(car), 17.0)
                    .within(150.0)
                    .coloured(team_ink(context.tableau.cars[car].team))
            };
            let what =
                entry.victim.map_or(text(title(entry.stat), 15.0), named).aligned(Align::Right);
            let icon_x = -what.width(pack) - 30.0;
            let shade = rgba(0x040a16, 0.75);
            let parts = [
                fading(icon_x - 220.0, 13.0, [shade, shade.with_w(0.0)]),
                lettering(what).moved(-12.0, 0.0),
                icon(entry.stat, Vec4::ONE).moved(icon_x, 0.0),
                lettering(named(entry.car).aligned(Align::Right)).moved(icon_x - 18.0, 0.0),
            ];
            Node::group("", parts).moved(0.0, row * 29.0).faded(presence(entry.age_s, FEED_S))
        };
        let is_wanted = |entry: &Entry| match context.player.settings.preferences.stat_display {
            StatDisplay::None => false,
            StatDisplay::Primary => is_main(entry.stat),
            StatDisplay::All => true,
        };
        let wanted: Vec<_> = self.rows.iter().copied().filter(is_wanted).collect();
        let latest = &wanted[wanted.len().saturating_sub(FEED_ROWS)..];
        Node::group("stat-feed", (0_u8..).map(f32::from).zip(latest.iter().copied()).map(line))
    }

    /// From its middle.
    pub fn pop_up(&self, context: &HudContext) -> Node {
        let pack = context.pack;
        let line = |entry: &Entry| {
            let points = Some(entry.stat.points())
                .filter(|points| *points > 0)
                .map(|points| format!("  +{points}"));
            let name = text(title(entry.stat), 26.0);
            let points = text(points.unwrap_or_default(), 26.0).coloured(rgba(GOLD, 1.0));
            let left = 14.0 - (name.width(pack) + points.width(pack)) / 2.0;
            let parts = [
                ribbon(210.0, 17.0, rgba(0x040a16, 0.7)),
                icon(entry.stat, rgba(GOLD, 1.0)).moved(left - 20.0, 0.0),
                lettering(points.aligned(Align::Left)).moved(left + name.width(pack), 0.0),
                lettering(name.aligned(Align::Left)).moved(left, 0.0),
            ];
            Node::group("", parts)
                .moved(0.0, 14.0 * (1.0 - entry.age_s / 0.15).max(0.0))
                .faded(presence(entry.age_s, POP_UP_S))
        };
        let shown = match context.player.settings.preferences.stat_display {
            StatDisplay::None => None,
            StatDisplay::Primary => self.pop_ups[0].front(),
            StatDisplay::All => self.pop_ups[1].front(),
        };
        Node::group("points", shown.map(line))
    }
}

fn title(stat: Stat) -> String {
    match stat {
        Stat::Shot => "SHOT ON GOAL".into(),
        Stat::Centre | Stat::Clear => stat.name().to_uppercase() + " BALL",
        _ => stat.name().replace('-', " ").to_uppercase(),
    }
}

fn icon(stat: Stat, ink: Vec4) -> Node {
    let line = |points: &[[f32; 2]]| {
        Outline::stroke(&points.iter().copied().map(Vec2::from).collect::<Vec<_>>(), 2.0)
    };
    let chevron = |x: f32| line(&[[x - 3.0, -7.0], [x + 3.0, 0.0], [x - 3.0, 7.0]]);
    let outlines = match stat {
        Stat::Goal => vec![
            line(&[[-10.0, 8.0], [-10.0, -7.0], [10.0, -7.0], [10.0, 8.0]]),
            Outline::circle(4.5).warped(|point| point + Vec2::Y * 2.5),
        ],
        Stat::Shot => vec![Outline::sector(7.0, 9.0, 0.0, 360.0), Outline::circle(3.0)],
        Stat::Save | Stat::EpicSave | Stat::Saviour => vec![Outline::polygon([
            (0.0, -10.0),
            (8.0, -7.0),
            (7.0, 3.0),
            (0.0, 10.0),
            (-7.0, 3.0),
            (-8.0, -7.0),
        ])],
        Stat::Assist | Stat::Playmaker | Stat::Centre | Stat::Clear => {
            vec![chevron(-4.0), chevron(4.0)]
        }
        Stat::Demolition | Stat::Extermination => vec![star(8, [11.0, 5.0])],
        _ => vec![star(5, [10.0, 4.4])],
    };
    Node::group("", outlines.into_iter().map(|outline| Node::shape("", outline, Fill::Solid(ink))))
}
