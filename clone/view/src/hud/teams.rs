//! Beside the scores: a team's own name and colours, and its wins in a series.

use soccar_sim::Team;
use soccar_ui::widgets::skin::{flat, frame};
use soccar_ui::{Align, Node, Rect, rgba};

use super::context::HudContext;
use crate::facts::SCOREBOARD;
use crate::style::{GOLD, text};

const WIDTH: f32 = 190.0;

/// About the top of the clock.
pub(super) fn plates(context: &HudContext) -> Option<Node> {
    let roster = context.roster;
    let booking = roster.booking().filter(|booking| booking.teams.iter().any(Option::is_some))?;
    let plate = |team: Team| {
        let named = booking.teams[team.index()].as_ref()?;
        let side = if team == context.left_team() { -1.0 } else { 1.0 };
        let across = |from: f32, width: f32, y: f32, height: f32| {
            Rect::new(side * (from + width / 2.0) - width / 2.0, y, width, height)
        };
        let name = text(roster.team_name(team), 17.0)
            .aligned(if side < 0.0 { Align::Right } else { Align::Left })
            .within(WIDTH - 16.0);
        let mut parts = vec![
            flat(across(0.0, WIDTH, 0.0, 30.0), 0.0, rgba(0x0a0a0c, 0.8)),
            flat(across(0.0, WIDTH * 0.7, 27.0, 4.0), 0.0, rgba(named.colors.primary_color, 1.0)),
            flat(
                across(WIDTH * 0.7, WIDTH * 0.3, 27.0, 4.0),
                0.0,
                rgba(named.colors.accent_color, 1.0),
            ),
            Node::text("name", name).moved(side * 8.0, 14.0),
        ];
        let (wins, needed) = booking.series.filter(|(_, needed)| *needed > 1).unwrap_or_default();
        for game in 0..needed {
            let pip = across(6.0 + 22.0 * game as f32, 18.0, 36.0, 7.0);
            parts.push(if game < wins[team.index()] {
                flat(pip, 2.0, rgba(GOLD, 1.0))
            } else {
                frame(pip, 2.0, 1.2, rgba(0xffffff, 0.8))
            });
        }
        Some(
            Node::group(["blue", "orange"][team.index()], parts)
                .moved(side * (SCOREBOARD[0] + SCOREBOARD[1] + 4.0), 0.0),
        )
    };
    Some(Node::group("team-names", Team::BOTH.into_iter().filter_map(plate)))
}
