//! A window's bodies from above, close up: ours, and the game's as ghosts.

use glam::{Vec2, Vec3};
use pitwall_references::fidelity::{Comparison, Track};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::canvas::{self, Canvas, Circle, Context};
use soccar::sim::Body;
use soccar::sim::facts::BALL_RADIUS_UU;

/// Room round the bodies' middles.
const MARGIN_UU: f32 = 130.0;

/// The game's axes are left-handed, so x runs to the left.
fn spot(position: Vec3) -> Vec2 {
    Vec2::new(-position.x, position.y)
}

pub fn draw(frame: &mut Frame, area: Rect, comparison: &Comparison, tick: usize) {
    let bodies = comparison
        .tracks
        .iter()
        .flat_map(|track| [track.ours_at(tick), track.game_at(tick)])
        .flatten();
    let spots: Vec<_> = bodies.map(|body| spot(body.position)).collect();
    let Some((low, high)) =
        spots.iter().copied().reduce(Vec2::min).zip(spots.iter().copied().reduce(Vec2::max))
    else {
        return;
    };
    // A cell is twice as tall as it is wide.
    let shape = Vec2::new(area.width.into(), f32::from(area.height) * 2.0).max(Vec2::ONE);
    let half = shape * (((high - low) / 2.0 + MARGIN_UU) / shape).max_element();
    let [low, high] = [-half, half].map(|reach| (low.midpoint(high) + reach).as_dvec2());
    let canvas =
        Canvas::default().x_bounds([low.x, high.x]).y_bounds([low.y, high.y]).paint(|context| {
            for track in &comparison.tracks {
                outline(context, track, track.game_at(tick), Color::Yellow);
                outline(context, track, track.ours_at(tick), Color::Cyan);
            }
        });
    frame.render_widget(canvas, area);
}

fn outline(context: &mut Context, track: &Track, body: Option<Body>, color: Color) {
    let Some(body) = body else { return };
    let Some((_, hitbox)) = track.car else {
        let middle = spot(body.position).as_dvec2();
        return context.draw(&Circle {
            x: middle.x,
            y: middle.y,
            radius: BALL_RADIUS_UU.into(),
            color,
        });
    };
    let shape = hitbox.shape();
    // The hitbox's middle plane, with a point at its nose.
    let corners =
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [0.5, 0.0], [1.0, -1.0]]
            .map(|[along, across]| {
                spot(
                    body.position
                        + body.rotation
                            * (shape.centre + shape.size / 2.0 * Vec3::new(along, across, 0.0)),
                )
                .as_dvec2()
            });
    for edge in corners.windows(2) {
        context.draw(&canvas::Line::new(edge[0].x, edge[0].y, edge[1].x, edge[1].y, color));
    }
}
