//! The clock, between the two scores.

use glam::{Vec2, Vec4};
use soccar_sim::Team;
use soccar_ui::{Fill, Node, Outline, rgba};

use super::written;
use crate::facts::*;

pub(super) fn clock_text(clock_s: u64, is_overtime: bool) -> String {
    format!("{}{}:{:02}", if is_overtime { "+" } else { "" }, clock_s / 60, clock_s % 60)
}

pub(super) fn clock(time: &str, score: [u32; 2], left: Team) -> Node {
    let [half_clock, score_width, height] = SCOREBOARD;
    let colours = [0.96, 0.84].map(|alpha| rgba(0x0a0a0c, alpha));
    let plate =
        Outline::rounded(Vec2::X * -half_clock, Vec2::new(half_clock, height - 1.0), [0.0; 4]);
    let time = written(
        time,
        Vec2::from(CLOCK_FIGURE) * Vec2::new((5.0 / time.len() as f32).min(1.0), 1.0),
        1.7,
        Vec4::ONE,
    );
    let clock = Node::group(
        "clock",
        [
            Node::shape(
                "",
                plate,
                Fill::Radial { centre: Vec2::Y * height / 2.0, radius: half_clock, colours },
            ),
            time.moved(0.0, height / 2.0),
        ],
    );

    let team = |name, index: usize, side: f32, ink: Vec4| {
        let mirrored = |outline: Outline| outline.warped(|point| point * Vec2::new(side, 1.0));
        let plate = Outline::rounded(
            Vec2::X * half_clock,
            Vec2::new(half_clock + score_width, height),
            [0.0, 9.0, 8.0, 0.0],
        );
        let edge =
            Outline::rounded(Vec2::X * half_clock, Vec2::new(half_clock + 1.6, height), [0.0; 4]);
        let middle = Vec2::new(side * (half_clock + score_width / 2.0), height / 2.0 + 1.5);
        let colour = rgba(SCORE_COLOURS[index], 0.96);
        let fill = Fill::Radial {
            centre: middle,
            radius: score_width * 0.8,
            colours: [colour.lerp(Vec4::ONE, 0.1), (colour * 0.92).with_w(0.9)],
        };
        let text = score[index].to_string();
        let size =
            Vec2::from(SCORE_FIGURE) * Vec2::new(1.0 / (text.len() as f32 * 0.7).max(1.0), 1.0);
        let figure = |alpha: f32, shift: f32| {
            written(&text, size, 2.4, ink.with_w(alpha)).moved(middle.x + shift, middle.y)
        };
        let edge = Node::shape("", mirrored(edge), Fill::Solid(Vec4::ONE.with_w(0.85)));
        Node::group(
            name,
            [
                Node::shape("", mirrored(plate), fill),
                edge,
                figure(0.3, -3.5 * side),
                figure(1.0, 0.0),
            ],
        )
    };
    Node::group(
        "",
        [
            clock,
            team("blue-score", 0, -left.attack(), Vec4::ONE),
            team("orange-score", 1, left.attack(), rgba(0x3a0e04, 1.0)),
        ],
    )
}
