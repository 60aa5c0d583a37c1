//! The winners' names and accolades. The game gives each two titles with a figure; the wording is ours.

use glam::Vec2;
use soccar_sim::Stat;
use soccar_ui::{Node, rgba};

use super::announcements::tie_break;
use super::context::{HudContext, HudInputs};
use crate::style::*;

/// A stat, its title, what it counts, and how many are as rare as one goal.
const TITLES: [(Stat, &str, &str, f32); 11] = [
    (Stat::Goal, "FINISHER", "GOAL", 1.0),
    (Stat::AerialGoal, "HIGH FLYER", "AERIAL GOAL", 0.4),
    (Stat::Assist, "PROVIDER", "ASSIST", 0.9),
    (Stat::Save, "GATEKEEPER", "SAVE", 1.2),
    (Stat::Demolition, "WRECKER", "DEMOLITION", 1.3),
    (Stat::Shot, "MARKSMAN", "SHOT", 3.0),
    (Stat::Clear, "SWEEPER", "CLEAR", 3.5),
    (Stat::Centre, "WINGER", "CENTRE", 3.5),
    (Stat::Bump, "BRAWLER", "BUMP", 12.0),
    (Stat::Touch, "BALL MAGNET", "BALL HIT", 25.0),
    (Stat::Pickup, "FUEL HOARDER", "BOOST PAD", 70.0),
];

/// A car's two rarest feats, each as a title and a figure.
fn accolades(context: &HudContext, car: usize) -> Vec<(&'static str, String)> {
    let HudInputs { tableau, player, .. } = context.inputs;
    let feat = |(stat, title, thing, usual): (Stat, &'static str, &str, f32)| {
        let count = tableau.tally(car).count(stat);
        (count > 0).then(|| {
            (
                count as f32 / usual,
                title,
                format!("{count} {thing}{}", if count == 1 { "" } else { "S" }),
            )
        })
    };
    let mut feats: Vec<_> = TITLES.into_iter().filter_map(feat).collect();
    let fastest = tableau
        .goals
        .iter()
        .max_by(|a, b| a.speed_uu_s.total_cmp(&b.speed_uu_s))
        .filter(|goal| goal.scorer == Some(car));
    feats.extend(fastest.map(|goal| {
        (
            goal.speed_uu_s / 2000.0,
            "CANNON",
            format!("{} GOAL", player.settings.preferences.speed(goal.speed_uu_s)),
        )
    }));
    feats.sort_by(|a, b| b.0.total_cmp(&a.0));
    feats.into_iter().take(2).map(|(_, title, figure)| (title, figure)).collect()
}

pub(super) fn podium(context: &HudContext, stage: Vec2) -> Option<Node> {
    let team = context.tableau.winner?;
    // The cards stand in a row, in the order in which their cars are seen.
    let mut cars = context.tableau.ranked(team);
    let across = |car: &usize| context.cars[*car].dot(context.view.axes.y_axis);
    cars.sort_by(|a, b| across(a).total_cmp(&across(b)));
    let pitch = if cars.len() > 3 { 260.0 } else { 360.0 };
    let first_x = (stage.x - pitch * (cars.len() as f32 - 1.0)) / 2.0;
    let card = |(place, car): (usize, usize)| {
        let x = first_x + pitch * place as f32;
        let accolades = accolades(context, car);
        let mut parts = vec![
            panel(
                [-100.0, -20.0],
                [100.0, 18.0 + 47.0 * accolades.len() as f32],
                8.0,
                rgba(0x040c1a, 0.82),
            ),
            panel([-100.0, -20.0], [100.0, 18.0], 8.0, team_colour(team, 1.0)),
            lettering(text(context.roster.tagged_name(car), 23.0).within(180.0)),
        ];
        for (y, (title, figure)) in [37.0, 79.0].into_iter().zip(accolades) {
            parts.push(
                Node::group(
                    "accolade",
                    [
                        Node::text("", text(title, 18.0).coloured(rgba(GOLD, 1.0))),
                        Node::text("", text(figure, 13.0)).moved(0.0, 18.0),
                    ],
                )
                .moved(0.0, y),
            );
        }
        if context.tableau.tally(car).count(Stat::Mvp) > 0 {
            let badge = [
                panel([-34.0, -12.0], [34.0, 12.0], 12.0, rgba(GOLD, 1.0)),
                Node::text("", text("MVP", 17.0).coloured(rgba(0x3a2400, 1.0))),
            ];
            parts.push(Node::group("mvp", badge).moved(0.0, -36.0));
        }
        Node::group("", parts).moved(x, stage.y - 140.0)
    };
    let [won, lost] = [team, team.other()].map(|team| context.tableau.score[team.index()]);
    let heading = [
        ribbon(480.0, 46.0, rgba(0x040a16, 0.8)),
        lettering(
            text(format!("{} WINS", context.roster.team_name(team)), 48.0)
                .within(900.0)
                .coloured(team_ink(team)),
        )
        .moved(0.0, -12.0),
        lettering(text(tie_break(context).unwrap_or(format!("{won} - {lost}")), 22.0))
            .moved(0.0, 28.0),
    ];
    Some(Node::group(
        "podium",
        [Node::group("", heading).moved(stage.x / 2.0, 84.0)]
            .into_iter()
            .chain(cars.into_iter().enumerate().map(card)),
    ))
}
