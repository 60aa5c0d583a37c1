//! Awards as they are made: everyone's in the feed, and the player's own with their points.

use glam::{Vec2, Vec4};
use soccar_controls::PLAYER;
use soccar_setup::StatDisplay;
use soccar_sim::{Event, Stat, TICK_S, Tableau};
use soccar_ui::{Align, Fill, Node, Outline, rgba};

use super::context::HudContext;
use crate::style::*;

const FEED_S: f32 = 4.0;
const POP_UP_S: f32 = 2.5;
const MOST_SHOWN: usize = 5;

#[derive(Clone, Copy)]
struct Entry {
    car: usize,
    stat: Stat,
    victim: Option<usize>,
    age_s: f32,
}

#[derive(Clone, Default)]
pub(super) struct Feed(Vec<Entry>);

impl Feed {
    pub fn advance(&mut self, tableau: &Tableau) {
        self.0.retain_mut(|entry| {
            entry.age_s += TICK_S;
            entry.age_s < FEED_S && !tableau.events.contains(&Event::Replay)
        });
        let victim_of = |attacker| {
            tableau.events.iter().find_map(|event| match *event {
                Event::Demolition { car, victim } if car == attacker => Some(victim),
                _ => None,
            })
        };
        for event in &tableau.events {
            if let Event::Award { car, stat } = *event {
                self.0.push(Entry {
                    car,
                    stat,
                    victim: if stat == Stat::Demolition { victim_of(car) } else { None },
                    age_s: 0.0,
                });
            }
        }
    }

    fn latest(
        &self,
        context: &HudContext,
        keeps: impl Fn(&Entry) -> bool,
    ) -> impl Iterator<Item = (f32, Entry)> {
        let is_announced = |entry: &Entry| match context.player.settings.preferences.stat_display {
            StatDisplay::None => false,
            StatDisplay::Primary => entry.stat <= Stat::Shot,
            StatDisplay::All => true,
        };
        let kept: Vec<_> = self.0.iter().copied().filter(keeps).filter(is_announced).collect();
        let first = kept.len().saturating_sub(MOST_SHOWN);
        (0_u8..).map(f32::from).zip(kept.into_iter().skip(first))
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
        Node::group(
            "stat-feed",
            self.latest(context, |entry| {
                !matches!(entry.stat, Stat::Touch | Stat::Centre | Stat::Clear)
            })
            .map(line),
        )
    }

    /// From the middle of the first.
    pub fn pop_ups(&self, context: &HudContext) -> Node {
        let pack = context.pack;
        let line = |(row, entry): (f32, Entry)| {
            let points = Some(entry.stat.points())
                .filter(|points| *points > 0)
                .map(|points| format!("  +{points}"));
            let name = text(title(entry.stat), 19.0);
            let points = text(points.unwrap_or_default(), 19.0).coloured(rgba(GOLD, 1.0));
            let left = 14.0 - (name.width(pack) + points.width(pack)) / 2.0;
            let parts = [
                ribbon(170.0, 13.0, rgba(0x040a16, 0.7)),
                icon(entry.stat, rgba(GOLD, 1.0)).moved(left - 18.0, 0.0),
                lettering(points.aligned(Align::Left)).moved(left + name.width(pack), 0.0),
                lettering(name.aligned(Align::Left)).moved(left, 0.0),
            ];
            Node::group("", parts)
                .moved(0.0, row * 28.0 + 14.0 * (1.0 - entry.age_s / 0.15).max(0.0))
                .faded(presence(entry.age_s, POP_UP_S))
        };
        Node::group(
            "points",
            self.latest(context, |entry| {
                entry.car == PLAYER && entry.stat != Stat::Touch && entry.age_s < POP_UP_S
            })
            .map(line),
        )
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
