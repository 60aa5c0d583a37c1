//! What the HUD and the menus are made of.

use glam::{Vec2, Vec4};
use soccar_art::ids::{FONT, HEADING_FONT};
use soccar_sim::Team;
use soccar_ui::{Fill, Node, Outline, Text, rgba};
use unicode_segmentation::UnicodeSegmentation;

use crate::facts::TEAM_COLOURS;

pub use soccar_ui::widgets::skin::PALE;

pub const GOLD: u32 = 0xffe27a;

pub fn text(words: impl Into<String>, size: f32) -> Text {
    Text::new(words, FONT, size)
}

/// In the light face.
pub fn heading(words: impl Into<String>, size: f32) -> Text {
    Text::new(words, HEADING_FONT, size)
}

/// What stands for a name on its avatar.
pub fn initial(name: &str) -> &str {
    let letter = name.graphemes(true).find(|part| part.starts_with(char::is_alphanumeric));
    letter.or(name.trim_start().graphemes(true).next()).unwrap_or_default()
}

/// With a shadow, so that it reads over any part of the arena.
pub fn lettering(text: Text) -> Node {
    let drop = 0.6 + text.size / 30.0;
    Node::group(
        "",
        [
            Node::text("shadow", text.clone().coloured(rgba(0x000814, 0.75))).moved(drop, drop),
            Node::text("", text),
        ],
    )
}

pub fn panel(min: [f32; 2], max: [f32; 2], radius: f32, colour: Vec4) -> Node {
    Node::shape("", Outline::rounded(min.into(), max.into(), [radius; 4]), Fill::Solid(colour))
}

/// A strip from x = 0 to `reach`, which may be negative, that fades as it goes.
pub fn fading(reach: f32, half_height: f32, colours: [Vec4; 2]) -> Node {
    let outline = Outline::rounded(
        Vec2::new(reach.min(0.0), -half_height),
        Vec2::new(reach.max(0.0), half_height),
        [0.0; 4],
    );
    Node::shape("", outline, Fill::Linear { from: Vec2::ZERO, to: Vec2::X * reach, colours })
}

/// A strip about the origin that fades to both sides.
pub fn ribbon(reach: f32, half_height: f32, colour: Vec4) -> Node {
    Node::group(
        "",
        [-reach, reach].map(|reach| fading(reach, half_height, [colour, colour.with_w(0.0)])),
    )
}

pub fn team_colour(team: Team, alpha: f32) -> Vec4 {
    rgba(TEAM_COLOURS[team.index()], alpha)
}

/// Light enough for text.
pub fn team_ink(team: Team) -> Vec4 {
    rgba([0x6cb8ff, 0xffb054][team.index()], 1.0)
}

pub fn team_name(team: Team) -> &'static str {
    ["BLUE", "ORANGE"][team.index()]
}

pub fn star(points: u8, [outer, inner]: [f32; 2]) -> Outline {
    let corner = |index: u8| {
        Vec2::from_angle(f32::from(index) * std::f32::consts::PI / f32::from(points))
            .rotate(Vec2::NEG_Y)
            * [outer, inner][usize::from(index % 2)]
    };
    Outline::polygon((0..2 * points).map(corner))
}

/// The opacity of something that stays for `length_s`.
pub fn presence(age_s: f32, length_s: f32) -> f32 {
    (0.3 + age_s / 0.12).min((length_s - age_s) / 0.4).clamp(0.0, 1.0)
}
