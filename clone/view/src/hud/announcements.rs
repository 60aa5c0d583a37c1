//! What a match announces: a goal's replay, a wreck's choice, a vote, and the winner.

use glam::Vec2;
use soccar_art::catalogue::Slot;
use soccar_controls::{Action, PLAYER};
use soccar_sim::facts::RESPAWN_SPOTS;
use soccar_sim::{Goal, Overtime, Team, Vote};
use soccar_ui::{Align, Fill, Mask, Node, Outline, Rect, rgba};

use super::clock::clock_text;
use super::context::HudContext;
use crate::style::*;

/// About its middle.
pub(super) fn winner(context: &HudContext) -> Option<Node> {
    let team = context.tableau.winner?;
    let name = lettering(text(team_name(team), 84.0).coloured(team_ink(team)));
    let parts = [
        ribbon(520.0, 78.0, rgba(0x040a16, 0.85)),
        lettering(text("WINNER", 32.0)).moved(0.0, -44.0),
        name.moved(0.0, 22.0),
        lettering(text(tie_break(context).unwrap_or_default(), 20.0)).moved(0.0, 96.0),
    ];
    Some(Node::group("winner", parts))
}

/// What decided a match that the score did not.
pub(super) fn tie_break(context: &HudContext) -> Option<String> {
    let [blue, orange] = context.tableau.score;
    let winner = context.tableau.winner?;
    match context.tableau.rules?.overtime {
        _ if context.tableau.is_forfeited => {
            Some(format!("{} FORFEITED", team_name(winner.other())))
        }
        _ if blue != orange => None,
        Overtime::Random => Some("BY THE TOSS OF A COIN".into()),
        _ => Some("FOR SCORING FIRST".into()),
    }
}

/// About its middle.
pub(super) fn spectating(context: &HudContext) -> Node {
    let hint = context.client.map_or(String::new(), |_| {
        format!("   ({} FOR THE NEXT CAR)", context.button(Action::Jump))
    });
    let words = text(format!("SPECTATING {}{hint}", context.roster.name(PLAYER)), 19.0)
        .within(if hint.is_empty() { 400.0 } else { 560.0 });
    Node::group(
        "spectating",
        [
            ribbon(if hint.is_empty() { 260.0 } else { 520.0 }, 15.0, rgba(0x040a16, 0.8)),
            lettering(words),
        ],
    )
}

pub(super) fn scorer(context: &HudContext, goal: &Goal) -> String {
    goal.scorer.map_or(team_name(goal.team).into(), |car| context.roster.name(car))
}

/// From the middle of the bottom of a stage that is `width` wide.
pub(super) fn replay(context: &HudContext, goal: Goal, width: f32) -> Node {
    let red = rgba(0xff4a38, 1.0);
    let shade = rgba(0x02060e, 0.85);
    let strip = Outline::rounded(Vec2::new(-width / 2.0, -170.0), Vec2::X * width / 2.0, [0.0; 4]);
    let mut details = vec![
        clock_text(goal.clock.shown_s().into(), goal.clock.is_overtime()),
        context.player.settings.preferences.speed(goal.speed_uu_s),
    ];
    details.splice(..0, goal.assist.map(|car| format!("ASSIST: {}", context.roster.name(car))));
    let waiting = (0..context.roster.cars.len()).filter(|car| {
        !context.roster.cars[*car].is_bot() && !context.tableau.has_voted(*car, Vote::Skip)
    });
    let has_no_say = context.client.is_some() && context.roster.is_spectating();
    let skip = if has_no_say || context.tableau.has_voted(PLAYER, Vote::Skip) {
        format!("WAITING FOR {}", waiting.count())
    } else {
        format!("PRESS {} TO SKIP", context.button(Action::Jump))
    };
    let plate = panel([-170.0, -100.0], [170.0, -56.0], 22.0, team_colour(goal.team, 1.0));
    let card = [
        lettering(text("SCORED BY", 16.0).coloured(rgba(PALE, 1.0))).moved(0.0, -116.0),
        panel([-171.5, -101.5], [171.5, -54.5], 23.5, team_ink(goal.team)),
        match context.player.profile.emblem(Slot::Banner) {
            Some(banner) if goal.scorer.is_some_and(|car| context.roster.is_own(car)) => {
                Node::bitmap(
                    "banner",
                    Slot::Banner.content_id(banner),
                    Rect::new(-170.0, -112.0, 340.0, 68.0),
                )
                .masked(Mask::Shape(plate.into()))
            }
            _ => plate,
        },
        lettering(text(scorer(context, &goal), 28.0).within(300.0)).moved(0.0, -78.0),
        lettering(text(details.join("     "), 18.0).within(460.0)).moved(0.0, -33.0),
    ];
    let parts = [
        Node::shape(
            "",
            strip,
            Fill::Linear {
                from: Vec2::Y * -170.0,
                to: Vec2::ZERO,
                colours: [shade.with_w(0.0), shade],
            },
        ),
        Node::shape("", Outline::circle(8.0), Fill::Solid(red))
            .moved(50.0 - width / 2.0, -48.0)
            .faded(if context.tableau.tick % 120 < 80 { 1.0 } else { 0.3 }),
        lettering(text("REPLAY", 28.0).coloured(red).aligned(Align::Left))
            .moved(66.0 - width / 2.0, -48.0),
        Node::group("scorer", card),
        Node::group("skip", [lettering(text(skip, 16.0).aligned(Align::Right))])
            .moved(width / 2.0 - 40.0, -48.0),
    ];
    Node::group("goal-replay", parts)
}

/// About its middle: the spots as they lie on either side of the goal.
pub(super) fn respawn(context: &HudContext) -> Option<Node> {
    if context.roster.is_spectating() {
        return None;
    }
    let choice = context.tableau.drivers[PLAYER].respawn_choice?;
    let team = context.tableau.cars[PLAYER].team;
    let spot = |(index, [x, ..]): (usize, [f32; 3])| {
        let (size, colour) =
            if index == choice { (13.0, rgba(GOLD, 1.0)) } else { (9.0, rgba(0xffffff, 0.55)) };
        Node::shape(
            "",
            Outline::polygon([(0.0, -size), (size * 0.8, size), (-size * 0.8, size)]),
            Fill::Solid(colour),
        )
        .moved(-x * 0.075, 18.0)
    };
    let parts = [
        ribbon(380.0, 44.0, rgba(0x040a16, 0.8)),
        lettering(text("STEER TO CHOOSE WHERE YOU RETURN", 18.0)).moved(0.0, -20.0),
        panel([-67.0, 22.0], [67.0, 31.0], 2.0, team_colour(team, 1.0)),
    ];
    Some(Node::group(
        "respawn",
        parts.into_iter().chain(RESPAWN_SPOTS.into_iter().enumerate().map(spot)),
    ))
}

/// From the middle of its right edge.
pub(super) fn forfeit(context: &HudContext) -> Option<Node> {
    let team: Team = context.tableau.cars[PLAYER].team;
    let voters: Vec<_> = context
        .tableau
        .ranked(team)
        .into_iter()
        .filter(|car| !context.roster.cars[*car].is_bot())
        .collect();
    let votes = voters.iter().filter(|car| context.tableau.has_voted(**car, Vote::Forfeit)).count();
    let words =
        text(format!("VOTES TO FORFEIT: {votes} OF {}", voters.len()), 17.0).aligned(Align::Right);
    (votes > 0 && context.tableau.winner.is_none())
        .then(|| Node::group("forfeit", [lettering(words)]))
}
