//! A game at one tick, as Timeline and Drive both show it: its frame, a map from above, and its values.

use std::hash::Hash;

use pitwall_compare::picture::Picture;
use pitwall_session::language::{Probe, Reading};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use ratatui::widgets::canvas::{self, Canvas, Points};
use soccar::Game;
use soccar::sim::Team;
use soccar::sim::shape::facts::{
    BACK_WALL_UU, CORNER_STATIONS, GOAL_HALF_WIDTH_UU, GOAL_SECTION, SIDE_WALL_UU,
};
use soccar_io::Result;

use crate::widgets::{self, Fit, Viewer};

const VALUES_WIDTH: u16 = 31;
const VALUES: [(&str, &str); 11] = [
    ("car", "car.position"),
    ("speed", "car.speed"),
    ("boost", "car.boost"),
    ("turn", "car.rotation"),
    ("ball", "ball.position"),
    ("speed", "ball.speed"),
    ("ground", "car.on_ground"),
    ("flip", "car.can_flip"),
    ("camera", "camera.position"),
    ("turn", "camera.rotation"),
    ("fov", "camera.fov"),
];

/// A game and the frame that was drawn of it.
pub struct RenderedGame {
    pub game: Game,
    pub picture: Picture,
}

/// The panes for the frame, the map and the values.
pub fn panes(area: Rect) -> [Rect; 3] {
    if area.width >= 120 && area.height >= 22 {
        let [picture, side] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(VALUES_WIDTH)])
                .spacing(1)
                .areas(area);
        let [values, map] =
            Layout::vertical([Constraint::Length(VALUES.len() as u16 + 1), Constraint::Fill(1)])
                .areas(side);
        return [picture, map, values];
    }
    let map_width = (area.height * 4 / 3).min(area.width / 5);
    Layout::horizontal([
        Constraint::Fill(1),
        Constraint::Length(map_width),
        Constraint::Length(VALUES_WIDTH),
    ])
    .spacing(1)
    .areas(area)
}

pub fn draw(
    frame: &mut Frame,
    area: Rect,
    viewer: &mut Viewer,
    rendered: Option<(impl Hash, &Result<RenderedGame>)>,
) {
    let [picture_area, map, values] = panes(area);
    match rendered {
        Some((key, Ok(RenderedGame { game, picture }))) => {
            viewer.draw(
                frame.buffer_mut(),
                picture_area,
                Fit::Shaped(picture.width(), picture.height()),
                key,
                || picture.clone(),
            );
            draw_map(frame, map, game);
            frame.render_widget(Paragraph::new(value_lines(game)), values);
        }
        Some((_, Err(error))) => widgets::note(frame, area, &error.to_string()),
        None => widgets::note(frame, area, "Drawing…"),
    }
}

fn value_lines(game: &Game) -> Vec<Line<'static>> {
    let line =
        |label: &str, value: String| Line::from(vec![format!("{label:7}").dim(), value.into()]);
    let read = |(label, name): &(&str, &str)| {
        let followed = game.viewing().and_then(|now| now.player).unwrap_or(1);
        let value = match name
            .replace("car.", &format!("car{followed}."))
            .parse::<Probe>()
            .ok()?
            .read(game)
        {
            Reading::Vector(vector) => vector.to_array().map(|part| format!("{part:8.1}")).concat(),
            Reading::Number(number) => format!("{number:8.1}"),
            Reading::Flag(flag) => format!("{:>8}", if flag { "yes" } else { "no" }),
        };
        Some(line(label, value))
    };
    let of_replay = |now: soccar::Viewing| line("replay", format!("{:8.2} s", now.at));
    [game.viewing().map_or_else(
        || line("hash", format!("{:>24}", game.play().state_hash().to_string())),
        of_replay,
    )]
    .into_iter()
    .chain(VALUES.iter().filter_map(read))
    .collect()
}

/// Blue's goal is at the bottom. The game's axes are left-handed, so x runs to the left.
fn draw_map(frame: &mut Frame, area: Rect, game: &Game) {
    let depth = GOAL_SECTION.iter().map(|[y, _]| *y).fold(0.0, f32::max);
    let goal = [[0.0, depth], [GOAL_HALF_WIDTH_UU, depth], [GOAL_HALF_WIDTH_UU, BACK_WALL_UU]];
    let corner = CORNER_STATIONS.map(|[x, y, _]| [x.min(SIDE_WALL_UU), y.min(BACK_WALL_UU)]);
    let quarter: Vec<_> = goal
        .into_iter()
        .chain(corner)
        .chain([[SIDE_WALL_UU, 0.0]])
        .map(|point| point.map(f64::from))
        .collect();
    let spot = |position: glam::Vec3| (-f64::from(position.x), f64::from(position.y));
    let tableau = game.tableau();
    // A cell is twice as tall as it is wide.
    let uu_per_column = (f64::from(SIDE_WALL_UU) / f64::from(area.width.max(1)))
        .max(f64::from(depth) / f64::from(area.height.max(1)) / 2.0);
    let [half_width, half_height] =
        [area.width, area.height * 2].map(|cells| f64::from(cells) * uu_per_column + 1.0);
    let canvas = Canvas::default()
        .x_bounds([-half_width, half_width])
        .y_bounds([-half_height, half_height])
        .paint(|context| {
            for (x, y, colour) in [
                (1.0, 1.0, Color::Yellow),
                (-1.0, 1.0, Color::Yellow),
                (1.0, -1.0, Color::Blue),
                (-1.0, -1.0, Color::Blue),
            ] {
                for edge in quarter.windows(2) {
                    context.draw(&canvas::Line::new(
                        edge[0][0] * x,
                        edge[0][1] * y,
                        edge[1][0] * x,
                        edge[1][1] * y,
                        colour,
                    ));
                }
            }
            let pads: Vec<_> = tableau
                .pads
                .iter()
                .filter(|pad| pad.large && pad.returns_in_s == 0.0)
                .map(|pad| spot(pad.position))
                .collect();
            context.draw(&Points { coords: &pads, color: Color::Yellow });
            let (x, y) = spot(tableau.ball.position);
            context.print(x, y, "●".bold());
            for car in tableau.cars.iter().filter(|car| !car.demolished) {
                let (x, y) = spot(car.body.position);
                let (across, along) = spot(car.body.forward());
                let arrow =
                    ["→", "↗", "↑", "↖", "←", "↙", "↓", "↘"][((along.atan2(across).to_degrees()
                        / 45.0)
                        .round()
                        as i32)
                        .rem_euclid(8)
                        as usize];
                context.print(
                    x,
                    y,
                    arrow.bold().fg(if car.team == Team::Blue {
                        Color::LightBlue
                    } else {
                        Color::LightRed
                    }),
                );
            }
        });
    frame.render_widget(canvas, area);
}
